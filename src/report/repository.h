/* Names files as the host of a repository does. */
#ifndef REPORT_REPOSITORY_H
#define REPORT_REPOSITORY_H

#include "results/results.h"

/* Gives a copy whose files, checks and outdated entries have their paths from the top of the git
 * work tree. A path outside one stays, and so does each record's, which commands take. */
results with_repository_paths(const results *run);

#endif
