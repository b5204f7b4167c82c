#include "engine/family.h"

/* Up to this many items, comparing every pair is quicker than a table. */
enum { FEW = 12 };

uint64_t count_unequal_pairs(const sx_node *const *nodes, size_t count) {
    uint64_t pairs = (uint64_t)count * (count - 1) / 2;
    if (count <= FEW) {
        for (size_t k = 1; k < count; k++)
            for (size_t i = 0; i < k; i++)
                pairs -= same_datum(nodes[i], nodes[k]);
        return pairs;
    }
    node_map seen = {0};
    for (size_t i = 0; i < count; i++)
        pairs -= node_map_add(&seen, nodes[i])->number++;
    return pairs;
}

struct pair_row {
    uint32_t kin;        /* the last node that equals this one */
    uint32_t pairs;      /* how many later nodes differ from it */
    uint32_t next_other; /* the first of those */
};

/* The next node that equals node i, or `count`. Nodes are asked about from last to first. */
static size_t next_equal(node_map *seen, const sx_node *const *nodes, size_t count, size_t i) {
    size_t k = i + 1;
    if (count <= FEW) {
        while (k < count && !same_datum(nodes[i], nodes[k]))
            k++;
        return k;
    }
    node_map_entry *entry = node_map_add(seen, nodes[i]);
    k = entry->number ? entry->number : count;
    entry->number = i;
    return k;
}

static void enter_row(pair_cursor *pairs, uint64_t index) {
    while (pairs->row_start + pairs->rows[pairs->i].pairs <= index)
        pairs->row_start += pairs->rows[pairs->i++].pairs;
    pairs->k = pairs->rows[pairs->i].next_other;
    pairs->index = pairs->row_start;
}

void pairs_begin(pair_cursor *pairs, const sx_node *const *nodes, size_t count) {
    struct pair_row *rows = alloc_bytes(count * sizeof *rows);
    node_map seen = {0};
    for (size_t i = count; i-- > 0;) {
        size_t k = next_equal(&seen, nodes, count, i);
        rows[i].kin = k < count ? rows[k].kin : i;
        rows[i].pairs = k - i - 1 + (k < count ? rows[k].pairs : 0);
        rows[i].next_other = k == i + 1 && k < count ? rows[k].next_other : i + 1;
    }
    *pairs = (pair_cursor){.rows = rows};
    enter_row(pairs, 0);
}

void pairs_seek(pair_cursor *pairs, uint64_t index) {
    const struct pair_row *rows = pairs->rows;
    if (index >= pairs->row_start + rows[pairs->i].pairs)
        enter_row(pairs, index);
    for (; pairs->index < index; pairs->index++)
        if (rows[++pairs->k].kin == rows[pairs->i].kin)
            pairs->k = rows[pairs->k].next_other;
}

const sx_pool *sx_pool_new(const sx_node *const *datums, size_t count) {
    sx_pool *pool = NEW(sx_pool);
    pool->datums = NEW_ARRAY(const sx_node *, count);
    pool->repeats = NEW_ARRAY(uint32_t, count);
    pool->count = count;
    for (size_t i = 0; i < count; i++) {
        pool->datums[i] = datums[i];
        pool->repeats[i] = node_map_add(&pool->copies, datums[i])->number++;
    }
    return pool;
}

bool sx_pool_has(const sx_pool *pool, const sx_node *datum) {
    return node_map_find(&pool->copies, datum) != NULL;
}

size_t pool_count_others(const sx_pool *pool, const sx_node *node) {
    const node_map_entry *entry = node_map_find(&pool->copies, node);
    return pool->count - (entry ? entry->number : 0);
}
