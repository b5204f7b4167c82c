/* What the parts of the reader share. One recursive descent serves every dialect; an error jumps
 * straight out of it. */
#ifndef READER_READER_H
#define READER_READER_H

#include <setjmp.h>

#include "reader/source.h"

typedef struct {
    sx_source *source;
    const char *at, *end; /* *end is a NUL, so the next byte can always be looked at */
    notation notation;
    const dialect_table *table;
    arena arena;
    node_array pending;   /* the items of the lists that are open */
    buffer scratch;       /* the value of the atom being read */
    const char *delicate; /* the latest place that makes the lists around it NODE_DELICATE */
    unsigned depth;
    size_t repeated;              /* counts towards REPETITION_LIMIT */
    size_t copied;                /* counts towards COPY_LIMIT */
    size_t column, column_offset; /* the latest place whose column an @-expression needed */
    bool lacks_script_end;        /* the rest has been searched for a !# in vain */
    sx_error *error;
    jmp_buf failed;
} reader;

_Noreturn void reader_fail(reader *r, sx_error_kind kind, const char *place, const char *template,
                           ...) PRINTF_LIKE(4);

#define syntax_error(r, place, ...) reader_fail(r, SX_E_SYNTAX, place, __VA_ARGS__)

/* The source from `start` to the next delimiter, cut short to fit in a message. */
const char *excerpt(const reader *r, const char *start);

static inline uint32_t offset_of(const reader *r, const char *place) {
    return (uint32_t)(place - r->source->text.bytes);
}

/* Moves past `text` if it comes next. */
static inline bool take(reader *r, const char *text) {
    size_t length = strlen(text);
    bool is_next = strncmp(r->at, text, length) == 0;
    r->at += is_next ? length : 0;
    return is_next;
}

/* A node that spans from `start` to where the reader is. */
static inline sx_node *new_node(reader *r, sx_kind kind, const char *start) {
    sx_node *node = arena_alloc(&r->arena, sizeof *node);
    node->kind = kind;
    node->flags = NODE_HAS_TEXT | (r->notation.fold_case ? NODE_FOLDED : 0);
    node->start = offset_of(r, start);
    node->end = offset_of(r, r->at);
    return node;
}

/* Notes a case switch, or a here string that ends the file. */
static inline void note_switch(reader *r, const char *place) {
    r->delicate = place;
    r->source->has_switches = true;
}

/* A copy that lives as long as the tree, with a NUL after it. */
static inline const char *lasting_copy(reader *r, sx_text text) {
    return memcpy(arena_alloc(&r->arena, (text.length + 8) & ~(size_t)7), text.bytes, text.length);
}

/* datum.c */

sx_node *read_datum(reader *r);
/* Reads a datum, and adds it to `pending`. */
static inline void add_item(reader *r) {
    const sx_node *item = read_datum(r); /* which may move `pending` */
    PUSH(r->pending, item);
}
/* The datum that a prefix, which began at `start`, calls for. */
sx_node *read_operand(reader *r, const char *start);
/* At an opening bracket: adds the datums up to its closer to `pending`. No dot is allowed. */
void read_bracketed(reader *r);
/* Whether another item precedes the closer for `opener`; if not, moves past that closer. */
bool has_next_item(reader *r, const char *opener);
bool at_dot(const reader *r);
/* Makes the pending nodes from number `first` on into the items of a new node. */
sx_node *gather(reader *r, sx_kind kind, const char *start, size_t first);
/* (name operand) for the prefix between `start` and `prefix_end`. */
sx_node *abbreviation(reader *r, const char *name, const char *start, const char *prefix_end,
                      sx_node *operand);
/* Reads a prefix such as ' or #,@ and gives the name that it stands for, or NULL. */
const char *take_prefix(reader *r);
/* A symbol that the text from `start` stands for without spelling it. */
sx_node *implied_symbol(reader *r, const char *name, const char *start);
/* Each recursion of the reader goes between these. */
void descend(reader *r);
static inline void ascend(reader *r) { r->depth--; }
/* Count work that the length of the text does not bound, and fail past its limit. */
void count_repetition(reader *r, const char *start, size_t bytes);
void count_copy(reader *r, const char *start, size_t size);

/* at_expression.c */

sx_node *read_at_expression(reader *r);
void skip_at_comment(reader *r);
/* At the first bar of @|a b|: adds its datums to `pending`, and gives their number. */
size_t read_escape(reader *r);

/* at_body.c */

bool at_body(const reader *r);
/* Adds the items of a {body} to `pending`. */
void read_body(reader *r);

/* comment.c */

/* Moves past the next line feed, and gives what came before it. */
sx_text take_rest_of_line(reader *r);
void skip_comments(reader *r);

/* Moves past white space and comments. */
static inline void skip_blanks(reader *r) {
    const char *at = r->at;
    while (class_of(r->table, *at) == BYTE_SPACE)
        at++;
    r->at = at;
    if (*at == ';' || *at == '#' || *at == '@' || (uint8_t)*at >= 0x80)
        skip_comments(r);
}

/* token.c */

bool is_delimiter_at(const reader *r, const char *place);
/* The text up to the next delimiter, with no regard to quoting. */
sx_text take_word(reader *r);
sx_node *read_symbol_or_number(reader *r);
/* |a b| inside @|...|, which has no other part. */
sx_node *read_barred_symbol(reader *r);
sx_node *read_keyword(reader *r);
sx_node *read_braced_symbol(reader *r);
sx_node *read_prefixed_number(reader *r);
/* A node whose value is what `scratch` holds. */
sx_node *scratch_atom(reader *r, sx_kind kind, const char *start);

/* string.c */

/* At the opening quote of a literal that began at `start`. */
sx_node *read_string(reader *r, const char *start, sx_kind kind, bool of_bytes);
sx_node *read_here_string(reader *r);
/* After a backslash in a Scheme string or symbol: adds what it means to `scratch`. */
void read_scheme_escape(reader *r);
/* Reads at most `most` digits, and gives how many there were. */
int take_digits(reader *r, int radix, int most, uint32_t *value);

/* character.c */

sx_node *read_character(reader *r);

/* hash.c: all else that starts with # */

sx_node *read_hash_syntax(reader *r);

/* table.c */

sx_node *read_hash_table(reader *r);
sx_node *read_prefab(reader *r);

/* header.c */

/* Reads any #lang and #reader lines, and settles the notation. */
void read_header(reader *r, sx_dialect requested);

/* stray_bytes.c */

/* Looks at the pending forms. */
void refuse_confusable_bytes(reader *r);

#endif
