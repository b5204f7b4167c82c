/* A mutation in one short line. */
#include "base/unicode.h"
#include "engine/splice.h"

enum { WIDTH = 40, LEAD = 12 };

/* Copies the ASCII at *at, up to `width` characters, and gives their number. Control characters and
 * runs of blanks become one space, so that it is safe on a terminal. */
static size_t put_ascii(buffer *out, const char **at, const char *end, size_t width) {
    char *copy = buffer_room(out, width + 1);
    const char *next = *at;
    size_t length = 0;
    /* No branch asks whether a byte is blank, since the processor could not foresee it. */
    for (bool was_blank = false; next < end && (uint8_t)*next < 0x7F; next++) {
        bool is_blank = *next <= ' ';
        size_t longer = length + !(is_blank & was_blank);
        if (longer > width)
            break;
        copy[length] = (char)(is_blank ? ' ' : *next);
        length = longer;
        was_blank = is_blank;
    }
    out->length += length;
    *at = next;
    return length;
}

static void put_excerpt(buffer *out, sx_text text) {
    const char *at = text.bytes, *end = at + text.length;
    for (size_t room = WIDTH; (room -= put_ascii(out, &at, end, room)) > 0 && at < end; room--) {
        uint32_t character = take_character(&at, end);
        put_character(out, character < 0xA0 ? REPLACEMENT_CHARACTER : character);
    }
    if (at < end)
        put_string(out, "...");
}

/* How much of the start of both to leave out, so that their first difference is in sight. */
static size_t shared_start(sx_text a, sx_text b) {
    size_t length = 0;
    while (length < a.length && length < b.length && a.bytes[length] == b.bytes[length])
        length++;
    if (length < WIDTH - LEAD || (a.length <= WIDTH && b.length <= WIDTH))
        return 0;
    for (length -= LEAD; length > 0 && (a.bytes[length] & 0xC0) == 0x80;)
        length--;
    return length;
}

static void put_from(buffer *out, sx_text text, size_t skipped) {
    if (skipped > 0)
        put_string(out, "...");
    put_excerpt(out, (sx_text){text.bytes + skipped, text.length - skipped});
}

void put_description(buffer *out, const splicer *s, sx_operation operation) {
    if (operation == SX_DELETE || operation == SX_INSERT) {
        put_string(out, operation == SX_DELETE ? "delete " : "insert ");
        put_excerpt(out, operation == SX_DELETE ? s->original : s->replacement);
        return;
    }
    size_t skipped = operation == SX_REPLACE ? shared_start(s->original, s->replacement) : 0;
    put_from(out, s->original, skipped);
    put_string(out, operation == SX_EXCHANGE ? " <-> " : " -> ");
    put_from(out, s->replacement, skipped);
}

const char *sx_describe(const sx_source *source, sx_mutation mutation) {
    splicer s = {.source = source};
    buffer line = {0};
    splice_mutation(&s, mutation);
    put_description(&line, &s, mutation.operation);
    return buffer_text(&line).bytes;
}
