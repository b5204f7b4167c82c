/* Symbols, keywords and numbers: what runs to the next delimiter. */
#include "base/unicode.h"
#include "reader/reader.h"

bool is_delimiter_at(const reader *r, const char *place) {
    return place >= r->end || class_of(r->table, *place) >= BYTE_SPACE ||
           ((uint8_t)*place >= 0x80 && is_whitespace(take_character(&place, r->end)));
}

static const char *word_end(const reader *r, const char *at) {
    while (!is_delimiter_at(r, at))
        take_character(&at, r->end);
    return at;
}

sx_text take_word(reader *r) {
    const char *start = r->at;
    r->at = word_end(r, start);
    return text_between(start, r->at);
}

const char *excerpt(const reader *r, const char *start) {
    enum { LONGEST = 40 };
    buffer out = {0};
    for (const char *at = start; at < r->end && (at == start || !is_delimiter_at(r, at));) {
        uint32_t character = take_character(&at, r->end);
        put_character(&out, is_graphic(character) ? character : REPLACEMENT_CHARACTER);
        if (out.length >= LONGEST) {
            put_string(&out, "...");
            break;
        }
    }
    return buffer_text(&out).bytes;
}

sx_node *scratch_atom(reader *r, sx_kind kind, const char *start) {
    sx_node *node = new_node(r, kind, start);
    node->length = (uint32_t)r->scratch.length;
    node->bytes = lasting_copy(r, buffer_text(&r->scratch));
    return seal(node);
}

static void copy_character(reader *r) {
    put_character(&r->scratch, take_character(&r->at, r->end));
}

/* Unlike bars, \x41; does not keep its case from being folded. */
static void read_inline_hex(reader *r) {
    const char *backslash = r->at - 1;
    size_t mark = r->scratch.length;
    read_scheme_escape(r);
    if (r->at[-1] != ';') /* Guile's two digits are for strings */
        syntax_error(r, backslash, "a `\\x` escape in a symbol must end with `;`");
    if (r->notation.fold_case) {
        const char *at = r->scratch.bytes + mark;
        uint32_t character = take_character(&at, r->scratch.bytes + r->scratch.length);
        r->scratch.length = mark;
        put_folded(&r->scratch, character);
    }
}

static void read_backslashed(reader *r) {
    const char *backslash = r->at++;
    if (r->at == r->end)
        syntax_error(r, backslash, "expected a character after `\\`");
    if (r->notation.dialect == SX_SCHEME && *r->at == 'x')
        read_inline_hex(r);
    else
        copy_character(r);
}

static void read_barred(reader *r) {
    const char *bar = r->at++;
    while (!take(r, "|")) {
        if (r->at == r->end)
            syntax_error(r, bar, "this `|` is never closed");
        if (r->notation.dialect == SX_SCHEME && take(r, "\\"))
            read_scheme_escape(r);
        else
            copy_character(r);
    }
}

sx_node *read_barred_symbol(reader *r) {
    const char *start = r->at;
    r->scratch.length = 0;
    read_barred(r);
    return scratch_atom(r, SX_SYMBOL, start);
}

/* Puts a name in `scratch`, and tells whether any of it was quoted. */
static bool read_name(reader *r) {
    bool is_quoted = false;
    r->scratch.length = 0;
    while (!is_delimiter_at(r, r->at)) {
        bool quotes = (*r->at == '|' || *r->at == '\\') && class_of(r->table, *r->at) != BYTE_PLAIN;
        is_quoted |= quotes;
        if (quotes && *r->at == '|')
            read_barred(r);
        else if (quotes)
            read_backslashed(r);
        else if (r->notation.fold_case)
            put_folded(&r->scratch, take_character(&r->at, r->end));
        else
            copy_character(r);
    }
    return is_quoted;
}

/* Turns an unquoted token into a number, if it is one. */
static bool reread_as_number(reader *r, sx_node *node, const char *start) {
    sx_text token = text_between(start, r->at);
    sx_node number = {.flags = node->flags, .start = node->start, .end = node->end};
    const char *problem = NULL;
    switch (read_number(token, numbers_in(r->notation), &number, &problem)) {
    case NUMBER_NONE:
        return false;
    case NUMBER_INVALID:
        syntax_error(r, start, "bad number `%s`: %s", excerpt(r, start), problem);
    case NUMBER_TOO_LARGE:
        reader_fail(r, SX_E_LIMIT, start, "bad number `%s`: %s", excerpt(r, start), problem);
    case NUMBER_EXTFLONUM:
        number.kind = SX_OPAQUE;
        number.bytes = token.bytes;
        number.length = (uint32_t)token.length;
        seal(&number);
        break;
    case NUMBER_OK:
        if (number.style != NUMBER_FIXNUM && number_size(&number) > token.length + sizeof number)
            count_repetition(r, start, number_size(&number));
        break;
    }
    *node = number;
    return true;
}

/* + , - . / and the digits are neighbours in ASCII. */
static bool may_start_number(char byte) { return byte >= '+' && byte <= '9'; }

static sx_node *finish_unquoted(reader *r, sx_node *symbol, const char *start) {
    if (!may_start_number(*start))
        return symbol;
    if (*start == '.' && symbol->length == 1)
        syntax_error(r, start, "a `.` belongs only between the items of a list");
    reread_as_number(r, symbol, start);
    return symbol;
}

/* In Scheme the bar of 1.1|53 quotes nothing. */
static sx_node *read_number_with_width(reader *r) {
    const char *start = r->at;
    take_word(r);
    sx_node *node = new_node(r, SX_NUMBER, start);
    if (reread_as_number(r, node, start))
        return node;
    r->at = start;
    return NULL;
}

static sx_node *read_careful_token(reader *r, bool has_bar) {
    const char *start = r->at;
    bool may_have_width = has_bar && r->notation.dialect == SX_SCHEME && may_start_number(*start);
    sx_node *number = may_have_width ? read_number_with_width(r) : NULL;
    if (number)
        return number;
    bool is_quoted = read_name(r);
    sx_node *symbol = scratch_atom(r, SX_SYMBOL, start);
    return is_quoted ? symbol : finish_unquoted(r, symbol, start);
}

sx_node *read_symbol_or_number(reader *r) {
    const char *start = r->at, *at = start;
    uint32_t fingerprint = SX_SYMBOL;
    while (class_of(r->table, *at) == BYTE_PLAIN)
        fingerprint = fingerprint_byte(fingerprint, *at++);
    if (class_of(r->table, *at) == BYTE_CAREFUL || r->notation.fold_case)
        return read_careful_token(r, *at == '|');
    r->at = at;
    sx_node *symbol = new_node(r, SX_SYMBOL, start);
    symbol->bytes = start;
    symbol->length = (uint32_t)(at - start);
    symbol->fingerprint = fingerprint;
    return finish_unquoted(r, symbol, start);
}

sx_node *read_prefixed_number(reader *r) {
    const char *start = r->at;
    take_word(r);
    sx_node *node = new_node(r, SX_NUMBER, start);
    if (!reread_as_number(r, node, start))
        syntax_error(r, start, "bad number `%s`", excerpt(r, start));
    return node;
}

sx_node *read_braced_symbol(reader *r) {
    const char *start = r->at;
    r->at += strlen("#{");
    r->scratch.length = 0;
    while (!take(r, "}#")) {
        if (r->at == r->end)
            syntax_error(r, start, "this `#{` is never closed: expected `}#`");
        if (take(r, "\\x")) {
            uint32_t character;
            if (!take_digits(r, 16, 8, &character) || !take(r, ";") || !is_scalar_value(character))
                syntax_error(r, start, "bad `\\x` escape in this symbol");
            put_character(&r->scratch, character);
        } else {
            r->at += *r->at == '\\' && r->at + 1 < r->end;
            copy_character(r);
        }
    }
    return scratch_atom(r, SX_SYMBOL, start);
}

sx_node *read_keyword(reader *r) {
    const char *start = r->at;
    r->at += strlen("#:");
    if (r->notation.dialect != SX_RACKET && r->at[0] == '#' && r->at[1] == '{')
        read_braced_symbol(r);
    else if (!read_name(r) && text_is(buffer_text(&r->scratch), "."))
        syntax_error(r, start, "a lone `.` cannot name a keyword");
    return scratch_atom(r, SX_KEYWORD, start);
}
