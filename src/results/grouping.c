#include "results/grouping.h"

/* The groups are disjoint sets, in which each mutant leads to an earlier one or to itself. */
static size_t first_of(size_t *earlier, size_t member) {
    while (earlier[member] != member)
        member = earlier[member] = earlier[earlier[member]];
    return member;
}

static void join(size_t *earlier, size_t a, size_t b) {
    a = first_of(earlier, a);
    b = first_of(earlier, b);
    earlier[a > b ? a : b] = a > b ? b : a;
}

static size_t count_before(missed_list missed, size_t offset) {
    size_t low = 0;
    for (size_t high = missed.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (missed.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Code that a swap only moves still runs, so the swap says nothing of the mutants in it. */
static bool only_moves(const missed_mutant *missed, sx_edit edit) {
    edit_list edits = missed->mutant->record.edits;
    sx_text code = {missed->file->text.bytes + edit.start, edit.end - edit.start};
    for (size_t i = 0; i < edits.count; i++)
        if (text_equal(edits.items[i].text, code))
            return true;
    return false;
}

/* The mutants in removed code are neighbours. So the one that removes it joins the first of them,
 * and one pass then joins each to the next, however deeply such edits nest. */
static void join_removed(size_t *earlier, missed_list missed) {
    size_t *run_end = NEW_ARRAY(size_t, missed.count);
    for (size_t i = 0; i < missed.count; i++) {
        edit_list edits = missed.items[i].mutant->record.edits;
        for (size_t k = 0; k < edits.count; k++) {
            size_t first = count_before(missed, edits.items[k].start);
            size_t end = count_before(missed, edits.items[k].end);
            if (first == end || missed.items[first].form != missed.items[i].form ||
                only_moves(&missed.items[i], edits.items[k]))
                continue;
            join(earlier, i, first);
            run_end[first] = end > run_end[first] ? end : run_end[first];
        }
    }
    for (size_t i = 0, end = 0; i < missed.count; i++) {
        if (i < end)
            join(earlier, i - 1, i);
        end = run_end[i] > end ? run_end[i] : end;
    }
}

static void join_lines(size_t *earlier, missed_list missed) {
    for (size_t i = 1; i < missed.count; i++) {
        const missed_mutant *a = &missed.items[i - 1], *b = &missed.items[i];
        if (a->form == b->form && a->mutant->record.place.line == b->mutant->record.place.line)
            join(earlier, i - 1, i);
    }
}

/* Tests may yet reach the pending mutants of an unfinished run. */
static bool is_unreached_file(const file_results *file) {
    status_counts counts = {0};
    count_file(&counts, file);
    return counts.of[MUTANT_PENDING] == 0 && counts.of[MUTANT_NO_COVERAGE] == scored_in(&counts);
}

static void join_unreached(size_t *earlier, missed_list missed) {
    bool is_whole_file = missed.count > 0 && is_unreached_file(missed.items[0].file);
    const missed_mutant *latest = NULL;
    for (size_t i = 0; i < missed.count; i++) {
        if (missed.items[i].mutant->status != MUTANT_NO_COVERAGE)
            continue;
        if (latest && (is_whole_file || latest->form == missed.items[i].form))
            join(earlier, latest - missed.items, i);
        latest = &missed.items[i];
    }
}

size_t *group_missed(missed_list missed) {
    size_t *earlier = NEW_ARRAY(size_t, missed.count);
    for (size_t i = 0; i < missed.count; i++)
        earlier[i] = i;
    join_removed(earlier, missed);
    join_lines(earlier, missed);
    join_unreached(earlier, missed);
    for (size_t i = 0; i < missed.count; i++)
        earlier[i] = first_of(earlier, i);
    return earlier;
}
