#include "os/walk.h"

#include <stdlib.h>
#include <sys/stat.h>

typedef ARRAY(walk_entry) entry_array;

static unsigned char type_at(const char *path) {
    struct stat status;
    return lstat(*path ? path : ".", &status) == 0 ? IFTODT(status.st_mode) : DT_UNKNOWN;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const walk_entry *)a)->name, ((const walk_entry *)b)->name);
}

static entry_array entries_in(const char *folder) {
    entry_array entries = {0};
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return entries;
    for (const struct dirent *next; (next = readdir(listing));) {
        if (strcmp(next->d_name, ".") == 0 || strcmp(next->d_name, "..") == 0)
            continue;
        const char *path = joined_path(folder, text_of(next->d_name));
        PUSH(entries,
             (walk_entry){path, file_name_of(path),
                          next->d_type == DT_UNKNOWN ? type_at(path) : next->d_type, false});
    }
    closedir(listing);
    SORT(entries, by_name);
    return entries;
}

name_list names_in(const char *folder) {
    name_list names = {0};
    entry_array entries = entries_in(folder);
    for (size_t i = 0; i < entries.count; i++)
        PUSH(names, entries.items[i].name);
    return names;
}

folder_walk start_walk(const char *top) {
    folder_walk walk = {0};
    if (type_at(top) != DT_UNKNOWN)
        PUSH(walk.pending, (walk_entry){top, file_name_of(top), type_at(top), false});
    return walk;
}

bool next_in_walk(folder_walk *walk) {
    if (walk->at.type == DT_DIR && !walk->at.is_leaving) {
        PUSH(walk->pending, (walk_entry){walk->at.path, walk->at.name, DT_DIR, true});
        entry_array entries = entries_in(walk->at.path);
        while (entries.count > 0)
            PUSH(walk->pending, entries.items[--entries.count]);
    }
    if (walk->pending.count == 0)
        return false;
    walk->at = walk->pending.items[--walk->pending.count];
    return true;
}
