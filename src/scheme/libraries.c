/* Finds which file holds each of a project's libraries, and from that the load path. */
#include "scheme/scheme.h"

#define AKKU_FOLDER ".akku/lib"

typedef struct {
    name_list load_path;
    file_list misplaced; /* The load path does not lead to these libraries. */
    const scheme *scheme;
    scheme_kinds kinds;
} library_index;

/* ---- Names ------------------------------------------------------------------------------- */

/* A version is left out, and (srfi 1) and (srfi :1 lists) are both Guile's (srfi srfi-1). */
static const char *library_name(const sx_node *list) {
    buffer name = {0};
    for (size_t i = 0; i < sx_length(list) && !has_items(list->items[i]); i++) {
        const char *part = sx_write(list->items[i], SX_RACKET).bytes;
        bool is_number = i == 1 && sx_is_form(list, "srfi") && matches_one_of(part, "[0-9]* :*");
        if (is_number && *part == ':')
            return format("srfi/srfi-%s", part + 1);
        put_format(&name, "%s%s%s", i > 0 ? "/" : "", is_number ? "srfi-" : "", part);
    }
    return buffer_text(&name).bytes;
}

static const char *name_in_import(const sx_node *set) {
    bool is_wrapped = sx_is_one_of(sx_item(set, 0), "only except prefix rename for library") &&
                      sx_is_pair(sx_item(set, 1));
    if (is_wrapped || sx_is_pair(sx_item(set, 0)))
        return name_in_import(set->items[is_wrapped]);
    return library_name(set);
}

static void add_forms(form_list *found, const sx_node *list, const char *heads) {
    for (size_t i = 0; i < sx_length(list); i++) {
        const sx_node *form = list->items[i];
        if (sx_is_one_of(sx_item(form, 0), heads))
            PUSH(*found, form);
        if (sx_is_one_of(sx_item(form, 0), "library define-library cond-expand begin") ||
            sx_is_form(list, "cond-expand"))
            add_forms(found, form, heads);
    }
}

static form_list forms_headed(const sx_source *source, const char *heads) {
    form_list found = {0};
    add_forms(&found, source->forms, heads);
    return found;
}

form_list import_forms(const sx_source *source) { return forms_headed(source, "import"); }

name_list imported_names(const sx_source *source) {
    form_list forms = forms_headed(source, "import use-modules define-module");
    name_list names = {0};
    for (size_t i = 0; i < forms.count; i++) {
        const sx_node *form = forms.items[i];
        for (size_t k = 1; k < form->length; k++)
            if (!sx_is_form(form, "define-module") ||
                sx_is_keyword(form->items[k - 1], "use-module") ||
                sx_is_keyword(form->items[k - 1], "autoload"))
                PUSH(names, name_in_import(form->items[k]));
    }
    return names;
}

/* Gives NULL unless the file starts a library or module that this Scheme takes. */
static const sx_node *declared_name(const project_file *file, const scheme *scheme) {
    const char *heads = scheme->has_r7rs ? "library define-library define-module" : "library";
    for (size_t i = 0; is_scheme(file) && i < sx_length(file->source->forms); i++) {
        const sx_node *form = file->source->forms->items[i];
        if (sx_is_one_of(sx_item(form, 0), heads) && sx_is_pair(sx_item(form, 1)))
            return form->items[1];
    }
    return NULL;
}

/* ---- Places ------------------------------------------------------------------------------ */

/* Gives the folder from which the name leads to the file, or NULL. An R6RS library's name often
 * starts with that of the project's own folder. */
static const char *folder_for(const project *project, const project_file *file,
                              const scheme *scheme) {
    const sx_node *name = declared_name(file, scheme);
    buffer spelled = {0};
    for (size_t i = 0; i < name->length && !has_items(name->items[i]); i++)
        put_format(&spelled, "/%s", sx_write(name->items[i], SX_RACKET).bytes);
    const char *ending = scheme->has_r7rs ? format("/%s", library_name(name)) : spelled.bytes;
    const char *top = format("/%s", file_name_of(project->root));
    char *stem = (char *)format("%s/%s", top, file->path);
    *strchrnul(strrchr(stem, '/'), '.') = '\0';
    if (!ending || !text_ends_with(text_of(stem), ending))
        return NULL;
    stem[strlen(stem) - strlen(ending)] = '\0';
    return *stem ? path_within(top, stem) : "..";
}

/* Of two files for one library, an R7RS one comes first, and then one in its right place. */
static project_file *file_of_library(const project *project, const node_map *by_name,
                                     const char *name, const scheme *scheme) {
    const node_map_entry *entry = node_map_find(by_name, sx_bytes(text_of(name)));
    const file_list *files = entry ? entry->pointer : &(file_list){0};
    project_file *best = NULL;
    int best_rank = -1;
    for (size_t i = 0; i < files->count; i++) {
        project_file *file = files->items[i];
        int rank =
            2 * has_extension(file->path, ".sld") + (folder_for(project, file, scheme) != NULL);
        best = rank > best_rank ? file : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    return best;
}

static node_map files_by_name(const project *project, const scheme *scheme) {
    node_map by_name = {0};
    for (size_t i = 0; i < project->files.count; i++) {
        project_file *file = project->files.items[i];
        const sx_node *name = file->path[0] == '/' ? NULL : declared_name(file, scheme);
        if (!name)
            continue;
        node_map_entry *entry = node_map_add(&by_name, sx_bytes(text_of(library_name(name))));
        file_list *files = entry->pointer = entry->pointer ? entry->pointer : NEW(file_list);
        PUSH(*files, file);
    }
    return by_name;
}

static bool has_file(file_list files, const project_file *file) {
    for (size_t i = 0; i < files.count; i++)
        if (files.items[i] == file)
            return true;
    return false;
}

static void add_place(const project *project, library_index *index, project_file *library,
                      const scheme *scheme) {
    const char *folder = folder_for(project, library, scheme);
    if (folder && !has_name(index->load_path, folder))
        PUSH(index->load_path, folder);
    if (!folder && scheme->has_r7rs && !has_file(index->misplaced, library))
        PUSH(index->misplaced, library);
}

static void add_loaded(const project *project, project_file *file, const sx_node *node) {
    bool loads = sx_is_one_of(sx_item(node, 0), "load include include-ci primitive-load "
                                                "load-from-path include-from-path");
    for (size_t i = 0; i < sx_length(node); i++) {
        const char *path =
            loads && sx_is(node->items[i], SX_STRING) ? string_of(node_text(node->items[i])) : NULL;
        project_file *loaded = path ? file_beside(project, file, path) : NULL;
        if (loaded || (path && (loaded = file_at(project, tidy_path(path)))))
            PUSH(file->runs, loaded);
        add_loaded(project, file, node->items[i]);
    }
}

void find_libraries(project *project, const scheme *scheme) {
    node_map by_name = files_by_name(project, scheme);
    library_index *index = NEW(library_index);
    index->scheme = scheme;
    index->kinds = kinds_in(project);
    PUSH(index->load_path, "");
    for (size_t i = 0; i < project->files.count; i++) {
        project_file *file = project->files.items[i];
        name_list imports = is_scheme(file) ? imported_names(file->source) : (name_list){0};
        for (size_t k = 0; k < imports.count; k++) {
            project_file *library = file_of_library(project, &by_name, imports.items[k], scheme);
            if (library && library != file) {
                PUSH(file->runs, library);
                add_place(project, index, library, scheme);
            }
        }
        if (is_scheme(file))
            add_loaded(project, file, file->source->forms);
        file->test_runs = file->runs;
    }
    if (is_folder(path_in(project->root, AKKU_FOLDER)) && !has_name(index->load_path, AKKU_FOLDER))
        PUSH(index->load_path, AKKU_FOLDER);
    project->libraries = index;
}

const scheme *scheme_of(const project *project) {
    return ((const library_index *)project->libraries)->scheme;
}

scheme_kinds kinds_of(const project *project) {
    return ((const library_index *)project->libraries)->kinds;
}

const char *path_from_folder(const char *folder, const char *path) {
    const char *inner = *folder ? path_within(folder, path) : path;
    if (inner)
        return *inner ? inner : ".";
    return tidy_path(format("../%s", path_from_folder(folder_of(folder), path)));
}

name_list load_path_of(const project *project, const char *root, const char *folder) {
    const library_index *index = project->libraries;
    name_list folders = {0};
    for (size_t i = 0; i < index->load_path.count; i++)
        PUSH(folders, root ? path_in(root, index->load_path.items[i])
                           : path_from_folder(folder, index->load_path.items[i]));
    return folders;
}

static void add_preloads(const library_index *index, const project_file *file, bool *is_seen,
                         name_list *paths) {
    for (size_t i = 0; i < file->runs.count; i++) {
        const project_file *next = file->runs.items[i];
        if (is_seen[next->number])
            continue;
        is_seen[next->number] = true;
        add_preloads(index, next, is_seen, paths);
        if (has_file(index->misplaced, next))
            PUSH(*paths, next->path);
    }
}

name_list preloads_of(const project *project, const char *path) {
    name_list paths = {0};
    if (file_at(project, path))
        add_preloads(project->libraries, file_at(project, path),
                     NEW_ARRAY(bool, project->files.count), &paths);
    return paths;
}
