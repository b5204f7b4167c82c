#include "runner/warm_tree.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "os/tree.h"
#include "runner/chain.h"

typedef struct {
    const char *path; /* It is from the workspace's folder. */
    struct stat status;
} written_file;

typedef ARRAY(written_file) written_list;

static bool is_same_time(struct timespec a, struct timespec b) {
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static written_list new_files(const workspace *workspace) {
    written_list found = {0};
    for (folder_walk walk = start_walk(workspace->folder); next_in_walk(&walk);) {
        written_file next = {.path = path_within(workspace->folder, walk.at.path)};
        if (walk.at.type == DT_REG &&
            lstat(path_in(workspace->snapshot->folder, next.path), &next.status) != 0 &&
            lstat(walk.at.path, &next.status) == 0)
            PUSH(found, next);
    }
    return found;
}

/* Keeps the files that are still there, and have or have not been written again. */
static written_list those_rewritten(const workspace *workspace, written_list all,
                                    bool are_rewritten) {
    written_list kept = {0};
    for (size_t i = 0; i < all.count; i++) {
        written_file now = all.items[i];
        if (lstat(path_in(workspace->folder, now.path), &now.status) == 0 &&
            is_same_time(now.status.st_ctim, all.items[i].status.st_ctim) != are_rewritten)
            PUSH(kept, now);
    }
    return kept;
}

static bool passes(const cold_trial *t) {
    cold_trial again = *t;
    again.verdict = NEW(verdict);
    again.trial = &(trial){.caps = unmutated_caps(&t->setting->options)};
    bool has_passed = clean_sandbox(&t->workspace->sandbox, t->error) && t->run_tests(&again) &&
                      again.verdict->status == MUTANT_SURVIVED;
    add_common_inputs(t->setting->dependencies, again.verdict->inputs);
    return has_passed;
}

static bool copy_products(const workspace *workspace, written_list products, const char *tree,
                          sx_error *error) {
    bool is_copied = mirror_tree(workspace->snapshot->folder, tree, (struct timespec){0}, error);
    for (size_t i = 0; is_copied && i < products.count; i++) {
        written_file next = products.items[i];
        is_copied = make_folders(folder_of(path_in(tree, next.path)), error) &&
                    copy_file(path_in(workspace->folder, next.path), path_in(tree, next.path),
                              &next.status, error);
    }
    return is_copied;
}

static void touch_all(const workspace *workspace, const project *project) {
    struct timespec now[2];
    clock_gettime(CLOCK_REALTIME, &now[0]);
    now[1] = now[0];
    for (size_t i = 0; i < project->files.count; i++) {
        const char *place = path_in(workspace->copy, project->files.items[i]->path);
        if (real_path_within(workspace->copy, place))
            utimensat(AT_FDCWD, place, now, 0);
    }
}

/* A product is left alone by a second run, and is written again once the sources are newer. Any
 * other file is an output of the tests, and might hide that a mutant no longer writes it. */
const char *make_warm_tree(cold_trial *t, bool has_run) {
    workspace *place = t->workspace;
    const char *tree = format("%s.warm", place->folder);
    if (!has_run && !(workspace_restore(place, t->error) && passes(t)))
        return NULL;
    written_list products = new_files(place);
    if (products.count == 0 || !passes(t))
        return NULL;
    products = those_rewritten(place, products, false);
    if (products.count == 0 || !copy_products(place, products, tree, t->error))
        return NULL;
    touch_all(place, t->setting->tests.project);
    if (!passes(t))
        return NULL;
    written_list others = those_rewritten(place, products, false);
    for (size_t i = 0; i < others.count; i++)
        remove_tree(path_in(tree, others.items[i].path));
    bool is_sound =
        others.count < products.count && workspace_follow(place, tree, t->error) && passes(t);
    return workspace_follow(place, place->snapshot->folder, t->error) && is_sound ? tree : NULL;
}
