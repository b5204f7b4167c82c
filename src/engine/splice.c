/* The smallest edit is tried first. Where it cannot be made, or a delicate form does not read back
 * as it should, the list around it is spelled out instead, then the list around that. */
#include "engine/splice.h"

#include "datum/write.h"
#include "engine/mutation.h"

static bool is_blank(const sx_source *source, size_t start, size_t end) {
    return start + strspn(source->text.bytes + start, " \t\r\n") >= end;
}

/* The item goes with the blanks before it or, to spare a comment there, with those after it. */
static void delete_item(splicer *s, const sx_node *node) {
    const sx_node *list = node->parent, *next = sx_item(list, node->position + 1);
    const sx_node *previous = node->position > 0 ? list->items[node->position - 1] : NULL;
    sx_edit edit = {node->start, node->end, text_of("")};
    if (previous && is_blank(s->source, previous->end, node->start))
        edit.start = previous->end;
    else if (next && is_blank(s->source, node->end, next->start))
        edit.end = next->start;
    PUSH(s->edits, edit);
}

static void insert_item(splicer *s, const sx_node *node) {
    buffer text = {0};
    put_byte(&text, ' ');
    put_text(&text, s->replacement);
    PUSH(s->edits, (sx_edit){node->end, node->end, buffer_text(&text)});
}

static void exchange_half(splicer *s, const sx_node *place, const sx_node *arrival) {
    if (place->flags & arrival->flags & NODE_HAS_TEXT)
        PUSH(s->edits, (sx_edit){place->start, place->end, text_at(s->source, arrival)});
    else
        rewrite(s, place, place, arrival);
}

static bool changes_length(sx_mutation mutation) {
    return mutation.operation == SX_DELETE || mutation.operation == SX_INSERT ||
           (mutation.operation == SX_REPLACE && mutation.other);
}

static void edit_in_place(splicer *s, sx_mutation mutation, const sx_node *datum) {
    const sx_node *node = mutation.node;
    if (changes_length(mutation) && node->parent->flags & NODE_IRREGULAR) {
        s->is_incomplete = true;
    } else if (mutation.operation == SX_DELETE) {
        delete_item(s, node);
    } else if (mutation.operation == SX_INSERT) {
        insert_item(s, node);
    } else if (mutation.operation == SX_EXCHANGE) {
        exchange_half(s, node, mutation.other);
        exchange_half(s, mutation.other, node);
    } else {
        rewrite(s, node, last_replaced(mutation), datum);
    }
}

/* An @-expression's indentation depends on its column, so the form is read where it stands. */
static void put_indentation(buffer *out, const sx_source *source, const sx_node *form) {
    const char *start = source->text.bytes + form->start, *at = start;
    while (at > source->text.bytes && at[-1] != '\n' && at[-1] != '\r')
        at--;
    for (; at < start; at++)
        if ((*at & 0xC0) != 0x80)
            put_byte(out, *at == '\t' ? '\t' : ' ');
}

static bool reads_as_mutant(splicer *s, const sx_node *form, sx_mutation mutation) {
    buffer text = {0};
    sx_error error;
    put_indentation(&text, s->source, form);
    put_edited(&text, s->source, sx_span_of(form), &s->edits);
    const sx_source *reread =
        read_fragment("", buffer_text(&text), notation_at(s->source, form), &error);
    return reread && reread->forms->length == 1 &&
           sx_equal(reread->forms->items[0],
                    with_mutation(form->parent, mutation)->items[form->position]);
}

/* Tidies the edits and tells whether they will do; if not, forgets them. */
static bool settle(splicer *s, const sx_node *form, sx_mutation mutation) {
    tidy_edits(s->source, &s->edits);
    bool is_between_forms = mutation.node == form && changes_length(mutation);
    bool is_right = !s->is_incomplete && (!(form->flags & NODE_DELICATE) || is_between_forms ||
                                          reads_as_mutant(s, form, mutation));
    s->is_incomplete = false;
    s->edits.count = is_right ? s->edits.count : 0;
    return is_right;
}

static void reprint(splicer *s, const sx_node *form, sx_mutation mutation) {
    buffer text = {0};
    put_datum(&text, with_mutation(form->parent, mutation)->items[form->position],
              notation_at(s->source, form));
    PUSH(s->edits, (sx_edit){form->start, form->end, buffer_text(&text)});
    tidy_edits(s->source, &s->edits);
}

static sx_text original_text(splicer *s, sx_mutation mutation) {
    const sx_node *node = mutation.node;
    if (mutation.operation == SX_INSERT)
        return text_of("");
    if (mutation.operation != SX_REPLACE || !mutation.other || mutation.other->end < node->start)
        return spelling(s, node, node);
    return (sx_text){s->source->text.bytes + node->start, mutation.other->end - node->start};
}

void splice_mutation(splicer *s, sx_mutation mutation) {
    const sx_node *node = mutation.node, *form = form_of(node), *datum = replacement_of(mutation);
    s->edits.count = s->written.length = 0;
    s->original = original_text(s, mutation);
    if (mutation.operation == SX_REPLACE && !mutation.other && !(form->flags & NODE_DELICATE) &&
        edit_literal(s, node, datum))
        return;
    s->replacement = datum ? spelling(s, node, datum) : text_of("");
    edit_in_place(s, mutation, datum);
    for (const sx_node *list = container_of(mutation); !settle(s, form, mutation);
         list = list->parent) {
        if (list == form->parent) {
            reprint(s, form, mutation);
            return;
        }
        rewrite(s, list, list, with_mutation(list, mutation));
    }
}

const sx_edit *sx_edits(const sx_source *source, sx_mutation mutation, size_t *count) {
    splicer s = {.source = source};
    splice_mutation(&s, mutation);
    *count = s.edits.count;
    return s.edits.items;
}

sx_text sx_edited_text(const sx_source *source, sx_mutation mutation) {
    splicer s = {.source = source};
    buffer text = {0};
    splice_mutation(&s, mutation);
    put_edited(&text, source, whole_text(source), &s.edits);
    return buffer_text(&text);
}
