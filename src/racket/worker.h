/* A Racket process that has built the project in a private copy, and forks for each trial.
 *
 * A request is an s-expression on a line. UNSTEADY lists the test files whose coverage varies,
 * CAPPED says whether each test has a cap, and FIRST is the test file to try first, or #f.
 *
 *   (UNSTEADY unchanged)
 *       Runs the tests, and records what each reaches.
 *   (UNSTEADY switched PATH MUTANT FIRST)
 *       Turns a switch on. The status is `declined` if there is none, or if a test is slow.
 *   (UNSTEADY compared PATH MUTANT REGION FIRST)
 *       Does the same for a survivor, and compares the region's values with the original's. The
 *       status is `declined` if some could not be compared.
 *   (UNSTEADY changed PATH LOCAL CAPPED SLOW FIRST)
 *       Compiles the file. If LOCAL, only one expression differs. If SLOW, its loops are watched.
 *
 * For the last three the file holds the mutant, so that any process that a test starts finds it.
 *
 * A reply is a line of fields, separated by tabs.
 *
 *   ready, or unfit REASON       once, after the build
 *   profile NUMBER DATUM         what the unmutated run showed of a test file, for all workers
 *   compiling PID, testing PID   the process to put under caps
 *   killer FILE TEST, reached FILE TEST, unsteady FILE TEST, note TEXT
 *   differs FILE TEST, same      what comparing showed
 *   reason TEXT                  the first line of the compiler's error
 *   done STATUS                  the last for each request */
#ifndef RACKET_WORKER_H
#define RACKET_WORKER_H

#include "runner/runner.h"

typedef struct {
    const char *word, *first, *second; /* Each is "" if the line has no such field. */
} reply;

reply reply_of(sx_text line);
static inline bool says(reply reply, const char *word) { return strcmp(reply.word, word) == 0; }

/* Starts as {workspace, dependencies, setting_file, folder, megabytes}. */
typedef struct {
    workspace *workspace;
    dependencies *dependencies; /* Every verdict depends on what the build takes. */
    const char *setting_file;
    const char *folder;   /* The profiles go here. */
    size_t megabytes;     /* This caps the build. */
    double build_seconds; /* So does this, unless it is 0. */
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
