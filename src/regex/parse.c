/* The grammar over the tokens, and the rules that make Racket or PCRE refuse a pattern. */
#include "regex/pattern.h"

typedef struct {
    bool closed;
    bool consumes;
} group_facts;

typedef struct {
    parsed_pattern *pattern;
    bool is_racket;
    token *next;
    bool multi;
    size_t depth;
    int32_t group_count;
    group_facts *groups; /* by number; filled in up to `group_count` */
    /* References that were taken to consume something, which is checked at the end. */
    struct assumption {
        const token *reference;
        bool is_repeated;
    } * assumptions;
    size_t assumption_count;
} parser;

/* What the rules ask about a part of a pattern. */
typedef struct {
    bool consumes;  /* its shortest match is not empty */
    bool unbounded; /* it has no longest match */
    bool hollow;    /* it is nothing, or nothing in non-capturing groups */
} extent;

static bool refuse_at(parser *in, const token *token, const char *message) {
    return refuse_pattern(in->pattern, token->start, message);
}

static bool accept_token(parser *in, token_kind kind) {
    bool found = in->next->kind == kind;
    in->next += found;
    return found;
}

static bool parse_branch(parser *in, extent *branch);

/* ---- References ---- */

/* Racket measures a reference to group n by group n + 1, where that has closed. */
static bool reference_consumes(parser *in, const token *reference) {
    int32_t next = reference->group + 1;
    if (next <= in->group_count && in->groups[next].closed)
        return in->groups[next].consumes;
    in->assumptions[in->assumption_count++] = (struct assumption){reference, false};
    return true;
}

static void repeat_assumptions(parser *in, const token *operand) {
    for (size_t i = in->assumption_count; i > 0 && in->assumptions[i - 1].reference >= operand; i--)
        in->assumptions[i - 1].is_repeated = true;
}

static sx_text name_in(const parser *in, const token *token) {
    sx_text text = text_of_tokens(in->pattern, token, token);
    return text_between(memchr(text.bytes, '<', text.length), text.bytes + text.length);
}

/* The first group with the name that this token holds, or NULL. */
static const token *group_named_by(const parser *in, const token *holder) {
    sx_text name = name_in(in, holder);
    for (const token *token = in->pattern->tokens; token->kind != TOKEN_END; token++)
        if (token->kind == TOKEN_NAMED_GROUP && text_equal(name_in(in, token), name))
            return token;
    return NULL;
}

static bool check_reference(parser *in, const token *token) {
    if (token->kind == TOKEN_NAMED_GROUP)
        return group_named_by(in, token) == token || refuse_at(in, token, "the name is taken");
    bool exists = token->kind == TOKEN_NAMED_REFERENCE
                      ? group_named_by(in, token) != NULL
                      : token->group <= in->group_count && (token->group > 0 || in->is_racket);
    return exists || refuse_at(in, token, "there is no such group");
}

static bool check_references(parser *in) {
    unsigned kinds =
        TOKENS(REFERENCE) | TOKENS(IF_GROUP) | TOKENS(NAMED_REFERENCE) | TOKENS(NAMED_GROUP);
    for (const token *token = in->pattern->tokens; token->kind != TOKEN_END; token++)
        if (token_is(token, kinds) && !check_reference(in, token))
            return false;
    for (size_t i = 0; in->is_racket && i < in->assumption_count; i++) {
        const token *reference = in->assumptions[i].reference;
        if (in->assumptions[i].is_repeated && !in->groups[reference->group].consumes)
            return refuse_at(in, reference, "a repeated reference names a group that can be empty");
    }
    return true;
}

/* ---- Groups ---- */

static extent either(extent a, extent b) {
    return (extent){.consumes = a.consumes && b.consumes, .unbounded = a.unbounded || b.unbounded};
}

static bool parse_branches(parser *in, extent *whole) {
    if (!parse_branch(in, whole))
        return false;
    for (extent branch; accept_token(in, TOKEN_BAR); *whole = either(*whole, branch))
        if (!parse_branch(in, &branch))
            return false;
    return true;
}

static bool parse_capture(parser *in, extent *group) {
    group_facts *facts = &in->groups[++in->group_count];
    facts->closed = false;
    if (!parse_branches(in, group))
        return false;
    *facts = (group_facts){.closed = true, .consumes = group->consumes};
    return true;
}

static bool parse_mode_group(parser *in, const token *opener, extent *group) {
    bool outer_multi = in->multi;
    sx_text modes = text_of_tokens(in->pattern, opener, opener);
    for (size_t i = 2; i < modes.length; i++)
        if (modes.bytes[i] == 'm' || modes.bytes[i] == 's')
            in->multi = (modes.bytes[i] == 'm') == (modes.bytes[i - 1] != '-');
    bool parsed = parse_branches(in, group);
    in->multi = outer_multi;
    return parsed;
}

static bool parse_lookaround(parser *in, const token *opener, extent *group) {
    extent inside;
    *group = (extent){0};
    return parse_branches(in, &inside) &&
           (opener->kind == TOKEN_LOOKAHEAD || !inside.unbounded ||
            refuse_at(in, opener, "a lookbehind must match a bounded length"));
}

static bool parse_group(parser *in, extent *group);

static bool parse_test(parser *in, const token *opener) {
    if (opener->kind == TOKEN_IF_GROUP) {
        reference_consumes(in, opener);
        return true;
    }
    extent test;
    return token_is(in->next, TOKENS(LOOKAHEAD) | TOKENS(LOOKBEHIND))
               ? parse_group(in, &test)
               : refuse_at(in, in->next, "expected a lookaround as the test");
}

static bool parse_conditional(parser *in, const token *opener, extent *group) {
    extent yes, no = {0};
    if (!parse_test(in, opener))
        return false;
    const token *last_branch = in->next;
    if (!parse_branch(in, &yes))
        return false;
    if (accept_token(in, TOKEN_BAR)) {
        last_branch = in->next;
        if (!parse_branch(in, &no))
            return false;
    }
    *group = either(yes, no);
    if (in->next->kind == TOKEN_BAR)
        return refuse_at(in, in->next, "a conditional has at most two branches");
    return !in->is_racket || last_branch->kind != TOKEN_CLOSE ||
           refuse_at(in, last_branch, "a conditional's last branch may not be empty");
}

static bool parse_inside(parser *in, const token *opener, extent *group) {
    switch (opener->kind) {
    case TOKEN_GROUP:
    case TOKEN_NAMED_GROUP:
        return parse_capture(in, group);
    case TOKEN_MODE_GROUP:
        return parse_mode_group(in, opener, group);
    case TOKEN_LOOKAHEAD:
    case TOKEN_LOOKBEHIND:
        return parse_lookaround(in, opener, group);
    case TOKEN_IF_GROUP:
    case TOKEN_IF_LOOK:
        return parse_conditional(in, opener, group);
    default:
        return parse_branches(in, group);
    }
}

static bool parse_group(parser *in, extent *group) {
    const token *opener = in->next++;
    if (++in->depth > REGEX_MAX_DEPTH)
        return refuse_at(in, opener, "groups nest more than 100 deep");
    if (!parse_inside(in, opener, group))
        return false;
    in->depth--;
    group->hollow &= opener->kind == TOKEN_MODE_GROUP;
    return accept_token(in, TOKEN_CLOSE) || refuse_at(in, opener, "this `(` is never closed");
}

/* ---- Branches ---- */

#define ZERO_WIDTH (TOKENS(BOL) | TOKENS(EOL) | TOKENS(BOUNDARY) | TOKENS(SWITCH))
#define OPENERS (TOKENS(CLOSE) - TOKENS(GROUP)) /* the kinds from the one up to the other */

static bool parse_atom(parser *in, extent *atom) {
    const token *first = in->next;
    if (token_is(first, OPENERS))
        return parse_group(in, atom);
    if (token_is(first, QUANTIFIERS))
        return refuse_at(in, first, "this quantifier has nothing to repeat");
    if (first->kind == TOKEN_CLASS)
        while (in->next->kind != TOKEN_CLASS_CLOSE)
            in->next++;
    in->next++;
    *atom = (extent){.consumes = first->kind == TOKEN_REFERENCE ? reference_consumes(in, first)
                                                                : !token_is(first, ZERO_WIDTH),
                     .unbounded = token_is(first, TOKENS(REFERENCE) | TOKENS(NAMED_REFERENCE))};
    return true;
}

static bool parse_quantifier(parser *in, const token *operand, extent *piece) {
    token *quantifier = in->next++;
    quantifier->operand_length = operand->length;
    if (!in->is_racket && token_is(operand, ZERO_WIDTH))
        return refuse_at(in, quantifier, "an anchor, boundary or mode cannot be repeated");
    if (in->is_racket && quantifier->kind != TOKEN_OPTIONAL) {
        if (!piece->consumes)
            return refuse_at(in, quantifier, "what this repeats can be empty");
        repeat_assumptions(in, operand);
    }
    *piece = (extent){.consumes = piece->consumes && quantifier->min > 0,
                      .unbounded = piece->unbounded || quantifier->max == NO_MAXIMUM};
    return true;
}

static bool parse_piece(parser *in, extent *piece) {
    token *first = in->next;
    first->multi = in->multi;
    if (!parse_atom(in, piece))
        return false;
    first->length = (uint16_t)(in->next - first);
    return !token_is(in->next, QUANTIFIERS) || parse_quantifier(in, first, piece);
}

static bool parse_branch(parser *in, extent *branch) {
    const token *first = in->next;
    size_t pieces = 0;
    *branch = (extent){.hollow = true};
    for (; !token_is(in->next, TOKENS(BAR) | TOKENS(CLOSE) | TOKENS(END)); pieces++) {
        extent piece = {0};
        if (!parse_piece(in, &piece))
            return false;
        branch->consumes |= piece.consumes;
        branch->unbounded |= piece.unbounded;
        branch->hollow &= piece.hollow;
    }
    return !in->is_racket || !branch->hollow || pieces < 2 ||
           refuse_at(in, first, "Racket cannot compile a branch that is only empty groups");
}

static bool parse_tokens(parsed_pattern *pattern) {
    group_facts groups[REGEX_MAX_BYTES + 1];
    struct assumption assumptions[REGEX_MAX_BYTES / 2];
    groups[0] = (group_facts){0};
    parser in = {.pattern = pattern,
                 .is_racket = !pattern->syntax->perl,
                 .next = pattern->tokens,
                 .groups = groups,
                 .assumptions = assumptions};
    extent whole;
    return parse_branches(&in, &whole) &&
           (in.next->kind == TOKEN_END || refuse_at(&in, in.next, "this `)` closes nothing")) &&
           check_references(&in);
}

bool parse_pattern(parsed_pattern *pattern, regex source) {
    pattern->source = source;
    pattern->syntax = &regex_syntaxes[source.syntax];
    if (source.text.length > REGEX_MAX_BYTES)
        return refuse_pattern(pattern, 0, "the pattern is longer than 2048 bytes");
    return scan_pattern(pattern) && parse_tokens(pattern);
}

bool regex_is_valid(regex pattern, regex_problem *problem) {
    parsed_pattern parsed;
    if (parse_pattern(&parsed, pattern))
        return true;
    *problem = parsed.problem;
    return false;
}
