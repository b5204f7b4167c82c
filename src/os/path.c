#include "os/path.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_name(name_list names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], name) == 0)
            return true;
    return false;
}

const char *joined_path(const char *folder, sx_text name) {
    size_t length = strlen(folder);
    char *path = alloc_bytes(length + name.length + 2), *end = stpcpy(path, folder);
    if (length > 0 && end[-1] != '/')
        *end++ = '/';
    *(char *)mempcpy(end, name.bytes, name.length) = '\0';
    return path;
}

/* Adds each part of the path to `whole`. A ".." becomes `for_parent`, or with NULL goes up. */
static const char *with_parts(const char *whole, const char *path, const char *for_parent) {
    for (const char *at = path; *at; at += *at == '/') {
        sx_text part = text_between(at, strchrnul(at, '/'));
        if (text_is(part, ".."))
            whole = for_parent          ? joined_path(whole, text_of(for_parent))
                    : *folder_of(whole) ? folder_of(whole)
                                        : "/";
        else if (part.length > 0 && !text_is(part, "."))
            whole = joined_path(whole, part);
        at += part.length;
    }
    return whole;
}

const char *tidy_path(const char *path) {
    return with_parts(path[0] == '/' ? "/" : "", path, "..");
}

const char *path_kept_below(const char *path, const char *for_root, const char *for_parent) {
    return with_parts(path[0] == '/' ? for_root : "", path, for_parent);
}

const char *path_in(const char *folder, const char *path) {
    return with_parts(path[0] == '/' || !*folder ? "/" : folder, path, NULL);
}

const char *link_target(const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : string_of((sx_text){target, length});
}

const char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? string_of(text_between(path, slash)) : "";
}

const char *path_within(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(folder, path, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

bool is_within_any(name_list folders, const char *path) {
    for (size_t i = 0; i < folders.count; i++)
        if (path_within(folders.items[i], path))
            return true;
    return false;
}

bool holds_any(const char *folder, name_list paths) {
    for (size_t i = 0; i < paths.count; i++)
        if (path_within(folder, paths.items[i]))
            return true;
    return false;
}

const char *real_path(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? string_of(text_of(real)) : NULL;
}

const char *real_path_within(const char *folder, const char *path) {
    const char *real = real_path(path);
    return real ? path_within(folder, real) : NULL;
}

const char *path_from_root(const char *root, const char *path) {
    const char *spelt = path_in(real_path("."), path), *within = path_within(root, spelt);
    const char *real_folder = real_path(format("%s/", folder_of(spelt)));
    if (!within && real_folder)
        within = path_within(root, path_in(real_folder, file_name_of(spelt)));
    return within ? within : real_path_within(root, spelt);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
