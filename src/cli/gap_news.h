/* Tells the user of `sxmut watch` which gaps have closed and opened. */
#ifndef CLI_GAP_NEWS_H
#define CLI_GAP_NEWS_H

#include "results/gaps.h"
#include "runner/runner.h"

/* The gaps of the latest finished run, and what has been told of them since. */
typedef struct gap_news gap_news;

gap_news *start_news(const results *run);

/* Gives the ids of the mutants that are not known to be killed, the most valuable gap's first. */
hash_list open_mutants(const gap_news *news);

/* Prints the mutant's gap if that is now closed. Any thread may call this. */
void tell_kill(void *news, const mutant *killed);

/* Prints what else a later run has changed, and its score. */
void tell_changes(const gap_news *news, const results *later);

#endif
