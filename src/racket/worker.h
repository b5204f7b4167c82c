/* A Racket process that has built the project in a private copy, and forks for each trial.
 *
 * A request is an s-expression on a line, and starts with two lists of test files: those whose
 * coverage varies, and those that are known to pass. CAPPED says whether each test has a cap, and
 * FIRST is the test file to try first, or #f.
 *
 *   (UNSTEADY PASSED possible FILE)
 *       Runs a file that may hold no tests.
 *   settle
 *       Ends those tries: the worker reads its list of tests again, and goes on with its build.
 *   (UNSTEADY PASSED unchanged)
 *       Runs the tests, and records what each reaches.
 *   (UNSTEADY PASSED switched PATH MUTANT CAPPED FIRST)
 *       Turns a switch on. The status is `declined` if there is none.
 *   (UNSTEADY PASSED compared PATH MUTANT FIRST)
 *       Does the same for a survivor, and compares its region's values with the original's. The
 *       status is `declined` if some could not be compared.
 *   (UNSTEADY PASSED changed PATH MUTANT LOCAL CAPPED FIRST)
 *       Compiles the file. If LOCAL, only one expression differs. MUTANT may be #f.
 *
 * For the last three the file holds the mutant, so that any process that a test starts finds it.
 *
 * A reply is a line of fields, separated by tabs.
 *
 *   claim KEY, built KEY, unclaim KEY   in the build, as in build_cache.h; each waits for a line
 *   ready, or unfit REASON       once, after the build
 *   profile NUMBER DATUM         what the unmutated run showed of a test file, for all workers
 *   compiling PID, testing PID   the process to put under caps
 *   preparing PID                the same, but passing them says nothing about the mutant
 *   paused PID                   a checkpoint, which outlives the trial
 *   killer FILE TEST, reached FILE TEST, unsteady FILE TEST, note TEXT
 *   ran FILE SECONDS, trace FILE DATUM, in-order, events, compile-time   as in a verdict
 *   running FILE TEST            this test takes long, and may be the one that passes a cap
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

/* Starts as {workspace, setting, setting_file, folder}. */
typedef struct {
    workspace *workspace;
    const run_setting *setting;
    const char *setting_file;
    const char *folder;   /* The profiles go here. */
    double build_seconds; /* This caps the whole build, unless it is 0. */
    process *process;
    bool is_ready;
} worker;

/* Starts the process, and does not wait for the build. */
bool worker_start(worker *worker, sx_error *error);

/* Has a ready worker read its setting again, after which it must be awaited. */
void worker_settle(worker *worker);

/* Where these two fail, the worker is stopped, and the verdict's note says why. */

/* Waits for the build. A worker that was stopped is started again. */
bool worker_await(worker *worker, verdict *verdict);
/* Also returns false, with the worker still running, if that declines the request. */
bool worker_ask(worker *worker, const char *request, caps caps, verdict *verdict);

void worker_stop(worker *worker);

#endif
