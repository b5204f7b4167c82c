/* The worker's Racket modules, which are built into the binary. */
#ifndef RACKET_PROGRAM_H
#define RACKET_PROGRAM_H

#include "run/tree.h"

typedef struct {
    const char *boot;  /* the module to run */
    const char *cache; /* where it keeps its compiled form */
    name_list modules; /* each after those that it requires */
} worker_program;

/* Writes the modules into a folder. */
bool unpack_worker(const char *folder, worker_program *program, sx_error *error);

/* The command line, up to a NULL. */
const char *const *worker_arguments(const worker_program *program, const char *setting_file);

#endif
