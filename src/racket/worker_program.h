/* The worker's Racket modules, which are built into the binary. */
#ifndef RACKET_WORKER_PROGRAM_H
#define RACKET_WORKER_PROGRAM_H

#include "project/workspace.h"

typedef struct {
    const snapshot *snapshot;
    const char *folder; /* This shared folder holds the modules, and a copy of the cache. */
    const char *cache;  /* The compiled form is kept here between runs. */
    pthread_mutex_t lock;
    bool is_compiled;
} worker_program;

/* Writes the modules into a shared folder. */
bool unpack_worker(const snapshot *snapshot, const char *folder, worker_program *program,
                   sx_error *error);

/* Fills the cache. Only sxmut's own code runs for this, so it is not confined. */
bool compile_worker(worker_program *program, sx_error *error);

/* Gives the worker's command line, up to a NULL. */
const char *const *worker_arguments(const worker_program *program, const char *setting_file);

#endif
