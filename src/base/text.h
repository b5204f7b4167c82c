/* Texts and growing byte buffers. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <string.h>

#include "sxmut.h"

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

static inline sx_text text_of(const char *string) { return (sx_text){string, strlen(string)}; }

static inline sx_text text_between(const char *start, const char *end) {
    return (sx_text){start, (size_t)(end - start)};
}

static inline bool text_equal(sx_text a, sx_text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

static inline bool text_is(sx_text text, const char *string) {
    return text_equal(text, text_of(string));
}

bool text_starts_with(sx_text text, const char *prefix);
bool text_ends_with(sx_text text, const char *suffix);
bool text_contains(sx_text text, const char *part);

/* Takes the next word off a string of words separated by spaces; false when there is none. */
bool next_word(const char **words, sx_text *word);
bool text_is_one_of(sx_text text, const char *words);
/* The same for words that are patterns of the shell. Their `*` crosses slashes. */
bool matches_one_of(const char *name, const char *patterns);

/* Collected, NUL-terminated strings. */
char *string_of(sx_text text);
char *format(const char *template, ...) PRINTF_LIKE(1);
char *format_list(const char *template, va_list arguments) __attribute__((format(printf, 1, 0)));

/* The candidate (of a NULL-terminated array) that is the fewest edits away from `name`. */
const char *nearest_name(const char *name, const char *const *candidates);

/* Starts as {0}; setting `length` to 0 reuses it. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} buffer;

void buffer_grow(buffer *out, size_t more);

/* Makes room for `more` bytes, and gives the place where they go. */
static inline char *buffer_room(buffer *out, size_t more) {
    if (out->capacity - out->length <= more)
        buffer_grow(out, more);
    return out->bytes + out->length;
}

static inline void put_text(buffer *out, sx_text text) {
    if (text.length > 0)
        memcpy(buffer_room(out, text.length), text.bytes, text.length);
    out->length += text.length;
}

static inline void put_string(buffer *out, const char *string) { put_text(out, text_of(string)); }

static inline void put_byte(buffer *out, char byte) {
    *buffer_room(out, 1) = byte;
    out->length++;
}

void put_unsigned(buffer *out, uint64_t number);
void put_format(buffer *out, const char *template, ...) PRINTF_LIKE(2);

static inline void put_labelled_number(buffer *out, const char *label, uint64_t number) {
    put_string(out, label);
    put_unsigned(out, number);
}

/* The contents, followed by a NUL. Valid until the buffer is next written. */
static inline sx_text buffer_text(buffer *out) {
    *buffer_room(out, 0) = '\0';
    return (sx_text){out->bytes, out->length};
}

#endif
