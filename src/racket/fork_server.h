/* Racket workers that have built the project, with or without its mutants behind switches. */
#ifndef RACKET_FORK_SERVER_H
#define RACKET_FORK_SERVER_H

#include "racket/switches.h"
#include "racket/worker.h"

typedef struct {
    const run_setting *setting;
    const char *name, *folder;
    placement *placements; /* There is one for each mutant. */
    buffer switched_files;
    worker *workers;
} fork_server;

/* The workers go on building side by side after this returns. `name` is unique in the run. */
fork_server *open_fork_server(const run_setting *setting, const char *name, bool has_switches,
                              sx_error *error);
void close_fork_server(fork_server *server);

#endif
