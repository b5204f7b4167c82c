/* Finds the files that a Racket module may load, beyond those that it names by path. */
#include "base/file.h"
#include "racket/racket.h"

/* With these a program can reach a source that it does not name. */
#define LOADING_WORDS                                                                              \
    "dynamic-require dynamic-require-for-syntax dynamic-place dynamic-place* namespace-require "   \
    "load load-relative load/use-compiled load/cd eval eval-syntax make-evaluator "                \
    "make-module-evaluator system system* system/exit-code system*/exit-code process process* "    \
    "process/ports process*/ports subprocess directory-list in-directory find-files fold-files "   \
    "glob in-glob path-replace-extension path-add-extension multi-in path-up relative-in"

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

/* A manual runs the sections that it includes, each of which usually starts a line. */
static void find_sections(const project *project, project_file *manual) {
    const char *start = "\n@include-section[\"";
    sx_text text = text_of("");
    read_file(path_in(project->snapshot->copy, manual->path), SOURCE_SIZE_LIMIT, &text,
              &(sx_error){0});
    for (const char *at = text.bytes; !text_contains(text, "@;{") && (at = strstr(at, start));) {
        at += strlen(start);
        project_file *section =
            file_beside(project, manual, string_of((sx_text){at, strcspn(at, "\"")}));
        if (section)
            PUSH(manual->runs, section);
    }
    manual->test_runs = manual->runs;
}

/* Adds the project's modules that a `require` runs. Other specifications run nothing for sure. */
static void find_required(const project *project, const project_file *file, const sx_node *spec,
                          file_list *runs) {
    const sx_node *head = sx_item(spec, 0);
    project_file *found = file_of_module(project, spec);
    if (spec && spec->kind == SX_STRING)
        found = file_beside(project, file, string_of(sx_text_of(spec)));
    if (found)
        PUSH(*runs, found);
    if (sx_is_one_of(head, "only-in except-in rename-in prefix-in"))
        find_required(project, file, sx_item(spec, sx_is_symbol(head, "prefix-in") ? 2 : 1), runs);
    for (size_t i = 1; sx_is_one_of(head, "require combine-in") && i < sx_length(spec); i++)
        find_required(project, file, sx_item(spec, i), runs);
}

static void add_requires(const project *project, const project_file *file, const sx_node *forms,
                         file_list *runs) {
    for (size_t i = 0; i < sx_length(forms); i++)
        if (sx_is_form(sx_item(forms, i), "require"))
            find_required(project, file, sx_item(forms, i), runs);
}

/* Only `module+` is sure to run the module around it. */
static void find_runs(const project *project, project_file *file, const sx_node *forms) {
    bool runs_module = true;
    add_requires(project, file, forms, &file->runs);
    for (size_t i = 0; i < sx_length(forms); i++) {
        const sx_node *form = sx_item(forms, i);
        if (sx_is_one_of(sx_item(form, 0), "module module* module+") &&
            sx_is_symbol(sx_item(form, 1), "test")) {
            add_requires(project, file, form, &file->test_runs);
            runs_module = sx_is_form(form, "module+");
        }
    }
    if (runs_module)
        add_requires(project, file, forms, &file->test_runs);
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

void find_dependencies(project *project) {
    for (size_t i = 0; i < project->files.count; i++) {
        project_file *file = project->files.items[i];
        const sx_source *source = file->source;
        if (has_extension(file->path, ".scrbl"))
            find_sections(project, file);
        if (!source)
            continue;
        file->may_load_any |= sx_source_dialect(source) != SX_RACKET ||
                              mentions_any(source->forms, LOADING_WORDS) ||
                              hides_modules(project, source);
        find_modules(project, file, source->forms);
        file->settings.is_unseeded = mentions_any(source->forms, "make-pseudo-random-generator");
        find_runs(project, file, source->forms);
    }
}
