/* `sxmut watch`, driven as an editor would. */
#include "gate/repositories.h"

/* `step COMMAND` saves, waits for the watcher to wait again, and gives what it printed meanwhile.
 */
#define WATCHING(options)                                                                          \
    "touch watch.log; sxmut watch " options " >>watch.log 2>&1 & trap \"kill $!\" EXIT\n"          \
    "step() { eval \"$1\"; " AWAIT(                                                                \
        "grep -q 'waiting for' watch.log") " cat watch.log; echo ==; : >watch.log; }\n"            \
                                           "step :\n"

static const char *next_step(char **rest) {
    char *start = *rest, *end = strstr(start, "==\n");
    require(end, "no more steps after %s", start);
    *end = '\0';
    *rest = end + strlen("==\n");
    return start;
}

SLOW_TEST(it_copes_with_renames_broken_files_and_saves_during_a_run) {
    write_repository();
    char *log = (char *)output_of(WATCHING(
        "") "step \"sed 's/(small? 1)/(and (small? 1) (not (small? 10)))/' size-test.scm >new~;"
            "  mv size-test.scm old~; mv new~ size-test.scm\"\n"
            "step \"echo '(define (odd n)' >>size.scm\"\n"
            "sed -i '1a (sleep 600)' size-test.scm; echo '(< n 0))' >>size.scm\n" AWAIT(
                "grep -q 'the tests run' watch.log") "step 'sed -i /sleep/d size-test.scm'\n"
                                                     "step \"sed -i '/odd/,\\$d' size.scm\"");
    assert_contains(next_step(&log), "Score: 75.0%");
    assert_contains(next_step(&log), "Closed: size.scm:2:21 in small?: < -> <=\nScore: 100.0%");
    assert_contains(next_step(&log), "size.scm:4:1: this `(` is never closed");
    assert_contains(next_step(&log), "New gap 1: size.scm:5:2 in odd: < -> <= (and 1 more)");
    assert_contains(next_step(&log), "Gone: size.scm:5:2 in odd");
}

SLOW_TEST(a_data_file_that_made_the_first_run_fail_is_watched) {
    write_repository();
    char *log = (char *)output_of(
        "echo 10 >n; sed -i 's/(small? 1)/(small? (call-with-input-file \"n\" read))/' "
        "size-test.scm;" WATCHING("") "echo 1 >n;" AWAIT("grep -q Score watch.log"));
    assert_contains(next_step(&log), "the tests fail without any mutant");
}

SLOW_TEST(warm_workers_tell_of_a_saved_check_before_the_run) {
    write_scratch("a.rkt", "#lang racket/base\n(provide g)\n(define (f n) (< n 1))\n"
                           "(define (g n) (< n 2))\n"
                           "(module+ test (require rackunit)\n(check-true (f 0))\n)\n");
    write_scratch("a-test.rkt", "#lang racket/base\n(require rackunit \"a.rkt\")\n"
                                "(define n 0)\n(check-true (g n))\n");
    char *log = (char *)output_of(WATCHING(
        "--no-suggest -m comparison-op-swap") "step \"sed -i '6a (check-false (f 1))' a.rkt\"\n"
                                              "step \"echo '(check-true (g 2))' >>a-test.rkt\"\n"
                                              "step \"sed -i '\\$s/true/false/' a-test.rkt\"");
    assert_contains(next_step(&log), "Score: 50.0%");
    assert_contains(next_step(&log), "changed\nClosed: a.rkt:3:16 in f: < -> <=\nsxmut: judged");
    const char *failure = next_step(&log);
    assert_contains(failure, "the tests fail without any mutant (a-test.rkt)");
    assert_contains(failure, "a-test.rkt:5");
    assert_contains(next_step(&log), "changed\nClosed: a.rkt:4:16 in g: < -> <=\nsxmut: judged");
}
