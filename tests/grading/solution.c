/* --each-test: students' tests against a solution in Racket. */
#include "support/runs.h"

#define BSL "#lang htdp/bsl\n"
#define RACKUNIT "#lang racket/base\n(require rackunit)\n"
#define GRADE RUN "solution.rkt --each-test --test 'class/*' --timeout 2 "
#define ROWS "sxmut report --format csv | tail -n +2 | cut -d, -f1,3,4,13-"

static void write_teaching_class(void) {
    write_scratch("solution.rkt", BSL "(require 2htdp/image)\n"
                                      "(define ROCKET (rectangle 4 6 \"solid\" \"black\"))\n"
                                      "(check-expect (landed? 6) #false)\n"
                                      "(define (landed? secret) (> secret (image-height ROCKET)))\n"
                                      "(define (low? secret) (< secret 3))\n");
    output_of("mkdir class wrong; cp \"$ROOT/tests/grading/rocket.wxme\" 'class/a <b>.txt';"
              "sed 's/(> secret/(= 1 secret/' solution.rkt >wrong/equal.rkt");
    write_scratch("class/cut.rkt", BSL "(check-expect (low? 1)\n");
    write_scratch("class/idle.rkt", BSL "(define (low? n) #true)\n(low? 1)\n");
    write_scratch("class/isl-test.rkt",
                  "\xEF\xBB\xBF#lang htdp/isl\r\n; sxmut: skip-file\r\n(define (low? n) 0)\r\n"
                  "(check-expect (map low? (list 2 3)) (list #true #false))\r\n"
                  "(check-expect (landed? 6) #true)");
    write_scratch("class/loop.rkt", BSL "(define (spin n) (spin n))\n(check-expect (spin 1) 1)\n");
    write_scratch("class/typo.rkt", BSL "(define (mine n) (lw? n))\n");
}

SLOW_TEST(each_one_file_submission_gets_a_true_row_and_a_safe_page) {
    write_teaching_class();
    notes_of(3, GRADE "--faulty 'wrong/*'");
    ck_assert_str_eq(output_of(ROWS),
                     "class/a <b>.txt,2,3,,3,1\n"
                     "class/cut.rkt,,,does not compile (cut.rkt:2: this `(` is never closed: "
                     "expected `)` before the end of the file),,\n"
                     "class/idle.rkt,,,no tests,,\n"
                     "class/isl-test.rkt,2,3,,1,1\n"
                     "class/loop.rkt,,,never ends (loop.rkt:3),,\n"
                     "class/typo.rkt,,,does not compile (typo.rkt:2: lw?: this function is not "
                     "defined),,\n");
    ck_assert_str_eq(output_of("cd sxmut.out/each; grep -rl secret; ls class/isl-test.rkt"),
                     "report.html\n");
    ck_assert_str_eq(verdicts("--from sxmut.out/each/class/isl-test.rkt"),
                     "no-coverage no-coverage killed killed survived");
    output_of("for name in isl-test typo; do sxmut report --format gradescope"
              " --from sxmut.out/each/class/$name.rkt >$name.json; done;"
              "node \"$ROOT/tests/report/browser/class.js\"");

    write_scratch("class/isl-test.rkt", "(");
    assert_contains(notes_of(3, GRADE "--faulty 'wrong/*'"), "graded 1 against 5 mutants");
    assert_contains(notes_of(3, "sxmut report --from sxmut.out/each/class/isl-test.rkt"),
                    "does not compile");
    assert_contains(notes_of(2, "sxmut run solution.rkt --out sxmut.out/each/class/idle.rkt"),
                    "is a student's folder");
}

/* The mutants of `limit` die as it loads, and `down` never ends with its second. */
static void write_rackunit_class(void) {
    write_scratch("solution.rkt",
                  RACKUNIT "(provide low? down)\n"
                           "(define limit (if (< 1 1) (error 'no) 3))\n"
                           "(define (low? secret) (displayln 'secret) (< secret limit))\n"
                           "(define (down n) (if (< n 0) n (down (- n 1))))\n"
                           "(check-false (low? 3))\n");
    write_scratch("class/idle.rkt", RACKUNIT "(require \"../solution.rkt\")\n(check-equal? 1 1)\n"
                                             "(down 0)\n");
    write_scratch("class/folder/data", "3");
    write_scratch("class/folder/tests.rkt",
                  RACKUNIT "(module+ test\n"
                           "  (test-case \"wrong\" (check-true (low? 9)))\n"
                           "  (check-false (low? (call-with-input-file \"data\" read)))\n"
                           "  (check-false (file-exists? \"left\")) (open-output-file \"left\")\n"
                           "  (check-equal? (down 0) -1))\n");
    write_scratch("class/hand.rkt", "#lang racket/base\n(exit (if (low? 2) 0 1))\n");
    write_scratch("class/macro.rkt", "#lang racket/base\n(require (for-syntax racket/base))\n"
                                     "(define-syntax (m s) (raise-syntax-error #f (string-append "
                                     "\"sec\" \"ret\") s))\n(m)\n");
    write_scratch("class/nosy.rkt", RACKUNIT "(check-true (file-exists? \"hand.rkt\"))\n");
}

SLOW_TEST(only_a_students_own_checks_earn_credit) {
    write_rackunit_class();
    notes_of(3, GRADE "-j 1");
    ck_assert_str_eq(output_of(ROWS),
                     "class/folder,3,2,,3,1\n"
                     "class/hand.rkt,1,4,,1,0\n"
                     "class/idle.rkt,0,5,,1,0\n"
                     "class/macro.rkt,,,does not compile (macro.rkt:4: m: secret),,\n"
                     "class/nosy.rkt,,,every test fails (nosy.rkt:3),,\n");
    ck_assert_str_eq(verdicts("--from sxmut.out/each/class/folder"),
                     "survived killed survived killed timeout");
    ck_assert_str_eq(output_of("grep -rl secret sxmut.out/each; true"), "");
}

TEST(wrong_solutions_need_a_solution_in_racket) {
    write_guile_project("");
    assert_contains(notes_of(2, RUN "--faulty x"), "--faulty needs --each-test");
    assert_contains(notes_of(2, RUN "less.scm --each-test --test test.scm --faulty x"),
                    "needs a solution in Racket");
}
