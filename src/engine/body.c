/* Editing the items of an @-expression's body. Each new item is an escape, which keeps the texts on
 * its sides apart, and each line keeps its indentation. What cannot be vouched for is left
 * doubtful, and is then checked by reading. */
#include "engine/splice.h"

static const body_layout *first_body_from(const sx_source *source, size_t offset) {
    size_t low = 0, high = source->bodies.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (source->bodies.items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < source->bodies.count ? &source->bodies.items[low] : NULL;
}

static const body_layout *next_body(const sx_source *source, const body_layout *body) {
    return body + 1 < source->bodies.items + source->bodies.count ? body + 1 : NULL;
}

const body_layout *body_of(const sx_source *source, const sx_node *form) {
    if (!(form->flags & NODE_AT_FORM) || source->text.bytes[form->end - 1] == ']')
        return NULL;
    const body_layout *body = first_body_from(source, form->start);
    while (body && body->end < form->end)
        body = next_body(source, body);
    return body && body->start < form->end && body->end == form->end ? body : NULL;
}

bool has_anchor(const sx_source *source, size_t start, size_t end) {
    for (const body_layout *body = first_body_from(source, start); body && body->start < end;
         start = body->start, body = next_body(source, body)) {
        if (memchr(source->text.bytes + start, '\n', body->start - start))
            return false;
        if (body->is_anchored)
            return true;
    }
    return false;
}

bool is_body_item(const sx_source *source, const sx_node *node) {
    if (node->flags & NODE_IN_BODY || !(node->parent->flags & NODE_AT_FORM))
        return node->flags & NODE_IN_BODY;
    const body_layout *body = body_of(source, node->parent);
    const sx_node *previous = sx_item(node->parent, node->position - 1);
    return body && node->start > body->start && (!previous || previous->end <= node->start - 2) &&
           text_ends_with((sx_text){source->text.bytes, node->start}, "@|") &&
           source->text.bytes[node->end] == '|';
}

/* With the @| and | around it, if it has them. */
static sx_span item_span(const sx_node *item) {
    return item->flags & NODE_IN_BODY ? sx_span_of(item)
                                      : (sx_span){item->start - 2, item->end + 1};
}

typedef struct {
    splicer *splicer;
    const sx_source *source;
    const body_layout *body;
    sx_text escape;       /* what goes before an @ */
    const sx_node *other; /* has edits of its own */
} editor;

static bool start_editing(editor *e, splicer *s, const sx_node *item, const sx_node *other) {
    const body_layout *body = body_of(s->source, item->parent);
    if (body)
        *e = (editor){
            s, s->source, body, {s->source->text.bytes + body->start, body->escape_length}, other};
    s->is_incomplete |= !body;
    return body;
}

static void doubt_if(editor *e, bool condition) { e->splicer->is_doubtful |= condition; }

/* A string that is written without quotes: a run of text, a line end or an indentation. */
static bool is_bare(const sx_node *node) {
    return node && (node->flags & (NODE_IN_BODY | NODE_HAS_TEXT)) == NODE_IN_BODY;
}

static bool is_line_end(const editor *e, const sx_node *node) {
    const char *text = is_bare(node) ? e->source->text.bytes + node->start : "";
    text += strspn(text, " \t");
    return text[*text == '\r'] == '\n' && text_is(node_text(node), "\n");
}

/* A line end takes all the blanks after it but these. */
static bool is_indentation(const editor *e, const sx_node *node) {
    if (!is_bare(node) || node->bytes[0] != ' ')
        return false;
    const char *text = e->source->text.bytes + node->start;
    if (strspn(text, " \t") < node->end - node->start)
        return false;
    while (text[-1] == ' ' || text[-1] == '\t')
        text--;
    return text[-1] == '\n';
}

/* Whether it is (...) or an @-expression with brackets, which no token runs on from. */
static bool is_bracketed(const sx_node *datum, sx_text text) {
    bool is_list = datum->kind == SX_LIST && !(datum->flags & NODE_IRREGULAR);
    return (is_list || datum->flags & NODE_AT_FORM) && strchr("@(", text.bytes[0]) &&
           (!text_starts_with(text, "@|") || datum->flags & NODE_AT_FORM);
}

static void put_barred(editor *e, buffer *out, sx_text text) {
    doubt_if(e, !text_starts_with(text, "\"") &&
                    (text_contains(text, "|") || text_contains(text, "@")));
    put_string(out, "@|");
    put_text(out, text);
    put_byte(out, '|');
}

/* @x without its @. */
static sx_text atom_text(sx_text text) {
    return text_starts_with(text, "@") ? (sx_text){text.bytes + 1, text.length - 1} : text;
}

/* Puts the datum, or an empty escape, in a span that holds no escape prefix to keep. */
static void put_item(editor *e, const sx_node *place, sx_span span, const sx_node *datum) {
    sx_text text = datum ? spelling(e->splicer, place, datum) : text_of("");
    buffer *out = &e->splicer->written;
    size_t mark = out->length;
    if (is_bare(place) || span.start == span.end)
        put_text(out, e->escape);
    if (datum && is_bracketed(datum, text)) {
        put_string(out, text.bytes[0] == '@' ? "" : "@");
        put_text(out, text);
        if (strchr("[{|", e->source->text.bytes[span.end])) {
            put_text(out, e->escape);
            put_string(out, "@||");
        }
    } else {
        put_barred(e, out, datum && !has_items(datum) ? atom_text(text) : text);
    }
    PUSH(e->splicer->edits,
         (sx_edit){span.start, span.end, {out->bytes + mark, out->length - mark}});
}

/* @x would run on into an @ after it, so it becomes @|x|. A | could complete a closer. */
static void end_previous(editor *e, const sx_node *previous, size_t offset) {
    sx_text before = {e->source->text.bytes + offset - e->escape.length, e->escape.length};
    doubt_if(e, text_contains(before, "}") || text_contains(before, "|"));
    if (previous && previous != e->other && previous->flags & NODE_IN_BODY && !is_bare(previous) &&
        previous->end == offset && !is_bracketed(previous, text_at(e->source, previous)))
        put_item(e, previous, sx_span_of(previous), previous);
}

static void move_to_margin(editor *e, size_t offset) {
    const char *text = e->source->text.bytes;
    size_t start = offset, margin = e->body->margin;
    while (text[start - 1] != '\n')
        start--;
    if (offset - start != margin || strspn(text + start, " ") < margin)
        PUSH(e->splicer->edits, (sx_edit){start, offset, text_of(format("%*s", (int)margin, ""))});
}

/* The escape may be the first thing on its line. */
static void open_line(editor *e, const sx_node *previous, const sx_node *item) {
    if (previous && previous == e->other) {
        doubt_if(e, is_line_end(e, previous) && is_line_end(e, item));
    } else if (is_indentation(e, item)) {
        move_to_margin(e, item->start);
    } else if (is_line_end(e, item)) {
        bool is_line_empty = is_line_end(e, previous);
        if (is_line_empty && previous->end == item->start)
            move_to_margin(e, item->start);
        else
            doubt_if(e, is_line_empty || !previous);
    }
}

/* The next line joins this one: its indentation needs an escape, and it no longer sets the margin.
 */
static void join_lines(editor *e, const sx_node *next) {
    bool is_indented = is_indentation(e, next);
    if (is_indented && next != e->other)
        put_item(e, next, sx_span_of(next), next);
    doubt_if(e, !is_indented && e->body->has_indentation && e->body->lines_at_margin == 1);
    doubt_if(e, is_line_end(e, e->other) || e->body->lines_at_margin == 0);
}

/* Whether each { in a run of text has its } there too. */
static bool is_balanced(const editor *e, sx_text text) {
    if (!memchr(text.bytes, '{', text.length) && !memchr(text.bytes, '}', text.length))
        return true;
    if (e->escape.length > 0)
        return !text_contains(text, "|");
    long level = 0;
    for (size_t i = 0; i < text.length && level >= 0; i++)
        level += (text.bytes[i] == '{') - (text.bytes[i] == '}');
    return level == 0 && !text_contains(text, "@");
}

void replace_in_body(splicer *s, const sx_node *first, const sx_node *last, const sx_node *datum,
                     const sx_node *other) {
    editor e;
    s->is_incomplete |= !is_body_item(s->source, last);
    if (s->is_incomplete || !start_editing(&e, s, first, other))
        return;
    const sx_node *previous = sx_item(first->parent, first->position - 1);
    previous = previous && previous->start > e.body->start ? previous : NULL;
    sx_span span = {item_span(first).start, item_span(last).end};
    if (is_bare(first)) {
        end_previous(&e, previous, span.start);
        open_line(&e, previous, first);
        doubt_if(&e, !is_balanced(&e, text_at(s->source, first)));
    }
    put_item(&e, first, span, datum);
    if (is_line_end(&e, last))
        join_lines(&e, sx_item(last->parent, last->position + 1));
}

void insert_in_body(splicer *s, const sx_node *after, const sx_node *datum) {
    editor e;
    if (!start_editing(&e, s, after, NULL))
        return;
    size_t end = item_span(after).end;
    end_previous(&e, after, end);
    put_item(&e, after, (sx_span){end, end}, datum);
}
