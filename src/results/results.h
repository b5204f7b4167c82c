/* Defines the mutants and verdicts that a run stores, and from which every report is made. */
#ifndef RESULTS_RESULTS_H
#define RESULTS_RESULTS_H

#include "results/record.h"
#include "select/chooser.h"

typedef enum {
    MUTANT_PENDING, /* It has no verdict yet. */
    MUTANT_KILLED,
    MUTANT_TIMEOUT,
    MUTANT_OUT_OF_MEMORY,
    MUTANT_SURVIVED,
    MUTANT_NO_COVERAGE,
    MUTANT_COMPILE_ERROR,
    MUTANT_PRUNED,
} mutant_status;

enum { MUTANT_STATUS_COUNT = MUTANT_PRUNED + 1 };

/* Gives the name that users see, such as "no-coverage". */
const char *status_name(mutant_status status);
/* An unknown name gives MUTANT_PENDING. */
mutant_status status_named(const char *name);

static inline bool is_detected(mutant_status status) {
    return status >= MUTANT_KILLED && status <= MUTANT_OUT_OF_MEMORY;
}

static inline bool is_undetected(mutant_status status) {
    return status == MUTANT_SURVIVED || status == MUTANT_NO_COVERAGE;
}

typedef ARRAY(size_t) test_numbers; /* places in `results.tests` */
int compare_sizes(const void *a, const void *b);

/* What a survivor's code gave in the tests, beside the original's. It is compared only where
 * evaluating both has no effect. */
typedef enum { VALUE_NOT_COMPARED, VALUE_SAME, VALUE_DIFFERS } value_comparison;

typedef struct {
    record record; /* with texts of its own */
    mutant_status status;
    const char *reason;     /* why it was pruned, or the first line of its error; may be NULL */
    const char *why;        /* for a pruned one, the reason in words; may be NULL */
    test_numbers killed_by; /* the first where known; with a matrix, all */
    test_numbers reached_by;
    value_comparison value;
    test_numbers differs_in;
    double seconds;
    /* If it is undetected and the user has accepted that, this is their reason, which may be "". */
    const char *accepted;
    const char *stratum; /* It was drawn from this one. This is NULL without a sample. */
} result;

/* Joins the mutant's `reason` and `why`. Gives NULL if it has no reason. */
const char *full_reason(const result *mutant);

result untested_result(recorder *recorder, const chosen *mutant, uint64_t id);

typedef struct {
    const char *path;
    sx_text text; /* as it was when the mutants were made */
    sx_dialect dialect;
    ARRAY(result) mutants; /* sorted by index */
} file_results;

typedef struct {
    const char *file, *name; /* either may be "" */
} test_identity;

typedef ARRAY(test_identity) test_list;

bool has_test(test_list tests, test_identity test);

/* What one test file's process ran in a trial, to its end or to its failure. */
typedef struct {
    const char *test_file;
    /* This is ((PATH . IDLE) ...) for each source that it loaded. PATH is a byte string. IDLE is a
     * string with a 1 for each unit that did not run, and a 0 or nothing for any other. */
    const char *files;
} trace;

/* How long one test file ran in a trial. */
typedef struct {
    const char *test_file;
    double seconds;
} file_cost;

/* What one trial found. The store keeps the fields down to the cache key. */
typedef struct {
    mutant_status status;
    test_list killed_by, reached_by;
    value_comparison value;
    test_list differs_in; /* These tests saw another value, and passed. */
    sx_text log;
    double seconds;
    const char *reason; /* This is the first line of a compile error, and otherwise NULL. */
    const char *cache_key;

    size_t peak_megabytes;
    name_list inputs;    /* The trial was seen to take these, as in process/inputs.h. */
    ARRAY(trace) traces; /* A test file that ran may lack one, and then it may have run anything. */
    name_list ran;       /* These test files ran, in this order. A cold runner names none. */
    bool ran_in_order;   /* One test file may leave files for another, so none was skipped. */

    ARRAY(file_cost) costs; /* These are parts of `seconds`. A runner may give none. */

    test_identity running; /* This was the last test to take long. Its file may be NULL. */
    bool shares_socket, was_interrupted;
    bool has_events;           /* A cold trial heard from a test framework. */
    test_list unsteady;        /* These reached other code than in the first unmutated trial. */
    name_list missing;         /* The tests need these libraries, which are not installed. */
    bool is_for_this_run_only; /* It rests on how little memory was free. */
    bool is_compile_time;      /* It was compiled on its own, as its code runs for macros. */
    const char *runner;        /* A runner sets this only if it judged in another's way. */
    const char *note;          /* This tells the user, once, why a runner falls back. */
} verdict;

/* A check that the tests lack. It was seen to pass in its file, and to kill these mutants. */
typedef struct {
    const char *test_file;
    const char *text;      /* It may have several lines, and the first is not indented. */
    const char *form;      /* This names the definition that holds the first of its mutants. */
    ARRAY(uint64_t) kills; /* These are ids. No two checks name the same mutant. */
} suggestion;

typedef ARRAY(suggestion) suggestion_list;

/* An accepted mutant that needs its entry no longer. */
typedef struct {
    const char *file, *function; /* The function may be "". */
    const char *change;          /* This is one line, such as "> -> >= in (> total 100)". */
    bool is_gone;                /* Otherwise the tests now detect it. */
    const char *why;             /* This is the entry's reason. */
} outdated_entry;

typedef struct {
    ARRAY(file_results) files;
    ARRAY(outdated_entry) outdated;
    bool has_accepted_file; /* Only then is a gap called new. */
    bool is_of_change;      /* The run tested only what a diff or --since chose. */
    suggestion_list suggestions;
    test_list tests;
    stratum_list strata;
    mutator_counts by_mutator;
    const char *seed, *filters,
        *toolchain; /* Each is NULL where there is none, or it is not known. */
    bool has_matrix;
    const char *numbering; /* the options that fixed the indexes, quoted for a shell; may be "" */
    const char *rerun;     /* the other options of the run, quoted for a shell; NULL if none ran */
    const char *arguments; /* all that chose the mutants and tests, quoted for a shell */
    const char *from;    /* " --from DIR", for the commands that read these results; may be NULL */
    const char *folder;  /* the output folder that they were loaded from; may be NULL */
    sx_text unread;      /* a line of error for each source that could not be read */
    uint64_t population; /* how many mutants a sample was drawn from; 0 if there was no sample */
    const struct submission *submission; /* NULL unless these are an entry's */
} results;

static inline const char *from_option(const results *results) {
    return results->from ? results->from : "";
}

/* Counts the undetected mutants that are not accepted. */
uint64_t count_new(const results *results);

/* Whether the run was of a change, and that leaves nothing to test. */
bool touches_no_mutant(const results *results);

/* Under --each and --each-test, each project or test is an entry. */
typedef struct {
    const char *name;    /* its path, as the user gave it */
    const char *folder;  /* its own output folder, from the run's */
    const char *problem; /* one line on why it has no results; or NULL */
    results results;
} run_entry;

typedef ARRAY(run_entry) entry_list;

/* How many mutants have each status. */
typedef struct {
    uint64_t of[MUTANT_STATUS_COUNT];
} status_counts;

void count_file(status_counts *counts, const file_results *file);
status_counts count_statuses(const results *results);

uint64_t detected_in(const status_counts *counts);
/* Counts the detected and the undetected mutants. Without any there is no score. */
uint64_t scored_in(const status_counts *counts);
/* Counts those with any verdict. */
uint64_t judged_in(const status_counts *counts);
double percent_detected(const status_counts *counts);

typedef struct {
    double low, high;
} percent_range;

/* Gives the 95% confidence interval of a share that was seen in `n` draws. */
percent_range wilson_interval(double percent, double n);

/* Finds the 95% confidence interval of a sample's score. Returns false without score or sample. */
bool score_interval(const status_counts *counts, uint64_t population, percent_range *interval);

/* Counts the mutants whose ids come before that of every pending one. A run tests in the order of
 * ids, so these are a fair sample. Later ones with verdicts were reused, and are not. */
status_counts count_fair_part(const results *results);

#endif
