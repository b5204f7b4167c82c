/* What a pattern demands of a node that the engine can look up: a kind, a symbol or a head. */
#include "rules/pattern.h"

static unsigned kinds_of(const pattern *p) {
    unsigned kinds = p->kind == MATCH_EITHER ? 0 : EVERY_KIND;
    switch (p->kind) {
    case MATCH_DATUM:
        return SX_KIND(p->written->kind);
    case MATCH_PREDICATE:
        return p->is_negated ? kinds_taken(p->predicate) : p->predicate->kinds;
    case MATCH_LIST: /* (x ... . rest) matches an atom too */
        return !p->tail ? SX_KIND(SX_LIST) : p->fewest > 0 ? PAIR_KINDS : EVERY_KIND;
    case MATCH_ALL:
    case MATCH_EITHER:
        for (size_t i = 0; i < p->parts.count; i++) {
            unsigned part = kinds_of(p->parts.items[i]);
            kinds = p->kind == MATCH_ALL ? kinds & part : kinds | part;
        }
        return kinds;
    default:
        return kinds;
    }
}

static bool is_word(const sx_node *datum) {
    return sx_is(datum, SX_SYMBOL) && datum->length > 0 &&
           !memchr(datum->bytes, ' ', datum->length) && !memchr(datum->bytes, 0, datum->length);
}

/* The symbols, as words, that a matching node must be one of, or be led by. NULL if any will do. */
static const char *names_of(const pattern *p, bool of_head) {
    if (p->kind == MATCH_DATUM)
        return !of_head && is_word(p->written) ? string_of(node_text(p->written)) : NULL;
    if (p->kind == MATCH_LIST)
        return of_head && p->parts.count > 0 ? names_of(p->parts.items[0], false) : NULL;
    if (p->kind != MATCH_ALL && p->kind != MATCH_EITHER)
        return NULL;
    buffer names = {0};
    for (size_t i = 0; i < p->parts.count; i++) {
        const char *part = names_of(p->parts.items[i], of_head);
        if (p->kind == MATCH_ALL ? part != NULL : part == NULL)
            return part;
        if (part)
            put_format(&names, "%s%s", i > 0 ? " " : "", part);
    }
    return names.bytes;
}

void set_trigger(sx_mutator *mutator, const rule *rule) {
    pattern any_clause = {.kind = MATCH_EITHER};
    for (size_t i = 0; i < rule->clauses.count; i++)
        PUSH(any_clause.parts, rule->clauses.items[i].pattern);
    mutator->heads = names_of(&any_clause, true);
    mutator->symbols = names_of(&any_clause, false);
    mutator->kinds = mutator->heads || mutator->symbols ? 0 : kinds_of(&any_clause);
}
