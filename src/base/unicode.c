#include "base/unicode.h"

#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

uint32_t take_wide_character(const char **at, const char *end) {
    ucs4_t character;
    int size = u8_mbtoucr(&character, (const uint8_t *)*at, end - *at);
    *at += size > 0 ? size : 1;
    return size > 0 ? character : REPLACEMENT_CHARACTER;
}

void put_character(buffer *out, uint32_t character) {
    out->length += (size_t)u8_uctomb((uint8_t *)buffer_room(out, 4), character, 4);
}

void put_folded(buffer *out, uint32_t character) {
    /* No character folds to more than three, so the result stays in this array. */
    uint32_t folded[8];
    size_t count = sizeof folded / sizeof *folded;
    u32_casefold(&character, 1, NULL, NULL, folded, &count);
    for (size_t i = 0; i < count; i++)
        put_character(out, folded[i]);
}

bool is_utf8(sx_text text) { return !u8_check((const uint8_t *)text.bytes, text.length); }

size_t count_characters(sx_text text) {
    size_t count = 0;
    for (const char *at = text.bytes, *end = at + text.length; at < end; count++)
        take_character(&at, end);
    return count;
}

bool is_scalar_value(uint32_t character) {
    return character < 0xD800 || (character > 0xDFFF && character <= 0x10FFFF);
}

bool is_whitespace(uint32_t character) {
    return character == BYTE_ORDER_MARK || uc_is_property_white_space(character);
}

bool is_alphabetic(uint32_t character) { return uc_is_property_alphabetic(character); }

bool is_graphic(uint32_t character) {
    uint32_t graphic = UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_N |
                       UC_CATEGORY_MASK_P | UC_CATEGORY_MASK_S;
    return uc_is_general_category_withtable(character, graphic);
}
