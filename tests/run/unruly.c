/* Mutants that misbehave, and bytecode that would hide them. */
#include "support/runs.h"

#define NEGATE "sxmut run -m negate-conditionals --allow-write ../child "
#define CHILD_IS_GONE "! kill -0 $(cat child)"

static void assert_log_is_capped(const char *mutant) {
    const char *report = output_of("cd p; sxmut report %s", mutant);
    assert_contains(report, "bytes left out]");
    ck_assert_uint_lt(strlen(report), 40000);
}

SLOW_TEST(in_racket_each_gets_a_verdict_and_leaves_nothing) {
    write_scratch("p/a.rkt",
                  "#lang racket/base\n(require racket/system)\n(provide go)\n"
                  "(define (go on?)\n"
                  "  (if on? (system \"setsid sleep 1000 & echo $! >$CHILD\") 0)\n"
                  "  (if on? (parameterize-break #f (let spin () (spin))) 0)\n"
                  "  (if on? (let grow ([all null]) (grow (cons (make-bytes 9999999 1) all))) 0)\n"
                  "  (if on? (let talk () (write (make-string 999 #\\a)) (talk)) 0))\n");
    write_scratch("p/test.rkt", "#lang racket/base\n(require \"a.rkt\")\n(go #f)\n");
    output_of("export CHILD=$PWD/child; touch child; cd p;" NEGATE "--timeout 2 --memory 400");
    ck_assert_str_eq(verdicts("--from p/sxmut.out"), "survived timeout out-of-memory timeout");
    assert_log_is_capped("a.rkt 3");
    output_of("[ -s child ] && " CHILD_IS_GONE);
}

TEST(under_a_command_too) {
    write_scratch(
        "p/a.scm",
        "(define (go on?)\n"
        "  (if on? (system \"setsid sleep 1000 & echo $! >$CHILD\") 0)\n"
        "  (if on? (begin (sigaction SIGTERM SIG_IGN) (let spin () (spin))) 0)\n"
        "  (if on? (let grow ((all '())) (grow (cons (make-string 9999999 #\\a) all))) 0)\n"
        "  (if on? (let talk () (display (make-string 999 #\\a)) (talk)) 0))\n");
    write_scratch("p/test.scm", "(load-from-path \"a.scm\") (go #f)\n");
    output_of("export CHILD=$PWD/child; touch child; cd p;" NEGATE "--timeout 1 --memory 60" GUILE);
    ck_assert_str_eq(verdicts("--from p/sxmut.out"), "survived timeout out-of-memory timeout");
    assert_log_is_capped("a.scm 3");
    output_of("[ -s child ] && " CHILD_IS_GONE);
}

/* Sixteen at once take twice the cap by the clock, and each needs an eighth of it. */
SLOW_TEST(a_busy_processor_makes_no_timeout) {
    write_scratch("a.scm", "(define (f a) (list (< a 1) (< a 2) (< a 3) (< a 4)\n"
                           "                    (< a 5) (< a 6) (< a 7) (< a 8)))\n");
    write_scratch("test.scm", "(load-from-path \"a.scm\")\n"
                              "(while (< (get-internal-run-time)"
                              "          (/ internal-time-units-per-second 8)))\n");
    output_of("taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') " RUN "-j 16 --timeout 1" GUILE);
    ck_assert_str_eq(output_of("sqlite3 sxmut.out/results.db"
                               " 'SELECT status, count(*) FROM verdicts GROUP BY status'"),
                     "survived|16\n");
}

static const char *const ways[] = {"", "--runner command", "-- racket test.rkt"};

SLOW_TEST(a_fault_at_compile_time_is_no_kill_but_one_at_load_time_is) {
    write_scratch("a.rkt", "#lang racket/base\n(define-syntax-rule (take (a) b) b)\n"
                           "(take (void) 2)\n(add1 (car '(1)))\n");
    write_scratch("test.rkt", "#lang racket/base\n(require \"a.rkt\")\n");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        output_of("sxmut run -m swap-arguments,data-accessor-swap --no-prune --index 1- -j 1 %s",
                  ways[i]);
        ck_assert_str_eq(verdicts(""), "compile-error killed");
    }
}

SLOW_TEST(racket_bytecode_hides_no_mutant) {
    write_scratch("a.rkt", "#lang racket/base\n(provide next twice)\n(define (next n) (+ n 1))\n"
                           "(define-syntax-rule (twice n) (+ n n))\n");
    write_scratch("b.rkt", "#lang racket/base\n(require \"a.rkt\")\n(provide results)\n"
                           "(define (results) (list (next 1) (twice 3)))\n");
    write_scratch("test.rkt", "#lang racket/base\n(require \"b.rkt\")\n"
                              "(unless (equal? (results) '(2 6)) (error \"wrong\"))\n");
    output_of("raco make test.rkt; touch -d tomorrow compiled/*");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        output_of("sxmut run a.rkt -m arithmetic-op-swap --no-prune -j 1 %s", ways[i]);
        ck_assert_str_eq(verdicts(""), "killed killed");
    }
}

SLOW_TEST(nor_does_that_of_guile) {
    write_guile_project("p/");
    output_of("export XDG_CACHE_HOME=$PWD/cache; cd p; guile -L . test.scm;"
              "touch -d tomorrow $(find ../cache -name less.scm.go) &&" RUN GUILE);
    ck_assert_str_eq(verdicts("--from p/sxmut.out"), WEAK_VERDICTS);
}

SLOW_TEST(nor_that_of_chez_scheme) {
    write_scratch("less.sls", "(library (less) (export less?) (import (rnrs))\n"
                              "  (define (less? a b) (< a b)))\n");
    write_scratch("test.sps", "(import (rnrs) (less)) (assert (less? 1 2))\n");
    output_of(
        "scheme --compile-imported-libraries --program test.sps; touch -c -d tomorrow less.so;"
        "[ -e less.so ] &&" RUN "-- scheme --program test.sps");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}
