#include "racket/switches.h"

#include <stdlib.h>

#include "base/unicode.h"

typedef struct {
    switch_site site;
    size_t mutant; /* This is its number in the file. */
    bool is_quiet;
} alternative;

typedef ARRAY(alternative) alternative_list;

static int by_place(const void *left, const void *right) {
    const alternative *a = left, *b = right;
    const sx_node *x = a->site.node, *y = b->site.node;
    if (x != y)
        return (x->start != y->start ? x->start < y->start : x->end > y->end) ? -1 : 1;
    if (a->site.kind != b->site.kind)
        return a->site.kind < b->site.kind ? -1 : 1;
    return a->mutant < b->mutant ? -1 : 1;
}

/* Racket counts characters, and a CRLF as one. */
static size_t positions_between(const sx_source *source, size_t start, size_t end) {
    const char *text = source->text.bytes;
    size_t count = count_characters(text_between(text + start, text + end));
    for (size_t i = start + 1; i < end; i++)
        count -= text[i] == '\n' && text[i - 1] == '\r';
    return count;
}

void put_position(buffer *out, position_counter *counter, const sx_node *node) {
    if (node->start < counter->offset)
        *counter = (position_counter){.source = counter->source};
    counter->before += positions_between(counter->source, counter->offset, node->start);
    counter->offset = node->start;
    put_format(out, "%zu %zu", counter->before + 1,
               positions_between(counter->source, node->start, node->end));
}

/* The indentation of an at-expression's text depends on the column at which that starts. */
static void put_margin(buffer *out, const sx_source *source, size_t start) {
    const char *text = source->text.bytes;
    size_t line = start;
    while (line > 0 && text[line - 1] != '\n' && text[line - 1] != '\r')
        line--;
    put_byte(out, '\n');
    for (size_t i = line; i < start; i++)
        if ((text[i] & 0xC0) != 0x80)
            put_byte(out, text[i] == '\t' ? '\t' : ' ');
}

static void put_alternative(buffer *out, const mutant *mutant, alternative next) {
    put_format(out, " (%zu ", next.mutant);
    if (next.site.kind == SITE_REGION || next.site.kind == SITE_MACRO) {
        put_string(out, next.is_quiet ? "#t" : "#f");
    } else {
        put_margin(out, mutant->source, next.site.node->start);
        put_edited(out, mutant->source, sx_span_of(next.site.node), &mutant->result->record.edits);
    }
    put_string(out, "\n)");
}

static void put_sites(buffer *out, const mutant *mutants, alternative_list all) {
    static const char *const kinds[] = {[SITE_KNOWN] = "known",
                                        [SITE_TEMPLATE] = "template",
                                        [SITE_UNKNOWN] = "unknown",
                                        [SITE_REGION] = "region",
                                        [SITE_MACRO] = "macro"};
    position_counter counter = {.source = mutants->source};
    SORT(all, by_place);
    put_string(out, " (");
    for (size_t i = 0; i < all.count;) {
        switch_site site = all.items[i].site;
        put_format(out, "\n(%s ", kinds[site.kind]);
        put_position(out, &counter, site.node);
        put_format(out, " %zu", site.skip);
        for (; i < all.count && all.items[i].site.node == site.node &&
               all.items[i].site.kind == site.kind;
             i++)
            put_alternative(out, &mutants[all.items[i].mutant], all.items[i]);
        put_byte(out, ')');
    }
    put_byte(out, ')');
}

sx_text text_with_switches(const mutant *mutants, const placement *placements, size_t count,
                           bool only_known) {
    alternative_list sites = {0}, regions = {0};
    for (size_t i = 0; i < count; i++) {
        placement next = placements[i];
        if (only_known && (!next.site.node || next.site.kind != SITE_KNOWN))
            continue;
        if (next.site.node)
            PUSH(sites, (alternative){next.site, i, false});
        if (next.region.node)
            PUSH(regions, (alternative){next.region, i, next.is_quiet});
    }
    if (sites.count + regions.count == 0)
        return (sx_text){0};
    const sx_source *source = mutants->source;
    const char *last_form_end =
        source->text.bytes + source->forms->items[source->forms->length - 1]->end;
    buffer out = {0};
    put_text(&out, text_between(source->text.bytes, last_form_end));
    put_string(&out, "\n(sxmut-switches");
    put_sites(&out, mutants, sites);
    put_sites(&out, mutants, regions);
    put_byte(&out, ')');
    put_text(&out, text_between(last_form_end, source->text.bytes + source->text.length));
    return buffer_text(&out);
}
