/* What must hold before a verdict means anything. */
#ifndef RUN_BASELINE_H
#define RUN_BASELINE_H

#include "run/campaign.h"
#include "run/chain.h"

/* The tests pass unmutated: once alone, then again on up to two workers at once. Gives the first
 * verdict too. */
run_ending check_unmutated(chain *chain, const run_setting *setting, verdict *first);

/* Plants a failure in the file. The status is MUTANT_SURVIVED if the tests never load it. */
bool judge_planted(chain *chain, size_t worker, const char *path, verdict *verdict);

/* Why a run ends with this verdict on the unmutated tests, or with a pending one. */
run_ending ending_for(const run_setting *setting, const verdict *verdict);

/* An ending with this problem, the test that failed, and what the tests printed. */
run_ending cannot_judge(const run_setting *setting, const char *problem, const verdict *verdict);

/* judge_trial, but tests that fail for want of room on the disk end the run, and kill nothing. */
bool judge_with_room(chain *chain, const run_setting *setting, size_t worker, trial mutant,
                     verdict *verdict);

#endif
