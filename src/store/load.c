/* Reads runs, entries and verdicts from a store. */
#include <stdlib.h>

#include "base/error.h"
#include "engine/id.h"
#include "store/store.h"

#define JUDGED "mutants.status NOT IN ('pending', 'pruned')"

/* Takes a column that the schema declares NOT NULL. */
static const char *take_name(rows *row) { return take_text(row).bytes; }

static int by_file_and_name(const void *a, const void *b) {
    const test_identity *x = &(*(stored_test *const *)a)->test,
                        *y = &(*(stored_test *const *)b)->test;
    int order = strcmp(x->file, y->file);
    return order ? order : strverscmp(x->name, y->name);
}

static void mark_listed(stored_tests tests) {
    for (size_t i = 0; i < tests.count; i++)
        tests.items[i]->is_listed = true;
}

/* Lists the tests that the latest run ran or that its verdicts rest on, in an order that does not
 * depend on which verdict came first. A kill may outlast the other tests that reached it. */
static void list_tests(test_table *table, results *all) {
    rows *row =
        query(table->db,
              "SELECT killed_by FROM verdicts JOIN mutants USING (id) WHERE " JUDGED
              " UNION SELECT reached_by FROM verdicts JOIN mutants USING (id)"
              "  WHERE " JUDGED " AND (? OR mutants.status = 'survived')"
              " UNION SELECT differs_in FROM verdicts JOIN mutants USING (id) WHERE " JUDGED,
              "u", (uint64_t)all->has_matrix);
    while (next_row(row))
        mark_listed(tests_numbered(table, take_text(row)));
    stored_tests listed = {0};
    for (size_t i = 0; i < table->rows.count; i++)
        if ((table->rows.items[i]->is_listed |= table->rows.items[i]->has_run))
            PUSH(listed, table->rows.items[i]);
    SORT(listed, by_file_and_name);
    for (size_t i = 0; i < listed.count; i++) {
        listed.items[i]->place = i;
        PUSH(all->tests, listed.items[i]->test);
    }
}

static test_numbers take_tests(rows *row, test_table *table) {
    stored_tests named = tests_numbered(table, take_text(row));
    test_numbers tests = {0};
    for (size_t i = 0; i < named.count; i++)
        if (named.items[i]->is_listed)
            PUSH(tests, named.items[i]->place);
    SORT(tests, compare_sizes);
    return tests;
}

static value_comparison take_comparison(rows *row) {
    const char *name = take_name(row);
    value_comparison value = VALUE_DIFFERS;
    while (value > VALUE_NOT_COMPARED && strcmp(comparison_names[value], name) != 0)
        value--;
    return value;
}

static edit_list load_edits(database *db, uint64_t file, uint64_t index) {
    edit_list edits = {0};
    rows *row = query(db,
                      "SELECT start, stop, text FROM edits WHERE file = ? AND number = ?"
                      " ORDER BY position",
                      "uu", file, index);
    while (next_row(row)) {
        sx_edit edit = {.start = take_number(row)};
        edit.end = take_number(row);
        edit.text = take_text(row);
        PUSH(edits, edit);
    }
    return edits;
}

/* The reports index the text by these numbers. */
static bool fits_in(const record *record, size_t length) {
    size_t done = 0;
    for (size_t i = 0; i < record->edits.count; i++) {
        sx_edit edit = record->edits.items[i];
        if (edit.start < done || edit.end < edit.start)
            return false;
        done = edit.end;
    }
    return done <= length && record->place.line <= length + 1;
}

static result take_result(rows *row, const char *path, test_table *tests) {
    result mutant = {.record = {.file = text_of(path), .index = take_number(row)}};
    record *r = &mutant.record;
    parse_id(take_name(row), &r->id);
    r->mutator = take_text(row);
    r->form = take_text(row);
    r->place.line = take_number(row);
    r->place.column = take_number(row);
    r->description = take_text(row);
    r->original = take_text(row);
    r->replacement = take_text(row);
    mutant.status = status_named(take_name(row));
    mutant.reason = take_string(row);
    mutant.why = take_string(row);
    mutant.seconds = take_real(row);
    mutant.killed_by = take_tests(row, tests);
    mutant.reached_by = take_tests(row, tests);
    mutant.value = take_comparison(row);
    mutant.differs_in = take_tests(row, tests);
    r->parts = take_string(row);
    mutant.stratum = take_string(row);
    return mutant;
}

static void load_mutants(database *db, uint64_t number, file_results *file, test_table *tests) {
    rows *row =
        query(db,
              "SELECT number, mutants.id, mutator, form, line, col, description, original,"
              " replacement, mutants.status, coalesce(pruned, reason), why, seconds, killed_by,"
              " reached_by, comparison, differs_in, parts, stratum"
              " FROM mutants LEFT JOIN verdicts ON verdicts.id = mutants.id AND " JUDGED
              " WHERE file = ? ORDER BY number",
              "u", number);
    while (next_row(row)) {
        result mutant = take_result(row, file->path, tests);
        mutant.record.edits = load_edits(db, number, mutant.record.index);
        if (!fits_in(&mutant.record, file->text.length))
            fail_database(db, "is damaged: a mutant does not fit its file");
        PUSH(file->mutants, mutant);
    }
}

static sx_dialect dialect_named(const char *name) {
    sx_dialect dialect = SX_GUILE;
    while (dialect > SX_DETECT && strcmp(dialect_names[dialect], name) != 0)
        dialect--;
    return dialect;
}

static void load_files(database *db, results *all) {
    test_table *tests = load_test_table(db);
    list_tests(tests, all);
    rows *row = query(db, "SELECT file, path, dialect, text FROM files ORDER BY file", "");
    while (next_row(row)) {
        uint64_t number = take_number(row);
        file_results file = {.path = take_name(row)};
        file.dialect = dialect_named(take_name(row));
        file.text = take_text(row);
        load_mutants(db, number, &file, tests);
        PUSH(all->files, file);
    }
}

static void load_kills(database *db, sx_text ids, suggestion *check) {
    uint64_t id;
    for (rows *row = query(db, "SELECT value FROM json_each(?)", "t", ids); next_row(row);)
        if (parse_id(take_name(row), &id))
            PUSH(check->kills, id);
}

suggestion_list load_suggestions(store *store, const char *identity) {
    suggestion_list checks = {0};
    rows *row = query(store->db,
                      "SELECT test_file, form, text, kills FROM suggestions"
                      " WHERE ? IN (SELECT identity FROM run) ORDER BY suggestion",
                      "s", identity);
    while (next_row(row)) {
        suggestion check = {.test_file = take_name(row)};
        check.form = take_name(row);
        check.text = take_name(row);
        load_kills(store->db, take_text(row), &check);
        PUSH(checks, check);
    }
    return checks;
}

bool holds_results(store *store) {
    return single_number(query(store->db, "SELECT 1 FROM run UNION SELECT 1 FROM entries", ""));
}

static void load_counts(database *db, results *all) {
    for (rows *row = query(db, "SELECT stratum, size FROM strata ORDER BY rowid", "");
         next_row(row);) {
        stratum next = {.name = take_name(row)};
        next.size = take_number(row);
        PUSH(all->strata, next);
    }
    rows *row =
        query(db, "SELECT mutator, mutants, equivalent FROM mutator_counts ORDER BY rowid", "");
    while (next_row(row)) {
        mutator_count next = {.mutator = take_name(row)};
        next.mutants = take_number(row);
        next.equivalent = take_number(row);
        PUSH(all->by_mutator, next);
    }
}

/* Entries come without their results, which are in stores of their own. */
static void load_run(store *store, stored_run *run) {
    *run = (stored_run){0};
    rows *row =
        query(store->db,
              "SELECT numbering, rerun, population, has_matrix, shard, shards,"
              " identity, unread, arguments, is_of_change, seed, filters, toolchain FROM run",
              "");
    while (next_row(row)) {
        run->results.numbering = take_name(row);
        run->results.rerun = take_name(row);
        run->results.population = take_number(row);
        run->results.has_matrix = take_number(row);
        run->shard = take_number(row);
        run->shards = take_number(row);
        run->identity = take_name(row);
        run->results.unread = take_text(row);
        run->results.arguments = take_name(row);
        run->results.is_of_change = take_number(row);
        run->results.seed = take_string(row);
        run->results.filters = take_string(row);
        run->results.toolchain = take_string(row);
    }
    const submission *entry = run->results.submission = load_submission(store);
    if (entry && !entry->is_current)
        return;
    load_counts(store->db, &run->results);
    load_files(store->db, &run->results);
    run->results.suggestions = load_suggestions(store, run->identity);
    row = query(store->db, "SELECT name, folder, problem FROM entries ORDER BY entry", "");
    while (next_row(row)) {
        run_entry entry = {.name = take_name(row)};
        entry.folder = take_name(row);
        entry.problem = take_string(row);
        PUSH(run->entries, entry);
    }
}

static test_list take_identities(rows *row, store *store) {
    stored_tests named = tests_numbered(tests_of(store), take_text(row));
    test_list tests = {0};
    for (size_t i = 0; i < named.count; i++)
        PUSH(tests, named.items[i]->test);
    return tests;
}

const char *load_run_basis(store *store) {
    const char *basis = "";
    for (rows *row = query(store->db, "SELECT basis FROM run_basis", ""); next_row(row);)
        basis = take_name(row);
    return basis;
}

node_map load_ids_by_key(store *store) {
    node_map ids = {0};
    rows *row =
        query(store->db,
              "SELECT substr(basis, 1, 16), id FROM verdicts WHERE basis != '' ORDER BY rowid", "");
    for (uint64_t id; next_row(row);) {
        uint64_t key = strtoull(take_name(row), NULL, 16);
        if (parse_id(take_name(row), &id))
            node_map_add(&ids, sx_integer((int64_t)key))->number = id;
    }
    return ids;
}

static bool has_change(store *store, const node_map *changes, sx_text numbers, test_change least) {
    stored_tests tests = tests_numbered(tests_of(store), numbers);
    for (size_t i = 0; i < tests.count; i++) {
        const node_map_entry *test =
            node_map_find(changes, sx_integer((int64_t)tests.items[i]->number));
        if (test && test->number >= least)
            return true;
    }
    return false;
}

wanted_mutants load_mutants_of_tests(store *store, const node_map *changes) {
    bool has_unnamed = node_map_find(changes, sx_integer(UNNAMED_TEST)) != NULL;
    wanted_mutants found = {0};
    rows *row = query(store->db, "SELECT id, reached_by, " LAST_KILLERS ", home FROM verdicts", "");
    for (uint64_t id = 0; next_row(row);) {
        parse_id(take_name(row), &id);
        sx_text reached_by = take_text(row), killers = take_text(row), home = take_text(row);
        bool is_wanted = has_change(store, changes, reached_by, TEST_CHANGED) ||
                         has_change(store, changes, killers, TEST_MAY_KILL_LESS) ||
                         (has_unnamed && text_is(killers, "[]"));
        node_map_add(&found.ids, sx_integer((int64_t)id))->number = is_wanted;
        if (is_wanted)
            node_map_add(&found.homes, sx_bytes(home));
    }
    return found;
}

bool has_survived(store *store, uint64_t id) {
    return single_number(query(store->db, "SELECT status = 'survived' FROM verdicts WHERE id = ?",
                               "s", id_string(id)));
}

bool load_verdict(store *store, uint64_t id, verdict *stored) {
    *stored = (verdict){0};
    rows *row = query(store->db,
                      "SELECT status, reason, killed_by, reached_by, seconds, basis, log,"
                      " comparison, differs_in FROM verdicts WHERE id = ?",
                      "s", id_string(id));
    while (next_row(row)) {
        stored->status = status_named(take_name(row));
        stored->reason = take_string(row);
        stored->killed_by = take_identities(row, store);
        stored->reached_by = take_identities(row, store);
        stored->seconds = take_real(row);
        stored->cache_key = take_name(row);
        stored->log = take_text(row);
        stored->value = take_comparison(row);
        stored->differs_in = take_identities(row, store);
    }
    return stored->cache_key != NULL;
}

static bool load_one_store(const char *folder, stored_run *run, sx_error *error) {
    store *store = open_store_to_read(folder, error);
    if (!store)
        return false;
    load_run(store, run);
    bool has_any = run->identity || run->entries.count > 0;
    return close_store(store, error) &&
           (has_any || set_error(error, SX_E_IO, folder, "holds no results yet"));
}

bool load_folder(const char *folder, stored_run *run, sx_error *error) {
    if (!load_one_store(folder, run, error))
        return false;
    run->results.folder = folder;
    for (size_t i = 0; i < run->entries.count; i++) {
        run_entry *entry = &run->entries.items[i];
        stored_run own = {0};
        if (!load_one_store(format("%s/%s", folder, entry->folder), &own, error) && !entry->problem)
            return false;
        entry->results =
            entry->problem ? (results){.submission = own.results.submission} : own.results;
    }
    return true;
}
