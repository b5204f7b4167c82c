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

/* Pairs are numbered within the family. Calls must not ask for an earlier `pair`. */
ruling pair_ruling(judged_pairs *pairs, uint64_t pair);

/* Finds the pair of this node and the next, with its classes' ruling. Returns false if the two are
 * equal, or if all pairs are pruned for one reason other than being redundant. */
bool neighbours_at(const judged_pairs *pairs, size_t node, uint64_t *pair, ruling *ruling);

#endif
