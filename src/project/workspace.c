#include "project/workspace.h"

#include <errno.h>
#include <time.h>

#include "base/error.h"
#include "base/file.h"

/* A view shows the run's temporary folder here, as its real path may lie in the project. */
#define SCRATCH_IN_VIEW "/.sxmut"

const char *path_for_tests(const snapshot *snapshot, const char *path) {
    return has_own_path(snapshot) ? path_in(SCRATCH_IN_VIEW, path_within(snapshot->scratch, path))
                                  : path;
}

static name_list environment_of(const workspace *workspace, const char *pipe) {
    const snapshot *snapshot = workspace->snapshot;
    name_list environment = {0};
    for (size_t i = 0; i < snapshot->private_folders.count; i++) {
        private_folder folder = snapshot->private_folders.items[i];
        PUSH(environment, format("%s=%s%s", folder.variable,
                                 path_for_tests(snapshot, path_in(workspace->folder, folder.name)),
                                 folder.after ? folder.after : ""));
    }
    if (private_home(snapshot))
        PUSH(environment,
             format("HOME=%s/" TOP_FOLDER "%s", workspace->folder, private_home(snapshot)));
    if (snapshot->isolation.is_offline) {
        PUSH(environment, "DISPLAY=");
        PUSH(environment, "WAYLAND_DISPLAY=");
    }
    PUSH(environment, format("PWD=%s", workspace->root));
    PUSH(environment, format("SXMUT_EVENTS=%s", pipe));
    PUSH(environment, NULL);
    return environment;
}

static void add_writable(view_plan *plan, const snapshot *snapshot, bool those_inside) {
    for (size_t i = 0; i < snapshot->isolation.writable.count; i++) {
        const char *path = snapshot->isolation.writable.items[i];
        if ((path_within(snapshot->root, path) != NULL) == those_inside)
            PUSH(plan->mounts, (view_mount){MOUNT_WRITABLE, path, path});
    }
}

static void add_project(view_plan *plan, const workspace *workspace) {
    const snapshot *snapshot = workspace->snapshot;
    const char *above = path_in(snapshot->root, ".."), *shared = shared_path(snapshot, "");
    PUSH(plan->mounts, (view_mount){MOUNT_EXPECTED, above, above});
    PUSH(plan->mounts, (view_mount){MOUNT_WRITABLE, workspace->copy, snapshot->root});
    for (size_t i = 0; i < snapshot->in_place.count; i++) {
        const char *folder = snapshot->in_place.items[i];
        PUSH(plan->mounts, (view_mount){MOUNT_LAYERED, folder, folder});
    }
    PUSH(plan->mounts, (view_mount){MOUNT_READ_ONLY, shared, path_for_tests(snapshot, shared)});
    for (size_t i = 0; i < snapshot->private_folders.count; i++) {
        const char *folder = path_in(workspace->folder, snapshot->private_folders.items[i].name);
        PUSH(plan->mounts, (view_mount){MOUNT_WRITABLE, folder, path_for_tests(snapshot, folder)});
    }
}

/* The run's temporary folder is hidden too, as another worker's copy may hold a hidden file. */
static void add_hidden(view_plan *plan, const snapshot *snapshot) {
    const char *shared = shared_path(snapshot, "");
    name_list hidden = snapshot->isolation.hidden;
    for (size_t i = 0; i <= hidden.count; i++) {
        const char *path = i < hidden.count ? hidden.items[i] : snapshot->scratch;
        if (!has_own_path(snapshot) || !path_within(snapshot->root, path) ||
            is_within_any(snapshot->in_place, path))
            PUSH(plan->mounts, (view_mount){MOUNT_HIDDEN, path, path});
    }
    if (!has_own_path(snapshot))
        PUSH(plan->mounts, (view_mount){MOUNT_READ_ONLY, shared, shared});
}

/* The copy covers the real project, even in a folder that may really be written. */
static view_plan plan_of(const workspace *workspace) {
    const isolation *isolation = &workspace->snapshot->isolation;
    view_plan plan = {.megabytes = isolation->layer_megabytes, .is_offline = isolation->is_offline};
    add_writable(&plan, workspace->snapshot, false);
    if (has_own_path(workspace->snapshot)) {
        add_project(&plan, workspace);
    } else {
        PUSH(plan.mounts, (view_mount){MOUNT_WRITABLE, workspace->folder, workspace->folder});
        PUSH(plan.mounts, (view_mount){MOUNT_WRITABLE, workspace->pipe, workspace->pipe});
    }
    add_writable(&plan, workspace->snapshot, true);
    if (isolation->hidden.count > 0)
        add_hidden(&plan, workspace->snapshot);
    return plan;
}

workspace *open_workspace(const snapshot *snapshot, const char *name, sx_error *error) {
    workspace *made = NEW(workspace);
    *made = (workspace){snapshot, .folder = path_in(snapshot->scratch, name),
                        .model = snapshot->folder};
    made->copy = format("%s/" TOP_FOLDER "%s", made->folder, snapshot->root);
    made->root = has_own_path(snapshot) ? snapshot->root : made->copy;
    /* A pipe can be written to even where the files are read-only. */
    made->pipe = shared_path(snapshot, format("%s.events", name));
    if ((mkfifo(made->pipe, S_IRUSR | S_IWUSR) != 0 && errno != EEXIST &&
         !io_error(error, made->pipe)) ||
        !workspace_restore(made, error))
        return NULL;
    made->environment = environment_of(made, "").items;
    bool is_open = open_sandbox(snapshot->isolation.method, plan_of(made), &made->sandbox, error);
    return is_open ? made : NULL;
}

void close_workspace(workspace *workspace) {
    if (workspace)
        close_sandbox(&workspace->sandbox);
}

program program_in(const workspace *workspace, const char *const *arguments) {
    return (program){arguments, workspace->root, workspace->environment,
                     .confinement = workspace->sandbox.confinement};
}

program with_events(const workspace *workspace, program program) {
    program.pipe = workspace->pipe;
    program.environment =
        environment_of(workspace, path_for_tests(workspace->snapshot, workspace->pipe)).items;
    return program;
}

static bool take_back_files_put(workspace *workspace, sx_error *error) {
    const char *model = format("%s/" TOP_FOLDER "%s", workspace->model, workspace->snapshot->root);
    for (size_t i = 0; i < workspace->files_put.count; i++) {
        const char *path = workspace->files_put.items[i];
        if (!mirror_tree(path_in(model, path), path_in(workspace->copy, path),
                         workspace->restored_at, error))
            return false;
    }
    overlook_changes(&workspace->others);
    return true;
}

static bool restore_each_file(workspace *workspace, sx_error *error) {
    if (!mirror_tree(workspace->model, workspace->folder, workspace->restored_at, error))
        return false;
    clock_gettime(CLOCK_REALTIME_COARSE, &workspace->restored_at);
    watch_folder(&workspace->others, workspace->folder);
    return true;
}

bool workspace_restore(workspace *workspace, sx_error *error) {
    bool is_as_left = is_untouched(&workspace->others);
    bool is_restored = (is_as_left ? take_back_files_put : restore_each_file)(workspace, error) &&
                       clean_sandbox(&workspace->sandbox, error);
    workspace->files_put = (name_list){0};
    workspace->was_written = !is_as_left || workspace->sandbox.was_written;
    return is_restored;
}

bool workspace_follow(workspace *workspace, const char *model, sx_error *error) {
    workspace->model = model;
    return restore_each_file(workspace, error) && workspace_restore(workspace, error);
}

bool workspace_put(workspace *workspace, const char *path, sx_text text, sx_error *error) {
    const char *file = path_in(workspace->copy, path);
    if (!real_path_within(workspace->copy, folder_of(file)))
        return set_error(error, SX_E_IO, path, "a link leads out of the project's copy");
    bool is_all_known = is_untouched(&workspace->others);
    if (!replace_file(file, text, error))
        return false;
    PUSH(workspace->files_put, path);
    if (is_all_known)
        overlook_changes(&workspace->others);
    return true;
}

bool workspace_prepare(workspace *workspace, const char *path, sx_text text, sx_error *error) {
    return workspace_restore(workspace, error) &&
           (!path || workspace_put(workspace, path, text, error));
}

sx_text with_real_paths(const snapshot *snapshot, sx_text log) {
    buffer tidy = {0};
    const char *at = log.bytes, *end = at + log.length;
    size_t length = strlen(snapshot->scratch);
    for (const char *found; (found = memmem(at, end - at, snapshot->scratch, length));) {
        const char *name_end =
            found + length < end ? memchr(found + length + 1, '/', end - found - length - 1) : NULL;
        bool is_copy =
            name_end && text_starts_with(text_between(name_end, end), "/" TOP_FOLDER "/");
        put_text(&tidy, text_between(at, is_copy ? found : found + length));
        at = is_copy ? name_end + strlen("/" TOP_FOLDER) : found + length;
    }
    put_text(&tidy, text_between(at, end));
    return buffer_text(&tidy);
}
