/* A way to learn whether a project's tests notice a change. Each worker is a thread, and its calls
 * block. Runners form a chain: what one declines goes to the next. */
#ifndef RUN_RUNNER_H
#define RUN_RUNNER_H

#include "report/results.h"
#include "run/process.h"
#include "run/workspace.h"

/* A mutant that is to be judged. */
typedef struct {
    const sx_source *source; /* named from the root; the workers share it, and only look at it */
    sx_mutation mutation;
    edit_list edits;
} subject;

typedef struct {
    const char *root;           /* the project, absolute; never written to */
    const char *scratch;        /* a folder for private files, which is removed afterwards */
    const workspace *snapshot;  /* the project as the run found it, for copy_workspace */
    name_list tests;            /* files, from the root */
    const char *const *command; /* the user's own test command, up to a NULL; or NULL */
    ARRAY(subject) subjects;    /* those that will be asked about, file by file */
    size_t workers;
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
    double seconds, processor_seconds;
    size_t peak_megabytes;
    const char *runner; /* who judged, if the runner that was asked did it in another's way */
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
