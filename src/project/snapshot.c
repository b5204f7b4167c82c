#include "project/snapshot.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "project/inventory.h"

static const char *copy_of(const snapshot *snapshot, const char *path) {
    return format("%s/" TOP_FOLDER "%s", snapshot->folder, path);
}

/* A link into the project must be relative, so that in any copy it leads to that copy. */
static const char *link_within_copy(const char *path, const char *target) {
    buffer relative = {0};
    for (const char *at = path + 1; *at; at++)
        put_string(&relative, *at == '/' ? "../" : "");
    put_format(&relative, ".%s", target);
    return relative.bytes;
}

/* A file that has gone since it was listed, or that the user cannot read, is left out. */
static bool copy_regular(const char *from, const char *to, struct stat status, sx_error *error) {
    return copy_file(from, to, &status, error) || access(from, R_OK) != 0;
}

/* A link to a file outside the project becomes that file, unless that is large. */
static bool copy_link(const snapshot *snapshot, const char *path, const char *to, sx_error *error) {
    struct stat status;
    const char *real = real_path(path), *target = link_target(path);
    if (!target)
        return true;
    if (real && !path_within(snapshot->root, real) &&
        !is_within_any(snapshot->isolation.hidden, real) && stat(real, &status) == 0 &&
        S_ISREG(status.st_mode) && status.st_size <= SOURCE_SIZE_LIMIT &&
        !is_within_any(snapshot->isolation.writable, real))
        return copy_regular(real, to, status, error);
    if (real && path_within(snapshot->root, real) &&
        strcmp(real, path_in(folder_of(path), target)) != 0)
        target = real;
    if (target[0] == '/' && path_within(snapshot->root, target))
        target = link_within_copy(path, target);
    return symlink(target, to) == 0 || io_error(error, to);
}

/* What is left in place gets a mount point, or else a link. */
static bool copy_item(snapshot *snapshot, const inventory_item *item, sx_error *error) {
    const char *to = copy_of(snapshot, item->path);
    if (item->is_in_place && !is_within_any(snapshot->isolation.writable, item->path))
        PUSH(snapshot->in_place, item->path);
    if (item->is_in_place && !has_own_path(snapshot))
        return symlink(item->path, to) == 0 || io_error(error, to);
    if (S_ISDIR(item->status.st_mode))
        return mkdir(to, item->status.st_mode | S_IRWXU) == 0 || io_error(error, to);
    if (item->is_in_place)
        return write_file(to, text_of(""), error);
    return S_ISLNK(item->status.st_mode) ? copy_link(snapshot, item->path, to, error)
                                         : copy_regular(item->path, to, item->status, error);
}

/* Fills a folder of the copy with links to what the real one holds, where it has nothing yet. */
static void link_contents(const char *real, const char *copy) {
    name_list names = names_in(*real ? real : "/");
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], "compiled") != 0)
            (void)!symlink(format("%s/%s", real, names.items[i]),
                           format("%s/%s", copy, names.items[i]));
}

/* Turns each link on the way to a folder that leads out of `inside` into a folder of links. Files
 * can then be added to the folder's copy, and removed from it. */
static bool make_private(const snapshot *snapshot, const char *folder, const char *inside,
                         sx_error *error) {
    const char *copy = copy_of(snapshot, folder);
    if (real_path_within(inside, copy))
        return true;
    if (!make_private(snapshot, folder_of(folder), inside, error))
        return false;
    if (real_path_within(inside, copy))
        return true;
    if ((unlink(copy) != 0 && errno != ENOENT) || mkdir(copy, S_IRWXU) != 0)
        return io_error(error, copy);
    if (real_path(folder))
        link_contents(real_path(folder), copy);
    return true;
}

static bool add_mutated(const snapshot *snapshot, const sx_source *source, sx_error *error) {
    const char *path = path_in(snapshot->root, source->name), *to = copy_of(snapshot, path);
    sx_text copied;
    if (!make_private(snapshot, folder_of(path), snapshot->copy, error))
        return false;
    bool is_same = real_path_within(snapshot->copy, to) &&
                   read_file(to, SOURCE_SIZE_LIMIT, &copied, error) &&
                   text_equal(copied, source->text);
    return is_same || replace_file(to, source->text, error);
}

/* Under Landlock the tests get a home folder of links, to which they can add files. */
static bool add_neighbours(const snapshot *snapshot, sx_error *error) {
    for (const char *above = snapshot->root; *above;) {
        above = folder_of(above);
        link_contents(above, copy_of(snapshot, above));
    }
    const char *home = private_home(snapshot),
               *usual = ". .cache .config .local/share .local/state";
    for (sx_text name; home && next_word(&usual, &name);) {
        const char *folder = path_in(home, string_of(name));
        if (is_folder(folder) && !is_within_any(snapshot->isolation.writable, real_path(folder)) &&
            !make_private(snapshot, folder, snapshot->folder, error))
            return false;
    }
    return true;
}

const char *private_home(const snapshot *snapshot) {
    const char *home = getenv("HOME") ? real_path(getenv("HOME")) : NULL;
    return home && snapshot->isolation.method == BY_LANDLOCK &&
                   !is_within_any(snapshot->isolation.writable, home)
               ? home
               : NULL;
}

const char *shared_path(const snapshot *snapshot, const char *name) {
    return path_in(format("%s/shared", snapshot->scratch), name);
}

snapshot *take_snapshot(const char *root, const char *scratch, source_list mutated,
                        isolation isolation, sx_error *error) {
    snapshot *made = NEW(snapshot);
    *made = (snapshot){root, scratch, format("%s/snapshot", scratch), .isolation = isolation};
    clock_gettime(CLOCK_REALTIME, &made->taken_at);
    made->copy = copy_of(made, root);
    name_list paths = {0};
    for (size_t i = 0; i < mutated.count; i++)
        PUSH(paths, path_in(root, mutated.items[i]->name));
    inventory items = {0};
    bool is_sound = take_inventory(root, paths, isolation.writable, &items, error) &&
                    make_folders(made->copy, error) && make_folders(shared_path(made, ""), error) &&
                    make_folders(path_in(made->folder, "tmp"), error) &&
                    make_folders(path_in(made->folder, "cache"), error);
    PUSH(made->private_folders, (private_folder){"TMPDIR", .name = "tmp"});
    PUSH(made->private_folders, (private_folder){"XDG_CACHE_HOME", .name = "cache"});
    for (size_t i = 0; is_sound && i < items.count; i++)
        is_sound = is_within_any(isolation.hidden, items.items[i].path) ||
                   copy_item(made, &items.items[i], error);
    for (size_t i = 0; is_sound && i < mutated.count; i++)
        is_sound = add_mutated(made, mutated.items[i], error);
    return is_sound && (has_own_path(made) || add_neighbours(made, error)) ? made : NULL;
}
