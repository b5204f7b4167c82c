/* Finds mutations that Typed Racket's checker will refuse. This is no checker: it compares the
 * sorts of what is put in a place with those that are declared for the place. Where the original
 * fails that comparison too, the real checker knows more, and the mutant is kept. */
#include "analysis/sorts.h"
#include "engine/mutation.h"
#include "prune/reasons.h"

#define SUMS "+ * add1 fx+ fx* fl+ fl* "
#define DIFFERENCES "- sub1 fx- fl- "
#define ARITHMETIC SUMS DIFFERENCES "/"

static bool is_named(meaning name, const char *names) {
    return name.known && sx_is_one_of(name.known->symbol, names);
}

static bool has_head(const scope *scope, const sx_node *list, const char *names) {
    return is_named(meaning_of_head(scope, list), names);
}

/* The expression may be a mutant, whose new nodes stand where `place` does. Each step is a node. */
typedef struct {
    const scope *scope;
    const sx_node *place;
    int steps;
} inference;

static estimate infer(inference *in, const sx_node *expression);

static meaning meaning_of(const inference *in, const sx_node *name) {
    return meaning_at(in->scope, name, name->parent ? name->start : in->place->start);
}

/* A variable without a declaration has the type of its value, or a wider one of the same kind. */
static estimate infer_variable(inference *in, const sx_node *name, meaning meant) {
    estimate declared = type_of_name(in->scope, meant, (type_part){.of = WHOLE});
    const sx_node *binder = meant.binding ? meant.binding->binder : NULL;
    if (is_known(declared) || !binder || !same_datum(binder, name) || meant.binding->declaration ||
        binder->parent->length != binder->position + 2)
        return declared;
    const sx_node *value = binder->parent->items[binder->position + 1];
    if (!is_evaluated(value) || value->role & MARK_PINNED || is_in_body(value) ||
        presumed_role(binder->parent) == ROLE_CLAUSE)
        return declared;
    sorts most = infer(in, value).most;
    return (estimate){most | (most & NUMBER_SORTS ? NUMBER_TRAITS : 0) |
                          (most & BOOLEAN_SORTS ? BOOLEAN_SORTS : 0),
                      0};
}

static sorts traits_of_arithmetic(inference *in, const sx_node *call, meaning head) {
    sorts traits = is_named(head, DIFFERENCES) ? SORT_NEGATIVE
                   : is_named(head, "/")       ? SORT_FRACTION
                                               : 0;
    for (size_t i = 1; i < call->length && in->steps < MOST_LEVELS; i++)
        traits |= infer(in, call->items[i]).least & (SORT_NEGATIVE | SORT_FRACTION);
    return traits;
}

static estimate infer(inference *in, const sx_node *expression) {
    if (++in->steps > MOST_LEVELS)
        return ANY_TYPE;
    if (expression->kind == SX_SYMBOL)
        return infer_variable(in, expression, meaning_of(in, expression));
    if (!sx_is_pair(expression))
        return type_of_literal(expression);
    if (!sx_is_form(expression, NULL))
        return ANY_TYPE;
    meaning head = meaning_of(in, expression->items[0]);
    if (is_named(head, "quote") && expression->length == 2)
        return type_of_literal(expression->items[1]);
    estimate result = type_of_name(in->scope, head, (type_part){.of = RESULT});
    if (is_named(head, ARITHMETIC))
        result.least = traits_of_arithmetic(in, expression, head);
    return result;
}

static estimate type_at(const scope *scope, const sx_node *expression, const sx_node *place) {
    return infer(&(inference){scope, place, 0}, expression);
}

/* Gives the expression that has this one's value as its own, or NULL. */
static const sx_node *passed_to(const scope *scope, const sx_node *node) {
    const sx_node *list = node->parent;
    if (has_head(scope, list, "if"))
        return node->position > 1 ? list : NULL;
    if (!ends_body(node))
        return NULL;
    if (presumed_role(list) == ROLE_CLAUSE)
        return has_head(scope, list->parent, "cond case match match*") ? list->parent : NULL;
    bool passes = has_head(scope, list,
                           "begin let let: let* let*: letrec let-values let*-values local "
                           "match-let parameterize with-asserts");
    return passes ? list : NULL;
}

/* Gives what is declared of the last expression of a function, or of a named let. */
static sorts wanted_of_body(const scope *scope, const sx_node *form, size_t value) {
    const sx_node *formals = sx_item(form, 1);
    type_part result = {RESULT, value, NULL};
    if (has_head(scope, form, "let let:") && formals->kind == SX_SYMBOL)
        return type_after(scope, formals, (type_part){WHOLE, value, NULL}).most;
    if (!has_head(scope, form, "define define: lambda λ lambda: λ:") ||
        presumed_role(formals) != ROLE_FORMALS)
        return ALL_SORTS;
    return type_after(scope, formals, (type_part){WHOLE, value, NULL}).most &
           type_of_name(scope, function_with(scope, formals), result).most;
}

/* Finds the name that gets the node as its value, in a binding, a definition or a set!. */
static const sx_node *receiver_of(const scope *scope, const sx_node *node) {
    const sx_node *list = node->parent;
    if (!is_last(node) || node->role & MARK_PINNED)
        return NULL;
    const sx_node *name = presumed_role(list) == ROLE_BINDING            ? sx_item(list, 0)
                          : has_head(scope, list, "define define: set!") ? list->items[1]
                                                                         : NULL;
    return sx_is(name, SX_SYMBOL) ? name : NULL;
}

static sorts wanted_of_value(const scope *scope, const sx_node *name) {
    type_part whole = {.of = WHOLE};
    meaning meant = meaning_at(scope, name, name->start);
    bool is_it =
        meant.binding && (meant.binding->binder == name || sx_is_form(name->parent, "set!"));
    return (is_it ? type_of_name(scope, meant, whole) : type_after(scope, name, whole)).most;
}

static bool is_operand(const sx_node *node) {
    return node->position > 0 && node->position < MOST_PARTS && is_evaluated(node->parent) &&
           is_evaluated(node->parent->items[0]);
}

/* Gives the sorts allowed where a node stands. A `value` above 0 picks one of several values. */
static sorts wanted_at(const scope *scope, const sx_node *node, size_t value) {
    for (int level = 0; level < MOST_LEVELS && node->parent->parent; level++) {
        const sx_node *list = node->parent, *name = value ? NULL : receiver_of(scope, node);
        sorts declared = ends_body(node) ? wanted_of_body(scope, list, value) : ALL_SORTS;
        if (name || declared != ALL_SORTS)
            return name ? wanted_of_value(scope, name) : declared;
        if (!value && is_operand(node) && has_head(scope, list, "values")) {
            value = node->position;
            node = list;
        } else if (!value && is_operand(node)) {
            return type_of_name(scope, meaning_of_head(scope, list), part_for(node)).most;
        } else if (!(node = passed_to(scope, node))) {
            break;
        }
    }
    return ALL_SORTS;
}

static bool fits(estimate type, sorts wanted) {
    return type.most & wanted & ~NUMBER_TRAITS && !(type.least & ~wanted);
}

static bool refuses(const scope *scope, const sx_node *old, const sx_node *new) {
    sorts wanted = wanted_at(scope, old, 0);
    return wanted != ALL_SORTS && !fits(type_at(scope, new, old), wanted) &&
           fits(type_at(scope, old, old), wanted);
}

/* A change of sign, or a new fraction, shows in the sums and products around it. */
static bool refuses_replacement(const scope *scope, sx_mutation mutation) {
    const sx_node *node = last_replaced(mutation);
    bool is_operator = node->position == 0 && is_evaluated(node->parent) && node->kind == SX_SYMBOL;
    if (!is_operator && refuses(scope, node, replacement_of(mutation)))
        return true;
    const sx_node *top = is_operator ? node->parent : node;
    for (int level = 0;
         level < MOST_LEVELS && is_operand(top) && has_head(scope, top->parent, ARITHMETIC);
         level++)
        top = top->parent;
    return top != node && top->length < MOST_PARTS && wanted_at(scope, top, 0) != ALL_SORTS &&
           refuses(scope, top, with_mutation(top, mutation));
}

static bool refuses_deletion(const scope *scope, const sx_node *node) {
    const sx_node *list = node->parent, *previous = sx_item(list, (size_t)node->position - 1);
    if (ends_body(node) && previous && is_in_body(previous))
        return refuses(scope, node, previous);
    if (!sx_is_symbol(sx_item(node, 0), "else") || !has_head(scope, list, "cond case"))
        return false;
    return !(wanted_at(scope, list, 0) & SORT_VOID) || receiver_of(scope, list);
}

static sorts kinds_in(sorts these) {
    return these | (these & NUMBER_SORTS ? NUMBER_SORTS : 0) |
           (these & BOOLEAN_SORTS ? BOOLEAN_SORTS : 0);
}

/* Estimates an expression's type, given that it is accepted where it stands. */
static estimate type_in_place(const scope *scope, const sx_node *node, sorts wanted) {
    estimate type = type_at(scope, node, node);
    return (estimate){type.most & wanted, fits(type, wanted) ? type.least : 0};
}

/* A function whose type is out of sight is presumed to tell a number from a list, or from Any. */
static bool is_undeclared(const scope *scope, meaning head) {
    return head.known ? is_named(head, "values cons")
                      : !is_known(type_of_name(scope, head, (type_part){.of = WHOLE}));
}

static bool differ(estimate x, estimate y) {
    if (x.least == ALL_SORTS || y.least == ALL_SORTS)
        return (x.most & y.most) != ALL_SORTS;
    return !(kinds_in(x.most) & kinds_in(y.most));
}

static bool refuses_operands(const scope *scope, const sx_node *a, const sx_node *b) {
    sorts for_a = wanted_at(scope, a, 0), for_b = wanted_at(scope, b, 0);
    estimate x = type_in_place(scope, a, for_a), y = type_in_place(scope, b, for_b);
    if (!x.most || !y.most)
        return false;
    if (!fits(x, for_b) || !fits(y, for_a))
        return true;
    return is_operand(a) && is_undeclared(scope, meaning_of_head(scope, a->parent)) && differ(x, y);
}

/* Gives the name of a function's parameter, or of a named let's. */
static const sx_node *parameter_in(const scope *scope, const sx_node *item) {
    const sx_node *list = item->parent;
    bool is_in_loop = presumed_role(item) == ROLE_BINDING && list->position > 1 &&
                      has_head(scope, list->parent, "let let:") &&
                      list->parent->items[1]->kind == SX_SYMBOL;
    if (!is_in_loop && presumed_role(list) != ROLE_FORMALS)
        return NULL;
    while (sx_length(item) > 0)
        item = item->items[0];
    return presumed_role(item) == ROLE_BINDER ? item : NULL;
}

static estimate type_of_binder(const scope *scope, const sx_node *name, const sx_node *form) {
    meaning meant = meaning_at(scope, name, form->end - 1);
    if (!meant.binding || meant.binding->binder != name)
        return ANY_TYPE;
    return infer_variable(&(inference){scope, name, 0}, name, meant);
}

static bool refuses_exchange(const scope *scope, const sx_node *a, const sx_node *b) {
    if (is_evaluated(a) && is_evaluated(b))
        return refuses_operands(scope, a, b);
    const sx_node *x = parameter_in(scope, a), *y = parameter_in(scope, b);
    const sx_node *form = a->parent->parent;
    if (!x || !y || a->parent != b->parent)
        return false;
    estimate first = type_of_binder(scope, x, form), second = type_of_binder(scope, y, form);
    return differ(first, second) || !(first.most & second.most & ~NUMBER_TRAITS);
}

const char *breaks_types(const analysis *a, sx_mutation mutation) {
    const scope *scope = &a->scope;
    bool is_refused =
        mutation.operation == SX_EXCHANGE ? refuses_exchange(scope, mutation.node, mutation.other)
        : mutation.operation == SX_DELETE
            ? refuses_deletion(scope, mutation.node)
            : mutation.operation != SX_INSERT && is_evaluated(last_replaced(mutation)) &&
                  refuses_replacement(scope, mutation);
    return is_refused ? "the types no longer agree" : NULL;
}
