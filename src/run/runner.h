/* A way to learn whether a project's tests notice a change. Each worker is a thread, and its calls
 * block. Runners form a chain: what one declines goes to the next. */
#ifndef RUN_RUNNER_H
#define RUN_RUNNER_H

#include "os/process.h"
#include "project/workspace.h"
#include "report/results.h"

/* A mutant that is to be judged. */
typedef struct {
    const sx_source *source; /* named from the root; the workers share it, and only look at it */
    sx_mutation mutation;
    edit_list edits;
} subject;

typedef struct {
    const snapshot *snapshot;
    name_list tests;            /* files, from the root */
    const char *const *command; /* the user's own test command, up to a NULL; or NULL */
    ARRAY(subject) subjects;    /* those that will be asked about, file by file */
    size_t workers;
    size_t megabytes; /* All workers together may take this much memory. */
    bool wants_matrix;
    bool has_timeout; /* the user has set one, so the clock alone says what is a hang */
} run_setting;

/* One run of the tests. With no `path`, nothing is changed. */
typedef struct {
    const char *path;       /* from the root */
    sx_text text;           /* what the file holds instead */
    const subject *subject; /* NULL unless the text is a mutant's */
    double seconds;         /* caps */
    size_t megabytes;
    const test_identity *earlier_killer; /* in an earlier run, so worth trying first; or NULL */
} trial;

typedef ARRAY(test_identity) test_list;

typedef struct {
    /* MUTANT_SURVIVED when the tests pass. MUTANT_PENDING ends the run, with the log as its
     * message: for trouble that is not the tests', such as a full disk. */
    mutant_status status;
    test_list killed_by, reached_by;
    sx_text log; /* capped */
    double seconds;
    size_t peak_megabytes;
    bool has_fixed_port;
    bool is_for_this_run_only; /* It rests on how little memory was free. */
    const char *runner; /* A runner sets this if it judged in another's way; else the chain does. */
    const char *note;   /* for the user, once: why a runner falls back; also set on declining */
} verdict;

typedef struct {
    const char *name;
    /* NULL, with a sentence in `why_not`, if it cannot serve this project. */
    void *(*open)(const run_setting *setting, const char **why_not);
    /* False to decline. */
    bool (*judge)(void *self, size_t worker, const trial *trial, verdict *verdict);
    void (*close)(void *self);
} runner;

typedef struct {
    const runner *const *items; /* fastest first */
    size_t count;
} runner_list;

extern const runner command_runner;

#endif
