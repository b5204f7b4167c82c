/* Each way of writing tests, under each of the two runners. */
#include "racket/runs.h"

#define SIGN "(define (sign n) (if (< n 0) 'minus 'plus))\n(define (same n) (if n n 0))\n"
#define WENT_ON "(displayln (string-append \"went\" \" on\"))"

static void write_project(void) {
    write_scratch("a.rkt", BASE SIGN "(module+ test (require rackunit)\n"
                                     "  (check-equal? (same 1) 1)\n"
                                     "  (check-equal? (sign 1) 'plus)\n"
                                     "(test-begin " WENT_ON ") (exit 0))\n");
    write_scratch("b.rkt", BASE SIGN "(provide sign same)\n");
    write_scratch("tests/b-test.rkt",
                  BASE "(require rackunit rackunit/text-ui \"../b.rkt\")\n"
                       "(unless (file-exists? \"b-test.rkt\") (error \"in another folder\"))\n"
                       "(run-tests (test-suite \"all\" (test-equal? \"same\" (same 1) 1)\n"
                       "  (test-equal? \"sign\" (sign 1) 'plus)\n"
                       "  (test-case \"last\" " WENT_ON ")))\n");
    write_scratch("c.rkt", BASE SIGN "(require test-engine/racket-tests)\n"
                                     "(check-expect (same 1) 1)\n"
                                     "(check-expect (sign 1) 'plus)\n(test)\n");
    write_scratch("d.rkt", BASE SIGN
                  "(module+ main (error \"main is no test\"))\n"
                  "(module+ test (same 1) (when (eq? (sign 1) 'minus) (exit 3))\n" WENT_ON ")\n");
}

static void check_runner(const char *runner) {
    write_project();
    assert_contains(notes_of(0, FORCE "--runner %s", runner), format("(8 by %s)", runner));
    ck_assert_str_eq(verdicts(""),
                     "killed survived killed survived killed survived killed survived");
    ck_assert_str_eq(tests_in("killed_by"), "a.rkt:6\n\nsign\n\nc.rkt:6\n\n(top level)\n\n");
    assert_contains(log_of("a.rkt 1"), "went on");
    assert_contains(log_of("b.rkt 1"), "went on");
    assert_lacks(log_of("a.rkt 0"), "went on");
    assert_lacks(log_of("b.rkt 0"), "went on");
}

SLOW_TEST(fork_sees_each_failure_and_stops_there) { check_runner("fork"); }
SLOW_TEST(schemata_does_too) { check_runner("schemata"); }

SLOW_TEST(fork_compiles_callers_again_for_a_default_or_a_macro) {
    write_scratch("a.rkt", BASE "(provide pad twice)\n"
                                "(define (pad #:width [width 5]) width)\n"
                                "(define-syntax-rule (twice n) (* n 2))\n");
    write_scratch("test.rkt", BASE "(require \"a.rkt\")\n"
                                   "(unless (and (= (pad) 5) (= (twice 4) 8)) (exit 1))\n");
    assert_contains(notes_of(0, "sxmut run -j 1 -m integer-decrement --no-prune --runner fork"),
                    "(2 by fork)");
    ck_assert_str_eq(verdicts(""), "killed killed");
}

SLOW_TEST(tests_may_make_links_and_find_no_file_of_an_earlier_trial) {
    write_scratch("a.rkt", BASE "(provide go)\n"
                                "(define (go on?)\n"
                                "  (if on? (make-directory \"litter\") 0)\n"
                                "  (if on? 1 0) (void))\n");
    write_scratch("test.rkt", BASE "(require \"a.rkt\")\n"
                                   "(when (directory-exists? \"litter\") (exit 1))\n"
                                   "(make-file-or-directory-link \"a.rkt\" \"link\")\n(go #f)\n");
    assert_contains(notes_of(0, FORCE "--no-prune"), "(2 by schemata)");
    ck_assert_str_eq(verdicts(""), "survived survived");
}

SLOW_TEST(a_teaching_language_has_coverage_and_type_errors_need_no_run) {
    write_scratch("a.rkt", "#lang htdp/bsl\n(define (sign n) (if (< n 0) -1 1))\n"
                           "(define (unused n) (if (< n 0) -1 1))\n(check-expect (sign 1) 1)\n");
    write_scratch("b.rkt", "#lang typed/racket/base\n(: size (-> (U String Integer) Integer))\n"
                           "(define (size x)\n"
                           "  (if (string? x) (string-length x) (if (< x 0) 0 x)))\n"
                           "(module+ test (unless (= (size 2) 2) (exit 1)))\n");
    assert_contains(notes_of(0, FORCE "--no-prune"), "(4 by schemata)");
    ck_assert_str_eq(verdicts(""), "killed no-coverage compile-error killed");
    ck_assert_str_eq(tests_in("killed_by"), "a.rkt:4\n\n\n(top level)\n");
}

static const char *const runners[] = {"schemata", "command"};

/* Where Racket is too old to have that library, one with the same two functions stands in. */
SLOW_TEST(a_failure_in_the_log_of_raco_testing_kills) {
    write_racket_project("p/");
    write_scratch("lib/raco/testing.rkt",
                  BASE "(provide test-log! test-report)\n(define failures 0)\n"
                       "(define (test-log! ok?) (unless ok? (set! failures (add1 "
                       "failures))))\n(define (test-report) (cons failures 1))\n");
    write_scratch("p/test.rkt",
                  BASE "(require raco/testing \"less.rkt\")\n(test-log! (less? 1 2))\n");
    for (size_t i = 0; i < COUNT_OF(runners); i++) {
        output_of("racket -l raco/testing || export PLTCOLLECTS=$PWD/lib:; cd p;" RUN
                  "-j 1 --runner %s",
                  runners[i]);
        ck_assert_str_eq(verdicts("--from p/sxmut.out"), WEAK_VERDICTS);
    }
}

SLOW_TEST(a_racket_without_any_package_will_do) {
    write_racket_project("p/");
    output_of(
        "mkdir config; racket -e '(write (hash-set (file->value (build-path (find-system-path "
        "(quote config-dir)) \"config.rktd\")) (quote links-file) \"none\"))' >config/config.rktd");
    for (size_t i = 0; i < COUNT_OF(runners); i++) {
        assert_contains(notes_of(0,
                                 "export PLTCONFIGDIR=$PWD/config XDG_CACHE_HOME=$PWD/cache; cd p; "
                                 "! racket -l rackunit &&" RUN "-j 1 --runner %s",
                                 runners[i]),
                        format("(2 by %s)", runners[i]));
        ck_assert_str_eq(verdicts("--from p/sxmut.out"), WEAK_VERDICTS);
    }
}
