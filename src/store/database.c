#include "store/database.h"

#include <sqlite3.h>

#include "base/error.h"
#include "base/memory.h"

enum { APPLICATION_ID = 0x73786D74 /* "sxmt" */ };

struct rows {
    database *db;
    const char *sql;
    sqlite3_stmt *statement;
    int column;
};

struct database {
    sqlite3 *handle;
    const char *path, *failure;
    ARRAY(rows *) prepared;
};

static bool check(database *db, int result) {
    if (db->failure || result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return !db->failure;
    const char *hint = result == SQLITE_IOERR ? "; is the disk full?" : "";
    db->failure = format("%s%s", sqlite3_errmsg(db->handle), hint);
    return false;
}

/* Gives 0 for a writer's new file. */
static size_t version_of(database *db, bool is_for_writing, size_t latest) {
    if (is_for_writing && single_number(query(db, "SELECT count(*) FROM sqlite_schema", "")) == 0)
        return 0;
    uint64_t version = single_number(query(db, "PRAGMA user_version", ""));
    if (single_number(query(db, "PRAGMA application_id", "")) != APPLICATION_ID || version == 0)
        fail_database(db, "holds no results of sxmut");
    if (version > latest)
        fail_database(db, format("has format version %d, which needs a newer sxmut", (int)version));
    return version;
}

/* SQLite deletes a database with no name when it is closed. */
static void switch_to_private_copy(database *db) {
    database copy = {.path = db->path};
    check(&copy, sqlite3_open("", &copy.handle));
    sqlite3_backup *backup =
        copy.failure ? NULL : sqlite3_backup_init(copy.handle, "main", db->handle, "main");
    if (backup)
        sqlite3_backup_step(backup, -1);
    check(&copy, backup ? sqlite3_backup_finish(backup) : SQLITE_ERROR);
    close_database(db);
    *db = copy;
    execute_script(db, "BEGIN");
}

/* After a failure the transaction stays open, and closing the database rolls it back. */
static void migrate(database *db, bool is_for_writing, migrations all) {
    execute_script(db, is_for_writing ? "BEGIN IMMEDIATE" : "BEGIN");
    size_t version = version_of(db, is_for_writing, all.count);
    if (!is_for_writing && version < all.count && !db->failure)
        switch_to_private_copy(db);
    for (; version < all.count && !db->failure; version++) {
        execute_script(db, all.scripts[version]);
        execute_script(db, format("PRAGMA application_id = %d; PRAGMA user_version = %zu",
                                  APPLICATION_ID, version + 1));
        if (db->failure)
            db->failure =
                format("cannot be brought to format version %zu: %s", version + 1, db->failure);
    }
    if (is_for_writing)
        execute_script(db, "COMMIT");
}

database *open_database(const char *path, bool is_for_writing, migrations all) {
    enum { PATIENCE_MILLISECONDS = 10000 };
    database *db = NEW(database);
    db->path = path;
    /* A reader too may have to finish the journal of a run that was killed. */
    int flags = SQLITE_OPEN_READWRITE | (is_for_writing ? SQLITE_OPEN_CREATE : 0);
    const char *never_a_uri = path[0] == '/' ? path : format("./%s", path);
    if (check(db, sqlite3_open_v2(never_a_uri, &db->handle, flags, NULL)))
        sqlite3_busy_timeout(db->handle, PATIENCE_MILLISECONDS);
    migrate(db, is_for_writing, all);
    return db;
}

void close_database(database *db) {
    for (size_t i = 0; i < db->prepared.count; i++)
        sqlite3_finalize(db->prepared.items[i]->statement);
    sqlite3_close(db->handle);
}

bool is_sound(const database *db, sx_error *error) {
    return !db->failure || set_error(error, SX_E_IO, db->path, "%s", db->failure);
}

void fail_database(database *db, const char *problem) {
    if (!db->failure)
        db->failure = problem;
}

void execute_script(database *db, const char *sql) {
    if (!db->failure)
        check(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

static rows *prepare(database *db, const char *sql) {
    for (size_t i = 0; i < db->prepared.count; i++)
        if (db->prepared.items[i]->sql == sql)
            return db->prepared.items[i];
    rows *made = NEW(rows);
    *made = (rows){db, sql, NULL, 0};
    if (!db->failure && check(db, sqlite3_prepare_v2(db->handle, sql, -1, &made->statement, NULL)))
        PUSH(db->prepared, made);
    return made;
}

/* NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT is a pointer made of -1. */
static int bind(sqlite3_stmt *statement, int place, char type, va_list *values) {
    if (type == 'u')
        return sqlite3_bind_int64(statement, place, (int64_t)va_arg(*values, uint64_t));
    if (type == 'd')
        return sqlite3_bind_double(statement, place, va_arg(*values, double));
    if (type == 's')
        return sqlite3_bind_text(statement, place, va_arg(*values, const char *), -1,
                                 SQLITE_TRANSIENT);
    sx_text text = va_arg(*values, sx_text);
    const char *bytes = text.bytes ? text.bytes : "";
    return type == 't' ? sqlite3_bind_text(statement, place, bytes, text.length, SQLITE_TRANSIENT)
                       : sqlite3_bind_blob(statement, place, bytes, text.length, SQLITE_TRANSIENT);
}
/* NOLINTEND(performance-no-int-to-ptr) */

rows *query(database *db, const char *sql, const char *types, ...) {
    rows *found = prepare(db, sql);
    va_list values;
    va_start(values, types);
    for (int i = 0; types[i] && !db->failure; i++)
        check(db, bind(found->statement, i + 1, types[i], &values));
    va_end(values);
    return found;
}

uint64_t single_number(rows *rows) {
    uint64_t number = 0;
    while (next_row(rows))
        number = take_number(rows);
    return number;
}

bool next_row(rows *rows) {
    if (rows->db->failure)
        return false;
    rows->column = 0;
    int result = sqlite3_step(rows->statement);
    if (check(rows->db, result) && result == SQLITE_ROW)
        return true;
    sqlite3_reset(rows->statement);
    return false;
}

uint64_t take_number(rows *rows) { return sqlite3_column_int64(rows->statement, rows->column++); }

double take_real(rows *rows) { return sqlite3_column_double(rows->statement, rows->column++); }

sx_text take_text(rows *rows) {
    sx_text text = {.bytes = sqlite3_column_blob(rows->statement, rows->column)};
    text.length = sqlite3_column_bytes(rows->statement, rows->column++);
    text.bytes = text.length > 0 ? string_of(text) : "";
    return text;
}

const char *take_string(rows *rows) {
    bool is_null = sqlite3_column_type(rows->statement, rows->column) == SQLITE_NULL;
    sx_text text = take_text(rows);
    return is_null ? NULL : text.bytes;
}
