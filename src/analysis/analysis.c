/* Analysing a source, and the questions that may then be asked. */
#include <stdlib.h>

#include "analysis/program.h"
#include "analysis/sorts.h"
#include "engine/mutation.h"

static int by_start(const void *a, const void *b) {
    size_t x = ((const sx_span *)a)->start, y = ((const sx_span *)b)->start;
    return (x > y) - (x < y);
}

static void keep_outermost_tests(analysis *a) {
    size_t kept = 0;
    SORT(a->tests, by_start);
    for (size_t i = 0; i < a->tests.count; i++)
        if (kept == 0 || a->tests.items[i].start >= a->tests.items[kept - 1].end)
            a->tests.items[kept++] = a->tests.items[i];
    a->tests.count = kept;
}

const analysis *analyse(const sx_source *source) {
    analysis *a = NEW(analysis);
    a->source = source;
    a->scope = scope_of_language(source);
    a->matcher.scope = &a->scope;
    assign_roles(a);
    for (size_t i = 0; i < a->types.count; i++)
        note_declaration(&a->scope, a->types.items[i]);
    keep_outermost_tests(a);
    a->is_test_file = looks_like_test_file(a);
    note_uses(a, source->forms);
    return a;
}

node_role role_of(const sx_node *node) {
    return is_sure(node) ? presumed_role(node) : ROLE_UNKNOWN;
}

bool is_in_body(const sx_node *node) { return place_of(node) >= PLACE_BODY; }

bool is_in_macro(const sx_node *node) {
    return node && (presumed_role(node) == ROLE_MACRO || is_in_macro(node->parent));
}

const sx_node *switchable_around(const sx_node *node) {
    while (node && (!is_evaluated(node) || node->role & (MARK_UNSURE | MARK_PINNED)))
        node = node->parent;
    return node;
}

const sx_node *changed_node(sx_mutation mutation) {
    bool is_of_one_node =
        !mutation.other && (mutation.operation == SX_REPLACE || mutation.operation == SX_WRAP);
    return is_of_one_node ? mutation.node : container_of(mutation);
}

const sx_node *switchable_for(sx_mutation mutation) {
    return switchable_around(changed_node(mutation));
}

referent referent_of(const analysis *a, const sx_node *symbol, const sx_node *place) {
    return meaning_at(&a->scope, symbol, place->start).referent;
}

bool is_typed(const analysis *a) { return a->scope.family == FOR_TYPED; }
