#include "run/project.h"

#include "base/file.h"
#include "base/hash.h"
#include "corpus/files.h"

/* With these a program can reach a source that it does not name. */
#define LOADING_WORDS                                                                              \
    "dynamic-require dynamic-require-for-syntax dynamic-place dynamic-place* namespace-require "   \
    "load load-relative load/use-compiled load/cd eval eval-syntax make-evaluator "                \
    "make-module-evaluator system system* system/exit-code system*/exit-code process process* "    \
    "process/ports process*/ports subprocess directory-list in-directory find-files fold-files "   \
    "glob in-glob path-replace-extension path-add-extension multi-in path-up relative-in"

bool mentions_any(const sx_node *node, const char *symbols) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        if (mentions_any(node->items[i], symbols))
            return true;
    return sx_is_one_of(node, symbols);
}

project_file *file_at(const project *project, const char *path) {
    const node_map_entry *entry = node_map_find(&project->by_path, sx_bytes(text_of(path)));
    return entry ? entry->pointer : NULL;
}

/* A file too large to read counts as changed when its size or time is another. */
static uint64_t hash_of(const char *place, sx_text *text) {
    struct stat status = {0};
    sx_error error;
    if (stat(place, &status) != 0 || !S_ISREG(status.st_mode))
        return hash_text(text_of(link_target(place) ? link_target(place) : ""));
    if (read_file(place, SOURCE_SIZE_LIMIT, text, &error))
        return hash_add(hash_text(*text), status.st_mode & S_IXUSR);
    return hash_add(hash_add(status.st_size, status.st_mtim.tv_sec), status.st_mtim.tv_nsec);
}

/* What lies behind a link that leads out of the project is not in the snapshot. */
static const char *place_of(const project *project, const char *path) {
    const char *copy = path_in(project->snapshot->copy, path);
    return real_path(folder_of(copy)) ? copy : path_in(project->root, path);
}

static project_file *add_file(project *project, const char *path) {
    enum { LARGEST_DATA_TEXT = 1 << 18 };
    project_file *file = NEW(project_file);
    sx_error error;
    *file = (project_file){.path = path,
                           .number = project->files.count,
                           .text = text_of(""),
                           .is_source = is_source_name(path)};
    uint64_t contents = hash_of(place_of(project, path), &file->text);
    file->hash = hash_add(hash_text(text_of(path)), contents);
    if (file->is_source)
        file->source = sx_read_text(path, file->text, SX_DETECT, &error);
    else if (file->text.length > LARGEST_DATA_TEXT)
        file->text = text_of("");
    PUSH(project->files, file);
    node_map_add(&project->by_path, sx_bytes(text_of(path)))->pointer = file;
    return file;
}

static void add_folder(project *project, const char *prefix) {
    name_list names = names_in(format("%s/%s", project->snapshot->copy, prefix));
    for (size_t i = 0; i < names.count; i++) {
        const char *path = format("%s%s", prefix, names.items[i]);
        const char *place = format("%s/%s", project->snapshot->copy, path);
        if (is_folder(place) && !link_target(place))
            add_folder(project, format("%s/", path));
        else
            add_file(project, path);
    }
}

/* Adds it if it lies outside the project, or behind a link. */
static project_file *file_named(project *project, const project_file *by, const char *name) {
    const char *place = path_in(folder_of(path_in(project->root, by->path)), name);
    const char *within = path_within(project->root, place), *path = within ? within : place;
    project_file *known = file_at(project, path);
    return known || !is_plain_file(place) ? known : add_file(project, path);
}

/* The text is searched, not the tree: a header may name a file too, and not every source is read.
 */
static void find_named(project *project, project_file *file) {
    const char *end = file->text.bytes + file->text.length;
    for (const char *quote = memchr(file->text.bytes, '"', file->text.length), *next;
         quote && (next = memchr(quote + 1, '"', end - quote - 1)); quote = next) {
        const char *name = string_of(text_between(quote + 1, next));
        bool is_code =
            is_source_name(name) && !text_ends_with(text_between(file->text.bytes, quote), "(lib ");
        project_file *named =
            is_code || strncmp(name, "../", 3) == 0 ? file_named(project, file, name) : NULL;
        if (named)
            PUSH(file->named, named);
        file->may_load_any |= is_code && !named;
    }
}

/* Such a file is another's too, under a name that its users do not spell. */
static bool is_behind_link(const project *project, const project_file *file) {
    const char *place = path_in(project->snapshot->copy, file->path), *real = real_path(place);
    return real && path_within(project->snapshot->copy, real) && strcmp(real, place) != 0;
}

project_file *file_of_module(const project *project, const sx_node *symbol) {
    if (!sx_is_symbol(symbol, NULL) || project->collections.count == 0)
        return NULL;
    const char *name = string_of(sx_text_of(symbol));
    const char *module = format(strchr(name, '/') ? "%s.rkt" : "%s/main.rkt", name);
    for (size_t i = 0; i < project->collections.count; i++) {
        collection next = project->collections.items[i];
        const char *rest = *next.name ? path_within(next.name, module) : module;
        const char *path = rest ? path_within(project->root, path_in(next.folder, rest)) : NULL;
        if (path && file_at(project, path))
            return file_at(project, path);
    }
    return NULL;
}

static void find_modules(const project *project, project_file *file, const sx_node *node) {
    project_file *named = file_of_module(project, node);
    if (named)
        PUSH(file->named, named);
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        find_modules(project, file, node->items[i]);
}

/* Whether it may reach the project's collections in other ways than by such a symbol. */
static bool hides_modules(const project *project, const sx_source *source) {
    for (size_t i = 0; i < project->collections.count; i++)
        if (!path_within(project->root, project->collections.items[i].folder))
            return true;
    const sx_node *language = source->language;
    if (!sx_is_symbol(language, NULL) || project->collections.count == 0)
        return project->collections.count > 0;
    const sx_node *reader = sx_symbol(format("%s/lang/reader", string_of(sx_text_of(language))));
    return file_of_module(project, language) || file_of_module(project, reader) ||
           mentions_any(source->forms, "lib");
}

static void study(project *project, project_file *file) {
    const sx_source *source = file->source;
    file->may_load_any = !source || sx_source_dialect(source) != SX_RACKET ||
                         mentions_any(source->forms, LOADING_WORDS) ||
                         is_behind_link(project, file) || hides_modules(project, source);
    find_named(project, file);
    if (source)
        find_modules(project, file, source->forms);
}

void find_dependencies(project *project) {
    for (size_t i = 0; i < project->files.count; i++)
        if (project->files.items[i]->is_source)
            study(project, project->files.items[i]);
}

project *read_project(const snapshot *snapshot) {
    project *made = NEW(project);
    *made = (project){.root = snapshot->root, .snapshot = snapshot};
    add_folder(made, "");
    return made;
}

/* False if it may load any. */
static bool mark_loaded(const project_file *file, bool *is_loaded) {
    if (is_loaded[file->number])
        return true;
    is_loaded[file->number] = true;
    for (size_t i = 0; i < file->named.count; i++)
        if (!mark_loaded(file->named.items[i], is_loaded))
            return false;
    return !file->may_load_any;
}

const bool *files_loaded_by(const project *project, const char *path) {
    bool *is_loaded = alloc_bytes(project->files.count + 1);
    const project_file *file = file_at(project, path);
    memset(is_loaded, false, project->files.count);
    if (!file || !file->is_source || !mark_loaded(file, is_loaded))
        memset(is_loaded, true, project->files.count);
    return is_loaded;
}
