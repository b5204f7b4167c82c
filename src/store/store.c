#include "store/store.h"

#include <limits.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/error.h"
#include "base/file.h"
#include "engine/id.h"
#include "report/json.h"
#include "store/input_lists.h"

EMBED(migration_1, "src/store/schema.sql")
EMBED(migration_2, "src/store/schema_2.sql")
EMBED(migration_3, "src/store/schema_3.sql")
EMBED(rerun_tables, "src/store/rerun.sql")

const char *const dialect_names[] = {
    [SX_DETECT] = "auto", [SX_RACKET] = "racket", [SX_SCHEME] = "scheme", [SX_GUILE] = "guile"};
const char *const comparison_names[] = {[VALUE_SAME] = "same", [VALUE_DIFFERS] = "differs"};

static store *connect_to(const char *folder, output_folder *claim, sx_error *error) {
    /* A released migration never changes: a change to the schema is one more script here. */
    const char *scripts[] = {migration_1().bytes, migration_2().bytes, migration_3().bytes};
    migrations all = {scripts, COUNT_OF(scripts)};
    store *opened = NEW(store);
    *opened = (store){open_database(format("%s/" STORE_NAME, folder), claim != NULL, all),
                      .folder = claim};
    if (is_sound(opened->db, error))
        return opened;
    close_database(opened->db);
    return NULL;
}

store *open_store(const char *path, sx_error *error) {
    if (is_plain_file(format("%s/" POINTER_NAME, path))) {
        set_error(error, SX_E_IO, path, "is a student's folder, so it takes no results");
        return NULL;
    }
    output_folder *folder = claim_output_folder(path, error);
    store *opened = folder ? connect_to(path, folder, error) : NULL;
    if (opened) {
        execute_script(opened->db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
        execute_script(opened->db, rerun_tables().bytes);
    } else if (folder) {
        release_output_folder(folder, false);
    }
    return opened;
}

store *open_store_to_read(const char *folder, sx_error *error) {
    sx_text elsewhere;
    if (read_file(format("%s/" POINTER_NAME, folder), PATH_MAX, &elsewhere, error))
        folder = joined_path(folder, elsewhere);
    if (access(format("%s/" STORE_NAME, folder), F_OK) != 0) {
        set_error(error, SX_E_IO, folder, "holds no results; `sxmut run` makes them");
        return NULL;
    }
    return connect_to(folder, NULL, error);
}

/* Gives the parts of the bases that name lists, as run/basis.c writes them. */
static const char *names_in_bases(store *store) {
    buffer names = {0};
    for (rows *all = query(
             store->db,
             "SELECT substr(basis, 18, 50) FROM verdicts UNION SELECT basis FROM run_basis", "");
         next_row(all);)
        put_text(&names, take_text(all));
    return buffer_text(&names).bytes;
}

bool close_store(store *store, sx_error *error) {
    bool is_stored = is_sound(store->db, error);
    bool has_results = store->folder && (!is_stored || holds_results(store));
    if (has_results && is_stored)
        remove_unused_input_lists(store->folder->path, names_in_bases(store));
    /* One plain file again, which can be copied, and read where nothing can be written. This may
     * fail while a report is being read, which does no harm. */
    if (store->folder)
        execute_script(store->db, "PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
    close_database(store->db);
    if (store->folder)
        release_output_folder(store->folder, has_results);
    return is_stored;
}

test_table *tests_of(store *store) {
    return store->tests ? store->tests : (store->tests = load_test_table(store->db));
}

void begin_changes(store *store) { execute(store->db, "SAVEPOINT changes", ""); }

void commit_changes(store *store) { execute(store->db, "RELEASE changes", ""); }

/* If the new run is interrupted, the last one's page must not pass for its own. */
static void remove_page(const store *store) {
    unlink(format("%s/" PAGE_NAME, store->folder->path));
}

static void forget_run(store *store) {
    remove_page(store);
    execute_script(store->db, "DELETE FROM run; DELETE FROM files; DELETE FROM mutants;"
                              "DELETE FROM strata; DELETE FROM mutator_counts;"
                              "DELETE FROM edits; DELETE FROM entries; DELETE FROM suggestions;"
                              "DELETE FROM run_basis; DELETE FROM submission");
}

static void save_mutant(database *db, uint64_t file, const result *mutant) {
    const record *r = &mutant->record;
    bool is_pruned = mutant->status == MUTANT_PRUNED;
    execute(
        db,
        "INSERT INTO mutants (file, number, id, mutator, form, line, col, description, original,"
        " replacement, status, pruned, why, parts, stratum)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        "uusttuutttsssss", file, r->index, id_string(r->id), r->mutator, r->form,
        (uint64_t)r->place.line, (uint64_t)r->place.column, r->description, r->original,
        r->replacement, status_name(is_pruned ? MUTANT_PRUNED : MUTANT_PENDING),
        is_pruned ? mutant->reason : NULL, mutant->why, r->parts, mutant->stratum);
    for (uint64_t i = 0; i < r->edits.count; i++)
        execute(db,
                "INSERT INTO edits (file, number, position, start, stop, text)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                "uuuuub", file, r->index, i, (uint64_t)r->edits.items[i].start,
                (uint64_t)r->edits.items[i].end, r->edits.items[i].text);
}

/* Gives the ids of the check's mutants as a JSON array. */
static sx_text ids_killed_by(const suggestion *check) {
    buffer array = {0};
    put_json(&array, "[");
    for (size_t i = 0; i < check->kills.count; i++)
        put_json(&array, "%s", id_string(check->kills.items[i]));
    put_json(&array, "]");
    return buffer_text(&array);
}

void save_suggestions(store *store, suggestion_list suggestions) {
    begin_changes(store);
    execute(store->db, "DELETE FROM suggestions", "");
    for (uint64_t i = 0; i < suggestions.count; i++) {
        const suggestion *check = &suggestions.items[i];
        execute(store->db,
                "INSERT INTO suggestions (suggestion, test_file, form, text, kills)"
                " VALUES (?, ?, ?, ?, ?)",
                "ussst", i, check->test_file, check->form ? check->form : "", check->text,
                ids_killed_by(check));
    }
    commit_changes(store);
}

void save_run_row(store *store, const stored_run *run) {
    const results *all = &run->results;
    execute_script(store->db, "DELETE FROM run; DELETE FROM strata; DELETE FROM mutator_counts");
    execute(store->db,
            "INSERT INTO run (numbering, rerun, population, has_matrix, shard, shards, identity,"
            " version, unread, arguments, is_of_change, seed, filters, toolchain)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            "ssuuuusstsusss", all->numbering, all->rerun, all->population,
            (uint64_t)all->has_matrix, run->shard, run->shards, run->identity, SX_VERSION,
            all->unread, all->arguments ? all->arguments : "", (uint64_t)all->is_of_change,
            all->seed, all->filters, all->toolchain);
    for (size_t i = 0; i < all->strata.count; i++)
        execute(store->db, "INSERT INTO strata (stratum, size) VALUES (?, ?)", "su",
                all->strata.items[i].name, all->strata.items[i].size);
    for (const mutator_count *next = all->by_mutator.items;
         next < all->by_mutator.items + all->by_mutator.count; next++)
        execute(store->db,
                "INSERT INTO mutator_counts (mutator, mutants, equivalent) VALUES (?, ?, ?)", "suu",
                next->mutator, next->mutants, next->equivalent);
    save_test_names(tests_of(store));
}

static void save_file(database *db, uint64_t number, const file_results *file) {
    execute(db, "REPLACE INTO files (file, path, dialect, text) VALUES (?, ?, ?, ?)", "ussb",
            number, file->path, dialect_names[file->dialect], file->text);
    for (size_t i = 0; i < file->mutants.count; i++)
        save_mutant(db, number, &file->mutants.items[i]);
}

void save_run(store *store, const stored_run *run) {
    begin_changes(store);
    forget_run(store);
    save_run_row(store, run);
    for (uint64_t i = 0; i < run->results.files.count; i++)
        save_file(store->db, i, &run->results.files.items[i]);
    save_suggestions(store, run->results.suggestions);
    execute_script(store->db, "DELETE FROM verdicts WHERE id NOT IN (SELECT id FROM mutants)"
                              " AND used_at < strftime('%s', 'now', '-30 days') + 0");
    commit_changes(store);
}

void update_run(store *store, const stored_run *run) {
    remove_page(store);
    begin_changes(store);
    stored_run same = *run;
    for (rows *row = query(store->db, "SELECT toolchain FROM run", ""); next_row(row);)
        same.results.toolchain = take_string(row);
    save_run_row(store, &same);
    for (uint64_t i = 0; i < run->results.files.count; i++) {
        const file_results *file = &run->results.files.items[i];
        if (single_number(query(store->db, "SELECT 1 FROM files WHERE file = ? AND text = ?", "ub",
                                i, file->text)))
            continue;
        execute(store->db, "DELETE FROM mutants WHERE file = ?", "u", i);
        execute(store->db, "DELETE FROM edits WHERE file = ?", "u", i);
        save_file(store->db, i, file);
        execute(store->db,
                "UPDATE mutants SET status = (SELECT status FROM verdicts WHERE id = mutants.id)"
                " WHERE file = ? AND status = 'pending'",
                "u", i);
    }
    mark_verdicts_used(store);
    commit_changes(store);
}

void save_run_basis(store *store, const char *basis) {
    execute(store->db, "INSERT INTO run_basis (basis) VALUES (?)", "s", basis);
}

void save_test_commands(store *store, name_list files, name_list commands) {
    execute(store->db, "DELETE FROM test_commands", "");
    for (size_t i = 0; i < commands.count; i++)
        execute(store->db, "INSERT INTO test_commands (file, command) VALUES (?, ?)", "ss",
                files.items[i], commands.items[i]);
}

/* Gives the tests' numbers as a JSON array. */
static sx_text numbers_of_tests(store *store, test_list tests) {
    buffer array = {0};
    put_json(&array, "[");
    for (size_t i = 0; i < tests.count; i++)
        put_json(&array, "%ju", number_of_test(tests_of(store), tests.items[i]));
    put_json(&array, "]");
    return buffer_text(&array);
}

void save_tests(store *store, test_list tests) {
    sx_text numbers = numbers_of_tests(store, tests);
    execute(store->db, "UPDATE tests SET has_run = test IN (SELECT value FROM json_each(?))", "t",
            numbers);
}

void use_verdict(store *store, uint64_t id) {
    execute(store->db,
            "UPDATE mutants SET status = (SELECT status FROM verdicts WHERE id = ?1) WHERE id = ?1",
            "s", id_string(id));
}

/* A verdict's row is long, so its time is rewritten at most once an hour. */
void mark_verdicts_used(store *store) {
    execute_script(store->db,
                   "UPDATE verdicts SET used_at = strftime('%s', 'now')"
                   " WHERE used_at < strftime('%s', 'now', '-1 hour') + 0 AND EXISTS"
                   " (SELECT 1 FROM mutants WHERE id = verdicts.id AND status = verdicts.status)");
}

/* A mutant that is missed keeps the tests that last killed it, so that --since still blames them.
 */
void save_verdict(store *store, uint64_t id, const verdict *v) {
    begin_changes(store);
    execute(store->db,
            "REPLACE INTO verdicts (id, status, reason, killed_by, reached_by, seconds, basis,"
            " used_at, log, comparison, differs_in, once_killed_by, home)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, strftime('%s', 'now'), ?, ?, ?,"
            " (SELECT " LAST_KILLERS " FROM verdicts WHERE id = ?1 AND ?),"
            " (SELECT path || ' ' || form FROM mutants JOIN files USING (file) WHERE id = ?1))",
            "sssttdsbstu", id_string(id), status_name(v->status), v->reason,
            numbers_of_tests(store, v->killed_by), numbers_of_tests(store, v->reached_by),
            v->seconds, v->cache_key, v->log, comparison_names[v->value],
            numbers_of_tests(store, v->differs_in), (uint64_t)is_undetected(v->status));
    use_verdict(store, id);
    commit_changes(store);
}

void save_cache_key(store *store, uint64_t id, const char *cache_key) {
    execute(store->db, "UPDATE verdicts SET basis = ? WHERE id = ?", "ss", cache_key,
            id_string(id));
}

void drop_verdict(store *store, uint64_t id) {
    execute(store->db, "DELETE FROM verdicts WHERE id = ?", "s", id_string(id));
    execute(store->db, "UPDATE mutants SET status = ? WHERE id = ?", "ss",
            status_name(MUTANT_PENDING), id_string(id));
}

void save_entries(store *store, entry_list entries) {
    begin_changes(store);
    forget_run(store);
    for (uint64_t i = 0; i < entries.count; i++)
        execute(store->db, "INSERT INTO entries (entry, name, folder, problem) VALUES (?, ?, ?, ?)",
                "usss", i, entries.items[i].name, entries.items[i].folder,
                entries.items[i].problem);
    commit_changes(store);
}
