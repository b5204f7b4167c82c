#include "select/index_range.h"

#include <sys/param.h>

#include "engine/mutation.h"
#include "select/changes.h"

sx_mutant mutant_at(range_cursor *s, uint64_t index) {
    sx_mutant mutant;
    sx_seek(s->cursor, index);
    sx_next(s->cursor, &mutant);
    s->cursor->index = index; /* so that it can be asked about again */
    return mutant;
}

static bool is_in_wanted_form(range_cursor *s) {
    const sx_node *form = walk_form(&s->cursor->walk);
    if (s->filters->forms.count == 0)
        return true;
    if (form != s->form) {
        s->form = form;
        s->is_form_wanted = false;
        for (size_t i = 0; i < s->filters->forms.count; i++)
            s->is_form_wanted |= text_is(form_name(form), s->filters->forms.items[i]);
    }
    return s->is_form_wanted;
}

static bool touches(const changed_spans *changes, sx_mutation mutation) {
    if (!changes)
        return true;
    if (mutation.operation == SX_EXCHANGE)
        return is_changed(changes, sx_span_of(mutation.node)) ||
               is_changed(changes, sx_span_of(mutation.other));
    return is_changed(changes, (sx_span){mutation.node->start, last_replaced(mutation)->end});
}

typedef enum { NONE, SOME, ALL } share;

static share share_in_diff(const changed_spans *changes, const offer *offer) {
    if (!changes)
        return ALL;
    if (offer->kind == OFFER_ONE)
        return touches(changes, offer->mutation) ? ALL : NONE;
    if (offer->kind == OFFER_EACH)
        return is_changed(changes, sx_span_of(offer->node)) ? ALL : NONE;
    size_t changed = 0;
    for (size_t i = 0; i < offer->node_count; i++)
        changed += is_changed(changes, sx_span_of(offer->nodes[i]));
    return changed == 0 ? NONE : changed + 1 < offer->node_count ? SOME : ALL;
}

/* Tells whether the range starts with an index of `also`. It ends before any other. */
static bool starts_with_also(range_cursor *s) {
    for (; s->also.count > 0 && *s->also.items < s->from; s->also.count--)
        s->also.items++;
    if (s->also.count == 0 || *s->also.items >= s->to)
        return false;
    s->to = MAX(*s->also.items, s->from + 1);
    return *s->also.items == s->from;
}

/* Narrows the range to one mutant where the diff or the lines call for that. */
static bool is_in_spans(range_cursor *s) {
    bool is_also = starts_with_also(s);
    if (!is_also && s->from >= s->mixed_until) {
        share share = MIN(share_in_diff(s->changes, s->offer), share_in_diff(s->lines, s->offer));
        if (share != SOME)
            return share == ALL;
        s->mixed_until = s->cursor->offer_start + s->offer->count;
    }
    s->to = s->from + 1;
    sx_mutation mutation = mutant_at(s, s->from).mutation;
    return (is_also || touches(s->changes, mutation)) && touches(s->lines, mutation);
}

/* Finds the first range of wanted indexes from `from` on. Returns false if there is none. */
static bool next_wanted(range_cursor *s, uint64_t from, index_range *range) {
    const typeof(s->filters->indexes) *all = &s->filters->indexes;
    while (s->range < all->count && all->items[s->range].last < from)
        s->range++;
    *range = s->range < all->count ? all->items[s->range] : (index_range){0, UINT64_MAX};
    range->first = range->first > from ? range->first : from;
    return all->count == 0 || s->range < all->count;
}

bool next_index_range(range_cursor *s) {
    for (index_range range; next_wanted(s, s->to, &range);) {
        sx_seek(s->cursor, s->from = range.first);
        if (!(s->offer = next_offer(s->cursor)))
            return false;
        uint64_t end = s->cursor->offer_start + s->offer->count;
        s->to = range.last < end ? range.last + 1 : end;
        if ((!s->filters->only || s->filters->only[offering_mutator(s->cursor)]) &&
            is_in_wanted_form(s) && (!(s->changes || s->lines) || is_in_spans(s)))
            return true;
    }
    return false;
}
