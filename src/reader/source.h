/* A text and the tree that was read from it. */
#ifndef READER_SOURCE_H
#define READER_SOURCE_H

#include "datum/notation.h"

enum {
    SOURCE_SIZE_LIMIT = 16 << 20,
    NESTING_LIMIT = 2000,       /* which bounds every recursion over a tree */
    REPETITION_LIMIT = 1 << 20, /* bytes that #100(x) and #e1e100 may stand for, in one file */
    COPY_LIMIT = 32 << 20, /* items of (a . (b . (c))), and bytes of #0=#1=x, once for each level */
    BODY_OPENER_LIMIT = 100 /* the length of the |<<{ of an @-expression */
};

/* The {body} of an @-expression, as far as an edit in or before it must know. */
typedef struct {
    uint32_t start, end;
    uint32_t escape_length;           /* of the |< that a body opened by |<{ has before each @ */
    uint32_t margin, lines_at_margin; /* the least column of a line with something on it */
    bool has_indentation;             /* some line stands further in */
    bool is_anchored; /* it goes on from its first line, so that the column of its { counts */
} body_layout;

struct sx_source {
    const char *name;
    sx_text text; /* a NUL follows it */
    notation notation;
    const sx_node *forms;                  /* the root: it has no parent, and no text of its own */
    const sx_node *module_name, *language; /* NULL unless the file is a module */
    const struct checkpoint *checkpoints;  /* for sx_place_of, made on first use */
    ARRAY(body_layout) bodies;             /* in the order of their starts */
    bool has_switches;  /* something other than an @-expression is NODE_DELICATE */
    bool is_graded;     /* it is a program to grade with, whatever its name */
    bool ignores_skips; /* its `; sxmut:` comments are a student's */
};

/* The name of standard input, which is read as Racket. */
#define STDIN_NAME "stdin"

/* Reads datums with no header, such as an expression or a piece of a source. */
sx_source *read_fragment(const char *name, sx_text text, notation notation, sx_error *error);

/* (module NAME LANG (#%module-begin FORM ...)) for a module, else (FORM ...). */
const sx_node *program_of(const sx_source *source, const sx_node *forms);

/* The source's dialect with nothing that its header adds: how `write` would print its datums. */
static inline notation plain_notation(const sx_source *source) {
    return (notation){.dialect = source->notation.dialect, .r7rs = source->notation.r7rs};
}

/* The top-level form that holds a node of a source. */
const sx_node *form_of(const sx_node *node);

static inline sx_text text_at(const sx_source *source, const sx_node *node) {
    return (sx_text){source->text.bytes + node->start, node->end - node->start};
}

/* Where in the source each byte of a quoted literal's value was written, and then where its
 * closing quote is. NULL if the node is written in another way. */
const uint32_t *literal_offsets(const sx_source *source, const sx_node *literal);

/* Whether a byte may stand between the | and the { that open the body of an @-expression. */
bool is_body_marker(char byte);

/* Fills in an error at an offset of a source, and gives false. */
bool error_at(sx_error *error, const sx_source *source, size_t offset, const char *template, ...)
    PRINTF_LIKE(4);

#endif
