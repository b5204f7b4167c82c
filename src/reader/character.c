/* Character literals. */
#include <strings.h>

#include "base/unicode.h"
#include "reader/reader.h"

enum { NO_CHARACTER = 0x7FFFFFFF };

static uint32_t character_named(const reader *r, sx_text name) {
    for (const named_character *row = r->table->character_names; row->name; row++)
        if (strlen(row->name) == name.length && !strncasecmp(row->name, name.bytes, name.length))
            return row->character;
    return NO_CHARACTER;
}

static bool take_letter(reader *r) {
    const char *next = r->at;
    if (next == r->end || !is_alphabetic(take_character(&next, r->end)))
        return false;
    r->at = next;
    return true;
}

static bool is_octal(char digit) { return digit >= '0' && digit <= '7'; }

/* Racket needs no delimiter after a character: #\a1 is #\a and 1. */
static uint32_t read_racket_character(reader *r) {
    const char *start = r->at;
    uint32_t code;
    if (is_octal(start[0]) && is_octal(start[1]))
        return take_digits(r, 8, 3, &code) == 3 && code <= 0xFF ? code : NO_CHARACTER;
    uint32_t first = take_character(&r->at, r->end);
    if (first == 'u' || first == 'U')
        return take_digits(r, 16, first == 'u' ? 4 : 8, &code) ? code : first;
    if (!is_alphabetic(first) || !take_letter(r))
        return first;
    while (take_letter(r))
        continue;
    return character_named(r, text_between(start, r->at));
}

static uint32_t read_scheme_character(reader *r) {
    const char *start = r->at;
    bool is_delimiter = is_delimiter_at(r, start);
    uint32_t first = take_character(&r->at, r->end), code;
    if (is_delimiter || take_word(r).length == 0)
        return first;
    const char *end = r->at;
    r->at = start + (first == 'x');
    bool is_code = take_digits(r, first == 'x' ? 16 : 8, 8, &code) && r->at == end;
    r->at = end;
    return is_code ? code : character_named(r, text_between(start, end));
}

sx_node *read_character(reader *r) {
    const char *start = r->at;
    r->at += strlen("#\\");
    if (r->at == r->end)
        syntax_error(r, start, "expected a character after `#\\`");
    uint32_t character =
        r->notation.dialect == SX_RACKET ? read_racket_character(r) : read_scheme_character(r);
    if (!is_scalar_value(character))
        syntax_error(r, start, "there is no character `%s`", excerpt(r, start));
    sx_node *node = new_node(r, SX_CHARACTER, start);
    node->character = character;
    return seal(node);
}
