/* Paths, and what they lead to. */
#ifndef OS_PATH_H
#define OS_PATH_H

#include "base/memory.h"

typedef ARRAY(const char *) name_list;

/* NULL unless the path is a symbolic link. */
const char *link_target(const char *path);

/* All but the path's last part; "" if it has only one. */
const char *folder_of(const char *path);

/* The rest of the path if it lies in the folder ("" for the folder itself), else NULL. */
const char *path_within(const char *folder, const char *path);

/* Whether the path is one of these, or lies in one of them. */
bool is_within_any(name_list folders, const char *path);

/* The absolute path that `path` spells when it is read in `folder`, with no "." or "..". */
const char *path_in(const char *folder, const char *path);

/* Absolute, with no links; NULL if there is no such file. */
const char *real_path(const char *path);

/* The path, which is from the current folder, from the root; NULL if it lies outside. */
const char *path_from_root(const char *root, const char *path);

/* These two follow a link. */
bool is_folder(const char *path);
bool is_plain_file(const char *path);

#endif
