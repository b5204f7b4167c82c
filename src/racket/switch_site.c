/* Finds where a mutant's switch stands. */
#include "analysis/mark.h"
#include "prune/reasons.h"
#include "racket/switches.h"
#include "racket/units.h"

/* Each mutant is a copy of its site, so this keeps the module in proportion to their number. */
enum { LARGEST_SITE = 12000 };

static bool is_copyable(const sx_node *node) {
    return (node->flags & (NODE_HAS_TEXT | NODE_IN_BODY | NODE_FOLDED)) == NODE_HAS_TEXT;
}

/* Whether its text can be copied elsewhere with the edits made, which lie from `start` to `end`. */
static bool holds_edits(const sx_node *node, size_t start, size_t end, const edit_list *edits) {
    return is_copyable(node) && node->end - node->start <= LARGEST_SITE &&
           edits->items[0].start >= start && edits->items[edits->count - 1].end <= end;
}

bool holds_mutant(const sx_node *node, const mutant *mutant) {
    return holds_edits(node, node->start, node->end, &mutant->result->record.edits);
}

static switch_site expression_site(const sx_node *node, const edit_list *edits) {
    bool fits = switchable_around(node) == node && holds_edits(node, node->start, node->end, edits);
    return (switch_site){fits ? node : NULL, 0, SITE_KNOWN};
}

static bool defines_function(const sx_node *node) {
    return sx_is(node, SX_LIST) && !(node->flags & NODE_IRREGULAR) && node->length > 2 &&
           role_of(node) == ROLE_DEFINITION && role_of(node->items[1]) == ROLE_FORMALS;
}

static bool is_plain_parameter(const sx_node *node, const sx_node *header) {
    if (node->parent != header || node->position == 0 || !sx_is(node, SX_SYMBOL) ||
        follows_keyword(node))
        return false;
    for (size_t i = 1; i < header->length; i++)
        if ((header->items[i] != node && mentions(header->items[i], node)) ||
            sx_is_symbol(header->items[i], ":"))
            return false;
    return true;
}

/* Whether it exchanges two parameters of (define (f a b ...) ...) that no default value uses. */
static bool exchanges_parameters(sx_mutation mutation, const sx_node *header) {
    return sx_is(header, SX_LIST) && sx_is(header->items[0], SX_SYMBOL) &&
           mutation.operation == SX_EXCHANGE && is_plain_parameter(mutation.node, header) &&
           is_plain_parameter(mutation.other, header);
}

/* Gives the body with which this list ends. */
static switch_site last_items(const sx_node *node) {
    const sx_node *last = node->items[node->length - 1];
    size_t skip = node->length;
    while (skip > 1 && is_in_body(node->items[skip - 1]))
        skip--;
    return (switch_site){skip < node->length && switchable_around(last) == last ? node : NULL, skip,
                         SITE_KNOWN};
}

static switch_site whole_body(const sx_node *node) {
    return defines_function(node) ? last_items(node) : (switch_site){0};
}

static switch_site if_held(switch_site body, size_t start, const mutant *mutant) {
    return body.node &&
                   holds_edits(body.node, start, body.node->end - 1, &mutant->result->record.edits)
               ? body
               : (switch_site){0};
}

static switch_site body_site(const sx_node *node, const mutant *mutant) {
    switch_site body = whole_body(node);
    if (!body.node)
        return body;
    const sx_node *header = node->items[1];
    size_t start = exchanges_parameters(mutant->mutation, header) ? header->start
                                                                  : node->items[body.skip - 1]->end;
    return if_held(body, start, mutant);
}

switch_site site_at(const sx_node *node) {
    if (!is_copyable(node))
        return (switch_site){0};
    return switchable_around(node) == node ? (switch_site){node, 0, SITE_KNOWN} : whole_body(node);
}

static switch_site untyped_site(const mutant *mutant) {
    const sx_node *smallest = switchable_for(mutant->mutation);
    bool is_large_enough = false;
    switch_site found = {0};
    for (const sx_node *node = mutant->mutation.node; node && !found.node; node = node->parent) {
        is_large_enough = is_large_enough || node == smallest;
        found = body_site(node, mutant);
        if (!found.node && is_large_enough && node->parent)
            found = expression_site(node, &mutant->result->record.edits);
    }
    return found;
}

/* Typed Racket binds type variables only for a function that it sees as it is written. So the
 * switch stands in the body of that, or of one of its cases. */
static switch_site typed_value_site(const sx_node *value, const mutant *mutant) {
    const sx_node *node = mutant->mutation.node;
    bool has_cases =
        sx_is_one_of(sx_item(value, 0), "case-lambda case-lambda: pcase-lambda pcase-lambda:");
    while (node && node != value && !(has_cases && node->parent == value))
        node = node->parent;
    bool is_function =
        has_cases || sx_is_one_of(sx_item(value, 0), "lambda λ lambda: λ: plambda: pλ:");
    switch_site body = is_function && node && node->kind == SX_LIST && node->length > 1
                           ? last_items(node)
                           : (switch_site){0};
    if (body.node)
        return if_held(body, node->items[body.skip - 1]->end, mutant);
    return is_function ? (switch_site){0} : expression_site(value, &mutant->result->record.edits);
}

static switch_site typed_site(const mutant *mutant) {
    const sx_node *form = form_of(mutant->mutation.node);
    if (!sx_is_form(form, "define") || form->length < 3 || !has_declared_type(form))
        return (switch_site){0};
    return defines_function(form) ? body_site(form, mutant)
                                  : typed_value_site(form->items[form->length - 1], mutant);
}

static switch_site unknown_site(const mutant *mutant) {
    const sx_node *node = changed_node(mutant->mutation);
    while (node && node->parent && !holds_mutant(node, mutant))
        node = node->parent;
    return (switch_site){node && node->parent && node->parent->parent ? node : NULL, 0,
                         SITE_UNKNOWN};
}

static switch_site switch_site_of(const analysis *analysis, const mutant *mutant) {
    if (!mutant->source->language || mutant->result->record.edits.count == 0)
        return (switch_site){0};
    if (is_typed(analysis))
        return typed_site(mutant);
    switch_site known = untyped_site(mutant), in_template = template_site(analysis, mutant);
    /* A function that makes syntax may run only for macros, unlike the code that it makes. */
    if (in_template.node && (!known.node || mentions_any(mutant->source->forms, "for-template")))
        return in_template;
    return known.node || is_in_macro(mutant->mutation.node) ? known : unknown_site(mutant);
}

static bool is_defined_lambda(const sx_node *node) {
    return role_of(node->parent) == ROLE_DEFINITION && sx_length(node) > 1 &&
           role_of(node->items[1]) == ROLE_FORMALS;
}

/* Whether other modules compile as before, whatever stands there. Parameters are not hidden:
 * Racket builds the keywords and simple defaults into each call. */
static bool is_hidden_from_callers(switch_site site) {
    for (const sx_node *node = site.node; node; node = node->parent)
        if (role_of(node) == ROLE_FORMALS)
            return false;
    return site.node && (site.skip > 0 || !is_defined_lambda(site.node));
}

placement placement_of(const analysis *analysis, const node_map *literals, const mutant *mutant) {
    switch_site site = switch_site_of(analysis, mutant);
    if (site.kind == SITE_UNKNOWN && brings_literal(literals, mutant->mutation))
        site.node = NULL;
    switch_site known = site.kind == SITE_KNOWN ? site : (switch_site){0};
    switch_site region = known.node || is_typed(analysis) || !mutant->source->language
                             ? region_around(analysis, known)
                             : macro_around(mutant);
    return (placement){
        site, region, known.node && region.node && adds_no_effect(analysis, mutant->mutation),
        is_hidden_from_callers(known) && !is_test_code(analysis, mutant->mutation.node),
        is_in_macro(mutant->mutation.node)};
}
