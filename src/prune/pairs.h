/* Rules on a large family of exchanges without listing it: its nodes fall into a few classes, and
 * the ruling on a pair is that on its two classes. */
#ifndef PRUNE_PAIRS_H
#define PRUNE_PAIRS_H

#include "prune/reasons.h"

typedef struct {
    unsigned (*class_of)(const void *context, const sx_node *node);
    ruling (*judge)(const void *context, const sx_node *a, const sx_node *b);
    const void *context;
} pair_judge;

typedef struct judged_pairs judged_pairs;

/* Adds the family's mutants to the tally. */
judged_pairs *judge_pairs(const offer *family, pair_judge judge, uint64_t *tally);

/* Pairs are numbered within the family. Calls to these two must not ask for an earlier `pair`. */
ruling pair_ruling(judged_pairs *pairs, uint64_t pair);
/* Gives the first kept pair at or after this one, or the number of pairs. */
uint64_t next_kept_pair(judged_pairs *pairs, uint64_t pair);

uint64_t nth_kept_pair(const judged_pairs *pairs, uint64_t k);

#endif
