#include "datum/write.h"

#include "base/unicode.h"

static bool changes_when_folded(uint32_t character) {
    buffer same = {0}, folded = {0};
    put_character(&same, character);
    put_folded(&folded, character);
    return !text_equal(buffer_text(&same), buffer_text(&folded));
}

static bool is_special_in_name(uint32_t character, notation notation) {
    if (notation.fold_case && changes_when_folded(character))
        return true;
    if (character >= 0x80)
        return is_whitespace(character);
    return class_of(table_of(notation.dialect), (char)character) != BYTE_PLAIN;
}

/* Whether the name, written bare, would start something that is no symbol. */
static bool starts_other_datum(sx_text name, notation notation) {
    if (name.length == 0 || strchr("'`,", name.bytes[0]))
        return true;
    if (name.bytes[0] == '#')
        return notation.dialect != SX_RACKET || !text_starts_with(name, "#%");
    if (name.bytes[0] == '@')
        return notation.at_expressions;
    sx_node number;
    const char *problem;
    return read_number(name, numbers_in(notation), &number, &problem) != NUMBER_NONE;
}

static bool needs_quoting(const sx_node *node, notation notation) {
    sx_text name = node_text(node);
    bool is_racket_keyword = node->kind == SX_KEYWORD && notation.dialect == SX_RACKET;
    if (text_is(name, ".") || (!is_racket_keyword && starts_other_datum(name, notation)))
        return true;
    for (const char *at = name.bytes, *end = at + name.length; at < end;)
        if (is_special_in_name(take_character(&at, end), notation))
            return true;
    return false;
}

/* Racket has no escape between bars, so a name that holds one takes backslashes instead. */
static void put_racket_name(buffer *out, sx_text name, notation notation) {
    if (!text_contains(name, "|")) {
        put_byte(out, '|');
        put_text(out, name);
        put_byte(out, '|');
        return;
    }
    if (name.bytes[0] == '#' || name.bytes[0] == '@')
        put_byte(out, '\\');
    for (const char *at = name.bytes, *end = at + name.length; at < end;) {
        uint32_t character = take_character(&at, end);
        if (is_special_in_name(character, notation))
            put_byte(out, '\\');
        put_character(out, character);
    }
}

static void put_scheme_name(buffer *out, sx_text name, bool is_guile) {
    put_string(out, is_guile ? "#{" : "|");
    for (const char *at = name.bytes, *end = at + name.length; at < end;) {
        uint32_t character = take_character(&at, end);
        if (character < ' ' || character == '\\' || character == (is_guile ? '}' : '|'))
            put_format(out, "\\x%x;", character);
        else
            put_character(out, character);
    }
    put_string(out, is_guile ? "}#" : "|");
}

static void put_name(buffer *out, const sx_node *node, notation notation) {
    if (!needs_quoting(node, notation))
        put_text(out, node_text(node));
    else if (notation.dialect == SX_RACKET)
        put_racket_name(out, node_text(node), notation);
    else
        put_scheme_name(out, node_text(node), notation.dialect == SX_GUILE);
}

static void put_code_point(buffer *out, uint32_t character, sx_dialect dialect) {
    if (character <= 0xFFFF)
        put_format(out, "\\u%04X", character);
    else
        put_format(out, "\\U%0*X", dialect == SX_GUILE ? 6 : 8, character);
}

static void put_character_literal(buffer *out, uint32_t character, sx_dialect dialect) {
    const named_character *row = table_of(dialect)->character_names;
    while (row->name && row->character != character)
        row++;
    /* Beyond these, the Schemes disagree on names. */
    bool is_portable = character == ' ' || (character >= 7 && character <= 10) || character == 13;
    if (row->name && (dialect == SX_RACKET || is_portable)) {
        put_format(out, "#\\%s", row->name);
    } else if (is_graphic(character)) {
        put_string(out, "#\\");
        put_character(out, character);
    } else if (dialect == SX_RACKET) {
        put_byte(out, '#');
        put_code_point(out, character, dialect);
    } else {
        put_format(out, "#\\x%x", character);
    }
}

/* Writes a character of a string if it is plain ASCII or has a one-letter escape. */
static bool put_simple(buffer *out, uint32_t character, sx_dialect dialect) {
    if (character >= ' ' && character < 0x7F && character != '"' && character != '\\') {
        put_byte(out, (char)character);
        return true;
    }
    if (dialect == SX_SCHEME && (character == '\v' || character == '\f'))
        return false; /* R7RS has no \v or \f */
    for (const char *pair = table_of(dialect)->string_escapes; *pair; pair += 2) {
        if ((uint32_t)pair[1] == character) {
            put_byte(out, '\\');
            put_byte(out, pair[0]);
            return true;
        }
    }
    return false;
}

static void put_string_literal(buffer *out, sx_text text, sx_dialect dialect) {
    put_byte(out, '"');
    for (const char *at = text.bytes, *end = at + text.length; at < end;) {
        uint32_t character = take_character(&at, end);
        if (put_simple(out, character, dialect))
            continue;
        if (is_graphic(character))
            put_character(out, character);
        else if (dialect == SX_SCHEME)
            put_format(out, "\\x%x;", character);
        else
            put_code_point(out, character, dialect);
    }
    put_byte(out, '"');
}

static void put_byte_string(buffer *out, sx_text text) {
    put_string(out, "#\"");
    for (size_t i = 0; i < text.length; i++) {
        bool before_digit =
            i + 1 < text.length && text.bytes[i + 1] >= '0' && text.bytes[i + 1] <= '7';
        if (!put_simple(out, (uint8_t)text.bytes[i], SX_RACKET))
            put_format(out, "\\%0*o", before_digit ? 3 : 1, (uint8_t)text.bytes[i]);
    }
    put_byte(out, '"');
}

static void put_bytevector(buffer *out, sx_text text, notation notation) {
    put_string(out, notation.r7rs ? "#u8(" : "#vu8(");
    for (size_t i = 0; i < text.length; i++) {
        put_string(out, i > 0 ? " " : "");
        put_unsigned(out, (uint8_t)text.bytes[i]);
    }
    put_byte(out, ')');
}

static void put_regexp(buffer *out, const sx_node *node) {
    put_string(out, node->style & REGEXP_PX ? "#px" : "#rx");
    if (node->style & REGEXP_BYTES)
        put_byte_string(out, node_text(node));
    else
        put_string_literal(out, node_text(node), SX_RACKET);
}

static void put_items(buffer *out, const char *opener, const sx_node *node, notation notation) {
    put_string(out, opener);
    for (size_t i = 0; i < slot_count(node); i++) {
        if (i > 0)
            put_string(out, i == node->length ? " . " : " ");
        put_datum(out, node->items[i], notation);
    }
    put_byte(out, ')');
}

static void put_hash(buffer *out, const sx_node *node, notation notation) {
    static const char *const openers[] = {"#hash(", "#hasheq(", "#hasheqv(", "#hashalw("};
    put_string(out, openers[node->style]);
    for (size_t i = 0; i < node->length; i += 2) {
        sx_node entry = {.kind = SX_DOTTED, .items = node->items + i, .length = 1};
        put_items(out, i > 0 ? " (" : "(", &entry, notation);
    }
    put_byte(out, ')');
}

void put_datum(buffer *out, const sx_node *node, notation notation) {
    switch ((sx_kind)node->kind) {
    case SX_KEYWORD:
    case SX_SYMBOL:
        put_string(out, node->kind == SX_KEYWORD ? "#:" : "");
        put_name(out, node, notation);
        break;
    case SX_LIST:
    case SX_DOTTED:
        put_items(out, "(", node, notation);
        break;
    case SX_BOOLEAN:
        put_string(out, node->truth ? "#t" : "#f");
        break;
    case SX_NUMBER:
        put_number(out, node, numbers_in(notation));
        break;
    case SX_CHARACTER:
        put_character_literal(out, node->character, notation.dialect);
        break;
    case SX_STRING:
        put_string_literal(out, node_text(node), notation.dialect);
        break;
    case SX_BYTES:
        if (notation.dialect == SX_RACKET)
            put_byte_string(out, node_text(node));
        else
            put_bytevector(out, node_text(node), notation);
        break;
    case SX_REGEXP:
        put_regexp(out, node);
        break;
    case SX_VECTOR:
    case SX_PREFAB:
        put_items(out, node->kind == SX_VECTOR ? "#(" : "#s(", node, notation);
        break;
    case SX_BOX:
        put_string(out, "#&");
        put_datum(out, node->items[0], notation);
        break;
    case SX_HASH:
        put_hash(out, node, notation);
        break;
    case SX_OPAQUE:
        put_text(out, node_text(node));
        break;
    }
}

sx_text sx_write(const sx_node *node, sx_dialect dialect) {
    buffer out = {0};
    put_datum(&out, node, (notation){.dialect = dialect == SX_DETECT ? SX_RACKET : dialect});
    return buffer_text(&out);
}
