#include "grading/lessons.h"

#include <stdlib.h>

#include "grading/faulty.h"

enum { NEVER_CALLED, NOT_REACHED };

const test_kind test_kinds[TEST_KIND_COUNT] = {
    [NEVER_CALLED] = {"no check at all", "No check uses it. Add one.", ""},
    [NOT_REACHED] = {"a case not reached",
                     "Some case is never reached. Add a check for each kind of input.", ""},
    {"a boundary", "Check an input exactly on each boundary, and one on either side of it.",
     "comparison-op-swap"},
    {"a condition", "Let each condition decide the result, once as true and once as false.",
     "force-* negate-* clause-drop not-removal boolean-* operand-drop"},
    {"an exact number", "Check exact numbers: results, and inputs right beside each limit.",
     "replace-constants/* integer-decrement"},
    {"a calculation",
     "Use inputs on which a wrong operation would show: not only 0, 1 and equal values.",
     "arithmetic-op-swap call-swap increment-swap division-* fixnum-* shift-*"},
    {"an order", "Use inputs whose parts all differ, so that a mix-up would show.",
     "swap-* *-id-swap"},
    {"varied data",
     "Use longer and more varied data: unsorted, with repeats, with negative numbers.",
     "call-unwrap sort-unwrap data-accessor-swap fold-filter-swap nested-list-* membership-swap "
     "equality-swap"},
    {"a known mistake",
     "A known wrong solution passes your checks. Read the task again for a case that you left out.",
     FAULTY_MUTATOR},
    {"the whole result", "Check the whole result, and not only a part or a property of it.", "*"},
};

static size_t kind_of(const result *mutant) {
    size_t kind = NOT_REACHED;
    while (mutant->status != MUTANT_NO_COVERAGE &&
           !matches_one_of(string_of(mutant->record.mutator), test_kinds[kind].mutators))
        kind++;
    return kind;
}

static function_share *share_named(share_list *shares, sx_text form) {
    const char *name = form.length > 0 ? string_of(form) : "(top level)";
    for (size_t i = shares->count; i-- > 0;)
        if (strcmp(shares->items[i].name, name) == 0)
            return &shares->items[i];
    PUSH(*shares, (function_share){.name = name});
    return &shares->items[shares->count - 1];
}

static int by_line(const void *a, const void *b) {
    return compare_sizes(&(*(const result *const *)a)->record.place.line,
                         &(*(const result *const *)b)->record.place.line);
}

static void add_file(share_list *shares, const file_results *file) {
    ARRAY(const result *) scored = {0};
    for (size_t i = 0; i < file->mutants.count; i++)
        if (is_detected(file->mutants.items[i].status) ||
            is_undetected(file->mutants.items[i].status))
            PUSH(scored, &file->mutants.items[i]);
    SORT(scored, by_line);
    for (size_t i = 0; i < scored.count; i++) {
        const result *mutant = scored.items[i];
        function_share *share = share_named(shares, mutant->record.form);
        share->counts.of[mutant->status]++;
        share->missed[kind_of(mutant)] += is_undetected(mutant->status);
    }
}

share_list shares_of(const results *results) {
    share_list shares = {0};
    for (size_t i = 0; i < results->files.count; i++)
        add_file(&shares, &results->files.items[i]);
    /* A mutant without a switch survives even where no check comes near it. */
    for (function_share *share = shares.items; share < shares.items + shares.count; share++)
        if (detected_in(&share->counts) == 0 && share->missed[NOT_REACHED] > 0) {
            memset(share->missed, 0, sizeof share->missed);
            share->missed[NEVER_CALLED] = scored_in(&share->counts);
        }
    return shares;
}
