/* Finds consecutive mutants that pass the filters by index, form, mutator and diff. */
#ifndef CORPUS_STRETCH_H
#define CORPUS_STRETCH_H

#include "corpus/choice.h"

/* Starts as {filters, changes, cursor}. */
typedef struct {
    const filters *filters;
    const changed_spans *changes; /* NULL without a diff */
    sx_cursor *cursor;

    uint64_t from, to;  /* the stretch reached, half-open */
    const offer *offer; /* the offer that holds the whole stretch */

    size_t range;         /* the first of the filters' that is not yet passed */
    uint64_t mixed_until; /* the end of a family of which the diff touches only some */
    const sx_node *form;  /* the top-level form looked at last */
    bool is_form_wanted;
} stretches;

bool next_stretch(stretches *s);

/* Gives a mutant of the stretch. No later call may ask for a lower index. */
sx_mutant mutant_at(stretches *s, uint64_t index);

static inline bool is_whole_offer(const stretches *s) { return s->to - s->from == s->offer->count; }

#endif
