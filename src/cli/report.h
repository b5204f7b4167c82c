/* Prints a folder's results and applies the gate, for `run`, `retest`, `report` and `merge`. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/gate.h"

/* Ends a run or a merge: prints what the folder now holds, leaves it there as a page, and applies
 * the gate. */
enum status conclude(const invocation *call, const char *folder, bool has_shown_survivors);

#endif
