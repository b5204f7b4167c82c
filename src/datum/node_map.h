/* A hash table whose keys are datums, compared as by equal?. */
#ifndef DATUM_NODE_MAP_H
#define DATUM_NODE_MAP_H

#include "datum/node.h"

typedef struct {
    const sx_node *key;
    union { /* starts as zero */
        size_t number;
        void *pointer;
    };
} node_map_entry;

/* Starts as {0}. */
typedef struct {
    node_map_entry *entries;
    size_t count;
    unsigned bits;
} node_map;

/* The key's entry, or the empty one where it would go. */
static inline node_map_entry *node_map_probe(const node_map *map, const sx_node *key) {
    size_t mask = ((size_t)1 << map->bits) - 1;
    size_t slot = fingerprint_slot(key->fingerprint, map->bits);
    while (map->entries[slot].key && !same_datum(map->entries[slot].key, key))
        slot = (slot + 1) & mask;
    return &map->entries[slot];
}

/* The key's entry, or NULL. */
static inline node_map_entry *node_map_find(const node_map *map, const sx_node *key) {
    node_map_entry *entry = map->count > 0 ? node_map_probe(map, key) : NULL;
    return entry && entry->key ? entry : NULL;
}

/* The key's entry, added if need be. Valid until the next is added. */
node_map_entry *node_map_add(node_map *map, const sx_node *key);

#endif
