#include "os/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

#include "base/file.h"

bool remove_tree(const char *path) {
    for (folder_walk walk = start_walk(path); next_in_walk(&walk);)
        if (walk.at.type == DT_DIR && !walk.at.is_leaving)
            chmod(walk.at.path, S_IRWXU);
        else
            remove(walk.at.path);
    return lstat(path, &(struct stat){0}) != 0 && errno == ENOENT;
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

static void remove_others(const char *from, const char *to) {
    name_list present = names_in(to);
    for (size_t i = 0; i < present.count; i++)
        if (lstat(path_in(from, present.items[i]), &(struct stat){0}) != 0)
            remove_tree(path_in(to, present.items[i]));
}

bool mirror_tree(const char *from, const char *to, struct timespec since, sx_error *error) {
    for (folder_walk walk = start_walk(from); next_in_walk(&walk);) {
        const char *source = walk.at.path, *copy = format("%s%s", to, source + strlen(from));
        struct stat wanted, present;
        if (walk.at.is_leaving)
            remove_others(source, copy);
        else if (lstat(source, &wanted) != 0)
            return io_error(error, source);
        else if ((lstat(copy, &present) != 0 || !is_same(source, &wanted, copy, &present, since)) &&
                 !((remove_tree(copy) || io_error(error, copy)) &&
                   create_like(source, &wanted, copy, error)))
            return false;
    }
    return true;
}
