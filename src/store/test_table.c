#include "store/test_table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#define REMOVED "removed check #"

static node_map_entry *entry_for(test_table *table, test_identity test) {
    buffer key = {0};
    put_text(&key, (sx_text){test.file, strlen(test.file) + 1});
    put_string(&key, test.name);
    return node_map_add(&table->by_name, sx_bytes(buffer_text(&key)));
}

static stored_test *add_row(test_table *table, stored_test row) {
    stored_test *added = NEW(stored_test);
    *added = row;
    PUSH(table->rows, added);
    return entry_for(table, row.test)->pointer = added;
}

/* The numbers usually have no gaps. */
static stored_test *row_numbered(const test_table *table, uint64_t number) {
    for (size_t i = MIN(number, table->rows.count); i > 0; i--)
        if (table->rows.items[i - 1]->number == number)
            return table->rows.items[i - 1];
    return NULL;
}

static void load_anchors(test_table *table) {
    for (rows *row = query(table->db, "SELECT test, anchor FROM anchors", ""); next_row(row);) {
        stored_test *test = row_numbered(table, take_number(row));
        if (test)
            test->anchor = strtoull(take_text(row).bytes, NULL, 16);
    }
}

test_table *load_test_table(database *db) {
    test_table *table = NEW(test_table);
    table->db = db;
    for (rows *row = query(db, "SELECT test, file, name, has_run FROM tests ORDER BY test", "");
         next_row(row);) {
        stored_test test = {.number = take_number(row)};
        test.test.file = take_text(row).bytes;
        test.test.name = take_text(row).bytes;
        test.has_run = take_number(row);
        add_row(table, test);
    }
    if (single_number(query(db, "SELECT 1 FROM sqlite_schema WHERE name = 'anchors'", "")))
        load_anchors(table);
    return table;
}

static uint64_t anchor_now(const test_table *table, test_identity test) {
    return table->finder.anchor_of ? table->finder.anchor_of(table->finder.context, test) : 0;
}

uint64_t number_of_test(test_table *table, test_identity test) {
    test = (test_identity){test.file ? test.file : "", test.name ? test.name : ""};
    const stored_test *known = entry_for(table, test)->pointer;
    if (known)
        return known->number;
    stored_test made = {test, .anchor = anchor_now(table, test)};
    made.number = single_number(query(table->db,
                                      "INSERT INTO tests (file, name) VALUES (?, ?) RETURNING test",
                                      "ss", test.file, test.name));
    if (made.anchor)
        execute(table->db, "REPLACE INTO anchors (test, anchor) VALUES (?, ?)", "us", made.number,
                format("%016" PRIx64, made.anchor));
    return add_row(table, made)->number;
}

stored_tests tests_numbered(test_table *table, sx_text numbers) {
    stored_tests tests = {0};
    for (char *at = (char *)numbers.bytes; *at && *at != ']';) {
        stored_test *row = row_numbered(table, strtoull(at + 1, &at, 10));
        if (row)
            PUSH(tests, row);
    }
    return tests;
}

uint64_t anchor_in_table(void *table, test_identity test) {
    const stored_test *known = entry_for(table, test)->pointer;
    return known ? known->anchor : 0;
}

bool is_removed_check(test_identity test) { return text_starts_with(text_of(test.name), REMOVED); }

static const char *removed_name(const stored_test *row) {
    return format(REMOVED "%" PRIu64, row->number);
}

/* Nothing tells which check a line meant when its row got no anchor. */
static const char *name_now(const test_table *table, const stored_test *row) {
    if (!row->anchor && !anchor_now(table, row->test))
        return row->test.name;
    const char *name =
        row->anchor ? table->finder.name_at(table->finder.context, row->anchor) : NULL;
    return name ? name : removed_name(row);
}

bool follow_checks(test_table *table, check_finder finder) {
    bool has_all = true;
    table->finder = finder;
    table->by_name = (node_map){0};
    for (size_t i = 0; i < table->rows.count; i++) {
        stored_test *row = table->rows.items[i];
        test_identity now = {row->test.file, name_now(table, row)};
        if (entry_for(table, now)->pointer)
            now.name = removed_name(row);
        has_all &= !is_removed_check(now) || is_removed_check(row->test);
        row->is_renamed |= strcmp(now.name, row->test.name) != 0;
        row->test = now;
        entry_for(table, now)->pointer = row;
    }
    return has_all;
}

/* Names are unique at all times, and one check may take another's line. So all leave theirs first.
 */
void save_test_names(test_table *table) {
    for (int round = 0; round < 2; round++)
        for (size_t i = 0; i < table->rows.count; i++) {
            stored_test *row = table->rows.items[i];
            if (row->is_renamed)
                execute(table->db, "UPDATE tests SET name = ? WHERE test = ?", "su",
                        round ? row->test.name : removed_name(row), row->number);
            row->is_renamed &= round == 0;
        }
}
