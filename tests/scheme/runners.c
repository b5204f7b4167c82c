/* The fast runners of Guile and Chez Scheme, with new processes as their judge. */
#include "scheme/projects.h"
#include "support/confinements.h"

#define CLASSES                                                                                    \
    "sxmut report --format csv --from %s | grep -Eo ',(killed|timeout|survived|no-coverage|"       \
    "compile-error),' | sed 's/timeout/killed/; s/no-coverage/survived/'"

/* It has code that runs as it loads, a macro, parameters to exchange and mutants that do not
 * expand. */
#define PROGRAM                                                                                    \
    "(define limit (+ 1 2))\r\n"                                                                   \
    "(define-syntax minus (syntax-rules (by) ((_ a by b) (- a b))))\r\n"                           \
    "(define (gap a b) ; \"é\\\r\n\t(minus a by b))\r\n"                                          \
    "(define (unused x) (let ((y x)) (- y)))\r\n"                                                  \
    "(define (small? n) (< n limit))"
#define CHECKS "(assert (= (gap 5 2) 3))\n(assert (small? 1))\n"

static void assert_runners_agree(const char *scheme) {
    const char *run =
        "sxmut run --no-suggest --no-prune -m swap-arguments,arithmetic-op-swap --scheme";
    const char *notes = notes_of(0, "%s %s --out fast", run, scheme);
    assert_contains(notes, " by schemata, ");
    ck_assert_ptr_null(strstr(notes, "falls back"));
    output_of("%s %s --out cold --runner command", run, scheme);
    const char *cold = output_of(CLASSES, "cold");
    ck_assert_str_eq(output_of(CLASSES, "fast"), cold);
    const char *classes[] = {"killed", "survived", "compile-error"};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        assert_contains(cold, classes[i]);
}

SLOW_TEST(the_runners_agree_under_guile) {
    write_scratch("lib.scm", "(define-module (lib) #:export (gap small?))\r\n" PROGRAM);
    write_scratch("test.scm", "(use-modules (lib) ((rnrs base) #:select (assert)))\n" CHECKS);
    assert_runners_agree("guile");
}

SLOW_TEST(the_runners_agree_under_chez_scheme) {
    write_scratch("lib.sls", "(library (lib) (export gap small?) (import (rnrs))\r\n" PROGRAM ")");
    write_scratch("test.sps", "(import (rnrs) (lib))\n" CHECKS);
    assert_runners_agree("chez");
}

static void write_library(const char *exports, const char *code) {
    write_scratch("lib.scm", format("(define-module (lib) #:export (%s))\n%s", exports, code));
}

TEST(each_survivor_has_its_cause_and_its_tests) {
    write_library("a b c",
                  "(define (a x) (< x 2))\n(define (b x) (< x 2))\n(define (c x) (< x 2))\n");
    write_scratch("tests/t.scm",
                  GUILE_TEST("(test-assert \"one\" (a 1))\n(test-assert \"two\" (a 0))\n"
                             "(test-assert \"three\" (boolean? (b 1)))\n"));
    assert_contains(notes_of(0, RUN "--matrix"), "(6 by schemata)");
    ck_assert_str_eq(
        query("SELECT mutants.status, comparison, json_array_length(reached_by), "
              "json_array_length(killed_by) FROM mutants JOIN verdicts USING (id) ORDER BY number"),
        "survived|same|2|0 killed||2|2 survived|same|1|0 survived|differs|1|0 "
        "no-coverage||0|0 no-coverage||0|0");
}

TEST(what_a_test_wrote_before_the_mutant_is_reached_is_still_there) {
    write_library("less?", LESS);
    write_scratch("tests/t.scm",
                  GUILE_TEST("(call-with-output-file \"/tmp/n\" (lambda (p) (write 2 p)))\n"
                             "(test-assert (less? 1 3))\n"
                             "(test-assert (less? 1 (call-with-input-file \"/tmp/n\" read)))\n"));
    output_of(RUN);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

static void check_fast_runs(bool has_namespaces) {
    (void)has_namespaces;
    write_scratch("p/less.sls", "(library (less) (export less?) (import (rnrs))\n" LESS ")");
    write_scratch("p/test.sps", "(import (rnrs) (less))\n(assert (less? 1 2))\n");
    hand_over();
    const char *schemes[] = {"guile", "chez"};
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        output_of("cd p;" AS_USER RUN "--scheme %s", schemes[i]);
        ck_assert_str_eq(verdicts("--from p/sxmut.out"), WEAK_VERDICTS);
        assert_contains(output_of("cd p; sxmut report --format jsonl"), "\"same-value\"");
    }
}

SLOW_TEST(checkpoints_work_under_every_confinement) { for_each_confinement(check_fast_runs); }

TEST(a_form_is_expanded_with_the_macros_of_its_own_time) {
    write_library("less?", LESS);
    write_scratch("tests/more.inc", "(define-syntax-rule (one) 1)");
    write_scratch("tests/t.scm",
                  GUILE_TEST("(define (one) 5)\n(less? 0 0)\n(test-equal 5 (one))\n"
                             "(load \"more.inc\")\n(test-assert (less? (one) 2))\n"));
    output_of(RUN);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

/* The table takes `length` for the pure procedure. */
TEST(code_with_a_hidden_effect_is_not_evaluated_twice) {
    write_scratch("lib.scm", "(define (short? l) (< (length l) 2))\n");
    write_scratch("test.scm", "(define calls 0)\n(define (length l) (set! calls (+ calls 1)) 1)\n"
                              "(load \"lib.scm\")\n(exit (and (short? '(1)) (= calls 1)))\n");
    output_of(RUN "--scheme guile");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(an_included_file_s_clauses_have_switches_of_their_own) {
    write_scratch("lib.scm", "(define f (case-lambda ((a) (< a 2)) ((a b) (when a (< a b)))))\n");
    write_scratch("test.scm", "(load \"lib.scm\")\n(exit (f 1))\n");
    output_of(RUN "--scheme guile");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS " no-coverage no-coverage");
}

TEST(a_loop_is_a_timeout_and_the_next_mutant_is_judged) {
    write_library("count",
                  "(define (count n) (let loop ((i 0)) (if (< i n) (loop (+ i 1)) (- i))))\n");
    write_scratch("tests/t.scm", GUILE_TEST("(test-equal -3 (count 3))\n"));
    output_of("sxmut run --no-suggest -j 1 -m arithmetic-op-swap");
    ck_assert_str_eq(verdicts(""), "timeout killed");
}

TEST(a_change_of_one_test_file_keeps_the_kills_of_another) {
    write_library("less?", LESS);
    write_scratch("tests/a.scm", GUILE_TEST("(test-assert (less? 1 2))\n"));
    write_scratch("tests/b.scm", GUILE_TEST("(test-assert (boolean? (less? 2 2)))\n"));
    output_of(RUN);
    write_scratch("tests/b.scm", GUILE_TEST("(test-assert (not (less? 2 2)))\n"));
    assert_contains(notes_of(0, RUN), "reused 1");
    ck_assert_str_eq(verdicts(""), "killed killed");
    write_library("less?", "(define (less? a b) (< a b))\n(define (other) 1)\n");
    assert_contains(notes_of(0, RUN), "reused 0");
}

TEST(tests_that_start_the_program_anew_fall_back) {
    write_scratch("less.scm", LESS "(exit (less? 1 2))\n");
    write_scratch("test.scm", "(exit (zero? (system \"guile --no-auto-compile less.scm\")))\n");
    assert_contains(notes_of(0, RUN "--scheme guile"), "(2 by fork)");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(code_that_only_another_process_reaches_is_tested) {
    write_library("less?", LESS);
    write_scratch("main.inc", "(use-modules (lib))\n(exit (less? 2 1))\n");
    write_scratch(
        "tests/t.scm",
        GUILE_TEST(
            "(test-assert (positive? (system \"guile --no-auto-compile -L . main.inc\")))\n"));
    output_of(RUN);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(a_suggested_check_passes_and_kills) {
    write_library(
        "grade",
        "(define (grade n) (cond ((< n 0) (error \"negative\")) ((< n 60) 'fail) (else 'pass)))\n");
    write_scratch(
        "tests/t.scm",
        "(use-modules (srfi srfi-64) (lib)) (test-begin \"s\")\r\n(test-group \"g\"\r\n"
        "  (test-equal 'fail (grade 10)) ; low\r\n  (test-equal 'pass (grade 99)))\r\n(test-end)");
    output_of(RUN "&& sxmut suggest --format diff | git apply");
    const char *text = output_of("cat tests/t.scm");
    assert_contains(text, "(grade 99))\r\n  (test-equal '");
    assert_contains(text, "(test-equal 'pass (grade 60))");
    assert_contains(output_of("guile --no-auto-compile -L . tests/t.scm"), "passes      4\n");
    output_of(RUN);
    ck_assert_str_eq(verdicts(""), "killed killed killed killed");
}

SLOW_TEST(the_audit_agrees_and_finds_a_wrong_verdict) {
    write_library("less?", LESS);
    write_scratch("tests/t.scm", GUILE_TEST("(test-assert (less? 1 2))\n"));
    const char *audit = "racket \"$ROOT/tests/audit/audit.rkt\" .";
    assert_contains(output_of(RUN "&& %s", audit), "2 of 2 verdicts agree");
    query("UPDATE mutants SET status = 'survived'");
    assert_contains(shell("%s", audit).out, "1 of 2 verdicts agree");
}
