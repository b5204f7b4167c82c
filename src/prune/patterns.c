/* Proves that no value fits both of two `match` patterns, and that trying them runs none of the
 * program's code. */
#include "prune/reasons.h"

/* No value passes the predicates of two rows. */
static const struct {
    sx_kind kind;
    const char *predicates;
} types[] = {
    {SX_LIST, "null? empty?"},
    {SX_DOTTED, "pair? cons?"},
    {SX_SYMBOL, "symbol?"},
    {SX_KEYWORD, "keyword?"},
    {SX_BOOLEAN, "boolean?"},
    {SX_NUMBER, "number? real? integer? exact-integer? exact-nonnegative-integer?"},
    {SX_CHARACTER, "char?"},
    {SX_STRING, "string?"},
    {SX_BYTES, "bytes?"},
    {SX_VECTOR, "vector?"},
    {SX_HASH, "hash?"},
};

enum { ANY_TYPE = -1, EMPTY_LIST = SX_LIST, PAIR = SX_DOTTED };

/* Gives the datum that a pattern matches and nothing else, or NULL. */
static const sx_node *literal_in(const sx_node *pattern) {
    if (sx_is_form(pattern, "quote"))
        return sx_item(pattern, 1);
    return pattern->kind == SX_NUMBER || pattern->kind == SX_STRING ||
                   pattern->kind == SX_CHARACTER || pattern->kind == SX_BOOLEAN
               ? pattern
               : NULL;
}

/* Gives the type of all values that the pattern matches. */
static int type_of(const analysis *a, const sx_node *pattern) {
    const sx_node *literal = literal_in(pattern), *predicate = sx_item(pattern, 1);
    if (literal)
        return sx_is_pair(literal) ? PAIR : (int)literal->kind;
    if (sx_is_one_of(sx_item(pattern, 0), "list cons"))
        return pattern->length > 1 ? PAIR : EMPTY_LIST;
    if (!sx_is_form(pattern, "?") || !predicate || !is_total_predicate(a, predicate) ||
        binding_at(&a->scope, predicate, predicate->start))
        return ANY_TYPE;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (sx_is_one_of(predicate, types[i].predicates))
            return types[i].kind;
    return ANY_TYPE;
}

/* Gives the structure that the pattern takes apart, if the file defines it without a parent. */
static const binding *structure_in(const analysis *a, const sx_node *pattern) {
    const binding *found = meaning_of_head(&a->scope, pattern).binding;
    if (!found || found->kind != BINDS_STRUCTURE)
        return NULL;
    const sx_node *definition = found->binder->parent;
    if (!is_standard_form(a, definition, "struct define-struct") || found->binder->position != 1 ||
        !sx_is(sx_item(definition, 2), SX_LIST))
        return NULL;
    for (size_t i = 3; i < definition->length; i++)
        if (definition->items[i]->kind == SX_KEYWORD &&
            text_is_one_of(node_text(definition->items[i]), "super prefab"))
            return NULL;
    return found;
}

static bool is_plain_name(const sx_node *name) {
    return !text_starts_with(sx_text_of(name), "..") && !text_starts_with(sx_text_of(name), "__");
}

/* Such a pattern runs none of the program's code, and has no ellipsis. */
static bool is_plain(const analysis *a, const sx_node *pattern) {
    if (pattern->kind == SX_SYMBOL)
        return is_plain_name(pattern);
    if (pattern->kind != SX_LIST || literal_in(pattern))
        return literal_in(pattern) != NULL;
    bool tests = sx_is_form(pattern, "?") && type_of(a, pattern) != ANY_TYPE;
    if (!tests && !sx_is_one_of(sx_item(pattern, 0), "list cons or") && !structure_in(a, pattern))
        return false;
    for (size_t i = 1 + tests; i < pattern->length; i++)
        if (!is_plain(a, pattern->items[i]))
            return false;
    return true;
}

static bool have_nothing_in_common(const analysis *a, const sx_node *x, const sx_node *y);

static bool differ_in_a_part(const analysis *a, const sx_node *x, const sx_node *y) {
    for (size_t i = 1; x->length == y->length && i < x->length; i++)
        if (have_nothing_in_common(a, x->items[i], y->items[i]))
            return true;
    return x->length != y->length;
}

static bool rules_out_each(const analysis *a, const sx_node *choice, const sx_node *other) {
    for (size_t i = 1; i < choice->length; i++)
        if (!have_nothing_in_common(a, choice->items[i], other))
            return false;
    return true;
}

/* Both patterns are plain. */
static bool have_nothing_in_common(const analysis *a, const sx_node *x, const sx_node *y) {
    if (x->kind == SX_SYMBOL || y->kind == SX_SYMBOL)
        return false;
    if (sx_is_form(x, "or") || sx_is_form(y, "or"))
        return sx_is_form(x, "or") ? rules_out_each(a, x, y) : rules_out_each(a, y, x);
    if (structure_in(a, x) || structure_in(a, y))
        return structure_in(a, x) != structure_in(a, y) || differ_in_a_part(a, x, y);
    if (type_of(a, x) != type_of(a, y))
        return true;
    if (literal_in(x) || literal_in(y))
        return literal_in(x) && literal_in(y) && !same_datum(literal_in(x), literal_in(y));
    if (sx_is_form(x, "?") || sx_is_form(y, "?") || x->length == 1 || y->length == 1)
        return false;
    return same_datum(x->items[0], y->items[0])
               ? differ_in_a_part(a, x, y)
               : have_nothing_in_common(a, x->items[1], y->items[1]);
}

/* Tells whether a pattern in a quasiquote runs none of the program's code. */
static bool is_plain_template(const analysis *a, const sx_node *part) {
    if (sx_is_one_of(sx_item(part, 0), "unquote unquote-splicing"))
        return part->length == 2 && is_plain(a, part->items[1]);
    for (size_t i = 0; has_items(part) && i < slot_count(part); i++)
        if (sx_is_symbol(part->items[i], "unquote")
                ? i + 2 != part->length || !is_plain(a, part->items[i + 1])
                : !is_plain_template(a, part->items[i]))
            return false;
    return true;
}

/* Gives the symbol `tag` of a plain pattern `(tag ...), or NULL. */
static const sx_node *tag_in(const analysis *a, const sx_node *pattern) {
    const sx_node *list = sx_is_form(pattern, "quasiquote") ? sx_item(pattern, 1) : NULL;
    if (!list || !sx_is_form(list, NULL) ||
        sx_is_one_of(list->items[0], "unquote unquote-splicing"))
        return NULL;
    const sx_node *next = sx_item(list, 1);
    bool may_repeat = sx_is(next, SX_SYMBOL) && !is_plain_name(next);
    return !may_repeat && is_plain_template(a, list) ? list->items[0] : NULL;
}

bool are_disjoint_patterns(const analysis *a, const sx_node *x, const sx_node *y) {
    if (tag_in(a, x) && tag_in(a, y))
        return !same_datum(tag_in(a, x), tag_in(a, y));
    return is_plain(a, x) && is_plain(a, y) && have_nothing_in_common(a, x, y);
}
