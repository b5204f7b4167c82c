/* Bytes that are no UTF-8 all read as U+FFFD. Racket agrees, but a Scheme may tell them apart:
 * Guile does after a `coding:` comment. Where that would make a difference, the file is refused. */
#include "base/unicode.h"
#include "datum/node_map.h"
#include "reader/reader.h"

static void check_atoms(reader *r, const sx_node *node, node_map *seen) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        check_atoms(r, node->items[i], seen);
    sx_text text = text_at(r->source, node);
    if (has_items(node) || is_utf8(text))
        return;
    const sx_node *first = node_map_add(seen, node)->key;
    if (text_equal(text, text_at(r->source, first)))
        return;
    sx_place place = sx_place_of(r->source, first->start);
    syntax_error(r, text.bytes,
                 "this differs from the datum at %zu:%zu only in bytes that are no UTF-8; save the "
                 "file as UTF-8",
                 place.line, place.column);
}

void refuse_confusable_bytes(reader *r) {
    if (r->notation.dialect == SX_RACKET || is_utf8(r->source->text))
        return;
    node_map seen = {0};
    for (size_t i = 0; i < r->pending.count; i++)
        check_atoms(r, r->pending.items[i], &seen);
}
