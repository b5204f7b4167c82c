/* Other programs, under caps on time, memory and output. Whatever they start is killed with them,
 * even when sxmut itself is killed. Calls block; a process belongs to one thread at a time. This
 * module owns the dependency on libuv's loops. */
#ifndef PROCESS_PROCESS_H
#define PROCESS_PROCESS_H

#include "process/meter.h"
#include "process/supervisor.h"

/* Zero is no cap. The seconds are those of `usage`, so they hold on a busy machine. */
typedef struct {
    double seconds;
    size_t megabytes;
} caps;

typedef enum {
    PROCESS_SPOKE,
    PROCESS_EXITED,
    PROCESS_OUT_OF_TIME,
    PROCESS_OUT_OF_MEMORY
} process_event;

typedef struct {
    process_event ending; /* what process_await gave last */
    int status;           /* once it has exited, as in a shell: 127 if it could not be started */
    sx_text log;          /* of a long one, the start and the end; a NUL follows */
    usage used;
    name_list notable_lines;
    bool shares_socket;   /* It used a port or a server that another worker might use too. */
    name_list inputs;     /* These are as in process/inputs.h. */
    bool was_interrupted; /* Observing it may have made one of its calls fail. */
    const char *trouble;  /* This says why it could not be confined, and is otherwise NULL. */
} process_outcome;

/* Runs a program to its end or to a cap. `said`, which may be NULL, takes the lines that it sent.
 * Fails only if the system cannot start or confine a process. */
bool run_program(const program *program, caps caps, process_outcome *outcome, buffer *said,
                 sx_error *error);

/* ---- A long-lived child ------------------------------------------------------------------ */

typedef struct process process;

process *process_start(const program *program, sx_error *error);

/* Queues the text. If the child is gone, process_await says so. */
void process_send(process *process, sx_text text);

/* Caps the child and all that it starts, counting from its start. */
void process_cap(process *process, caps caps);

/* Allows only so many more seconds, within the caps. With 0, only the caps hold again. */
void process_limit(process *process, double seconds);

/* Measures afresh, and caps, all that the child has started. `descendant` is the fork that runs a
 * trial; with 0, the child itself is measured too. */
void process_watch(process *process, pid_t descendant, caps caps);

/* Waits for the next line, which comes without its newline, or for another event. What is past a
 * cap is killed, and no longer watched: the next call waits with no cap. */
process_event process_await(process *process, sx_text *line);

/* From now on this fork of the child is neither measured nor swept with the others. */
void process_spare(process *process, pid_t descendant);

/* Kills all that the child has started, and waits until it is gone. */
void process_sweep(process *process);

/* The log and the inputs since the last call, and the usage of what was watched last. */
process_outcome process_take_outcome(process *process);

/* Kills whatever is left, and waits for that. NULL is no process. */
void process_stop(process *process);

/* ---- Helpers ----------------------------------------------------------------------------- */

/* Starts one of helper.h's, by its name and arguments up to a NULL. It talks, and has no caps. */
process *start_helper(const char *const *arguments, sx_error *error);

pid_t helper_id(const process *helper);

#endif
