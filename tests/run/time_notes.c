/* A long run says how long it will take, and a slow one where its time went. */
#include "run/time_notes.h"
#include "support/harness.h"

/* Gives all the notes of a run at a steady pace. */
static const char *forecasts(size_t mutants, double seconds_each) {
    forecast run = {.left = mutants};
    buffer notes = {0};
    for (size_t done = 1; done <= mutants; done++) {
        const char *said = advance_forecast(&run, seconds_each * (double)done);
        put_string(&notes, said ? format("%zu: %s\n", done, said) : "");
    }
    return buffer_text(&notes).bytes;
}

TEST(a_long_run_gets_one_forecast) {
    ck_assert_str_eq(forecasts(630, 1), "30: at this pace the run needs about 10 minutes more; "
                                        "`--sample N` estimates the score from N mutants\n");
    assert_contains(forecasts(10000, 0.125), "80: at this pace the run needs about 21 minutes");
    assert_contains(forecasts(305, 30), "5: at this pace the run needs about 2.5 hours");
}

TEST(a_short_run_gets_no_forecast) {
    ck_assert_str_eq(forecasts(150, 1), "");
    ck_assert_str_eq(forecasts(4, 100), "");
}

static verdict trial_of(mutant_status status, double seconds, double in_slow, double in_quick) {
    verdict made = {status, .seconds = seconds};
    PUSH(made.costs, (file_cost){"slow test.rkt", in_slow});
    if (in_quick > 0)
        PUSH(made.costs, (file_cost){"quick.rkt", in_quick});
    return made;
}

/* Two workers judge the same mutant side by side, after 10 seconds of set-up. */
static const char *cost_of(verdict each, bool is_fallback) {
    spending spent = {0};
    add_spending(&spent, &each, is_fallback);
    add_spending(&spent, &each, is_fallback);
    const char *said = greatest_cost(&spent, 10, each.seconds);
    return said ? said : "";
}

TEST(a_slow_test_file_is_named) {
    ck_assert_str_eq(cost_of(trial_of(MUTANT_SURVIVED, 90, 60, 20), true),
                     "60% of the time went to slow test.rkt; `--exclude-test 'slow test.rkt'` "
                     "leaves it out");
    ck_assert_str_eq(cost_of(trial_of(MUTANT_KILLED, 90, 60, 0), false),
                     "60% of the time went to slow test.rkt");
}

TEST(a_hang_is_not_charged_to_its_test_file) {
    assert_contains(cost_of(trial_of(MUTANT_TIMEOUT, 90, 80, 1), true),
                    "90% of the time went to mutants that hang");
}

TEST(compiling_is_what_a_fallback_spends_outside_the_tests) {
    assert_contains(cost_of(trial_of(MUTANT_KILLED, 90, 15, 5), true),
                    "70% of the time went to compiling");
    assert_contains(cost_of(trial_of(MUTANT_KILLED, 90, 15, 5), false),
                    "15% of the time went to slow test.rkt");
}

TEST(the_set_up_may_cost_most) {
    assert_contains(greatest_cost(&(spending){0}, 75, 25), "75% of the time went to the set-up");
}

TEST(nothing_is_named_in_a_quick_run_or_without_a_great_cause) {
    ck_assert_str_eq(cost_of(trial_of(MUTANT_TIMEOUT, 40, 30, 1), false), "");
    ck_assert_str_eq(cost_of((verdict){MUTANT_KILLED, .seconds = 500}, false), "");
}
