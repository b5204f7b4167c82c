#include "report/utf16.h"

#include "base/memory.h"
#include "base/unicode.h"

const uint32_t *utf16_offsets(sx_text text) {
    uint32_t *offsets = alloc_bytes((text.length + 1) * sizeof *offsets), units = 0;
    for (size_t i = 0; i < text.length;) {
        const char *next = text.bytes + i;
        uint32_t character = take_character(&next, text.bytes + text.length);
        while (text.bytes + i < next)
            offsets[i++] = units;
        units += character > 0xFFFF ? 2 : 1;
    }
    offsets[text.length] = units;
    return offsets;
}
