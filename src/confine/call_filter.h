/* A seccomp filter that sends some system calls of the tests to their supervisor first. It covers
 * what mounts and Landlock do not: sockets, signals before Linux 6.12 and, under Landlock, a file's
 * mode, owner, times and size. It also shows the supervisor which files the tests use. It guards
 * against faults, not against a program that sets out to deceive it. */
#ifndef CONFINE_CALL_FILTER_H
#define CONFINE_CALL_FILTER_H

#include "confine/confinement.h"
#include "os/descendants.h"

/* Filters the calling process, and returns the descriptor on which its calls arrive, or -1.
 * With UNCONFINED, nothing is refused. */
int install_call_filter(const confinement *limits);

/* Gives the instructions of another filter, for a process that may have no socket and start no
 * program. It can be added to the first. */
sx_text offline_filter(void);

typedef enum {
    ACCESS_OPENS,
    ACCESS_LOOKS,
    ACCESS_LISTS,
    ACCESS_RUNS,
    ACCESS_INTERRUPTED /* A signal ended some call before the supervisor could take it up. */
} access_kind;

typedef struct {
    process_tree *tests; /* Only these processes may be signalled. */
    pid_t server;        /* This one may be signalled only by itself. It is 0 if there is none. */
    name_list writable;
    /* This is called before the tests take a port by number, or reach a foreign server. */
    void (*on_shared_socket)(void);
    /* The path is absolute, as the tests spell it, or NULL if it cannot be known. */
    void (*on_access)(access_kind kind, const char *path);
    name_list own_servers; /* These two start as zero. */
    uint64_t latest_call;
} call_rules;

/* Allows or refuses the call that is waiting. */
void answer_call(int calls, call_rules *rules);

#endif
