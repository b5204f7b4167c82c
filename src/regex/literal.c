/* Registers the regex mutators, on literals such as #rx"a+" and calls such as (regexp "a+"). */
#include "datum/node.h"
#include "regex/mutator.h"

static const char *const constructors[] = {
    [0] = "regexp",
    [REGEXP_PX] = "pregexp",
    [REGEXP_BYTES] = "byte-regexp",
    [REGEXP_BYTES | REGEXP_PX] = "byte-pregexp",
};

/* The regexp_style bits of a literal, or of a call to a constructor. */
static unsigned style_of(const sx_node *node) {
    if (sx_is(node, SX_REGEXP))
        return node->style;
    unsigned style = COUNT_OF(constructors) - 1;
    while (style > 0 && !sx_is_form(node, constructors[style]))
        style--;
    return style;
}

static bool holds_pattern(const sx_node *node) {
    return sx_is(node, SX_REGEXP) ||
           (sx_is(node, SX_LIST) &&
            sx_is(sx_item(node, 1), style_of(node) & REGEXP_BYTES ? SX_BYTES : SX_STRING));
}

static void offer_patterns(const sx_node *node, sx_sink *out) {
    if (sx_sink_dialect(out) != SX_RACKET)
        return;
    const sx_node *literal = sx_is(node, SX_REGEXP) ? node : sx_item(node, 1);
    unsigned style = style_of(node);
    regex pattern = {.text = node_text(literal),
                     .syntax = style & REGEXP_PX ? REGEX_PX : REGEX_RX,
                     .is_bytes = style & REGEXP_BYTES};
    regex_mutants mutants = regex_mutate(sx_sink_data(out), pattern);
    for (size_t i = 0; i < mutants.count; i++) {
        sx_node *mutant = new_atom(literal->kind, mutants.items[i]);
        mutant->style = literal->style;
        sx_offer(out, sx_replace(literal, mutant));
    }
}

__attribute__((constructor)) static void register_regex_mutators(void) {
    for (size_t i = 0; i < regex_mutator_count; i++) {
        const regex_mutator *row = &regex_mutators[i];
        sx_mutator *mutator = NEW(sx_mutator);
        *mutator = (sx_mutator){.name = row->name,
                                .summary = row->summary,
                                .example = row->example,
                                .survivor = row->survivor,
                                .kinds = SX_KIND(SX_REGEXP),
                                .heads = "regexp pregexp byte-regexp byte-pregexp",
                                .applies = holds_pattern,
                                .mutate = offer_patterns,
                                .data = row};
        sx_register(mutator);
    }
}
