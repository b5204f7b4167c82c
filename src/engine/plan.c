#include "engine/plan.h"

#include "engine/quirks.h"

static bool names(const char *words, const sx_node *name) {
    return words && sx_is_one_of(name, words);
}

static const sx_swap *next_swap(const sx_swap *row, const sx_node *name) {
    while (row->from && !sx_is_symbol(name, row->from))
        row++;
    return row->from ? row : NULL;
}

/* `name` is the symbol itself or the list's head, and may be NULL. */
static bool is_shown(const sx_mutator *mutator, sx_kind kind, const sx_node *name) {
    bool is_list = kind == SX_LIST || kind == SX_DOTTED;
    if (mutator->swaps)
        return kind == SX_SYMBOL && next_swap(mutator->swaps, name);
    if (is_list && names(mutator->except_heads, name))
        return false;
    if (!mutator->kinds && !mutator->symbols && !mutator->heads)
        return true;
    return mutator->kinds & SX_KIND(kind) || (is_list && names(mutator->heads, name)) ||
           (kind == SX_SYMBOL && names(mutator->symbols, name));
}

bool sx_applies(const sx_mutator *mutator, const sx_node *node) {
    return is_shown(mutator, node->kind, sx_is_pair(node) ? node->items[0] : node) &&
           (!mutator->applies || mutator->applies(node));
}

static const sx_pool *swaps_for(const sx_swap *table, const sx_node *name) {
    node_array targets = {0};
    for (const sx_swap *row = next_swap(table, name); row; row = next_swap(row + 1, name))
        PUSH(targets, sx_symbol(row->to));
    return sx_pool_new(targets.items, targets.count);
}

static candidates choose(const sx_plan *plan, sx_kind kind, const sx_node *name) {
    candidates chosen = {0};
    for (size_t i = 0; i < plan->mutators.count; i++) {
        const sx_mutator *mutator = plan->mutators.items[i];
        if (mutator->round == plan->round && is_shown(mutator, kind, name))
            PUSH(chosen, (candidate){i, mutator->swaps ? swaps_for(mutator->swaps, name) : NULL});
    }
    return chosen;
}

static void add_name(sx_plan *plan, sx_text text) {
    node_map_entry *entry = node_map_add(&plan->by_name, new_atom(SX_SYMBOL, text));
    if (entry->pointer)
        return;
    named_candidates *named = entry->pointer = NEW(named_candidates);
    for (size_t kind = 0; kind < COUNT_OF(named->by_kind); kind++)
        named->by_kind[kind] = choose(plan, kind, entry->key);
}

static void add_names_of(sx_plan *plan, const sx_mutator *mutator) {
    const char *lists[] = {mutator->symbols, mutator->heads, mutator->except_heads};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (sx_text word; lists[i] && next_word(&lists[i], &word);)
            add_name(plan, word);
    for (const sx_swap *row = mutator->swaps; row && row->from; row++)
        add_name(plan, text_of(row->from));
}

/* Gives the plan of the first round from this one on that has a mutator, or NULL. */
static const sx_plan *plan_from_round(const sx_plan *model, size_t first) {
    const sx_mutators all = model->mutators;
    sx_plan *plan = NULL;
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->round >= first && (!plan || all.items[i]->round < plan->round)) {
            *(plan = plan ? plan : NEW(sx_plan)) = *model;
            plan->round = all.items[i]->round;
        }
    if (!plan)
        return NULL;
    for (size_t kind = 0; kind < COUNT_OF(plan->by_kind); kind++)
        plan->by_kind[kind] = choose(plan, kind, NULL);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->round == plan->round) {
            plan->hides_atomic_tests |= hides_atomic_tests(all.items[i]);
            add_names_of(plan, all.items[i]);
        }
    plan->next_round = plan->round < SIZE_MAX ? plan_from_round(model, plan->round + 1) : NULL;
    return plan;
}

const sx_plan *sx_plan_new(sx_mutators mutators, sx_top_level top_level,
                           sx_expressions expressions) {
    const sx_mutator **copy = NEW_ARRAY(const sx_mutator *, mutators.count);
    for (size_t i = 0; i < mutators.count; i++)
        copy[i] = mutators.items[i];
    sx_plan *model = NEW(sx_plan);
    *model = (sx_plan){{copy, mutators.count}, top_level, .expressions = expressions};
    return mutators.count > 0 ? plan_from_round(model, 0) : model;
}
