/* Why a mutant survives, as told by comparing its value with the original's. */
#include "racket/runs.h"

/* The last test fails if an effect is repeated. */
SLOW_TEST(each_survivor_has_its_cause) {
    write_scratch("a.rkt", BASE "(provide (all-defined-out))\n(define calls (box 0))\n"
                                "(define (same n) (if (< n 10) (+ n 1) 0))\n"
                                "(define (unchecked n) (if (< n 10) (+ n 1) 0))\n"
                                "(define (unreached n) (if (< n 10) (+ n 1) 0))\n"
                                "(define (count!) (set-box! calls (+ (unbox calls) 1)) #t)\n"
                                "(define (counts n) (if (count!) n 0))\n");
    write_scratch("test.rkt", BASE "(require rackunit \"a.rkt\")\n"
                                   "(test-equal? \"exact\" (list (same 1) (unchecked 1)) '(2 2))\n"
                                   "(test-pred \"loose\" number? (unchecked 20))\n"
                                   "(test-equal? \"once\" (counts 1) 1)\n"
                                   "(check-true (<= (unbox calls) 1))\n");
    output_of(FORCE "--no-suggest");
    ck_assert_str_eq(verdicts(""), "survived survived no-coverage survived");
    ck_assert_str_eq(output_of("sxmut report --format jsonl | jq -r '.cause // empty'"),
                     "same-value\nnot-checked\nnot-reached\nunknown\n");
    ck_assert_str_eq(tests_in("differs_in"), "\nloose\n\n\n");
}
