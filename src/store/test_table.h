/* The store's table of tests, which verdicts refer to by number. It is read once, and kept.
 *
 * A check that is named by its line, as "a.rkt:12", also has an anchor: a hash by which it can be
 * found again after an edit. So one row follows it, whatever number of verdicts name it. */
#ifndef STORE_TEST_TABLE_H
#define STORE_TEST_TABLE_H

#include "datum/node_map.h"
#include "results/results.h"
#include "store/database.h"

typedef struct {
    /* Gives 0 for a test that is not named by its line. */
    uint64_t (*anchor_of)(void *context, test_identity test);
    /* Gives NULL if no check has the anchor now. */
    const char *(*name_at)(void *context, uint64_t anchor);
    void *context;
} check_finder;

typedef struct {
    test_identity test;
    uint64_t number, anchor;
    bool has_run, is_renamed;
    bool is_listed; /* The loaded results have it, at the place below. */
    size_t place;
} stored_test;

typedef ARRAY(stored_test *) stored_tests;

typedef struct {
    database *db;
    stored_tests rows; /* They are in the order of their numbers. */
    node_map by_name;
    check_finder finder; /* Without one, a new row gets no anchor. */
} test_table;

test_table *load_test_table(database *db);

/* Adds a row if there is none. */
uint64_t number_of_test(test_table *table, test_identity test);

/* Gives the rows that a JSON array of numbers names. */
stored_tests tests_numbered(test_table *table, sx_text numbers);

/* A finder's `anchor_of` for the tests of another table, which is its context. */
uint64_t anchor_in_table(void *table, test_identity test);

/* Gives each check the name that it has now. Returns false if one has just gone. Nothing is
 * written until `save_test_names`. */
bool follow_checks(test_table *table, check_finder finder);
void save_test_names(test_table *table);

/* Whether `follow_checks` could not find this check. */
bool is_removed_check(test_identity test);

#endif
