/* A Racket process that has built the project in a private copy, and forks for each trial.
 *
 * A request is an s-expression on a line. STEPS says whether the budget of steps applies, and
 * FIRST is the test file to try first, or #f.
 *
 *   (unchanged)                         run the tests; the first time, record what each reaches
 *   (switched PATH MUTANT STEPS FIRST)  turn a switch on; with none, the status is `declined`
 *   (changed PATH LOCAL STEPS FIRST)    compile the file: if LOCAL, only one expression differs
 *
 * For the last two the file holds the mutant, so that any process that a test starts finds it.
 *
 * A reply is a line of fields, separated by tabs.
 *
 *   ready, or unfit REASON       once, after the build
 *   uncompiled                   in its place, if the cache has no worker for this Racket
 *   profile NUMBER DATUM         what the unmutated run showed of a test file, for all workers
 *   compiling PID, testing PID   the process to put under caps
 *   killer FILE TEST, reached FILE TEST, note TEXT
 *   reason TEXT                  the first line of the compiler's error
 *   done STATUS                  the last for each request */
#ifndef RACKET_WORKER_H
#define RACKET_WORKER_H

#include "runner/runner.h"

/* worker_program.c */

typedef struct {
    const snapshot *snapshot;
    const char *folder; /* This shared folder holds the modules, and leads to the cache. */
    const char *cache;  /* The compiled form is kept here between runs. */
    pthread_mutex_t lock;
    bool is_compiled;
} worker_program;

/* Writes the modules into a shared folder. */
bool unpack_worker(const snapshot *snapshot, const char *folder, worker_program *program,
                   sx_error *error);

/* Fills the cache. Only sxmut's own code runs for this, so it is not confined. */
bool compile_worker(worker_program *program, sx_error *error);

/* Gives the worker's command line, up to a NULL. */
const char *const *worker_arguments(const worker_program *program, const char *setting_file);

/* worker.c */

/* Starts as {workspace, program, setting_file, folder, megabytes}. */
typedef struct {
    workspace *workspace;
    worker_program *program;
    const char *setting_file;
    const char *folder; /* The profiles go here. */
    size_t megabytes;   /* This caps the build. */
    process *process;
    bool is_ready;
    usage build;
} worker;

/* Starts the process, and does not wait for the build. */
bool worker_start(worker *worker, sx_error *error);

/* Where these two fail, the worker is stopped, and the verdict's note says why. */

/* Waits for the build. A worker that was stopped is started again. */
bool worker_await(worker *worker, verdict *verdict);
/* Also returns false, with the worker still running, if that declines the request. */
bool worker_ask(worker *worker, const char *request, caps caps, verdict *verdict);

void worker_stop(worker *worker);

#endif
