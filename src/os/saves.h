/* Tells which files below a folder have been saved, made or removed, however an editor does that.
 */
#ifndef OS_SAVES_H
#define OS_SAVES_H

#include "datum/node_map.h"
#include "os/path.h"

typedef struct {
    const char *root;
    bool (*is_skipped)(const char *folder);
    int events;
    node_map files; /* This gives each file's last known state by its path. */
} save_watcher;

/* Hidden files and folders are left out. The root is absolute. */
bool watch_saves(save_watcher *watcher, const char *root, bool (*is_skipped)(const char *folder),
                 sx_error *error);

/* Waits until some files have other contents, and gives their paths from the root. It gives none
 * once `other` can be read, which may be -1. */
name_list await_saves(save_watcher *watcher, int other);

#endif
