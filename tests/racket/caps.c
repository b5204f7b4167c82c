/* The cap of each test. */
#include "racket/runs.h"

/* A mutant of `crawls` takes far longer than the original, but less than the cap. */
static void write_project(void) {
    write_scratch("a.rkt",
                  BASE "(define (spins on?) (if on? (let spin ([n 7]) (spin (- 1 n))) 0))\n"
                       "(define (crawls on?) (if on? (sleep 0.4) 0))\n"
                       "(define (waits on?) (if on? (sync never-evt) 0))\n"
                       "(module+ test (require rackunit)\n"
                       "  (for ([go (list spins crawls waits)])\n"
                       "    (test-case (symbol->string (object-name go)) (go #f))))\n");
}

SLOW_TEST(a_hang_passes_the_cap_of_its_test_and_a_slow_mutant_survives) {
    const char *ways[] = {"", "--runner command -j 2"};
    write_project();
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        output_of("sxmut run -m force-conditionals %s", ways[i]);
        ck_assert_str_eq(verdicts(""), "timeout survived timeout");
        ck_assert_str_eq(tests_in("killed_by"), "spins\n\nwaits\n");
    }
}

SLOW_TEST(with_a_timeout_no_test_has_a_cap_of_its_own) {
    write_project();
    output_of("sed -i s/0.4/1.3/ a.rkt;" FORCE "--form crawls --timeout 20");
    ck_assert_str_eq(verdicts(""), "survived");
}

/* Each mutant first sleeps, so that its switch is slow and its loop is watched. */
SLOW_TEST(a_loop_is_endless_once_its_state_repeats_unless_something_else_can_end_it) {
    write_scratch(
        "a.rkt",
        BASE "(define (flip n) (- 1 n))\n"
             "(define (cycles) (do ([n 7 (flip n)] [all '() (cons n all)]) ((= n 2) all)))\n"
             "(define (counts) (let loop ([n 0] [m 0]) (and (< m 300000) (loop n (+ m 1)))))\n"
             "(define cell (box 0))\n"
             "(define (bump!) (set-box! cell (+ (unbox cell) 1)) (< (unbox cell) 300000))\n"
             "(define (bumps) (let loop () (and (bump!) (loop))))\n"
             "(define (waits) (define done? #f) (thread (lambda () (sleep 0.2) (set! done? #t)))\n"
             "  (let loop () (or done? (loop))))\n"
             "(define (later go) (sleep 0.3) (go))\n"
             "(define (try on?) (if on? (later cycles) 0) (if on? (later counts) 0)\n"
             "  (if on? (later bumps) 0) (if on? (later waits) 0))\n"
             "(module+ test (try #f))\n");
    output_of(FORCE "--form try");
    ck_assert_str_eq(verdicts(""), "timeout survived survived survived");
    assert_contains(output_of("sqlite3 sxmut.out/results.db 'SELECT log FROM verdicts'"),
                    "a loop repeats its state");
}
