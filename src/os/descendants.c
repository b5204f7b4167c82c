#include "os/descendants.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>

/* Linux lists processes in the order of their ids. */
static process_entries all_processes(void) {
    process_entries all = {0};
    DIR *listing = opendir("/proc");
    if (!listing)
        return all;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] >= '1' && entry->d_name[0] <= '9')
            PUSH(all,
                 (process_entry){(pid_t)strtol(entry->d_name, NULL, 10), .inode = entry->d_ino});
    closedir(listing);
    return all;
}

process_tree start_process_tree(void) { return (process_tree){.known = all_processes()}; }

/* Where the line of parents ends: at the ancestor, at 0, or at -1 if one of them has just ended. */
static pid_t origin_of(pid_t process, pid_t ancestor) {
    do {
        process_status status = status_of_process(process);
        process = status.state ? status.parent : -1;
    } while (process > 0 && process != ancestor);
    return process;
}

/* A process whose parent ends gets a new one, so a broken line is followed again. */
static pid_t settled_origin_of(pid_t process, pid_t ancestor) {
    enum { ATTEMPTS = 3 };
    pid_t origin = -1;
    for (int i = 0; i < ATTEMPTS && origin < 0; i++)
        origin = origin_of(process, ancestor);
    return origin;
}

bool descends_from(pid_t process, pid_t ancestor) {
    return settled_origin_of(process, ancestor) == ancestor;
}

pid_list descendants_in(process_tree *tree, pid_t spared) {
    process_entries all = all_processes(), known = tree->known;
    pid_list found = {0};
    size_t kept = 0;
    for (size_t i = 0, k = 0; i < all.count; i++) {
        process_entry next = all.items[i];
        while (k < known.count && known.items[k].id < next.id)
            k++;
        if (k < known.count && known.items[k].inode == next.inode) {
            next = known.items[k];
        } else {
            pid_t origin = settled_origin_of(next.id, tree->ancestor);
            if (origin < 0)
                continue;
            next.is_descendant = origin == tree->ancestor;
        }
        if (next.is_descendant && next.id != spared)
            PUSH(found, next.id);
        all.items[kept++] = next;
    }
    all.count = kept;
    tree->known = all;
    return found;
}

void signal_each(pid_list processes, int signal) {
    for (size_t i = 0; i < processes.count; i++)
        kill(processes.items[i], signal);
}
