/* A backtracking matcher. Its recursion grows with the pattern, and never with the datum. */
#include "rules/pattern.h"

/* What is left to match: a pattern from its part number `part` on, against a node from its item
 * number `item` on; and then `next`. */
typedef struct goal {
    const pattern *pattern;
    const sx_node *node;
    size_t part, item;
    const struct goal *next;
} goal;

static bool solve(trial *t, const goal *g);

static bool solve_part(trial *t, const pattern *p, const sx_node *node, const goal *next) {
    return solve(t, &(goal){p, node, .next = next});
}

bool matches(trial *t, const pattern *p, const sx_node *node) {
    return solve_part(t, p, node, NULL);
}

static goal moved_on(const goal *g, size_t items) {
    return (goal){g->pattern, g->node, g->part + 1, g->item + items, g->next};
}

static size_t list_length(const sx_node *node) { return sx_is_pair(node) ? node->length : 0; }

static const sx_node *rest_of(const sx_node *node, size_t start) {
    if (start == 0)
        return node;
    if (node->kind == SX_DOTTED && start == node->length)
        return node->items[start];
    return new_sequence(node->kind, node->items + start, slot_count(node) - start);
}

static bool solve_tail(trial *t, const goal *g) {
    size_t left = list_length(g->node) - g->item;
    const pattern *tail = g->pattern->tail;
    if (!tail)
        return left == 0 && solve(t, g->next);
    spend(t, tail->written, left);
    return solve_part(t, tail, rest_of(g->node, g->item), g->next);
}

/* Takes as many items as it can, and gives them back one by one. */
static bool solve_repeat(trial *t, const goal *g, const pattern *repeat) {
    typedef ARRAY(binding) column;
    column *columns = NEW_ARRAY(column, repeat->slot_count);
    size_t count = 0, most = list_length(g->node) - g->item;
    for (; count < most && matches(t, repeat->parts.items[0], g->node->items[g->item + count]);
         count++)
        for (size_t i = 0; i < repeat->slot_count; i++)
            PUSH(columns[i], t->bindings[repeat->slots[i]]);
    for (count++; count-- > repeat->fewest;) {
        static const binding empty;
        spend(t, repeat->written, repeat->slot_count);
        for (size_t i = 0; i < repeat->slot_count; i++)
            t->bindings[repeat->slots[i]] =
                (binding){NULL, count ? columns[i].items : &empty, count};
        goal rest = moved_on(g, count);
        if (solve(t, &rest))
            return true;
    }
    return false;
}

static bool solve_list(trial *t, const goal *g) {
    const pattern *p = g->pattern;
    if ((g->node->kind != SX_LIST && !p->tail) || list_length(g->node) < p->fewest)
        return false;
    if (g->part == p->parts.count)
        return solve_tail(t, g);
    const pattern *part = p->parts.items[g->part];
    if (part->kind == MATCH_REPEAT)
        return solve_repeat(t, g, part);
    goal rest = moved_on(g, 1);
    return g->item < g->node->length && solve_part(t, part, g->node->items[g->item], &rest);
}

static bool solve_all(trial *t, const goal *g) {
    if (g->part == g->pattern->parts.count)
        return solve(t, g->next);
    goal rest = moved_on(g, 0);
    return solve_part(t, g->pattern->parts.items[g->part], g->node, &rest);
}

static bool solve_either(trial *t, const goal *g) {
    const pattern *p = g->pattern;
    for (size_t i = 0; i < p->parts.count; i++) {
        spend(t, p->written, p->slot_count);
        for (size_t k = 0; k < p->slot_count; k++)
            t->bindings[p->slots[k]] = (binding){0};
        if (solve_part(t, p->parts.items[i], g->node, g->next))
            return true;
    }
    return false;
}

/* A pattern that can match in one way only. */
static bool passes(trial *t, const pattern *p, const sx_node *node) {
    switch (p->kind) {
    case MATCH_VARIABLE:
        t->bindings[p->slots[0]] = (binding){.datum = node};
        return true;
    case MATCH_DATUM:
        return same_datum(p->written, node);
    case MATCH_PREDICATE:
        return satisfies(p, node);
    case MATCH_GUARD:
        return !sx_is_false(evaluate(t, p->guard));
    case MATCH_NOT:
        return !matches(t, p->parts.items[0], node);
    default:
        return true;
    }
}

static bool solve(trial *t, const goal *g) {
    for (; g; g = g->next) {
        spend(t, g->pattern->written, 1);
        if (g->pattern->kind == MATCH_LIST)
            return solve_list(t, g);
        if (g->pattern->kind == MATCH_ALL)
            return solve_all(t, g);
        if (g->pattern->kind == MATCH_EITHER)
            return solve_either(t, g);
        if (!passes(t, g->pattern, g->node))
            return false;
    }
    return true;
}
