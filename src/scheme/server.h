/* A Scheme process that has loaded none of the project, and forks for each trial. A fork may pause,
 * and then forks in its turn.
 *
 * A request is a list of steps in a file, which the fork reads and takes in order:
 *
 *   (stop-at-failure)             Ends the process after the first test that fails.
 *   (sites FILE)                  Reads (COUNT ((SITE SAMPLES) ...) (SITE (MUTANT TEXT) ...) ...).
 *   (record)                      Says `reach SITE MICROSECONDS` in each test, `samples SITE
 * BOUND`, and `uses SITE` for each use of a macro. (pause SITE)                  Pauses where that
 * is first reached. (switch SITE MUTANT REGION)   Turns a switch on, or says `too-late` if it has
 * been passed. With a region, it says `same`, `differs` or `incomparable`. Any may be #f.
 *   (repeat-regions)              Evaluates each region once more in each test.
 *   (watch-for-loops)             Says `looping` once a site is reached far more often than
 * unmutated. (search FILE)                 Readies the search for checks, as in worker/search.scm.
 *   (run FOLDER OPTION FILE PRELOAD ...)
 *                                 Runs a test file. A paused fork goes on with its own instead.
 *
 * Besides the lines of runner/events.h, a fork says `expanded SITE` for each site whose
 * alternatives it has expanded, and `unfit MUTANT` for each of those that it had to leave out. */
#ifndef SCHEME_SERVER_H
#define SCHEME_SERVER_H

#include "runner/events.h"
#include "scheme/scheme.h"

/* Starts as {0}. */
typedef struct {
    process *process;
    pid_t first; /* This process has loaded nothing. */
} scheme_server;

/* Writes what the servers of a run share. */
bool install_worker(const run_setting *setting, sx_error *error);

/* Starts it, unless it is running. On failure the trial's verdict is a kill, with the reason. */
bool start_server(scheme_server *server, cold_trial *trial);
void stop_server(scheme_server *server);

/* Writes a file that the trial's worker can read, and gives a literal for its path; or NULL. */
const char *file_for_worker(const cold_trial *trial, const char *kind, sx_text text);

/* Gives the step that runs a test file. */
const char *run_step(const cold_trial *trial, const char *path);

/* Asks the listener's `server`, or else the first process, for a fork that takes these steps. A
 * server that does not answer is stopped, and the trial counts as stopped from outside. */
bool ask_for_fork(scheme_server *server, cold_trial *trial, const char *steps, listener *listener);

#endif
