/* The processors and memory that this process may use, within the limits of its cgroups. */
#ifndef OS_MACHINE_H
#define OS_MACHINE_H

#include <stddef.h>

typedef struct {
    size_t processors;
    size_t megabytes; /* This much can be taken now, with no swapping. */
} resources;

resources available_resources(void);

/* Lowers `all` to the limits of the cgroups that a process's folder in /proc names. */
resources within_cgroups(resources all, const char *process_folder);

#endif
