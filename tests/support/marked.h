/* Programs with a part between << and >>. One that has no header of its own is in `#lang racket`.
 */
#ifndef SUPPORT_MARKED_H
#define SUPPORT_MARKED_H

#include "prune/prune.h"
#include "support/mutants.h"

typedef struct {
    const sx_source *source;
    const analysis *analysis;
    const sx_node *node;
} marked_node;

/* The node that stands between the marks, in its analysed source. */
marked_node find_marked(const char *program);

typedef struct {
    const char *original, *mutant;
    ruling first, last; /* on the mutants that are this program */
} marked_mutant;

/* The marks hold <<BEFORE|AFTER>>, which a mutator of the sets `default`, `idioms`, `ids` or
 * `types` must bring about. */
marked_mutant judge_marked(const char *program);

/* Checks the first verdict on each program, up to a NULL. */
void assert_all_judged(prune_reason expected, const char *const *programs);
#define ALL_JUDGED(expected, ...) assert_all_judged(expected, (const char *[]){__VA_ARGS__, NULL})

/* Each mutant must be taken for a change of behaviour: it is kept, or only redundant. */
void assert_all_may_differ(const char *const *programs);
#define ALL_MAY_DIFFER(...) assert_all_may_differ((const char *[]){__VA_ARGS__, NULL})

/* Racket must compile the original of each, and the mutant or not. */
void assert_compiles(const char *const *programs, bool expected);

#endif
