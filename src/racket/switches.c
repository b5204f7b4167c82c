#include "racket/switches.h"

#include <stdlib.h>

#include "base/unicode.h"

/* Each mutant is a copy of its anchor, so this keeps the module in proportion to their number. */
enum { LARGEST_ANCHOR = 4000 };

typedef struct {
    anchor anchor;
    size_t mutant;
} alternative;

typedef ARRAY(alternative) alternative_list;

static int by_place(const void *left, const void *right) {
    const alternative *a = left, *b = right;
    if (a->anchor.node != b->anchor.node)
        return a->anchor.node->start < b->anchor.node->start ? -1 : 1;
    return a->mutant < b->mutant ? -1 : 1;
}

static alternative_list alternatives_of(const anchor *anchors, size_t first, size_t end) {
    alternative_list all = {0};
    for (size_t i = first; i < end; i++)
        if (anchors[i].node && anchors[i].node->end - anchors[i].node->start <= LARGEST_ANCHOR)
            PUSH(all, (alternative){anchors[i], i});
    if (all.count > 0)
        qsort(all.items, all.count, sizeof *all.items, by_place);
    return all;
}

/* Racket counts characters, and a CRLF as one. */
static size_t positions_between(const sx_source *source, size_t start, size_t end) {
    const char *text = source->text.bytes;
    size_t count = count_characters(text_between(text + start, text + end));
    for (size_t i = start + 1; i < end; i++)
        count -= text[i] == '\n' && text[i - 1] == '\r';
    return count;
}

static void put_sites(buffer *out, const subject *subjects, alternative_list all) {
    const sx_source *source = subjects[all.items[0].mutant].source;
    size_t offset = 0, position = 1;
    for (size_t i = 0; i < all.count;) {
        const sx_node *node = all.items[i].anchor.node;
        position += positions_between(source, offset, node->start);
        offset = node->start;
        put_format(out, "\n(%zu %zu %zu %zu", all.items[i].mutant, position,
                   positions_between(source, node->start, node->end), all.items[i].anchor.skip);
        for (; i < all.count && all.items[i].anchor.node == node; i++) {
            put_format(out, " (%zu ", all.items[i].mutant);
            put_edited(out, source, sx_span_of(node), &subjects[all.items[i].mutant].edits);
            put_string(out, "\n)");
        }
        put_byte(out, ')');
    }
}

sx_text text_with_switches(const subject *subjects, const anchor *anchors, size_t first,
                           size_t end) {
    alternative_list all = alternatives_of(anchors, first, end);
    if (all.count == 0)
        return (sx_text){0};
    const sx_source *source = subjects[first].source;
    const char *last_form_end =
        source->text.bytes + source->forms->items[source->forms->length - 1]->end;
    buffer out = {0};
    put_text(&out, text_between(source->text.bytes, last_form_end));
    put_string(&out, "\n(sxmut-switches");
    put_sites(&out, subjects, all);
    put_byte(&out, ')');
    put_text(&out, text_between(last_form_end, source->text.bytes + source->text.length));
    return buffer_text(&out);
}
