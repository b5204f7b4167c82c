/* Names top-level forms, for listings and for --form. */
#include "datum/node.h"
#include "select/choice.h"

static sx_text leftmost_name(const sx_node *node) {
    while (sx_is_pair(node))
        node = node->items[0];
    return sx_is(node, SX_SYMBOL) ? node_text(node) : text_of("");
}

sx_text form_name(const sx_node *form) {
    if (!sx_is_pair(form))
        return text_of("");
    sx_text head = leftmost_name(form), defined = leftmost_name(sx_item(form, 1));
    bool defines = text_contains(head, "define") || text_is_one_of(head, "struct struct:");
    return defines && defined.length > 0 ? defined : head;
}
