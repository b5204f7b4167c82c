#include "run/store.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/error.h"
#include "base/file.h"
#include "corpus/files.h"
#include "engine/id.h"
#include "report/json.h"
#include "run/dialect_names.h"

EMBED(migration_1, "src/run/schema.sql")

static store *connect_to(const char *folder, int lock, sx_error *error) {
    /* A released migration never changes: a change to the schema is one more script here. */
    const char *scripts[] = {migration_1().bytes};
    migrations all = {scripts, COUNT_OF(scripts)};
    store *opened = NEW(store);
    *opened = (store){open_database(format("%s/" STORE_NAME, folder), lock >= 0, all), lock};
    if (is_sound(opened->db, error))
        return opened;
    close_database(opened->db);
    return NULL;
}

/* Marking a folder hides it from sxmut, which must not happen to somebody's sources. */
static bool is_free_for_output(const char *folder, sx_error *error) {
    return access(format("%s/" OUTPUT_MARKER, folder), F_OK) == 0 || access(folder, F_OK) != 0 ||
           find_sources(&folder, 1).count == 0 ||
           set_error(error, SX_E_IO, folder, "is not empty, and is no output folder of sxmut");
}

/* Unlike flock's, this lock is not held by a child that outlives a killed run. */
static int lock_folder(const char *folder, sx_error *error) {
    const char *marker = format("%s/" OUTPUT_MARKER, folder);
    if (access(marker, F_OK) != 0 && !make_output_folder(folder, error)) {
        error->message = format("%s; --out names another folder for the results", error->message);
        return -1;
    }
    int lock = open(marker, O_RDWR | O_CLOEXEC);
    if (lock >= 0 && lockf(lock, F_TLOCK, 0) == 0)
        return lock;
    set_error(error, SX_E_IO, folder, "%s; --out names another folder for the results",
              errno == EAGAIN ? "another sxmut is running in this folder" : strerror(errno));
    if (lock >= 0)
        close(lock);
    return -1;
}

store *open_store(const char *folder, sx_error *error) {
    int lock = is_free_for_output(folder, error) ? lock_folder(folder, error) : -1;
    store *opened = lock < 0 ? NULL : connect_to(folder, lock, error);
    if (opened)
        execute_script(opened->db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    else if (lock >= 0)
        close(lock);
    return opened;
}

store *open_store_to_read(const char *folder, sx_error *error) {
    if (access(format("%s/" STORE_NAME, folder), F_OK) != 0) {
        set_error(error, SX_E_IO, folder, "holds no results; `sxmut run` makes them");
        return NULL;
    }
    return connect_to(folder, -1, error);
}

bool close_store(store *store, sx_error *error) {
    bool is_stored = is_sound(store->db, error);
    /* One plain file again, which can be copied, and read where nothing can be written. This may
     * fail while a report is being read, which does no harm. */
    if (store->lock >= 0)
        execute_script(store->db, "PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
    close_database(store->db);
    if (store->lock >= 0)
        close(store->lock);
    return is_stored;
}

void begin_changes(store *store) { execute(store->db, "SAVEPOINT changes", ""); }

void commit_changes(store *store) { execute(store->db, "RELEASE changes", ""); }

static void forget_run(store *store) {
    execute_script(store->db, "DELETE FROM run; DELETE FROM files; DELETE FROM mutants;"
                              "DELETE FROM edits; DELETE FROM entries");
}

static void save_mutant(database *db, uint64_t file, const result *mutant) {
    const record *r = &mutant->record;
    bool is_pruned = mutant->status == MUTANT_PRUNED;
    execute(
        db,
        "INSERT INTO mutants (file, number, id, mutator, form, line, col, description, original,"
        " replacement, status, pruned, why) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        "uusttuutttsss", file, r->index, id_string(r->id), r->mutator, r->form,
        (uint64_t)r->place.line, (uint64_t)r->place.column, r->description, r->original,
        r->replacement, status_name(is_pruned ? MUTANT_PRUNED : MUTANT_PENDING),
        is_pruned ? mutant->reason : NULL, mutant->why);
    for (uint64_t i = 0; i < r->edits.count; i++)
        execute(db,
                "INSERT INTO edits (file, number, position, start, stop, text)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                "uuuuub", file, r->index, i, (uint64_t)r->edits.items[i].start,
                (uint64_t)r->edits.items[i].end, r->edits.items[i].text);
}

void save_run(store *store, const stored_run *run) {
    const results *all = &run->results;
    begin_changes(store);
    forget_run(store);
    execute(store->db,
            "INSERT INTO run (numbering, rerun, population, has_matrix, shard, shards, identity,"
            " version, unread) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            "ssuuuusst", all->numbering, all->rerun, all->population, (uint64_t)all->has_matrix,
            run->shard, run->shards, run->identity, SX_VERSION, all->unread);
    for (uint64_t i = 0; i < all->files.count; i++) {
        const file_results *file = &all->files.items[i];
        execute(store->db, "INSERT INTO files (file, path, dialect, text) VALUES (?, ?, ?, ?)",
                "ussb", i, file->path, dialect_names[file->dialect], file->text);
        for (size_t k = 0; k < file->mutants.count; k++)
            save_mutant(store->db, i, &file->mutants.items[k]);
    }
    execute_script(store->db, "DELETE FROM verdicts WHERE id NOT IN (SELECT id FROM mutants)"
                              " AND used_at < strftime('%s', 'now', '-30 days') + 0");
    commit_changes(store);
}

static uint64_t number_of_test(database *db, test_identity test) {
    test = (test_identity){test.file ? test.file : "", test.name ? test.name : ""};
    uint64_t known = single_number(query(db, "SELECT test FROM tests WHERE file = ? AND name = ?",
                                         "ss", test.file, test.name));
    return known ? known
                 : single_number(
                       query(db, "INSERT INTO tests (file, name) VALUES (?, ?) RETURNING test",
                             "ss", test.file, test.name));
}

/* As a JSON array. */
static sx_text numbers_of_tests(database *db, test_list tests) {
    buffer array = {0};
    put_json(&array, "[");
    for (size_t i = 0; i < tests.count; i++)
        put_json(&array, "%ju", number_of_test(db, tests.items[i]));
    put_json(&array, "]");
    return buffer_text(&array);
}

void save_tests(store *store, test_list tests) {
    sx_text numbers = numbers_of_tests(store->db, tests);
    execute(store->db, "UPDATE tests SET has_run = test IN (SELECT value FROM json_each(?))", "t",
            numbers);
}

void reuse_verdict(store *store, uint64_t id) {
    execute(store->db, "UPDATE verdicts SET used_at = strftime('%s', 'now') WHERE id = ?", "s",
            id_string(id));
    execute(store->db,
            "UPDATE mutants SET status = (SELECT status FROM verdicts WHERE id = ?1) WHERE id = ?1",
            "s", id_string(id));
}

void save_verdict(store *store, uint64_t id, const stored_verdict *stored) {
    const verdict *v = &stored->verdict;
    begin_changes(store);
    execute(store->db,
            "REPLACE INTO verdicts (id, status, reason, killed_by, reached_by, seconds, basis,"
            " used_at, log) VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?)",
            "sssttdsb", id_string(id), status_name(v->status), stored->reason,
            numbers_of_tests(store->db, v->killed_by), numbers_of_tests(store->db, v->reached_by),
            v->seconds, stored->basis, v->log);
    reuse_verdict(store, id);
    commit_changes(store);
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
