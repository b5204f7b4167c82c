/* Another sxmut, which runs a command beside this one and ends with it. */
#ifndef PROCESS_SELF_H
#define PROCESS_SELF_H

#include <sys/types.h>

#include "os/path.h"

typedef struct {
    pid_t id;
    int end; /* This can be read once it has ended. */
} other_sxmut;

/* It shares standard error, and standard output unless it `is_quiet`. */
bool start_sxmut(name_list arguments, bool is_quiet, other_sxmut *started, sx_error *error);

/* Kills it if it still runs. Gives its exit status, or -1 if it had none. */
int end_sxmut(other_sxmut other);

#endif
