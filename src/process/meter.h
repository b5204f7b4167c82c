/* The time and memory that some processes use together. */
#ifndef PROCESS_METER_H
#define PROCESS_METER_H

#include "base/clock.h"
#include "os/proc.h"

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
    double processor_at_start, files_at_start;
} meter;

enum { METER_MILLISECONDS = 20 }; /* how often a meter wants to be read */

meter start_meter(pid_list processes);

/* While the supervisor is busy the processes may be waiting for it, so they are not asleep. */
void read_meter(meter *meter, pid_list processes, pid_t supervisor);

/* Gives the latest reading, plus the moments since. */
usage final_usage(const meter *meter);

#endif
