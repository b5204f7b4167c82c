/* Strings, byte strings and here strings. */
#include "base/unicode.h"
#include "reader/reader.h"

static int digit_value(char digit) {
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    return (digit | 0x20) >= 'a' && (digit | 0x20) <= 'f' ? (digit | 0x20) - 'a' + 10 : 16;
}

int take_digits(reader *r, int radix, int most, uint32_t *value) {
    int count = 0;
    for (*value = 0; count < most && digit_value(*r->at) < radix; count++)
        *value = *value * radix + digit_value(*r->at++);
    return count;
}

static _Noreturn void bad_escape(reader *r, const char *backslash, const char *why) {
    syntax_error(r, backslash, "bad escape `%s`: %s", excerpt(r, backslash), why);
}

static void add_character(reader *r, const char *place, uint32_t character, bool of_bytes) {
    if (of_bytes && character > 0xFF)
        syntax_error(r, place, "a byte string cannot hold the character U+%04X", character);
    if (!is_scalar_value(character))
        bad_escape(r, place, "no such character");
    if (of_bytes)
        put_byte(&r->scratch, (char)character);
    else
        put_character(&r->scratch, character);
}

static bool read_simple_escape(reader *r) {
    for (const char *pair = r->table->string_escapes; *pair; pair += 2) {
        if (pair[0] == *r->at) {
            put_byte(&r->scratch, pair[1]);
            r->at++;
            return true;
        }
    }
    return false;
}

static bool take_line_end(reader *r) { return take(r, "\r\n") || take(r, "\n") || take(r, "\r"); }

static uint32_t read_hex(reader *r, const char *backslash, int fewest, int most) {
    uint32_t value;
    if (take_digits(r, 16, most, &value) < fewest)
        bad_escape(r, backslash, "too few hexadecimal digits");
    return value;
}

/* After \u: a character, which may be spelled as a surrogate pair. */
static uint32_t read_utf16(reader *r, const char *backslash) {
    uint32_t high = read_hex(r, backslash, 1, 4);
    if (high < 0xD800 || high > 0xDBFF || !take(r, "\\u"))
        return high;
    uint32_t low = read_hex(r, backslash, 4, 4);
    return low < 0xDC00 || low > 0xDFFF ? high : 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF);
}

static void read_racket_escape(reader *r, bool of_bytes) {
    const char *backslash = r->at - 1;
    uint32_t character;
    if (read_simple_escape(r) || take_line_end(r))
        return;
    if (take_digits(r, 8, 3, &character)) {
        if (character > 0xFF)
            bad_escape(r, backslash, "an octal escape ends at \\377");
    } else if (take(r, "x")) {
        character = read_hex(r, backslash, 1, 2);
    } else if (!of_bytes && take(r, "u")) {
        character = read_utf16(r, backslash);
    } else if (!of_bytes && take(r, "U")) {
        character = read_hex(r, backslash, 1, 8);
    } else {
        bad_escape(r, backslash, of_bytes ? "unknown in a byte string" : "unknown in a string");
    }
    add_character(r, backslash, character, of_bytes);
}

/* The standards drop the blanks on both sides of an escaped line end; Guile drops none. */
static bool take_line_continuation(reader *r) {
    const char *blanks = r->notation.dialect == SX_GUILE ? "" : " \t";
    const char *start = r->at;
    r->at += strspn(r->at, blanks);
    if (take_line_end(r))
        r->at += strspn(r->at, blanks);
    else
        r->at = start;
    return r->at > start;
}

/* After \x: the standards' digits and semicolon, or else Guile's two digits. */
static uint32_t read_scheme_hex(reader *r, const char *backslash) {
    const char *digits = r->at;
    uint32_t character;
    if (r->notation.dialect != SX_GUILE && take_digits(r, 16, 8, &character) && take(r, ";"))
        return character;
    r->at = digits;
    return read_hex(r, backslash, 2, 2);
}

void read_scheme_escape(reader *r) {
    const char *backslash = r->at - 1;
    uint32_t character = 0;
    if (read_simple_escape(r) || take_line_continuation(r))
        return;
    if (take(r, "x"))
        character = read_scheme_hex(r, backslash);
    else if (take(r, "u"))
        character = read_hex(r, backslash, 4, 4);
    else if (take(r, "U"))
        character = read_hex(r, backslash, 6, 6);
    else if (!take(r, "0"))
        bad_escape(r, backslash, "unknown in a string");
    add_character(r, backslash, character, false);
}

/* Adds the next character or escape to `scratch`. */
static void read_element(reader *r, bool of_bytes) {
    const char *place = r->at;
    if (*place != '\\' || place + 1 == r->end)
        add_character(r, place, take_character(&r->at, r->end), of_bytes);
    else if (r->at++, r->notation.dialect == SX_RACKET)
        read_racket_escape(r, of_bytes);
    else
        read_scheme_escape(r);
}

static const char *plain_run_end(const char *at) {
    while (*at != '"' && *at != '\\' && (int8_t)*at > 0)
        at++;
    return at;
}

sx_node *read_string(reader *r, const char *start, sx_kind kind, bool of_bytes) {
    r->scratch.length = 0;
    for (r->at++;; read_element(r, of_bytes)) {
        const char *run = r->at;
        r->at = plain_run_end(run);
        put_text(&r->scratch, text_between(run, r->at));
        if (r->at == r->end)
            syntax_error(r, start, "this string is never closed: expected `\"`");
        if (take(r, "\""))
            return scratch_atom(r, kind, start);
    }
}

const uint32_t *literal_offsets(const sx_source *source, const sx_node *literal) {
    static const char *const openers[] = {"#rx\"", "#px\"", "#rx#\"", "#px#\""};
    const char *opener = literal->kind == SX_REGEXP  ? openers[literal->style]
                         : literal->kind == SX_BYTES ? "#\""
                                                     : "\"";
    sx_text text = text_at(source, literal);
    if (!(literal->flags & NODE_HAS_TEXT) || !text_starts_with(text, opener))
        return NULL;
    /* The literal has been read once, so this cannot fail. */
    reader r = {.at = text.bytes + strlen(opener),
                .end = text.bytes + text.length,
                .notation = source->notation,
                .table = table_of(source->notation.dialect)};
    uint32_t *offsets = alloc_bytes((literal->length + 1) * sizeof *offsets);
    for (size_t known = 0; known <= literal->length;) {
        uint32_t offset = (uint32_t)(r.at - source->text.bytes);
        read_element(&r, strstr(opener, "#\"") != NULL);
        while (known < r.scratch.length)
            offsets[known++] = offset;
    }
    return offsets;
}

sx_node *read_here_string(reader *r) {
    const char *start = r->at;
    r->at += strlen("#<<");
    sx_text tag = take_rest_of_line(r), line;
    const char *body = r->at;
    do {
        if (r->at == r->end)
            syntax_error(r, start, "this here string is never closed: no line is just its tag");
        line = take_rest_of_line(r);
    } while (!text_equal(line, tag));
    r->scratch.length = 0;
    for (const char *at = body; at < line.bytes - 1;)
        put_character(&r->scratch, take_character(&at, line.bytes));
    sx_node *string = scratch_atom(r, SX_STRING, start);
    if (r->at[-1] != '\n') { /* it ends the file, and nothing may follow its tag */
        note_switch(r, start);
        string->flags |= NODE_DELICATE;
    }
    return string;
}
