#include "engine/cursor.h"

#include "engine/mutation.h"
#include "engine/quirks.h"

static sx_cursor *new_cursor(const sx_plan *plan, const sx_source *source, const sx_node *scope) {
    sx_cursor *cursor = NEW(sx_cursor);
    cursor->source = source;
    cursor->plan = plan;
    cursor->walk = (walk){.plan = plan, .forms = source->forms};
    cursor->sink.source = source;
    cursor->mutators = NEW_ARRAY(const sx_mutator *, plan->mutators.count);
    for (size_t i = 0; i < plan->mutators.count; i++) {
        const sx_mutator *mutator = plan->mutators.items[i];
        cursor->mutators[i] = mutator->with_scope ? mutator->with_scope(mutator, scope) : mutator;
    }
    return cursor;
}

sx_cursor *sx_mutants(const sx_plan *plan, const sx_source *source) {
    return new_cursor(plan, source, source->forms);
}

static void arrive_at(sx_cursor *cursor, const sx_node *node, const candidates *found) {
    cursor->sink.node = node;
    cursor->untried = found->items;
    cursor->untried_end = found->count > 0 ? found->items + found->count : found->items;
}

static bool find_candidates(sx_cursor *cursor) {
    for (const sx_node *node; !cursor->is_single_node && (node = walk_next(&cursor->walk));) {
        const candidates *found = candidates_for(cursor->walk.plan, node);
        if (found->count > 0) {
            arrive_at(cursor, node, found);
            return true;
        }
    }
    return false;
}

/* Refills the sink from the next mutator that offers anything. */
static bool collect_offers(sx_cursor *cursor) {
    sx_sink *sink = &cursor->sink;
    sink->offers.count = sink->count = cursor->offer = 0;
    while (sink->count == 0) {
        if (cursor->untried == cursor->untried_end && !find_candidates(cursor))
            return false;
        const candidate *next = cursor->untried++;
        const sx_mutator *mutator = sink->mutator = cursor->mutators[next->mutator];
        if (next->swaps)
            sx_offer_each(sink, sink->node, next->swaps);
        else if (!mutator->applies || mutator->applies(sink->node))
            mutator->mutate(sink->node, sink);
    }
    return true;
}

uint64_t sx_count(const sx_plan *plan, const sx_source *source) {
    uint64_t count = 0;
    for (sx_cursor *cursor = sx_mutants(plan, source); collect_offers(cursor);)
        count += cursor->sink.count;
    return count;
}

void sx_seek(sx_cursor *cursor, uint64_t index) {
    if (index > cursor->index)
        cursor->index = index;
}

const offer *next_offer(sx_cursor *cursor) {
    while (cursor->offer < cursor->sink.offers.count || collect_offers(cursor)) {
        const offer *reached = &cursor->sink.offers.items[cursor->offer];
        if (cursor->index - cursor->offer_start < reached->count)
            return reached;
        cursor->offer_start += reached->count;
        cursor->offer++;
        cursor->is_in_family = false;
    }
    return NULL;
}

static sx_mutation nth_exchange(sx_cursor *cursor, const offer *family, uint64_t n) {
    if (!cursor->is_in_family)
        pairs_begin(&cursor->pairs, family->nodes, family->node_count);
    pairs_seek(&cursor->pairs, n);
    return sx_exchange(family->nodes[cursor->pairs.i], family->nodes[cursor->pairs.k]);
}

static sx_mutation nth_of_pool(sx_cursor *cursor, const offer *family, uint64_t n) {
    if (!cursor->is_in_family)
        cursor->pool.slot = cursor->pool.index = 0;
    for (;; cursor->pool.slot++) {
        const sx_node *datum = family->pool->datums[cursor->pool.slot];
        if (same_datum(datum, family->node))
            continue;
        if (cursor->pool.index == n)
            return sx_replace(family->node, datum);
        cursor->pool.index++;
    }
}

bool sx_next(sx_cursor *cursor, sx_mutant *mutant) {
    const offer *reached = next_offer(cursor);
    if (!reached)
        return false;
    uint64_t n = cursor->index - cursor->offer_start;
    cursor->latest = reached->kind == OFFER_EXCHANGES ? nth_exchange(cursor, reached, n)
                     : reached->kind == OFFER_EACH    ? nth_of_pool(cursor, reached, n)
                                                      : reached->mutation;
    cursor->is_in_family = true;
    *mutant = (sx_mutant){cursor->index++, cursor->sink.mutator, walk_form(&cursor->walk),
                          cursor->latest};
    return true;
}

const sx_node *mutated_result(const sx_node *datum, uint64_t counter) {
    const sx_node *parts[] = {sx_symbol("mutated"), datum, sx_integer((int64_t)counter)};
    return sx_list(parts, COUNT_OF(parts));
}

/* The forms with mutant `index` in them, if there is one, and the counter after the attempt. */
static const sx_node *attempt(sx_cursor *cursor, uint64_t index, uint64_t *counter) {
    sx_mutant mutant;
    sx_seek(cursor, index);
    bool is_found = sx_next(cursor, &mutant);
    *counter = is_found ? index + 1 : cursor->offer_start;
    return is_found ? with_mutation(cursor->source->forms, mutant.mutation) : cursor->source->forms;
}

const sx_node *sx_mutated(const sx_plan *plan, const sx_source *source, uint64_t index) {
    uint64_t counter;
    const sx_node *forms = attempt(sx_mutants(plan, source), index, &counter);
    return mutated_result(program_of(source, forms), counter);
}

/* The names of a pool count even where they change nothing; single offers do not. */
static uint64_t offered_after_latest(const sx_cursor *cursor) {
    const offer *reached = &cursor->sink.offers.items[cursor->offer];
    if (reached->kind == OFFER_EACH)
        return reached->pool->count - cursor->pool.slot - 1;
    return cursor->sink.count - cursor->index;
}

const sx_node *mutated_expression(const sx_mutator *mutator, const sx_source *source,
                                  const sx_node *scope, uint64_t index) {
    const sx_plan *plan = sx_plan_new((sx_mutators){&mutator, 1}, SX_ALL_FORMS, SX_ANY_EXPRESSION);
    sx_cursor *cursor = new_cursor(plan, source, scope);
    const sx_node *expression = walk_next(&cursor->walk);
    arrive_at(cursor, expression, candidates_for(plan, expression));
    cursor->is_single_node = true;
    uint64_t counter;
    const sx_node *forms = attempt(cursor, index, &counter);
    if (forms != source->forms && counts_past_choice(mutator))
        counter += offered_after_latest(cursor);
    return mutated_result(forms->length == 1 ? forms->items[0] : forms, counter);
}
