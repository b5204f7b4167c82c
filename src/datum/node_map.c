#include "datum/node_map.h"

static size_t capacity(const node_map *map) { return map->entries ? (size_t)1 << map->bits : 0; }

static void grow(node_map *map) {
    node_map old = *map;
    map->bits = old.entries ? old.bits + 1 : 5;
    map->entries = NEW_ARRAY(node_map_entry, (size_t)1 << map->bits);
    for (size_t i = 0; i < capacity(&old); i++)
        if (old.entries[i].key)
            *node_map_probe(map, old.entries[i].key) = old.entries[i];
}

node_map_entry *node_map_add(node_map *map, const sx_node *key) {
    if (map->count >= capacity(map) / 2)
        grow(map);
    node_map_entry *entry = node_map_probe(map, key);
    if (!entry->key) {
        entry->key = key;
        map->count++;
    }
    return entry;
}
