/* Writes the JSON of Stryker's mutation-testing-elements, which dashboards and CI actions read. */
#ifndef REPORT_STRYKER_H
#define REPORT_STRYKER_H

#include "report/results.h"

void put_stryker_report(buffer *out, const results *results);

#endif
