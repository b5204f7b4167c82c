/* --rules and --plugin: the user's own mutators. */
#ifndef CLI_EXTENSIONS_H
#define CLI_EXTENSIONS_H

#include "cli/command.h"
#include "rules/rules.h"

/* clang-format off */
#define EXTENSION_OPTION_ROWS                                                                      \
    {"rules", "FILE", "add the mutators of a rule file; may be repeated", 0},                      \
    {"plugin", "FILE.so", "add the mutators of a plug-in; may be repeated", 0}
/* clang-format on */

/* For a command without numbering_options, which has these rows too. */
extern const option extension_options[];

typedef struct {
    strings rule_paths, plugin_paths; /* as given */
    ARRAY(rule_file) rule_files;
    sx_mutators mutators; /* in the order of the options, then of the definitions */
} extensions;

/* The first call, which comes before any thread starts, loads the files and registers their
 * mutators. It ends the program on bad input. */
const extensions *extensions_from(const invocation *call);

#endif
