#include "report/quote.h"

#include "base/unicode.h"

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

void put_next_cell(buffer *out, sx_text text) {
    put_byte(out, ',');
    put_csv_cell(out, text);
}

const char *shell_word(const char *word) {
    const char *safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+/.,:@%";
    if (*word && !word[strspn(word, safe)])
        return word;
    buffer escaped = {0};
    for (const char *at = word; *at; at++)
        put_text(&escaped, *at == '\'' ? text_of("'\\''") : (sx_text){at, 1});
    return format("'%s'", buffer_text(&escaped).bytes);
}

const char *path_as_operand(const char *path) {
    return shell_word(*path == '-' ? format("./%s", path) : path);
}
