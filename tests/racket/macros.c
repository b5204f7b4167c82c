/* Switches under the project's own macros and in their templates, and mutants of the macros. */
#include "racket/runs.h"

#define SYNTAX BASE "(require (for-syntax racket/base))\n(provide (all-defined-out))\n"

/* `shown` keeps its operand's text, and `into` adds an operand to its second. */
SLOW_TEST(the_expander_shows_the_expressions_under_an_unknown_form) {
    write_scratch("forms.rkt",
                  SYNTAX "(define-syntax-rule (def name (x) body) (define (name x) body))\n"
                         "(define-syntax-rule (shown name e) (define name (cons 'e e)))\n"
                         "(define-syntax (into stx) (syntax-case stx ()\n"
                         "  [(_ x call) (datum->syntax #'call `(,@(syntax-e #'call) ,#'x)\n"
                         "                             #'call #'call)]))\n");
    write_scratch("a.rkt", BASE "(require \"forms.rkt\")\n"
                                "(def small? (n) (< n 1))\n"
                                "(def unused? (n) (< n 1))\n"
                                "(shown pair (< 2 1))\n"
                                "(def below? (n) (into n (< 1)))\n"
                                "(module+ test\n"
                                "  (unless (and (small? 0) (not (below? 1))\n"
                                "               (equal? pair '((< 2 1) . #f))) (exit 1)))\n");
    const char *notes = notes_of(0, RUN "-j 1 --no-prune a.rkt");
    assert_contains(notes, "(4 by schemata, 4 by fork)");
    ck_assert_str_eq(verdicts(""),
                     "survived killed no-coverage no-coverage killed killed killed survived");
}

SLOW_TEST(a_switch_in_a_template_serves_every_use) {
    write_scratch("a.rkt", SYNTAX "(define-syntax-rule (low? e) (< e 1))\n"
                                  "(define-syntax (late? stx) #`(< #,(cadr (syntax-e stx)) 1))\n"
                                  "(define-syntax-rule (evaluated? e) (< e 1))\n"
                                  "(define-syntax-rule (unused? e) (< e 1))\n");
    write_scratch("test.rkt",
                  BASE "(require \"a.rkt\")\n(define-namespace-anchor here)\n"
                       "(unless (and (low? (if (low? 0) 0 1)) (not (late? 1))\n"
                       "             (eval '(evaluated? 0) (namespace-anchor->namespace here)))\n"
                       "  (exit 1))\n");
    const char *notes = notes_of(0, RUN "-j 1 --no-prune a.rkt");
    assert_contains(notes, "(2 by schemata, 6 by fork)");
    assert_contains(notes, "6 of those by fork are in compile-time code");
    ck_assert_str_eq(verdicts(""),
                     "survived killed killed survived survived killed no-coverage no-coverage");
}

SLOW_TEST(a_template_that_is_no_expression_loses_its_switch) {
    write_scratch("a.rkt", SYNTAX "(require racket/match)\n(define (id n) (if (zero? n) 0 n))\n"
                                  "(define-match-expander both\n"
                                  "  (syntax-rules () [(_ a b) (cons a b)]))\n");
    write_scratch("test.rkt", BASE "(require racket/match \"a.rkt\")\n"
                                   "(match (cons 0 (id 1)) [(both a b) (exit (abs (- b a 1)))])\n");
    const char *notes =
        notes_of(0, "sxmut run --no-suggest -j 1 -m force-conditionals,swap-arguments a.rkt");
    assert_contains(notes, "do not pass with switches inside macros");
    assert_lacks(notes, "by command");
    assert_contains(verdicts(""), "killed");
}

/* A module says so when it is compiled. */
SLOW_TEST(a_mutant_of_a_macro_compiles_only_its_users_up_to_the_first_that_fails) {
    write_scratch("a.rkt", SYNTAX "(define-syntax (size stx) (if (zero? 1) #'1 #'2))\n");
    const char *tests[][2] = {
        {"idle", "#t"}, {"short", "(= (size) 2)"}, {"longer", "(= 2 (size) 2)"}};
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        write_scratch(format("%s-test.rkt", tests[i][0]),
                      format(SYNTAX
                             "(require \"a.rkt\")\n(unless %s (exit 1))\n"
                             "(define-syntax (say stx) (displayln 'from-%s) #'(void)) (say)\n",
                             tests[i][1], tests[i][0]));
    output_of(FORCE "--no-prune a.rkt");
    ck_assert_str_eq(verdicts(""), "killed");
    const char *log = log_of("a.rkt 0");
    assert_contains(log, "from-short");
    assert_lacks(log, "from-idle");
    assert_lacks(log, "from-longer");
}

SLOW_TEST(a_macro_that_looks_at_its_operand_sees_the_mutant) {
    write_scratch("forms.rkt", SYNTAX
                  "(define-syntax (told stx) (syntax-case stx () [(_ name e)\n"
                  "  #`(define name (cons e #,(format \"~a\" (syntax->datum #'e))))]))\n"
                  "(define-syntax ranked (syntax-rules (<=)\n"
                  "  [(_ name (<= a b)) (define name 'special)] [(_ name e) (define name e)]))\n");
    write_scratch("a.rkt",
                  BASE "(require \"forms.rkt\")\n(told one (> 2 1))\n(ranked two (< 1 2))\n"
                       "(module+ test\n"
                       "  (exit (if (and (regexp-match? \"> 2\" (cdr one)) (eq? two #t)) 0 1)))\n");
    output_of(RUN "-j 1 --no-prune a.rkt");
    ck_assert_str_eq(verdicts(""), "killed killed killed killed");
}
