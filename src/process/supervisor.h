/* The helper that confines and runs a program, and exits as that does. Nothing that the program
 * starts outlives it. */
#ifndef PROCESS_SUPERVISOR_H
#define PROCESS_SUPERVISOR_H

#include "confine/confinement.h"

/* These are as in a shell. */
enum { STATUS_CANNOT_START = 127, STATUS_SIGNALLED = 128 };

/* These are as in a `program`. With no arguments, only the confinement is tried. */
typedef struct {
    const char *const *arguments;
    const char *folder;
    confinement confinement;
    bool is_server;
} supervision;

/* The helper's name and arguments, up to a NULL. */
const char *const *supervisor_arguments(const supervision *job);

/* The helper sends these on its socket to sxmut. */
typedef struct {
    enum { REPORT_STARTED, REPORT_SHARED_SOCKET, REPORT_TROUBLE } kind;
    pid_t program;
    char trouble[248];
} supervisor_report;

#endif
