/* Sources, plans and listings for tests of the library. Each fails the test on an error. */
#ifndef SUPPORT_MUTANTS_H
#define SUPPORT_MUTANTS_H

#include "support/harness.h"

const sx_source *source_named(const char *name, const char *text);
const sx_plan *plan_with(const char *mutators);

/* The text of each mutant, joined by " | ". */
const char *mutant_texts(const char *mutators, const sx_source *source);

/* A seeded program with many forms that mutators look for, in many layouts. */
const char *random_program(uint64_t *state);

#endif
