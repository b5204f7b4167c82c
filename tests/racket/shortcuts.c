/* What a trial need not run: what comes before a checkpoint, and files in which no value differs.
 */
#include <stdlib.h>

#include "racket/runs.h"

/* Counts the verdicts whose log has the word, and whose status fits the pattern. */
static const char *logs_with(const char *word, const char *status) {
    return output_of("sqlite3 sxmut.out/results.db \"SELECT count(*) FROM verdicts"
                     " WHERE instr(CAST(log AS TEXT), '%s') AND status GLOB '%s'\"",
                     word, status);
}

/* Each survivor takes longer than the test allows between its start and its end. */
SLOW_TEST(a_fork_of_a_checkpoint_goes_on_in_the_same_files_and_at_the_same_time) {
    write_scratch("a.rkt", BASE "(provide f)\n(define (f on?) (if on? (void) 0) (if on? (void) 0)\n"
                                "  (if on? (void) 0) (if on? 1 0))\n");
    write_scratch("data", "one two");
    write_scratch("test.rkt",
                  BASE "(require \"a.rkt\")\n(define in (open-input-file \"data\"))\n"
                       "(file-stream-buffer-mode in 'none)\n"
                       "(displayln (read in)) (sleep 0.05) (for ([i 20000000]) i)\n"
                       "(define start (current-inexact-milliseconds))\n"
                       "(define used (current-process-milliseconds))\n(define value (f #f))\n"
                       "(when (< (current-process-milliseconds) used) (exit 1))\n"
                       "(define spent (- (current-inexact-milliseconds) start))\n"
                       "(unless (and (eq? (read in) 'two) (< spent 500)) (exit 1))\n"
                       "(sleep 0.3) (exit value)\n");
    output_of(FORCE "--no-prune a.rkt");
    ck_assert_str_eq(verdicts(""), "survived survived survived killed");
    ck_assert_str_eq(logs_with("one", "*"), "1\n");
}

/* Each copy of `same` gives the original's values. `kept` gives an equal list, but not the same.
 * Three others run when the body around them does not. */
SLOW_TEST(a_file_in_which_the_value_never_differs_is_not_run) {
    buffer program = {0};
    put_string(&program, BASE "(provide (all-defined-out))\n"
                              "(define (kept l) (if (null? l) (list 1) l))\n"
                              "(define (spins n) (if (< n 0) (spins n) n))\n");
    put_string(&program,
               "(define (given n [v (if (< n 0) 1 2)]) v)\n"
               "(define (inner n) (define (f) (if (< n 0) 1 2)) f)\n"
               "(define (looped n) (let f ([go? #f]) (cond [go? (if (< n 0) 1 2)] [else f])))\n");
    for (int i = 0; i < 8; i++)
        put_format(&program, "(define (same%d n) (if (< n 10) (list n) 0))\n", i);
    write_scratch("a.rkt", buffer_text(&program).bytes);
    write_scratch("test.rkt",
                  BASE "(require \"a.rkt\")\n(define one (list 1))\n"
                       "(for ([f (list same0 same1 same2 same3 same4 same5 same6 same7)])\n"
                       "  (f 1))\n(displayln 'has-run)\n"
                       "(unless (eq? (kept one) one) (exit 1))\n(spins 1)\n"
                       "(exit (- 6 (given 1) ((inner 1)) ((looped 1) #t)))\n");
    output_of(FORCE "a.rkt");
    ck_assert_str_eq(
        verdicts(""),
        "killed timeout killed killed killed killed survived survived survived survived survived "
        "survived survived survived");
    ck_assert_str_eq(output_of("sxmut report --format jsonl | grep -c same-value"), "8\n");
    ck_assert_int_le(strtol(logs_with("has-run", "survived"), NULL, 10), 6);
}

SLOW_TEST(files_run_apart_unless_one_uses_what_another_writes) {
    write_scratch("a.rkt", BASE "(provide f)\n(define (f on?) (if on? 1 0))\n");
    write_scratch("a-test.rkt",
                  BASE "(displayln 'from-writer) (with-output-to-file \"left\" void)\n");
    write_scratch("b-test.rkt", BASE "(require \"a.rkt\")\n(void (f #f))\n");
    output_of(FORCE "--test a-test.rkt --test b-test.rkt");
    ck_assert_str_eq(logs_with("from-writer", "*"), "0\n");
    output_of("echo '(unless (file-exists? \"left\") (exit 1))' >>b-test.rkt;" FORCE
              "--test a-test.rkt --test b-test.rkt");
    ck_assert_str_eq(verdicts(""), "survived");
}

SLOW_TEST(the_same_holds_for_what_a_process_writes) {
    write_scratch("a.rkt", BASE "(provide f)\n(define (f on?) (if on? 1 0))\n");
    write_scratch("a-test.rkt", BASE "(require racket/system)\n(system \"touch left\")\n");
    write_scratch("b-test.rkt", BASE "(require \"a.rkt\")\n(void (f #f))\n");
    write_scratch("c-test.rkt", BASE "(displayln 'from-idle)\n");
    output_of(FORCE);
    ck_assert_str_eq(logs_with("from-idle", "*"), "0\n");
    output_of("echo '(unless (file-exists? \"left\") (exit 1))' >>b-test.rkt;" FORCE);
    ck_assert_str_eq(verdicts(""), "survived");
    ck_assert_str_eq(logs_with("from-idle", "*"), "1\n");
}
