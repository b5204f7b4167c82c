/* A seccomp filter that sends some system calls of the tests to their supervisor first. It covers
 * what mounts and Landlock do not: sockets, signals before Linux 6.12 and, under Landlock, a file's
 * mode, owner, times and size. It guards against faults, not against a program that sets out to
 * deceive it. */
#ifndef CONFINE_CALL_FILTER_H
#define CONFINE_CALL_FILTER_H

#include "confine/confinement.h"
#include "os/descendants.h"

/* Filters the calling process, and returns the descriptor on which its calls arrive, or -1. */
int install_call_filter(confinement_method method);

typedef struct {
    process_tree *tests; /* Only these processes may be signalled. */
    pid_t server;        /* This one may be signalled only by itself. It is 0 if there is none. */
    name_list writable;
    /* This is called before the tests take a port by number, or reach a foreign server. */
    void (*on_shared_socket)(void);
    name_list own_servers; /* This starts empty. */
} call_rules;

/* Allows or refuses the call that is waiting. */
void answer_call(int calls, call_rules *rules);

#endif
