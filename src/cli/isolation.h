/* From the options of `sxmut run` and this machine, to how its tests are kept from doing harm. */
#ifndef CLI_ISOLATION_H
#define CLI_ISOLATION_H

#include "cli/command.h"
#include "run/campaign.h"

/* Sets the request's isolation, workers and memory, from its root and caps. It ends the program on
 * bad usage, and where nothing can confine the tests. */
void set_isolation(const invocation *call, source_files mutated, run_request *request);

#endif
