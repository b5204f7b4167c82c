/* Putting a datum in a node's place, with as few changed bytes as its shape allows. */
#include "datum/write.h"
#include "engine/mutation.h"
#include "engine/splice.h"

typedef struct {
    splicer *splicer;
    const sx_node *list; /* only nodes inside this list are known to read the same here */
    notation notation;
    size_t at, end; /* the part of the source that is still to be replaced */
    size_t mark;    /* where the text of the edit under way starts in `written` */
} rewriter;

notation notation_at(const sx_source *source, const sx_node *node) {
    notation found = source->notation;
    found.fold_case = node->flags & NODE_FOLDED;
    return found;
}

static rewriter start_at(splicer *s, const sx_node *place, size_t start, size_t end) {
    return (rewriter){s,     place->parent, notation_at(s->source, place),
                      start, end,           s->written.length};
}

/* An earlier block of a buffer is never reused, so this stays valid while the buffer grows. */
static sx_text written_so_far(const rewriter *w) {
    sx_text all = buffer_text(&w->splicer->written);
    return (sx_text){all.bytes + w->mark, all.length - w->mark};
}

static sx_text source_between(const rewriter *w, size_t start, size_t end) {
    return (sx_text){w->splicer->source->text.bytes + start, end - start};
}

static void finish_edit(rewriter *w, size_t end) {
    sx_text text = written_so_far(w);
    if (!text_equal(text, source_between(w, w->at, end)))
        PUSH(w->splicer->edits, (sx_edit){w->at, end, text});
    w->mark = w->splicer->written.length;
}

static bool has_own_text(const rewriter *w, const sx_node *node) {
    bool is_spelled_out = node->flags & NODE_DELICATE && w->splicer->effort == SPELLED_OUT;
    return node->flags & NODE_HAS_TEXT && !is_spelled_out && is_within(node, w->list);
}

/* Old neighbours keep the comments and layout between them. */
static sx_text gap_between(const rewriter *w, const sx_node *a, const sx_node *b) {
    bool are_neighbours = a->flags & NODE_HAS_TEXT && is_within(a, w->list) &&
                          a->parent == b->parent && a->position + 1 == b->position &&
                          !(a->parent->flags & NODE_IRREGULAR);
    return are_neighbours && a->end < b->start ? source_between(w, a->end, b->start) : text_of(" ");
}

static void emit(rewriter *w, const sx_node *datum) {
    buffer *out = &w->splicer->written;
    bool has_text = has_own_text(w, datum);
    if (has_text && datum->start >= w->at && datum->end <= w->end) {
        finish_edit(w, datum->start);
        w->at = datum->end;
    } else if (has_text) {
        put_text(out, source_between(w, datum->start, datum->end));
    } else if (sx_is_pair(datum)) {
        put_byte(out, '(');
        for (size_t i = 0; i < slot_count(datum); i++) {
            if (i == datum->length)
                put_string(out, " . ");
            else if (i > 0)
                put_text(out, gap_between(w, datum->items[i - 1], datum->items[i]));
            emit(w, datum->items[i]);
        }
        put_byte(out, ')');
    } else {
        put_datum(out, datum, w->notation);
    }
}

sx_text spelling(splicer *s, const sx_node *place, const sx_node *datum) {
    rewriter w = start_at(s, place, 0, 0);
    if (has_own_text(&w, datum))
        return text_at(s->source, datum);
    emit(&w, datum);
    return written_so_far(&w);
}

/* 'x becomes (datum x). */
static void spell_out_prefix(splicer *s, const sx_node *prefix, const sx_node *datum) {
    const sx_node *operand = prefix->parent->items[prefix->parent->length - 1];
    rewriter w = start_at(s, prefix, 0, 0);
    put_byte(&s->written, '(');
    emit(&w, datum);
    put_string(&s->written, operand->start == prefix->end ? " " : "");
    PUSH(s->edits, (sx_edit){prefix->start, prefix->end, written_so_far(&w)});
    PUSH(s->edits, (sx_edit){operand->end, operand->end, text_of(")")});
}

/* Whether a new list is the old one with some of its items changed. */
static bool is_variation(const sx_node *list, const sx_node *datum) {
    if (list->kind != SX_LIST || list->flags & NODE_IRREGULAR || datum->kind != SX_LIST ||
        datum->length != list->length || is_within(datum, list->parent))
        return false;
    bool shares_item = false;
    for (size_t i = 0; i < list->length; i++) {
        if (datum->items[i] == list)
            return false;
        shares_item |= same_datum(list->items[i], datum->items[i]);
    }
    return shares_item;
}

/* `list` holds all that is being rewritten, so that a node keeps its text wherever it moves. */
static void rewrite_in(splicer *s, const sx_node *list, const sx_node *first, const sx_node *last,
                       const sx_node *datum) {
    if (first->flags & NODE_PREFIX) {
        spell_out_prefix(s, first, datum);
    } else if (!(first->flags & (NODE_HAS_TEXT | NODE_IN_BODY))) {
        s->is_incomplete = true;
    } else if (first == last && s->effort != SPELLED_OUT && is_variation(first, datum)) {
        for (size_t i = 0; i < first->length; i++)
            if (!same_datum(first->items[i], datum->items[i]))
                rewrite_in(s, list, first->items[i], first->items[i], datum->items[i]);
    } else if (is_body_item(s->source, first)) {
        replace_in_body(s, first, last, datum, NULL);
    } else {
        rewriter w = start_at(s, first, first->start, last->end);
        w.list = list;
        emit(&w, datum);
        finish_edit(&w, w.end);
    }
}

void rewrite(splicer *s, const sx_node *first, const sx_node *last, const sx_node *datum) {
    rewrite_in(s, first->parent, first, last, datum);
}
