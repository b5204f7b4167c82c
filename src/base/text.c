#include "base/text.h"

#include <fnmatch.h>
#include <stdio.h>

#include "base/memory.h"

bool text_starts_with(sx_text text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && text_is((sx_text){text.bytes, length}, prefix);
}

bool text_ends_with(sx_text text, const char *suffix) {
    size_t length = strlen(suffix);
    return text.length >= length &&
           text_is((sx_text){text.bytes + text.length - length, length}, suffix);
}

bool text_contains(sx_text text, const char *part) {
    return text.length > 0 && memmem(text.bytes, text.length, part, strlen(part)) != NULL;
}

bool next_word(const char **words, sx_text *word) {
    const char *start = *words;
    while (*start == ' ')
        start++;
    const char *end = start;
    while (*end != ' ' && *end != '\0')
        end++;
    *word = text_between(start, end);
    *words = end;
    return end > start;
}

static bool is_word_at(sx_text text, const char *at) {
    size_t same = 0;
    while (same < text.length && at[same] == text.bytes[same] && at[same] != ' ' && at[same])
        same++;
    return same == text.length && (at[same] == ' ' || !at[same]);
}

bool text_is_one_of(sx_text text, const char *words) {
    if (text.length == 0 || !text.bytes[0])
        return false;
    for (const char *at = words; (at = strchr(at, text.bytes[0])); at++)
        if ((at == words || at[-1] == ' ') && is_word_at(text, at))
            return true;
    return false;
}

bool matches_one_of(const char *name, const char *patterns) {
    for (sx_text pattern; next_word(&patterns, &pattern);) {
        /* Most differ in their first byte, and so need no copy. */
        bool may_match = pattern.bytes[0] == name[0] || strchr("*?[\\", pattern.bytes[0]);
        if (may_match && fnmatch(string_of(pattern), name, 0) == 0)
            return true;
    }
    return false;
}

char *string_of(sx_text text) {
    char *string = alloc_bytes(text.length + 1);
    if (text.length > 0)
        memcpy(string, text.bytes, text.length);
    string[text.length] = '\0';
    return string;
}

static void put_format_list(buffer *out, const char *template, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, template, again);
    va_end(again);
    vsnprintf(buffer_room(out, length), length + 1, template, arguments);
    out->length += length;
}

void put_format(buffer *out, const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    put_format_list(out, template, arguments);
    va_end(arguments);
}

char *format_list(const char *template, va_list arguments) {
    buffer out = {0};
    put_format_list(&out, template, arguments);
    return out.bytes;
}

char *format(const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    char *string = format_list(template, arguments);
    va_end(arguments);
    return string;
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static size_t edit_distance(sx_text a, sx_text b) {
    size_t *row = NEW_ARRAY(size_t, b.length + 1);
    for (size_t k = 0; k <= b.length; k++)
        row[k] = k;
    for (size_t i = 0; i < a.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t k = 0; k < b.length; k++) {
            size_t substituted = diagonal + (a.bytes[i] != b.bytes[k]);
            diagonal = row[k + 1];
            row[k + 1] = smaller(substituted, smaller(row[k], row[k + 1]) + 1);
        }
    }
    return row[b.length];
}

const char *nearest_name(const char *name, const char *const *candidates) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (; *candidates; candidates++) {
        size_t distance = edit_distance(text_of(name), text_of(*candidates));
        /* Someone who typed part of a name meant that name, however long the rest. */
        if (strlen(name) >= 4 && strstr(*candidates, name))
            distance = smaller(distance, 2);
        if (distance < least) {
            least = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}

void buffer_grow(buffer *out, size_t more) {
    size_t capacity = out->length + more + 1;
    if (capacity < 2 * out->capacity + 64)
        capacity = 2 * out->capacity + 64;
    char *larger = alloc_bytes(capacity);
    if (out->length > 0)
        memcpy(larger, out->bytes, out->length);
    out->bytes = larger;
    out->capacity = capacity;
}

void put_unsigned(buffer *out, uint64_t number) {
    enum { MOST_DIGITS = 20 };
    char digits[2 * MOST_DIGITS] = {0}, *start = digits + MOST_DIGITS;
    do {
        *--start = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    memcpy(buffer_room(out, MOST_DIGITS), start, MOST_DIGITS); /* a fixed size needs no call */
    out->length += (size_t)(digits + MOST_DIGITS - start);
}
