/* The stages of a run, in their order. Each has a file of its own, and takes only what it needs. */
#ifndef RUN_STAGES_H
#define RUN_STAGES_H

#include "run/basis.h"
#include "runner/chain.h"
#include "runner/language.h"
#include "store/store.h"

typedef enum { NOT_LISTED, STAYS_PRUNED, STAYS_PENDING, KEEPS_VERDICT, IS_RETESTED } retest_role;

typedef struct {
    retest_role role;
    const result *earlier;
} retested;

/* What `sxmut retest` asks of the last run's mutants. For any other run this is {0}. */
typedef struct {
    const node_map *roles; /* This gives a `retested` by an id, as an integer. */
    const stored_run *last;
} retest;

static inline const retested *retested_as(retest retest, uint64_t id) {
    const node_map_entry *entry =
        retest.roles ? node_map_find(retest.roles, sx_integer((int64_t)id)) : NULL;
    return entry ? entry->pointer : NULL;
}

static inline retest_role role_in(retest retest, uint64_t id) {
    return retested_as(retest, id) ? retested_as(retest, id)->role : NOT_LISTED;
}

/* select.c */

typedef struct {
    results results;     /* Each mutant is pruned or pending. */
    source_list sources; /* There is one for each file of the results, named from the root. */
    mutant_list mutants; /* These are the ones that are not pruned. */
} chosen_mutants;

/* Reports the files that it cannot read, and leaves them out. */
chosen_mutants select_mutants(const char *root, const choice *choice, retest retest);

/* find_tests.c */

typedef struct {
    const language *const *languages; /* NULL is last. */
    const language *chosen;           /* With NULL, the one that fits best serves. */
    name_list paths;    /* The user asked to mutate these. All paths are from the root. */
    name_list named;    /* The user named these files and folders as tests. */
    name_list excluded; /* These are globs. */
    const char *const *command;
    const char *first_runner; /* With NULL, the fastest is first. */
} test_choice;

/* Gives the files their outlines, which starts no program. */
void outline_files(project *project, const test_choice *choice);

bool find_tests(project *project, const test_choice *choice, source_list mutated, test_suite *tests,
                run_error *error);

/* Tells the user how a Scheme's tests will run. */
void note_tests(const test_suite *tests);

/* triage.c */

/* Adds to the test files those of the possible ones that pass, or that have checks. It fails if
 * there are no tests even then. Otherwise a chain must follow, which closes what this has opened.
 */
bool add_possible_tests(const run_setting *setting, test_suite *tests, run_error *error);

/* reuse.c */

/* Hashes all that a run depends on, but for its observed inputs. The project has its outlines. */
uint64_t key_of_run(const project *project, const test_choice *tests, const trial_options *options,
                    const chosen_mutants *chosen);

/* Whether the store's latest run is complete, had this key, and its inputs are as they were. */
bool is_unchanged(store *store, const project *project, uint64_t key);

/* Makes this the store's latest run, with all that the unchanged one found. */
void repeat_run(store *store, const stored_run *run, mutant_list mutants, bool shows_survivors);

/* A verdict that was stored under another id. */
typedef struct {
    uint64_t id;
    verdict verdict;
} moved_verdict;

typedef struct {
    mutant_list reused, untested;
    ARRAY(moved_verdict) moved;
    status_counts counts; /* These count the reused ones. */
    size_t outdated;      /* A retest keeps so many of them although they no longer hold. */
} reuse;

/* Fills in what the mutants' earlier verdicts tell. With no store, nothing is reused. */
reuse reuse_verdicts(store *store, basis_book *bases, mutant_list mutants, retest retest);

/* Makes this the store's latest run, with the verdicts that it reuses. */
void save_start(store *store, const stored_run *run, test_list tests, const reuse *reuse,
                bool shows_survivors);

/* preflight.c */

/* Checks that the unmutated tests pass, and gives their first verdict. In both of these, the
 * setting has only the mutants that are left to test. */
bool pass_unmutated(chain *chain, const run_setting *setting, verdict *unmutated, run_error *error);

/* Finds the files with mutants that the tests never load. It fails if they load no source. */
bool find_unloaded(chain *chain, const run_setting *setting, source_list sources,
                   const status_counts *reused, name_list *unloaded, run_error *error);

/* planted_check.c */

bool notices_failed_check(chain *chain, const project *project, const verdict *unmutated,
                          run_error *error);

/* schedule.c */

typedef struct {
    basis_book *bases;
    mutant_list all; /* A trial names its mutant in this list, which is the chain's. */
    name_list unloaded;
    status_counts reused;
    bool shows_survivors;
    double start; /* The closing note gives the time since then. */
} schedule;

/* Hands the setting's mutants to the workers, and stores the verdicts as they arrive. */
bool judge_mutants(chain *chain, const run_setting *setting, schedule schedule, store *store,
                   run_error *error);

/* suggest.c */

static inline bool can_suggest(const test_suite *tests) {
    return tests->language && tests->language->suggest && !tests->command;
}

/* Seeks checks for those of the setting's mutants that `judged` has as undetected. `files` may
 * narrow them to some files and folders. */
bool propose_checks(run_setting setting, const results *judged, name_list files,
                    search_limits limits, proposal *found, run_error *error);

#endif
