/* A store's migrations, tried with made-up later versions on the first release's file. */
#include "store/database.h"
#include "support/runs.h"

#define ADD_COLUMN "ALTER TABLE mutants ADD COLUMN note TEXT; UPDATE mutants SET note = 'two'"
#define CHANGE_ROWS "UPDATE mutants SET note = note || ' three'"
#define COUNT_MIGRATED "SELECT count(*) FROM mutants WHERE note = 'two three'"

/* `prepare` is shell code that changes the copy `db`. The file `before` keeps its result. */
static const char *released_store(const char *prepare) {
    const char *path = write_scratch_bytes("db", read_whole("tests/released/results-1.db"));
    output_of("%s; cp -f db before", prepare);
    return path;
}

static database *open_at_version_3(const char *path, bool is_for_writing, const char *third) {
    const char *scripts[] = {read_whole("src/store/schema.sql").bytes, ADD_COLUMN, third};
    return open_database(path, is_for_writing, (migrations){scripts, COUNT_OF(scripts)});
}

/* Closes the database, and gives its failure or "". */
static const char *failure_of(database *db) {
    sx_error error = {.message = ""};
    is_sound(db, &error);
    close_database(db);
    return error.message;
}

TEST(a_writer_runs_each_missing_migration_once_and_in_order) {
    const char *starts[] = {":", "sqlite3 db \"" ADD_COLUMN "; PRAGMA user_version = 2\""};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const char *path = released_store(starts[i]);
        for (int times = 0; times < 2; times++)
            ck_assert_str_eq(failure_of(open_at_version_3(path, true, CHANGE_ROWS)), "");
        ck_assert_str_eq(output_of("sqlite3 db \"PRAGMA user_version;" COUNT_MIGRATED "\""),
                         "3\n14\n");
    }
}

TEST(a_new_file_goes_through_every_migration) {
    ck_assert_str_eq(
        failure_of(open_at_version_3(released_store("rm db; : >db"), true, CHANGE_ROWS)), "");
    ck_assert_str_eq(
        output_of("sqlite3 db \"PRAGMA user_version; PRAGMA application_id;" COUNT_MIGRATED "\""),
        format("3\n%d\n0\n", 0x73786D74));
}

TEST(a_reader_sees_an_older_file_as_migrated_and_leaves_it_alone) {
    const char *states[] = {":", "sqlite3 db 'PRAGMA journal_mode = WAL'", "chmod a-w db ."};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        const char *path = released_store(states[i]);
        database *db = open_at_version_3(path, false, CHANGE_ROWS);
        uint64_t migrated = single_number(query(db, COUNT_MIGRATED, ""));
        ck_assert_str_eq(failure_of(db), "");
        ck_assert_uint_eq(migrated, 14);
        ck_assert_str_eq(output_of("cmp before db && echo *"), "before db\n");
    }
}

TEST(a_reader_of_an_older_file_neither_waits_for_its_writer_nor_misses_what_is_committed) {
    const char *path = released_store(":"), *first = read_whole("src/store/schema.sql").bytes;
    database *writer = open_database(path, true, (migrations){&first, 1});
    execute_script(writer, "PRAGMA journal_mode = WAL; DELETE FROM mutants WHERE status = 'pruned';"
                           "BEGIN; DELETE FROM mutants");
    database *reader = open_at_version_3(path, false, CHANGE_ROWS);
    ck_assert_uint_eq(single_number(query(reader, COUNT_MIGRATED, "")), 12);
    ck_assert_str_eq(failure_of(reader), "");
    ck_assert_str_eq(failure_of(writer), "");
}

TEST(a_failing_migration_undoes_those_before_it) {
    /* The large table outgrows SQLite's cache, so the file itself has changed before the failure.
     */
    const char *failing = "CREATE TABLE large AS SELECT zeroblob(500000) FROM mutants;"
                          "DROP TABLE edits; DROP TABLE absent";
    for (int is_for_writing = 0; is_for_writing < 2; is_for_writing++) {
        ck_assert_str_eq(
            failure_of(open_at_version_3(released_store(":"), is_for_writing, failing)),
            "cannot be brought to format version 3: no such table: absent");
        ck_assert_str_eq(output_of("cmp before db && echo *"), "before db\n");
    }
}

TEST(no_statement_depends_on_the_number_or_order_of_columns) {
    write_guile_project("");
    output_of(
        "set -e; mkdir sxmut.out; : >sxmut.out/.sxmut-output; db=sxmut.out/results.db\n"
        "sed 's/^CREATE TABLE .*/& later TEXT,/' \"$ROOT/src/store/schema.sql\" | sqlite3 $db\n"
        "sqlite3 $db 'PRAGMA application_id = 0x73786D74; PRAGMA user_version = 1'");
    output_of(RUN GUILE);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    output_of(RUN "--each less.scm" GUILE);
    ck_assert_str_eq(output_of("sqlite3 sxmut.out/results.db 'SELECT name, later FROM entries'"),
                     "less.scm|\n");
}
