#include "cli/gate.h"

#include <inttypes.h>
#include <stdlib.h>

#include "cli/last_run.h"
#include "report/formats.h"

const option gate_options[] = {
    {"min-score", "PERCENT", .help = "exit with status 1 below this score, or with no score"},
    {"fail-on-new", NULL,
     .help = "exit with status 1 for an undetected mutant that is not accepted"},
    {0},
};

/* Gives -1 without --min-score. */
static double min_score_from(const invocation *call) {
    const char *value = option_value(call, "min-score");
    if (!value)
        return -1;
    char *end;
    double percent = strtod(value, &end);
    if (end == value || !(percent >= 0 && percent <= 100) || (*end && strcmp(end, "%") != 0))
        usage_error(call, "--min-score takes a number from 0 to 100, not `%s`", value);
    return percent;
}

/* Gives a score that is below `least` with enough digits to show that. */
static const char *digits_below(const status_counts *counts, double least) {
    const char *digits = score_digits(counts);
    for (int places = 2; strtod(digits, NULL) >= least; places++)
        digits = format("%.*f", places, percent_detected(counts));
    return digits;
}

void check_gate_options(const invocation *call) {
    min_score_from(call);
    accepted_here();
}

static const char *why_incomplete(const results *results) {
    return count_statuses(results).of[MUTANT_PENDING] > 0 ? "an unfinished run"
           : results->unread.length > 0                   ? "a run that could not read a source"
           : results->files.count == 0                    ? "a run with no score"
                                                          : NULL;
}

static const char *score_shortfall(const invocation *call, const results *results) {
    double least = min_score_from(call);
    status_counts counts = count_statuses(results);
    const char *subject = why_incomplete(results)   ? why_incomplete(results)
                          : scored_in(&counts) == 0 ? "a run with no score"
                          : percent_detected(&counts) < least
                              ? format("the score of %s%%", digits_below(&counts, least))
                              : NULL;
    return least >= 0 && subject
               ? format("%s is below --min-score %s", subject, option_value(call, "min-score"))
               : NULL;
}

static const char *new_shortfall(const invocation *call, const results *results) {
    uint64_t count = count_new(results);
    if (!option_value(call, "fail-on-new"))
        return NULL;
    if (count > 0)
        return format("%" PRIu64 " undetected mutant%s new: add tests, or use `sxmut accept%s`",
                      count, count == 1 ? " is" : "s are", from_option(results));
    return why_incomplete(results) ? format("%s fails --fail-on-new", why_incomplete(results))
                                   : NULL;
}

static bool passes(const invocation *call, const results *results, const char *name) {
    if (touches_no_mutant(results))
        return true;
    const char *shortfalls[] = {score_shortfall(call, results), new_shortfall(call, results)};
    for (size_t i = 0; i < COUNT_OF(shortfalls); i++)
        if (shortfalls[i])
            print_error(&(sx_error){.file = name, .message = shortfalls[i]});
    return !shortfalls[0] && !shortfalls[1];
}

enum status apply_gate(const invocation *call, const stored_run *found) {
    bool is_enough = found->entries.count > 0 || passes(call, &found->results, NULL);
    for (size_t i = 0; i < found->entries.count; i++)
        is_enough &= passes(call, &found->entries.items[i].results, found->entries.items[i].name);
    return is_enough ? STATUS_DONE : STATUS_NO;
}
