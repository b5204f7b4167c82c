/* A cache key is a hash of the options and of the mutant itself. A verdict is reused only under the
 * same key, and then only if the rest of its basis holds. */
#ifndef RUN_CACHE_KEY_H
#define RUN_CACHE_KEY_H

#include "runner/language.h"

/* Hashes the options on which verdicts depend. `runner` names the first, and may be NULL. */
uint64_t hash_of_options(const snapshot *snapshot, const char *const *command, const char *runner,
                         const trial_options *options);

/* Hashes the change and its place in its top-level form. An id does not tell what a user's mutator
 * now makes of that place. */
uint64_t hash_of_mutant(const mutant *mutant);

/* For each file of the project, whether the bases follow what changes in it by its outline. */
const bool *keyed_files(const test_suite *tests, source_list mutated);

#endif
