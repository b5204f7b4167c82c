/* Expressions: literals, names, `if`, `and`, `or`, and calls of the functions in a table. */
#include "rules/functions.h"

typedef enum {
    GIVE_DATUM,
    GIVE_NODE,
    GIVE_TEMPLATE,
    DO_IF,
    DO_AND,
    DO_OR,
    DO_CALL
} expression_kind;

struct expression {
    expression_kind kind;
    const sx_node *written; /* of GIVE_DATUM, the datum */
    ARRAY(const expression *) operands;
    const function *function;
    const template *template;
};

static expression *new_expression(expression_kind kind, const sx_node *written) {
    expression *e = NEW(expression);
    *e = (expression){kind, .written = written};
    return e;
}

static expression *with_operands(compiler *c, expression_kind kind, const sx_node *form) {
    expression *e = new_expression(kind, form);
    for (size_t i = 1; i < form->length; i++)
        PUSH(e->operands, compile_expression(c, form->items[i]));
    return e;
}

static bool names_the_value(const compiler *c, const sx_node *name) {
    for (size_t i = 0; i < c->value_names.count; i++)
        if (same_datum(c->value_names.items[i], name))
            return true;
    return false;
}

static const expression *compile_name(const compiler *c, const sx_node *name) {
    if (find_variable(c, name))
        refuse(c, name, "`%s` is a pattern variable; its value is (syntax->datum #'%s)",
               shown(name), shown(name));
    if (!names_the_value(c, name))
        refuse(c, name, "`%s` names no value here", shown(name));
    return new_expression(GIVE_NODE, name);
}

static const expression *compile_call(compiler *c, const sx_node *form) {
    const function *called = function_named(c, form->items[0]);
    const char *expected = expected_operands(called, form->length - 1);
    if (expected)
        refuse(c, form, "`%s` takes %s", called->name, expected);
    expression *e = with_operands(c, DO_CALL, form);
    e->function = called;
    return e;
}

static const expression *compile_unwrapping(compiler *c, const sx_node *form) {
    expression *e = new_expression(GIVE_TEMPLATE, form);
    e->template = compile_syntax(c, only_operand(c, form));
    if (!e->template)
        refuse(c, form->items[1], "expected syntax, such as #'x");
    return e;
}

const expression *compile_expression(compiler *c, const sx_node *form) {
    if (compile_syntax(c, form)) /* to Racket, (number? #'1) is false */
        refuse(c, form, "syntax is no value; write (syntax->datum ...) around it");
    if (sx_is(form, SX_SYMBOL))
        return compile_name(c, form);
    if (is_literal(form))
        return new_expression(GIVE_DATUM, form);
    if (!sx_is_form(form, NULL))
        refuse(c, form, "expected a literal, a name or a call");
    if (sx_is_form(form, "quote"))
        return new_expression(GIVE_DATUM, only_operand(c, form));
    if (sx_is_form(form, "syntax->datum"))
        return compile_unwrapping(c, form);
    if (sx_is_form(form, "and") || sx_is_form(form, "or"))
        return with_operands(c, sx_is_form(form, "and") ? DO_AND : DO_OR, form);
    if (!sx_is_form(form, "if"))
        return compile_call(c, form);
    if (form->length != 4)
        refuse(c, form, "expected (if TEST THEN ELSE)");
    return with_operands(c, DO_IF, form);
}

static const sx_node *evaluate_until(trial *t, const expression *e, bool truth) {
    const sx_node *value = sx_boolean(!truth);
    for (size_t i = 0; i < e->operands.count && sx_is_false(value) == truth; i++)
        value = evaluate(t, e->operands.items[i]);
    return value;
}

static const sx_node *evaluate_call(trial *t, const expression *e) {
    const sx_node *values[e->operands.count];
    for (size_t i = 0; i < e->operands.count; i++)
        values[i] = evaluate(t, e->operands.items[i]);
    return call_function(t, e->written, e->function, values, e->operands.count);
}

const sx_node *evaluate(trial *t, const expression *e) {
    spend(t, e->written, 1);
    switch (e->kind) {
    case GIVE_DATUM:
        return e->written;
    case GIVE_NODE:
        return t->node;
    case GIVE_TEMPLATE:
        return fill_template(t, e->template);
    case DO_IF:
        return evaluate(t, e->operands.items[sx_is_false(evaluate(t, e->operands.items[0])) + 1]);
    case DO_CALL:
        return evaluate_call(t, e);
    default:
        return evaluate_until(t, e, e->kind == DO_OR);
    }
}
