/* Writes a mutant as a unified diff. */
#ifndef REPORT_DIFF_H
#define REPORT_DIFF_H

#include "engine/edits.h"

typedef struct {
    const char *path; /* for the header */
    bool in_colour;
    bool is_brief; /* only some changed lines, with no header or context: for people alone */
} diff_style;

/* Gives the edit as people are shown it. A deletion keeps the line breaks at its ends, so that the
 * lines before and after it stay as they are. */
sx_edit shown_edit(sx_text text, sx_edit edit);

/* `git apply` and `patch -p1` take the diff, unless the style is brief. */
void put_diff(buffer *out, const sx_source *source, const edit_list *edits, diff_style style);

#endif
