#include "project/dependencies.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "process/inputs.h"
#include "project/workspace.h"

/* A list names a file of the project from the root, and one in a private folder after this. */
#define PRIVATE_PREFIX "../"

struct dependencies {
    const project *project;
    const bool *is_keyed;
    pthread_mutex_t lock;
    node_map common, states;
    name_list studied;
    sx_text common_list; /* This has no bytes while it is out of date. */
};

dependencies *start_dependencies(const project *project, const bool *is_keyed) {
    dependencies *made = NEW(dependencies);
    *made = (dependencies){project, is_keyed, .lock = PTHREAD_MUTEX_INITIALIZER};
    return made;
}

/* ---- Names ------------------------------------------------------------------------------- */

/* Gives a name for a path in the run's temporary folder, or NULL if the run made that file. */
static const char *name_in_scratch(const snapshot *snapshot, const char *rest) {
    const char *inner = strchr(rest, '/');
    for (size_t i = 0; inner && i < snapshot->private_folders.count; i++) {
        private_folder folder = snapshot->private_folders.items[i];
        if (folder.is_input && path_within(folder.name, inner + 1))
            return format(PRIVATE_PREFIX "%s", inner + 1);
    }
    return NULL;
}

/* Returns NULL for a path that says nothing of the user's files. */
static const char *name_of_path(const snapshot *snapshot, const char *seen, bool is_listed) {
    const char *path = with_real_paths(snapshot, text_of(seen)).bytes;
    const char *own = path_within(path_for_tests(snapshot, snapshot->scratch), path);
    const char *inner = path_within(snapshot->root, path);
    if (own || (own = path_within(snapshot->scratch, path)))
        return name_in_scratch(snapshot, own);
    if (!inner && (path_within("/proc", path) || path_within("/sys", path) ||
                   (path_within("/dev", path) && !path_within("/dev/shm", path)) ||
                   (!is_listed &&
                    (path_within(path, snapshot->root) || path_within(path, snapshot->scratch)))))
        return NULL;
    return inner ? format("./%s", inner) : path;
}

static bool is_keyed(const dependencies *d, const char *name) {
    const project_file *file =
        d->is_keyed ? file_at(d->project, name[0] == '/' ? name : tidy_path(name)) : NULL;
    return file && d->is_keyed[file->number];
}

/* Returns NULL for an input that need not be listed. */
static const char *listed_form(const dependencies *d, const char *input) {
    char kind = input[0];
    if (kind != INPUT_FILE && kind != INPUT_SOURCE && kind != INPUT_LISTING)
        return kind == HINT_NAMES_VARIABLES ? NULL : input;
    const char *name = name_of_path(d->project->snapshot, input + 1, kind == INPUT_LISTING);
    if (!name || (kind == INPUT_SOURCE && is_keyed(d, name)))
        return NULL;
    return format("%c%s", kind == INPUT_SOURCE ? INPUT_FILE : kind, name);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static sx_text list_of(const node_map *inputs) {
    name_list names = {0};
    buffer list = {0};
    for (size_t i = 0; inputs->count > 0 && i < (size_t)1 << inputs->bits; i++)
        if (inputs->entries[i].key)
            PUSH(names, inputs->entries[i].pointer);
    SORT(names, by_name);
    for (size_t i = 0; i < names.count; i++)
        put_text(&list, (sx_text){names.items[i], strlen(names.items[i]) + 1});
    return buffer_text(&list);
}

static void add_input(node_map *inputs, const char *input, const node_map *but_for) {
    const sx_node *key = input ? sx_bytes(text_of(input)) : NULL;
    if (key && !node_map_find(but_for, key))
        node_map_add(inputs, key)->pointer = (void *)input;
}

static void add_uncommon(const dependencies *d, name_list observed, node_map *inputs) {
    for (size_t i = 0; i < observed.count; i++)
        add_input(inputs, listed_form(d, observed.items[i]), &d->common);
}

static name_list inputs_in(const sx_text *lists, size_t count) {
    name_list inputs = {0};
    for (const sx_text *list = lists; list < lists + count; list++)
        for (size_t at = 0; at < list->length; at += strlen(list->bytes + at) + 1)
            PUSH(inputs, list->bytes + at);
    return inputs;
}

void add_common_inputs(dependencies *d, name_list observed) {
    pthread_mutex_lock(&d->lock);
    size_t before = d->common.count;
    add_uncommon(d, observed, &d->common);
    if (d->common.count > before)
        d->common_list = (sx_text){0};
    pthread_mutex_unlock(&d->lock);
}

void add_study_inputs(dependencies *d, name_list observed) {
    pthread_mutex_lock(&d->lock);
    for (size_t i = 0; i < observed.count; i++)
        PUSH(d->studied, listed_form(d, observed.items[i]));
    pthread_mutex_unlock(&d->lock);
}

sx_text common_inputs(dependencies *d) {
    pthread_mutex_lock(&d->lock);
    sx_text list = d->common_list = d->common_list.bytes ? d->common_list : list_of(&d->common);
    pthread_mutex_unlock(&d->lock);
    return list;
}

void add_common_list(dependencies *d, sx_text list) {
    pthread_mutex_lock(&d->lock);
    size_t before = d->common.count;
    name_list inputs = inputs_in(&list, 1);
    for (size_t i = 0; i < inputs.count; i++)
        add_input(&d->common, inputs.items[i], &d->common);
    if (d->common.count > before)
        d->common_list = (sx_text){0};
    pthread_mutex_unlock(&d->lock);
}

sx_text other_inputs(dependencies *d, name_list observed) {
    node_map others = {0};
    pthread_mutex_lock(&d->lock);
    add_uncommon(d, observed, &others);
    pthread_mutex_unlock(&d->lock);
    return list_of(&others);
}

sx_text joined_inputs(dependencies *d, const sx_text *lists, size_t count) {
    name_list all = inputs_in(lists, count);
    node_map others = {0};
    pthread_mutex_lock(&d->lock);
    for (size_t i = 0; i < all.count; i++)
        add_input(&others, all.items[i], &d->common);
    pthread_mutex_unlock(&d->lock);
    return list_of(&others);
}

/* A path in a private folder is named by the link through which it leads out. Returns NULL for any
 * other path there, which the study made from its own inputs. */
static const char *without_private_folder(const snapshot *snapshot, const char *input) {
    if (!input || !text_starts_with(text_of(input + 1), PRIVATE_PREFIX))
        return input;
    const char *place = format("%s/%s", snapshot->folder, input + 1 + strlen(PRIVATE_PREFIX));
    for (const char *end = place + strlen(snapshot->folder); *end;) {
        end = strchrnul(end + 1, '/');
        const char *target = link_target(string_of(text_between(place, end)));
        if (target)
            return format("%c%s%s", input[0], target, end);
    }
    return NULL;
}

sx_text inputs_before_study(dependencies *d, const sx_text *lists, size_t count) {
    name_list all = inputs_in(lists, count);
    node_map kept = {0};
    pthread_mutex_lock(&d->lock);
    for (size_t i = 0; i < d->studied.count; i++)
        PUSH(all, d->studied.items[i]);
    pthread_mutex_unlock(&d->lock);
    for (size_t i = 0; i < all.count; i++)
        add_input(&kept, without_private_folder(d->project->snapshot, all.items[i]),
                  &(node_map){0});
    return list_of(&kept);
}

/* ---- States ------------------------------------------------------------------------------ */

enum { UNKNOWN, MISSING, FOLDER };

static uint64_t state_of_listing(const char *folder) {
    name_list names = names_in(folder);
    uint64_t state = FOLDER;
    for (size_t i = 0; i < names.count; i++)
        state = hash_add(state, hash_text(text_of(names.items[i])));
    return state;
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* The tests read such a file where it stands, so one that changes in the run may be either. */
static uint64_t state_in_place(const snapshot *snapshot, const char *real, bool is_listed) {
    struct stat status;
    if (stat(real, &status) != 0)
        return MISSING;
    if (S_ISDIR(status.st_mode) && !is_listed)
        return FOLDER;
    if (is_later(status.st_ctim, snapshot->taken_at))
        return UNKNOWN;
    /* A new machine writes such files as the linker's cache afresh, with the same contents. */
    uint64_t state = S_ISDIR(status.st_mode) ? state_of_listing(real)
                     : S_ISREG(status.st_mode) && path_within("/etc", real)
                         ? hash_of_file(real, &(sx_text){0})
                         : hash_add(hash_add(status.st_size, status.st_mtim.tv_sec),
                                    hash_add(status.st_mtim.tv_nsec, status.st_mode));
    return hash_add(state, hash_text(text_of(real)));
}

static uint64_t state_in_snapshot(const char *copy, bool is_listed) {
    if (is_folder(copy))
        return is_listed ? state_of_listing(copy) : FOLDER;
    return real_path(copy) ? hash_of_file(copy, &(sx_text){0}) : MISSING;
}

static uint64_t state_of_path(const snapshot *snapshot, const char *name, bool is_listed) {
    if (text_starts_with(text_of(name), PRIVATE_PREFIX)) {
        const char *place = format("%s/%s", snapshot->folder, name + strlen(PRIVATE_PREFIX));
        const char *real = real_path(place);
        return real && !path_within(snapshot->folder, real)
                   ? state_of_path(snapshot, real, is_listed)
                   : state_in_snapshot(place, is_listed);
    }
    const char *path = name[0] == '/' ? name : format("%s/%s", snapshot->root, name);
    const char *real = real_path(path);
    const char *inner = path_within(snapshot->root, real ? real : path_in("/", path));
    if (real && (!inner || is_within_any(snapshot->in_place, real) ||
                 is_within_any(snapshot->isolation.writable, real)))
        return state_in_place(snapshot, real, is_listed);
    return inner ? state_in_snapshot(path_in(snapshot->copy, inner), is_listed) : MISSING;
}

/* The tests never see the user's values of these. */
#define REPLACED_VARIABLES "PWD TMPDIR XDG_CACHE_HOME"
/* A shell changes these with each command. */
#define SHELL_VARIABLES "_ OLDPWD SHLVL"

/* With no name, all count. A sum does not depend on their order. */
static uint64_t state_of_variables(const char *name) {
    uint64_t sum = MISSING;
    for (char **entry = environ; *entry; entry++) {
        sx_text found = {*entry, strcspn(*entry, "=")};
        if (!text_is_one_of(found, REPLACED_VARIABLES) &&
            (name ? text_is(found, name) : !text_is_one_of(found, SHELL_VARIABLES)))
            sum += hash_text(text_of(*entry));
    }
    return sum;
}

static uint64_t state_of_input(const snapshot *snapshot, const char *input) {
    if (input[0] == INPUT_FILE || input[0] == INPUT_LISTING)
        return state_of_path(snapshot, input + 1, input[0] == INPUT_LISTING);
    if (input[0] == INPUT_VARIABLE || input[0] == INPUT_ALL_VARIABLES)
        return state_of_variables(input[0] == INPUT_VARIABLE ? input + 1 : NULL);
    return UNKNOWN;
}

/* Many lists share most of their inputs. */
static uint64_t known_state(dependencies *d, const char *input) {
    node_map_entry *entry = node_map_add(&d->states, sx_bytes(text_of(input)));
    if (!entry->pointer) {
        uint64_t *state = entry->pointer = NEW(uint64_t);
        *state = state_of_input(d->project->snapshot, input);
    }
    return *(uint64_t *)entry->pointer;
}

bool state_of_inputs(dependencies *d, sx_text list, uint64_t *state) {
    uint64_t latest = MISSING;
    *state = 0;
    pthread_mutex_lock(&d->lock);
    for (const char *input = list.bytes; latest != UNKNOWN && input < list.bytes + list.length;
         input += strlen(input) + 1)
        *state = hash_add(*state, latest = known_state(d, input));
    pthread_mutex_unlock(&d->lock);
    return latest != UNKNOWN;
}
