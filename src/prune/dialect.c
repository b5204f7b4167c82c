/* Finds mutations that make no sense in the file's dialect: they bring in another dialect's name,
 * or take a procedure for its namesake in another library. */
#include "base/file.h"
#include "prune/reasons.h"

static library_set exporters_of(const sx_node *name) {
    const known_name *known = find_known(name);
    return known ? known->exporters : 0;
}

static bool imports(const analysis *a, const char *library) {
    library_set all = find_library(sx_datum(library));
    return (a->scope.imported & all) == all;
}

static bool has(const char *library, const sx_node *name) {
    return exporters_of(name) & find_library(sx_datum(library));
}

/* A file that is loaded may get the old name from Guile or Chez Scheme itself. */
static bool comes_with(const analysis *a, const sx_node *old, const sx_node *new) {
    return exporters_of(old) & exporters_of(new) &&
           (a->scope.family != FOR_SCHEME ||
            (has("(guile)", old) <= has("(guile)", new) &&
             has("(chezscheme)", old) <= has("(chezscheme)", new)));
}

/* An unknown library is trusted with the new name only if the old one must have come from such a
 * library too, and some known one has both. */
const char *lacks_in_dialect(const analysis *a, const sx_node *old, const sx_node *new) {
    library_set exporters = exporters_of(new);
    meaning meant = meaning_at(&a->scope, new, old->start);
    if (!exporters || meant.binding || is_standard(meant) ||
        (a->scope.family != FOR_SCHEME && exporters & ~scheme_libraries()) ||
        node_map_find(&a->free_names, new))
        return NULL;
    const sx_node *name = old->kind == SX_SYMBOL ? old : sx_symbol("if");
    meaning before = meaning_at(&a->scope, name, old->start);
    return a->scope.is_open && !before.binding && !is_standard(before) && comes_with(a, name, new)
               ? NULL
           : a->scope.is_open ? "nothing shows that this file has the new name"
                              : LACKS_NAME;
}

static bool is_own(meaning meant) {
    return meant.referent == REFERS_TO_VARIABLE || meant.referent == REFERS_TO_MACRO;
}

/* In Racket and R6RS, `remove` takes an item and no predicate. */
static bool removes_by_predicate(const analysis *a, const sx_node *place) {
    meaning meant = meaning_at(&a->scope, sx_symbol("remove"), place->start);
    return a->scope.family == FOR_SCHEME &&
           (imports(a, "(srfi 1)") || meant.binding || !is_standard(meant));
}

static const char *swaps_namesake(const analysis *a, const sx_node *old, const sx_node *new) {
    if (find_known(old) && is_own(meaning_at(&a->scope, old, old->start)) &&
        !binding_at(&a->scope, new, old->start))
        return "the file gives this name a meaning of its own";
    if (sx_is_one_of(old, "filter filter! remove remove!") &&
        sx_is_one_of(new, "filter filter! remove remove!") &&
        sx_text_of(old).bytes[0] != sx_text_of(new).bytes[0] && !removes_by_predicate(a, old))
        return "`remove` takes no predicate here";
    bool has_comparison = old->position == 0 && old->parent->length > 3;
    return has_comparison && sx_is_one_of(new, "assv memv delv")
               ? "the call brings its own comparison"
               : NULL;
}

static bool is_procedure(const analysis *a, const sx_node *node) {
    return sx_is_one_of(sx_item(node, 0), "lambda λ cut") ||
           (node->kind == SX_SYMBOL && !binding_at(&a->scope, node, node->start) &&
            find_known(node));
}

static const sx_node *predicate_of_sort(const analysis *a, const sx_node *call) {
    for (size_t i = 1; i <= 2; i++)
        if (is_procedure(a, call->items[i]))
            return call->items[i];
    bool is_r6rs = imports(a, "(chezscheme)") ||
                   (has_extension(a->source->name, ".ss .sls .sps") && !imports(a, "(guile)"));
    bool is_first = a->scope.family == FOR_SCHEME && (is_r6rs || sx_is_form(call, "vector-sort"));
    return call->items[is_first ? 1 : 2];
}

const char *mistakes_procedure(const analysis *a, sx_mutation mutation) {
    const sx_node *old = mutation.node, *new = mutation.datum;
    if (mutation.operation != SX_REPLACE || mutation.other || presumed_role(old) == ROLE_DATA)
        return NULL;
    if (old->kind == SX_SYMBOL && new->kind == SX_SYMBOL && !new->parent)
        return swaps_namesake(a, old, new);
    return new->parent == old && old->length == 3 &&
                   sx_is_one_of(old->items[0], "sort sort! vector-sort") &&
                   new == predicate_of_sort(a, old)
               ? "this operand of the sort is its predicate"
               : NULL;
}

/* A macro that is named like a definition is presumed to take one as `define` does. */
bool is_docstring(const analysis *a, const sx_node *node) {
    const sx_node *form = node->parent;
    if (a->scope.family != FOR_SCHEME || node->kind != SX_STRING || is_last(node))
        return false;
    return is_in_body(node) ||
           (presumed_role(form) != ROLE_DATA &&
            (sx_is_one_of(form->items[0], "syntax-rules case-lambda case-lambda*") ||
             (node->position == 2 && sx_is_pair(form->items[1]) && looks_like_definition(form))));
}

bool names_culprit(const analysis *a, const sx_node *node) {
    const sx_node *quotation = node->parent;
    return a->scope.family == FOR_SCHEME && node->kind == SX_SYMBOL &&
           sx_is_form(quotation, "quote") && quotation->position == 1 &&
           sx_is_one_of(quotation->parent->items[0],
                        "error errorf assertion-violation assertion-violationf syntax-violation") &&
           sx_is(sx_item(quotation->parent, 2), SX_STRING);
}

bool is_pure_operator(const analysis *a, const known_name *known, const sx_node *name) {
    if (!known || !known->is_pure)
        return false;
    const sx_node *first = name->position == 0 ? sx_item(name->parent, 1) : NULL;
    return a->scope.family != FOR_SCHEME || !sx_is_symbol(known->symbol, "format") ||
           sx_is_false(first) || sx_is(first, SX_STRING);
}
