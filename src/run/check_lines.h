/* Finds the checks that are named by their lines, as "a.rkt:12", after those lines have moved. */
#ifndef RUN_CHECK_LINES_H
#define RUN_CHECK_LINES_H

#include "project/project.h"
#include "store/test_table.h"

/* One thread at a time may use the result. */
check_finder find_checks_in(const project *project);

/* Gives each line's anchor or 0, by its number. The source is named from the root. */
hash_list line_anchors(const sx_source *source);

#endif
