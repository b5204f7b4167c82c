/* Making and inspecting datums. */
#include "datum/node.h"

sx_kind sx_kind_of(const sx_node *node) { return (sx_kind)node->kind; }

size_t sx_length(const sx_node *node) { return node && has_items(node) ? node->length : 0; }

const sx_node *sx_item(const sx_node *node, size_t index) {
    return index < sx_length(node) ? node->items[index] : NULL;
}

const sx_node *const *sx_items(const sx_node *node) { return has_items(node) ? node->items : NULL; }

static bool has_text(const sx_node *node) {
    return SX_KIND(node->kind) & (SX_KIND(SX_SYMBOL) | SX_KIND(SX_KEYWORD) | SX_KIND(SX_STRING) |
                                  SX_KIND(SX_BYTES) | SX_KIND(SX_REGEXP) | SX_KIND(SX_OPAQUE));
}

sx_text sx_text_of(const sx_node *node) { return has_text(node) ? node_text(node) : text_of(""); }

sx_span sx_span_of(const sx_node *node) { return (sx_span){node->start, node->end}; }

bool sx_is(const sx_node *node, sx_kind kind) { return node && node->kind == kind; }

static bool is_named(const sx_node *node, const char *name) {
    if (!name)
        return true;
    /* Most names differ in their first byte, so this beats measuring `name` first. */
    for (uint32_t i = 0; i < node->length; i++)
        if (name[i] != node->bytes[i] || name[i] == '\0')
            return false;
    return name[node->length] == '\0';
}

bool sx_is_symbol(const sx_node *node, const char *name) {
    return sx_is(node, SX_SYMBOL) && is_named(node, name);
}

bool sx_is_keyword(const sx_node *node, const char *name) {
    return sx_is(node, SX_KEYWORD) && is_named(node, name);
}

bool sx_is_pair(const sx_node *node) {
    return (sx_is(node, SX_LIST) || sx_is(node, SX_DOTTED)) && node->length > 0;
}

bool sx_is_form(const sx_node *node, const char *head) {
    return sx_is(node, SX_LIST) && sx_is_symbol(sx_item(node, 0), head);
}

bool sx_is_one_of(const sx_node *node, const char *names) {
    return sx_is(node, SX_SYMBOL) && text_is_one_of(node_text(node), names);
}

bool sx_is_false(const sx_node *node) { return sx_is(node, SX_BOOLEAN) && !node->truth; }

static uint32_t fingerprint_of(const sx_node *node) {
    uint32_t fingerprint = node->kind;
    if (has_text(node)) {
        for (uint32_t i = 0; i < node->length; i++)
            fingerprint = fingerprint_byte(fingerprint, node->bytes[i]);
    } else if (node->kind == SX_HASH) { /* the entries have no order */
        for (uint32_t i = 0; i < node->length; i += 2)
            fingerprint +=
                fingerprint_item(node->items[i]->fingerprint, node->items[i + 1]->fingerprint);
    } else if (has_items(node)) {
        for (size_t i = 0; i < slot_count(node); i++)
            fingerprint = fingerprint_item(fingerprint, node->items[i]->fingerprint);
    } else if (node->kind == SX_NUMBER) {
        fingerprint = node->fingerprint;
    } else {
        fingerprint += node->kind == SX_BOOLEAN ? node->truth : node->character;
    }
    return fingerprint;
}

sx_node *seal(sx_node *node) {
    node->fingerprint = fingerprint_of(node);
    return node;
}

sx_node *new_atom(sx_kind kind, sx_text text) {
    sx_node *node = NEW(sx_node);
    *node = (sx_node){.kind = kind, .bytes = text.bytes, .length = (uint32_t)text.length};
    return seal(node);
}

sx_node *new_sequence(sx_kind kind, const sx_node **items, size_t count) {
    sx_node *node = NEW(sx_node);
    *node = (sx_node){.kind = kind, .items = items, .length = count - (kind == SX_DOTTED)};
    return seal(node);
}

static const sx_node *copied_atom(sx_kind kind, sx_text text) {
    return new_atom(kind, (sx_text){string_of(text), text.length});
}

const sx_node *sx_symbol(const char *name) { return copied_atom(SX_SYMBOL, text_of(name)); }
const sx_node *sx_keyword(const char *name) { return copied_atom(SX_KEYWORD, text_of(name)); }
const sx_node *sx_string(sx_text utf8) { return copied_atom(SX_STRING, utf8); }
const sx_node *sx_bytes(sx_text bytes) { return copied_atom(SX_BYTES, bytes); }

const sx_node *sx_boolean(bool value) {
    static const sx_node booleans[] = {
        {.kind = SX_BOOLEAN, .fingerprint = SX_BOOLEAN, .truth = false},
        {.kind = SX_BOOLEAN, .fingerprint = SX_BOOLEAN + 1, .truth = true},
    };
    return &booleans[value];
}

const sx_node *sx_character(uint32_t code_point) {
    sx_node *node = NEW(sx_node);
    *node = (sx_node){.kind = SX_CHARACTER, .character = code_point};
    return seal(node);
}

uint32_t sx_code_point(const sx_node *character) { return character->character; }

const sx_node *sx_list(const sx_node *const *items, size_t count) {
    const sx_node **copy = NEW_ARRAY(const sx_node *, count);
    for (size_t i = 0; i < count; i++)
        copy[i] = items[i];
    return new_sequence(SX_LIST, copy, count);
}
