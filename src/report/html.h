/* Writes the report as one page, which needs no other file and no network. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "report/results.h"

void put_html_report(buffer *out, const results *results);

#endif
