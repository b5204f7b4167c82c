/* --each: a student's tests against their own program. */
#include "support/runs.h"

#define PROGRAM                                                                                    \
    "#lang racket/base\n(require rackunit)\n"                                                      \
    "(define limit (if (< 1 1) (error 'no) 3))\n"                                                  \
    "; sxmut: skip\n(define (low? n) (< n limit))\n"
#define ROWS "sxmut report --format csv | tail -n +2 | cut -d, -f1,3,4,13"

SLOW_TEST(a_row_tells_why_there_is_no_score_and_no_old_one_stands_in) {
    write_scratch("class/my-test.txt", PROGRAM "(check-true (low? 2))\n");
    write_scratch("class/none.rkt", PROGRAM "(low? 1)\n");
    write_scratch("class/loop.rkt", PROGRAM "(check-true (let spin () (spin)))\n");
    write_scratch("class/typo.rkt", "#lang racket/base\n(define (f n) (g n))\n");
    notes_of(3, RUN "--each class/* -j 1 --timeout 2 --form low?,limit");
    ck_assert_str_eq(output_of(ROWS),
                     "class/loop.rkt,,,never ends (loop.rkt:6)\n"
                     "class/my-test.txt,1,2,\n"
                     "class/none.rkt,,,no tests\n"
                     "class/typo.rkt,,,does not compile (typo.rkt:2: g: unbound identifier)\n");
    const char *page = output_of("cat sxmut.out/each/class/my-test.txt/report.html");
    assert_contains(page, "<title>The tests of class/my-test.txt");
    assert_contains(page, "<pre>sxmut run --each my-test.txt --mutators comparison-op-swap --form");
    output_of("! grep class/ sxmut.out/each/class/my-test.txt/mutants.html");

    write_scratch("class/my-test.txt", PROGRAM "(check-true (low? 3))\n");
    notes_of(3, RUN "--each class/my-test.txt -j 1");
    assert_contains(notes_of(3, "sxmut report --from sxmut.out/each/class/my-test.txt"),
                    "a test fails (my-test.txt:6)");
    output_of("cd sxmut.out/each/class/my-test.txt; grep 'a test fails' report.html;"
              "test ! -e mutants.html");
}

SLOW_TEST(a_world_program_with_images_is_scored_as_drracket_saved_it) {
    output_of("cp \"$ROOT/tests/grading/rocket.wxme\" rocket.rkt; DISPLAY=:99 " RUN
              "--each rocket.rkt -j 1");
    ck_assert_str_eq(verdicts("--from sxmut.out/each/rocket.rkt"), "survived killed");
    assert_contains(output_of("cat sxmut.out/each/rocket.rkt/report.html"),
                    "rocket.rkt, line 6 in DrRacket");
}

TEST(a_projects_own_skip_comments_count) {
    write_scratch("project/a.scm",
                  "; sxmut: skip\n(define (f a) (< a 1))\n(define (g a) (< a 1))\n");
    output_of(RUN "--each project -- grep -q 'g a) (< ' a.scm");
    ck_assert_str_eq(verdicts("--from sxmut.out/each/project"), "killed killed");
}

TEST(an_entry_that_a_run_has_not_reached_shows_no_old_result) {
    write_scratch("a/a.scm", "(define (f a) (< a 1))\n");
    output_of("cp -r a b;" RUN "--each a b -- grep -q '(< ' a.scm");
    output_of(RUN
              "--each a b -- sleep 60 & " AWAIT("test ! -e sxmut.out/each/b/report.html &&"
                                                " sxmut report --from sxmut.out/each/b 2>&1 | grep "
                                                "-q 'not finished'") "kill $!; wait $!; true");
    notes_of(3, "sxmut report --from sxmut.out/each/b --format gradescope");
}
