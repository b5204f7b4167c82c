#include "results/gap_changes.h"

#include <stdlib.h>

#include "results/accepted.h"

/* The reason of each entry is the place of its gap. */
static accepted_list entries_of(const gap_analysis *found) {
    accepted_list list = {.exists = true};
    missed_list all = {0};
    for (size_t i = 0; i < found->gaps.count; i++)
        for (size_t k = 0; k < found->gaps.items[i].mutants.count; k++) {
            missed_mutant next = found->gaps.items[i].mutants.items[k];
            result *marked = NEW(result);
            *marked = *next.mutant;
            marked->accepted = format("%zu", i);
            next.mutant = marked;
            PUSH(all, next);
        }
    SORT(all, compare_places);
    add_accepted(&list, all, NULL);
    return list;
}

static results unmarked_copy(const results *original) {
    results copy = *original;
    copy.files = (typeof(copy.files)){0};
    copy.outdated = (typeof(copy.outdated)){0};
    for (size_t i = 0; i < original->files.count; i++) {
        file_results file = original->files.items[i];
        file.mutants = (typeof(file.mutants)){0};
        for (size_t k = 0; k < original->files.items[i].mutants.count; k++) {
            PUSH(file.mutants, original->files.items[i].mutants.items[k]);
            file.mutants.items[k].accepted = NULL;
        }
        PUSH(copy.files, file);
    }
    return copy;
}

gap_changes compare_gaps(const gap_analysis *earlier, const results *later) {
    gap_changes found = {NEW_ARRAY(size_t, earlier->gaps.count),
                         NEW_ARRAY(bool, earlier->gaps.count), unmarked_copy(later)};
    apply_accepted(entries_of(earlier), &found.opened);
    for (size_t i = 0; i < found.opened.outdated.count; i++)
        found.has_kill[strtoul(found.opened.outdated.items[i].why, NULL, 10)] |=
            !found.opened.outdated.items[i].is_gone;
    for (size_t i = 0; i < later->files.count; i++)
        for (size_t k = 0; k < later->files.items[i].mutants.count; k++) {
            result *mutant = &found.opened.files.items[i].mutants.items[k];
            if (mutant->accepted)
                found.left[strtoul(mutant->accepted, NULL, 10)]++;
            else
                mutant->accepted = later->files.items[i].mutants.items[k].accepted;
        }
    return found;
}
