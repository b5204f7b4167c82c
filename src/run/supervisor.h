/* Small processes that clean up after sxmut, however it ends. Each is this very program, started
 * under another name. They hold one end of a socket, the lifeline, and act when it closes. */
#ifndef RUN_SUPERVISOR_H
#define RUN_SUPERVISOR_H

#define OWN_PROGRAM "/proc/self/exe"

/* Runs its arguments and exits as they do. Nothing that they start outlives it. */
#define SUPERVISOR_NAME "test-supervisor"

/* Removes the folder that is its argument. */
#define JANITOR_NAME "scratch-janitor"

enum { CHANNEL_DESCRIPTOR = 3, LIFELINE_DESCRIPTOR = 4 };

/* As in a shell. */
enum { STATUS_CANNOT_START = 127, STATUS_SIGNALLED = 128 };

#endif
