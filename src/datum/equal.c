/* Structural equality, and the stable hash that agrees with it. */
#include "base/hash.h"
#include "datum/node_map.h"
#include "datum/number.h"

static bool items_equal(const sx_node *a, const sx_node *b) {
    for (size_t i = 0; i < slot_count(a); i++)
        if (!sx_equal(a->items[i], b->items[i]))
            return false;
    return true;
}

static bool entries_equal(const sx_node *a, const sx_node *b) {
    if (items_equal(a, b))
        return true;
    node_map values = {0};
    for (size_t i = 0; i < a->length; i += 2)
        node_map_add(&values, a->items[i])->number = i + 1;
    for (size_t i = 0; i < b->length; i += 2) {
        const node_map_entry *entry = node_map_find(&values, b->items[i]);
        if (!entry || !sx_equal(a->items[entry->number], b->items[i + 1]))
            return false;
    }
    return true;
}

bool sx_equal(const sx_node *a, const sx_node *b) {
    if (a == b)
        return true;
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case SX_BOOLEAN:
        return a->truth == b->truth;
    case SX_CHARACTER:
        return a->character == b->character;
    case SX_NUMBER:
        return numbers_eqv(a, b);
    default:
        if (a->length != b->length || a->style != b->style)
            return false;
        if (a->kind == SX_HASH)
            return entries_equal(a, b);
        return has_items(a) ? items_equal(a, b) : text_equal(node_text(a), node_text(b));
    }
}

static uint64_t hash_without_returns(sx_text text) {
    if (text.length == 0 || !memchr(text.bytes, '\r', text.length))
        return hash_text(text);
    buffer kept = {0};
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] != '\r')
            put_byte(&kept, text.bytes[i]);
    return hash_text(buffer_text(&kept));
}

static uint64_t hash_number(const sx_node *number) {
    if (number->style == NUMBER_FIXNUM)
        return (uint64_t)number->fixnum;
    buffer digits = {0};
    put_number(&digits, number, (number_syntax){.dialect = SX_RACKET});
    return hash_text(buffer_text(&digits));
}

static uint64_t hash_contents(const sx_node *node) {
    uint64_t hash = 0;
    switch (node->kind) {
    case SX_BOOLEAN:
        return node->truth;
    case SX_CHARACTER:
        return node->character;
    case SX_NUMBER:
        return hash_number(node);
    case SX_SYMBOL:
        return hash_text(node_text(node));
    case SX_HASH:
        for (size_t i = 0; i < node->length; i += 2)
            hash += hash_add(stable_hash(node->items[i]), stable_hash(node->items[i + 1]));
        return hash + node->style;
    default:
        if (!has_items(node))
            return hash_without_returns(node_text(node)) + node->style;
        for (size_t i = 0; i < slot_count(node); i++)
            hash = hash_add(hash, stable_hash(node->items[i]));
        return hash;
    }
}

uint64_t stable_hash(const sx_node *node) {
    return hash_add(hash_add(0, node->kind), hash_contents(node));
}
