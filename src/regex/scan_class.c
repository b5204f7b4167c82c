/* A character class: its opener, a token for each member, and its closer. */
#include "regex/scanner.h"

/* Whether PCRE takes the bracket ahead for the start of [:name:], [.name.] or [=name=]. */
static bool at_posix_form(const scanner *in) {
    char mark = byte_ahead(in, 1);
    if (!in->syntax->perl || *in->at != '[' || !byte_is_in(mark, ":.="))
        return false;
    for (const char *at = in->at + 2; at + 1 < in->end; at++) {
        if (at[0] == '\\' && byte_is_in(at[1], "]\\"))
            at++;
        else if (at[0] == ']' || (at[0] == '[' && at[1] == mark))
            return false;
        else if (at[0] == mark && at[1] == ']')
            return true;
    }
    return false;
}

static bool skip_posix_class(scanner *in) {
    const char *start = in->at;
    if (!(in->syntax->perl && skip(in, "[:^")) && !skip(in, "[:"))
        return false;
    const char *name = in->at;
    while (is_ascii_letter(byte_ahead(in, 0)))
        in->at++;
    if (text_is_one_of(text_between(name, in->at), in->syntax->posix_classes) && skip(in, ":]"))
        return true;
    in->at = start;
    return false;
}

/* A member, or one end of a range. */
static bool scan_element(scanner *in, int32_t *character) {
    *character = MANY_CHARACTERS;
    if (in->syntax->escapes && skip(in, "\\"))
        return scan_escape(in, character);
    if (skip_posix_class(in))
        return true;
    if (at_posix_form(in))
        return refuse_token(in, "unknown POSIX class");
    *character = take_literal(in);
    return true;
}

/* Whether a hyphen is ahead, with more of the class after it. */
static bool at_inner_hyphen(const scanner *in) {
    return in->end - in->at >= 2 && in->at[0] == '-' && in->at[1] != ']';
}

static bool refuse_hyphen(scanner *in) {
    return refuse_pattern(in->pattern, scanned_bytes(in),
                          "this `-` makes no range; as a member it goes first or last");
}

static bool scan_range(scanner *in, int32_t low) {
    if (low == MANY_CHARACTERS || (!in->syntax->perl && byte_ahead(in, 1) == '-'))
        return refuse_hyphen(in);
    in->at++;
    int32_t high;
    if (!scan_element(in, &high))
        return false;
    if (high == MANY_CHARACTERS)
        return refuse_token(in, "a range must end with one character");
    return low <= high ? token_of_kind(in, TOKEN_RANGE) : refuse_token(in, "the range is reversed");
}

static bool scan_member(scanner *in, bool is_first) {
    begin_token(in, TOKEN_PLAIN);
    in->token->in_class = true;
    if (!in->syntax->perl && !is_first && at_inner_hyphen(in))
        return refuse_hyphen(in);
    if (!in->syntax->perl && (skip(in, "-") || skip(in, "]"))) /* these begin no range */
        return true;
    int32_t character;
    return scan_element(in, &character) && (!at_inner_hyphen(in) || scan_range(in, character));
}

bool scan_class(scanner *in) {
    begin_token(in, TOKEN_CLASS);
    if (at_posix_form(in))
        return refuse_token(in, "a POSIX class belongs inside a class, as in `[[:alpha:]]`");
    const token *opener = in->token;
    in->at += byte_ahead(in, 1) == '^' ? 2 : 1;
    for (;;) {
        in->token->end = scanned_bytes(in);
        if (in->at == in->end)
            return refuse_pattern(in->pattern, opener->start, "this `[` is never closed");
        if (*in->at == ']' && in->token != opener)
            break;
        if (!scan_member(in, in->token == opener))
            return false;
    }
    begin_token(in, TOKEN_CLASS_CLOSE);
    in->at++;
    return true;
}
