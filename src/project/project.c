#include "project/project.h"

#include <fcntl.h>

#include "base/file.h"
#include "base/hash.h"

project_file *file_at(const project *project, const char *path) {
    const node_map_entry *entry = node_map_find(&project->by_path, sx_bytes(text_of(path)));
    return entry ? entry->pointer : NULL;
}

uint64_t hash_of_file(const char *place, sx_text *text) {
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
    const char *copy = path_in(project->snapshot->copy, path), *real = path_in(project->root, path);
    return !real_path(copy) && real_path(real) ? real : copy;
}

uint64_t hash_of_contents(const project *project, const project_file *file) {
    return hash_of_file(place_of(project, file->path), &(sx_text){0});
}

void renew_time(const project *project, const project_file *file) {
    const char *copy = project->snapshot->copy;
    if (real_path_within(copy, path_in(copy, file->path)))
        utimensat(AT_FDCWD, path_in(copy, file->path), NULL, 0);
}

const sx_source *renamed_source(const sx_source *source, const char *name) {
    sx_source *renamed = NEW(sx_source);
    *renamed = *source;
    renamed->name = name;
    return renamed;
}

static project_file *add_file(project *project, const char *path, const sx_source *parsed) {
    project_file *file = NEW(project_file);
    sx_error error;
    *file = (project_file){.path = path,
                           .number = project->files.count,
                           .text = text_of(""),
                           .is_source = parsed || is_source_name(path)};
    uint64_t contents = file->is_source ? hash_of_file(place_of(project, path), &file->text) : 0;
    file->hash = hash_add(hash_text(text_of(path)), contents);
    file->outline = file->is_source ? whole_outline(path, contents) : NULL;
    if (parsed && text_equal(parsed->text, file->text))
        file->source = renamed_source(parsed, path);
    else if (file->is_source)
        file->source = sx_read_text(path, file->text, SX_DETECT, &error);
    PUSH(project->files, file);
    node_map_add(&project->by_path, sx_bytes(text_of(path)))->pointer = file;
    return file;
}

/* Finds the file that a source names, and adds one that is outside the project or behind a link. */
static project_file *file_named(project *project, const project_file *by, const char *name) {
    const char *place = path_in(folder_of(path_in(project->root, by->path)), name);
    const char *within = path_within(project->root, place), *path = within ? within : place;
    project_file *known = file_at(project, path);
    return known || !is_plain_file(place) ? known : add_file(project, path, NULL);
}

/* Other sources may load such a file under a name that differs from its own. */
static bool is_behind_link(const project *project, const project_file *file) {
    const char *place = path_in(project->snapshot->copy, file->path), *real = real_path(place);
    return real && path_within(project->snapshot->copy, real) && strcmp(real, place) != 0;
}

/* This searches the text, since a header may name a file too, and some sources have no tree. */
static void find_named(project *project, project_file *file) {
    const char *end = file->text.bytes + file->text.length;
    file->may_load_any = !file->source || is_behind_link(project, file);
    for (const char *quote = memchr(file->text.bytes, '"', file->text.length), *next;
         quote && (next = memchr(quote + 1, '"', end - quote - 1)); quote = next) {
        const char *name = string_of(text_between(quote + 1, next));
        bool is_code =
            is_source_name(name) && !text_ends_with(text_between(file->text.bytes, quote), "(lib ");
        project_file *named = is_code                         ? file_named(project, file, name)
                              : has_extension(name, ".scrbl") ? file_beside(project, file, name)
                                                              : NULL;
        if (named)
            PUSH(file->named, named);
        file->may_load_any |= is_code && !named;
    }
}

project *read_project(snapshot *snapshot, source_files parsed) {
    project *made = NEW(project);
    *made = (project){.root = snapshot->root, .snapshot = snapshot};
    node_map known = {0};
    for (size_t i = 0; i < parsed.count; i++)
        if (parsed.items[i].source)
            node_map_add(&known,
                         sx_bytes(text_of(path_from_root(made->root, parsed.items[i].path))))
                ->pointer = (void *)parsed.items[i].source;
    for (folder_walk walk = start_walk(snapshot->copy); next_in_walk(&walk);) {
        const char *path = path_within(snapshot->copy, walk.at.path);
        const node_map_entry *entry = node_map_find(&known, sx_bytes(text_of(path)));
        if (walk.at.type != DT_DIR)
            add_file(made, path, entry ? entry->pointer : NULL);
    }
    for (size_t i = 0; i < made->files.count; i++)
        if (made->files.items[i]->is_source)
            find_named(made, made->files.items[i]);
    return made;
}

/* Returns false if the file may load any other. */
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

project_file *file_beside(const project *project, const project_file *file, const char *name) {
    const char *folder = folder_of(path_in(project->root, file->path));
    const char *path = path_within(project->root, path_in(folder, name));
    return path ? file_at(project, path) : NULL;
}

bool mentions_any(const sx_node *node, const char *symbols) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        if (mentions_any(node->items[i], symbols))
            return true;
    return sx_is_one_of(node, symbols);
}
