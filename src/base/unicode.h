/* UTF-8 and character classes. This module owns the dependency on libunistring. */
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

#include "base/text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF };

uint32_t take_wide_character(const char **at, const char *end); /* one that is not ASCII */

/* Takes one character off the bytes from *at to `end`, of which there is at least one. As in
 * Racket, each byte that is no UTF-8 is one U+FFFD. */
static inline uint32_t take_character(const char **at, const char *end) {
    uint8_t byte = (uint8_t)(*at)[0];
    if (byte >= 0x80)
        return take_wide_character(at, end);
    ++*at;
    return byte;
}

void put_character(buffer *out, uint32_t character);
void put_folded(buffer *out, uint32_t character); /* with full case folding: ß gives ss */

bool is_utf8(sx_text text);
size_t count_characters(sx_text text);

/* Whether it is a code point and no surrogate. */
bool is_scalar_value(uint32_t character);
bool is_whitespace(uint32_t character); /* the byte order mark too, as in Racket's reader */
bool is_alphabetic(uint32_t character);
bool is_graphic(uint32_t character); /* a letter, mark, number, punctuation or symbol */

#endif
