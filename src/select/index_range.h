/* Finds consecutive mutants that pass the filters by index, form, mutator, lines and diff. */
#ifndef SELECT_INDEX_RANGE_H
#define SELECT_INDEX_RANGE_H

#include "select/choice.h"

/* Starts with its first five fields. */
typedef struct {
    const filters *filters;
    const changed_spans *changes; /* NULL without a diff */
    const changed_spans *lines;   /* NULL unless the file's path carried some */
    ranks also;                   /* Those that have been passed are taken off. */
    sx_cursor *cursor;

    uint64_t from, to;  /* the range reached, half-open */
    const offer *offer; /* the offer that holds the whole range */

    size_t range;         /* the first of the filters' that is not yet passed */
    uint64_t mixed_until; /* the end of a family of which the diff touches only some */
    const sx_node *form;  /* the top-level form looked at last */
    bool is_form_wanted;
} range_cursor;

bool next_index_range(range_cursor *s);

/* Gives a mutant of the range. No later call may ask for a lower index. */
sx_mutant mutant_at(range_cursor *s, uint64_t index);

static inline bool is_whole_offer(const range_cursor *s) {
    return s->to - s->from == s->offer->count;
}

#endif
