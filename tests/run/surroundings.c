/* Projects and machines as users have them. */
#include "support/runs.h"

TEST(links_and_a_temporary_folder_inside_the_project) {
    write_guile_project("outside/");
    write_scratch("p/check", "#!/bin/sh\nexec guile --no-auto-compile -L . test.scm\n");
    const char *before = output_of("ls -l --full-time outside");
    output_of("cd p; chmod +x check; mkdir tmp; ln -s ../outside/*.scm .; ln -s ../outside out;"
              "ln -s nowhere dangling; ln -s loop loop; ln -s . self;"
              "TMPDIR=$PWD/tmp " RUN "-- ./check && rmdir tmp");
    ck_assert_str_eq(verdicts("--from p/sxmut.out"), WEAK_VERDICTS);
    ck_assert_str_eq(output_of("ls -l --full-time outside"), before);
}

/* Root would write anywhere, so it gives up that right. */
#define AS_A_USER "$([ $UID = 0 ] && echo setpriv --bounding-set -dac_override) "

SLOW_TEST(a_read_only_project) {
    write_racket_project("p/");
    assert_contains(notes_of(2, "chmod -R a-w p; cd p;" AS_A_USER RUN),
                    "Permission denied; --out names another folder");
    output_of("cd p;" AS_A_USER RUN "-j 1 --out ../out && chmod -R a-w ../out &&" AS_A_USER
              "sxmut report --from ../out");
    ck_assert_str_eq(verdicts("--from out"), WEAK_VERDICTS);
}

SLOW_TEST(awkward_paths_in_any_locale) {
    const char *ways[] = {"LC_ALL=C " RUN, "LC_ALL=de_DE.ISO-8859-1 " RUN "--runner command"};
    write_racket_project("-a \"b' $c é/-d é;'\"\xE9/");
    output_of("cd ./-a*/-d*; sed -i 's|\"less.rkt\"|own/less|' test.rkt;"
              "echo '#lang info (define collection \"own\")' >info.rkt");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const char *notes =
            notes_of(0,
                     "export TMPDIR=\"$PWD/t m'p é\"; mkdir -p \"$TMPDIR\"; cd ./-a*;"
                     "%s -j 1 --out=\"$OLDPWD/-o ?#'\" >../../summary",
                     ways[i]);
        ck_assert_msg(!strstr(notes, "falls back"), "%s", notes);
        ck_assert_str_eq(verdicts("--from ./-o*"), WEAK_VERDICTS);
    }
    assert_contains(
        output_of("cd ./-a*; eval \"$(sed -n 's/^Show a survivor://p' ../../summary)\""),
        "(<= a b)");
}

SLOW_TEST(a_check_has_the_same_name_in_any_locale) {
    write_racket_project("");
    output_of("rm test.rkt");
    write_scratch("ü-test.rkt",
                  "#lang racket/base\n(require rackunit \"less.rkt\")\n(check-true (less? 1 2))\n");
    assert_contains(output_of("LC_ALL=C " RUN "-j 1 >summary && sxmut report --format jsonl"),
                    "\"name\":\"ü-test.rkt:3\"");
}

SLOW_TEST(sources_as_editors_save_them) {
    const char *texts[] = {
        "#lang racket/base\r\n(provide less?)\r\n(define (less? a b)\r\n\t(< a b))",
        "\xEF\xBB\xBF#lang racket/base\n(provide less?)\n(define (less? a b) (< a b))",
        "#lang racket/base\n(provide less?) ; caf\xE9\n"
        "(define (less? a b) (and \"\xE9\xE8\" (< a b)))\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_racket_project(format("%zu/", i));
        write_scratch(format("%zu/less.rkt", i), texts[i]);
    }
    assert_contains(notes_of(0, RUN "-j 1"), "(6 by schemata)");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS " " WEAK_VERDICTS " " WEAK_VERDICTS);
}

TEST(a_closed_pipe_loses_no_verdict) {
    write_guile_project("");
    output_of("exec 3> >(:); wait $!;" RUN GUILE " >&3; [ -s sxmut.out/report.html ]");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(a_closed_pipe_never_passes_for_a_good_score) {
    write_guile_project("");
    notes_of(141, "trap '' PIPE; exec 3> >(:); wait $!;" RUN "--min-score 99" GUILE " >&3");
}

TEST(output_to_a_full_disk_is_an_error) {
    write_guile_project("");
    assert_contains(notes_of(2, RUN GUILE " >/dev/full"), "No space left on device");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

/* A limit on the size of files stands in for the disk, which only root could make. */
#define LIMIT_FILES "trap '' XFSZ; ulimit -f "

TEST(a_full_disk_is_a_refusal_and_loses_nothing) {
    write_guile_project("");
    output_of(RUN GUILE);
    assert_contains(notes_of(2, LIMIT_FILES "1;" RUN "--fresh" GUILE), "sxmut.out/results.db: ");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    assert_contains(notes_of(2, "head -c 2M /dev/zero >data; " LIMIT_FILES "1024;" RUN GUILE),
                    "data: File too large");
    assert_contains(notes_of(0, "rm data;" RUN GUILE), "reused 2\n");
}

TEST(a_disk_that_fills_up_during_the_run_keeps_the_verdicts_so_far) {
    write_scratch("a.scm",
                  "(define (f a) (list (< a 1) (< a 2) (< a 3) (< a 4) (< a 5) (< a 6)))\n");
    write_scratch("check", "seq 9000; grep -q define a.scm");
    assert_contains(notes_of(2, LIMIT_FILES "300;" RUN "-j 1 -- sh check"),
                    "sxmut.out/results.db: ");
    assert_contains(verdicts(""), "survived");
    assert_contains(verdicts(""), "pending");
    assert_contains(output_of(RUN "-- sh check"), "0 of 12 mutants detected");
}

/* The tests' disk is full from the first mutant on, until `cure` runs. */
static void fill_the_disk_of_the_tests(const char *cure) {
    write_guile_project("p/");
    write_scratch("p/check",
                  format("grep -q '<=' less.scm && mkdir \"$1/once\" && touch \"$1/full\"\n"
                         "[ -e \"$1/full\" ] && { %s; echo No space left on device; exit 1; }\n"
                         "guile --no-auto-compile -L . test.scm\n",
                         cure));
}

#define RUN_CHECK "cd p;" RUN "--allow-write .. --out ../sxmut.out -- sh check \"$OLDPWD\""

TEST(tests_that_find_the_disk_full_kill_nothing) {
    fill_the_disk_of_the_tests(":");
    assert_contains(notes_of(2, RUN_CHECK), "too full for the tests to pass");
    ck_assert_str_eq(verdicts(""), "pending pending");
    output_of("rm full;" RUN_CHECK);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(a_disk_that_is_full_for_a_moment_changes_no_verdict) {
    fill_the_disk_of_the_tests("rm \"$1/full\"");
    output_of(RUN_CHECK "; [ -d ../once ]");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}
