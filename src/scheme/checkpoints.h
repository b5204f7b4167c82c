/* A checkpoint is a fork that has run a test file up to the first use of some switch, and waits
 * there. Reading and expanding the code before it, which is most of a Scheme's time, is then paid
 * once. */
#ifndef SCHEME_CHECKPOINTS_H
#define SCHEME_CHECKPOINTS_H

#include "scheme/profile.h"

typedef struct {
    size_t rank; /* It waits at the site of this rank. */
    enum { UNSTARTED, WAITING, IMPOSSIBLE } stage;
    pid_t process;
    const char *test; /* This is under way there, or is NULL. */
    /* These two are of the tests from there on. */
    test_times *times;
    usual_output *output;
    bool can_compare; /* The rest of the tests do not notice if regions are evaluated twice. */
} checkpoint;

typedef ARRAY(checkpoint) checkpoint_list;

/* One worker's server, and its checkpoints. It starts as {0}, and again after the server ends. */
typedef struct {
    scheme_server server;
    checkpoint_list *of_file; /* There is one for each test file. */
    size_t room;              /* So many more may be started. */
} scheme_worker;

/* What the workers share. */
typedef struct {
    switch_plan plan;
    expansions tried;
    test_profile *profiles;
    size_t megabytes; /* The unmutated tests took this much. */
} switched_project;

/* Gives the latest checkpoint of a test file that comes no later than the rank, or NULL. Starting
 * it uses the trial's workspace, which is then prepared again. The server may have ended after
 * this. */
const checkpoint *checkpoint_before(scheme_worker *worker, cold_trial *trial,
                                    const switched_project *project, size_t file, size_t rank);

#endif
