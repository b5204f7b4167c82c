/* Prints a folder's results and applies --min-score, for `run`, `report` and `merge`. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/command.h"

extern const option score_options[];

/* Gives the call's --min-score, or -1. Ends the program on bad usage. */
double min_score_from(const invocation *call);

/* Ends a run or a merge: prints what the folder now holds, leaves it there as a page, and applies
 * --min-score. */
enum status conclude(const invocation *call, const char *folder, bool has_shown_survivors);

#endif
