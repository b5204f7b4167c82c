/* What a verdict depends on, as a hash. A later run reuses the verdict only if this is the same. */
#ifndef RUN_BASIS_H
#define RUN_BASIS_H

#include "run/project.h"
#include "run/runner.h"

typedef struct groundwork groundwork;

/* `caps` are those that the user set. */
groundwork *start_groundwork(const project *project, const run_setting *setting, caps caps);

/* Quickest when mutants come file by file. */
const char *basis_of(groundwork *groundwork, const subject *mutant);

#endif
