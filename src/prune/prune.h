/* Tells which mutants are not worth testing, and why. A ruling depends on the source, the modules
 * that it requires by path, and the plan, not on which other mutants were asked about. */
#ifndef PRUNE_PRUNE_H
#define PRUNE_PRUNE_H

#include "analysis/analysis.h"
#include "engine/cursor.h"

typedef enum {
    KEPT,
    PRUNED_SYNTAX,
    PRUNED_TEST,
    PRUNED_EQUIVALENT,
    PRUNED_DUPLICATE,
    PRUNED_MESSAGE,
    PRUNED_COMMENT,
    PRUNED_REDUNDANT,
    PRUNE_REASON_COUNT
} prune_reason;

/* "syntax" and so on; NULL for KEPT. */
extern const char *const prune_reason_names[PRUNE_REASON_COUNT];

typedef struct {
    prune_reason reason;
    const char *why; /* for people; NULL for KEPT */
} ruling;

typedef struct pruner pruner;

/* A pruner follows one cursor, which its owner may move forward at will. */
pruner *start_pruning(sx_cursor *cursor);

/* Moves the cursor on until its next mutant is a kept one. False if there is none. */
bool skip_pruned(pruner *pruner);

/* These three need a next mutant: next_offer(cursor) is not NULL. None moves the cursor, and none
 * lists a large family. */

/* Rules on the mutant that sx_next will give next. */
ruling judge_next(pruner *pruner);
/* Counts the whole current offer's mutants by reason. The result is valid until the next call. */
const uint64_t *tally_offer(pruner *pruner);
/* Gives the index of the current offer's kept mutant number k, from 0. */
uint64_t nth_kept(pruner *pruner, uint64_t k);

/* Gives the first `; sxmut:` comment of the source that is not understood, or NULL. */
const sx_error *comment_error(const pruner *pruner);

#endif
