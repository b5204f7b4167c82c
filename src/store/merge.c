/* Joins the results of shards. */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "store/input_lists.h"
#include "store/store.h"

typedef struct {
    const char *folder;
    stored_run run;
} shard;

typedef ARRAY(shard) shard_list;

#define REFUSE(folder, ...) set_error(error, SX_E_NAME, folder, __VA_ARGS__)

static bool fits(const shard *next, const shard *first, sx_error *error) {
    const stored_run *run = &next->run;
    if (run->shards == 0)
        return REFUSE(next->folder, "is no shard: its run had no --shard%s",
                      run->entries.count > 0 ? ", or is not finished" : "");
    if (run->shards != first->run.shards)
        return REFUSE(next->folder,
                      "is a shard of another run: one of %" PRIu64 ", but %s is one of %" PRIu64,
                      run->shards, first->folder, first->run.shards);
    if (strcmp(run->identity, first->run.identity) != 0 ||
        run->results.files.count != first->run.results.files.count)
        return REFUSE(
            next->folder,
            "is a shard of another run than %s: their sources, options or versions differ",
            first->folder);
    return count_statuses(&run->results).of[MUTANT_PENDING] == 0 ||
           REFUSE(next->folder, "shard %" PRIu64 "/%" PRIu64 " is not finished", run->shard,
                  run->shards);
}

static bool are_complete(shard_list shards, sx_error *error) {
    enum { MOST_NAMED = 20 };
    uint64_t count = shards.items[0].run.shards;
    buffer missing = {0};
    for (uint64_t number = 1, named = 0; number <= count && named < MOST_NAMED; number++) {
        const char *holder = NULL;
        for (const shard *next = shards.items; next < shards.items + shards.count; next++) {
            if (next->run.shard == number && holder)
                return REFUSE(next->folder,
                              "shard %" PRIu64 "/%" PRIu64 " is repeated: %s is it too", number,
                              count, holder);
            holder = next->run.shard == number ? next->folder : holder;
        }
        if (!holder)
            put_format(&missing, "%s%" PRIu64 "/%" PRIu64, named++ ? ", " : "", number, count);
    }
    return missing.length == 0 || REFUSE(NULL, "missing shard %s", missing.bytes);
}

static bool load_shards(name_list folders, shard_list *shards, sx_error *error) {
    assert(folders.count > 0);
    for (size_t i = 0; i < folders.count; i++) {
        shard next = {.folder = folders.items[i]};
        if (!load_folder(next.folder, &next.run, error))
            return false;
        PUSH(*shards, next);
        if (!fits(&next, shards->items, error))
            return false;
    }
    return are_complete(*shards, error);
}

static int by_index(const void *a, const void *b) {
    uint64_t x = ((const result *)a)->record.index, y = ((const result *)b)->record.index;
    return (x > y) - (x < y);
}

/* Several shards may list the same pruned mutant. */
static file_results joined_file(shard_list shards, size_t number) {
    file_results all = shards.items[0].run.results.files.items[number], joined = all;
    all.mutants = joined.mutants = (typeof(all.mutants)){0};
    for (size_t i = 0; i < shards.count; i++) {
        const file_results *part = &shards.items[i].run.results.files.items[number];
        for (size_t k = 0; k < part->mutants.count; k++)
            PUSH(all.mutants, part->mutants.items[k]);
    }
    SORT(all.mutants, by_index);
    for (size_t k = 0; k < all.mutants.count; k++)
        if (k == 0 || by_index(&all.mutants.items[k - 1], &all.mutants.items[k]) != 0)
            PUSH(joined.mutants, all.mutants.items[k]);
    return joined;
}

/* Two shards may have found the same check, each for mutants of its own. */
static void add_suggestion(suggestion_list *all, const suggestion *next) {
    for (size_t i = 0; i < all->count; i++) {
        suggestion *known = &all->items[i];
        if (strcmp(known->text, next->text) == 0 &&
            strcmp(known->test_file, next->test_file) == 0) {
            for (size_t k = 0; k < next->kills.count; k++)
                PUSH(known->kills, next->kills.items[k]);
            return;
        }
    }
    PUSH(*all, *next);
}

static suggestion_list joined_suggestions(shard_list shards) {
    suggestion_list all = {0};
    for (const shard *next = shards.items; next < shards.items + shards.count; next++)
        for (size_t i = 0; i < next->run.results.suggestions.count; i++)
            add_suggestion(&all, &next->run.results.suggestions.items[i]);
    return all;
}

static bool copy_verdicts(const shard *from, store *to, sx_error *error) {
    store *source = open_store_to_read(from->folder, error);
    if (!source)
        return false;
    tests_of(to)->finder = (check_finder){anchor_in_table, .context = tests_of(source)};
    for (size_t i = 0; i < from->run.results.tests.count; i++)
        number_of_test(tests_of(to), from->run.results.tests.items[i]);
    for (size_t i = 0; i < from->run.results.files.count; i++) {
        const file_results *file = &from->run.results.files.items[i];
        for (size_t k = 0; k < file->mutants.count; k++) {
            const result *mutant = &file->mutants.items[k];
            verdict verdict;
            if (mutant->status != MUTANT_PRUNED &&
                load_verdict(source, mutant->record.id, &verdict))
                save_verdict(to, mutant->record.id, &verdict);
        }
    }
    copy_input_lists(from->folder, to->folder->path);
    return close_store(source, error);
}

/* Machines may differ in it, and a shard with no mutants has none. */
static const char *joined_toolchains(shard_list shards) {
    const char *all = NULL;
    for (size_t i = 0; i < shards.count; i++) {
        const char *own = shards.items[i].run.results.toolchain;
        if (own && !(all && strstr(all, own)))
            all = all ? format("%s; %s", all, own) : own;
    }
    return all;
}

static bool save_joined(shard_list shards, store *store, sx_error *error) {
    stored_run joined = {.results = shards.items[0].run.results,
                         .identity = shards.items[0].run.identity};
    test_list tests = {0};
    joined.results.files = (typeof(joined.results.files)){0};
    for (size_t i = 0; i < shards.items[0].run.results.files.count; i++)
        PUSH(joined.results.files, joined_file(shards, i));
    joined.results.toolchain = joined_toolchains(shards);
    joined.results.suggestions = joined_suggestions(shards);
    begin_changes(store);
    save_run(store, &joined);
    for (const shard *next = shards.items; next < shards.items + shards.count; next++) {
        if (!copy_verdicts(next, store, error))
            return false;
        for (size_t i = 0; i < next->run.results.tests.count; i++)
            PUSH(tests, next->run.results.tests.items[i]);
    }
    save_tests(store, tests);
    commit_changes(store);
    return true;
}

/* ---- Shards of projects ------------------------------------------------------------------ */

static int by_name(const void *a, const void *b) {
    return strcmp(((const run_entry *)a)->name, ((const run_entry *)b)->name);
}

/* An entry with a problem may have no results. */
static bool copy_entry(const char *from, const char *to, const run_entry *entry, sx_error *error) {
    const char *folder = format("%s/%s", to, entry->folder);
    const char *results = format("%s/%s/" STORE_NAME, from, entry->folder);
    struct stat status;
    if (strcmp(path_kept_below(entry->folder, "_", "_"), entry->folder) != 0)
        return REFUSE(from, "is damaged: an entry lies outside it");
    unlink(format("%s/" STORE_NAME, folder));
    unlink(format("%s/" STORE_NAME "-wal", folder));
    return make_output_folder(folder, error) &&
           (stat(results, &status) != 0 ||
            copy_file(results, format("%s/" STORE_NAME, folder), &status, error));
}

static bool save_all_entries(shard_list shards, store *store, sx_error *error) {
    entry_list all = {0};
    for (const shard *next = shards.items; next < shards.items + shards.count; next++)
        for (size_t i = 0; i < next->run.entries.count; i++) {
            PUSH(all, next->run.entries.items[i]);
            if (!copy_entry(next->folder, store->folder->path, &next->run.entries.items[i], error))
                return false;
        }
    SORT(all, by_name);
    save_entries(store, all);
    return true;
}

static bool has_entries(shard_list shards) {
    for (size_t i = 0; i < shards.count; i++)
        if (shards.items[i].run.entries.count > 0)
            return true;
    return false;
}

bool merge_shards(name_list folders, const char *out, sx_error *error) {
    shard_list shards = {0};
    if (!load_shards(folders, &shards, error))
        return false;
    for (size_t i = 0; i < folders.count; i++)
        if (real_path(out) && strcmp(real_path(out), real_path(folders.items[i])) == 0)
            return REFUSE(out, "is one of the shards; --out must name another folder");
    store *store = open_store(out, error);
    if (!store)
        return false;
    bool is_saved = (has_entries(shards) ? save_all_entries : save_joined)(shards, store, error);
    return close_store(store, error) && is_saved;
}
