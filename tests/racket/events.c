/* The adapters of test frameworks, under sxmut's runners and under a command. */
#include "racket/runs.h"

#define LESS "(define (less? a b) (< a b))\n"

/* In each, the first test passes on both mutants, and the second fails on the second. */
static const struct {
    const char *name, *text;
} frameworks[] = {
    {"rackunit", BASE LESS "(require rackunit)\n(check-true #t)\n"
                           "(with-check-info (['n 1]) (check-true (less? 1 2) \"a message\"))\n"},
    {"suite", BASE LESS "(require rackunit rackunit/text-ui)\n"
                        "(void (run-tests (test-suite \"s\" (test-true \"idle\" #t)\n"
                        "  (test-true \"order\" (less? 1 2))) 'quiet))\n"},
    {"engine", BASE LESS "(require test-engine/racket-tests)\n(check-expect 1 1)\n"
                         "(check-expect (less? 1 2) #t)\n(test)\n"},
    {"plai", "#lang plai\n" LESS "(test 1 1)\n(test (less? 1 2) #t)\n"},
    {"srfi64", BASE LESS "(require srfi/64)\n(test-runner-current (test-runner-null))\n"
                         "(test-begin \"s\")\n(test-assert \"idle\" #t)\n"
                         "(test-assert \"less\" (less? 1 2))\n(test-end \"s\")\n"},
    {"srfi78", BASE LESS "(require srfi/78)\n(check-set-mode! 'summary)\n(check (abs 1) => 1)\n"
                         "(check (less? 1 2) => #t)\n"},
};

#define KILLERS "\nengine.rkt:5\n\nline 4\n\nrackunit.rkt:5\n\nless\n\n(less? 1 2)\n\norder\n"

static void write_frameworks(void) {
    for (size_t i = 0; i < COUNT_OF(frameworks); i++)
        write_scratch(format("%s.rkt", frameworks[i].name), frameworks[i].text);
}

SLOW_TEST(each_framework_names_its_failed_test) {
    write_frameworks();
    output_of(RUN);
    ck_assert_str_eq(tests_in("killed_by"), KILLERS);
}

SLOW_TEST(so_it_does_under_a_command_that_shows_nothing_and_exits_with_0) {
    write_frameworks();
    for (size_t i = 0; i < COUNT_OF(frameworks); i++) {
        output_of(RUN "%1$s.rkt --index 1 --matrix -- sh -c 'racket %1$s.rkt >/dev/null 2>&1'",
                  frameworks[i].name);
        ck_assert_str_eq(verdicts(""), "killed");
        assert_contains(output_of("sxmut report --format matrix"), ",killed,1,0,1\n");
    }
}

SLOW_TEST(printed_words_and_failures_that_are_not_logged_kill_nothing) {
    write_scratch(
        "a.rkt", BASE LESS
        "(require rackunit rackunit/log)\n"
        "(unless (less? 1 2) (display \"\\nFAILURE\\nname: # of unexpected failures  1\"))\n"
        "(parameterize ([test-log-enabled? #f]) (check-true (less? 1 2)))\n");
    output_of(RUN "-- racket a.rkt");
    ck_assert_str_eq(verdicts(""), "survived survived");
}

SLOW_TEST(raco_make_takes_an_adapted_framework_for_the_installed_one) {
    write_frameworks();
    output_of(RUN "rackunit.rkt -- sh -c 'raco make rackunit.rkt && racket rackunit.rkt'");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

SLOW_TEST(random_tests_are_seeded_alike_in_each_runner) {
    write_scratch("a.rkt",
                  BASE LESS "(module+ test (less? 1 2) (displayln (random 1000000000)))\n");
    const char *draws = "sxmut report a.rkt 0 | tail -1; sxmut report a.rkt 1 | tail -1";
    const char *first = output_of(RUN ">&2; %s", draws);
    ck_assert_str_eq(output_of(RUN "--runner command >&2; %s", draws), first);
    ck_assert_str_eq(output_of("(%s) | uniq | grep -c '^[0-9]*$'", draws), "1\n");
}

/* Only the first run of all finds no file, and only that one does not reach the mutants. */
SLOW_TEST(a_test_whose_coverage_varies_is_named_and_its_coverage_decides_nothing) {
    output_of("mkdir state");
    write_scratch(
        "p/a.rkt", BASE LESS
        "(module+ test (require rackunit)\n"
        "  (test-case \"moody\" (if (file-exists? \"../state/seen\") (check-true (less? 1 2))\n"
        "                         (display-to-file 1 \"../state/seen\"))))\n"
        "(require racket/file)\n");
    assert_contains(notes_of(0, "cd p;" RUN "--allow-write ../state --out ../sxmut.out"),
                    "a.rkt: moody is unsteady");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

SLOW_TEST(randomness_that_cannot_be_seeded_is_named) {
    write_scratch("a.rkt", BASE LESS "(module+ test (less? 1 2) (make-pseudo-random-generator))\n");
    write_scratch("b.rkt", BASE "(module+ test (require racket/random) (crypto-random-bytes 1))\n");
    const char *notes = notes_of(0, RUN);
    assert_contains(notes, "a.rkt is unsteady");
    assert_contains(notes, "b.rkt: (top level) is unsteady");
}
