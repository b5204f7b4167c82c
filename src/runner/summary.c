/* Reads what tests print of their failures. That counts only under a Scheme that sends no events.
 */
#include <ctype.h>
#include <stdlib.h>

#include "runner/cold.h"

bool has_summary(sx_text output) {
    return text_contains(output, "# of expected passes") ||
           text_contains(output, "; *** checks ***") || text_contains(output, " ; correct\n") ||
           summary_shows_failure(output);
}

/* SRFI 78 ends with "N correct, M failed." */
static bool counts_failed_checks(sx_text output) {
    const char *start = "; *** checks *** : ";
    for (const char *at = output.bytes; (at = strstr(at, start)); at++) {
        const char *failed = strstr(first_line(at), " correct, ");
        if (failed && strtol(failed + strlen(" correct, "), NULL, 10) > 0)
            return true;
    }
    return false;
}

bool summary_shows_failure(sx_text output) {
    return counts_failed_checks(output) || text_contains(output, "# of unexpected failures") ||
           text_contains(output, "# of unexpected successes") ||
           text_contains(output, "; *** failed ***");
}

name_list lines_about_failure(sx_text output) {
    name_list lines = {0};
    for (char *rest = string_of(output), *line; (line = strsep(&rest, "\n"));) {
        buffer kept = {0};
        for (const char *at = strcasestr(line, "fail") ? line : ""; *at; at++)
            if (!isdigit((unsigned char)*at))
                put_byte(&kept, *at);
        if (kept.length > 0)
            PUSH(lines, buffer_text(&kept).bytes);
    }
    return lines;
}
