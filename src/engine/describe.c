/* A mutation in one short line. */
#include "base/unicode.h"
#include "engine/splice.h"

enum { WIDTH = 40, LEAD = 12 };

/* Control characters and runs of blanks become one space, so that it is safe on a terminal. */
static void put_excerpt(buffer *out, sx_text text) {
    const char *at = text.bytes, *end = at + text.length;
    for (size_t width = 0; at < end && width < WIDTH; width++) {
        if ((uint8_t)*at <= ' ') {
            while (at < end && (uint8_t)*at <= ' ')
                at++;
            put_byte(out, ' ');
        } else if ((uint8_t)*at < 0x7F) {
            const char *run = at++;
            for (; at < end && width + 1 < WIDTH && *at > ' ' && *at < 0x7F; width++)
                at++;
            put_text(out, text_between(run, at));
        } else {
            uint32_t character = take_character(&at, end);
            put_character(out, character < 0xA0 ? REPLACEMENT_CHARACTER : character);
        }
    }
    put_string(out, at < end ? "..." : "");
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
    put_string(out, skipped > 0 ? "..." : "");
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
