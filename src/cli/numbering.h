/* Defines the options that fix how a file is read and its mutants are numbered. */
#ifndef CLI_NUMBERING_H
#define CLI_NUMBERING_H

#include "cli/command.h"
#include "select/picks.h"

extern const option numbering_options[], extension_options[], dialect_options[];

#define NUMBERING_NAMES "mutators top-level expressions rules plugin dialect"

/* The options of a command that numbers the mutants of a file. */
#define NUMBERING_OPTIONS numbering_options, extension_options, dialect_options

/* The first call, before any thread starts, loads the --rules and --plugin files and registers
 * their mutators. It ends the program on bad input. Each call gives those mutators, in the order of
 * the options and then of the definitions. */
sx_mutators load_extensions(const invocation *call);

/* These end the program on bad usage or input. */
sx_mutators mutators_from(const invocation *call, const char *otherwise);
const sx_plan *plan_from(const invocation *call);
sx_dialect dialect_from(const invocation *call);
/* Reads an index, with or without the # of a listing, or several as in 3+17. */
ranks indexes_from(const invocation *call, const char *text);
sx_source *read_or_quit(const invocation *call, const char *path);

#endif
