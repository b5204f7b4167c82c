/* Walks a folder and all that is below it, in byte order. It follows no symbolic link. */
#ifndef OS_WALK_H
#define OS_WALK_H

#include <dirent.h>

#include "os/path.h"

typedef struct {
    const char *path, *name;
    unsigned char type; /* This is DT_DIR, DT_REG, DT_LNK or another of dirent.h's. */
    bool is_leaving;    /* A folder comes a second time, after its contents. */
} walk_entry;

typedef struct {
    walk_entry at;
    ARRAY(walk_entry) pending;
} folder_walk;

/* The walk gives the top first, if that exists. The top "" is the current folder. */
folder_walk start_walk(const char *top);
bool next_in_walk(folder_walk *walk);

/* Leaves out the contents of the folder that has just come, and its second coming. */
static inline void skip_folder(folder_walk *walk) { walk->at.type = DT_UNKNOWN; }

/* Gives the names in one folder. A folder that cannot be listed has none. */
name_list names_in(const char *folder);

#endif
