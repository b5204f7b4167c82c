/* An output folder's database: the latest run, and the verdicts of it and of earlier ones. A store
 * belongs to one thread at a time. Its failures are sticky, as a database's are. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "results/submission.h"
#include "store/database.h"
#include "store/output_folder.h"
#include "store/test_table.h"

typedef struct {
    database *db;
    output_folder *folder; /* This is NULL for a reader. */
    test_table *tests;     /* Use `tests_of`. */
} store;

/* Makes the folder if need be, and keeps other writers out of it. */
store *open_store(const char *folder, sx_error *error);
store *open_store_to_read(const char *folder, sx_error *error);
/* Returns false, with the first failure, if there was one. */
bool close_store(store *store, sx_error *error);

/* What comes between these two is stored whole or not at all. */
void begin_changes(store *store);
void commit_changes(store *store);

typedef struct {
    results results;
    uint64_t shard, shards; /* from 1; both are 0 if the run is no shard */
    const char *identity;   /* the same for all shards of one run */
    entry_list entries;     /* These stand in place of all the rest under --each or --each-test. */
} stored_run;

/* The store spells each sx_dialect so. */
extern const char *const dialect_names[];
/* It spells each value_comparison so, with NULL for VALUE_NOT_COMPARED. */
extern const char *const comparison_names[];

/* In a row of `verdicts`, this gives the tests that may have detected the mutant when that last
 * happened. It is NULL if that never did. */
#define LAST_KILLERS                                                                               \
    "iif(status IN ('killed', 'timeout', 'out-of-memory'), iif(killed_by = '[]', reached_by, "     \
    "killed_by), once_killed_by)"

/* store.c */

test_table *tests_of(store *store);

/* Replaces the latest run and its suggestions. Its mutants are pruned, or else pending until they
 * get a verdict. */
void save_run(store *store, const stored_run *run);
/* Replaces only what is known of the run as a whole. Beside entries, that marks a finished shard.
 */
void save_run_row(store *store, const stored_run *run);
/* Replaces a complete run with one whose files and mutants are the same but for their layout. Its
 * verdicts, tests, suggestions and basis stay. */
void update_run(store *store, const stored_run *run);
/* Records that the latest run is complete, and what it depends on. */
void save_run_basis(store *store, const char *basis);
/* There is a shell command for each test file, or for none. */
void save_test_commands(store *store, name_list files, name_list commands);
/* Records the tests that ran unmutated, whether or not they reach a mutant. */
void save_tests(store *store, test_list tests);
void save_verdict(store *store, uint64_t id, const verdict *verdict);
void save_cache_key(store *store, uint64_t id, const char *cache_key);
/* The mutant is pending again. */
void drop_verdict(store *store, uint64_t id);
/* Lets the latest run's mutant have the verdict that is stored for it. */
void use_verdict(store *store, uint64_t id);
/* Notes the time on the latest run's verdicts, so that they are kept. */
void mark_verdicts_used(store *store);
/* Replaces the latest run's. */
void save_suggestions(store *store, suggestion_list suggestions);

/* Replaces the latest run with entries, each of which has a store of its own. */
void save_entries(store *store, entry_list entries);

/* load.c */

/* Whether it holds a run or entries. */
bool holds_results(store *store);
/* Gives "" unless the latest run has one. */
const char *load_run_basis(store *store);
/* Maps each cache key, as an integer, to the id of the latest verdict that has it. */
node_map load_ids_by_key(store *store);
/* A module with no checks, such as a manual, matters only to the mutants that it has killed. */
typedef enum { TEST_MAY_KILL_LESS = 1, TEST_CHANGED } test_change;
/* This number stands for the killer of a mutant where no test is known. */
enum { UNNAMED_TEST = 0 };

/* Wants the mutants that these changes concern. They are given by the tests' numbers, as integers.
 */
wanted_mutants load_mutants_of_tests(store *store, const node_map *changes);
/* Whether the stored verdict on this mutant is `survived`. */
bool has_survived(store *store, uint64_t id);
bool load_verdict(store *store, uint64_t id, verdict *verdict);
/* Gives none unless the stored run has this identity. */
suggestion_list load_suggestions(store *store, const char *identity);

/* An output folder holds a run, or else entries with their results. */
bool load_folder(const char *folder, stored_run *run, sx_error *error);

/* submission.c */

/* A student's folder has this file in place of results that would show the solution. It holds the
 * path from there to the folder with those. */
#define POINTER_NAME ".sxmut-results"

void save_submission(store *store, const submission *entry);
/* Returns NULL unless the store is an entry's. */
submission *load_submission(store *store);
/* Takes a mutant of the latest run out of the score, as it dies with no checks at all. */
void prune_as_fatal(store *store, uint64_t id);

/* merge.c */

/* Refuses, before it writes anything, unless the folders are all the finished shards of one run. */
bool merge_shards(name_list folders, const char *out, sx_error *error);

#endif
