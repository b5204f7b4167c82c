/* Which tests run for a mutant, and what is recorded of them. */
#include "racket/runs.h"

#define TESTS BASE "(require rackunit \"a.rkt\")\n"

SLOW_TEST(only_files_that_reach_a_mutant_run_the_likeliest_first) {
    write_scratch("a.rkt", BASE "(provide f)\n(define (f on?) (if on? 1 0) (if on? 1 0))\n");
    write_scratch("far-test.rkt", TESTS "(displayln 'from-far)\n");
    write_scratch("few-test.rkt", TESTS "(displayln 'from-few)\n(test-eq? \"one\" (f #f) 0)\n");
    write_scratch("many-test.rkt", TESTS "(test-eq? \"two\" (f #f) 0)\n"
                                         "(test-eq? \"three\" (f #f) 0)\n");
    output_of(FORCE "--no-prune");
    ck_assert_str_eq(verdicts(""), "survived killed");
    ck_assert_str_eq(tests_in("killed_by"), "\ntwo\n");
    assert_contains(log_of("a.rkt 0"), "from-few");
    assert_lacks(log_of("a.rkt 0"), "from-far");
    assert_lacks(log_of("a.rkt 1"), "from-few");
}

SLOW_TEST(tests_that_reach_a_mutant_go_first_alone_if_they_can) {
    write_scratch("a.rkt", BASE "(provide (all-defined-out))\n(define spoilt (box #f))\n"
                                "(define (plain on?) (if on? 1 0))\n"
                                "(define (spoils on?) (if on? (set-box! spoilt #t) 0) 0)\n"
                                "(define (relies on?) (if on? 1 0) 0)\n");
    write_scratch("test.rkt",
                  TESTS "(define ready? #f)\n"
                        "(test-case \"slow\" (displayln 'from-slow) (sleep 1) (set! ready? #t))\n"
                        "(test-eq? \"plain\" (plain #f) 0)\n"
                        "(test-eq? \"spoils\" (spoils #f) 0)\n"
                        "(test-true \"relies\" (and (zero? (relies #f)) ready?))\n"
                        "(test-false \"looks\" (unbox spoilt))\n");
    output_of(FORCE "--no-prune");
    ck_assert_str_eq(verdicts(""), "killed killed survived");
    ck_assert_str_eq(tests_in("killed_by"), "plain\nlooks\n\n");
    assert_lacks(log_of("a.rkt 0"), "from-slow");
    assert_lacks(log_of("a.rkt 2"), "FAILURE");
}

SLOW_TEST(a_matrix_has_every_killer_also_past_a_hang) {
    write_scratch("a.rkt",
                  BASE "(provide f g)\n(define (f n) (if (zero? n) 1 n))\n"
                       "(define (g n) (if (zero? n) (let spin () (if (= n 2) (spin) 9)) n))\n");
    write_scratch("test.rkt",
                  TESTS "(require rackunit/text-ui)\n"
                        "(test-eq? \"f1\" (f 1) 1)\n(test-eq? \"f2\" (f 2) 2)\n"
                        "(test-eq? \"g2\" (g 2) 2)\n"
                        "(run-tests (test-suite \"all\" (test-eq? \"g2 again\" (g 2) 2)\n"
                        "  (test-eq? \"f3\" (f 3) 3) (test-eq? \"g3\" (g 3) 3)))\n");
    output_of(FORCE "--matrix");
    ck_assert_str_eq(verdicts(""), "killed timeout no-coverage");
    ck_assert_str_eq(tests_in("killed_by"), "f2,f3\ng2,g2 again,g3\n\n");
    ck_assert_str_eq(tests_in("reached_by"), "f1,f2,f3\ng2,g2 again,g3\n\n");
}
