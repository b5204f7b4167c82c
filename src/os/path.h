/* Paths, and what they lead to. */
#ifndef OS_PATH_H
#define OS_PATH_H

#include "base/file.h"
#include "base/memory.h"

typedef ARRAY(const char *) name_list;

bool has_name(name_list names, const char *name);

/* Gives the name as it is if the folder is "". */
const char *joined_path(const char *folder, sx_text name);

/* Gives the path without "." parts or repeated slashes; "." itself becomes "". */
const char *tidy_path(const char *path);

/* Gives a path that stays below any folder: the root and each ".." become these names. */
const char *path_kept_below(const char *path, const char *for_root, const char *for_parent);

/* Returns NULL unless the path is a symbolic link. */
const char *link_target(const char *path);

/* All but the path's last part; "" if it has only one. */
const char *folder_of(const char *path);

/* The rest of the path if it lies in the folder ("" for the folder itself), else NULL. */
const char *path_within(const char *folder, const char *path);

/* Whether the path is one of these, or lies in one of them. */
bool is_within_any(name_list folders, const char *path);

/* Whether the folder is one of these paths, or holds one of them. */
bool holds_any(const char *folder, name_list paths);

/* Gives the absolute path, with no "." or "..", that `path` spells in an absolute, tidy folder. */
const char *path_in(const char *folder, const char *path);

/* Gives the absolute path with no links, or NULL if there is no such file. */
const char *real_path(const char *path);

/* Calls path_within on the real path. It also gives NULL if there is no such file. */
const char *real_path_within(const char *folder, const char *path);

/* Turns a path from the current folder into one from the root, or NULL if it lies outside. */
const char *path_from_root(const char *root, const char *path);

/* These two follow a link. */
bool is_folder(const char *path);
bool is_plain_file(const char *path);

#endif
