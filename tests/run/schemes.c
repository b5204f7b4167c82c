/* How failures and compile errors are told under each Scheme. */
#include "support/runs.h"

#define LESS "(define (less? a b) (< a b))\n"

TEST(guile_needs_no_command_and_any_runner_will_do) {
    write_scratch("less.scm", "(define-module (less) #:export (less?))\n" LESS);
    write_scratch("tests/order.scm",
                  "(use-modules (srfi srfi-64) (less))\n"
                  "(test-runner-current (test-runner-null))\n(test-begin \"s\")\n"
                  "(test-assert #t)\n(test-assert \"less\" (less? 1 2))\n"
                  "(test-end \"s\")\n");
    const char *ways[] = {"", "-- sh -c 'guile --no-auto-compile -L . tests/order.scm'"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        output_of(RUN "--matrix %s", ways[i]);
        ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
        ck_assert_str_eq(
            output_of("sqlite3 sxmut.out/results.db 'SELECT DISTINCT name FROM tests ORDER BY 1'"),
            "less\norder.scm:4\n");
        assert_contains(output_of("sxmut report less.scm 1 | grep Killed"), "less\n");
    }
}

/* Chez Scheme has no adapter. */
static void write_chez_project(const char *summary) {
    write_scratch("less.scm", LESS);
    write_scratch("harness.scm", format("(define failures 0)\n"
                                        "(define (test-assert ok) (unless ok (set! failures 1)))\n"
                                        "(define (test-end) %s)\n",
                                        summary));
    write_scratch("test.scm", "(load \"less.scm\") (load \"harness.scm\")\n"
                              "(test-assert (less? 1 2))\n(test-end)\n");
}

#define CHEZ RUN "less.scm -- chezscheme --script test.scm"

TEST(without_events_a_summary_counts) {
    write_chez_project("(display \"# of expected passes      1\\n\")"
                       "(when (> failures 0) (display \"# of unexpected failures  1\\n\"))");
    output_of(CHEZ);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(tests_whose_failure_would_go_unnoticed_are_refused) {
    write_chez_project("(display failures)");
    assert_contains(notes_of(3, CHEZ), "the tests pass with failing checks planted in test.scm");
}

TEST(a_compile_error_is_told_from_a_kill_in_any_scheme) {
    const char *commands[] = {"guile --no-auto-compile", "chezscheme --script", "csi -s"};
    write_scratch("a.scm", "(define-syntax pair (syntax-rules (=>) ((_ a => b) (cons a b))))\n"
                           "(define (f x) (pair x => 2))\n");
    write_scratch("test.scm", "(load \"a.scm\")\n(if (not (equal? (f 1) '(1 . 2))) (car '()))\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        output_of("sxmut run a.scm --form f -m swap-arguments --no-prune -- %s test.scm",
                  commands[i]);
        ck_assert_str_eq(verdicts(""), "compile-error killed compile-error");
        assert_contains(output_of("sxmut report --format csv | grep -m 1 compile-error"),
                        "(pair => x 2)");
    }
}

/* Each kills the second mutant of one function. */
TEST(guile_finds_tests_however_they_get_their_checks) {
    write_scratch("lib.scm", "(define-module (lib) #:export (a b c))\n(define (a) (< 1 2))\n"
                             "(define (b) (< 1 2))\n(define (c) (< 1 2))\n");
    write_scratch("tests/r7rs.scm", "(import (scheme base) (srfi 64) (lib))\n"
                                    "(test-begin \"a\") (test-assert (a)) (test-end \"a\")\n");
    write_scratch("tests/part.scm", "(use-modules (srfi srfi-64))\n(test-assert (b))\n");
    write_scratch("tests/all.scm", "(use-modules (srfi srfi-64) (lib))\n(test-begin \"b\")\n"
                                   "(primitive-load \"tests/part.scm\")\n"
                                   "(test-with-runner (test-runner-null) (test-begin \"in\") "
                                   "(test-assert #f) (test-end \"in\"))\n"
                                   "(test-assert (c)) (test-end \"b\")\n");
    output_of(RUN "lib.scm");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS " " WEAK_VERDICTS " " WEAK_VERDICTS);
}

TEST(without_events_the_last_line_of_srfi_78_counts) {
    write_chez_project("(printf \"; *** checks *** : 0 correct, ~a failed.\\n\" failures)");
    output_of(CHEZ);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(a_macro_that_breaks_a_later_form_of_its_module_is_a_compile_error) {
    write_scratch("a.scm", "(define-syntax call (syntax-rules () ((_ (g) x) (g x))))\n"
                           "(call (abs) -1)\n");
    write_scratch("test.scm", "(load-from-path \"a.scm\")\n");
    output_of("sxmut run a.scm --no-prune -m swap-arguments --index $(sxmut list a.scm -m "
              "swap-arguments |"
              " grep -F '(g) <-> x' | grep -o '#[0-9]*' | tr -d '#')" GUILE);
    ck_assert_str_eq(verdicts(""), "compile-error");
}
