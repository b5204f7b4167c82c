/* `sxmut list --format html`: the report's page, of mutants that have not been run. */
#ifndef CLI_LIST_PAGE_H
#define CLI_LIST_PAGE_H

#include "cli/batch.h"

enum status list_as_page(const invocation *call, const choice *choice);

#endif
