/* `sxmut suggest`, judged by `git apply`, `raco test` and a second run. */
#include "racket/runs.h"

#define F "(define (f n) (if (< n 10) (+ n 1) (* n 2)))\n"
#define LIBRARY BASE "(provide (all-defined-out))\n"
#define TESTS BASE "(require rackunit \"a.rkt\")\n"

/* Gives the patch, after which the tests pass and detect every mutant. */
static const char *patch_that_kills_all(void) {
    output_of(FORCE "&& git init -q && git add '*.rkt'");
    const char *patch = output_of("sxmut suggest --format diff | tee patch");
    output_of("git diff --quiet && git apply patch && raco test -q *.rkt && " FORCE);
    assert_lacks(verdicts(""), "survived");
    assert_lacks(verdicts(""), "no-coverage");
    return patch;
}

SLOW_TEST(checks_follow_the_style_of_their_file) {
    write_scratch("a.rkt", LIBRARY F);
    write_scratch("a-test.rkt", "#lang racket/base\r\n(require rackunit \"a.rkt\")\r\n"
                                "(test-equal? \"é\" (f 1) 2) ; the end");
    write_scratch("inside.rkt", LIBRARY "(module+ test\n  (require rackunit)\n"
                                        "  (for ([n '(1)]) (check-equal? (g n) 0)))\n"
                                        "(define (g n) (if (< n 10) 0 (sqrt (+ n 0.1))))\n");
    write_scratch("unloaded.rkt", LIBRARY F);
    const char *patch = patch_that_kills_all();
    assert_contains(patch, "; the end\r\n+\r\n+(test-equal? \"f, case 1\" (f ");
    assert_contains(patch, "+  (check-= (g ");
    assert_contains(patch, "+(module+ test\n+  (require rackunit)\n+  (check-equal? (f ");
}

SLOW_TEST(a_student_gets_checks_with_lists_and_inexact_numbers) {
    write_scratch("a.rkt", "#lang htdp/bsl\n"
                           "(define (root l) (if (empty? l) 0 (sqrt (+ 1/7 (first l)))))\n"
                           "(check-expect (root '()) 0)\n");
    assert_contains(patch_that_kills_all(), "+(check-within (root (list ");
}

SLOW_TEST(a_mutant_that_moves_the_checks_is_still_credited) {
    write_scratch("a.rkt", BASE "(define-syntax-rule (sign n) (if (<\n n\n 10) 0 1))\n"
                                "(provide f)\n(define (f n) (sign n))\n"
                                "(module+ test (require rackunit) (check-equal? (f 1) 0))\n");
    assert_contains(patch_that_kills_all(), "(check-equal? (f 10) 1)");
}

SLOW_TEST(tests_that_use_futures_do_not_stop_a_search) {
    write_scratch("a.rkt", LIBRARY F);
    write_scratch("test.rkt", TESTS "(require racket/future)\n"
                                    "(check-equal? (for/async ([n 99]) (f 1)) (void))\n");
    assert_contains(patch_that_kills_all(), "+(check-equal? (f ");
}

/* No check may have an effect, or rest on luck, and such code does not cost the others theirs. */
SLOW_TEST(wild_code_gets_no_check) {
    write_scratch("a.rkt",
                  LIBRARY "(require ffi/unsafe)\n"
                          "(define (save n) (if (< n 10) 0 (port? (open-output-file \"made\"))))\n"
                          "(define c-mkdir (get-ffi-obj \"mkdir\" #f (_fun _path _int -> _int)))\n"
                          "(define (make n) (if (< n 10) 0 (integer? (c-mkdir \"made\" 448))))\n"
                          "(define (luck n) (if (< n 10) 0 (zero? (random 100))))\n" F);
    write_scratch("test.rkt", TESTS "(check-equal? (list (save 1) (make 1) (luck 1)) '(0 0 0))\n"
                                    "(check-equal? (f 1) 2)\n");
    output_of(FORCE);
    outcome found = shell("sxmut suggest --format jsonl");
    assert_contains(found.out, "\"form\":\"f\"");
    assert_contains(found.err, "were left out, as one passed a cap or had an effect");
    assert_contains(found.err, "1 check kills 1 of the 4 undetected mutants");
}

SLOW_TEST(a_search_repeats_and_tells_what_has_changed_since_the_run) {
    write_scratch("a.rkt", LIBRARY F);
    write_scratch("test.rkt", TESTS "(check-equal? (f 1) 2)\n");
    assert_contains(notes_of(2, "sxmut suggest"), "holds no results");
    output_of(FORCE "--test test.rkt --out other");
    const char *first = output_of("sxmut suggest --from other");
    assert_contains(first, "(check-equal? (f ");
    ck_assert_str_eq(output_of("sxmut suggest a.rkt --from other"), first);
    assert_contains(notes_of(0, "echo '(check-true #f)' >> test.rkt; sxmut suggest --from other"),
                    "test.rkt: it fails without any new check");
    assert_contains(notes_of(2, "echo >> a.rkt; sxmut suggest --from other"),
                    "`a.rkt` has changed since the run");
}
