/* The rights under which users run sxmut, which decide how it confines their tests. */
#ifndef SUPPORT_CONFINEMENTS_H
#define SUPPORT_CONFINEMENTS_H

#include "support/runs.h"

/* From now on a system call fails in this test and in all that it starts, as in a container. */
void forbid_call(long number);

/* Shell code that runs the rest of a command as the user whose turn it is. */
#define AS_USER "$AS_USER "

/* Calls `check` as this user and, if that is root, as an ordinary one; then both again with no
 * namespaces. Each call has an empty scratch folder but for `home`, which is $HOME. */
void for_each_confinement(void (*check)(bool has_namespaces));

/* Lets the user whose turn it is own what the test has written so far. */
void hand_over(void);

#endif
