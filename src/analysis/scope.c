#include "analysis/scope.h"

/* Most names are bound once, so the first binding's room comes with the array. */
typedef struct {
    ARRAY(const binding *) all;
    const binding *first_room;
} homonyms;

/* Counts the bindings that start at or before the offset. */
static size_t count_started(const homonyms *same, uint32_t offset) {
    size_t low = 0, high = same->all.count;
    if (high > 0 && same->all.items[high - 1]->start <= offset)
        return high;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (same->all.items[middle]->start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const binding *innermost(const homonyms *same, size_t started, uint32_t offset) {
    const binding *found = started > 0 ? same->all.items[started - 1] : NULL;
    while (found && found->end <= offset)
        found = found->outer;
    return found;
}

static homonyms *homonyms_of(scope *scope, const sx_node *name) {
    node_map_entry *entry = node_map_add(&scope->bindings, name);
    if (!entry->pointer) {
        homonyms *same = entry->pointer = arena_alloc(&scope->memory, sizeof *same);
        same->all.items = &same->first_room;
        same->all.capacity = 1;
    }
    return entry->pointer;
}

/* A form's names are bound before the forms inside it are looked at, so `outer` stays true. */
void bind_name(scope *scope, const sx_node *name, binding fields) {
    homonyms *same = homonyms_of(scope, name);
    size_t at = count_started(same, fields.start);
    binding *made = arena_alloc(&scope->memory, sizeof *made);
    *made = fields;
    made->outer = innermost(same, at, fields.start);
    PUSH(same->all, made);
    for (size_t i = same->all.count - 1; i > at; i--)
        same->all.items[i] = same->all.items[i - 1];
    same->all.items[at] = made;
}

const binding *binding_at(const scope *scope, const sx_node *name, uint32_t offset) {
    const node_map_entry *entry = node_map_find(&scope->bindings, name);
    return entry ? innermost(entry->pointer, count_started(entry->pointer, offset), offset) : NULL;
}

static const form *row_in(const known_name *known, family family) {
    const form *row = known->rows[family];
    if (!row && (family == FOR_TEACHING || family == FOR_TYPED))
        row = known->rows[FOR_RACKET];
    return row ? row : known->rows[FOR_ALL];
}

static meaning known_meaning(const scope *scope, const known_name *known, bool is_imported) {
    const form *row = row_in(known, scope->family);
    referent referent = is_imported ? (row ? REFERS_TO_FORM : REFERS_TO_PROCEDURE)
                        : scope->is_open || !known->exporters ? REFERS_TO_UNKNOWN
                                                              : REFERS_TO_NOTHING;
    return (meaning){referent, row, known, NULL};
}

static meaning bound_meaning(const scope *scope, const binding *found) {
    meaning meant = {found->kind == BINDS_MACRO ? REFERS_TO_MACRO : REFERS_TO_VARIABLE,
                     .row = NULL};
    if (found->known)
        meant = known_meaning(scope, found->known, true);
    if (found->kind == BINDS_UNKNOWN && !found->is_sure)
        meant.referent = REFERS_TO_UNKNOWN;
    meant.binding = found;
    return meant;
}

meaning meaning_at(const scope *scope, const sx_node *name, uint32_t offset) {
    const binding *found = binding_at(scope, name, offset);
    /* A user's row is for a macro of their own, however it is defined. */
    bool may_have_row = !found || found->kind == BINDS_MACRO || found->kind == BINDS_UNKNOWN;
    const known_name *known = may_have_row ? find_known(name) : NULL;
    if (known && known->rows[FOR_USER])
        return (meaning){REFERS_TO_FORM, known->rows[FOR_USER], NULL, found};
    if (found)
        return bound_meaning(scope, found);
    return known ? known_meaning(scope, known, known->exporters & scope->imported) : (meaning){0};
}
