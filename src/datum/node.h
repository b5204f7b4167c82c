/* The tree. Code inside the library reads these fields directly. */
#ifndef DATUM_NODE_H
#define DATUM_NODE_H

#include "base/memory.h"
#include "base/text.h"

/* How a node is written, where that matters to an edit of its text. */
enum node_flags {
    /* The bytes of its span read as this datum wherever a datum may stand. New datums lack this,
     * and so do the `quote` of 'x and the strings of an @-expression's body. */
    NODE_HAS_TEXT = 1 << 0,
    /* The `quote` of 'x. Its span is the prefix, and its operand is the last item of its list. */
    NODE_PREFIX = 1 << 1,
    /* A list that is not simply its items in order between brackets: 'x, (a . < . b), @f{x}. */
    NODE_IRREGULAR = 1 << 2,
    /* Its reading depends on the text around it, so that an edit must be checked by reading it: it
     * is or holds an @-expression, a case switch or a here string that ends the file. */
    NODE_DELICATE = 1 << 3,
    /* It stands in the body of an @-expression, where a datum needs an escape. */
    NODE_IN_BODY = 1 << 4,
    /* It is read with its case folded. */
    NODE_FOLDED = 1 << 5,
    /* What a selector shows of a list. `parent` is that list itself. */
    NODE_VIEW = 1 << 6,
    /* @f[x]{text}, but not @x or @(f x). */
    NODE_AT_FORM = 1 << 7,
};

enum regexp_style { REGEXP_PX = 1, REGEXP_BYTES = 2 }; /* bits */
enum hash_style { HASH_EQUAL, HASH_EQ, HASH_EQV, HASH_EQUAL_ALWAYS };

struct sx_node {
    uint8_t kind;  /* sx_kind */
    uint8_t style; /* by kind: a regexp_style, a hash_style, or how a number is held */
    uint8_t flags; /* node_flags */
    uint8_t role;  /* left to the analysis */
    /* Equal datums have equal fingerprints. Not updated by sx_apply, and never shown or stored. */
    uint32_t fingerprint;
    uint32_t start, end;
    uint32_t length;   /* of `items` (less a dotted list's tail, which follows them) or `bytes` */
    uint32_t position; /* among the parent's items */
    const sx_node *parent;
    union {
        const sx_node **items;
        const char *bytes;
        bool truth;
        uint32_t character;
        int64_t fixnum;              /* a number of style NUMBER_FIXNUM */
        const struct number *number; /* any other number */
    };
};

enum { NUMBER_FIXNUM };

typedef ARRAY(const sx_node *) node_array;

static inline bool has_items(const sx_node *node) {
    return SX_KIND(node->kind) & (SX_KIND(SX_LIST) | SX_KIND(SX_DOTTED) | SX_KIND(SX_VECTOR) |
                                  SX_KIND(SX_BOX) | SX_KIND(SX_HASH) | SX_KIND(SX_PREFAB));
}

/* The length of `items`, with a dotted list's tail. */
static inline size_t slot_count(const sx_node *node) {
    return node->length + (node->kind == SX_DOTTED);
}

static inline sx_text node_text(const sx_node *node) {
    return (sx_text){node->bytes, node->length};
}

/* Whether it is a list whose head starts with `define`, whatever that means in its file. */
static inline bool looks_like_definition(const sx_node *form) {
    return sx_is(sx_item(form, 0), SX_SYMBOL) &&
           text_starts_with(node_text(form->items[0]), "define");
}

/* sx_equal, but quick to say no. Not for a tree that has a mutation applied. */
static inline bool same_datum(const sx_node *a, const sx_node *b) {
    return a->fingerprint == b->fingerprint && sx_equal(a, b);
}

/* A fingerprint starts as the node's kind, and takes in each byte or item. */
static inline uint32_t fingerprint_byte(uint32_t fingerprint, char byte) {
    return fingerprint * 33 + (uint8_t)byte;
}

static inline uint32_t fingerprint_item(uint32_t fingerprint, uint32_t item) {
    return (((fingerprint << 13) | (fingerprint >> 19)) ^ item) * 0x9E3779B1U + 1;
}

/* The first slot to try for a fingerprint in a table of 2^bits slots. */
static inline size_t fingerprint_slot(uint32_t fingerprint, unsigned bits) {
    return (fingerprint * 0x9E3779B1U) >> (32 - bits);
}

/* Sets the fingerprint of a node whose other fields are filled, and returns the node. */
sx_node *seal(sx_node *node);

/* New datums. They copy neither the text nor the items. `count` includes a dotted list's tail. */
sx_node *new_atom(sx_kind kind, sx_text text);
sx_node *new_sequence(sx_kind kind, const sx_node **items, size_t count);

/* A 64-bit hash of the datum that is the same on every machine and in every release. It ignores
 * carriage returns in strings, so that a file's line ends do not reach it. */
uint64_t stable_hash(const sx_node *node);

#endif
