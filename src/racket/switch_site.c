/* Finds where a mutant's switch stands in Racket, which has more places than the table's. */
#include "analysis/mark.h"
#include "prune/reasons.h"
#include "racket/switches.h"
#include "racket/units.h"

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
    return is_function_definition(form) ? body_site(form, mutant)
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
    switch_site known = known_site(mutant), in_template = template_site(analysis, mutant);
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
    if (mutant->result->record.parts) /* Only a mutant's own edits can be trusted to find a site. */
        return (placement){.site = site.kind == SITE_KNOWN ? site : (switch_site){0}};
    switch_site known = site.kind == SITE_KNOWN ? site : (switch_site){0};
    switch_site region = known.node || is_typed(analysis) || !mutant->source->language
                             ? region_around(analysis, known)
                             : macro_around(mutant);
    return (placement){
        site, region, known.node && region.node && adds_no_effect(analysis, mutant->mutation),
        is_hidden_from_callers(known) && !is_test_code(analysis, mutant->mutation.node),
        is_in_macro(mutant->mutation.node)};
}
