#include "engine/tree_code.h"

#include "datum/write.h"

/* A path leads through lists only, as the order of a hash's items is the reader's own. */
static bool has_path(const sx_source *source, const sx_node *node) {
    while (sx_is_pair(node->parent))
        node = node->parent;
    return node == source->forms;
}

static void put_positions(buffer *out, const sx_node *node) {
    if (!node->parent)
        return;
    put_positions(out, node->parent);
    put_labelled_number(out, " ", node->position);
}

static void put_path(buffer *out, const sx_node *node) {
    put_string(out, "#(");
    put_positions(out, node);
    put_byte(out, ')');
}

static void put_new(buffer *out, const sx_source *source, const sx_node *tree) {
    if (sx_is_pair(tree)) {
        put_string(out, tree->kind == SX_LIST ? "(list" : "(list*");
        for (size_t i = 0; i < slot_count(tree); i++) {
            put_byte(out, ' ');
            put_tree(out, source, tree->items[i]);
        }
    } else {
        put_string(out, "(quote ");
        put_datum(out, tree, (notation){.dialect = SX_RACKET});
    }
    put_byte(out, ')');
}

void put_tree(buffer *out, const sx_source *source, const sx_node *tree) {
    if (tree->flags & NODE_VIEW) {
        put_string(out, "(at ");
        put_path(out, tree->parent);
        put_new(out, source, tree);
        put_byte(out, ')');
    } else if (has_path(source, tree)) {
        put_path(out, tree);
    } else {
        put_new(out, source, tree);
    }
}

const sx_node *tree_from_code(const sx_source *source, const sx_node *code) {
    if (code->kind == SX_VECTOR) {
        const sx_node *node = source->forms;
        for (size_t i = 0; i < code->length; i++)
            node = node->items[code->items[i]->fixnum];
        return node;
    }
    if (sx_is_form(code, "quote"))
        return code->items[1];
    node_array items = {0};
    for (size_t i = 1; i < code->length; i++)
        PUSH(items, tree_from_code(source, code->items[i]));
    return new_sequence(sx_is_form(code, "list") ? SX_LIST : SX_DOTTED, items.items, items.count);
}
