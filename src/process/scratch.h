/* A temporary folder that a helper process removes, however sxmut ends. */
#ifndef PROCESS_SCRATCH_H
#define PROCESS_SCRATCH_H

#include "process/process.h"

/* The path lies in TMPDIR, and has no links. Stopping the process removes the folder. */
process *make_scratch(const char **path, sx_error *error);

#endif
