/* Reads and writes a node's `role` byte: its role, its place in its list, and two flags. */
#ifndef ANALYSIS_MARK_H
#define ANALYSIS_MARK_H

#include "analysis/analysis.h"

enum mark {
    ROLE_BITS = 0x0F,
    PLACE_BITS = 0x30,
    PLACE_FIXED = 0x00,
    PLACE_REPEATED = 0x10,     /* one of any number of its kind */
    PLACE_BODY = 0x20,         /* in a body that must end with an expression */
    PLACE_DECLARATIONS = 0x30, /* in a body that may end with anything */
    /* The role is a presumption: good enough to tell broken syntax, but not to prove anything. */
    MARK_UNSURE = 0x40,
    /* An expression that its form must see as it is written. */
    MARK_PINNED = 0x80
};

static inline void set_mark(const sx_node *node, unsigned mark) { ((sx_node *)node)->role = mark; }

static inline node_role presumed_role(const sx_node *node) { return node->role & ROLE_BITS; }
static inline unsigned place_of(const sx_node *node) { return node->role & PLACE_BITS; }
static inline bool is_sure(const sx_node *node) { return !(node->role & MARK_UNSURE); }

static inline void set_role(const sx_node *node, node_role role) {
    set_mark(node, (node->role & ~ROLE_BITS) | role);
}

static inline void set_place(const sx_node *node, unsigned place) {
    set_mark(node, (node->role & ~PLACE_BITS) | place);
}

static inline bool is_evaluated(const sx_node *node) {
    return presumed_role(node) == ROLE_EXPRESSION || presumed_role(node) == ROLE_MESSAGE;
}

static inline bool is_last(const sx_node *node) {
    return node->position + 1 == node->parent->length;
}

static inline bool follows_keyword(const sx_node *node) {
    return node->position > 0 && node->parent->items[node->position - 1]->kind == SX_KEYWORD;
}

static inline bool ends_body(const sx_node *node) {
    return place_of(node) == PLACE_BODY && is_last(node);
}

/* Accepts `...`, and the `...+` and `___` of some pattern languages. */
static inline bool is_ellipsis(const sx_node *node) {
    return node->kind == SX_SYMBOL && node->length >= 3 && node->bytes[0] == node->bytes[1] &&
           sx_is_one_of(node, "... ...+ ___ ..1 ..2");
}

/* Tells whether the node is taken for punctuation where a macro's shape is not known. */
static inline bool looks_like_word(const sx_node *node) {
    if (node->kind != SX_SYMBOL || node->length == 0 || node->length > 4)
        return node->kind == SX_KEYWORD;
    char first = node->bytes[0];
    return (first == '.' || first == ':' || first == '-' || first == '=' || first == '<') &&
           sx_is_one_of(node, "... ...+ : :: ::= -> => ==> --> <-");
}

/* Gives everything inside a node the node's own role, in a repeated place. In a macro's pattern,
 * and among the operands of a macro, what looks like a word is presumed to be one. */
void mark_inside(const sx_node *node);

#endif
