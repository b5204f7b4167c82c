/* Estimates from the first verdicts how long the others will take. */
#include "run/time_notes.h"

enum { LONG_SECONDS = 120, MINUTE = 60, HOUR = 3600 };

/* Mutants differ much in cost, so a few say little. But a slow run must not wait long for many. */
static bool is_pace_known(size_t done, double seconds) {
    return (done >= 30 && seconds >= 10) || (done >= 5 && seconds >= MINUTE);
}

static const char *rough_duration(double seconds) {
    return seconds < 1.5 * HOUR ? format("%.0f minutes", seconds / MINUTE)
                                : format("%.1f hours", seconds / HOUR);
}

const char *advance_forecast(forecast *forecast, double seconds) {
    forecast->done++;
    forecast->left -= forecast->left > 0;
    double remaining = seconds / (double)forecast->done * (double)forecast->left;
    if (forecast->was_given || !is_pace_known(forecast->done, seconds) || remaining <= LONG_SECONDS)
        return NULL;
    forecast->was_given = true;
    return format("at this pace the run needs about %s more; `--sample N` estimates the score from "
                  "N mutants",
                  rough_duration(remaining));
}
