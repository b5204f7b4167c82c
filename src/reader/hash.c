/* What follows a #: one table for all dialects. */
#include "datum/write.h"
#include "reader/reader.h"

static _Noreturn void bad_syntax(reader *r, const char *start) {
    syntax_error(r, start, "bad syntax `%s`", excerpt(r, start));
}

static bool at_opener(const reader *r) { return class_of(r->table, *r->at) == BYTE_OPEN; }

static sx_node *read_items(reader *r, sx_kind kind, const char *start) {
    size_t first = r->pending.count;
    if (!at_opener(r))
        bad_syntax(r, start);
    read_bracketed(r);
    return gather(r, kind, start, first);
}

/* Known by what was read from `start`, followed by any contents as they print. */
static sx_node *opaque(reader *r, const char *start, const char *end, const sx_node *contents) {
    r->scratch.length = 0;
    put_text(&r->scratch, text_between(start, end));
    /* With its capitals quoted, the text means the same under either case switch. */
    notation quoting = r->notation;
    quoting.fold_case = true;
    if (contents)
        put_datum(&r->scratch, contents, quoting);
    count_copy(r, start, r->scratch.length);
    return scratch_atom(r, SX_OPAQUE, start);
}

static sx_node *read_opaque_word(reader *r) {
    const char *start = r->at;
    take_word(r);
    return opaque(r, start, r->at, NULL);
}

/* Guile's #*101 needs no delimiter. */
static sx_node *read_bit_vector(reader *r) {
    const char *start = r->at;
    r->at += 2 + strspn(start + 2, "01");
    return opaque(r, start, r->at, NULL);
}

/* Guile's #f32(1 2) and #2((1) (2)), Chez's #vfx(1 2). */
static sx_node *read_array(reader *r) {
    const char *start = r->at;
    take_word(r);
    const char *opener = r->at;
    return opaque(r, start, opener, read_items(r, SX_LIST, start));
}

static sx_node *read_boolean(reader *r) {
    const char *start = r->at;
    bool is_short = is_delimiter_at(r, start + 2);
    if (is_short)
        r->at += 2;
    else if (!text_is_one_of(take_word(r), "#true #false"))
        bad_syntax(r, start);
    sx_node *node = new_node(r, SX_BOOLEAN, start);
    node->truth = (start[1] | 0x20) == 't';
    return seal(node);
}

static sx_node *read_vector(reader *r) { return read_items(r, SX_VECTOR, r->at++); }

/* #3(a) is #(a a a). */
static sx_node *read_counted_vector(reader *r) {
    const char *start = r->at++;
    size_t length = 0, first = r->pending.count, repeated_before = r->repeated;
    for (; *r->at >= '0' && *r->at <= '9'; r->at++)
        length = length > SOURCE_SIZE_LIMIT ? length : length * 10 + (*r->at - '0');
    if (*r->at == '=' || *r->at == '#')
        syntax_error(r, start, "graph notation such as `#0=` and `#0#` is not allowed in source");
    if (!at_opener(r))
        bad_syntax(r, start);
    read_bracketed(r);
    size_t given = r->pending.count - first;
    if (given > length)
        syntax_error(r, start, "this vector has %zu items, but its length is %zu", given, length);
    sx_node *last = given > 0 ? (sx_node *)r->pending.items[first + given - 1] : NULL;
    if (!last)
        set_fixnum(last = new_node(r, SX_NUMBER, r->at - 1), 0);
    size_t size = last->end - last->start + r->repeated - repeated_before;
    count_repetition(r, start, (length - given) * size);
    while (r->pending.count - first < length)
        PUSH(r->pending, last);
    return gather(r, SX_VECTOR, start, first);
}

/* In Scheme, digits start a datum label or an array. */
static sx_node *read_numbered(reader *r) {
    const char *start = r->at, *mark = start + 1 + strspn(start + 1, "0123456789");
    if (*mark != '=')
        return *mark == '#' || *mark == '%' ? read_opaque_word(r) : read_array(r);
    r->at = mark + 1;
    return opaque(r, start, mark + 1, read_operand(r, start));
}

static sx_node *read_bytevector(reader *r) {
    const char *start = r->at;
    take_word(r);
    const sx_node *list = read_items(r, SX_LIST, start);
    r->scratch.length = 0;
    for (size_t i = 0; i < list->length; i++) {
        const sx_node *item = list->items[i];
        if (item->kind != SX_NUMBER || item->style != NUMBER_FIXNUM || item->fixnum >> 8)
            syntax_error(r, r->source->text.bytes + item->start,
                         "a bytevector holds integers from 0 to 255");
        put_byte(&r->scratch, (char)item->fixnum);
    }
    return scratch_atom(r, SX_BYTES, start);
}

static sx_node *read_box(reader *r) {
    const char *start = r->at;
    r->at += strlen("#&");
    const sx_node *contents = read_operand(r, start);
    PUSH(r->pending, contents);
    return gather(r, SX_BOX, start, r->pending.count - 1);
}

static sx_node *read_byte_string(reader *r) { return read_string(r, r->at++, SX_BYTES, true); }

static sx_node *read_regexp(reader *r) {
    const char *start = r->at;
    r->at += strlen("#rx");
    bool of_bytes = take(r, "#");
    if (*r->at != '"')
        syntax_error(r, start, "expected `\"` or `#\"` after `%.3s`", start);
    sx_node *regexp = read_string(r, start, SX_REGEXP, of_bytes);
    regexp->style = (start[1] == 'p' ? REGEXP_PX : 0) | (of_bytes ? REGEXP_BYTES : 0);
    return regexp;
}

/* Makes a datum stand for the text around it too. */
static sx_node *widened(reader *r, sx_node *node, const char *start) {
    node->start = offset_of(r, start);
    node->end = offset_of(r, r->at);
    node->flags |= NODE_IRREGULAR;
    return node;
}

static sx_node *read_case_switch(reader *r) {
    const char *start = r->at;
    note_switch(r, start);
    char mode = (char)(start[2] | 0x20);
    if (mode != 'i' && mode != 's')
        bad_syntax(r, start);
    bool outer = r->notation.fold_case;
    r->at += strlen("#ci");
    r->notation.fold_case = mode == 'i';
    sx_node *node = widened(r, read_operand(r, start), start);
    r->notation.fold_case = outer;
    node->flags = (node->flags & ~NODE_FOLDED) | (outer ? NODE_FOLDED : 0) | NODE_DELICATE;
    return node;
}

/* Typed Racket: #{x : T} is x, #{e :: T} is (ann e : T), and #{e @ T ...} is (inst e : T ...). */
static sx_node *read_annotation(reader *r) {
    const char *start = r->at++;
    const sx_node *parts = read_items(r, SX_LIST, start), *mark = sx_item(parts, 1);
    if ((sx_is_symbol(mark, ":") && parts->length == 3) ||
        (sx_is_symbol(mark, "PROP") && parts->length == 4))
        return widened(r, (sx_node *)parts->items[0], start);
    bool is_instance = sx_is_symbol(mark, "@");
    if (!is_instance && !(sx_is_symbol(mark, "::") && parts->length == 3))
        syntax_error(r, start, "in Typed Racket, expected #{x : T}, #{e :: T} or #{e @ T ...}");
    size_t first = r->pending.count;
    PUSH(r->pending, implied_symbol(r, is_instance ? "inst" : "ann", start));
    for (size_t i = 0; i < parts->length; i++)
        PUSH(r->pending, i == 1 ? implied_symbol(r, ":", start) : parts->items[i]);
    return widened(r, gather(r, SX_LIST, start, first), start);
}

static sx_node *read_braced(reader *r) {
    return r->notation.type_annotations ? read_annotation(r) : read_vector(r);
}

static sx_node *refuse_language(reader *r) {
    syntax_error(r, r->at, "`%s` belongs at the start of a file", excerpt(r, r->at));
}

static sx_node *refuse_reader(reader *r) {
    reader_fail(r, SX_E_NOT_SEXP, r->at,
                "this program turns to a reader of its own (#reader), which sxmut does not run");
}

enum { RACKET = 1 << SX_RACKET, SCHEMES = 1 << SX_SCHEME | 1 << SX_GUILE, ALL = RACKET | SCHEMES };

/* The first row that fits is taken: one of `first` follows the #, and then `rest`. */
static const struct {
    const char *first, *rest;
    unsigned dialects;
    sx_node *(*read)(reader *);
} rows[] = {
    {"f", "3", SCHEMES, read_array},
    {"f", "6", SCHEMES, read_array},
    {"tfTF", "", ALL, read_boolean},
    {":", "", ALL, read_keyword},
    {"%", "", RACKET, read_symbol_or_number},
    {"\\", "", ALL, read_character},
    {"([", "", ALL, read_vector},
    {"{", "", RACKET, read_braced},
    {"{", "", SCHEMES, read_braced_symbol},
    {"\"", "", RACKET, read_byte_string},
    {"xXbBoOdDeEiI", "", ALL, read_prefixed_number},
    {"rp", "x", RACKET, read_regexp},
    {"hH", "", RACKET, read_hash_table},
    {"s", "", RACKET, read_prefab},
    {"&", "", ALL, read_box},
    {"<", "<", RACKET, read_here_string},
    {"cC", "", RACKET, read_case_switch},
    {"0123456789", "", RACKET, read_counted_vector},
    {"0123456789", "", SCHEMES, read_numbered},
    {"v", "u8", SCHEMES, read_bytevector},
    {"u", "8", SCHEMES, read_bytevector},
    {"suvc@", "", SCHEMES, read_array},
    {"n", "il", SCHEMES, read_opaque_word},
    {"*", "", SCHEMES, read_bit_vector},
    {"!%", "", SCHEMES, read_opaque_word},
    {"l", "ang", ALL, refuse_language},
    {"r", "eader", ALL, refuse_reader},
};

static bool is_among(char byte, const char *bytes) {
    while (*bytes && *bytes != byte)
        bytes++;
    return *bytes;
}

sx_node *read_hash_syntax(reader *r) {
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].dialects & (1U << r->notation.dialect) && is_among(r->at[1], rows[i].first) &&
            (!*rows[i].rest || strncmp(r->at + 2, rows[i].rest, strlen(rows[i].rest)) == 0))
            return rows[i].read(r);
    bad_syntax(r, r->at);
}
