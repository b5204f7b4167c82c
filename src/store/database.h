/* Queries in one call each. This module owns the dependency on SQLite. After a failure every call
 * does nothing, so that a series of them needs one check at its end. */
#ifndef STORE_DATABASE_H
#define STORE_DATABASE_H

#include "base/text.h"

typedef struct database database;
typedef struct rows rows;

/* Script N takes a database from version N - 1 to N. None may begin or end a transaction. */
typedef struct {
    const char *const *scripts;
    size_t count;
} migrations;

/* Runs the migrations that the file lacks, all or none. A reader leaves the file as it is, and sees
 * a private copy if it needs any. It keeps one view, although another process may be writing. A
 * file of another program, or of a later version, is a failure. */
database *open_database(const char *path, bool is_for_writing, migrations all);
/* Rolls back what is not committed. */
void close_database(database *db);

/* Returns false, with the first failure, if there was one. */
bool is_sound(const database *db, sx_error *error);

/* Records a failure that SQLite cannot see, such as rows that contradict each other. */
void fail_database(database *db, const char *problem);

/* Runs any number of statements, with no parameters. */
void execute_script(database *db, const char *sql);

/* `sql` is one statement, and a literal: it is prepared once. `types` has a letter for each
 * parameter: s for a string or NULL, t for an sx_text, b for an sx_text as a blob, u for a
 * uint64_t, d for a double. The rows are to be read to their end. */
rows *query(database *db, const char *sql, const char *types, ...);
/* Gives the first column of the last row, or 0. */
uint64_t single_number(rows *rows);
/* Runs a query whose rows do not matter. */
#define execute(...) ((void)single_number(query(__VA_ARGS__)))

bool next_row(rows *rows);

/* Each takes the row's next column. NULL gives a NULL string, and an empty text. */
uint64_t take_number(rows *rows);
double take_real(rows *rows);
const char *take_string(rows *rows);
sx_text take_text(rows *rows);

#endif
