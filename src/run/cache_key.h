/* A cache key is a hash of the options and the source forms that a verdict depends on, and then the
 * lines on which those forms start. A later run reuses the verdict only if the hash is the same. */
#ifndef RUN_CACHE_KEY_H
#define RUN_CACHE_KEY_H

#include "runner/language.h"

typedef struct key_maker key_maker;

key_maker *start_keys(const project *project, const test_suite *tests,
                      const trial_options *options);

/* For each file of the project, whether the keys follow what changes in it. */
const bool *keyed_files(const project *project, const test_suite *tests);

/* Work on a file is kept until a mutant of another file comes. */
const char *cache_key(key_maker *keys, const mutant *mutant);

bool has_same_inputs(const char *earlier_key, const char *key);

/* Gives an earlier verdict the key that was made last, which has the same inputs. The checks that
 * are named by their lines get the lines on which they now stand. */
void follow_moved_lines(const key_maker *keys, verdict *earlier, const char *key);

#endif
