/* Tells the user how long a run will take, and where its time went. No function here reads a
 * clock or prints. */
#ifndef RUN_TIME_NOTES_H
#define RUN_TIME_NOTES_H

#include "results/results.h"

/* forecast.c */

/* It starts with the number of mutants to test. */
typedef struct {
    size_t left, done;
    bool was_given;
} forecast;

/* Counts one more verdict, which came so long after the first trial began. Gives a note at most
 * once, when the pace is known and much time is left. Otherwise it gives NULL. */
const char *advance_forecast(forecast *forecast, double seconds);

/* spending.c */

/* These are seconds of trials, summed over the workers. It starts as {0}. */
typedef struct {
    double all, hanging, compiling;
    ARRAY(file_cost) test_files;
} spending;

/* `is_fallback` says that the fastest runner left this mutant to one that compiles it. */
void add_spending(spending *spent, const verdict *verdict, bool is_fallback);

/* Names what cost most in a run whose two phases took so long. Gives NULL if the run was quick,
 * or if no one cause stands out. */
const char *greatest_cost(const spending *spent, double set_up_seconds, double judging_seconds);

#endif
