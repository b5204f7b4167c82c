/* Gives each trial to the fastest runner that takes it. A runner is opened when a trial first comes
 * to it, must then pass the tests unmutated, and gets its caps from what that took. */
#ifndef RUNNER_CHAIN_H
#define RUNNER_CHAIN_H

#include "runner/runner.h"

typedef struct chain chain;

caps unmutated_caps(const trial_options *options);
caps mutant_caps(const trial_options *options, const verdict *unmutated);

chain *start_chain(const run_setting *setting);
void close_chain(chain *chain);

/* Returns false if the trial is broken, or if the unmutated tests fail with every runner that is
 * left. In the latter case the error is in the tests, and the verdict is theirs. */
bool judge_trial(chain *chain, size_t worker, trial trial, verdict *verdict, run_error *error);

/* Runs the unmutated tests under a mutant's caps, with each runner that has judged a mutant on this
 * worker since its last control. It fails as judge_trial does, and also if they do not pass. */
bool passes_control(chain *chain, size_t worker, verdict *verdict, run_error *error);

/* Runs the unmutated tests again with the slowest runner. Returns false unless they pass. */
bool passes_on_retry(chain *chain);

/* Sets aside what the workers keep between trials. No trial may be running. */
void plan_memory(chain *chain, const verdict *unmutated);

/* From now on one trial runs at a time, and a note gives the reason. */
void take_turns(chain *chain, const char *why);
bool takes_turns(const chain *chain);

#endif
