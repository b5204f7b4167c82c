/* Cuts a pattern into tokens: quantifiers and the openers of groups here, the rest next door. */
#include "regex/scanner.h"

static int digit_value(char byte) {
    return is_ascii_digit(byte) ? byte - '0' : is_ascii_letter(byte) ? (byte | 32) - 'a' + 10 : 99;
}

int32_t take_numeral(scanner *in, int radix, size_t most) {
    enum { HUGE = 1 << 24 };
    int32_t value = 0;
    for (; most > 0 && digit_value(byte_ahead(in, 0)) < radix; most--, in->at++)
        if (value < HUGE)
            value = value * radix + digit_value(*in->at);
    return value;
}

/* ---- Quantifiers ---- */

static bool scan_suffix(scanner *in, token_kind kind, int32_t min, int32_t max) {
    in->token->min = min;
    in->token->max = max;
    in->token->has_suffix = skip(in, "?") || (in->syntax->perl && skip(in, "+"));
    return token_of_kind(in, kind);
}

/* PCRE2 reads {1, 2} as a count from 10.43 on, and as text before that. */
static bool is_spaced_count(const scanner *in) {
    bool spaces = false, digits = false;
    size_t length = 0;
    for (; byte_is_in(byte_ahead(in, length), "0123456789, \t"); length++) {
        spaces |= byte_is_in(in->at[length], " \t");
        digits |= is_ascii_digit(in->at[length]);
    }
    return spaces && digits && byte_ahead(in, length) == '}';
}

static bool scan_count(scanner *in) {
    if (is_spaced_count(in))
        return refuse_token(in, "a count may not hold spaces");
    const char *inside = in->at;
    int32_t min = take_numeral(in, 10, SIZE_MAX), max = min;
    token_kind kind = TOKEN_EXACTLY;
    if (skip(in, ",")) {
        kind = is_ascii_digit(byte_ahead(in, 0)) ? TOKEN_BETWEEN : TOKEN_AT_LEAST;
        max = kind == TOKEN_BETWEEN ? take_numeral(in, 10, SIZE_MAX) : NO_MAXIMUM;
    }
    bool closed = skip(in, "}");
    if (!in->syntax->perl)
        return closed ? scan_suffix(in, kind, min, max)
                      : refuse_token(in, "expected a count such as `{2,5}` after `{`");
    if (!closed || (!is_ascii_digit(*inside) && kind != TOKEN_BETWEEN)) {
        in->at = inside; /* the brace is a literal */
        return true;
    }
    if (min > MAX_COUNT || (max > MAX_COUNT && max != NO_MAXIMUM))
        return refuse_token(in, "a count is over 65535");
    return min <= max ? scan_suffix(in, kind, min, max)
                      : refuse_token(in, "the counts are reversed");
}

/* ---- Openers ---- */

bool scan_group_name(scanner *in) {
    const char *name = in->at;
    while (digit_value(byte_ahead(in, 0)) < 36 || byte_ahead(in, 0) == '_')
        in->at++;
    return (in->at > name && !is_ascii_digit(*name) && skip(in, ">")) ||
           refuse_token(in, "expected a group's name between `<` and `>`");
}

/* In Racket a - goes with one letter; in PCRE, with all that follow. */
static void skip_modes(scanner *in) {
    for (bool negated = false;; in->at++) {
        if (byte_ahead(in, 0) == '-' && !negated && byte_is_in(byte_ahead(in, 1), "ims"))
            negated = in->syntax->perl;
        else if (!byte_is_in(byte_ahead(in, 0), "ims"))
            return;
    }
}

static bool scan_modes(scanner *in) {
    skip_modes(in);
    if (in->syntax->perl && skip(in, ")"))
        return token_of_kind(in, TOKEN_SWITCH);
    return skip(in, ":") ? token_of_kind(in, TOKEN_MODE_GROUP)
                         : refuse_token(in, "unknown kind of group after `(?`");
}

static bool scan_conditional(scanner *in) {
    if (byte_ahead(in, 1) == '?')
        return token_of_kind(in, TOKEN_IF_LOOK);
    bool has_number = is_ascii_digit(byte_ahead(in, 1));
    in->at++;
    in->token->group = take_numeral(in, 10, SIZE_MAX);
    return has_number && skip(in, ")")
               ? token_of_kind(in, TOKEN_IF_GROUP)
               : refuse_token(in, "expected a group's number or a lookaround after `(?(`");
}

static bool scan_opener(scanner *in) {
    if (!skip(in, "?"))
        return token_of_kind(in, TOKEN_GROUP);
    if (skip(in, "=") || skip(in, "!"))
        return token_of_kind(in, TOKEN_LOOKAHEAD);
    if (skip(in, "<=") || skip(in, "<!"))
        return token_of_kind(in, TOKEN_LOOKBEHIND);
    if (skip(in, ">"))
        return token_of_kind(in, TOKEN_ATOMIC_GROUP);
    if (in->syntax->perl && (skip(in, "<") || skip(in, "P<")))
        return scan_group_name(in) && token_of_kind(in, TOKEN_NAMED_GROUP);
    return byte_ahead(in, 0) == '(' ? scan_conditional(in) : scan_modes(in);
}

/* ---- Any token ---- */

static bool scan_token(scanner *in) {
    if (*in->at == '[')
        return scan_class(in);
    begin_token(in, TOKEN_PLAIN);
    int32_t character = take_literal(in);
    switch (character) {
    case '^':
        return token_of_kind(in, TOKEN_BOL);
    case '$':
        return token_of_kind(in, TOKEN_EOL);
    case '|':
        return token_of_kind(in, TOKEN_BAR);
    case '(':
        return scan_opener(in);
    case ')':
        return token_of_kind(in, TOKEN_CLOSE);
    case '?':
        return scan_suffix(in, TOKEN_OPTIONAL, 0, 1);
    case '*':
        return scan_suffix(in, TOKEN_STAR, 0, NO_MAXIMUM);
    case '+':
        return scan_suffix(in, TOKEN_PLUS, 1, NO_MAXIMUM);
    case '{':
        return !in->syntax->counts || scan_count(in);
    case '}':
    case ']':
        return !in->syntax->counts || in->syntax->perl ||
               refuse_token(in, "this closes nothing; as a literal it needs a backslash");
    case '\\':
        return scan_escape(in, &character);
    default:
        return true;
    }
}

bool scan_pattern(parsed_pattern *pattern) {
    sx_text text = pattern->source.text;
    scanner in = {pattern, pattern->syntax, text.bytes, text.bytes + text.length, NULL};
    pattern->count = 0;
    while (in.at < in.end) {
        if (!scan_token(&in))
            return false;
        in.token->end = scanned_bytes(&in);
    }
    uint16_t end = scanned_bytes(&in);
    pattern->tokens[pattern->count] = (token){.kind = TOKEN_END, .start = end, .end = end};
    return true;
}
