#include "runner/warm_tree.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "os/tree.h"
#include "runner/chain.h"

/* ---- Build products ---------------------------------------------------------------------- */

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

/* ---- What a mutant makes stale ----------------------------------------------------------- */

#define TRANSFORMERS                                                                               \
    "syntax-case define-macro defmacro er-macro-transformer ir-macro-transformer eval-when "       \
    "sc-macro-transformer rsc-macro-transformer begin-for-syntax define-for-syntax meta"
#define CONTAINERS "library define-library module begin"

static bool has_transformer(const sx_node *node) {
    for (size_t i = 0; i < sx_length(node); i++)
        if (has_transformer(node->items[i]))
            return true;
    return sx_is_one_of(node, TRANSFORMERS) ||
           (sx_is_form(node, "define-syntax") && !sx_is_form(sx_item(node, 2), "syntax-rules"));
}

/* Guile renames with a pair of names, in the lists of a module's header. */
static bool renames(const sx_node *node, bool is_in_header) {
    is_in_header |=
        sx_is_one_of(sx_item(node, 0), "import export use-modules define-module re-export");
    for (size_t i = 0; i < sx_length(node); i++)
        if (renames(node->items[i], is_in_header))
            return true;
    return is_in_header && (sx_is(node, SX_DOTTED) || sx_is_one_of(node, "prefix rename") ||
                            sx_is_keyword(node, "prefix") || sx_is_keyword(node, "renamer"));
}

static bool may_hide_callers(const project *project) {
    bool has_macros = false, has_renaming = false;
    for (size_t i = 0; i < project->files.count; i++) {
        const sx_source *source = project->files.items[i]->source;
        has_macros |= source && has_transformer(source->forms);
        has_renaming |= source && renames(source->forms, false);
    }
    return has_macros && has_renaming;
}

static bool mentions_one_of(const sx_node *node, const node_map *names) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        if (mentions_one_of(node->items[i], names))
            return true;
    return node->kind == SX_SYMBOL && node_map_find(names, node);
}

static bool add_defined_name(node_map *names, const sx_node *definition) {
    const sx_node *name = sx_item(definition, 1);
    while (sx_is_pair(name))
        name = name->items[0];
    return sx_is(name, SX_SYMBOL) && node_map_add(names, name)->number++ == 0;
}

/* Adds the names of the definitions that lead to these. Returns false if a macro's code may. */
static bool add_callers(const sx_node *forms, node_map *names) {
    for (size_t i = 0; i < sx_length(forms); i++) {
        const sx_node *form = forms->items[i];
        if (sx_is_one_of(sx_item(form, 0), CONTAINERS)) {
            if (!add_callers(form, names))
                return false;
        } else if (mentions_one_of(form, names)) {
            if (has_transformer(form))
                return false;
            if (looks_like_definition(form))
                add_defined_name(names, form);
        }
    }
    return true;
}

static const sx_node *outermost_definition(const sx_node *node) {
    while (node->parent->parent && !sx_is_one_of(node->parent->items[0], CONTAINERS))
        node = node->parent;
    return sx_is_one_of(sx_item(node, 0), "define define* define-public define*-public") ? node
                                                                                         : NULL;
}

/* Whether the mutant is in a plain definition, which no macro can call. */
static bool is_run_time_only(const project *project, const mutant *mutant) {
    const sx_node *definition = outermost_definition(mutant->mutation.node);
    node_map names = {0};
    if (!definition || sx_source_dialect(mutant->source) == SX_RACKET ||
        definition == mutant->mutation.node || !add_defined_name(&names, definition))
        return false;
    if (may_hide_callers(project))
        return false;
    for (size_t before = 0; before < names.count;) {
        before = names.count;
        for (size_t i = 0; i < project->files.count; i++)
            if (project->files.items[i]->source &&
                !add_callers(project->files.items[i]->source->forms, &names))
                return false;
    }
    return true;
}

static bool includes(const sx_node *node, const char *name) {
    bool is_inclusion =
        sx_is(sx_item(node, 0), SX_SYMBOL) && text_contains(node_text(node->items[0]), "include");
    for (size_t i = 0; i < sx_length(node); i++)
        if (includes(node->items[i], name) ||
            (is_inclusion && sx_is(node->items[i], SX_STRING) &&
             text_starts_with(text_of(name), file_name_of(string_of(node_text(node->items[i]))))))
            return true;
    return false;
}

static void add_includers(const project *project, const char *path, name_list *stale) {
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        if (file->source && !has_name(*stale, file->path) &&
            includes(file->source->forms, file_name_of(path))) {
            PUSH(*stale, file->path);
            add_includers(project, file->path, stale);
        }
    }
}

name_list includers_of(const project *project, const char *path) {
    name_list includers = {0};
    add_includers(project, path, &includers);
    return includers;
}

name_list stale_with(const project *project, const trial *trial) {
    if (trial->mutant && is_run_time_only(project, trial->mutant))
        return includers_of(project, trial->path);
    name_list sources = {0};
    for (size_t i = 0; i < project->files.count; i++)
        if (project->files.items[i]->is_source)
            PUSH(sources, project->files.items[i]->path);
    return sources;
}
