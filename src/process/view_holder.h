/* The helper that holds a sandbox's namespaces, and gives them a new view when the old one has been
 * written to. Processes that have joined the namespaces go on running, and see the new view. */
#ifndef PROCESS_VIEW_HOLDER_H
#define PROCESS_VIEW_HOLDER_H

#include "confine/view.h"
#include "process/process.h"

/* Returns once the first view is there. process_stop ends it. */
process *start_view_holder(const view_plan *plan, sx_error *error);

/* Throws away the private layer, if it holds anything. */
bool clean_view(process *holder, sx_error *error);

#endif
