#include "os/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

#include "base/file.h"

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

name_list names_in(const char *folder) {
    name_list names = {0};
    DIR *listing = opendir(folder);
    if (!listing)
        return names;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!text_is_one_of(text_of(entry->d_name), ". .."))
            PUSH(names, string_of(text_of(entry->d_name)));
    closedir(listing);
    if (names.count > 1)
        qsort(names.items, names.count, sizeof *names.items, by_name);
    return names;
}

bool remove_tree(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT;
    if (!S_ISDIR(status.st_mode))
        return unlink(path) == 0;
    chmod(path, S_IRWXU);
    name_list names = names_in(path);
    for (size_t i = 0; i < names.count; i++)
        remove_tree(format("%s/%s", path, names.items[i]));
    return rmdir(path) == 0;
}

bool copy_file(const char *from, const char *to, const struct stat *status, sx_error *error) {
    uv_fs_t request;
    int result = uv_fs_copyfile(NULL, &request, from, to, UV_FS_COPYFILE_FICLONE, NULL);
    uv_fs_req_cleanup(&request);
    errno = -result;
    const struct timespec times[] = {status->st_atim, status->st_mtim};
    return (result == 0 && utimensat(AT_FDCWD, to, times, 0) == 0) || io_error(error, to);
}

bool replace_file(const char *path, sx_text text, sx_error *error) {
    struct stat status;
    bool existed = stat(path, &status) == 0;
    return (remove_tree(path) || io_error(error, path)) && write_file(path, text, error) &&
           (!existed || chmod(path, status.st_mode) == 0 || io_error(error, path));
}

static bool is_before(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

/* A program can put back a file's size and time, but not the time of its last change of status. */
static bool is_same(const char *from, const struct stat *a, const char *to, const struct stat *b,
                    struct timespec since) {
    if (S_ISDIR(a->st_mode) && S_ISDIR(b->st_mode)) /* It may be a mount, so it must stay. */
        return a->st_mode == b->st_mode || chmod(to, a->st_mode) == 0;
    if (a->st_mode != b->st_mode)
        return false;
    if (S_ISLNK(a->st_mode))
        return strcmp(link_target(from), link_target(to)) == 0;
    return a->st_size == b->st_size && memcmp(&a->st_mtim, &b->st_mtim, sizeof a->st_mtim) == 0 &&
           is_before(b->st_ctim, since);
}

static bool create_like(const char *from, const struct stat *status, const char *to,
                        sx_error *error) {
    if (S_ISREG(status->st_mode))
        return copy_file(from, to, status, error);
    if (S_ISLNK(status->st_mode))
        return symlink(link_target(from), to) == 0 || io_error(error, to);
    return (mkdir(to, S_IRWXU) == 0 && chmod(to, status->st_mode) == 0) || io_error(error, to);
}

static bool mirror_contents(const char *from, const char *to, struct timespec since,
                            sx_error *error) {
    name_list wanted = names_in(from), present = names_in(to);
    for (size_t i = 0; i < present.count; i++)
        if (wanted.count == 0 ||
            !bsearch(&present.items[i], wanted.items, wanted.count, sizeof *wanted.items, by_name))
            remove_tree(format("%s/%s", to, present.items[i]));
    for (size_t i = 0; i < wanted.count; i++)
        if (!mirror_tree(format("%s/%s", from, wanted.items[i]),
                         format("%s/%s", to, wanted.items[i]), since, error))
            return false;
    return true;
}

bool mirror_tree(const char *from, const char *to, struct timespec since, sx_error *error) {
    struct stat wanted, present;
    if (lstat(from, &wanted) != 0)
        return io_error(error, from);
    if (lstat(to, &present) != 0 || !is_same(from, &wanted, to, &present, since)) {
        remove_tree(to);
        if (!create_like(from, &wanted, to, error))
            return false;
    }
    return !S_ISDIR(wanted.st_mode) || mirror_contents(from, to, since, error);
}
