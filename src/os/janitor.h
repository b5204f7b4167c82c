/* The helper that removes a run's temporary folder. */
#ifndef OS_JANITOR_H
#define OS_JANITOR_H

#include "os/process.h"

/* Removes the folder when the result is stopped, or else when sxmut ends in any way. */
process *start_janitor(const char *folder, sx_error *error);

#endif
