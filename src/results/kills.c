#include "results/kills.h"

#include <stdlib.h>

typedef struct {
    size_t mutant;      /* its place among all mutants */
    test_numbers tests; /* ascending */
} killing;

typedef ARRAY(killing) kill_list;

/* Sorts smaller sets first, so that a set comes after all its subsets. */
static int compare_killers(const killing *a, const killing *b) {
    int order = compare_sizes(&a->tests.count, &b->tests.count);
    for (size_t i = 0; order == 0 && i < a->tests.count; i++)
        order = compare_sizes(&a->tests.items[i], &b->tests.items[i]);
    return order;
}

static int compare_kills(const void *a, const void *b) {
    int order = compare_killers(a, b);
    return order ? order
                 : compare_sizes(&((const killing *)a)->mutant, &((const killing *)b)->mutant);
}

/* A test may be listed twice, as two of its checks can fail. */
static test_numbers as_set(test_numbers tests) {
    size_t *sorted = alloc_bytes(tests.count * sizeof *sorted), count = 0;
    memcpy(sorted, tests.items, tests.count * sizeof *sorted);
    qsort(sorted, tests.count, sizeof *sorted, compare_sizes);
    for (size_t i = 0; i < tests.count; i++)
        if (count == 0 || sorted[count - 1] != sorted[i])
            sorted[count++] = sorted[i];
    return (test_numbers){sorted, count, count};
}

static kill_list kills_of(const results *results, size_t *mutant_count, size_t *detected) {
    kill_list kills = {0};
    for (size_t i = 0; i < results->files.count; i++) {
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++, ++*mutant_count) {
            const result *mutant = &results->files.items[i].mutants.items[k];
            *detected += is_detected(mutant->status);
            if (is_detected(mutant->status) && mutant->killed_by.count > 0)
                PUSH(kills, (killing){*mutant_count, as_set(mutant->killed_by)});
        }
    }
    SORT(kills, compare_kills);
    return kills;
}

static bool is_subset(test_numbers part, test_numbers whole) {
    for (size_t i = 0; i < part.count; i++)
        if (!bsearch(&part.items[i], whole.items, whole.count, sizeof(size_t), compare_sizes))
            return false;
    return true;
}

/* `by_first` holds the subsuming groups so far, each under the first of its tests. */
static bool is_subsumed(const killing *mutant, const kill_list *by_first) {
    for (size_t i = 0; i < mutant->tests.count; i++) {
        kill_list groups = by_first[mutant->tests.items[i]];
        for (size_t k = 0; k < groups.count && groups.items[k].tests.count < mutant->tests.count;)
            if (is_subset(groups.items[k++].tests, mutant->tests))
                return true;
    }
    return false;
}

/* Gives the first member of each group, and leaves its place, plus 1, in each member's `leader`. */
static kill_list find_subsuming(kill_list kills, size_t test_count, size_t *leader) {
    kill_list groups = {0}, *by_first = NEW_ARRAY(kill_list, test_count + 1);
    for (size_t i = 0; i < kills.count; i++) {
        const killing *next = &kills.items[i];
        if (i > 0 && compare_killers(next - 1, next) == 0) {
            leader[next->mutant] = leader[next[-1].mutant];
        } else if (!is_subsumed(next, by_first)) {
            leader[next->mutant] = next->mutant + 1;
            PUSH(groups, *next);
            PUSH(by_first[next->tests.items[0]], *next);
        }
    }
    return groups;
}

static void number_groups(size_t *leader, size_t mutant_count) {
    for (size_t i = 0, groups = 0; i < mutant_count; i++)
        if (leader[i] > 0)
            leader[i] = leader[i] == i + 1 ? ++groups : leader[leader[i] - 1];
}

/* Tests that kill every subsuming group kill every mutant. */
typedef struct {
    kill_list groups;
    test_numbers *groups_of; /* for each test, the groups that it kills */
    size_t *gain;            /* for each test, how many of those no kept test kills */
    size_t *keepers;         /* for each group, how many kept tests kill it */
    test_numbers kept;
} cover;

static void keep(cover *c, size_t test) {
    PUSH(c->kept, test);
    for (size_t i = 0; i < c->groups_of[test].count; i++) {
        size_t group = c->groups_of[test].items[i];
        test_numbers killers = c->groups.items[group].tests;
        for (size_t k = 0; c->keepers[group] == 0 && k < killers.count; k++)
            c->gain[killers.items[k]]--;
        c->keepers[group]++;
    }
}

static bool drop_if_needless(cover *c, size_t test) {
    test_numbers groups = c->groups_of[test];
    for (size_t i = 0; i < groups.count; i++)
        if (c->keepers[groups.items[i]] == 1)
            return false;
    for (size_t i = 0; i < groups.count; i++)
        c->keepers[groups.items[i]]--;
    return true;
}

static size_t place_of_largest(const size_t *numbers, size_t count) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        best = numbers[i] > numbers[best] ? i : best;
    return best;
}

/* The smallest set is NP-hard to find. This takes the indispensable tests, then always the one that
 * adds most, and at last drops those that later ones made needless. */
static void keep_few_tests(kill_list groups, test_worth *tests, size_t count) {
    cover c = {.groups = groups,
               .groups_of = NEW_ARRAY(test_numbers, count + 1),
               .gain = NEW_ARRAY(size_t, count + 1),
               .keepers = NEW_ARRAY(size_t, groups.count + 1)};
    for (size_t i = 0; i < groups.count; i++) {
        for (size_t k = 0; k < groups.items[i].tests.count; k++) {
            PUSH(c.groups_of[groups.items[i].tests.items[k]], i);
            c.gain[groups.items[i].tests.items[k]]++;
        }
    }
    for (size_t test = 0; test < count; test++)
        if (tests[test].own_kills > 0)
            keep(&c, test);
    for (size_t best; c.gain[best = place_of_largest(c.gain, count)] > 0;)
        keep(&c, best);
    for (size_t i = c.kept.count; i-- > 0;)
        tests[c.kept.items[i]].is_kept = !drop_if_needless(&c, c.kept.items[i]);
}

kill_analysis analyse_kills(const results *results) {
    size_t mutant_count = 0, detected = 0, test_count = results->tests.count;
    kill_list kills = kills_of(results, &mutant_count, &detected);
    test_worth *tests = NEW_ARRAY(test_worth, test_count + 1);
    for (size_t i = 0; i < kills.count; i++) {
        test_numbers killers = kills.items[i].tests;
        for (size_t k = 0; k < killers.count; k++)
            tests[killers.items[k]].kills++;
        tests[killers.items[0]].own_kills += killers.count == 1;
    }
    size_t *group_of = NEW_ARRAY(size_t, mutant_count + 1);
    kill_list groups = find_subsuming(kills, test_count, group_of);
    number_groups(group_of, mutant_count);
    keep_few_tests(groups, tests, test_count);
    return (kill_analysis){kills.count, detected - kills.count, groups.count, group_of, tests};
}
