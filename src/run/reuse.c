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

static uint64_t add_listing(uint64_t hash, const file_results *file) {
    hash = hash_add(hash_add(hash, hash_text(text_of(file->path))), file->dialect);
    for (size_t i = 0; i < file->mutants.count; i++)
        hash = hash_add(hash_add(hash, file->mutants.items[i].record.id),
                        file->mutants.items[i].record.index);
    return hash;
}

/* Any new file may turn out to be a test. */
uint64_t key_of_run(const project *project, const test_choice *tests, const trial_options *options,
                    const chosen_mutants *chosen) {
    uint64_t key = hash_of_options(project->snapshot, tests->command, tests->first_runner, options);
    key = hash_add(key, hash_text(text_of(project->root)));
    key = hash_add(key, hash_text(text_of(tests->chosen ? tests->chosen->name : "")));
    key = add_names(add_names(add_names(key, tests->paths), tests->named), tests->excluded);
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        key = hash_add(key, file->outline ? file->outline->hashes.items[OF_WHOLE] : file->hash);
    }
    for (size_t i = 0; i < chosen->results.files.count; i++)
        key = add_listing(key, &chosen->results.files.items[i]);
    for (size_t i = 0; i < chosen->mutants.count; i++)
        key = hash_add(key, hash_of_mutant(&chosen->mutants.items[i]));
    return key;
}

bool is_unchanged(store *store, const project *project, uint64_t key) {
    input_book *inputs = open_input_book(start_dependencies(project, NULL), store->folder->path);
    return run_basis_holds(inputs, load_run_basis(store), key);
}

static void show_survivors(store *store, mutant_list mutants) {
    for (const mutant *next = mutants.items; next < mutants.items + mutants.count; next++)
        if (has_survived(store, next->result->record.id))
            show_survivor(next->file, next->result);
}

void repeat_run(store *store, const stored_run *run, mutant_list mutants, bool shows_survivors) {
    update_run(store, run);
    if (shows_survivors)
        show_survivors(store, mutants);
    hide_progress();
    note("judged 0 mutants in 0.0 s, reused %zu", mutants.count);
}

static bool holds_under(store *store, uint64_t id, basis_book *bases, mutant *mutant,
                        verdict *earlier) {
    if (!load_verdict(store, id, earlier))
        return false;
    mutant->earlier_killer = earlier->killed_by.items;
    return verdict_holds(bases, mutant, earlier);
}

/* A verdict under the mutant's own id comes first, and at least names a likely killer. */
static bool reuse_verdict(store *store, const node_map *ids, basis_book *bases, mutant *mutant,
                          reuse *found) {
    uint64_t id = mutant->result->record.id;
    const node_map_entry *other =
        node_map_find(ids, sx_integer((int64_t)cache_key_of(bases, mutant)));
    verdict earlier;
    if (!holds_under(store, id, bases, mutant, &earlier)) {
        if (!other || other->number == id ||
            !holds_under(store, other->number, bases, mutant, &earlier))
            return false;
        PUSH(found->moved, (moved_verdict){id, earlier});
    }
    found->counts.of[earlier.status]++;
    return true;
}

/* The verdict keeps its basis, so that the next run renews it. */
static bool keep_verdict(store *store, const mutant *mutant, reuse *found) {
    verdict earlier;
    if (!load_verdict(store, mutant->result->record.id, &earlier))
        return false;
    found->counts.of[earlier.status]++;
    found->outdated++;
    return true;
}

reuse reuse_verdicts(store *store, basis_book *bases, mutant_list mutants, retest retest) {
    reuse found = {0};
    node_map ids = store ? load_ids_by_key(store) : (node_map){0};
    for (mutant *next = mutants.items; next < mutants.items + mutants.count; next++) {
        retest_role role = role_in(retest, next->result->record.id);
        if (store && role != IS_RETESTED &&
            (reuse_verdict(store, &ids, bases, next, &found) ||
             (role == KEEPS_VERDICT && keep_verdict(store, next, &found))))
            PUSH(found.reused, *next);
        else if (role != STAYS_PENDING)
            PUSH(found.untested, *next);
    }
    return found;
}

void save_start(store *store, const stored_run *run, test_list tests, const reuse *reuse,
                bool shows_survivors) {
    begin_changes(store);
    save_run(store, run);
    save_tests(store, tests);
    for (size_t i = 0; i < reuse->moved.count; i++)
        save_verdict(store, reuse->moved.items[i].id, &reuse->moved.items[i].verdict);
    for (size_t i = 0; i < reuse->reused.count; i++)
        use_verdict(store, reuse->reused.items[i].result->record.id);
    mark_verdicts_used(store);
    commit_changes(store);
    if (shows_survivors)
        show_survivors(store, reuse->reused);
}
