/* Finds mutants that are the same program. Each mutation is narrowed to the smallest with its
 * result, so that equal programs have equal mutations. */
#include "engine/mutation.h"
#include "prune/reasons.h"

static sx_mutation narrowed_within(sx_mutation mutation, int levels);

static sx_mutation narrowed_list(const sx_node *old, const sx_node *new, int levels) {
    list_change change = change_between(old, new);
    size_t start = change.first, removed = change.removed, added = change.added;
    if (removed == 1 && added == 1 && levels > 0)
        return narrowed_within(sx_replace(old->items[start], new->items[start]), levels - 1);
    if (removed == 1 && added == 0)
        return sx_delete(old->items[start]);
    if (removed == 0 && added == 1 && start > 0)
        return sx_insert_after(old->items[start - 1], new->items[start]);
    if (change.is_exchange)
        return sx_exchange(old->items[start], old->items[start + removed - 1]);
    return sx_replace(old, new);
}

static bool comes_before(const sx_node *a, const sx_node *b) {
    return a->parent == b->parent ? a->position < b->position : a->start < b->start;
}

static sx_mutation narrowed_within(sx_mutation mutation, int levels) {
    const sx_node *node = mutation.node, *datum = mutation.datum;
    if (mutation.operation == SX_EXCHANGE && comes_before(mutation.other, node))
        return sx_exchange(mutation.other, node);
    if (mutation.operation != SX_REPLACE || mutation.other || datum->kind != SX_LIST)
        return mutation;
    if (datum->length == 2 && same_datum(datum->items[1], node))
        return sx_wrap(node, datum->items[0]);
    /* (f) => (void) is a new expression, and no new operator for the old one. */
    return node->kind == SX_LIST && node->length > 1 ? narrowed_list(node, datum, levels)
                                                     : mutation;
}

sx_mutation narrowed(sx_mutation mutation) { return narrowed_within(mutation, MOST_LEVELS); }

struct seen_mutant {
    sx_mutation mutation;
    uint64_t index;
    uint32_t earlier; /* the previous mutant of its hash chain, from 1 */
};

/* Chains are found by offset, and not by a hash, so that the next one needed is near in memory. */
enum { BYTES_PER_CHAIN = 4 };

void start_form(seen_mutants *seen, const sx_node *form) {
    seen->form = form;
    seen->mutants.count = 0;
    seen->chain_count = (form->end - form->start) / BYTES_PER_CHAIN + 1;
    if (seen->chain_count > seen->chain_room) {
        seen->chain_room = 2 * seen->chain_count;
        seen->chains = alloc_bytes(seen->chain_room * sizeof *seen->chains);
    }
    memset(seen->chains, 0, seen->chain_count * sizeof *seen->chains);
}

static uint32_t *chain_of(const seen_mutants *seen, sx_mutation mutation) {
    size_t at = (mutation.node->start - seen->form->start) / BYTES_PER_CHAIN +
                (mutation.other ? mutation.other->position : 0);
    return &seen->chains[at < seen->chain_count ? at : at % seen->chain_count];
}

static bool is_same(sx_mutation a, sx_mutation b) {
    return a.node == b.node && a.other == b.other && a.operation == b.operation &&
           (!a.datum || same_datum(a.datum, b.datum));
}

/* Gives the index of a mutant with this mutation, if that is below `index`. */
static uint64_t earlier_index(const seen_mutants *seen, sx_mutation mutation, uint64_t index) {
    for (uint32_t link = *chain_of(seen, mutation); link > 0;) {
        const struct seen_mutant *earlier = &seen->mutants.items[link - 1];
        if (is_same(earlier->mutation, mutation))
            return earlier->index < index ? earlier->index : index;
        link = earlier->earlier;
    }
    return index;
}

uint64_t first_with_program(seen_mutants *seen, sx_mutation narrow, uint64_t index) {
    uint64_t first = earlier_index(seen, narrow, index);
    if (first < index)
        return first;
    /* Deleting either of two equal neighbours gives one program. */
    for (int step = -1; narrow.operation == SX_DELETE && step <= 1; step += 2) {
        const sx_node *neighbour =
            sx_item(narrow.node->parent, (size_t)narrow.node->position + step);
        if (neighbour && same_datum(neighbour, narrow.node))
            first = earlier_index(seen, sx_delete(neighbour), first);
    }
    uint32_t *chain = chain_of(seen, narrow);
    PUSH(seen->mutants, (struct seen_mutant){narrow, first, *chain});
    *chain = seen->mutants.count;
    return first;
}
