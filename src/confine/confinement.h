/* The limits that the kernel puts on a process and on all that it starts. docs/confinement.md says
 * what each method allows. */
#ifndef CONFINE_CONFINEMENT_H
#define CONFINE_CONFINEMENT_H

#include <sys/types.h>

#include "os/tree.h"

typedef enum { UNCONFINED, BY_LANDLOCK, BY_NAMESPACES } confinement_method;

typedef struct {
    confinement_method method;
    pid_t holder;       /* With namespaces, this process holds them. */
    name_list writable; /* With Landlock, only these real paths can be changed. */
    /* With Landlock, no file in these real paths can be read, unless it is in a readable one. */
    name_list hidden, readable;
    bool is_offline; /* It reaches no server but its own, and with Landlock has no socket. */
} confinement;

/* Confines the calling process, which must have one thread. The system call filter is added
 * separately. */
bool confine_self(const confinement *confinement, sx_error *error);

/* Landlock can keep a process from signalling any outside its scope, since Linux 6.12. Then a
 * confined process has the rules of such a scope at this descriptor, so that a server's forks can
 * enter one each. */
bool can_scope_signals(void);
enum { SCOPE_DESCRIPTOR = 65 };

#endif
