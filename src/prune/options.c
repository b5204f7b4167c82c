/* Finds exchanges of methods, alternatives and contracts whose order does not matter. These stand
 * in code that a macro receives, where no role is sure, so they are told by the names around them.
 */
#include "prune/reasons.h"

static bool are_methods(const analysis *a, const sx_node *first, const sx_node *second) {
    const sx_node *list = first->parent, *structure = list->parent;
    if (list->position < 2 || !is_standard_form(a, structure, "struct define-struct"))
        return false;
    const sx_node *option = structure->items[list->position - 2];
    if (option->kind != SX_KEYWORD || !text_is_one_of(node_text(option), "methods"))
        return false;
    for (size_t i = first->position; i <= second->position; i++) {
        const sx_node *method = list->items[i];
        if (!sx_is_form(method, "define") || !sx_is_pair(sx_item(method, 1)) ||
            !is_standard(meaning_of_head(&a->scope, method)))
            return false;
    }
    return true;
}

/* Of a method's signature, only the place of the interface's own name has a meaning. */
static bool are_placeholders(const analysis *a, const sx_node *first, const sx_node *second) {
    const sx_node *generics = first->parent->parent;
    return sx_is_form(generics, "define-generics") &&
           presumed_role(first->parent) == ROLE_INTERFACE &&
           !meaning_of_head(&a->scope, generics).binding && first->position > 0 &&
           first->kind == SX_SYMBOL && second->kind == SX_SYMBOL &&
           !same_datum(first, generics->items[1]) && !same_datum(second, generics->items[1]);
}

static bool are_macro_bindings(const analysis *a, const sx_node *first, const sx_node *second) {
    const sx_node *list = first->parent;
    if (list->position != 1 || presumed_role(first) != ROLE_BINDING ||
        !sx_is_one_of(sx_item(list->parent, 0), "let-syntax letrec-syntax syntax-parameterize") ||
        meaning_of_head(&a->scope, list->parent).referent == REFERS_TO_MACRO)
        return false;
    for (size_t i = first->position; i <= second->position; i++)
        if (!sx_is_one_of(sx_item(sx_item(list->items[i], 1), 0),
                          "syntax-rules syntax-id-rules make-rename-transformer"))
            return false;
    return true;
}

/* Under an ellipsis, an ~optional alternative matches only where it is present. */
static bool is_repeated_choice(const sx_node *choice) {
    for (int level = 0; level < MOST_LEVELS && sx_is_one_of(sx_item(choice, 0), "~or ~alt");
         level++) {
        const sx_node *next = sx_item(choice->parent, (size_t)choice->position + 1);
        if (next && is_ellipsis(next))
            return true;
        choice = choice->parent;
    }
    return false;
}

/* Collects the keywords that a pattern may start with. Returns false if it may start otherwise. */
static bool collect_openers(const sx_node *pattern, bool is_repeated, node_array *found,
                            int levels) {
    if (pattern->kind == SX_KEYWORD) {
        PUSH(*found, pattern);
        return found->count < MOST_LEVELS;
    }
    if (pattern->kind != SX_LIST || pattern->length < 2 || levels == 0)
        return false;
    const sx_node *head = pattern->items[0], *next = sx_item(pattern, 2);
    if (sx_is_one_of(head, "~or ~alt ~or*")) {
        for (size_t i = 1; i < pattern->length; i++)
            if (!collect_openers(pattern->items[i], is_repeated && !sx_is_symbol(head, "~or*"),
                                 found, levels - 1))
                return false;
        return true;
    }
    bool opens = sx_is_symbol(head, "~seq") ? !next || !is_ellipsis(next)
                                            : is_repeated && sx_is_one_of(head, "~optional ~once");
    return opens && collect_openers(pattern->items[1], false, found, levels - 1);
}

static bool start_differently(const sx_node *x, const sx_node *y, bool is_repeated) {
    node_array these = {0}, those = {0};
    if (!collect_openers(x, is_repeated, &these, MOST_LEVELS) ||
        !collect_openers(y, is_repeated, &those, MOST_LEVELS))
        return false;
    for (size_t i = 0; i < these.count; i++)
        for (size_t k = 0; k < those.count; k++)
            if (same_datum(these.items[i], those.items[k]))
                return false;
    return true;
}

static bool are_keyword_alternatives(const sx_node *first, const sx_node *second) {
    const sx_node *choice = first->parent, *const *items = choice->items;
    if (presumed_role(choice) != ROLE_PATTERN || !sx_is_one_of(items[0], "~or ~alt ~or*"))
        return false;
    bool is_repeated = is_repeated_choice(choice);
    for (size_t i = first->position; i < second->position; i++)
        if (!start_differently(items[i], second, is_repeated) ||
            (items[i] != first && !start_differently(items[i], first, is_repeated)))
            return false;
    return true;
}

static bool are_total_contracts(const analysis *a, const sx_node *first, const sx_node *second) {
    const sx_node *list = first->parent;
    if (!is_evaluated(list) || !sx_is_form(list, "or/c") ||
        !is_standard(meaning_of_head(&a->scope, list)))
        return false;
    for (size_t i = first->position; i <= second->position; i++) {
        const sx_node *item = list->items[i];
        if (item->kind != SX_BOOLEAN && !sx_is_form(item, "quote") &&
            (i == 0 || !is_total_predicate(a, item)))
            return false;
    }
    return true;
}

const char *are_unordered_options(const analysis *a, const sx_node *first, const sx_node *second) {
    if (are_methods(a, first, second))
        return "only methods are reordered";
    if (are_macro_bindings(a, first, second))
        return "only macros are reordered";
    if (are_placeholders(a, first, second))
        return "these names in a signature are not used";
    if (are_keyword_alternatives(first, second))
        return "the alternatives start with different keywords";
    return are_total_contracts(a, first, second) ? "these contracts accept the same in any order"
                                                 : NULL;
}
