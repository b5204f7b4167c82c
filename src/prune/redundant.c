/* Finds mutations that mostly repeat what others of the same table or function would show. */
#include "prune/reasons.h"

enum { LONG_TABLE = 9, KEPT_SHARE = 8 };

const char *is_left_out_of_table(const sx_node *node) {
    for (int level = 0; level < MOST_LEVELS && presumed_role(node) == ROLE_DATA; level++) {
        if (node->parent->length >= LONG_TABLE && node->position % KEPT_SHARE != 1)
            return "a long table keeps the mutants of one item in eight";
        node = node->parent;
    }
    return NULL;
}

static bool is_hash_method(const sx_node *form) {
    const sx_node *methods = form->parent;
    return sx_is_form(form, "define") &&
           sx_is_one_of(sx_item(sx_item(form, 1), 0), "hash-proc hash2-proc") && methods->parent &&
           sx_is_symbol(sx_item(methods->parent, methods->position - 1), "gen:equal+hash");
}

/* The mutants of the whole body remain, and show whether any test hashes the structure. */
const char *is_other_hash_code(sx_mutation narrow) {
    const sx_node *node =
        narrow.operation == SX_EXCHANGE ? narrow.node->parent->items[0] : narrow.node;
    if (node->kind != SX_NUMBER && !sx_is_one_of(node, "+ - * /"))
        return NULL;
    for (int level = 0; level < MOST_LEVELS && node->parent; level++, node = node->parent)
        if (is_hash_method(node))
            return "another hash code serves as well";
    return NULL;
}

/* Accepts (~@ #:key value), alone or as the first choice of `~?`. */
static bool splices_keyword(const sx_node *item) {
    if (sx_is_one_of(sx_item(item, 0), "~? ??"))
        item = sx_item(item, 1);
    return sx_is_one_of(sx_item(item, 0), "~@ ?@") && sx_is(sx_item(item, 1), SX_KEYWORD);
}

const char *are_spliced_options(const sx_node *first, const sx_node *second) {
    return splices_keyword(first) && splices_keyword(second)
               ? "each value keeps its keyword, so only the order of evaluation can change"
               : NULL;
}
