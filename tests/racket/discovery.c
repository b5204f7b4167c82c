/* Which files run as tests, and how. */
#include "racket/runs.h"

static void write_library(void) {
    write_scratch("less.rkt", BASE "(provide less?)\n(define (less? a b) (< a b))\n");
}

SLOW_TEST(a_file_is_a_test_if_it_runs_checks_or_the_program) {
    write_library();
    write_scratch("spec/common.rkt",
                  BASE "(require rackunit)\n(provide (rename-out [check-true so]))\n");
    write_scratch("spec/order.rkt",
                  BASE "(require \"common.rkt\" \"../less.rkt\")\n(so (less? 1 2))\n");
    write_scratch("manual.scrbl", "#lang at-exp racket/base\n@(require \"less.rkt\")\n"
                                  "@(when (less? 1 1) (error \"a tie\"))\n");
    write_scratch("tool.rkt", BASE "(require \"less.rkt\")\n(error \"usage: tool FILE\")\n");
    assert_contains(notes_of(0, RUN "less.rkt"),
                    "tool.rkt is not run: without any mutant it checks "
                    "nothing, and fails (usage: tool FILE)");
    ck_assert_str_eq(verdicts(""), "killed killed");
    output_of(RUN "less.rkt --exclude-test '*.scrbl'");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    assert_contains(notes_of(3, RUN "less.rkt --exclude-test spec"), "found no tests");
}

SLOW_TEST(the_settings_of_info_rkt_hold) {
    const char *runners[] = {"schemata", "command"};
    write_library();
    write_scratch("info.rkt",
                  "#lang info\n"
                  "(define test-command-line-arguments '((\"run.rkt\" (\"1\" \"a b\"))))\n"
                  "(define test-timeouts '((\"run.rkt\" 1)))\n"
                  "(define test-lock-names '((\"run.rkt\" \"port\")))\n");
    write_scratch("run.rkt", BASE
                  "(require \"less.rkt\")\n"
                  "(unless (equal? (current-command-line-arguments) #(\"1\" \"a b\")) (exit 1))\n"
                  "(unless (less? 1 2) (sleep 1.5))\n");
    for (size_t i = 0; i < COUNT_OF(runners); i++) {
        assert_contains(notes_of(0, RUN "less.rkt -j 2 --timeout 30 --runner %s", runners[i]),
                        "run.rkt asks for a lock, so trials take turns");
        ck_assert_str_eq(verdicts(""), "survived timeout");
    }
}

SLOW_TEST(a_first_run_names_the_packages_that_are_missing) {
    write_library();
    write_scratch("info.rkt",
                  "#lang info\n(define deps '(\"base\" [\"absent-lib\" #:version \"2\"]))\n");
    write_scratch("a-test.rkt", BASE "(require \"less.rkt\" absent/part)\n");
    write_scratch("b-test.rkt", BASE "(require \"less.rkt\" lacking)\n");
    assert_contains(notes_of(3, RUN "less.rkt"), "raco pkg install --auto absent-lib lacking\n");
}

TEST(a_racket_that_is_too_old_is_refused) {
    write_racket_project("p/");
    write_scratch("bin/racket", "#!/bin/sh\necho 'Welcome to Racket v7.9 [bc].'\n");
    assert_contains(notes_of(2, "chmod +x bin/racket; PATH=$PWD/bin:$PATH; cd p;" RUN),
                    "this is Racket 7.9, and sxmut needs 8.0 or later");
}

SLOW_TEST(a_mutant_of_the_projects_own_reader_takes_effect) {
    write_scratch("lang.rkt", BASE
                  "(module reader racket/base (provide (rename-out [go read-syntax]))\n"
                  "  (define (go name in) (read in)\n"
                  "    (datum->syntax #f `(module m racket/base ,(if (< 1 2) 0 '(exit 1))))))\n");
    write_scratch("a-test.rkt", "#reader (submod \"lang.rkt\" reader) x\n");
    output_of(RUN "lang.rkt --no-prune");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

/* Each file's test kills the second mutant of one function, as `raco test` would have it. */
SLOW_TEST(tests_are_found_where_the_text_does_not_show_them) {
    const char *runners[] = {"schemata", "command"};
    write_scratch("lib.rkt",
                  BASE "(provide (all-defined-out))\n(define (a) (< 1 2))\n(define (b) (< 1 2))\n"
                       "(define (c) (< 1 2))\n(define (d) (< 1 2))\n");
    write_scratch("made.rkt",
                  BASE "(require \"lib.rkt\" racket/include)\n(include \"part.txt\")\n");
    write_scratch("part.txt", "(module+ test (unless (a) (exit 1)))\n");
    write_scratch("main.rkt", BASE "(require \"sanity.rkt\")\n(module test racket/base)\n");
    write_scratch("sanity.rkt", BASE "(require \"lib.rkt\")\n(unless (b) (exit 1))\n");
    write_scratch(".hidden/c.rkt", BASE "(require \"../lib.rkt\")\n(unless (c) (exit 1))\n");
    write_scratch("test.rkt",
                  BASE "(require \"lib.rkt\" \"made.rkt\")\n"
                       "(plumber-add-flush! (current-plumber) (lambda (_) (or (d) (error 'd))))\n");
    for (size_t i = 0; i < COUNT_OF(runners); i++) {
        output_of(RUN "lib.rkt --index 1,3,5,7 --runner %s", runners[i]);
        ck_assert_str_eq(verdicts(""), "killed killed killed killed");
    }
}
