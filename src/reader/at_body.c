/* The body of an @-expression: a string for each run of text, for each line end and for each
 * line's indentation beyond the least, with the datums of nested @-expressions between them. */
#include "base/unicode.h"
#include "reader/reader.h"

/* A line with something on it. */
typedef struct {
    size_t item; /* the number of its first item, among those pending */
    size_t column;
    const char *start; /* after its blanks; NULL for the line that the body opens on */
} body_line;

typedef struct {
    sx_text opener, closer, escape; /* {, } and nothing; or, for instance, |<{, }>| and |< */
    size_t first;                   /* the number of its first item */
    ARRAY(body_line) lines;
    body_line line;
    bool is_line_empty;
    buffer text; /* the run under way, if it has a start */
    const char *text_start, *text_end;
} body;

bool is_body_marker(char byte) {
    return (uint8_t)byte < 0x7F && !(byte >= '0' && byte <= '9') &&
           !((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') && !strchr(" \t\r\n\f@{", byte);
}

/* The length of the { or the |...{ that comes next, or 0. */
static size_t opener_length(const reader *r) {
    const char *at = r->at;
    while (*r->at == '|' && is_body_marker(*at))
        at++;
    return *at == '{' ? (size_t)(at + 1 - r->at) : 0;
}

bool at_body(const reader *r) { return opener_length(r) > 0; }

static sx_text mirrored(sx_text opener) {
    static const char brackets[] = "()[]{}<>";
    char *closer = alloc_bytes(opener.length);
    for (size_t i = 0; i < opener.length; i++) {
        const char *bracket = strchr(brackets, opener.bytes[i]);
        closer[opener.length - 1 - i] =
            bracket ? brackets[(bracket - brackets) ^ 1] : opener.bytes[i];
    }
    return (sx_text){closer, opener.length};
}

/* Columns count as on a Racket port: from 0, with a tab stop at every eighth. */
static size_t column_after(size_t column, const char *at, const char *end) {
    while (at < end) {
        uint32_t character = (int8_t)*at >= 0 ? (uint32_t)*at++ : take_character(&at, end);
        column = character == '\n' || character == '\r' ? 0
                 : character == '\t'                    ? (column | 7) + 1
                                                        : column + 1;
    }
    return column;
}

static size_t current_column(reader *r) {
    r->column = column_after(r->column, r->source->text.bytes + r->column_offset, r->at);
    r->column_offset = offset_of(r, r->at);
    return r->column;
}

static sx_node *body_string(reader *r, sx_text value, const char *start, const char *end) {
    sx_node *node = new_node(r, SX_STRING, start);
    node->flags = (node->flags & ~NODE_HAS_TEXT) | NODE_IN_BODY;
    node->end = offset_of(r, end);
    node->bytes = lasting_copy(r, value);
    node->length = (uint32_t)value.length;
    return seal(node);
}

static void end_text(reader *r, body *b) {
    if (b->text_start)
        PUSH(r->pending, body_string(r, buffer_text(&b->text), b->text_start, b->text_end));
    b->text.length = 0;
    b->text_start = NULL;
}

static void use_line(body *b) {
    if (b->is_line_empty)
        PUSH(b->lines, b->line);
    b->is_line_empty = false;
}

/* Adds what the source from `start` to where the reader is stands for. */
static void add_text(reader *r, body *b, const char *start, sx_text text) {
    use_line(b);
    b->text_start = b->text_start ? b->text_start : start;
    b->text_end = r->at;
    for (const char *at = text.bytes, *end = at + text.length; at < end;) {
        if ((int8_t)*at >= 0)
            put_byte(&b->text, *at++);
        else
            put_character(&b->text, take_character(&at, end));
    }
}

static void take_text(reader *r, body *b, const char *end) {
    const char *start = r->at;
    r->at = end;
    add_text(r, b, start, text_between(start, end));
}

/* A line end takes the blanks on both its sides with it. */
static void read_blanks(reader *r, body *b) {
    const char *start = r->at, *at = start + strspn(start, " \t");
    at += *at == '\r';
    if (*at != '\n') {
        take_text(r, b, at);
        return;
    }
    end_text(r, b);
    r->at = at + 1 + strspn(at + 1, " \t");
    PUSH(r->pending, body_string(r, text_of("\n"), start, r->at));
    b->line = (body_line){r->pending.count, column_after(0, at, r->at), r->at};
    b->is_line_empty = true;
}

/* The string of @"..." joins the text around it; that of @|"..."| does not. */
static void read_nested(reader *r, body *b) {
    const char *start = r->at;
    r->at += b->escape.length;
    if (r->at[1] == ';') {
        skip_at_comment(r);
    } else if (r->at[1] == '|') {
        use_line(b);
        end_text(r, b);
        r->at++;
        read_escape(r);
    } else {
        sx_node *item = read_at_expression(r);
        if (item->kind == SX_STRING) {
            add_text(r, b, start, node_text(item));
            return;
        }
        use_line(b);
        end_text(r, b);
        item->flags |= NODE_IN_BODY;
        PUSH(r->pending, item);
    }
}

static bool comes_next(const reader *r, sx_text text) {
    size_t same = 0; /* the text holds no NUL, so the source's last one ends this */
    while (same < text.length && r->at[same] == text.bytes[same])
        same++;
    return same == text.length;
}

static void read_pieces(reader *r, body *b) {
    for (size_t level = 0; level > 0 || !comes_next(r, b->closer);) {
        if (r->at == r->end)
            syntax_error(r, b->opener.bytes, "this `%s` is never closed: expected `%s`",
                         string_of(b->opener), string_of(b->closer));
        int step = comes_next(r, b->opener) - comes_next(r, b->closer);
        level += step;
        if (step)
            take_text(r, b, r->at + b->opener.length);
        else if (*r->at && strchr(" \t\r\n", *r->at))
            read_blanks(r, b);
        else if (comes_next(r, b->escape) && r->at[b->escape.length] == '@')
            read_nested(r, b);
        else
            take_text(r, b, r->at + 1 + strcspn(r->at + 1, " \t\r\n{}|@"));
    }
    end_text(r, b);
    r->at += b->closer.length;
}

/* The indentation takes its share of the blanks from the line end before it. */
static sx_node *indentation(reader *r, sx_node *line_end, const char *start, size_t width) {
    const char *blanks = start;
    while (blanks[-1] != '\n' && (size_t)(start - blanks) < width)
        blanks--;
    line_end->end = offset_of(r, blanks);
    return body_string(r, (sx_text){memset(alloc_bytes(width), ' ', width), width}, blanks, start);
}

static void measure_lines(const body *b, body_layout *layout) {
    layout->margin = UINT32_MAX;
    for (size_t i = 0; i < b->lines.count; i++)
        if (b->lines.items[i].column < layout->margin)
            layout->margin = (uint32_t)b->lines.items[i].column;
    for (size_t i = 0; i < b->lines.count; i++) {
        body_line line = b->lines.items[i];
        layout->lines_at_margin += line.column == layout->margin;
        layout->has_indentation |= line.start && line.column > layout->margin;
    }
    layout->is_anchored = !b->lines.items[0].start && b->line.start;
}

/* Adds the indentations, and drops a line end that opens or closes the body. */
static void arrange_lines(reader *r, const body *b, size_t margin) {
    size_t line = !b->lines.items[0].start;
    bool opens_with_line_end = line == 0;
    node_array items = {0};
    for (size_t i = b->first; i < r->pending.count - b->is_line_empty; i++) {
        sx_node *item = (sx_node *)r->pending.items[i];
        if (i > b->first || !opens_with_line_end)
            PUSH(items, item);
        if (line == b->lines.count || b->lines.items[line].item != i + 1)
            continue;
        body_line next = b->lines.items[line++];
        if (next.column > margin)
            PUSH(items, indentation(r, item, next.start, next.column - margin));
    }
    r->pending.count = b->first;
    for (size_t i = 0; i < items.count; i++)
        PUSH(r->pending, items.items[i]);
}

void read_body(reader *r) {
    sx_text opener = {r->at, opener_length(r)};
    if (opener.length > BODY_OPENER_LIMIT)
        reader_fail(r, SX_E_LIMIT, r->at, "this `|...{` is longer than the limit of %d characters",
                    BODY_OPENER_LIMIT);
    r->at += opener.length;
    body b = {.opener = opener,
              .closer = mirrored(opener),
              .escape = {opener.bytes, opener.length - 1},
              .first = r->pending.count,
              .line = {.column = current_column(r)},
              .is_line_empty = true};
    size_t number = r->source->bodies.count;
    PUSH(r->source->bodies, (body_layout){.start = offset_of(r, opener.bytes),
                                          .escape_length = (uint32_t)b.escape.length});
    read_pieces(r, &b);
    body_layout *layout = &r->source->bodies.items[number];
    layout->end = offset_of(r, r->at);
    if (b.lines.count > 0) { /* a body of line ends alone keeps them all */
        measure_lines(&b, layout);
        arrange_lines(r, &b, layout->margin);
    }
}
