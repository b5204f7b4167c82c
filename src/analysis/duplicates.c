/* Mutants that are the same program. Each mutation is narrowed to the smallest with its result, so
 * that equal programs have equal mutations. */
#include "analysis/judge.h"

static size_t common_start(const sx_node *a, const sx_node *b) {
    size_t count = 0;
    while (count < a->length && count < b->length && same_datum(a->items[count], b->items[count]))
        count++;
    return count;
}

/* How many items the lists end with alike, after the first `skipped`. */
static size_t common_end(const sx_node *a, const sx_node *b, size_t skipped) {
    size_t count = 0;
    while (skipped + count < a->length && skipped + count < b->length &&
           same_datum(a->items[a->length - 1 - count], b->items[b->length - 1 - count]))
        count++;
    return count;
}

static bool is_exchange(const sx_node *old, const sx_node *new, size_t first, size_t last) {
    for (size_t i = first; i <= last; i++)
        if (!same_datum(new->items[i], old->items[i == first ? last : i == last ? first : i]))
            return false;
    return true;
}

static sx_mutation narrowed_list(const sx_node *old, const sx_node *new) {
    size_t start = common_start(old, new), same = start + common_end(old, new, start);
    size_t removed = old->length - same, added = new->length - same;
    if (removed == 1 && added == 1)
        return narrowed(sx_replace(old->items[start], new->items[start]));
    if (removed == 1 && added == 0)
        return sx_delete(old->items[start]);
    if (removed == 0 && added == 1 && start > 0)
        return sx_insert_after(old->items[start - 1], new->items[start]);
    if (removed == added && removed > 1 && is_exchange(old, new, start, start + removed - 1))
        return sx_exchange(old->items[start], old->items[start + removed - 1]);
    return sx_replace(old, new);
}

static bool comes_before(const sx_node *a, const sx_node *b) {
    return a->parent == b->parent ? a->position < b->position : a->start < b->start;
}

sx_mutation narrowed(sx_mutation mutation) {
    const sx_node *node = mutation.node, *datum = mutation.datum;
    if (mutation.operation == SX_EXCHANGE && comes_before(mutation.other, node))
        return sx_exchange(mutation.other, node);
    if (mutation.operation != SX_REPLACE || mutation.other || datum->kind != SX_LIST)
        return mutation;
    if (datum->length == 2 && same_datum(datum->items[1], node))
        return sx_wrap(node, datum->items[0]);
    /* (f) => (void) is a new expression, and no new operator for the old one. */
    return node->kind == SX_LIST && node->length > 1 ? narrowed_list(node, datum) : mutation;
}

struct seen_mutant {
    sx_mutation mutation;
    uint64_t index;
    uint32_t generation; /* the slot is empty unless this is the table's */
};

static bool is_taken(const seen_mutants *seen, const struct seen_mutant *slot) {
    return slot->generation == seen->generation + 1;
}

static bool is_same(sx_mutation a, sx_mutation b) {
    return a.node == b.node && a.other == b.other && a.operation == b.operation &&
           (!a.datum || same_datum(a.datum, b.datum));
}

static struct seen_mutant *probe(const seen_mutants *seen, sx_mutation mutation) {
    uint32_t detail = mutation.datum   ? mutation.datum->fingerprint
                      : mutation.other ? mutation.other->start
                                       : 0;
    size_t at = fingerprint_slot(fingerprint_item(mutation.node->start, detail), seen->bits);
    while (is_taken(seen, &seen->slots[at]) && !is_same(seen->slots[at].mutation, mutation))
        at = (at + 1) & (((size_t)1 << seen->bits) - 1);
    return &seen->slots[at];
}

static void make_room(seen_mutants *seen) {
    seen_mutants old = *seen;
    size_t capacity = old.slots ? (size_t)1 << old.bits : 0;
    if (seen->count < capacity / 2)
        return;
    seen->bits = old.slots ? old.bits + 2 : 6;
    seen->slots = NEW_ARRAY(struct seen_mutant, (size_t)1 << seen->bits);
    for (size_t i = 0; i < capacity; i++)
        if (is_taken(seen, &old.slots[i]))
            *probe(seen, old.slots[i].mutation) = old.slots[i];
}

void forget_mutants(seen_mutants *seen) {
    seen->generation++;
    seen->count = 0;
}

/* Deleting either of two equal neighbours gives one program. */
static uint64_t first_deletion(const seen_mutants *seen, const sx_node *node, uint64_t index) {
    for (int step = -1; step <= 1; step += 2) {
        const sx_node *neighbour = sx_item(node->parent, (size_t)node->position + step);
        if (!neighbour || !same_datum(neighbour, node))
            continue;
        const struct seen_mutant *slot = probe(seen, sx_delete(neighbour));
        index = is_taken(seen, slot) && slot->index < index ? slot->index : index;
    }
    return index;
}

uint64_t first_with_program(seen_mutants *seen, sx_mutation narrow, uint64_t index) {
    make_room(seen);
    struct seen_mutant *slot = probe(seen, narrow);
    if (is_taken(seen, slot))
        return slot->index;
    if (narrow.operation == SX_DELETE)
        index = first_deletion(seen, narrow.node, index);
    *slot = (struct seen_mutant){narrow, index, seen->generation + 1};
    seen->count++;
    return index;
}
