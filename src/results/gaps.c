#include "results/gaps.h"

#include <stdlib.h>

#include "datum/node_map.h"
#include "results/grouping.h"

/* A mutant whose value never differs weighs least, as it is the likeliest to be equivalent. */
static const struct {
    const char *name;
    uint64_t weight;
} causes[] = {
    [CAUSE_UNKNOWN] = {"unknown", 2},
    [CAUSE_SAME_VALUE] = {"same-value", 1},
    [CAUSE_NOT_REACHED] = {"not-reached", 3},
    [CAUSE_NOT_CHECKED] = {"not-checked", 4},
};

enum { UNNOTICED_BODY_WEIGHT = 10 };

gap_cause cause_of(const result *mutant) {
    return mutant->status == MUTANT_NO_COVERAGE ? CAUSE_NOT_REACHED
           : mutant->value == VALUE_DIFFERS     ? CAUSE_NOT_CHECKED
           : mutant->value == VALUE_SAME        ? CAUSE_SAME_VALUE
                                                : CAUSE_UNKNOWN;
}

const char *cause_name(gap_cause cause) { return causes[cause].name; }

/* Gives the place of each mutant's check, by the mutant's id. */
static node_map checks_by_id(suggestion_list checks) {
    node_map places = {0};
    for (size_t i = 0; i < checks.count; i++)
        for (size_t k = 0; k < checks.items[i].kills.count; k++)
            node_map_add(&places, sx_integer((int64_t)checks.items[i].kills.items[k]))->number = i;
    return places;
}

/* Adds each mutant that a check kills to that check's gap, and gives the others. */
static missed_list without_checked(missed_list missed, const node_map *checks, gap *by_check) {
    missed_list rest = {0};
    for (size_t i = 0; i < missed.count; i++) {
        const node_map_entry *check =
            node_map_find(checks, sx_integer((int64_t)missed.items[i].mutant->record.id));
        if (check)
            PUSH(by_check[check->number].mutants, missed.items[i]);
        else
            PUSH(rest, missed.items[i]);
    }
    return rest;
}

static missed_list those_of(missed_list missed, bool are_accepted) {
    missed_list part = {0};
    for (size_t i = 0; i < missed.count; i++)
        if ((missed.items[i].mutant->accepted != NULL) == are_accepted)
            PUSH(part, missed.items[i]);
    return part;
}

static void add_groups(gap_analysis *found, missed_list missed) {
    size_t *first = group_missed(missed), *place = NEW_ARRAY(size_t, missed.count);
    for (size_t i = 0; i < missed.count; i++) {
        if (first[i] == i) {
            place[i] = found->gaps.count;
            PUSH(found->gaps, (gap){0});
        }
        gap *group = &found->gaps.items[place[first[i]]];
        PUSH(group->mutants, missed.items[i]);
        /* Only the mutants of a file that no test reaches are joined across forms. */
        group->is_whole_file |= missed.items[i].form != missed.items[first[i]].form;
    }
}

static void weigh(gap *gap) {
    gap->lead = gap->mutants.items;
    for (size_t i = 0; i < gap->mutants.count; i++) {
        const missed_mutant *next = &gap->mutants.items[i];
        gap_cause cause = cause_of(next->mutant);
        gap->is_mixed |= cause != cause_of(gap->lead->mutant);
        gap->lead = cause > cause_of(gap->lead->mutant) ? next : gap->lead;
        gap->weight += next->is_unnoticed_body ? UNNOTICED_BODY_WEIGHT : causes[cause].weight;
    }
    gap->cause = cause_of(gap->lead->mutant);
    gap->is_accepted = gap->lead->mutant->accepted != NULL;
}

/* The two mutants of a predicate's body give its name one after the other. */
static name_list unnoticed_in(missed_list mutants) {
    name_list names = {0};
    for (size_t i = 0; i < mutants.count; i++) {
        const char *name = mutants.items[i].function;
        if (mutants.items[i].is_unnoticed_body &&
            (names.count == 0 || strcmp(names.items[names.count - 1], name) != 0))
            PUSH(names, name);
    }
    return names;
}

/* `seen_by` has for each test the latest gap that listed it. */
static test_numbers tests_of(const gap *gap, const void **seen_by) {
    test_numbers all = {0};
    for (size_t i = 0; i < gap->mutants.count; i++) {
        const result *mutant = gap->mutants.items[i].mutant;
        test_numbers own =
            gap->cause == CAUSE_NOT_CHECKED ? mutant->differs_in : mutant->reached_by;
        for (size_t k = 0; k < own.count; k++) {
            if (seen_by[own.items[k]] != gap)
                PUSH(all, own.items[k]);
            seen_by[own.items[k]] = gap;
        }
    }
    SORT(all, compare_sizes);
    return all;
}

static int by_value(const void *a, const void *b) {
    const gap *x = a, *y = b;
    if (x->is_accepted != y->is_accepted)
        return x->is_accepted ? 1 : -1;
    if (!x->check != !y->check)
        return x->check ? -1 : 1;
    if (x->weight != y->weight)
        return x->weight > y->weight ? -1 : 1;
    return compare_places(x->lead, y->lead);
}

static void rank_gaps(gap_analysis *found, size_t test_count, size_t mutant_count) {
    const void **seen_by = NEW_ARRAY(const void *, test_count);
    for (size_t i = 0; i < found->gaps.count; i++) {
        gap *next = &found->gaps.items[i];
        weigh(next);
        next->unnoticed = unnoticed_in(next->mutants);
        next->tests = tests_of(next, seen_by);
        found->new_count += !next->is_accepted;
    }
    SORT(found->gaps, by_value);
    found->rank_of = NEW_ARRAY(size_t, mutant_count);
    for (size_t i = 0; i < found->gaps.count; i++)
        for (size_t k = 0; k < found->gaps.items[i].mutants.count; k++)
            found->rank_of[found->gaps.items[i].mutants.items[k].number] = i + 1;
}

gap_analysis find_gaps(const results *results) {
    gap_analysis found = {0};
    node_map checks = checks_by_id(results->suggestions);
    gap *by_check = NEW_ARRAY(gap, results->suggestions.count);
    size_t mutant_count = 0;
    for (size_t i = 0; i < results->files.count; i++) {
        const file_results *file = &results->files.items[i];
        missed_list missed = missed_in(file, mutant_count);
        add_groups(&found, without_checked(those_of(missed, false), &checks, by_check));
        add_groups(&found, those_of(missed, true));
        mutant_count += file->mutants.count;
    }
    for (size_t i = 0; i < results->suggestions.count; i++) {
        by_check[i].check = &results->suggestions.items[i];
        if (by_check[i].mutants.count > 0)
            PUSH(found.gaps, by_check[i]);
    }
    rank_gaps(&found, results->tests.count, mutant_count);
    return found;
}
