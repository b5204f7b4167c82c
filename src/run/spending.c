/* Adds up the trials' time by its cause, and names the greatest. */
#include <math.h>

#include "report/quote.h"
#include "run/time_notes.h"

enum { SLOW_SECONDS = 60, LEAST_PERCENT = 10 };

static void add_file_cost(spending *spent, file_cost cost) {
    for (size_t i = 0; i < spent->test_files.count; i++)
        if (strcmp(spent->test_files.items[i].test_file, cost.test_file) == 0) {
            spent->test_files.items[i].seconds += cost.seconds;
            return;
        }
    PUSH(spent->test_files, cost);
}

void add_spending(spending *spent, const verdict *verdict, bool is_fallback) {
    double outside_tests = verdict->seconds;
    spent->all += verdict->seconds;
    if (verdict->status == MUTANT_TIMEOUT || verdict->status == MUTANT_OUT_OF_MEMORY) {
        spent->hanging += verdict->seconds;
        return;
    }
    for (size_t i = 0; i < verdict->costs.count; i++) {
        add_file_cost(spent, verdict->costs.items[i]);
        outside_tests -= verdict->costs.items[i].seconds;
    }
    if (is_fallback)
        spent->compiling += fmax(0, outside_tests);
}

typedef struct {
    double seconds;
    const char *words;
} cause;

static cause greater(cause a, cause b) { return b.seconds > a.seconds ? b : a; }

/* Leaving out the only test file would be no advice. */
static const char *test_file_words(const char *path, bool has_others) {
    return has_others ? format("%s; `--exclude-test %s` leaves it out", path, shell_word(path))
                      : path;
}

static cause greatest_in_trials(const spending *spent) {
    cause most = greater(
        (cause){spent->hanging, "mutants that hang; `--timeout` sets how long each may take"},
        (cause){spent->compiling, "compiling the mutants that have no switch"});
    for (size_t i = 0; i < spent->test_files.count; i++) {
        file_cost file = spent->test_files.items[i];
        most = greater(most, (cause){file.seconds,
                                     test_file_words(file.test_file, spent->test_files.count > 1)});
    }
    return most;
}

const char *greatest_cost(const spending *spent, double set_up_seconds, double judging_seconds) {
    double seconds = set_up_seconds + judging_seconds;
    if (seconds <= SLOW_SECONDS)
        return NULL;
    cause most = greatest_in_trials(spent);
    /* Trials run side by side, so a cause gets its share of the time that they took together. */
    most.seconds = spent->all > 0 ? judging_seconds * fmin(1, most.seconds / spent->all) : 0;
    most =
        greater(most, (cause){set_up_seconds,
                              "the set-up, which builds the project and runs its tests unmutated"});
    double percent = 100 * most.seconds / seconds;
    return percent < LEAST_PERCENT ? NULL
                                   : format("%.0f%% of the time went to %s", percent, most.words);
}
