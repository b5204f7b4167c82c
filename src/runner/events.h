/* Runs a program of a cold trial, and listens to the events of its tests. An event is a line: a
 * word, and after a tab any detail. A language's adapters send these:
 *
 *   start NAME, end    a test begins and ends
 *   fail               a check has failed, in the test that is running if there is one
 *   check              a check has passed outside any test
 *
 * A language's driver for one test file may also send these:
 *
 *   loaded             the file has compiled, and will now run
 *   watching           it will tell of each module that does not compile
 *   load-error [TEXT]  a module did not compile
 *   missing LIBRARY    that is because this library is not installed
 *   reads PATH         it has opened this file; a driver that says so names each that it opens
 *   untested PATH      this file has been compiled, and has no `test` submodule
 *   writes             it has changed a file, or started a program
 *   compile-error TEXT
 *
 * A process that forks for each trial sends these around the fork's events:
 *
 *   testing PID        the fork has started
 *   looping            some code has run far more often than without the mutant
 *   exited STATUS      the fork has ended, with this status as in a shell
 *   paused PID         the fork waits, and will itself fork for trials */
#ifndef RUNNER_EVENTS_H
#define RUNNER_EVENTS_H

#include "datum/node_map.h"
#include "runner/cold.h"

/* The seconds that each test took in the first unmutated trial. It starts as {0}. */
typedef struct {
    node_map seconds;
    bool is_known;
} test_times;

/* What a Scheme's test file printed in the first unmutated trial. It starts as {0}. */
typedef struct {
    bool is_known;
    bool is_silent;  /* It sent no events, so what it prints counts. */
    name_list lines; /* These speak of failure, and yet it passed. */
} usual_output;

typedef struct {
    const char *file;     /* The tests are named as this file's. It may be "". */
    test_times *times;    /* This may be NULL. */
    double seconds;       /* If this is not 0, it lowers the trial's cap. */
    usual_output *output; /* This may be NULL. */
    const char *running;  /* This test is under way at the start, and then at the end; or NULL. */
    /* This may be NULL. It takes each of the driver's lines, with the test that is under way. */
    void (*on_line)(void *context, const char *test, const char *word, const char *detail);
    void *context;
    pid_t server; /* A fork is asked of this process. */
    bool may_pause;
    bool goes_by_summary; /* A summary of SRFI 64 or SRFI 78 counts as a failed check. */

    /* The rest are results. */
    pid_t paused; /* This is 0 unless a fork has paused. */
    mutant_status status;
    sx_text log;
    name_list failure_lines; /* These speak of failure, if the program was told to keep those. */
    bool has_events, has_failed, is_looping;
    name_list others; /* These are the driver's lines. */
} listener;

/* Adds the failed tests, or with no mutant all tests, and what the program used to the verdict. */
bool listen_to(cold_trial *trial, program program, listener *listener);

/* Does the same for the fork that a process of the server has just been asked for. Returns false if
 * the server does not answer. */
bool listen_to_fork(cold_trial *trial, process *server, listener *listener);

/* Gives the details of the driver's lines that have this word. */
name_list details_of(const listener *listener, const char *word);

#endif
