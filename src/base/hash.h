/* Hashes that are the same on every machine and in every release: ids, samples and shards rest on
 * them. This module owns the dependency on xxHash. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "sxmut.h"

uint64_t hash_text(sx_text text);

/* Adds a value to a running hash. The order matters. */
static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) + 0x9E3779B97F4A7C15U + (hash << 6); /* then SplitMix64's finaliser */
    hash = (hash ^ (hash >> 30)) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ (hash >> 27)) * 0x94D049BB133111EBU;
    return hash ^ (hash >> 31);
}

#endif
