/* The man page and the shells' completions, written from the command table when sxmut is built. */
#ifndef PACKAGING_DESCRIBE_H
#define PACKAGING_DESCRIBE_H

#include "cli/command.h"

void put_man_page(buffer *out);
void put_bash_completion(buffer *out);
void put_zsh_completion(buffer *out);

/* Copies a template up to its next line `@@`, and leaves the rest in it. */
void put_up_to_gap(buffer *out, sx_text *template);

#endif
