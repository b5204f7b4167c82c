/* Puts a gap into words, which all formats share. */
#ifndef REPORT_GAP_WORDS_H
#define REPORT_GAP_WORDS_H

#include "results/gaps.h"

#define EXPECTED_VALUE_NOTE                                                                        \
    "A check records what the code does today, so read its expected value before you add it."

/* Gives "file:line:column in function", or only the file if no test reaches it. */
const char *gap_place(const gap *gap);

/* Gives the cause in one sentence, and another for the functions whose bodies go unnoticed. */
const char *gap_explanation(const gap *gap, test_list tests);

/* Gives the same, with each name of a test or a function passed through `quote`. */
typedef const char *quoting(const char *name);
const char *quoted_explanation(const gap *gap, test_list tests, quoting *quote);

#endif
