/* The budget of steps. */
#include "racket/runs.h"

static void write_project(void) {
    write_scratch("a.rkt",
                  BASE "(define (count n) (for/fold ([odd 0]) ([i (in-range n)]) (- 1 odd)))\n"
                       "(define (spins on?) (if on? (let spin ([n 7]) (spin (- 1 n))) 0))\n"
                       "(define (crawls on?) (count (if on? 180000000 2000000)))\n"
                       "(define (naps on?) (if on? (for ([i 600]) (sleep 0.0001)) 0))\n"
                       "(define (waits on?) (if on? (sync never-evt) 0))\n"
                       "(module+ test (require rackunit)\n"
                       "  (for ([go (list spins crawls naps waits)])\n"
                       "    (test-case (symbol->string (object-name go)) (go #f))))\n");
}

SLOW_TEST(an_endless_loop_runs_out_of_steps_and_a_slow_mutant_does_not) {
    write_project();
    output_of(FORCE);
    ck_assert_str_eq(verdicts(""), "timeout survived survived timeout");
    assert_contains(log_of("a.rkt 0"), "out of steps");
    assert_lacks(log_of("a.rkt 3"), "out of steps");
}

SLOW_TEST(with_a_timeout_the_clock_alone_decides) {
    write_project();
    output_of(FORCE "--form spins --timeout 1");
    ck_assert_str_eq(verdicts(""), "timeout");
    assert_lacks(log_of("a.rkt 0"), "out of steps");
}
