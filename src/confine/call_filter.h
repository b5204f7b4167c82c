/* A seccomp filter that sends some system calls of the tests to their supervisor first. It covers
 * what mounts and Landlock do not: signals, ports and, under Landlock, a file's mode, owner, times
 * and size. It guards against faults, not against a program that sets out to deceive it. */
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
    void (*on_fixed_port)(void); /* This is called before a socket takes a port that it names. */
} call_rules;

/* Allows or refuses the call that is waiting. */
void answer_call(int calls, const call_rules *rules);

#endif
