/* Trials that run together fit the memory together. */
#include <stdatomic.h>
#include <unistd.h>

#include "runner/admission.h"
#include "support/harness.h"

static admission shared = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .megabytes = 100};
static atomic_size_t next_seed, running, taken, faults, finished;

static void *run_trials(void *unused) {
    uint64_t state = next_seed++;
    for (int i = 0; i < 100; i++, finished++) {
        size_t megabytes = random_below(&state, 120);
        bool is_alone = random_below(&state, 5) == 0;
        admit_trial(&shared, megabytes, is_alone);
        running++;
        taken += megabytes;
        usleep(50);
        faults += is_alone || megabytes > 100 ? running > 1 : taken > 100;
        taken -= megabytes;
        running--;
        release_trial(&shared, megabytes);
    }
    return unused;
}

TEST(every_trial_gets_its_turn_and_none_is_crowded) {
    run_on_threads(6, run_trials, NULL);
    ck_assert_uint_eq(finished, 600);
    ck_assert_uint_eq(faults, 0);
}
