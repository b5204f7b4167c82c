/* Templates, as `syntax` and `quasisyntax` have them. What they make holds the matched nodes
 * themselves, which is how those keep their text. */
#include "rules/functions.h"

/* Each use of a variable has a number. As in Racket, a variable of depth n steps with the innermost
 * n of the `...` around that use. */
struct template {
    enum {
        MAKE_DATUM,
        MAKE_VARIABLE,
        MAKE_NODE,
        MAKE_VALUE,
        MAKE_LIST,
        MAKE_REPEAT,
        MAKE_WHOLE
    } kind;
    const sx_node *written;
    ARRAY(const template *) parts;
    const template *tail;    /* of a list, what follows its dot */
    ARRAY(size_t) uses;      /* of a variable, its own; of a repeat, those that it steps */
    ARRAY(size_t) slots;     /* of the whole template: the slot of each use */
    const template *inner;   /* of the whole template, and of #,#'x */
    const expression *value; /* of any other #,x */
};

typedef struct enclosing {
    template *repeat;
    const struct enclosing *outer;
} enclosing;

typedef struct {
    compiler *c;
    template *whole;
    bool is_quasi;
} template_compiler;

static template *new_template(int kind, const sx_node *written) {
    template *made = NEW(template);
    *made = (template){kind, .written = written};
    return made;
}

static const template *compile_part(const template_compiler *tc, const sx_node *form,
                                    const enclosing *around);

static const template *compile_use(const template_compiler *tc, const sx_node *name,
                                   const enclosing *around) {
    if (sx_is_one_of(name, "... ~@ ~?"))
        refuse(tc->c, name, "a template cannot have `%s` here", shown(name));
    const variable *known = find_variable(tc->c, name);
    if (!known)
        return new_template(MAKE_DATUM, name);
    size_t number = tc->whole->slots.count;
    PUSH(tc->whole->slots, (size_t)(known - tc->c->variables.items));
    for (size_t i = 0; i < known->depth; i++, around = around->outer) {
        if (!around)
            refuse(tc->c, name, "`%s` needs as many `...` as it has in the pattern", shown(name));
        PUSH(around->repeat->uses, number);
    }
    template *made = new_template(MAKE_VARIABLE, name);
    PUSH(made->uses, number);
    return made;
}

static const template *compile_repeated(const template_compiler *tc, const sx_node *form,
                                        size_t ellipses, const enclosing *around) {
    if (ellipses == 0)
        return compile_part(tc, form, around);
    template *made = new_template(MAKE_REPEAT, form);
    const template *part = compile_repeated(tc, form, ellipses - 1, &(enclosing){made, around});
    PUSH(made->parts, part);
    if (made->uses.count == 0)
        refuse(tc->c, form, "this has more `...` after it than any of its variables has matched");
    return made;
}

static const template *compile_list(const template_compiler *tc, const sx_node *form,
                                    const enclosing *around) {
    template *made = new_template(MAKE_LIST, form);
    for (size_t i = 0, ellipses; i < form->length; i += 1 + ellipses) {
        if (tc->is_quasi && sx_is_one_of(form->items[i], "unsyntax unsyntax-splicing quasisyntax"))
            refuse(tc->c, form->items[i],
                   "rules have `#,` before an item, but no `#,@` or inner #`");
        for (ellipses = 0; sx_is_symbol(sx_item(form, i + 1 + ellipses), "...");)
            ellipses++;
        PUSH(made->parts, compile_repeated(tc, form->items[i], ellipses, around));
    }
    if (form->kind == SX_DOTTED)
        made->tail = compile_part(tc, form->items[form->length], around);
    return made;
}

static const template *compile_escape(compiler *c, const sx_node *form) {
    template *made = new_template(MAKE_VALUE, form);
    made->inner = compile_syntax(c, form);
    made->value = made->inner ? NULL : compile_expression(c, form);
    return made;
}

static const template *compile_part(const template_compiler *tc, const sx_node *form,
                                    const enclosing *around) {
    if (sx_is(form, SX_SYMBOL))
        return compile_use(tc, form, around);
    if (tc->is_quasi && sx_is_form(form, "unsyntax"))
        return compile_escape(tc->c, only_operand(tc->c, form));
    if (sx_is_pair(form))
        return compile_list(tc, form, around);
    if (sx_length(form) > 0)
        refuse(tc->c, form, "a template cannot fill a vector, box, hash or prefab");
    return new_template(MAKE_DATUM, form);
}

const template *compile_syntax(compiler *c, const sx_node *form) {
    if (c->syntax_name && same_datum(form, c->syntax_name) && !find_variable(c, form))
        return new_template(MAKE_NODE, form);
    if (!sx_is_form(form, NULL))
        return NULL;
    const sx_node *head = form->items[0];
    bool has_place = sx_is_one_of(head, "syntax/loc quasisyntax/loc");
    if (!has_place && !sx_is_one_of(head, "syntax quasisyntax"))
        return NULL;
    if (has_place && (form->length != 3 || !compile_syntax(c, form->items[1])))
        refuse(c, form, "expected (%s SYNTAX TEMPLATE)", shown(head));
    template *whole = new_template(MAKE_WHOLE, form);
    template_compiler tc = {c, whole, text_starts_with(node_text(head), "quasi")};
    whole->inner = compile_part(&tc, has_place ? form->items[2] : only_operand(c, form), NULL);
    return whole;
}

/* ---- Filling ----------------------------------------------------------------------------- */

static void add_filled(trial *t, const template *part, binding *current, node_array *out);

static binding bound(trial *t, const template *part, binding found) {
    if (!found.datum && !found.run)
        fail_trial(t, part->written, "this has no value, as another alternative of ~or matched");
    return found;
}

static void add_repeated(trial *t, const template *repeat, binding *current, node_array *out) {
    size_t use_count = repeat->uses.count;
    binding *runs = NEW_ARRAY(binding, use_count);
    spend(t, repeat->written, use_count);
    for (size_t k = 0; k < use_count; k++) {
        runs[k] = bound(t, repeat, current[repeat->uses.items[k]]);
        if (runs[k].count != runs[0].count)
            fail_trial(t, repeat->written, "the variables here matched %zu and %zu items",
                       runs[0].count, runs[k].count);
    }
    for (size_t i = 0; i < runs[0].count; i++) {
        for (size_t k = 0; k < use_count; k++)
            current[repeat->uses.items[k]] = runs[k].run[i];
        add_filled(t, repeat->parts.items[0], current, out);
    }
    for (size_t k = 0; k < use_count; k++)
        current[repeat->uses.items[k]] = runs[k];
}

/* (a . (b c)) is (a b c), and (. x) is x. */
static const sx_node *with_tail(node_array items, const sx_node *tail) {
    if (items.count == 0)
        return tail;
    bool is_list = tail->kind == SX_LIST || tail->kind == SX_DOTTED;
    for (size_t i = 0; i < (is_list ? slot_count(tail) : 1); i++)
        PUSH(items, is_list ? tail->items[i] : tail);
    return new_sequence(is_list ? tail->kind : SX_DOTTED, items.items, items.count);
}

static const sx_node *filled_leaf(trial *t, const template *part, const binding *current) {
    if (part->kind == MAKE_VARIABLE)
        return bound(t, part, current[part->uses.items[0]]).datum;
    if (part->kind == MAKE_VALUE)
        return part->inner ? fill_template(t, part->inner) : evaluate(t, part->value);
    return part->written;
}

/* For any template but a repeat. */
static const sx_node *filled(trial *t, const template *part, binding *current) {
    if (part->kind != MAKE_LIST) {
        const sx_node *datum = filled_leaf(t, part, current);
        spend(t, part->written, cost_of_copying(datum));
        return datum;
    }
    node_array items = {0};
    for (size_t i = 0; i < part->parts.count; i++)
        add_filled(t, part->parts.items[i], current, &items);
    return part->tail ? with_tail(items, filled(t, part->tail, current))
                      : new_sequence(SX_LIST, items.items, items.count);
}

static void add_filled(trial *t, const template *part, binding *current, node_array *out) {
    spend(t, part->written, 1);
    if (part->kind == MAKE_REPEAT)
        add_repeated(t, part, current, out);
    else
        PUSH(*out, filled(t, part, current));
}

const sx_node *fill_template(trial *t, const template *whole) {
    if (whole->kind == MAKE_NODE)
        return t->node;
    binding *current = NEW_ARRAY(binding, whole->slots.count);
    spend(t, whole->written, whole->slots.count);
    for (size_t i = 0; i < whole->slots.count; i++)
        current[i] = t->bindings[whole->slots.items[i]];
    return filled(t, whole->inner, current);
}
