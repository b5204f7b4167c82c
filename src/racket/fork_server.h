/* Racket workers that have built the project, with or without its mutants behind switches. */
#ifndef RACKET_FORK_SERVER_H
#define RACKET_FORK_SERVER_H

#include "racket/switches.h"
#include "racket/worker.h"

typedef enum { NO_SWITCHES, KNOWN_SWITCHES, ALL_SWITCHES } switch_choice;

typedef struct {
    const run_setting *setting;
    const char *name, *folder;
    placement *placements; /* There is one for each mutant. */
    bool has_unsure_sites; /* Some of its switches stand where the table of forms is not sure. */
    worker *workers;
    const char *shared_setting;
} fork_server;

/* The workers have started when this returns. `name` is unique in the run. */
fork_server *open_fork_server(const run_setting *setting, const char *name, switch_choice choice,
                              sx_error *error);

/* Gives a server for tentative tests the setting that has the real ones. Its build goes on. */
bool settle_fork_server(fork_server *server, const run_setting *setting, sx_error *error);

/* Waits for the workers, which share the build. If one fails, the verdict's note says why. */
bool await_build(fork_server *server, verdict *verdict);

void close_fork_server(fork_server *server);

#endif
