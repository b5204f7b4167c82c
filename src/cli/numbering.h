/* Defines the options that fix how a file is read and its mutants are numbered. */
#ifndef CLI_NUMBERING_H
#define CLI_NUMBERING_H

#include "cli/command.h"
#include "reader/source.h"

extern const option numbering_options[], dialect_options[];

/* These end the program on bad usage or input. */
sx_mutators mutators_from(const invocation *call, const char *otherwise);
const sx_plan *plan_from(const invocation *call);
sx_dialect dialect_from(const invocation *call);
sx_source *read_or_quit(const invocation *call, const char *path);

#endif
