/* Finds the sites of mutants in macros. The table of forms only presumes what is an
 * expression in a template, so the worker checks each use of the macro. */
#include "analysis/mark.h"
#include "racket/switches.h"

#define RULE_FORMS "define-syntax-rule define-simple-macro define-syntax-parse-rule"
#define ESCAPES "unsyntax unsyntax-splicing"

static bool is_template(const sx_node *node) {
    const sx_node *form = node->parent, *head = sx_item(form, 0);
    if (!sx_is(form, SX_LIST) || !is_last(node))
        return false;
    return sx_is_one_of(head, RULE_FORMS
                        " syntax quasisyntax syntax/loc quasisyntax/loc template template/loc") ||
           (form->parent && sx_is_form(form->parent, "syntax-rules") && form->position > 1);
}

/* Each copy would run the escape again. */
static bool has_escape(const sx_node *node) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        if (has_escape(node->items[i]))
            return true;
    return sx_is_one_of(node, ESCAPES);
}

/* The pattern variables inside such a node decide how often it is made. */
static bool is_repeated(const sx_node *node) {
    const sx_node *next = sx_item(node->parent, node->position + 1);
    return (next && is_ellipsis(next)) || sx_is_one_of(sx_item(node, 0), "~? ??");
}

/* A template that starts with a pattern variable may be any list. A definition or a class must see
 * a function as it is written, and `begin` may hold a definition. */
static bool is_presumed_expression(const analysis *analysis, const sx_node *node) {
    const sx_node *head = sx_item(node, 0);
    if (!sx_is(node, SX_LIST) || !sx_is(head, SX_SYMBOL) || !is_evaluated(node) ||
        node->role & MARK_PINNED || sx_is_one_of(head, "lambda λ case-lambda begin quote ~@ ?@"))
        return false;
    referent meaning = referent_of(analysis, head, node);
    return meaning == REFERS_TO_FORM || meaning == REFERS_TO_PROCEDURE ||
           meaning == REFERS_TO_VARIABLE ||
           (!is_template(node) && (!is_in_body(node) || ends_body(node)) &&
            presumed_role(sx_item(node->parent, 0)) == ROLE_WORD);
}

/* The largest expression is taken, as a form inside it may be another macro's operand. */
switch_site template_site(const analysis *analysis, const mutant *mutant) {
    const sx_node *largest = NULL;
    for (const sx_node *node = mutant->mutation.node; node->parent; node = node->parent) {
        if (sx_is_one_of(sx_item(node, 0), ESCAPES))
            break;
        if (holds_mutant(node, mutant) && is_presumed_expression(analysis, node) &&
            !has_escape(node))
            largest = node;
        if (is_repeated(node))
            largest = NULL;
        if (is_template(node))
            return (switch_site){largest, 0, SITE_TEMPLATE};
    }
    return (switch_site){0};
}

switch_site macro_around(const mutant *mutant) {
    const sx_node *form = form_of(mutant->mutation.node), *name = sx_item(form, 1);
    if (!name || form->length < 3 || role_of(form) != ROLE_MACRO || form->parent->parent)
        return (switch_site){0};
    bool is_function = sx_is_one_of(form->items[0], RULE_FORMS " define-syntax-parser") ||
                       (sx_is_form(form, "define-syntax") &&
                        (sx_is_pair(name) || sx_is_one_of(sx_item(form->items[2], 0),
                                                          "lambda λ syntax-rules syntax-parser")));
    /* The head of what makes the function must stay too. */
    const sx_node *last_fixed =
        sx_is_pair(name) || !sx_is_form(form, "define-syntax") ? name : sx_item(form->items[2], 0);
    const edit_list *edits = &mutant->result->record.edits;
    return is_function && edits->count > 0 && edits->items[0].start >= last_fixed->end &&
                   edits->items[edits->count - 1].end < form->end
               ? (switch_site){form, 0, SITE_MACRO}
               : (switch_site){0};
}

static void add_symbols(node_map *symbols, const sx_node *node) {
    if (sx_is(node, SX_SYMBOL))
        node_map_add(symbols, node);
    for (size_t i = 0; i < sx_length(node); i++)
        add_symbols(symbols, sx_item(node, i));
}

void add_macro_literals(node_map *literals, const sx_node *node) {
    const sx_node *head = sx_item(node, 0);
    if (sx_is_one_of(head, "syntax-rules ~literal ~datum"))
        add_symbols(literals, sx_item(node, 1));
    if (sx_is_one_of(head, "syntax-case syntax-case*"))
        add_symbols(literals, sx_item(node, 2));
    for (size_t i = 0; i < sx_length(node); i++) {
        const sx_node *item = sx_item(node, i);
        if (sx_is(item, SX_KEYWORD) && text_ends_with(node_text(item), "literals"))
            add_symbols(literals, sx_item(node, i + 1));
        add_macro_literals(literals, item);
    }
}

bool brings_literal(const node_map *literals, sx_mutation mutation) {
    const sx_node *datum = mutation.datum;
    const sx_node *name = sx_is_pair(datum) ? sx_item(datum, 0) : datum;
    return sx_is(name, SX_SYMBOL) && node_map_find(literals, name);
}
