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

/* Alone, the second test would kill the first mutant. */
SLOW_TEST(a_test_meets_a_mutant_in_the_state_that_those_before_it_left) {
    write_scratch("a.rkt",
                  BASE "(provide (all-defined-out))\n(define samples (box '()))\n"
                       "(define (latest) (if (pair? (unbox samples)) (car (unbox samples)) 0))\n"
                       "(define (spoils on?) (if on? (set-box! samples #f) 0) 0)\n");
    write_scratch("test.rkt", TESTS "(test-case \"slow\" (sleep 0.2) (set-box! samples '(1)))\n"
                                    "(test-pred \"latest\" number? (latest))\n"
                                    "(test-eq? \"spoils\" (spoils #f) 0)\n"
                                    "(test-not-false \"looks\" (unbox samples))\n");
    output_of(FORCE "--no-prune");
    ck_assert_str_eq(verdicts(""), "survived killed");
    ck_assert_str_eq(tests_in("killed_by"), "\nlooks\n");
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
