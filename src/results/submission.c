#include "results/submission.h"

const char *problem_line(const submission *entry) {
    if (!entry->is_current || !entry->problem)
        return entry->is_current ? NULL : NOT_FINISHED;
    const own_line *at = entry->lines.count > 0 ? entry->lines.items : NULL;
    const char *more = format("%s%s%s", at ? format("%s:%ju", at->file, at->line) : "",
                              at && entry->detail ? ": " : "", entry->detail ? entry->detail : "");
    return *more ? format("%s (%s)", entry->problem, more) : entry->problem;
}

size_t editor_line(sx_text text, size_t line) {
    enum { HIDDEN_LINES = 3 };
    bool has_header = text_starts_with(text, ";; The first three lines of this file were inserted");
    return has_header && line > HIDDEN_LINES ? line - HIDDEN_LINES : line;
}
