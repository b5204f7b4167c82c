/* A growing list of text edits, and the rule that keeps edited tokens apart. */
#ifndef ENGINE_EDITS_H
#define ENGINE_EDITS_H

#include "reader/source.h"

typedef ARRAY(sx_edit) edit_list;

/* Sorts the edits, joins those that touch, and adds a space wherever two tokens would fuse. */
void tidy_edits(const sx_source *source, edit_list *edits);

/* The same with no spaces added: for the parts of an @-expression, where a space is text. */
void join_edits(edit_list *edits);

/* They are sorted. */
bool edits_overlap(const edit_list *edits);

/* The source's bytes in a span, with the edits made. They are sorted and lie inside the span. */
void put_edited(buffer *out, const sx_source *source, sx_span span, const edit_list *edits);

static inline sx_span whole_text(const sx_source *source) {
    return (sx_span){0, source->text.length};
}

static inline sx_text text_with_edits(const sx_source *source, const edit_list *edits) {
    buffer text = {0};
    put_edited(&text, source, whole_text(source), edits);
    return buffer_text(&text);
}

#endif
