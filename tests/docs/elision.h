/* Output as a page shows it. A line of `...` stands for any lines, and `...` within a line for any
 * part of that line. */
#ifndef DOCS_ELISION_H
#define DOCS_ELISION_H

#include "support/harness.h"

typedef ARRAY(const char *) lines;

lines lines_of(const char *text);

/* `shown` itself if it fits the actual output; else the nearest text that does. */
const char *brought_up_to_date(const char *shown, const char *actual);

#endif
