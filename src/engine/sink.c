#include "engine/sink.h"

#include <assert.h>

#include "engine/mutation.h"
#include "engine/selector.h"

sx_dialect sx_sink_dialect(const sx_sink *out) { return sx_source_dialect(out->source); }
const void *sx_sink_data(const sx_sink *out) { return out->mutator->data; }

static void add(sx_sink *out, offer offered) {
    if (offered.count == 0)
        return;
    PUSH(out->offers, offered);
    out->count += offered.count;
}

static bool changes_something(sx_mutation mutation) {
    const sx_node *node = mutation.node, *list = node->parent;
    switch (mutation.operation) {
    case SX_REPLACE:
        return mutation.other || !same_datum(node, mutation.datum);
    case SX_EXCHANGE:
        return !same_datum(node, mutation.other);
    case SX_DELETE: /* a dotted list cannot lose its only item */
        return !list || list->kind != SX_DOTTED || list->length > 1;
    default:
        return true;
    }
}

void sx_offer(sx_sink *out, sx_mutation mutation) {
    if (!changes_something(mutation))
        return;
    if (out->node->flags & NODE_VIEW && !see_through_view(&mutation))
        return;
    assert(mutation.node->parent && "a mutation edits a node of the source");
    add(out, (offer){OFFER_ONE, 1, .mutation = mutation});
}

void sx_offer_exchanges(sx_sink *out, const sx_node *const *nodes, size_t count) {
    if (count > 0 && is_unwritten(nodes[0])) {
        nodes++;
        count--;
    }
    if (count >= 2)
        add(out, (offer){OFFER_EXCHANGES, count_unequal_pairs(nodes, count), .nodes = nodes,
                         .node_count = count});
}

void sx_offer_each(sx_sink *out, const sx_node *node, const sx_pool *pool) {
    if (node->flags & NODE_VIEW) {
        for (size_t i = 0; i < pool->count; i++)
            sx_offer(out, sx_replace(node, pool->datums[i]));
    } else if (!is_unwritten(node)) {
        add(out, (offer){OFFER_EACH, pool_count_others(pool, node), .node = node, .pool = pool});
    }
}
