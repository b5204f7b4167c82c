/* What a verdict depends on, as a hash. A later run reuses the verdict only if this is the same. */
#ifndef RUN_BASIS_H
#define RUN_BASIS_H

#include "run/campaign.h"
#include "run/project.h"

typedef struct groundwork groundwork;

groundwork *start_groundwork(const project *project, const run_setting *setting,
                             const run_request *request);

/* Quickest when mutants come file by file. */
const char *basis_of(groundwork *groundwork, const subject *mutant);

typedef enum {
    BASIS_SAME,
    BASIS_MOVED, /* the verdict holds, but its tests may stand on other lines */
    BASIS_CHANGED
} basis_change;

basis_change compare_bases(const char *earlier, const char *now);

#endif
