#include "run/workspace.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "corpus/files.h"
#include "run/watch.h"

/* Since a workspace was last restored. */
struct workspace_changes {
    name_list files_put;
    watch others;
};

/* The private folders of a home, and the variables that name them. */
static const struct {
    const char *variable, *folder;
} private_folders[] = {{"TMPDIR", "tmp"}, {"XDG_CACHE_HOME", "cache"}};

static workspace *workspace_at(const char *home, const char *root, const workspace *original) {
    workspace *made = NEW(workspace);
    *made = (workspace){home, format("%s" WORKSPACE_TOP "%s", home, root), NULL, original,
                        NEW(struct workspace_changes)};
    name_list environment = {0};
    for (size_t i = 0; i < COUNT_OF(private_folders); i++)
        PUSH(environment,
             format("%s=%s/%s", private_folders[i].variable, home, private_folders[i].folder));
    if (original && access(format("%s/" ADDON_FOLDER, original->home), F_OK) == 0)
        PUSH(environment, format("PLTADDONDIR=%s/" ADDON_FOLDER, home));
    PUSH(environment, format("PWD=%s", made->root));
    PUSH(environment, NULL);
    made->environment = environment.items;
    return made;
}

static const char *real_root(const workspace *workspace) {
    return workspace->root + strlen(workspace->home) + strlen(WORKSPACE_TOP);
}

static bool is_elf(const char *path) {
    char magic[4];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool matches = read(file, magic, sizeof magic) == sizeof magic && !memcmp(magic, "\177ELF", 4);
    close(file);
    return matches;
}

/* Guile's .go files are ELF, unlike Go's. Chez's .so files are not, unlike C's. */
static bool is_bytecode(const char *path) {
    return has_extension(path, ".zo .wpo") || text_ends_with(text_of(path), "_rkt.dep") ||
           (has_extension(path, ".go .so") && is_elf(path) == has_extension(path, ".go"));
}

static bool is_left_out(const char *path, const struct stat *status) {
    if (S_ISDIR(status->st_mode))
        return text_is_one_of(text_of(strrchr(path, '/') + 1), ".git .hg .svn") ||
               access(format("%s/" OUTPUT_MARKER, path), F_OK) == 0;
    return !S_ISLNK(status->st_mode) &&
           (!S_ISREG(status->st_mode) || is_bytecode(path) || access(path, R_OK) != 0);
}

/* Paths here are real ones, and each one's copy is that path below `top`. */
typedef struct {
    const char *top, *root;
    sx_error *error;
    uint64_t files, bytes;
} copying;

/* Such as a home folder, where somebody ran sxmut by mistake. */
static bool fits(copying *job, const char *path, const struct stat *status) {
    enum { MOST_FILES = 100000, MOST_GIBIBYTES = 2 };
    job->bytes += status->st_size;
    if (++job->files <= MOST_FILES && job->bytes >> 30 < MOST_GIBIBYTES)
        return true;
    const char *limit =
        job->files > MOST_FILES ? format("%d files", MOST_FILES) : format("%d GiB", MOST_GIBIBYTES);
    return set_error(
        job->error, SX_E_LIMIT, job->root,
        "too large to copy: it passes %s at %s; move large folders out, and link to them", limit,
        path_within(job->root, path));
}

/* Links become relative, so that in any copy they lead to that copy. */
static const char *link_from_top(const char *path, const char *target) {
    buffer relative = {0};
    for (const char *at = path + 1; *at; at++)
        put_string(&relative, *at == '/' ? "../" : "");
    put_format(&relative, ".%s", target);
    return relative.bytes;
}

static bool copy_link(const copying *job, const char *path, const char *to) {
    struct stat status;
    const char *real = real_path(path), *target = real ? real : link_target(path);
    if (real && !path_within(job->root, real) && stat(real, &status) == 0 &&
        S_ISREG(status.st_mode) && access(real, R_OK) == 0)
        return copy_file(real, to, &status, job->error);
    return symlink(target[0] == '/' ? link_from_top(path, target) : target, to) == 0 ||
           io_error(job->error, to);
}

static bool copy_folder(copying *job, const char *folder) {
    name_list names = names_in(folder);
    bool is_copied = true;
    for (size_t i = 0; is_copied && i < names.count; i++) {
        const char *path = format("%s/%s", folder, names.items[i]);
        const char *to = format("%s%s", job->top, path);
        struct stat status;
        if (lstat(path, &status) != 0 || is_left_out(path, &status))
            continue;
        if (!fits(job, path, &status))
            return false;
        if (S_ISDIR(status.st_mode))
            is_copied = (mkdir(to, status.st_mode | S_IRWXU) == 0 || io_error(job->error, to)) &&
                        copy_folder(job, path);
        else if (S_ISLNK(status.st_mode))
            is_copied = copy_link(job, path, to);
        else
            is_copied = copy_file(path, to, &status, job->error);
    }
    return is_copied;
}

/* Fills a folder of the copy with links to what the real one holds, where it has nothing yet. */
static void link_contents(const char *real, const char *copy) {
    name_list names = names_in(*real ? real : "/");
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], "compiled") != 0)
            (void)!symlink(format("%s/%s", real, names.items[i]),
                           format("%s/%s", copy, names.items[i]));
}

workspace *take_snapshot(const char *root, const char *home, sx_error *error) {
    workspace *snapshot = workspace_at(home, root, NULL);
    copying job = {format("%s" WORKSPACE_TOP, home), root, error, 0, 0};
    if (!make_folders(snapshot->root, error) || !copy_folder(&job, root))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(private_folders); i++)
        if (!make_folders(format("%s/%s", home, private_folders[i].folder), error))
            return NULL;
    for (const char *above = root; *above;) {
        above = folder_of(above);
        link_contents(above, format("%s%s", job.top, above));
    }
    return snapshot;
}

workspace *copy_workspace(const workspace *original, const char *name, sx_error *error) {
    const char *home = format("%s/%s", folder_of(original->home), name);
    workspace *copy = workspace_at(home, real_root(original), original);
    return workspace_restore(copy, error) ? copy : NULL;
}

static bool take_back_files_put(const workspace *workspace, name_list paths, sx_error *error) {
    for (size_t i = 0; i < paths.count; i++)
        if (!mirror_tree(path_in(workspace->original->root, paths.items[i]),
                         path_in(workspace->root, paths.items[i]), error))
            return false;
    overlook_changes(&workspace->changes->others);
    return true;
}

bool workspace_restore(const workspace *workspace, sx_error *error) {
    struct workspace_changes *changes = workspace->changes;
    name_list files_put = changes->files_put;
    changes->files_put = (name_list){0};
    if (is_untouched(&changes->others))
        return take_back_files_put(workspace, files_put, error);
    if (!mirror_tree(workspace->original->home, workspace->home, error))
        return false;
    watch_folder(&changes->others, workspace->home);
    return true;
}

/* Turns each link on the way that leads out of the copy into a folder of links. */
static bool make_way(const workspace *workspace, const char *folder, sx_error *error) {
    const char *real = real_path(folder);
    if (!real)
        return make_way(workspace, folder_of(folder), error) && make_folders(folder, error);
    if (path_within(workspace->home, real))
        return true;
    if (!make_way(workspace, folder_of(folder), error))
        return false;
    if (unlink(folder) != 0 || mkdir(folder, S_IRWXU) != 0)
        return io_error(error, folder);
    link_contents(real, folder);
    return true;
}

static bool replace_file(const workspace *workspace, const char *file, sx_text text,
                         sx_error *error) {
    struct stat status;
    bool existed = stat(file, &status) == 0;
    if (!make_way(workspace, folder_of(file), error))
        return false;
    return (remove_tree(file) || io_error(error, file)) && write_file(file, text, error) &&
           (!existed || chmod(file, status.st_mode) == 0 || io_error(error, file));
}

bool workspace_put(const workspace *workspace, const char *path, sx_text text, sx_error *error) {
    const char *file = format("%s/%s", workspace->root, path), *real = real_path(file);
    bool is_all_known =
        real && strcmp(real, file) == 0 && is_untouched(&workspace->changes->others);
    if (!replace_file(workspace, file, text, error))
        return false;
    if (is_all_known) {
        PUSH(workspace->changes->files_put, path);
        overlook_changes(&workspace->changes->others);
    }
    return true;
}
