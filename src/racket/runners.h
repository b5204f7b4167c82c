/* The runners for Racket's own tests. docs/runners.md says how they work. */
#ifndef RACKET_RUNNERS_H
#define RACKET_RUNNERS_H

#include "run/runner.h"

/* Loads the libraries once, and compiles each mutant in a fork. */
extern const runner fork_runner;

/* Compiles all mutants at once, behind switches. One that has none is judged as by `fork`. */
extern const runner schemata_runner;

#endif
