/* From byte offsets to lines and columns. */
#include "base/unicode.h"
#include "reader/source.h"

/* One for each STRIDE bytes, so that a place costs the same however long its line is. */
enum { STRIDE = 32 };

struct checkpoint {
    uint32_t offset, line, column;
};

static struct checkpoint advance(struct checkpoint from, sx_text text, size_t offset) {
    const char *at = text.bytes + from.offset, *end = text.bytes + text.length;
    while (at < text.bytes + offset) {
        if ((int8_t)*at >= ' ') {
            at++;
            from.column++;
            continue;
        }
        bool is_first = at == text.bytes;
        uint32_t character = take_character(&at, end);
        if (character == '\n' || (character == '\r' && *at != '\n')) {
            from.line++;
            from.column = 1;
        } else if (character != BYTE_ORDER_MARK || !is_first) {
            from.column++;
        }
    }
    from.offset = (uint32_t)(at - text.bytes);
    return from;
}

static const struct checkpoint *checkpoints_of(sx_text text) {
    size_t count = text.length / STRIDE + 1;
    struct checkpoint *all = alloc_bytes(count * sizeof *all);
    all[0] = (struct checkpoint){0, 1, 1};
    for (size_t i = 1; i < count; i++)
        all[i] = advance(all[i - 1], text, i * STRIDE);
    return all;
}

sx_place sx_place_of(const sx_source *source, size_t offset) {
    if (!source->checkpoints)
        ((sx_source *)source)->checkpoints = checkpoints_of(source->text);
    if (offset > source->text.length)
        offset = source->text.length;
    struct checkpoint found = advance(source->checkpoints[offset / STRIDE], source->text, offset);
    return (sx_place){found.line, found.column};
}
