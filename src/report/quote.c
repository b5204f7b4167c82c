#include "report/quote.h"

#include "base/unicode.h"

/* Whether any of eight bytes is a control character, a quote, a backslash or not ASCII. */
static bool has_special_byte(const char *bytes) {
    const uint64_t ones = 0x0101010101010101U;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    uint64_t quotes = word ^ (ones * '"'), backslashes = word ^ (ones * '\\');
    return (word | (word - ones * ' ') | (quotes - ones) | (backslashes - ones)) & (ones << 7);
}

static const char *plain_run_end(const char *at, const char *end) {
    const char *start = at;
    while (end - at >= 8 && !has_special_byte(at))
        at += 8;
    if (end - at < 8 && at > start && !has_special_byte(end - 8))
        return end;
    while (at < end && (int8_t)*at >= ' ' && *at != '"' && *at != '\\')
        at++;
    return at;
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

void put_json_string(buffer *out, sx_text text) {
    put_byte(out, '"');
    for (const char *at = text.bytes, *end = text.length ? at + text.length : at; at < end;) {
        const char *run = at;
        at = plain_run_end(at, end);
        put_text(out, text_between(run, at));
        if (at < end)
            put_json_character(out, take_character(&at, end));
    }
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
