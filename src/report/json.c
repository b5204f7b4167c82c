#include "report/json.h"

#include <assert.h>
#include <ctype.h>

#include "base/unicode.h"
#include "engine/id.h"

/* Tells whether any of eight bytes is a control character, a quote, a backslash or not ASCII. */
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

static void put_json_string(buffer *out, sx_text text) {
    char *copy = buffer_room(out, text.length + 1);
    *copy = '"';
    size_t plain = copy_plain_start(copy + 1, text.bytes, text.length);
    out->length += 1 + plain;
    if (plain < text.length)
        put_escaped(out, text.bytes + plain, text.bytes + text.length);
    put_byte(out, '"');
}

/* Returns false, and writes nothing, for a NULL string. */
static bool put_value(buffer *out, sx_text conversion, va_list *values) {
    if (text_is(conversion, "%s")) {
        const char *string = va_arg(*values, const char *);
        if (!string)
            return false;
        put_json_string(out, text_of(string));
    } else if (text_is(conversion, "%.*s")) {
        size_t length = va_arg(*values, int);
        put_json_string(out, (sx_text){va_arg(*values, const char *), length});
    } else if (text_is(conversion, "%d")) {
        put_string(out, va_arg(*values, int) ? "true" : "false");
    } else if (text_is(conversion, "%u")) {
        put_unsigned(out, va_arg(*values, unsigned));
    } else if (text_is(conversion, "%zu")) {
        put_unsigned(out, va_arg(*values, size_t));
    } else {
        assert(text_is(conversion, "%ju"));
        put_unsigned(out, va_arg(*values, uintmax_t));
    }
    return true;
}

/* Writes a comma if a value has just ended. Returns the offset at which the member starts. */
static size_t start_member(buffer *out) {
    size_t start = out->length;
    if (start > 0 && !strchr("{[,:\n", out->bytes[start - 1]))
        put_byte(out, ',');
    return start;
}

void put_json(buffer *out, const char *template, ...) {
    va_list values;
    va_start(values, template);
    size_t member = strchr("]}", *template) ? out->length : start_member(out);
    for (sx_text token = {template, 1}; *token.bytes;
         token = (sx_text){token.bytes + token.length, 1}) {
        if (*token.bytes == '%') {
            token.length = strcspn(token.bytes, "sud") + 1;
            if (!put_value(out, token, &values))
                out->length = member;
        } else if (isalpha((unsigned char)*token.bytes)) {
            token.length = strcspn(token.bytes, ":,]}");
            put_json_string(out, token);
        } else if (*token.bytes == ',') {
            member = start_member(out);
        } else {
            put_text(out, token);
            member = strchr("{[", *token.bytes) ? out->length : member;
        }
    }
    va_end(values);
}

static inline void put_labelled_json(buffer *out, const char *label, sx_text text) {
    put_string(out, label);
    put_json_string(out, text);
}

void put_record_json(buffer *out, const record *record) {
    put_labelled_json(out, "{\"file\":", record->file);
    if (record->parts)
        put_labelled_json(out, ",\"index\":", text_of(record->parts));
    else
        put_labelled_number(out, ",\"index\":", record->index);
    put_string(out, ",\"id\":\"");
    put_id(out, record->id);
    put_labelled_json(out, "\",\"mutator\":", record->mutator);
    put_labelled_json(out, ",\"form\":", record->form);
    put_labelled_number(out, ",\"line\":", record->place.line);
    put_labelled_number(out, ",\"column\":", record->place.column);
    put_labelled_json(out, ",\"description\":", record->description);
    put_labelled_json(out, ",\"original\":", record->original);
    put_labelled_json(out, ",\"replacement\":", record->replacement);
    put_string(out, ",\"edits\":[");
    for (size_t i = 0; i < record->edits.count; i++) {
        const sx_edit *edit = &record->edits.items[i];
        if (i > 0)
            put_byte(out, ',');
        put_labelled_number(out, "{\"start\":", edit->start);
        put_labelled_number(out, ",\"end\":", edit->end);
        put_labelled_json(out, ",\"text\":", edit->text);
        put_byte(out, '}');
    }
    put_byte(out, ']');
}
