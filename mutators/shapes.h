/* Questions about a form's shape that several mutators ask. */
#ifndef MUTATORS_SHAPES_H
#define MUTATORS_SHAPES_H

#include "sxmut.h"

/* The set `idioms` is numbered after the mutators that were released before it. */
enum { IDIOMS_ROUND = 1 };

static inline const sx_node *last_item(const sx_node *list) {
    return sx_item(list, sx_length(list) - 1);
}

static inline bool is_proper(const sx_node *node) { return sx_is(node, SX_LIST); }

static inline bool is_call_with(const sx_node *node, size_t operands) {
    return is_proper(node) && sx_length(node) == operands + 1;
}

/* Present, and no keyword. */
static inline bool is_expression(const sx_node *node) { return node && !sx_is(node, SX_KEYWORD); }

/* Whether it is a proper list whose items from `first` on all pass the test. */
static inline bool all_from(const sx_node *list, size_t first, bool (*test)(const sx_node *)) {
    if (!sx_is(list, SX_LIST))
        return false;
    for (size_t i = first; i < sx_length(list); i++)
        if (!test(sx_item(list, i)))
            return false;
    return true;
}

/* The symbol in `name`, (name x) or ((name x) y); else NULL. */
static inline const sx_node *header_name(const sx_node *header) {
    while (sx_is_pair(header))
        header = sx_item(header, 0);
    return sx_is(header, SX_SYMBOL) ? header : NULL;
}

static inline void drop_each_operand(const sx_node *form, sx_sink *out) {
    for (size_t i = 1; i < sx_length(form); i++)
        sx_offer(out, sx_delete(sx_item(form, i)));
}

/* Exchanges the values among the clauses [name ... value] from item `first` on. */
static inline void exchange_values(sx_sink *out, const sx_node *clauses, size_t first) {
    size_t count = sx_length(clauses) - first;
    const sx_node **values = sx_alloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = last_item(sx_item(clauses, first + i));
    sx_offer_exchanges(out, values, count);
}

#endif
