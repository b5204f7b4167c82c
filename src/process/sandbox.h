/* A worker's confinement, which is set up once and serves all of that worker's programs. */
#ifndef PROCESS_SANDBOX_H
#define PROCESS_SANDBOX_H

#include "confine/view.h"
#include "process/process.h"

/* Runs an empty program under this method. */
bool can_confine(confinement_method method, sx_error *error);

/* Tries each method, the best first. The error says why none works. */
bool find_confinement(confinement_method *method, sx_error *error);

typedef struct {
    confinement confinement; /* A `program` takes this. */
    process *holder;         /* This is NULL without namespaces. */
    bool was_written;        /* The latest cleaning had something to undo. */
} sandbox;

/* Landlock mounts nothing, and only gives the sources of the plan's mounts their rights. */
bool open_sandbox(confinement_method method, view_plan plan, sandbox *opened, sx_error *error);

/* Undoes every write outside the writable mounts. */
bool clean_sandbox(sandbox *sandbox, sx_error *error);

void close_sandbox(sandbox *sandbox);

#endif
