/* Reads a project's options for `sxmut run` from sxmut.rktd. A bad file ends the program. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "cli/command.h"

#define SETTINGS_NAME "sxmut.rktd"
#define DEFAULT_OUT "sxmut.out"

/* Adds the current folder's settings for all that the call leaves open. */
invocation with_settings(const invocation *call);

/* Gives the folder that an option such as "out" names, else the setting `out`, or the default. */
const char *results_folder(const invocation *call, const char *name);

#endif
