#include "os/saves.h"

#include <errno.h>
#include <poll.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/hash.h"
#include "os/walk.h"

/* An editor's save is several steps, which follow each other within this time. */
enum { QUIET_MILLISECONDS = 30, MOST_PAUSES = 30, LARGEST_HASHED = 1 << 20 };

typedef struct {
    uint64_t status, contents;
} file_state;

static uint64_t hash_of_status(const struct stat *status) {
    uint64_t hash = hash_add(hash_add(status->st_ino, status->st_size), status->st_ctim.tv_sec);
    return hash_add(hash, status->st_ctim.tv_nsec);
}

/* Returns NULL unless the path leads to a plain file. */
static file_state *state_now(const char *path, file_state *known) {
    struct stat status;
    sx_text text;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    if (known && known->status == hash_of_status(&status))
        return known;
    file_state *now = NEW(file_state);
    now->status = hash_of_status(&status);
    now->contents =
        read_file(path, LARGEST_HASHED, &text, &(sx_error){0}) ? hash_text(text) : now->status;
    return now;
}

static void take_file(save_watcher *watcher, const char *path, node_map *now, name_list *changed) {
    const sx_node *key = sx_bytes(text_of(path_within(watcher->root, path)));
    const node_map_entry *entry = node_map_find(&watcher->files, key);
    file_state *known = entry ? entry->pointer : NULL, *state = state_now(path, known);
    if (state)
        node_map_add(now, key)->pointer = state;
    if (state && (!known || known->contents != state->contents))
        PUSH(*changed, string_of(node_text(key)));
}

/* Each folder is watched before it is listed, so that no save falls between the two. Returns false
 * if the system allows no more watches. */
static bool scan(save_watcher *watcher, name_list *changed) {
    const uint32_t kinds = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE;
    node_map now = {0};
    bool has_all = true;
    for (folder_walk walk = start_walk(watcher->root); next_in_walk(&walk);) {
        const walk_entry *at = &walk.at;
        bool is_top = strcmp(at->path, watcher->root) == 0;
        if (at->is_leaving)
            continue;
        if (!is_top &&
            (at->name[0] == '.' || (at->type == DT_DIR && watcher->is_skipped(at->path))))
            skip_folder(&walk);
        else if (at->type == DT_DIR)
            has_all &= inotify_add_watch(watcher->events, at->path, kinds) >= 0 || errno != ENOSPC;
        else
            take_file(watcher, at->path, &now, changed);
    }
    for (size_t i = 0; watcher->files.count > 0 && i < (size_t)1 << watcher->files.bits; i++) {
        const sx_node *key = watcher->files.entries[i].key;
        if (key && !node_map_find(&now, key))
            PUSH(*changed, string_of(node_text(key)));
    }
    watcher->files = now;
    return has_all;
}

bool watch_saves(save_watcher *watcher, const char *root, bool (*is_skipped)(const char *folder),
                 sx_error *error) {
    *watcher = (save_watcher){root, is_skipped, .events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK)};
    if (watcher->events < 0)
        return io_error(error, root);
    return scan(watcher, &(name_list){0}) ||
           set_error(error, SX_E_LIMIT, root,
                     "has more folders than fs.inotify.max_user_watches lets sxmut watch");
}

static void await_quiet(const save_watcher *watcher) {
    char events[4096];
    struct pollfd source = {watcher->events, POLLIN, 0};
    for (int i = 0; i < MOST_PAUSES && poll(&source, 1, QUIET_MILLISECONDS) > 0; i++)
        while (read(watcher->events, events, sizeof events) > 0)
            continue;
}

name_list await_saves(save_watcher *watcher, int other) {
    struct pollfd sources[] = {{watcher->events, POLLIN, 0}, {other, POLLIN, 0}};
    name_list changed = {0};
    while (changed.count == 0 && !sources[1].revents)
        if (poll(sources, COUNT_OF(sources), -1) > 0 && !sources[1].revents) {
            await_quiet(watcher);
            scan(watcher, &changed);
        }
    return changed;
}
