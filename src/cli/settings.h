/* sxmut.rktd: the options of `sxmut run` for a project. These end the program on a bad file. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "cli/command.h"

#define SETTINGS_NAME "sxmut.rktd"
#define DEFAULT_OUT "sxmut.out"

/* The call, with what the current folder's file says about all that the call leaves open. */
invocation with_settings(const invocation *call);

/* The folder that an option such as "out" names; else that of the file's `out`, or the default. */
const char *results_folder(const invocation *call, const char *name);

#endif
