/* Works out what a language, a require or an import brings into scope. */
#include "analysis/analysis.h"
#include "analysis/scope.h"

static bool is_named_like(const sx_node *language, const char *prefix) {
    return sx_is(language, SX_SYMBOL) && text_starts_with(sx_text_of(language), prefix);
}

static family family_of(const sx_node *language) {
    if (is_named_like(language, "typed/") && !text_ends_with(node_text(language), "no-check"))
        return FOR_TYPED;
    if (is_named_like(language, "htdp/") || is_named_like(language, "lang/htdp-"))
        return FOR_TEACHING;
    return sx_is_one_of(language, "r5rs r6rs r7rs") ? FOR_SCHEME : FOR_RACKET;
}

static void import_library(scope *scope, const sx_node *name) {
    library_set found = find_library(name);
    scope->imported |= found;
    scope->is_open |= !found;
    /* The table has only the tests of these languages. */
    if (sx_is_one_of(name, "plai plai-typed plait"))
        scope->imported |= find_library(sx_symbol("plai/test-harness"));
}

static bool exports(library_set library, const char *name) {
    return find_known(sx_symbol(name))->exporters & library;
}

/* As a language, a library such as racket/unit has more than it exports. */
bool is_known_language(const sx_node *language) {
    library_set found = find_library(language);
    return exports(found, "define") || exports(found, "define-library");
}

static void enter_language(scope *scope, const sx_node *language) {
    import_library(scope, language);
    scope->is_open |= !is_known_language(language);
}

bool has_form_headed(const sx_node *forms, const char *heads) {
    for (size_t i = 0; i < forms->length; i++)
        if (sx_is_pair(forms->items[i]) && sx_is_one_of(forms->items[i]->items[0], heads))
            return true;
    return false;
}

/* A file with no module around it may be loaded into anything. */
static void enter_without_language(scope *scope, const sx_source *source) {
    const sx_node *forms = source->forms;
    bool is_racket = source->notation.dialect == SX_RACKET;
    bool is_guile =
        source->notation.dialect == SX_GUILE || has_form_headed(forms, "define-module use-modules");
    scope->family = is_racket ? FOR_RACKET : FOR_SCHEME;
    import_library(scope, sx_symbol(is_racket ? "racket" : is_guile ? "guile" : "program"));
    if (!is_racket && !is_guile && !has_form_headed(forms, "define-library library import"))
        import_library(scope, sx_symbol("loaded"));
    scope->is_open =
        is_racket || !has_form_headed(forms, "define-library library import define-module");
}

scope scope_of_language(const sx_source *source) {
    scope made = {.file = source->name, .family = family_of(source->language)};
    load_table();
    if (source->language)
        enter_language(&made, source->language);
    else
        enter_without_language(&made, source);
    /* DrRacket's teachpacks are named in the header, which is no part of the tree. */
    if (is_named_like(source->language, "lang/htdp-"))
        made.is_open |= !text_contains(source->text, "(teachpacks ())");
    return made;
}

bool import_language(scope *scope, const sx_node *language) {
    if (sx_is_false(language))
        return true;
    enter_language(scope, language);
    return is_known_language(language) && family_of(language) == scope->family;
}

/* `item` is a name, [outer inner] or Guile's (outer . inner). */
static void import_one(scope *scope, library_set library, const sx_node *item, sx_span span) {
    const sx_node *outer = item, *inner = item;
    if (sx_is_pair(item) && slot_count(item) == 2) {
        outer = item->items[0];
        inner = item->items[1];
    }
    if (outer->kind != SX_SYMBOL || inner->kind != SX_SYMBOL)
        return;
    const known_name *known = find_known(outer);
    bind_name(scope, inner,
              (binding){span.start, span.end, BINDS_UNKNOWN, known && known->exporters & library,
                        known, .binder = inner});
}

static void import_each(scope *scope, library_set library, const sx_node *list, size_t first,
                        sx_span span) {
    for (size_t i = first; i < sx_length(list); i++)
        import_one(scope, library, list->items[i], span);
}

/* Reads Guile's ((srfi srfi-1) #:select (fold) #:prefix s:). */
static void import_guile_interface(scope *scope, const sx_node *specification, sx_span span) {
    const sx_node *selected = NULL;
    for (size_t i = 1; i + 1 < specification->length; i += 2) {
        if (!sx_is_keyword(specification->items[i], "select")) {
            scope->is_open = true;
            return;
        }
        selected = specification->items[i + 1];
    }
    if (selected)
        import_each(scope, find_library(specification->items[0]), selected, 0, span);
    else
        import_library(scope, specification->items[0]);
}

void import_names(scope *scope, const sx_node *specification, sx_span span) {
    const sx_node *head = sx_is(specification, SX_LIST) ? sx_item(specification, 0) : NULL;
    const sx_node *inner = head ? sx_item(specification, 1) : NULL;
    if (sx_is_pair(head)) {
        import_guile_interface(scope, specification, span);
    } else if (inner && sx_is_one_of(head, "only-in only")) {
        import_each(scope, find_library(inner), specification, 2, span);
    } else if (inner && sx_is_one_of(head, "rename-in rename except-in except")) {
        import_names(scope, inner, span);
        /* A name that is left out may come from anywhere else. */
        bool renames = sx_is_one_of(head, "rename-in rename");
        import_each(scope, renames ? find_library(inner) : 0, specification, 2, span);
    } else if (sx_is_one_of(head, "combine-in for-syntax for-template")) {
        for (size_t i = 1; i < specification->length; i++)
            import_names(scope, specification->items[i], span);
    } else if (!sx_is_one_of(head, "prefix-in prefix for-label")) {
        import_library(scope, specification);
        import_own_module(scope, specification, span);
    }
}
