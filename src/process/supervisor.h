/* The helper that confines and runs a program, and exits as that does. Nothing that the program
 * starts outlives it. */
#ifndef PROCESS_SUPERVISOR_H
#define PROCESS_SUPERVISOR_H

#include "confine/confinement.h"

/* These are as in a shell. */
enum { STATUS_CANNOT_START = 127, STATUS_SIGNALLED = 128 };

/* It is looked up on the PATH. Its standard input is empty, and its output goes to one log. */
typedef struct program {
    const char *const *arguments;   /* up to a NULL; with none, only the confinement is tried */
    const char *folder;             /* NULL for the current one */
    const char *const *environment; /* NAME=value up to a NULL, on top of sxmut's; or NULL */
    bool talks;                     /* its descriptor 3 is a socket, for lines both ways */
    /* This may be NULL. It tells which lines of the output are kept, however long that gets. */
    bool (*is_notable)(const char *line);
    confinement confinement;
    const char *pipe; /* Lines are read from this named pipe, in place of `talks`. */
    bool is_server;   /* It forks for each trial, and no trial may signal it. */
    /* Its inputs are observed even if it is not confined, where the system allows that. */
    bool is_observed;
    bool reads_by_getenv; /* It reads variables one at a time, which can be observed. */
} program;

/* The helper's name and arguments, up to a NULL. */
const char *const *supervisor_arguments(const program *job);

/* The helper sends these on its socket to sxmut. */
typedef struct {
    enum { REPORT_STARTED, REPORT_SHARED_SOCKET, REPORT_TROUBLE } kind;
    pid_t program;
    char trouble[248];
} supervisor_report;

#endif
