/* Finds the regions in which a mutant's value can be compared with the original's: the largest
 * expressions and bodies that have no effect, so that evaluating them twice changes nothing. */
#include "prune/reasons.h"
#include "racket/switches.h"

#define CONTROL_FORMS                                                                              \
    "if cond case and or when unless begin let let* let-values let*-values local define "          \
    "define-values quasiquote for/list for*/list for/sum for/product for/and for/or for/first "    \
    "for/last for/fold for*/fold"

/* These do nothing but call their first operand. */
#define CALLERS "map filter filter-not filter-map append-map andmap ormap foldl foldr apply count"

/* These sequences are as pure as their operands. Any other may be a port. */
#define SEQUENCES "in-list in-range in-string in-vector in-naturals in-inclusive-range"

typedef struct {
    const analysis *analysis;
    node_array functions; /* These definitions have been met, and are presumed to have no effect. */
    size_t parts;
} inquiry;

static bool has_no_effect(inquiry *q, const sx_node *node);

static bool have_no_effect(inquiry *q, const sx_node *list, size_t first) {
    for (size_t i = first; i < list->length; i++)
        if (!has_no_effect(q, list->items[i]))
            return false;
    return true;
}

/* Gives the (define (NAME ...) ...) or the named `let` that makes the function, or NULL. */
static const sx_node *definition_of(const analysis *a, const sx_node *binder) {
    const sx_node *owner = binder->parent;
    if (binder->position == 1 && is_standard_form(a, owner, "let"))
        return owner;
    return binder->position == 0 && owner->position == 1 && owner->parent &&
                   is_standard_form(a, owner->parent, "define")
               ? owner->parent
               : NULL;
}

static bool is_pure_function(inquiry *q, const sx_node *function) {
    if (function->kind != SX_SYMBOL)
        return is_standard_form(q->analysis, function, "lambda λ") &&
               have_no_effect(q, function, 1);
    meaning meant = meaning_at(&q->analysis->scope, function, function->start);
    if (is_standard(meant))
        return meant.known && meant.known->is_pure;
    if (!meant.binding || meant.binding->kind != BINDS_VARIABLE)
        return meant.binding && meant.binding->kind == BINDS_ACCESSOR;
    const sx_node *definition = definition_of(q->analysis, meant.binding->binder);
    for (size_t i = 0; i < q->functions.count; i++)
        if (q->functions.items[i] == definition)
            return true;
    PUSH(q->functions, definition ? definition : function);
    return definition && have_no_effect(q, definition, 1);
}

static bool has_plain_sequences(const analysis *a, const sx_node *loop) {
    const sx_node *clauses =
        sx_item(loop, text_ends_with(node_text(loop->items[0]), "fold") ? 2 : 1);
    for (size_t i = 0; i < sx_length(clauses); i++) {
        const sx_node *clause = clauses->items[i];
        if (role_of(clause) == ROLE_BINDING &&
            !is_standard_form(a, clause->items[clause->length - 1], SEQUENCES))
            return false;
    }
    return true;
}

static bool has_no_effect(inquiry *q, const sx_node *node) {
    const analysis *a = q->analysis;
    if (++q->parts > MOST_PARTS || role_of(node) == ROLE_UNKNOWN || role_of(node) == ROLE_MACRO)
        return false;
    if (!has_items(node) || is_standard_form(a, node, "quote"))
        return node->kind != SX_SYMBOL || !is_evaluated(node) || is_pure(a, node, 0);
    if (node->length == 0 || (!is_evaluated(node) && role_of(node) != ROLE_DEFINITION))
        return have_no_effect(q, node, 0);
    if (is_standard_form(a, node, CONTROL_FORMS))
        return (!text_starts_with(node_text(node->items[0]), "for") ||
                has_plain_sequences(a, node)) &&
               have_no_effect(q, node, 1);
    if (is_standard_form(a, node, SEQUENCES))
        return have_no_effect(q, node, 1);
    size_t function = node->length > 1 && is_standard_form(a, node, CALLERS);
    return is_pure_function(q, node->items[function]) && have_no_effect(q, node, function + 1);
}

static bool is_in_function(const sx_node *node) {
    for (; node; node = node->parent)
        if (sx_length(node) > 1 && role_of(node->items[1]) == ROLE_FORMALS)
            return true;
    return false;
}

static bool is_region(const analysis *a, switch_site site) {
    inquiry q = {.analysis = a};
    return site.node && (site.skip > 0 ? have_no_effect(&q, site.node, site.skip)
                                       : has_no_effect(&q, site.node));
}

/* A constant always differs from its mutant, which says nothing about the tests. */
switch_site region_around(const analysis *a, switch_site site) {
    switch_site largest = {0};
    if (!site.node || is_typed(a) || !is_in_function(site.node))
        return largest;
    for (const sx_node *node = site.node; node->parent; node = node->parent) {
        switch_site next = site_at(node);
        if (next.node && !is_region(a, next))
            break;
        largest = next.node && is_in_function(node) ? next : largest;
    }
    return largest.node && largest.skip == 0 && is_constant(a, largest.node) ? (switch_site){0}
                                                                             : largest;
}
