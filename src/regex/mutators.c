/* The regex mutators: what each proposes for a token, and then the table of them. */
#include <stdio.h>

#include "regex/mutator.h"

static void replace(const site *at, const char *text) {
    PROPOSE(at, at->token, at->token, text_of(text));
}

/* The token, with one byte changed. */
static void replace_byte(const site *at, size_t index, char byte) {
    sx_text old = text_of_tokens(at->pattern, at->token, at->token);
    PROPOSE(at, at->token, at->token, {old.bytes, index}, {&byte, 1},
            {old.bytes + index + 1, old.length - index - 1});
}

static size_t width_of(const site *at) { return at->token->end - at->token->start; }
static char other_case(char letter) { return (char)(letter ^ 32); }

static void remove_unless_quantified(const site *at) {
    if (!quantifier_of(at->token))
        replace(at, "");
}

/* ---- Anchors and groups ---- */

static void anchor_to_input(const site *at) {
    bool is_start = at->token->kind == TOKEN_BOL;
    if (at->pattern->syntax->perl)
        replace(at, is_start ? "\\A" : "\\z");
    else if (at->token->multi)
        replace(at, is_start ? "(?-m:^)" : "(?-m:$)");
}

static void stop_capturing(const site *at) { replace(at, "(?:"); }

static void negate_lookaround(const site *at) {
    size_t last = width_of(at) - 1;
    replace_byte(at, last, at->bytes[last] == '=' ? '!' : '=');
}

/* ---- Classes ---- */

static const token *closer_of(const site *at) { return at->token + at->token->length - 1; }

static void negate_class(const site *at) { replace(at, width_of(at) == 1 ? "[^" : "["); }

static void remove_members(const site *at) {
    const token *first = at->token + 1, *closer = closer_of(at);
    for (const token *member = first; closer - first >= 2 && member < closer; member++)
        PROPOSE(at, member, member, text_of(""));
}

static void class_to_any(const site *at) {
    const char *any = at->pattern->syntax->escapes ? "[\\w\\W]" : at->token->multi ? "(?s:.)" : ".";
    PROPOSE(at, at->token, closer_of(at), text_of(any));
}

/* The first character of the run that this one is in, or NUL. */
static char run_of(int character) {
    for (const char *run = "09azAZ"; *run; run += 2)
        if (character >= run[0] && character <= run[1])
            return run[0];
    return '\0';
}

static void move_end(const site *at, size_t index, int step) {
    if (run_of(at->bytes[index] + step) == run_of(at->bytes[index]))
        replace_byte(at, index, (char)(at->bytes[index] + step));
}

static void move_range(const site *at) {
    char low = run_of(at->bytes[0]), high = run_of(at->bytes[2]);
    if (width_of(at) != 3 || !low || !high || (low == '0') != (high == '0'))
        return;
    move_end(at, 0, -1);
    move_end(at, 0, +1);
    move_end(at, 2, +1);
    move_end(at, 2, -1);
}

static void negate_escape(const site *at) { replace_byte(at, 1, other_case(at->bytes[1])); }

static void unescape(const site *at) { replace(at, (char[]){at->bytes[1], '\0'}); }

static void predefined_to_any(const site *at) {
    const char both[] = {'[', '\\', at->bytes[1], '\\', other_case(at->bytes[1]), ']'};
    size_t trim = at->token->in_class;
    PROPOSE(at, at->token, at->token, {both + trim, sizeof both - 2 * trim});
}

/* ---- Quantifiers ---- */

static void requantify(const site *at, const char *quantifier) {
    size_t suffix = at->token->has_suffix;
    PROPOSE(at, at->token, at->token, text_of(quantifier),
            {at->bytes + width_of(at) - suffix, suffix});
}

static void count_exactly(const site *at, int32_t count) {
    char text[32];
    snprintf(text, sizeof text, "{%d}", count);
    if (count <= MAX_COUNT)
        requantify(at, text);
}

static void count_between(const site *at, int32_t min, int32_t max) {
    char text[32];
    if (max == NO_MAXIMUM)
        snprintf(text, sizeof text, "{%d,}", min);
    else
        snprintf(text, sizeof text, "{%d,%d}", min, max);
    if (min >= 0 && min <= max && (max == NO_MAXIMUM ? min : max) <= MAX_COUNT)
        requantify(at, text);
}

static void loosen_count(const site *at) {
    count_between(at, 0, at->token->min);
    count_between(at, at->token->min, NO_MAXIMUM);
}

static void move_minimum(const site *at) {
    count_between(at, at->token->min - 1, at->token->max);
    count_between(at, at->token->min + 1, at->token->max);
}

static void move_both_counts(const site *at) {
    move_minimum(at);
    count_between(at, at->token->min, at->token->max - 1);
    count_between(at, at->token->min, at->token->max + 1);
}

static void fix_at_minimum(const site *at) { count_exactly(at, at->token->min); }

/* rx has no counts, so there the operand is copied or deleted, unless that changes the groups. */
static const token *operand_of(const site *at) { return at->token - at->token->operand_length; }

static bool operand_captures(const site *at) {
    for (const token *token = operand_of(at); token < at->token; token++)
        if (token->kind == TOKEN_GROUP)
            return true;
    return false;
}

static void delete_operand(const site *at) {
    if (!operand_captures(at))
        PROPOSE(at, operand_of(at), at->token, text_of(""));
}

/* Puts a copy of the tokens from the operand to `last` before it. */
static void copy_operand(const site *at, const token *last) {
    const token *operand = operand_of(at);
    if (!operand_captures(at))
        PROPOSE(at, operand, at->token, text_of_tokens(at->pattern, operand, last),
                text_of_tokens(at->pattern, operand, at->token));
}

static void move_short_without_counts(const site *at) {
    if (at->token->kind == TOKEN_OPTIONAL) {
        replace(at, "");
        delete_operand(at);
        copy_operand(at, at->token);
    } else if (at->token->kind == TOKEN_STAR) {
        requantify(at, "+");
    } else {
        requantify(at, "*");
        copy_operand(at, at->token - 1);
    }
}

static void move_short(const site *at) {
    if (!at->pattern->syntax->counts)
        move_short_without_counts(at);
    else if (at->token->kind == TOKEN_OPTIONAL)
        move_both_counts(at);
    else
        move_minimum(at);
}

static void fix_short(const site *at) {
    if (at->pattern->syntax->counts)
        fix_at_minimum(at);
    else if (at->token->kind == TOKEN_STAR)
        delete_operand(at);
    else
        replace(at, "");
}

static void make_reluctant(const site *at) {
    if (!at->token->has_suffix)
        PROPOSE(at, at->token, at->token, {at->bytes, width_of(at)}, text_of("?"));
}

/* ---- The table ---- */

const regex_mutator regex_mutators[] = {
    {"regex-bol-removal", "delete a ^", "#rx\"^ab\"",
     "No test has input where the match would start in the middle.", TOKENS(BOL), "^",
     remove_unless_quantified},
    {"regex-eol-removal", "delete a $", "#rx\"ab$\"",
     "No test has input that goes on after the match.", TOKENS(EOL), "$", remove_unless_quantified},
    {"regex-boundary-removal", "delete a boundary such as \\b", "#px\"\\\\bcat\"",
     "No test has input that only the boundary turns away.", TOKENS(BOUNDARY), "\\",
     remove_unless_quantified},
    {"regex-bol-to-boi", "make a ^ match at the start of the input only", "#rx\"(?m:^;)\"",
     "No test needs a match at the start of a later line.", TOKENS(BOL), "^", anchor_to_input},
    {"regex-eol-to-eoi", "make a $ match at the end of the input only", "#rx\"(?m:;$)\"",
     "No test needs a match at the end of an earlier line.", TOKENS(EOL), "$", anchor_to_input},
    {"regex-char-class-negation", "negate a character class", "#rx\"[abc]\"",
     "No test depends on what the class matches.", TOKENS(CLASS), "[", negate_class},
    {"regex-char-class-child-removal", "delete each member of a character class", "#rx\"[abc]\"",
     "No test has a character that only this member covers.", TOKENS(CLASS), "[", remove_members},
    {"regex-char-class-any-char", "let a character class match any character", "#rx\"[abc]\"",
     "No test has a character that the class must turn away.", TOKENS(CLASS), "[", class_to_any},
    {"regex-char-class-range-modification", "move each end of a range of letters or digits by one",
     "#rx\"[b-y]\"", "No test has the character at, or just past, that end of the range.",
     TOKENS(RANGE), "-", move_range},
    {"regex-predef-class-negation", "negate a predefined class such as \\d", "#px\"\\\\d\"",
     "No test depends on what the predefined class matches.", TOKENS(PREDEFINED), "\\",
     negate_escape},
    {"regex-predef-class-nullification", "turn a predefined class such as \\d into its letter",
     "#px\"\\\\d\"", "No test needs the predefined class to match.", TOKENS(PREDEFINED), "\\",
     unescape},
    {"regex-predef-class-any-char", "let a predefined class such as \\d match any character",
     "#px\"\\\\d\"", "No test has a character that the predefined class must turn away.",
     TOKENS(PREDEFINED), "\\", predefined_to_any},
    {"regex-unicode-class-negation", "exchange \\p and \\P", "#px\"\\\\p{Lu}\"",
     "No test depends on what the Unicode class matches.", TOKENS(PROPERTY), "\\", negate_escape},
    {"regex-quantifier-removal", "delete a quantifier", "#rx\"ab*\"",
     "No test needs the operand any number of times but once.", QUANTIFIERS, "?*+{",
     remove_unless_quantified},
    {"regex-quantifier-n-change", "turn {n} into at most n, and into at least n", "#px\"a{3}\"",
     "No test has too few, or too many, repetitions.", TOKENS(EXACTLY), "{", loosen_count},
    {"regex-quantifier-n-or-more-modification", "move the minimum of {n,} by one", "#px\"a{3,}\"",
     "No test has the fewest repetitions allowed, or one fewer.", TOKENS(AT_LEAST), "{",
     move_minimum},
    {"regex-quantifier-n-or-more-change", "turn {n,} into {n}", "#px\"a{3,}\"",
     "No test needs more repetitions than the minimum.", TOKENS(AT_LEAST), "{", fix_at_minimum},
    {"regex-quantifier-n-m-modification", "move each count of {n,m} by one", "#px\"a{3,5}\"",
     "No test has a number of repetitions at, or just past, that limit.", TOKENS(BETWEEN), "{",
     move_both_counts},
    {"regex-quantifier-short-modification", "move each limit of ?, * and + by one", "#px\"ab+\"",
     "No test tells none, one and two repetitions apart.",
     TOKENS(OPTIONAL) | TOKENS(STAR) | TOKENS(PLUS), "?*+", move_short},
    {"regex-quantifier-short-change", "hold * and + to their fewest repetitions", "#px\"ab*\"",
     "No test needs more than the fewest repetitions.", TOKENS(STAR) | TOKENS(PLUS), "*+",
     fix_short},
    {"regex-quantifier-reluctant-addition", "make a greedy quantifier lazy", "#rx\"<.*>\"",
     "No test tells the longest match from the shortest; often nothing can.", QUANTIFIERS, "?*+{",
     make_reluctant},
    {"regex-group-to-non-capturing", "stop a group from capturing", "#rx\"(a)b\"",
     "No test depends on what the group captures.", TOKENS(GROUP), "(", stop_capturing},
    {"regex-lookaround-negation", "negate a lookahead or lookbehind", "#rx\"a(?=b)\"",
     "No test depends on the text that the lookaround inspects.",
     TOKENS(LOOKAHEAD) | TOKENS(LOOKBEHIND), "=!", negate_lookaround},
};

const size_t regex_mutator_count = COUNT_OF(regex_mutators);
