/* Deals mutants to shards so that each may expect the same cost. */
#include "analysis/analysis.h"
#include "select/sample.h"
#include "select/survey.h"

static void count_kinds(const choice *choice, const sx_source *source, chooser *chooser,
                        surveyed_file *found) {
    found->counts.items = NEW_ARRAY(uint64_t, COST_CLASSES * choice->plan->mutators.count);
    if (!choice->filters.prunes)
        analyse(source);
    for (chosen next; next_chosen(chooser, &next);)
        found->counts.items[kind_of_chosen(chooser, &next)]++;
}

/* The turns go on from one kind and file to the next, as if the mutants were sorted and dealt. */
void balance_shards(choice *choice, size_t jobs) {
    surveyed_file *files = survey_files(choice, count_kinds, jobs);
    size_t mutators = choice->plan->mutators.count;
    uint64_t turn = 0;
    for (size_t cost = 0; cost < COST_CLASSES; cost++)
        for (surveyed_file *next = files; next < files + choice->files.count; next++)
            for (size_t kind = cost * mutators; next->is_read && kind < (cost + 1) * mutators;
                 kind++) {
                uint64_t count = next->counts.items[kind];
                next->counts.items[kind] = turn;
                next->file->turns = next->counts.items;
                turn += count;
            }
}
