/* The runners, fastest first. Each is opened when a trial first comes to it, must then pass the
 * tests unmutated, and gets caps from how long that took it. */
#ifndef RUN_CHAIN_H
#define RUN_CHAIN_H

#include "run/runner.h"

typedef struct chain chain;

/* `caps` are the user's; a zero is derived. `patience` is the cap on the unmutated tests where
 * the user set none, in seconds. */
chain *start_chain(const run_setting *setting, runner_list runners, caps caps, double patience);

/* With no path, the unmutated tests. False if those fail with every runner that is left: then the
 * verdict is theirs. */
bool judge_trial(chain *chain, size_t worker, trial trial, verdict *verdict);

/* After that: the unmutated tests once more, with the last runner. */
bool retry_unmutated(chain *chain, verdict *verdict);

/* Such as "110 by schemata, 10 by fork". */
const char *work_of_runners(const chain *chain);

void close_chain(chain *chain);

#endif
