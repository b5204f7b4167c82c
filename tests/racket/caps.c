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
