/* Whole folders. Nothing here follows a symbolic link. */
#ifndef RUN_TREE_H
#define RUN_TREE_H

#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"

typedef ARRAY(const char *) name_list;

/* In byte order. A folder that cannot be listed has none. */
name_list names_in(const char *folder);

/* NULL unless the path is a symbolic link. */
const char *link_target(const char *path);

/* All but the path's last part; "" if it has only one. */
const char *folder_of(const char *path);

/* The rest of the path if it lies in the folder ("" for the folder itself), else NULL. */
const char *path_within(const char *folder, const char *path);

/* The absolute path that `path` spells when it is read in `folder`, with no "." or "..". */
const char *path_in(const char *folder, const char *path);

/* Absolute, with no links; NULL if there is no such file. */
const char *real_path(const char *path);

/* These two do follow a link. */
bool is_folder(const char *path);
bool is_plain_file(const char *path);

/* Whether the path is gone afterwards. */
bool remove_tree(const char *path);

/* The copy keeps the mode and time in `status`. */
bool copy_file(const char *from, const char *to, const struct stat *status, sx_error *error);

/* Makes `to` the same as `from`, touching only what differs. */
bool mirror_tree(const char *from, const char *to, sx_error *error);

#endif
