#include "os/path.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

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

const char *path_in(const char *folder, const char *path) {
    const char *whole = "";
    for (char *rest = format("%s/%s", path[0] == '/' ? "" : folder, path); rest;) {
        const char *part = strsep(&rest, "/");
        if (strcmp(part, "..") == 0)
            whole = folder_of(whole);
        else if (*part && strcmp(part, ".") != 0)
            whole = format("%s/%s", whole, part);
    }
    return *whole ? whole : "/";
}

const char *real_path(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? string_of(text_of(real)) : NULL;
}

const char *path_from_root(const char *root, const char *path) {
    const char *spelt = path_in(real_path("."), path), *within = path_within(root, spelt);
    const char *real_folder = real_path(format("%s/", folder_of(spelt)));
    if (!within && real_folder)
        within = path_within(root, path_in(real_folder, strrchr(spelt, '/') + 1));
    return within || !real_path(spelt) ? within : path_within(root, real_path(spelt));
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}
