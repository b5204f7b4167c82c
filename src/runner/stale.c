/* Finds the files whose compiled code a mutant makes stale. */
#include <ctype.h>

#include "runner/warm_tree.h"

#define TRANSFORMERS                                                                               \
    "syntax-case define-macro defmacro er-macro-transformer ir-macro-transformer eval-when "       \
    "sc-macro-transformer rsc-macro-transformer begin-for-syntax define-for-syntax meta"
#define INTERFACES "import export use-modules define-module re-export"
#define CONTAINERS "library define-library module begin"

static bool has_transformer(const sx_node *node) {
    for (size_t i = 0; i < sx_length(node); i++)
        if (has_transformer(node->items[i]))
            return true;
    return sx_is_one_of(node, TRANSFORMERS) ||
           (sx_is_form(node, "define-syntax") && !sx_is_form(sx_item(node, 2), "syntax-rules"));
}

/* An import may give a name a prefix. */
static bool is_one_of_names(const sx_node *node, const node_map *names) {
    for (size_t start = 0; node->kind == SX_SYMBOL && start < node->length; start++) {
        sx_text end = {node->bytes + start, node->length - start};
        if ((start == 0 || ispunct((unsigned char)node->bytes[start - 1])) &&
            node_map_find(names, new_atom(SX_SYMBOL, end)))
            return true;
    }
    return false;
}

static bool mentions_one_of(const sx_node *node, const node_map *names) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        if (mentions_one_of(node->items[i], names))
            return true;
    return is_one_of_names(node, names);
}

/* A transformer does not run what its templates hold. */
static bool evaluates_one_of(const sx_node *node, const node_map *names, bool is_in_template) {
    if (sx_is_one_of(sx_item(node, 0), "syntax quasisyntax unsyntax unsyntax-splicing"))
        is_in_template = sx_is_one_of(node->items[0], "syntax quasisyntax");
    for (size_t i = sx_is_form(node, "define-syntax") ? 2 : 0;
         has_items(node) && i < slot_count(node); i++)
        if (evaluates_one_of(node->items[i], names, is_in_template))
            return true;
    return !is_in_template && is_one_of_names(node, names);
}

/* An import or an export renames with a pair of names. */
static void add_other_names(const sx_node *node, node_map *names) {
    bool is_pair = has_items(node) && slot_count(node) == 2 && node->items[0]->kind == SX_SYMBOL &&
                   node->items[1]->kind == SX_SYMBOL && mentions_one_of(node, names);
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        if (is_pair)
            node_map_add(names, node->items[i]);
        else
            add_other_names(node->items[i], names);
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
        } else if (sx_is_one_of(sx_item(form, 0), INTERFACES)) {
            add_other_names(form, names);
        } else if (mentions_one_of(form, names)) {
            if (has_transformer(form) && evaluates_one_of(form, names, false))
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
