/* (define (f) (a) (b)) => (define (f) (b)), and => (define (f) (void)). */
#include <string.h>

#include "shapes.h"

#define FUNCTION_FORMS                                                                             \
    "define define: define* define/contract define-public define*-public define-inline "           \
    "define-inlinable define-method define/public define/private define/override define/augment "  \
    "define/pubment define/overment define/augride define/public-final define/override-final "     \
    "define/augment-final"
#define LAMBDA_FORMS "lambda λ lambda: λ: lambda*"
#define LET_FORMS                                                                                  \
    "let let: let* letrec letrec* let-values let*-values letrec-values let/cc let/ec local "       \
    "match-let match-let* parameterize parameterize* with-handlers with-handlers* fluid-let guard"
#define FOLD_FORMS "for/fold for*/fold for/foldr for*/foldr for/lists for*/lists do receive"
#define FOR_FORMS                                                                                  \
    "for/list for*/list for/vector for*/vector for/hash for*/hash for/hasheq for*/hasheq "         \
    "for/hasheqv for*/hasheqv for/set for*/set for/and for*/and for/or for*/or for/sum for*/sum "  \
    "for/product for*/product for/first for*/first for/last for*/last"
/* Here the last expression is there for its effect too. */
#define EFFECT_FORMS "when unless for for* do"
#define CLAUSE_FORMS "cond case-lambda match-lambda match-lambda* define/match case match match*"

/* Moves past Typed Racket's `: type`, and past options such as `#:length n`. */
static size_t past_options(const sx_node *form, size_t at) {
    while (sx_is(sx_item(form, at), SX_KEYWORD) || sx_is_symbol(sx_item(form, at), ":"))
        at += 2;
    return at;
}

/* Where the body starts, after the head and so many parts such as formals or bindings. */
static size_t past_parts(const sx_node *form, size_t parts) {
    size_t at = past_options(form, 1);
    while (parts-- > 0)
        at = past_options(form, at + 1);
    return at;
}

static size_t body_start(const sx_node *form) {
    const sx_node *head = sx_item(form, 0);
    bool is_named_let = sx_is_one_of(head, "let let:") && sx_is(sx_item(form, 1), SX_SYMBOL);
    return past_parts(form,
                      is_named_let || sx_is_one_of(head, "define/contract " FOLD_FORMS) ? 2 : 1);
}

static bool is_declaration(const sx_node *node) {
    const sx_node *head = sx_item(node, 0);
    if (!sx_is(head, SX_SYMBOL))
        return false;
    sx_text name = sx_text_of(head);
    return memmem(name.bytes, name.length, "define", strlen("define")) ||
           sx_is_one_of(head, ": struct struct: local-require declare import");
}

/* A constant or a variable has no effect, and may be a documentation string. */
static bool is_statement(const sx_node *node) {
    return sx_is(node, SX_LIST) && sx_length(node) > 0 && !is_declaration(node) &&
           !sx_is_one_of(sx_item(node, 0), "quote =>");
}

static void drop_statements(const sx_node *list, size_t first, size_t end, sx_sink *out) {
    for (size_t i = first; i < end; i = past_options(list, i + 1))
        if (is_statement(sx_item(list, i)))
            sx_offer(out, sx_delete(sx_item(list, i)));
}

static void drop_from_clauses(const sx_node *form, sx_sink *out) {
    size_t first = sx_is_one_of(sx_item(form, 0), "define/match case match match*") ? 2 : 1;
    for (size_t i = first; i < sx_length(form); i++) {
        const sx_node *clause = sx_item(form, i);
        if (is_proper(clause) && sx_length(clause) > 2)
            drop_statements(clause, past_options(clause, 1), sx_length(clause) - 1, out);
    }
}

static void drop_from_body(const sx_node *form, sx_sink *out) {
    if (sx_is_one_of(sx_item(form, 0), CLAUSE_FORMS)) {
        drop_from_clauses(form, out);
        return;
    }
    size_t first = body_start(form), length = sx_length(form);
    bool can_lose_last = sx_is_form(form, "do") ||
                         (length >= first + 2 && sx_is_one_of(sx_item(form, 0), EFFECT_FORMS) &&
                          !is_declaration(sx_item(form, length - 2)));
    drop_statements(form, first, length - !can_lose_last, out);
}

static bool may_have_statements(const sx_node *form) {
    return is_proper(form) && (sx_length(form) > 3 || sx_is_one_of(sx_item(form, 0), CLAUSE_FORMS));
}

static const sx_mutator body_drop = {
    .name = "body-drop",
    .summary = "delete each expression that a body or a clause has for its effect",
    .example = "(define (ship! order) (check-stock order) (record! order) 'shipped)",
    .survivor = "No test observes the effect of this expression.",
    .heads = FUNCTION_FORMS " " LAMBDA_FORMS " " LET_FORMS " " FOLD_FORMS " " FOR_FORMS
                            " " EFFECT_FORMS " " CLAUSE_FORMS,
    .applies = may_have_statements,
    .mutate = drop_from_body,
};
SX_REGISTER(body_drop)

/* The form that holds the body: the definition itself, or the lambda that it names; else NULL. */
static const sx_node *function_in(const sx_node *definition) {
    if (!is_proper(definition))
        return NULL;
    if (sx_is_pair(sx_item(definition, past_options(definition, 1))))
        return definition;
    const sx_node *value = last_item(definition);
    return is_proper(value) && sx_is_one_of(sx_item(value, 0), LAMBDA_FORMS) ? value : NULL;
}

static bool defines_function(const sx_node *node) { return function_in(node) != NULL; }

static bool is_predicate_name(const sx_node *name) {
    sx_text text = name ? sx_text_of(name) : (sx_text){0};
    return text.length > 0 && text.bytes[text.length - 1] == '?';
}

static const sx_node *void_in(sx_dialect dialect) {
    const sx_node *no = sx_boolean(false);
    if (dialect == SX_RACKET)
        return sx_list((const sx_node *[]){sx_symbol("void")}, 1);
    return sx_list((const sx_node *[]){sx_symbol("if"), no, no}, 3);
}

static void replace_body(const sx_node *definition, sx_sink *out) {
    const sx_node *function = function_in(definition);
    const sx_node *first = sx_item(function, body_start(function)), *last = last_item(function);
    if (!first)
        return;
    if (is_predicate_name(header_name(sx_item(definition, past_options(definition, 1))))) {
        sx_offer(out, sx_replace_items(first, last, sx_boolean(true)));
        sx_offer(out, sx_replace_items(first, last, sx_boolean(false)));
    } else {
        sx_offer(out, sx_replace_items(first, last, void_in(sx_sink_dialect(out))));
    }
}

static const sx_mutator body_constant = {
    .name = "function-body-constant",
    .summary = "replace a named function's whole body by (void), or a predicate's by #t and #f",
    .example = "(define (adult? age) (>= age 18))",
    .survivor = "No test checks what this function returns or does, or a predicate is tested on "
                "one side only.",
    .heads = FUNCTION_FORMS,
    .applies = defines_function,
    .mutate = replace_body,
};
SX_REGISTER(body_constant)
