/* A temporary folder that a helper process removes, however sxmut ends. */
#ifndef PROCESS_SCRATCH_H
#define PROCESS_SCRATCH_H

#include "process/process.h"

typedef struct {
    const char *path; /* It lies in TMPDIR, and has no links. */
    process *remover; /* Stopping this removes the folder. */
} scratch_folder;

bool make_scratch(scratch_folder *made, sx_error *error);

#endif
