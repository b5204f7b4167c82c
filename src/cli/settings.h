/* sxmut.rktd: the options of `sxmut run` for a project. These end the program on a bad file. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "cli/command.h"

#define SETTINGS_NAME "sxmut.rktd"

/* The call, with what the current folder's file says about all that the call leaves open. */
invocation with_settings(const invocation *call);

/* Where a run without --out puts its results. */
const char *configured_out(void);

#endif
