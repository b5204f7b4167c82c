/* Finds the stored verdicts that still hold. */
#include "report/formats.h"
#include "run/cache_key.h"
#include "run/stages.h"

reuse reuse_verdicts(store *store, basis_book *bases, const project *project,
                     const test_suite *tests, const trial_options *options, mutant_list mutants) {
    reuse found = {0};
    key_maker *keys = start_keys(project, tests, options);
    for (size_t i = 0; i < mutants.count; i++) {
        reused_verdict next = {.mutant = mutants.items[i]};
        const char *key = next.mutant.cache_key = cache_key(keys, &next.mutant);
        bool is_known = store && load_verdict(store, next.mutant.result->record.id, &next.verdict);
        next.mutant.earlier_killer = next.verdict.killed_by.items;
        const char *observed;
        if (!is_known ||
            !inputs_hold(bases, next.verdict.cache_key, &next.verdict.cache_key, &observed) ||
            !has_same_inputs(next.verdict.cache_key, key)) {
            PUSH(found.untested, next.mutant);
            continue;
        }
        next.has_moved = strcmp(next.verdict.cache_key, key) != 0;
        if (next.has_moved)
            follow_moved_lines(keys, &next.verdict, key);
        else /* It is not stored again, and logs can be large. */
            next.verdict.log = (sx_text){0};
        next.verdict.cache_key = basis_of(key, observed);
        found.counts.of[next.verdict.status]++;
        PUSH(found.reused, next);
    }
    return found;
}

void save_start(store *store, const stored_run *run, test_list tests, const reuse *reuse,
                bool shows_survivors) {
    begin_changes(store);
    save_run(store, run);
    save_tests(store, tests);
    for (size_t i = 0; i < reuse->reused.count; i++) {
        const reused_verdict *next = &reuse->reused.items[i];
        if (next->has_moved)
            save_verdict(store, next->mutant.result->record.id, &next->verdict);
        else
            use_verdict(store, next->mutant.result->record.id);
        if (next->verdict.status == MUTANT_SURVIVED && shows_survivors)
            show_survivor(next->mutant.file, next->mutant.result);
    }
    commit_changes(store);
}
