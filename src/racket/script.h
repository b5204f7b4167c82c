/* Starting sxmut's own Racket scripts. */
#ifndef RACKET_SCRIPT_H
#define RACKET_SCRIPT_H

#include "os/tree.h"

/* A Racket literal for the bytes. */
const char *byte_string(const char *bytes);

/* The command, up to a NULL, that runs the script with these arguments. Racket would decode them by
 * the locale, which loses paths, so the script gets one character for each byte, as in Latin-1. */
const char *const *script_command(const char *script, name_list arguments);

#endif
