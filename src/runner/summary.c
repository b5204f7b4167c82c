/* Reads what tests print of their failures. That counts only under a Scheme that sends no events.
 */
#include <ctype.h>
#include <stdlib.h>

#include "runner/cold.h"

bool speaks_of_failure(const char *line) {
    return strcasestr(line, "fail") || strstr(line, "# of unexpected successes") ||
           text_starts_with(text_of(line), "not ok ");
}

bool has_summary(sx_text output, name_list lines) {
    return text_contains(output, "# of expected passes") ||
           text_contains(output, "; *** checks ***") || text_contains(output, " ; correct\n") ||
           summary_shows_failure(lines);
}

/* SRFI 78 ends with "N correct, M failed." */
static bool counts_failed_checks(const char *line) {
    const char *failed = strstr(line, "; *** checks *** : ") ? strstr(line, " correct, ") : NULL;
    return failed && strtol(failed + strlen(" correct, "), NULL, 10) > 0;
}

bool summary_shows_failure(name_list lines) {
    for (const char **line = lines.items; line < lines.items + lines.count; line++)
        if (counts_failed_checks(*line) || strstr(*line, "# of unexpected ") ||
            strstr(*line, "; *** failed ***"))
            return true;
    return false;
}

/* Gives the number that counts the failures, as in "2 tests failed" or "failures: 2"; or NULL. */
static const char *count_in(const char *line) {
    const char *word = strcasestr(line, "fail"), *after = word, *before = word;
    if (!word)
        return NULL;
    while (isalpha((unsigned char)*after))
        after++;
    size_t gap = strspn(after, " :=");
    if (isdigit((unsigned char)after[gap]))
        return after + gap;
    while (before > line && (isalpha((unsigned char)before[-1]) || before[-1] == ' '))
        before--;
    while (before > line && isdigit((unsigned char)before[-1]))
        before--;
    return isdigit((unsigned char)*before) ? before : NULL;
}

/* Any other number may be a time, which varies. */
static const sx_node *wording_of(const char *line) {
    buffer kept = {0};
    put_format(&kept, "%ld ", count_in(line) ? strtol(count_in(line), NULL, 10) : 0);
    for (; *line; line++)
        if (!isdigit((unsigned char)*line))
            put_byte(&kept, *line);
    return sx_bytes(buffer_text(&kept));
}

bool has_more_failures(name_list lines, name_list usual) {
    node_map allowed = {0};
    for (size_t i = 0; i < usual.count; i++)
        node_map_add(&allowed, wording_of(usual.items[i]))->number++;
    for (size_t i = 0; i < lines.count; i++)
        if (node_map_add(&allowed, wording_of(lines.items[i]))->number-- == 0)
            return true;
    return false;
}
