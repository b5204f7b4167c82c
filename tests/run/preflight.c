/* What is checked before any mutant. */
#include "support/runs.h"

TEST(no_tests) {
    write_racket_project("");
    assert_contains(notes_of(3, "rm test.rkt;" RUN), "found no tests");
}

TEST(a_misspelt_command) {
    write_guile_project("");
    ck_assert_str_eq(notes_of(3, RUN "-- giule test.scm"),
                     "sxmut: cannot run `giule`: No such file or directory\n");
}

TEST(no_racket_on_the_path) {
    write_racket_project("");
    ck_assert_str_eq(notes_of(3, "PATH=$(dirname \"$(which sxmut)\");" RUN),
                     "sxmut: cannot run `racket`: No such file or directory\n");
}

SLOW_TEST(tests_that_fail_are_named_and_can_be_left_out) {
    write_racket_project("");
    write_scratch("a-test.rkt", "#lang racket/base\n(require rackunit \"less.rkt\")\n"
                                "(test-case \"ties\" (check-true (less? 1 1)))\n(exit 0)\n");
    const char *notes = notes_of(3, RUN "-j 1");
    assert_contains(notes, "sxmut: the tests fail without any mutant (a-test.rkt: ties)\n");
    assert_contains(notes, "check-true");
    assert_contains(notes, "--exclude-test a-test.rkt\n");
    output_of(RUN "-j 1 --exclude-test 'a-*'");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(srfi_64_is_not_taken_at_its_exit_status) {
    write_guile_project("");
    write_scratch("test.scm", "(use-modules (srfi srfi-64)) (load-from-path \"less.scm\")\n"
                              "(test-begin \"less\")\n(test-assert \"in order\" (less? 1 2))\n"
                              "(test-end \"less\")\n");
    output_of(RUN GUILE "; [ ! -e less.log ]");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    assert_contains(output_of("sxmut report less.scm 1"), "Killed by in order\n");
    assert_contains(notes_of(3, "sed -i 's/1 2/2 1/' test.scm;" RUN GUILE), "(in order)");
}

TEST(flaky_tests_in_either_order) {
    const char *second_runs[] = {"[ -e $COUNT ]", "[ ! -e $COUNT ]"};
    write_guile_project("p/");
    for (size_t i = 0; i < COUNT_OF(second_runs); i++) {
        write_scratch("p/check",
                      format("%s; status=$?; touch $COUNT; exit $status", second_runs[i]));
        assert_contains(
            notes_of(3, "export COUNT=$PWD/%zu; cd p;" RUN "--allow-write .. -- sh check", i),
            "the tests are flaky");
    }
}

TEST(tests_that_are_too_slow_unmutated) {
    write_guile_project("");
    assert_contains(notes_of(3, RUN "--timeout 0.1 -- sleep 100"),
                    "out of time without any mutant");
}

TEST(a_file_that_no_test_loads_has_no_coverage) {
    write_guile_project("");
    output_of("cp less.scm unused.scm;" RUN GUILE);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS " no-coverage no-coverage");
    assert_contains(notes_of(3, RUN "unused.scm -- true"), "the tests never load unused.scm");
}

TEST(a_run_that_cannot_judge_keeps_the_earlier_results) {
    write_guile_project("");
    notes_of(3, RUN GUILE ";" RUN "-- false");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

/* The test requires `own/less`, which is linked to the given folder. */
static outcome run_with_link_to(const char *folder) {
    write_racket_project("own/");
    return shell(
        "sed -i 's|\"less.rkt\"|own/less|' own/test.rkt; mkdir installed; cp -r own installed;"
        "export PLTADDONDIR=$PWD/addons; raco link %s && cd own &&" RUN "-j 1",
        folder);
}

SLOW_TEST(a_linked_package_loads_the_mutant) {
    ck_assert_int_eq(run_with_link_to("own").status, 0);
    ck_assert_str_eq(verdicts("--from own/sxmut.out"), WEAK_VERDICTS);
}

SLOW_TEST(tests_of_an_installed_copy_are_refused) {
    outcome result = run_with_link_to("installed/own");
    ck_assert_int_eq(result.status, 3);
    assert_contains(result.err, "the tests never load less.rkt");
}

SLOW_TEST(a_package_needs_no_installing_and_its_omitted_tests_do_not_run) {
    write_racket_project("");
    write_scratch("info.rkt", "#lang info\n(define collection \"own\")\n"
                              "(define test-omit-paths '(\"broken-test.rkt\"))\n");
    write_scratch("broken-test.rkt", "#lang racket/base\n(error \"omitted\")\n");
    output_of("sed -i 's|\"less.rkt\"|own/less|' test.rkt;" RUN "-j 1");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

SLOW_TEST(one_run_names_every_test_file_that_fails) {
    write_racket_project("");
    output_of("echo '#lang racket/base (exit 1)' | tee a-test.rkt >z-test.rkt");
    assert_contains(notes_of(3, RUN "-j 1"),
                    "those files: --exclude-test a-test.rkt --exclude-test z-test.rkt\n");
}

SLOW_TEST(off_a_terminal_a_long_run_says_what_it_is_doing) {
    write_guile_project("p/");
    output_of("cd p;" RUN "-- sleep 1000 2>../log & trap \"kill $!\" EXIT;" AWAIT(
        "grep -q '^sxmut: Running the tests unmutated  0:' ../log"));
}
