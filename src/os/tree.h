/* Removes, copies and mirrors files and whole folders. Nothing here follows a symbolic link. */
#ifndef OS_TREE_H
#define OS_TREE_H

#include <sys/stat.h>

#include "os/walk.h"

/* Whether the path is gone afterwards. */
bool remove_tree(const char *path);

/* The copy keeps the mode and time in `status`. */
bool copy_file(const char *from, const char *to, const struct stat *status, sx_error *error);

/* Puts a new file in place of a file or a link, with the same mode. */
bool replace_file(const char *path, sx_text text, sx_error *error);

/* Makes `to` the same as `from`, touching only what differs or has changed since that time. */
bool mirror_tree(const char *from, const char *to, struct timespec since, sx_error *error);

#endif
