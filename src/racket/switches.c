#include "racket/switches.h"

#include <stdlib.h>

#include "base/unicode.h"

/* Each mutant is a copy of its site, so this keeps the module in proportion to their number. */
enum { LARGEST_SITE = 4000 };

typedef struct {
    switch_site site;
    size_t mutant;
} alternative;

typedef ARRAY(alternative) alternative_list;

static int by_place(const void *left, const void *right) {
    const alternative *a = left, *b = right;
    if (a->site.node != b->site.node)
        return a->site.node->start < b->site.node->start ? -1 : 1;
    return a->mutant < b->mutant ? -1 : 1;
}

static alternative_list alternatives_of(const switch_site *sites, size_t first, size_t end) {
    alternative_list all = {0};
    for (size_t i = first; i < end; i++)
        if (sites[i].node && sites[i].node->end - sites[i].node->start <= LARGEST_SITE)
            PUSH(all, (alternative){sites[i], i});
    SORT(all, by_place);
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

static void put_sites(buffer *out, const mutant *mutants, alternative_list all) {
    const sx_source *source = mutants[all.items[0].mutant].source;
    size_t offset = 0, position = 1;
    for (size_t i = 0; i < all.count;) {
        const sx_node *node = all.items[i].site.node;
        position += positions_between(source, offset, node->start);
        offset = node->start;
        put_format(out, "\n(%zu %zu %zu %zu", all.items[i].mutant, position,
                   positions_between(source, node->start, node->end), all.items[i].site.skip);
        for (; i < all.count && all.items[i].site.node == node; i++) {
            put_format(out, " (%zu ", all.items[i].mutant);
            put_edited(out, source, sx_span_of(node),
                       &mutants[all.items[i].mutant].result->record.edits);
            put_string(out, "\n)");
        }
        put_byte(out, ')');
    }
}

sx_text text_with_switches(const mutant *mutants, const switch_site *sites, size_t first,
                           size_t end) {
    alternative_list all = alternatives_of(sites, first, end);
    if (all.count == 0)
        return (sx_text){0};
    const sx_source *source = mutants[first].source;
    const char *last_form_end =
        source->text.bytes + source->forms->items[source->forms->length - 1]->end;
    buffer out = {0};
    put_text(&out, text_between(source->text.bytes, last_form_end));
    put_string(&out, "\n(sxmut-switches");
    put_sites(&out, mutants, all);
    put_byte(&out, ')');
    put_text(&out, text_between(last_form_end, source->text.bytes + source->text.length));
    return buffer_text(&out);
}
