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

/* Runs the unmutated tests again with the slowest runner. Returns false if that cannot judge. */
bool retry_unmutated(chain *chain, verdict *verdict);

/* Sets aside what the workers keep between trials. No trial may be running. */
void plan_memory(chain *chain, const verdict *unmutated);

/* From now on one trial runs at a time, and a note gives the reason. */
void take_turns(chain *chain, const char *why);
bool takes_turns(const chain *chain);

/* The runners are numbered from 0, and past the last this gives NULL. */
const char *runner_name(const chain *chain, size_t place);

/* Runs the unmutated tests under a mutant's caps, with each runner that has judged a mutant on this
 * worker since its last control. If they fail, the verdict is theirs. */
bool passes_control(chain *chain, size_t worker, verdict *verdict);

void close_chain(chain *chain);

#endif
