#include "confine/view.h"

#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

/* An older C library needs the kernel's definitions, and only this order compiles. */
#include <linux/mount.h>

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "os/proc.h"

/* Past this many overlays, a folder in which no writes are expected is read-only. */
enum { MOST_OVERLAYS = 128 };

struct view {
    int store, tree;      /* The store is a tmpfs for the layer. The tree is the finished view. */
    const char *in_store; /* This path leads to the store. */
    const char *top;      /* The view is put together here. */
    const char *options;  /* Each overlay gets these. */
    name_list expected, mount_parents;
    size_t folder_count, folder_limit;
    name_list checked_paths; /* A test can change these with no change in the store's use. */
    name_list own_folders;   /* The same holds for the entries of these. */
    uint64_t fingerprint;
};

static const char *in_view(const view *view, const char *path) {
    return format("%s%s", view->top, path);
}

static bool bind_tree(const view *view, const char *source, const char *target, bool is_read_only) {
    struct mount_attr attributes = {.attr_set = is_read_only ? MOUNT_ATTR_RDONLY : 0};
    int tree = (int)syscall(SYS_open_tree, AT_FDCWD, source,
                            OPEN_TREE_CLONE | AT_RECURSIVE | AT_NO_AUTOMOUNT);
    if (tree < 0)
        return false;
    bool is_bound = syscall(SYS_mount_setattr, tree, "", AT_EMPTY_PATH | AT_RECURSIVE, &attributes,
                            sizeof attributes) == 0 &&
                    syscall(SYS_move_mount, tree, "", AT_FDCWD, in_view(view, target),
                            MOVE_MOUNT_F_EMPTY_PATH) == 0;
    close(tree);
    return is_bound;
}

/* A user namespace cannot give a folder to its real owner. The caller then owns it, with the rights
 * that the caller has on the real one. */
static void make_folder_like(view *view, const char *real, const char *made) {
    struct stat status;
    if (stat(real, &status) != 0 || mkdir(made, S_IRWXU) != 0)
        return;
    if (chown(made, status.st_uid, status.st_gid) != 0 || status.st_uid != getuid())
        status.st_mode = (status.st_mode & ~S_IWUSR) | (access(real, W_OK) == 0 ? S_IWUSR : 0);
    chmod(made, status.st_mode);
    PUSH(view->checked_paths, real);
}

static const char *new_store_folder(view *view, const char *like) {
    const char *made = format("%s/%zu", view->in_store, view->folder_count++);
    make_folder_like(view, like, made);
    return made;
}

/* In a user namespace an overlay cannot copy up another user's folder, such as /var/tmp. So the way
 * to each expected folder is made beforehand. */
static void prepare_expected(view *view, const char *folder, const char *upper) {
    for (size_t i = 0; i < view->expected.count; i++) {
        const char *rest = path_within(folder, view->expected.items[i]);
        for (const char *end = rest; end && *end;) {
            end = strchrnul(end + 1, '/');
            const char *part = string_of(text_between(rest, end));
            make_folder_like(view, path_in(folder, part), format("%s/%s", upper, part));
        }
    }
}

/* The folder is named as "." because the options could not hold every path. */
static bool overlay(view *view, const char *folder) {
    struct statvfs system;
    if ((view->folder_count >= view->folder_limit && !holds_any(folder, view->expected)) ||
        chdir(folder) != 0 || statvfs(".", &system) != 0 || system.f_flag & ST_RDONLY)
        return false;
    const char *upper = new_store_folder(view, folder), *work = format("%s-work", upper);
    prepare_expected(view, folder, upper);
    return mkdir(work, S_IRWXU) == 0 &&
           mount("sxmut", in_view(view, folder), "overlay", MS_NOSUID | MS_NODEV,
                 format("lowerdir=.,upperdir=%s,workdir=%s,%s", upper, work, view->options)) == 0;
}

static bool show(view *view, const char *path);

/* Shows a real file, link or folder in a folder of the store, if the user can reach it. */
static void add_entry(view *view, const char *path) {
    const char *target = link_target(path), *place = in_view(view, path);
    if (target)
        (void)!symlink(target, place);
    else if (is_folder(path) ? mkdir(place, S_IRWXU) == 0 : mknod(place, S_IFREG, 0) == 0)
        show(view, path);
}

static bool show_own_folder(view *view, const char *folder, name_list names) {
    if (!bind_tree(view, new_store_folder(view, folder), folder, false))
        return false;
    PUSH(view->own_folders, folder);
    /* A crowded folder, such as /tmp, must not use up the share of a home folder inside it. */
    size_t outer_limit = view->folder_limit;
    view->folder_limit = view->folder_count + MOST_OVERLAYS;
    for (size_t i = 0; i < names.count; i++)
        add_entry(view, path_in(folder, names.items[i]));
    view->folder_limit = outer_limit;
    return true;
}

/* Disks and the user's terminals are left out. */
static bool show_devices(view *view) {
    name_list names = {0};
    const char *wanted = "null zero full random urandom tty fd stdin stdout stderr shm";
    for (sx_text name; next_word(&wanted, &name);)
        PUSH(names, string_of(name));
    return show_own_folder(view, "/dev", names) && mkdir(in_view(view, "/dev/pts"), 0755) == 0 &&
           symlink("pts/ptmx", in_view(view, "/dev/ptmx")) == 0 &&
           mount("devpts", in_view(view, "/dev/pts"), "devpts", 0, "ptmxmode=0666") == 0;
}

/* An overlay cannot hold other mounts. A folder with mounts below it is therefore put together
 * entry by entry if writes are expected in it, and is otherwise read-only. */
static bool show(view *view, const char *path) {
    if (strcmp(path, "/dev") == 0)
        return show_devices(view);
    if (!is_folder(path) || text_is_one_of(text_of(path), "/proc /sys"))
        return bind_tree(view, path, path, true);
    if (!holds_any(path, view->mount_parents))
        return overlay(view, path) || bind_tree(view, path, path, true);
    name_list children = {0};
    for (size_t i = 0; i < view->expected.count; i++) {
        const char *rest = path_within(path, view->expected.items[i]);
        if (rest && !*rest)
            return show_own_folder(view, path, names_in(path));
        const char *child = rest ? path_in(path, strsep(&(char *){format("%s", rest)}, "/")) : NULL;
        if (child && !holds_any(child, children))
            PUSH(children, child);
    }
    bool is_shown = bind_tree(view, path, path, true);
    for (size_t i = 0; is_shown && i < children.count; i++)
        show(view, children.items[i]);
    return is_shown;
}

/* A socket cannot be reached through an overlay, so each that a server has bound is mounted. */
static void show_sockets(view *view) {
    for (char *rest = kernel_file("/proc/net/unix"), *line; (line = strsep(&rest, "\n"));) {
        const char *name = strstr(line, " /"), *path = name ? real_path(name + 1) : NULL;
        struct stat real, shown;
        if (path && stat(path, &real) == 0 && S_ISSOCK(real.st_mode) &&
            lstat(in_view(view, path), &shown) == 0 && S_ISSOCK(shown.st_mode) &&
            shown.st_dev != real.st_dev)
            bind_tree(view, path, path, true);
    }
}

static bool hide(view *view, const char *path) {
    const char *empty = is_folder(path) ? new_store_folder(view, path) : "/dev/null";
    return access(in_view(view, path), F_OK) != 0 || bind_tree(view, empty, path, true);
}

static bool add_mount(view *view, view_mount mount, sx_error *error) {
    if (mount.kind == MOUNT_HIDDEN)
        return hide(view, mount.target) ||
               set_error(error, SX_E_IO, mount.target, "cannot hide it: %s", strerror(errno));
    if (mount.kind == MOUNT_EXPECTED || (mount.kind == MOUNT_LAYERED && !real_path(mount.source)))
        return true;
    const char *place = in_view(view, mount.target);
    if (access(place, F_OK) != 0 && make_folders(folder_of(place), error))
        (void)(is_folder(mount.source) ? mkdir(place, S_IRWXU) : mknod(place, S_IFREG, 0));
    PUSH(view->checked_paths, mount.target);
    return (mount.kind == MOUNT_LAYERED
                ? show(view, mount.source)
                : bind_tree(view, mount.source, mount.target, mount.kind == MOUNT_READ_ONLY)) ||
           set_error(error, SX_E_IO, mount.source, "cannot mount it: %s", strerror(errno));
}

/* The store is mounted over the root, where it hides nothing, as no path crosses that mount. */
static bool mount_store(view *view, size_t megabytes) {
    enum { FILES_A_MEGABYTE = 256 };
    int system = (int)syscall(SYS_fsopen, "tmpfs", FSOPEN_CLOEXEC);
    if (system < 0)
        return false;
    syscall(SYS_fsconfig, system, FSCONFIG_SET_STRING, "size", format("%zum", megabytes), 0);
    syscall(SYS_fsconfig, system, FSCONFIG_SET_STRING, "nr_inodes",
            format("%zu", megabytes * FILES_A_MEGABYTE), 0);
    syscall(SYS_fsconfig, system, FSCONFIG_CMD_CREATE, NULL, NULL, 0);
    view->store = (int)syscall(SYS_fsmount, system, FSMOUNT_CLOEXEC, 0);
    close(system);
    view->in_store = format("/proc/self/fd/%d", view->store);
    view->top = format("%s/top", view->in_store);
    if (view->store < 0 || mkdir(view->top, S_IRWXU) != 0)
        return false;
    bool is_privileged = setxattr(view->top, "trusted.sxmut", "", 0, 0) == 0;
    view->options = is_privileged ? "index=off,redirect_dir=on" : "userxattr";
    return syscall(SYS_move_mount, view->store, "", AT_FDCWD, "/", MOVE_MOUNT_F_EMPTY_PATH) == 0;
}

static name_list mount_parents(void) {
    name_list points = {0};
    FILE *table = setmntent("/proc/self/mounts", "r");
    if (!table)
        return points;
    for (const struct mntent *entry; (entry = getmntent(table));)
        PUSH(points, folder_of(entry->mnt_dir));
    endmntent(table);
    return points;
}

static bool fail(sx_error *error, const char *step) {
    return set_error(error, SX_E_IO, NULL, "cannot %s: %s", step, strerror(errno));
}

static bool fill_view(view *view, const view_plan *plan, sx_error *error) {
    if (!mount_store(view, plan->megabytes) || !show_own_folder(view, "/", names_in("/")))
        return fail(error, "mount a file system");
    if (!is_plain_file(in_view(view, "/proc/self/stat")) ||
        access(in_view(view, "/dev/ptmx"), F_OK))
        return fail(error, "mount /proc and /dev");
    view->folder_limit = view->folder_count + MOST_OVERLAYS;
    for (size_t i = 0; i < plan->mounts.count; i++)
        if (!add_mount(view, plan->mounts.items[i], error))
            return false;
    show_sockets(view);
    view->tree = (int)syscall(SYS_open_tree, AT_FDCWD, view->top, OPEN_TREE_CLONE | AT_RECURSIVE);
    return (view->tree >= 0 && umount2(view->in_store, MNT_DETACH) == 0) ||
           fail(error, "detach the view");
}

view *build_view(const view_plan *plan, sx_error *error) {
    view *made = NEW(view);
    made->mount_parents = mount_parents();
    for (size_t i = 0; i < plan->mounts.count; i++)
        if (plan->mounts.items[i].kind == MOUNT_EXPECTED)
            PUSH(made->expected, plan->mounts.items[i].target);
    return fill_view(made, plan, error) ? made : NULL;
}

static uint64_t fingerprint_of(const view *view) {
    struct statvfs store = {0};
    fstatvfs(view->store, &store);
    uint64_t hash = hash_add(store.f_bfree, store.f_ffree);
    for (size_t i = 0; i < view->checked_paths.count; i++) {
        struct stat status = {0};
        lstat(view->checked_paths.items[i], &status);
        hash = hash_add(hash_add(hash_add(hash, status.st_dev), status.st_ino), status.st_mode);
    }
    for (size_t i = 0; i < view->own_folders.count; i++) {
        struct stat status = {0};
        lstat(view->own_folders.items[i], &status);
        hash = hash_add(hash, status.st_mtim.tv_sec);
    }
    return hash;
}

bool install_view(view *view, int mount_namespace, sx_error *error) {
    if (setns(mount_namespace, CLONE_NEWNS) != 0 ||
        syscall(SYS_move_mount, view->tree, "", AT_FDCWD, "/", MOVE_MOUNT_F_EMPTY_PATH) != 0 ||
        fchdir(view->tree) != 0 || syscall(SYS_pivot_root, ".", ".") != 0 ||
        umount2(".", MNT_DETACH) != 0)
        return fail(error, "change the root");
    /* With an earlier time, a change in this very second shows too. */
    const struct timespec earlier[] = {{time(NULL) - 2, 0}, {time(NULL) - 2, 0}};
    for (size_t i = 0; i < view->own_folders.count; i++)
        utimensat(AT_FDCWD, view->own_folders.items[i], earlier, 0);
    view->fingerprint = fingerprint_of(view);
    return true;
}

bool is_view_clean(const view *view) { return fingerprint_of(view) == view->fingerprint; }

void close_view(view *view) {
    close(view->tree);
    close(view->store);
}
