#include "rules/pattern.h"

static pattern *new_pattern(pattern_kind kind, const sx_node *written) {
    pattern *p = NEW(pattern);
    *p = (pattern){kind, .written = written};
    return p;
}

static const pattern *both(const pattern *first, const pattern *second) {
    pattern *p = new_pattern(MATCH_ALL, first->written);
    PUSH(p->parts, first);
    PUSH(p->parts, second);
    return p;
}

static pattern *satisfying(const function *predicate, const sx_node *written) {
    pattern *p = new_pattern(MATCH_PREDICATE, written);
    p->predicate = predicate;
    return p;
}

static pattern *guarded_by(compiler *c, const sx_node *form) {
    pattern *p = new_pattern(MATCH_GUARD, form);
    p->guard = compile_expression(c, form);
    return p;
}

static bool is_ellipsis(const sx_node *form) { return sx_is_one_of(form, "... ...+"); }

/* ---- The patterns of `match` ------------------------------------------------------------- */

static pattern *compile_lambda(compiler *c, const sx_node *form) {
    const sx_node *parameters = sx_item(form, 1);
    if (form->length != 3 || !sx_is_form(parameters, NULL) || parameters->length != 1)
        refuse(c, form, "expected (lambda (NAME) EXPRESSION)");
    PUSH(c->value_names, parameters->items[0]);
    pattern *p = guarded_by(c, form->items[2]);
    c->value_names.count--;
    return p;
}

static const pattern *compile_predicate(compiler *c, const sx_node *form) {
    if (sx_is_form(form, "lambda") || sx_is_form(form, "λ"))
        return compile_lambda(c, form);
    bool is_negated = sx_is_form(form, "negate");
    const sx_node *name = is_negated ? only_operand(c, form) : form;
    pattern *p = satisfying(function_named(c, name), name);
    if (!p->predicate->test)
        refuse(c, name, "`%s` is no predicate", shown(name));
    p->is_negated = is_negated;
    return p;
}

static pattern *with_operands(compiler *c, pattern *p, size_t first) {
    for (size_t i = first; i < p->written->length; i++)
        PUSH(p->parts, compile_value_pattern(c, p->written->items[i]));
    return p;
}

const pattern *compile_value_pattern(compiler *c, const sx_node *form) {
    if (sx_is(form, SX_SYMBOL) && !is_ellipsis(form)) {
        /* No pattern takes the constant apart, so each name is for it. */
        PUSH(c->value_names, form);
        return new_pattern(MATCH_ANY, form);
    }
    if (is_literal(form))
        return new_pattern(MATCH_DATUM, form);
    if (sx_is_form(form, "quote"))
        return new_pattern(MATCH_DATUM, only_operand(c, form));
    if (sx_is_form(form, "and"))
        return with_operands(c, new_pattern(MATCH_ALL, form), 1);
    if (sx_is_form(form, "or"))
        return with_operands(c, new_pattern(MATCH_EITHER, form), 1);
    if (sx_is_form(form, "not")) {
        pattern *p = new_pattern(MATCH_NOT, form);
        PUSH(p->parts, with_operands(c, new_pattern(MATCH_EITHER, form), 1));
        return p;
    }
    if (!sx_is_form(form, "?") || form->length < 2)
        refuse(c, form, "expected a literal, a name, (? PREDICATE), `and`, `or` or `not`");
    pattern *p = new_pattern(MATCH_ALL, form);
    PUSH(p->parts, compile_predicate(c, form->items[1]));
    return with_operands(c, p, 2);
}

/* ---- The patterns of `syntax-parse` ------------------------------------------------------ */

static const struct {
    const char *names, *predicate;
    bool is_negated;
} syntax_classes[] = {
    {"id identifier", "symbol?", false},
    {"expr", "keyword?", true},
    {"keyword", "keyword?", false},
    {"boolean", "boolean?", false},
    {"char", "char?", false},
    {"str string", "string?", false},
    {"number", "number?", false},
    {"integer", "integer?", false},
    {"exact-integer", "exact-integer?", false},
    {"nat exact-nonnegative-integer", "exact-nonnegative-integer?", false},
};

typedef struct {
    size_t depth;    /* how many `...` the pattern stands under */
    bool is_negated; /* under ~not, names bind nothing */
} context;

static const pattern *compile_shape(compiler *c, const sx_node *form, context around);

/* Notes the slots that have been bound since there were `start` of them. */
static pattern *binding_since(const compiler *c, size_t start, pattern *p) {
    p->slot_count = c->slots_as_read.count - start;
    p->slots = p->slot_count > 0 ? c->slots_as_read.items + start : NULL;
    return p;
}

static const pattern *compile_variable(compiler *c, const sx_node *form, sx_text text,
                                       context around) {
    if (text.length == 0 || text_is(text, "_") || around.is_negated)
        return new_pattern(MATCH_ANY, form);
    sx_node *name = new_atom(SX_SYMBOL, text);
    name->start = form->start;
    variable *known = find_variable(c, name);
    if (known && (!known->can_be_reused || known->depth != around.depth))
        refuse(c, form, "the pattern already has a variable `%s`", shown(name));
    if (known)
        known->can_be_reused = false;
    else
        PUSH(c->variables, (variable){name, .depth = around.depth});
    PUSH(c->slots_as_read, (size_t)(find_variable(c, name) - c->variables.items));
    return binding_since(c, c->slots_as_read.count - 1, new_pattern(MATCH_VARIABLE, name));
}

static const pattern *compile_class(const compiler *c, const sx_node *form, sx_text name) {
    buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(syntax_classes); i++) {
        if (text_is_one_of(name, syntax_classes[i].names)) {
            pattern *p = satisfying(find_function(text_of(syntax_classes[i].predicate)), form);
            p->is_negated = syntax_classes[i].is_negated;
            return p;
        }
        put_format(&known, " %s", syntax_classes[i].names);
    }
    refuse(c, form, "`%s` has an unknown syntax class; these are known:%s", shown(form),
           known.bytes);
}

static const pattern *compile_name(compiler *c, const sx_node *form, context around) {
    if (is_ellipsis(form))
        refuse(c, form, "`%s` must follow a pattern in a list", shown(form));
    if (text_starts_with(node_text(form), "~"))
        refuse(c, form, "rules have no `%s`; they have ~datum, ~literal, ~and, ~or, ~or* and ~not",
               shown(form));
    const char *end = form->bytes + form->length, *colon = memchr(form->bytes, ':', form->length);
    if (!colon || colon + 1 == end)
        return compile_variable(c, form, node_text(form), around);
    const pattern *class = compile_class(c, form, text_between(colon + 1, end));
    return both(class, compile_variable(c, form, text_between(form->bytes, colon), around));
}

static void allow_reuse(const compiler *c, size_t start, bool is_allowed) {
    for (size_t i = start; i < c->slots_as_read.count; i++)
        c->variables.items[c->slots_as_read.items[i]].can_be_reused = is_allowed;
}

static const pattern *compile_choice(compiler *c, const sx_node *form, context around) {
    size_t start = c->slots_as_read.count;
    pattern *p = new_pattern(MATCH_EITHER, form);
    for (size_t i = 1; i < form->length; i++) {
        allow_reuse(c, start, true);
        PUSH(p->parts, compile_shape(c, form->items[i], around));
    }
    allow_reuse(c, start, false);
    return binding_since(c, start, p);
}

static const pattern *compile_repeat(compiler *c, const sx_node *form, const sx_node *ellipsis,
                                     context around) {
    if (sx_is_form(form, "~or"))
        refuse(c, form, "before `...`, ~or means ~alt, which rules lack; ~or* may do instead");
    size_t start = c->slots_as_read.count;
    pattern *p = new_pattern(MATCH_REPEAT, form);
    p->fewest = sx_is_symbol(ellipsis, "...+");
    around.depth++;
    PUSH(p->parts, compile_shape(c, form, around));
    return binding_since(c, start, p);
}

static const pattern *compile_list(compiler *c, const sx_node *form, context around) {
    pattern *p = new_pattern(MATCH_LIST, form);
    for (size_t i = 0; i < form->length; i++) {
        const sx_node *item = form->items[i], *next = sx_item(form, i + 1);
        bool repeats = is_ellipsis(next);
        const pattern *part =
            repeats ? compile_repeat(c, item, next, around) : compile_shape(c, item, around);
        PUSH(p->parts, part);
        p->fewest += repeats ? part->fewest : 1;
        i += repeats;
    }
    if (form->kind == SX_DOTTED)
        p->tail = compile_shape(c, form->items[form->length], around);
    return p;
}

static const pattern *compile_shape(compiler *c, const sx_node *form, context around) {
    if (sx_is(form, SX_SYMBOL))
        return compile_name(c, form, around);
    if (is_literal(form) || sx_is(form, SX_KEYWORD))
        return new_pattern(MATCH_DATUM, form);
    if (sx_is_form(form, "~literal") && !sx_is(only_operand(c, form), SX_SYMBOL))
        refuse(c, form->items[1], "~literal takes a name");
    if (sx_is_form(form, "~datum") || sx_is_form(form, "~literal"))
        return new_pattern(MATCH_DATUM, only_operand(c, form));
    if (sx_is_form(form, "~or") || sx_is_form(form, "~or*"))
        return compile_choice(c, form, around);
    if (sx_is_form(form, "~and")) {
        pattern *p = new_pattern(MATCH_ALL, form);
        for (size_t i = 1; i < form->length; i++)
            PUSH(p->parts, compile_shape(c, form->items[i], around));
        return p;
    }
    if (sx_is_form(form, "~not")) {
        pattern *p = new_pattern(MATCH_NOT, form);
        PUSH(p->parts, compile_shape(c, only_operand(c, form), (context){.is_negated = true}));
        return p;
    }
    if (form->kind != SX_LIST && form->kind != SX_DOTTED)
        refuse(c, form, "a pattern can have this only as {~datum %s}", shown(form));
    return compile_list(c, form, around);
}

const pattern *compile_syntax_pattern(compiler *c, const sx_node *form, const sx_node *guard) {
    const pattern *shape = compile_shape(c, form, (context){0});
    return guard ? both(shape, guarded_by(c, guard)) : shape;
}
