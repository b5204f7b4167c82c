/* Reads the summaries of SRFI 64 and SRFI 78. They count only under a Scheme that sends no events.
 */
#include "runner/cold.h"

bool has_summary(sx_text output) {
    return text_contains(output, "# of expected passes") ||
           text_contains(output, "; *** checks ***") || text_contains(output, " ; correct\n") ||
           summary_shows_failure(output);
}

bool summary_shows_failure(sx_text output) {
    return text_contains(output, "# of unexpected failures") ||
           text_contains(output, "# of unexpected successes") ||
           text_contains(output, "; *** failed ***");
}
