/* Finds the stored verdicts that still hold. */
#include "base/hash.h"
#include "os/progress.h"
#include "report/formats.h"
#include "run/cache_key.h"
#include "run/stages.h"

static uint64_t add_names(uint64_t hash, name_list names) {
    for (size_t i = 0; i < names.count; i++)
        hash = hash_add(hash, hash_text(text_of(names.items[i])));
    return hash_add(hash, names.count);
}

/* Any new file may turn out to be a test. */
uint64_t key_of_run(const project *project, const test_choice *tests, const trial_options *options,
                    mutant_list mutants) {
    uint64_t key = hash_of_options(project->snapshot, tests->command, tests->first_runner, options);
    key = hash_add(key, hash_text(text_of(project->root)));
    key = add_names(add_names(add_names(key, tests->paths), tests->named), tests->excluded);
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        key = hash_add(key, file->outline ? file->outline->hashes.items[OF_WHOLE] : file->hash);
    }
    for (size_t i = 0; i < mutants.count; i++)
        key = hash_add(key, hash_of_mutant(&mutants.items[i]));
    return key;
}

bool is_unchanged(store *store, const project *project, uint64_t key) {
    input_book *inputs = open_input_book(start_dependencies(project, NULL), store->folder->path);
    return run_basis_holds(inputs, load_run_basis(store), key);
}

static void use_verdicts(store *store, mutant_list mutants, bool shows_survivors) {
    for (const mutant *next = mutants.items; next < mutants.items + mutants.count; next++)
        if (use_verdict(store, next->result->record.id) == MUTANT_SURVIVED && shows_survivors)
            show_survivor(next->file, next->result);
}

void repeat_run(store *store, stored_run run, mutant_list mutants, bool shows_survivors) {
    const char *basis = load_run_basis(store);
    run.results.suggestions = load_suggestions(store, NULL);
    begin_changes(store);
    save_run(store, &run);
    use_verdicts(store, mutants, shows_survivors);
    save_run_basis(store, basis);
    commit_changes(store);
    hide_progress();
    note("judged 0 mutants in 0.0 s, reused %zu", mutants.count);
}

reuse reuse_verdicts(store *store, basis_book *bases, mutant_list mutants) {
    reuse found = {0};
    for (mutant *next = mutants.items; next < mutants.items + mutants.count; next++) {
        verdict earlier = {0};
        bool is_known = store && load_verdict(store, next->result->record.id, &earlier);
        next->earlier_killer = earlier.killed_by.items;
        if (is_known && verdict_holds(bases, next, &earlier)) {
            found.counts.of[earlier.status]++;
            PUSH(found.reused, *next);
        } else {
            PUSH(found.untested, *next);
        }
    }
    return found;
}

void save_start(store *store, const stored_run *run, test_list tests, const reuse *reuse,
                bool shows_survivors) {
    begin_changes(store);
    save_run(store, run);
    save_tests(store, tests);
    use_verdicts(store, reuse->reused, shows_survivors);
    commit_changes(store);
}
