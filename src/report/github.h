/* Writes the commands that make GitHub Actions mark undetected mutants in a pull request. */
#ifndef REPORT_GITHUB_H
#define REPORT_GITHUB_H

#include "report/results.h"

void put_github_annotations(buffer *out, const results *results);

#endif
