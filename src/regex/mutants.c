/* Walks a pattern for a mutator, and keeps those of its proposals that are sound and new. */
#include "regex/mutator.h"

static bool reads_alike(const token *old, const token *new, ptrdiff_t shift) {
    return old->kind == new->kind && old->in_class == new->in_class &&
           old->start + shift == new->start && old->end + shift == new->end;
}

/* Without its `a`, [a^b] is valid, but its ^ is no longer a member. */
static bool keeps_neighbours(const parsed_pattern *old, const token *first, const token *last,
                             const parsed_pattern *new) {
    size_t before = (size_t)(first - old->tokens);
    size_t after = old->count - (size_t)(last - old->tokens) - 1;
    ptrdiff_t shift = (ptrdiff_t) new->source.text.length - (ptrdiff_t)old->source.text.length;
    if (before + after > new->count)
        return false;
    for (size_t i = 0; i < before; i++)
        if (!reads_alike(&old->tokens[i], &new->tokens[i], 0))
            return false;
    for (size_t i = 1; i <= after; i++)
        if (!reads_alike(&old->tokens[old->count - i], &new->tokens[new->count - i], shift))
            return false;
    return true;
}

static bool is_new(const site *at, sx_text text) {
    for (size_t i = 0; i < at->kept->count; i++)
        if (text_equal(at->kept->items[i], text))
            return false;
    return !text_equal(at->pattern->source.text, text);
}

void propose_parts(const site *at, const token *first, const token *last, const sx_text *parts,
                   size_t count) {
    regex mutant = at->pattern->source;
    sx_text old = mutant.text;
    size_t length = old.length - (last->end - first->start);
    for (size_t i = 0; i < count; i++)
        length += parts[i].length;

    char *bytes = alloc_bytes(length + 1);
    char *end = mempcpy(bytes, old.bytes, first->start);
    for (size_t i = 0; i < count; i++)
        end = mempcpy(end, parts[i].bytes, parts[i].length);
    memcpy(end, old.bytes + last->end, old.length - last->end);
    bytes[length] = '\0';
    mutant.text = (sx_text){bytes, length};

    parsed_pattern parsed;
    if (is_new(at, mutant.text) && parse_pattern(&parsed, mutant) &&
        keeps_neighbours(at->pattern, first, last, &parsed))
        PUSH(*at->kept, mutant.text);
}

/* False only where the mutator has no mutants. Much cheaper than a parse. */
static bool has_clue(const regex_mutator *mutator, sx_text pattern) {
    for (const char *clue = mutator->clues; *clue && pattern.length > 0; clue++)
        if (memchr(pattern.bytes, *clue, pattern.length))
            return true;
    return false;
}

static void visit(const regex_mutator *mutator, site at, const token *token) {
    if (!token || !token_is(token, mutator->kinds))
        return;
    at.token = token;
    at.bytes = at.pattern->source.text.bytes + token->start;
    mutator->rewrite(&at);
}

regex_mutants regex_mutate(const regex_mutator *mutator, regex pattern) {
    regex_mutants kept = {0};
    parsed_pattern parsed;
    if (!has_clue(mutator, pattern.text) || !parse_pattern(&parsed, pattern))
        return kept;
    site at = {.pattern = &parsed, .kept = &kept};
    for (const token *token = parsed.tokens; token->kind != TOKEN_END; token++) {
        if (token_is(token, QUANTIFIERS)) /* it was visited before its operand */
            continue;
        visit(mutator, at, quantifier_of(token));
        visit(mutator, at, token);
    }
    return kept;
}

const regex_mutator *regex_mutator_named(const char *name) {
    for (size_t i = 0; i < regex_mutator_count; i++)
        if (strcmp(regex_mutators[i].name, name) == 0)
            return &regex_mutators[i];
    return NULL;
}
