/* What Linux's /proc says about one process. */
#ifndef OS_PROC_H
#define OS_PROC_H

#include <sys/types.h>

#include "base/memory.h"

typedef ARRAY(pid_t) pid_list;

/* The text of a file that the kernel makes up. It is empty if there is no such file. */
char *kernel_file(const char *path);

/* The number after the label that starts a line of such a file. "max" and -1 count as absent. */
double kernel_number(const char *path, const char *label, double otherwise);

typedef struct {
    char state; /* The letter of proc(5), or 0 if the process is gone. */
    pid_t parent;
    long ticks; /* Its processor time, with that of the children that it has waited for. */
    long threads, resident_pages;
} process_status;

process_status status_of_process(pid_t process);

/* Whether one of its threads is running, or waits for a processor or the disk. */
bool is_busy(pid_t process, const process_status *status);

#endif
