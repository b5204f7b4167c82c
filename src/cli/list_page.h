/* Writes the report's page for `sxmut list --format html`, whose mutants have not been run. */
#ifndef CLI_LIST_PAGE_H
#define CLI_LIST_PAGE_H

#include "cli/batch.h"

enum status list_as_page(const invocation *call, const choice *choice);

#endif
