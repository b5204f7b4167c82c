/* What the scanner's files share. Each scan_ function fills in the current token and moves past
 * it, or refuses the pattern. */
#ifndef REGEX_SCANNER_H
#define REGEX_SCANNER_H

#include "base/unicode.h"
#include "regex/pattern.h"

typedef struct {
    parsed_pattern *pattern;
    const syntax_table *syntax;
    const char *at, *end;
    token *token;
} scanner;

/* What an escape or member stands for when that is no single character. */
enum { MANY_CHARACTERS = -1 };

bool scan_escape(scanner *in, int32_t *character); /* from after the backslash */
bool scan_class(scanner *in);                      /* from the bracket; makes several tokens */

/* Digits, perhaps none, up to `most` of them. The value stops growing past any limit on it. */
int32_t take_numeral(scanner *in, int radix, size_t most);

/* A group's name, and the > after it. */
bool scan_group_name(scanner *in);

static inline uint16_t scanned_bytes(const scanner *in) {
    return (uint16_t)(in->at - in->pattern->source.text.bytes);
}

static inline void begin_token(scanner *in, token_kind kind) {
    in->token = &in->pattern->tokens[in->pattern->count++];
    *in->token = (token){.kind = kind, .start = scanned_bytes(in)};
}

static inline bool token_of_kind(scanner *in, token_kind kind) {
    in->token->kind = kind;
    return true;
}

static inline bool refuse_token(scanner *in, const char *message) {
    return refuse_pattern(in->pattern, in->token->start, message);
}

/* The byte that far ahead, or NUL past the end. */
static inline char byte_ahead(const scanner *in, size_t distance) {
    return distance < (size_t)(in->end - in->at) ? in->at[distance] : '\0';
}

static inline bool byte_is_in(char byte, const char *bytes) { return byte && strchr(bytes, byte); }
static inline bool is_ascii_digit(char byte) { return byte >= '0' && byte <= '9'; }
static inline bool is_ascii_letter(char byte) { return (byte | 32) >= 'a' && (byte | 32) <= 'z'; }

static inline bool skip(scanner *in, const char *expected) {
    size_t length = strlen(expected);
    bool found = length <= (size_t)(in->end - in->at) && memcmp(in->at, expected, length) == 0;
    in->at += found ? length : 0;
    return found;
}

/* The text up to the next `closer`, which is passed too. */
static inline bool take_until(scanner *in, const char *closer, sx_text *text) {
    const char *found = memmem(in->at, (size_t)(in->end - in->at), closer, strlen(closer));
    if (!found)
        return false;
    *text = text_between(in->at, found);
    in->at = found + strlen(closer);
    return true;
}

static inline int32_t take_literal(scanner *in) {
    bool is_one_byte = (uint8_t)*in->at < 0x80 || in->pattern->source.is_bytes;
    return is_one_byte ? (uint8_t)*in->at++ : (int32_t)take_character(&in->at, in->end);
}

#endif
