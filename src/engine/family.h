/* Families of mutations, counted and indexed without being listed. */
#ifndef ENGINE_FAMILY_H
#define ENGINE_FAMILY_H

#include "datum/node_map.h"

/* The pairs i < k of unequal nodes, ordered by i and then k. */
uint64_t count_unequal_pairs(const sx_node *const *nodes, size_t count);

typedef struct {
    struct pair_row *rows;
    size_t i, k;        /* the pair reached */
    uint64_t index;     /* its number */
    uint64_t row_start; /* the number of the first pair of row i */
} pair_cursor;

/* There must be an unequal pair. */
void pairs_begin(pair_cursor *pairs, const sx_node *const *nodes, size_t count);
/* Moves forward to a pair that exists. */
void pairs_seek(pair_cursor *pairs, uint64_t index);

struct sx_pool {
    const sx_node **datums;
    uint32_t *repeats; /* for each, how many equal ones come before it */
    size_t count;
    node_map copies; /* how often each datum occurs */
};

/* How many of the pool's datums differ from the node. */
size_t pool_count_others(const sx_pool *pool, const sx_node *node);

#endif
