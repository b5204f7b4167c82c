/* What a tree of processes uses, read from Linux's /proc. */
#ifndef RUN_METER_H
#define RUN_METER_H

#include <sys/types.h>

#include "base/clock.h"
#include "base/memory.h"

typedef ARRAY(pid_t) pid_list;

/* The children of a process, eldest first. */
pid_list children_of(pid_t parent);

/* Adds all descendants of those in the list. */
void add_descendants(pid_list *family);

bool is_suspended(pid_t process);

typedef struct {
    /* Time spent computing or asleep, but not waiting for a processor: it is about the same on an
     * idle machine and on a busy one. */
    double seconds;
    double processor_seconds;
    size_t peak_megabytes;
} usage;

typedef struct {
    usage used;
    double start, latest, asleep; /* seconds */
    double processor_at_start;
} meter;

enum { METER_MILLISECONDS = 20 }; /* how often a meter wants to be read */

meter start_meter(pid_list family);
void read_meter(meter *meter, pid_list family);

/* The latest reading, plus the moments since. */
usage final_usage(const meter *meter);

#endif
