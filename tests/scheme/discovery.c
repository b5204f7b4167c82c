/* Finding a Scheme project's tests, its load path and its Scheme. */
#include "scheme/projects.h"

#define CHECK "(test-assert (less? 1 2))\n"

static void assert_runs(const char *options, const char *note) {
    assert_contains(notes_of(0, RUN "%s", options), note);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(automake_s_tests_run_from_their_folder_and_no_others) {
    write_scratch("my modules/lib.scm", "(define-module (lib) #:export (less?))\n" LESS);
    write_scratch("tests/Makefile.am", "MINE = \\\r\n\ta.scm # c.scm\r\nTESTS = $(MINE)\r\n"
                                       "TESTS += b.scm x.sh\r\nXFAIL_TESTS = b.scm\r\n");
    write_scratch("tests/a.scm", GUILE_TEST(CHECK "(test-assert (file-exists? \"a.scm\"))"));
    write_scratch("tests/b.scm", GUILE_TEST("(test-assert #f)"));
    write_scratch("tests/c.scm", GUILE_TEST("(test-assert #f)"));
    assert_runs("", "the tests run as `cd tests && guile --no-auto-compile -L .. -L '../my "
                    "modules' -s a.scm`\n");
    write_scratch("tests/Makefile.am", "TESTS = a.scm c.scm\n");
    assert_contains(notes_of(3, RUN), "fail without any mutant (tests/c.scm");
}

TEST(automake_s_includes_count_and_what_cannot_run_is_named) {
    write_scratch("lib.scm", "(define-module (lib) #:export (less?))\n" LESS);
    write_scratch("Makefile.am", "TESTS = x.sh\ninclude $(top_srcdir)/tests/local.mk\n");
    write_scratch("tests/local.mk", "TESTS += %D%/a.test\n");
    write_scratch("tests/a.test", GUILE_TEST(CHECK));
    write_scratch("tests/b.scm", GUILE_TEST("(test-assert (not (less? 1 1)))"));
    assert_runs("", "-s tests/a.test`\nsxmut: x.sh of Makefile.am is not run");
    output_of(RUN "--test tests");
    ck_assert_str_eq(verdicts(""), "killed killed");
}

TEST(hall_s_tests_run_and_its_own_files_are_not_mutated) {
    write_scratch("lib.scm", "(define-module (lib) #:export (less?))\n" LESS);
    write_scratch(
        "hall.scm",
        "(hall-description (files (tests ((directory \"t\" ((scheme-file \"a\")))))))\n(< 1 2)");
    write_scratch("t/a.scm", "(use-modules (lib))\n(exit (less? 1 2))\n");
    assert_runs("--exclude t/a.scm", "-L . -s t/a.scm`\n");
}

TEST(an_r7rs_library_is_found_whatever_its_file_is_called) {
    write_scratch("srfi/999.sld",
                  "(define-library (srfi 999) (export less?) (import (scheme base))\n"
                  "  (cond-expand ((library (srfi 998)) (import (srfi 998)))\n"
                  "               (else (include \"999.scm\"))))\n");
    write_scratch("srfi/999.scm", LESS);
    write_scratch("test.scm", "(import (scheme base) (srfi 64) (srfi 999))\n" SUITE(CHECK));
    assert_runs("", "--r7rs -L . -l srfi/999.sld -s test.scm`\nsxmut: judged 2 mutants");
    ck_assert_str_eq(query("SELECT count(*) FROM verdicts WHERE reached_by != '[]'"), "2");
}

TEST(an_r6rs_project_runs_under_either_scheme_and_the_choice_is_named) {
    write_scratch("lib/my/less.sls",
                  "(library (my less) (export less?) (import (rnrs))\n" LESS ")");
    write_scratch("tests/all.sps", "(import (rnrs) (my less) (dep))\n(assert (less? 1 2))\n");
    write_scratch("guix.scm", "(use-modules (guix))");
    write_scratch(".akku/lib/dep.guile.sls", "(library (dep) (export) (import (guile)))");
    write_scratch(".akku/lib/dep.chezscheme.sls", "(library (dep) (export) (import (chezscheme)))");
    assert_runs("",
                "--libdirs .:lib:.akku/lib --program tests/all.sps`; `--scheme guile` may fit too\n"
                "sxmut: judged 2 mutants");
    assert_runs("--scheme guile",
                "--r6rs -L . -L lib -L .akku/lib -s tests/all.sps`\nsxmut: judged 2 mutants");
}

TEST(a_library_s_name_may_start_with_the_project_s_folder) {
    write_scratch("kit/less.sls", "(library (kit less) (export less?) (import (rnrs))\n" LESS ")");
    write_scratch("kit/test.sps", "(import (kit less))\n(assert (less? 1 2))\n");
    assert_contains(notes_of(0, "cd kit;" RUN "--out ../sxmut.out"), "--libdirs .:.. --script");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(a_harness_that_only_prints_its_failures_still_kills) {
    write_scratch("less.ss", "(import (chezscheme))\n" LESS);
    write_scratch("tests/run.ss",
                  "(load \"../less.ss\")\n(unless (less? 1 2) (display \"FAILED\\n\"))\n"
                  "(printf \"0 failed, in ~a ms\\n\" (real-time))\n");
    assert_runs("", "`cd tests && chezscheme --libdirs .. --script run.ss`\n");
    assert_runs("--runner command", "2 by command");
}

TEST(a_printed_failure_counts_by_its_number_and_in_any_length_of_output) {
    const char *reports[] = {
        "(format #t \"~a tests failed, 2 passed~%\" bad)", "(format #t \"failures: ~a~%\" bad)",
        "(display (if (= bad 0) \"ok 1\" \"not ok 1\"))",
        "(do ((i 0 (+ i 1))) ((> i bad)) (display \"FAIL\\n\"))",
        "(do ((i -9e3 (1+ i))) ((> i 9e3)) (format #t \"~a~%\" (if (< -1 i bad) 'FAIL 'PASS)))"};
    write_scratch("less.scm", LESS);
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        write_scratch(
            "test.scm",
            format("(load \"less.scm\")\n(define bad (if (less? 1 2) 0 1))\n%s", reports[i]));
        assert_runs("--scheme guile", "2 by schemata");
    }
}

TEST(a_harness_that_hides_its_failures_is_refused) {
    write_scratch("less.ss", LESS);
    write_scratch("tests/harness.ss", "(define (test-assert ok) (display ok))\n");
    write_scratch("test.ss", "(load \"less.ss\") (load \"tests/harness.ss\")\n" CHECK);
    assert_contains(notes_of(3, RUN), "a failed test goes unnoticed");
}

TEST(chez_scheme_hears_from_a_library_of_srfi_64) {
    write_scratch("less.sls", "(library (less) (export less?) (import (rnrs))\n" LESS ")");
    write_scratch(
        "tests/srfi.sls",
        "(library (tests srfi)\n"
        "  (export test-begin test-assert test-runner-factory test-runner-test-name "
        "test-result-kind\n"
        "          test-runner-on-test-begin test-runner-on-test-begin!\n"
        "          test-runner-on-test-end test-runner-on-test-end!)\n"
        "  (import (chezscheme))\n"
        "  (define-record-type test-runner (fields (mutable test-name) (mutable kind "
        "test-result-kind kind!)\n"
        "    (mutable a test-runner-on-test-begin test-runner-on-test-begin!)\n"
        "    (mutable b test-runner-on-test-end test-runner-on-test-end!)))\n"
        "  (define test-runner-factory (make-parameter (lambda () (make-test-runner #f #f values "
        "values))))\n"
        "  (define runner #f)\n"
        "  (define (test-begin name) (set! runner ((test-runner-factory))))\n"
        "  (define-syntax test-assert (syntax-rules () ((_ name e) (run name (lambda () e)))))\n"
        "  (define (run name thunk) (test-runner-test-name-set! runner name)\n"
        "    ((test-runner-on-test-begin runner) runner) (kind! runner (if (thunk) 'pass 'fail))\n"
        "    ((test-runner-on-test-end runner) runner)))\n");
    write_scratch("tests/all.sps",
                  "(import (rnrs) (less) (tests srfi))\n(test-begin \"s\")\n"
                  "(test-assert \"other\" #t)\n(test-assert \"less\" (less? 1 2))\n");
    assert_runs("", "2 by schemata");
    assert_contains(output_of("sxmut report less.sls 1 | grep Killed"), "all.sps: less\n");
}
