/* Loads the user's own mutators, which --rules and --plugin name. */
#ifndef CLI_EXTENSIONS_H
#define CLI_EXTENSIONS_H

#include "cli/command.h"

/* clang-format off */
#define EXTENSION_OPTION_ROWS                                                                      \
    {"rules", "FILE", .help = "add the mutators of a rule file", .is_repeatable = true},           \
    {"plugin", "FILE.so", .help = "add the mutators of a plug-in", .is_repeatable = true}
/* clang-format on */

/* A command that has numbering_options already has these rows. */
extern const option extension_options[];

/* The first call, which comes before any thread starts, loads the files and registers their
 * mutators. It ends the program on bad input. Each call gives those mutators, in the order of the
 * options and then of the definitions. */
sx_mutators load_extensions(const invocation *call);

#endif
