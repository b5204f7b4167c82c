/* What one mutator offers at one node. Mutations that change nothing are dropped here. */
#ifndef ENGINE_SINK_H
#define ENGINE_SINK_H

#include "engine/family.h"

typedef struct {
    enum { OFFER_ONE, OFFER_EXCHANGES, OFFER_EACH } kind;
    uint64_t count; /* never 0 */
    union {
        sx_mutation mutation;
        struct {
            const sx_node *const *nodes;
            size_t node_count;
        };
        struct {
            const sx_node *node;
            const sx_pool *pool;
        };
    };
} offer;

struct sx_sink {
    ARRAY(offer) offers;
    uint64_t count;      /* the mutants in them */
    const sx_node *node; /* what the mutator was shown */
    const sx_mutator *mutator;
    const sx_source *source;
};

#endif
