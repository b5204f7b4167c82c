/* Decides which undetected mutants of a file one new test is likely to kill together. */
#ifndef RESULTS_GROUPING_H
#define RESULTS_GROUPING_H

#include "results/missed.h"

/* Takes mutants of one file in reading order. Gives for each the place of the first of its group.
 */
size_t *group_missed(missed_list missed);

#endif
