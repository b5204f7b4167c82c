/* Proves that evaluating something has no effect, though it may fail or never end. Unlike is_pure,
 * this follows calls into the file's own functions. */
#include "prune/reasons.h"

#define PLAIN_FORMS                                                                                \
    "if cond case when unless and or begin let let* let-values let*-values define quasiquote"
#define LOOPS                                                                                      \
    "for/list for*/list for/sum for*/sum for/product for/and for*/and for/or for*/or for/first "   \
    "for/last for/fold for*/fold"

enum { MOST_FUNCTIONS = 16 };

typedef struct {
    const analysis *analysis;
    size_t parts_left;
    /* These are being looked at or have passed, so a further call adds nothing. */
    const binding *functions[MOST_FUNCTIONS];
    size_t function_count;
} search;

static bool is_quiet(search *s, const sx_node *node);

static bool are_quiet_from(search *s, const sx_node *list, size_t first) {
    for (size_t i = first; i < slot_count(list); i++)
        if (!is_quiet(s, list->items[i]))
            return false;
    return true;
}

/* Gives the `define` or named `let` that makes this function, or NULL. A class may turn what it
 * defines into a method, which another class may override. */
static const sx_node *definition_of(const analysis *a, const binding *function) {
    const sx_node *name = function->binder, *list = name->parent;
    if (function->kind != BINDS_VARIABLE || function->may_be_assigned)
        return NULL;
    if (name->position == 1 && is_standard_form(a, list, "let"))
        return list;
    bool is_header = name->position == 0 && list->position == 1 && list->parent &&
                     is_standard_form(a, list->parent, "define");
    return is_header && !is_standard_form(a, list->parent->parent, "class class* mixin")
               ? list->parent
               : NULL;
}

static bool is_quiet_function(search *s, const binding *function) {
    for (size_t i = 0; i < s->function_count; i++)
        if (s->functions[i] == function)
            return true;
    if (function->kind == BINDS_ACCESSOR)
        return true;
    const sx_node *definition = definition_of(s->analysis, function);
    if (!definition || s->function_count == MOST_FUNCTIONS)
        return false;
    s->functions[s->function_count++] = function;
    return are_quiet_from(s, definition, 1);
}

static bool is_quiet_to_call(search *s, const sx_node *callee) {
    const analysis *a = s->analysis;
    if (is_standard_form(a, callee, "lambda λ"))
        return are_quiet_from(s, callee, 1);
    if (callee->kind != SX_SYMBOL)
        return callee->kind > SX_KEYWORD || is_standard_form(a, callee, "quote");
    meaning meant = meaning_at(&a->scope, callee, callee->start);
    if (is_standard(meant))
        return is_pure_operator(a, meant.known, callee);
    return meant.binding && is_quiet_function(s, meant.binding);
}

/* A keyword, such as that of (sort xs < #:key f), may bring a further function. */
static bool calls_quietly(search *s, const sx_node *call, size_t called_operand) {
    for (size_t i = 1; i < call->length; i++)
        if (call->items[i]->kind == SX_KEYWORD)
            return false;
    return called_operand >= call->length || is_quiet_to_call(s, call->items[called_operand]);
}

/* Any other sequence may be a port, which a loop reads. */
static bool has_plain_sequences(const analysis *a, const sx_node *loop) {
    const sx_node *clauses =
        loop->items[sx_is_one_of(loop->items[0], "for/fold for*/fold") ? 2 : 1];
    if (clauses->kind != SX_LIST)
        return false;
    for (size_t i = 0; i < clauses->length; i++) {
        const sx_node *clause = clauses->items[i];
        if (role_of(clause) == ROLE_BINDING &&
            !is_standard_form(a, clause->items[clause->length - 1],
                              "in-range in-naturals in-list in-vector in-string in-bytes"))
            return false;
    }
    return true;
}

static bool has_quiet_head(search *s, const sx_node *list) {
    const analysis *a = s->analysis;
    meaning head = meaning_of_head(&a->scope, list);
    if (list->kind != SX_LIST || list->length == 0)
        return false;
    if (head.referent == REFERS_TO_FORM)
        return is_standard_form(a, list, PLAIN_FORMS) ||
               (is_standard_form(a, list, LOOPS) && has_plain_sequences(a, list));
    if (is_standard(head) && head.known && head.known->called_operand)
        return calls_quietly(s, list, head.known->called_operand);
    return is_quiet_to_call(s, list->items[0]);
}

static bool is_quiet(search *s, const sx_node *node) {
    if (s->parts_left == 0 || role_of(node) == ROLE_UNKNOWN)
        return false;
    s->parts_left--;
    if (node->kind == SX_SYMBOL)
        return is_evaluated(node) ? is_pure(s->analysis, node, 0) : !sx_is_symbol(node, "=>");
    bool is_run = is_evaluated(node) || is_in_body(node);
    if (!has_items(node) || (is_run && is_constant(s->analysis, node)))
        return true;
    return (!is_run || has_quiet_head(s, node)) && are_quiet_from(s, node, 0);
}

bool has_no_effect(const analysis *a, const sx_node *node) {
    return is_quiet(&(search){.analysis = a, .parts_left = MOST_PARTS}, node);
}

/* A name that the replaced node had may stay an operand. */
static bool is_quiet_datum(const analysis *a, const sx_node *datum, const sx_node *place,
                           bool is_called) {
    for (size_t i = 0; has_items(datum) && i < slot_count(datum); i++)
        if (!is_quiet_datum(a, datum->items[i], place, i == 0))
            return false;
    if (datum->kind != SX_SYMBOL)
        return true;
    meaning meant = meaning_at(&a->scope, datum, place->start);
    return (is_standard(meant) && ((meant.known && meant.known->is_pure) ||
                                   sx_is_one_of(datum, PLAIN_FORMS " quote void"))) ||
           (!is_called && mentions(place, datum));
}

/* Moving the items of a call may change which of them is called. */
bool adds_no_effect(const analysis *a, sx_mutation mutation) {
    const sx_node *node = mutation.node;
    meaning head = meaning_of_head(&a->scope, node->parent);
    bool is_operator = node->position == 0 && is_evaluated(node->parent);
    if ((head.known && head.known->called_operand) ||
        (is_operator && (mutation.other || mutation.operation != SX_REPLACE)))
        return false;
    return !mutation.datum ||
           is_quiet_datum(a, mutation.datum, node, is_operator || mutation.operation == SX_WRAP);
}

/* What a definition binds may be a field, or be assigned from another file. */
static bool is_fixed(const analysis *a, const sx_node *item) {
    if (role_of(item) == ROLE_BINDING)
        return item->length == 2 && is_fixed(a, item->items[1]);
    if (role_of(item) == ROLE_UNKNOWN)
        return item->kind > SX_KEYWORD;
    const binding *found =
        item->kind == SX_SYMBOL ? binding_at(&a->scope, item, item->start) : NULL;
    if (!found)
        return is_constant(a, item);
    return found->kind == BINDS_VARIABLE && !found->may_be_assigned &&
           found->start >= found->binder->end;
}

bool is_order_unseen(const analysis *a, const sx_node *first, const sx_node *last) {
    const sx_node *const *items = first->parent->items;
    size_t varying = 0;
    for (size_t i = first->position; i <= last->position; i++)
        varying += !is_fixed(a, items[i]);
    for (size_t i = first->position; varying > 1 && i <= last->position; i++)
        if (!has_no_effect(a, items[i]))
            return false;
    return true;
}
