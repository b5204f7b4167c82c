#include "report/quote.h"

#include "base/unicode.h"

/* Whether any of eight bytes is a control character, a quote, a backslash or not ASCII. */
static bool has_special_byte(uint64_t word) {
    const uint64_t ones = 0x0101010101010101U;
    uint64_t quotes = word ^ (ones * '"'), backslashes = word ^ (ones * '\\');
    return (word | (word - ones * ' ') | (quotes - ones) | (backslashes - ones)) & (ones << 7);
}

static bool copy_plain_word(char *copy, const char *text) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    memcpy(copy, &word, sizeof word);
    return !has_special_byte(word);
}

static bool is_plain(char byte) { return (int8_t)byte >= ' ' && byte != '"' && byte != '\\'; }

/* Copies the start of the text that needs no escape, and gives its length. */
static size_t copy_plain_start(char *copy, const char *text, size_t length) {
    size_t done = 0;
    while (done + 8 < length && copy_plain_word(copy + done, text + done))
        done += 8;
    if (length >= 8 && done + 8 >= length && copy_plain_word(copy + length - 8, text + length - 8))
        return length;
    for (; done < length && is_plain(text[done]); done++)
        copy[done] = text[done];
    return done;
}

static void put_json_character(buffer *out, uint32_t character) {
    static const char escapes[] = {
        ['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r', ['"'] = '"', ['\\'] = '\\'};
    if (character < sizeof escapes && escapes[character]) {
        put_byte(out, '\\');
        put_byte(out, escapes[character]);
    } else if (character < ' ') {
        put_format(out, "\\u%04x", character);
    } else {
        put_character(out, character);
    }
}

static void put_escaped(buffer *out, const char *at, const char *end) {
    while (at < end) {
        put_json_character(out, take_character(&at, end));
        size_t left = (size_t)(end - at),
               plain = copy_plain_start(buffer_room(out, left), at, left);
        out->length += plain;
        at += plain;
    }
}

void put_json_string(buffer *out, sx_text text) {
    char *copy = buffer_room(out, text.length + 1);
    *copy = '"';
    size_t plain = copy_plain_start(copy + 1, text.bytes, text.length);
    out->length += 1 + plain;
    if (plain < text.length)
        put_escaped(out, text.bytes + plain, text.bytes + text.length);
    put_byte(out, '"');
}

void put_csv_cell(buffer *out, sx_text text) {
    bool needs_quotes = false;
    for (size_t i = 0; i < text.length; i++)
        needs_quotes |= strchr(",;\"\t\r\n", text.bytes[i]) != NULL;
    put_string(out, needs_quotes ? "\"" : "");
    put_string(out, text.length > 0 && strchr("=+-@\t\r", text.bytes[0]) ? "'" : "");
    for (const char *at = text.bytes, *end = text.length ? at + text.length : at; at < end;) {
        put_string(out, *at == '"' ? "\"" : "");
        put_character(out, take_character(&at, end));
    }
    put_string(out, needs_quotes ? "\"" : "");
}

void put_shell_word(buffer *out, const char *word) {
    const char *safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+/.,:@%";
    const char *quote = *word && !word[strspn(word, safe)] ? "" : "'";
    put_string(out, quote);
    for (const char *at = word; *at; at++)
        put_text(out, *at == '\'' ? text_of("'\\''") : (sx_text){at, 1});
    put_string(out, quote);
}

const char *path_as_operand(const char *path) {
    buffer word = {0};
    put_shell_word(&word, format("%s%s", *path == '-' ? "./" : "", path));
    return buffer_text(&word).bytes;
}
