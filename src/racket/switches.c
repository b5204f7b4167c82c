#include "racket/switches.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/hash.h"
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

static alternative_list alternatives_of(const placement *placements, size_t first, size_t end,
                                        bool wants_regions) {
    alternative_list all = {0};
    for (size_t i = first; i < end; i++) {
        switch_site site = placements[i].site;
        if (site.node && site.node->end - site.node->start <= LARGEST_SITE &&
            (!wants_regions || placements[i].region.node))
            PUSH(all, (alternative){wants_regions ? placements[i].region : site, i});
    }
    SORT(all, by_place);
    return all;
}

uint64_t region_number(const mutant *mutant, switch_site region) {
    return hash_add(hash_text(text_of(mutant->source->name)), region.node->start) >> 8;
}

/* Racket counts characters, and a CRLF as one. */
static size_t positions_between(const sx_source *source, size_t start, size_t end) {
    const char *text = source->text.bytes;
    size_t count = count_characters(text_between(text + start, text + end));
    for (size_t i = start + 1; i < end; i++)
        count -= text[i] == '\n' && text[i - 1] == '\r';
    return count;
}

static void put_alternative(buffer *out, const mutant *mutants, alternative next) {
    const mutant *mutant = &mutants[next.mutant];
    if (is_detected(mutant->result->status))
        return;
    put_format(out, " (%zu ", next.mutant);
    put_edited(out, mutant->source, sx_span_of(next.site.node), &mutant->result->record.edits);
    put_string(out, "\n)");
}

static void put_sites(buffer *out, const mutant *mutants, alternative_list all, bool are_regions) {
    size_t offset = 0, position = 1;
    put_string(out, " (");
    for (size_t i = 0; i < all.count;) {
        alternative first = all.items[i];
        const sx_source *source = mutants[first.mutant].source;
        const sx_node *node = first.site.node;
        position += positions_between(source, offset, node->start);
        offset = node->start;
        put_format(out, "\n(%" PRIu64 " %zu %zu %zu",
                   are_regions ? region_number(&mutants[first.mutant], first.site) : first.mutant,
                   position, positions_between(source, node->start, node->end), first.site.skip);
        for (; i < all.count && all.items[i].site.node == node; i++)
            if (!are_regions)
                put_alternative(out, mutants, all.items[i]);
        put_byte(out, ')');
    }
    put_byte(out, ')');
}

sx_text text_with_switches(const mutant *mutants, const placement *placements, size_t first,
                           size_t end) {
    alternative_list all = alternatives_of(placements, first, end, false);
    if (all.count == 0)
        return (sx_text){0};
    const sx_source *source = mutants[first].source;
    const char *last_form_end =
        source->text.bytes + source->forms->items[source->forms->length - 1]->end;
    buffer out = {0};
    put_text(&out, text_between(source->text.bytes, last_form_end));
    put_string(&out, "\n(sxmut-switches");
    put_sites(&out, mutants, all, false);
    put_sites(&out, mutants, alternatives_of(placements, first, end, true), true);
    put_byte(&out, ')');
    put_text(&out, text_between(last_form_end, source->text.bytes + source->text.length));
    return buffer_text(&out);
}
