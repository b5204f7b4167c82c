/* What a switch must keep, and what happens where none will do. */
#include "racket/runs.h"

SLOW_TEST(a_switch_keeps_tail_calls_lines_and_code_that_runs_on_loading) {
    write_scratch("it's λ.rkt",
                  "\xEF\xBB\xBF#lang racket/base\r\n(provide (all-defined-out))\r\n; λλ\r\n"
                  "(define off? (null? '(λ)))\r\n"
                  "(define limit\t(if off? 1 2))\r\n"
                  "(define checked (if off? (error \"loading\") 2))\r\n"
                  "(define (last-call go) (if (procedure? go) (go) 0))\r\n"
                  "(define (line) (if (not off?)\r\n (syntax-line #'here) 0))\r\n"
                  "(define (unused) (if off? 1 2))");
    write_scratch("test.rkt",
                  BASE "(require (file \"it's λ.rkt\"))\n"
                       "(define (marked?) (call-with-immediate-continuation-mark 'key values))\n"
                       "(unless (and (= limit 2) (= (line) 9)\n"
                       "             (with-continuation-mark 'key #t (last-call marked?)))\n"
                       "  (exit 1))\n");
    assert_contains(notes_of(0, "LC_ALL=C.UTF-8 " FORCE), "(5 by schemata)");
    ck_assert_str_eq(verdicts(""), "killed killed survived survived no-coverage");
}

SLOW_TEST(parameters_are_exchanged_behind_a_switch) {
    write_scratch("a.rkt", BASE "(define (first-of a b c) a)\n"
                                "(module+ test (unless (= (first-of 1 2 3) 1) (exit 1)))\n");
    assert_contains(notes_of(0, "sxmut run -j 1 -m swap-arguments --form first-of --no-prune"),
                    "(3 by schemata)");
    ck_assert_str_eq(verdicts(""), "killed killed survived");
}

SLOW_TEST(code_that_a_macro_has_run_is_left_to_fork) {
    write_scratch("a.rkt", BASE "(provide size name)\n"
                                "(define (size big?) (if big? 2 1))\n"
                                "(define (name big?) (if big? 'big 'small))\n");
    write_scratch("test.rkt",
                  BASE "(require \"a.rkt\" (for-syntax racket/base \"a.rkt\"))\n"
                       "(define-syntax (small stx) #`#,(size #f))\n"
                       "(unless (and (= (small) 1) (eq? (name #f) 'small)) (exit 1))\n");
    assert_contains(notes_of(0, FORCE), "(1 by schemata, 1 by fork)");
    ck_assert_str_eq(verdicts(""), "killed killed");
}

SLOW_TEST(a_mutant_that_breaks_the_build_is_found_by_bisection) {
    write_scratch("inverse.rkt",
                  BASE "(require (for-syntax racket/base))\n(provide inverse)\n"
                       "(define-syntax (inverse stx) (define n (cadr (syntax->datum stx)))\n"
                       "  (syntax-local-lift-expression (if (zero? n) #'(if) #`#,(/ n))))\n");
    write_scratch("a.rkt", BASE "(require \"inverse.rkt\")\n"
                                "(define (sum) (+ 5 (inverse 1) (inverse 3) 7))\n"
                                "(module+ test (unless (= (sum) 40/3) (exit 1)))\n");
    const char *notes =
        notes_of(0, "sxmut run -j 1 -m integer-decrement --no-prune --form sum a.rkt");
    assert_contains(notes, "falls back: some switches break the build of a.rkt (");
    assert_contains(notes, "if: bad syntax");
    assert_contains(notes, "(3 by schemata, 1 by fork)");
    ck_assert_str_eq(verdicts(""), "killed compile-error killed killed");
}

static void check_test_sees_mutants(const char *test) {
    write_racket_project("");
    write_scratch("test.rkt", format(BASE "(require \"less.rkt\")\n%s", test));
    assert_contains(notes_of(0, RUN "-j 1"), "(2 by schemata)");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

SLOW_TEST(a_process_that_a_test_starts_sees_the_mutant) {
    check_test_sees_mutants("(define-values (child out in err)\n"
                            "  (subprocess #f #f #f (find-executable-path \"grep\")\n"
                            "              \"(<=* a b)\" \"less.rkt\"))\n"
                            "(subprocess-wait child)\n(exit (subprocess-status child))\n");
}

SLOW_TEST(so_does_another_namespace) {
    check_test_sees_mutants("(parameterize ([current-namespace (make-base-namespace)])\n"
                            "  (unless ((dynamic-require \"less.rkt\" 'less?) 1 2) (exit 1)))\n");
}

/* The macro counts its uses, and each mutant's copy adds some. */
SLOW_TEST(tests_that_fail_with_the_switches_in_place_are_left_to_fork) {
    write_scratch("count.rkt",
                  BASE "(require (for-syntax racket/base))\n(provide next)\n"
                       "(define-for-syntax uses 0)\n"
                       "(define-syntax (next stx) (set! uses (add1 uses)) #`#,uses)\n");
    write_scratch("a.rkt", BASE "(require \"count.rkt\")\n"
                                "(define (ids) (list (+ (next) 10) (next)))\n"
                                "(module+ test (unless (equal? (ids) '(11 2)) (exit 1)))\n");
    const char *notes = notes_of(0, "sxmut run -j 1 -m swap-arguments --no-prune --form ids a.rkt");
    assert_contains(notes, "the `schemata` runner falls back: the tests do not pass with it");
    assert_contains(notes, "(2 by fork)");
    ck_assert_str_eq(verdicts(""), "killed survived");
}

SLOW_TEST(a_mutant_that_expands_without_end_does_not_hold_up_the_build) {
    write_scratch("a.rkt", BASE "(require (for-syntax racket/base))\n"
                                "(define-syntax (down stx) (define n (cadr (syntax->datum stx)))\n"
                                "  (if (zero? n) #'0 #`(down #,(- n 2))))\n"
                                "(define (f) (+ 1 (down 2)))\n(module+ test (exit (- 1 (f))))\n");
    const char *notes =
        notes_of(0, "sxmut run --no-suggest -j 1 -m integer-decrement --form f --no-prune");
    assert_contains(notes, "(1 by schemata, 1 by fork)");
    ck_assert_str_eq(verdicts(""), "killed timeout");
}

SLOW_TEST(an_alternative_keeps_the_indentation_of_its_text) {
    write_scratch("a.rkt", "#lang at-exp racket/base\n"
                           "(define (f) (cond [#f 0] [else @string-append{a\n"
                           "                                                b}]))\n"
                           "(module+ test (exit (if (equal? (f) \"a\\n  b\") 0 1)))\n");
    assert_contains(notes_of(0, "sxmut run --no-suggest -j 1 -m clause-drop --no-prune --index 0"),
                    "(1 by schemata)");
    ck_assert_str_eq(verdicts(""), "survived");
}
