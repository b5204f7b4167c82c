/* A runner finds out whether a project's tests notice a change. Each worker is a thread, and its
 * calls block. Runners form a chain: what one declines goes to the next. */
#ifndef RUNNER_RUNNER_H
#define RUNNER_RUNNER_H

#include "project/dependencies.h"
#include "project/workspace.h"
#include "results/results.h"

typedef struct {
    const sx_source *source; /* It is named from the root, and the workers only read it. */
    sx_mutation mutation;
    const file_results *file;
    const result *result;                /* This has its index, id and edits. */
    size_t number;                       /* This is its place among all the run's mutants. */
    const test_identity *earlier_killer; /* This is worth trying first. It may be NULL. */
    name_list passed; /* These test files are known to pass with it, so a runner may skip them. */
} mutant;

typedef ARRAY(mutant) mutant_list;

typedef struct {
    size_t workers;
    size_t megabytes; /* All workers together may take this much memory. */
    caps caps;        /* These are the user's. A zero is derived from the unmutated tests. */
    double unmutated_seconds; /* This caps the unmutated tests, unless `caps` does. */
    bool wants_matrix;
    bool is_one_of_many;
} trial_options;

/* Unmutated tests that pass a cap get no second try while other entries wait. */
static inline bool has_spent_cap(const trial_options *options, const verdict *unmutated) {
    return options->is_one_of_many && is_detected(unmutated->status) &&
           unmutated->status != MUTANT_KILLED;
}

typedef struct {
    const struct language *language; /* This is NULL if no language owns the project. */
    name_list files;                 /* They are named from the root. */
    name_list possible;              /* Only running these tells whether they hold tests. */
    bool are_tentative;   /* The possible files are among the files, and each trial names one. */
    bool may_load_mutant; /* Some file that surely holds tests may. */
    const char *other_choices; /* This names other Schemes that may fit, or is NULL. */
    const project *project;
    const char *const *command;          /* The user's command, up to a NULL, replaces the files. */
    const struct runner *const *runners; /* The fastest comes first, and a NULL last. */
    void *opened; /* The fastest runner is open already, for the tentative tests, unless this is
                     NULL. */
} test_suite;

static inline test_settings settings_of(const test_suite *tests, const char *path) {
    const project_file *file = file_at(tests->project, path);
    return file ? file->settings : (test_settings){0};
}

static inline const char *first_line(const char *log) {
    return string_of((sx_text){log, strcspn(log, "\n")});
}

/* All that a runner knows of the run. */
typedef struct {
    const snapshot *snapshot;
    test_suite tests;
    trial_options options;
    mutant_list mutants; /* These will be asked about, in any order. */
    dependencies *dependencies;
    const char *out; /* A runner may keep its build in this output folder. It may be NULL. */
    bool is_fresh;   /* Nothing that an earlier run has kept is to be used. */
    bool is_graded;  /* The test files are a solution's, and its workers are a grader's. */
} run_setting;

/* One execution of the tests. With no `path`, nothing is changed. */
typedef struct {
    const char *path;     /* It is named from the root. */
    sx_text text;         /* The file holds this instead. */
    const mutant *mutant; /* This is one of the setting's, or NULL if the text is no mutant's. */
    caps caps;
    const char *only_file; /* Only this one of the possible test files runs. */
    name_list unsteady;    /* What these test files do varies. The chain fills this in. */
} trial;

/* No reader takes this text, and a Scheme that reads form by form meets it first. */
#define PLANTED_FAILURE "#<a failure that sxmut planted, to see whether tests load this>\n"

/* A mutant gets so many times what the unmutated tests took, and each of its tests that spare too.
 * src/racket/worker/trial.rkt has the same numbers. */
enum { TIME_FACTOR = 5, TRIAL_SPARE_SECONDS = 2, TEST_SPARE_SECONDS = 1 };

/* A trial is broken by trouble that is not the tests', such as a full disk. That ends the run. */
typedef enum { TRIAL_JUDGED, TRIAL_DECLINED, TRIAL_BROKEN } trial_end;

typedef struct runner {
    const char *name;
    /* Returns NULL if it cannot serve this project. */
    void *(*open)(const run_setting *setting, sx_error *error);
    /* The verdict starts as {0}. Its status is MUTANT_SURVIVED if the tests pass. */
    trial_end (*judge)(void *self, size_t worker, const trial *trial, verdict *verdict,
                       sx_error *error);
    void (*close)(void *self);
    /* This may be NULL. It makes what was opened for tentative tests serve this setting instead,
     * and ends as `open` does. */
    void *(*settle)(void *self, const run_setting *setting, sx_error *error);
} runner;

/* Adds what a process of the trial was seen to use, but for its time and memory. */
static inline void add_observations(verdict *verdict, const process_outcome *outcome) {
    verdict->shares_socket |= outcome->shares_socket;
    verdict->was_interrupted |= outcome->was_interrupted;
    for (size_t i = 0; i < outcome->inputs.count; i++)
        PUSH(verdict->inputs, outcome->inputs.items[i]);
}

/* Runs the user's command for each trial. */
extern const runner command_runner;
/* Starts the language's driver for each test file of each trial. */
extern const runner test_file_runner;

/* run_error.c */

/* This says why a run ends early. Both functions below fill it in, and return false. */
typedef struct {
    const char *message; /* This is one line. */
    const char *details; /* These are whole lines, such as the tests' output, or NULL. */
    bool is_in_tests;    /* The tests cannot judge mutants. Otherwise the trouble is not theirs. */
    bool may_be_in_view; /* Their output names an error that the mounts of a view can cause. */
    const verdict *unmutated; /* The tests came to this, or it is NULL. */
} run_error;

bool fail_run(run_error *error, const sx_error *cause);

/* The unmutated tests came to this verdict. A NULL problem is derived from it. */
bool fail_tests(run_error *error, const run_setting *setting, const char *problem,
                const verdict *verdict);

#endif
