/* Whole folders. Nothing here follows a symbolic link. */
#ifndef RUN_TREE_H
#define RUN_TREE_H

#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"
#include "run/path.h"

typedef ARRAY(const char *) name_list;

/* In byte order. A folder that cannot be listed has none. */
name_list names_in(const char *folder);

/* Whether the path is gone afterwards. */
bool remove_tree(const char *path);

/* The copy keeps the mode and time in `status`. */
bool copy_file(const char *from, const char *to, const struct stat *status, sx_error *error);

/* Makes `to` the same as `from`, touching only what differs. */
bool mirror_tree(const char *from, const char *to, sx_error *error);

#endif
