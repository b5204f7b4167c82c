/* The helper that holds a sandbox's namespaces, and gives them a new view when the old one has been
 * written to. Processes that have joined the namespaces go on running, and see the new view. */
#ifndef OS_KEEPER_H
#define OS_KEEPER_H

#include "os/process.h"
#include "os/view.h"

/* Returns once the first view is there. process_stop ends it. */
process *start_keeper(const view_plan *plan, sx_error *error);

/* Throws away the private layer, if it holds anything. */
bool clean_view(process *keeper, sx_error *error);

#endif
