/* Unified diffs: an error has a place, and a changed line lies in the diff. */
#include "fuzz/fuzz.h"
#include "select/patch.h"

FUZZ(input) {
    patch patch;
    sx_error error;
    if (!read_patch("d", input, &patch, &error)) {
        require(error.line > 0 && *error.message, "an error with no place");
        return;
    }
    for (size_t i = 0; i < patch.count; i++)
        for (size_t k = 0; k < patch.items[i].lines.count; k++) {
            patched_line line = patch.items[i].lines.items[k];
            require(line.text.bytes > input.bytes && line.text.length < input.length &&
                        (line.fate == LINE_KEPT ||
                         line.text.bytes[-1] == (line.fate == LINE_DELETED ? '-' : '+')),
                    "line %zu is no change", line.diff_line);
        }
}
