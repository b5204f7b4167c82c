/* The processes that descend from one process. They are found by their parents in /proc, because
 * not every kernel lists a process's children. */
#ifndef OS_DESCENDANTS_H
#define OS_DESCENDANTS_H

#include "os/proc.h"

/* The inode of a process's folder tells it from a later process with the same id. */
typedef struct {
    pid_t id;
    ino_t inode;
    bool is_descendant;
} process_entry;

typedef ARRAY(process_entry) process_entries;

/* It remembers each process, so that a search reads only the new ones. The ancestor must adopt
 * orphans, so that a descendant stays one. */
typedef struct {
    pid_t ancestor;
    process_entries known; /* These are sorted by id. */
} process_tree;

/* Call this before the ancestor has any child. The caller then fills in `ancestor`. */
process_tree start_process_tree(void);

/* Every descendant, but for `spared` itself. */
pid_list descendants_in(process_tree *tree, pid_t spared);

void signal_each(pid_list processes, int signal);

bool descends_from(pid_t process, pid_t ancestor);

#endif
