#include "racket/build_cache.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "os/tree.h"
#include "process/inputs.h"
#include "racket/racket.h"
#include "store/output_folder.h"

/* A module's file is named NAME-CONTENTS, each a hash of so many digits. */
enum { HASH_DIGITS = 16, MOST_VERSIONS = 3 };

#define INPUTS_FILE "inputs"
#define STATE_FILE "state"

const char *build_folder(const snapshot *snapshot) { return shared_path(snapshot, "build"); }

static const char *kept_folder(const run_setting *setting) {
    return format("%s/" MODULES_FOLDER, setting->out);
}

static sx_text contents(const char *folder, const char *name) {
    sx_text text = text_of("");
    read_file(format("%s/%s", folder, name), SOURCE_SIZE_LIMIT, &text, &(sx_error){0});
    return text;
}

/* Gives "" if it is not known. */
static const char *state_of_builds(const run_setting *setting, const char *folder) {
    uint64_t state;
    return state_of_inputs(setting->dependencies, contents(folder, INPUTS_FILE), &state)
               ? format("%016" PRIx64, hash_add(state, worker_version()))
               : "";
}

bool open_builds(const run_setting *setting, sx_error *error) {
    const char *folder = build_folder(setting->snapshot);
    if (is_folder(folder))
        return true;
    const char *kept = setting->out && !setting->is_fresh ? kept_folder(setting) : NULL;
    const char *state = kept && is_folder(kept) ? state_of_builds(setting, kept) : "";
    return *state && text_is(contents(kept, STATE_FILE), state)
               ? mirror_tree(kept, folder, (struct timespec){0}, error)
               : make_folders(folder, error);
}

/* The worker follows the project's own files itself. */
static bool is_project_file(const project *project, const char *input) {
    const char *path = with_real_paths(project->snapshot, text_of(input + 1)).bytes;
    const char *name = path_within(project->root, path);
    return (input[0] == INPUT_FILE || input[0] == INPUT_SOURCE) &&
           file_at(project, name ? tidy_path(name) : path);
}

void add_build_inputs(const run_setting *setting, name_list observed) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const char *folder = build_folder(setting->snapshot);
    dependencies *all = start_dependencies(setting->tests.project, NULL);
    name_list others = {0};
    for (size_t i = 0; i < observed.count; i++)
        if (!is_project_file(setting->tests.project, observed.items[i]))
            PUSH(others, observed.items[i]);
    add_common_inputs(all, others);
    pthread_mutex_lock(&lock);
    add_common_list(all, contents(folder, INPUTS_FILE));
    if (!write_file(path_in(folder, INPUTS_FILE), common_inputs(all), &(sx_error){0}))
        PUSH(observed, format("%c", INPUT_UNKNOWN));
    pthread_mutex_unlock(&lock);
    add_common_list(setting->dependencies, common_inputs(all));
    add_common_inputs(setting->dependencies, observed);
}

static time_t age_of(const char *folder, const char *name) {
    struct stat status = {0};
    stat(path_in(folder, name), &status);
    return -status.st_mtime;
}

static void drop_old_versions(const char *folder) {
    name_list names = names_in(folder), old = {0};
    for (size_t i = 0; i < names.count; i++) {
        size_t newer = 0;
        for (size_t k = 0; k < names.count; k++)
            newer += strncmp(names.items[k], names.items[i], HASH_DIGITS) == 0 &&
                     age_of(folder, names.items[k]) < age_of(folder, names.items[i]);
        if (newer >= MOST_VERSIONS)
            PUSH(old, path_in(folder, names.items[i]));
    }
    for (size_t i = 0; i < old.count; i++)
        unlink(old.items[i]);
}

/* The state is written last, so a folder that was copied only in part does not hold. */
void keep_builds(const run_setting *setting) {
    const char *folder = build_folder(setting->snapshot);
    const char *state = state_of_builds(setting, folder);
    sx_error ignored;
    if (!setting->out || !*state)
        return;
    const char *kept = kept_folder(setting);
    drop_old_versions(folder);
    unlink(path_in(folder, STATE_FILE));
    unlink(format("%s/" STATE_FILE, kept));
    if (make_output_folder(kept, &ignored) && make_output_folder(folder, &ignored) &&
        write_file(path_in(folder, ".gitignore"), text_of("*\n"), &ignored) &&
        mirror_tree(folder, kept, (struct timespec){0}, &ignored))
        write_file(format("%s/" STATE_FILE, kept), text_of(state), &ignored);
}

/* ---- Claims ------------------------------------------------------------------------------ */

typedef struct {
    const workspace *workspace;
    const char *path;
    bool is_held; /* Otherwise it is waited for. */
} claim;

static ARRAY(claim) claims;
static pthread_mutex_t claims_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t claims_change = PTHREAD_COND_INITIALIZER;

static const char *path_of(const workspace *workspace, const char *key) {
    return path_in(build_folder(workspace->snapshot), key);
}

static const workspace *holder_of(const char *path) {
    for (size_t i = 0; path && i < claims.count; i++)
        if (claims.items[i].is_held && strcmp(claims.items[i].path, path) == 0)
            return claims.items[i].workspace;
    return NULL;
}

static const char *awaited_by(const workspace *workspace) {
    for (size_t i = 0; i < claims.count; i++)
        if (!claims.items[i].is_held && claims.items[i].workspace == workspace)
            return claims.items[i].path;
    return NULL;
}

/* Modules that require each other would make two workers wait for each other. */
static bool must_wait(const workspace *own, const char *path) {
    const workspace *holder = holder_of(path);
    for (size_t steps = 0; holder && holder != own && steps < claims.count; steps++)
        holder = holder_of(awaited_by(holder));
    return holder_of(path) && !holder;
}

/* With no path, all the workspace's claims go. */
static void drop_claims(const workspace *workspace, const char *path) {
    size_t kept = 0;
    for (size_t i = 0; i < claims.count; i++)
        if (claims.items[i].workspace != workspace ||
            (path && strcmp(claims.items[i].path, path) != 0))
            claims.items[kept++] = claims.items[i];
    claims.count = kept;
    pthread_cond_broadcast(&claims_change);
}

void claim_module(const workspace *workspace, const char *key) {
    const char *path = path_of(workspace, key);
    pthread_mutex_lock(&claims_lock);
    PUSH(claims, (claim){workspace, path, false});
    while (must_wait(workspace, path))
        pthread_cond_wait(&claims_change, &claims_lock);
    drop_claims(workspace, path);
    PUSH(claims, (claim){workspace, path, true});
    pthread_mutex_unlock(&claims_lock);
}

void release_module(const workspace *workspace, const char *key, bool is_built) {
    if (is_built && strspn(key, "0123456789abcdef-") == strlen(key))
        rename(path_in(workspace->folder, "tmp/sxmut-module"), path_of(workspace, key));
    pthread_mutex_lock(&claims_lock);
    drop_claims(workspace, path_of(workspace, key));
    pthread_mutex_unlock(&claims_lock);
}

void release_modules(const workspace *workspace) {
    pthread_mutex_lock(&claims_lock);
    drop_claims(workspace, NULL);
    pthread_mutex_unlock(&claims_lock);
}
