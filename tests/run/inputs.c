/* A verdict is reused only while all that the tests were seen to use is unchanged. */
#include "base/hash.h"
#include "os/path.h"
#include "racket/runs.h"

/* Each source of rows gives an age. The test of a boundary kills that function's first mutant. */
#define TESTS                                                                                      \
    BASE "(require rackunit \"age.rkt\")\n"                                                        \
         "(define (from file) (if (file-exists? file) (call-with-input-file file read) 40))\n"     \
         "(check-true (a? (from \"a.txt\")))\n"                                                    \
         "(check-true (b? (from \"linked/b.txt\")))\n"                                             \
         "(check-true (c? (string->number (or (getenv \"AGE\") \"40\"))))\n"                       \
         "(check-true (d? (+ 18 (length (directory-list \"../listed\")))))\n"                      \
         "(check-true (e? (dynamic-require 'shelf/age 'age)))\n"                                   \
         "(check-true (f? 40))\n"

static void write_project(void) {
    output_of(
        "mkdir -p p outside listed shelves/shelf; ln -s ../outside p/linked; : >variables;"
        "echo '(module age racket/base (provide age) (define age 40))' >shelves/shelf/age.rkt;"
        "(echo '#lang racket/base'; echo '(provide (all-defined-out))'; for f in a b c d e f; do"
        " echo \"(define ($f? n) (>= n 18))\"; done) >p/age.rkt");
    write_scratch("p/age-test.rkt", TESTS);
}

#define RUN_AGAIN "export PLTCOLLECTS=$PWD/shelves:; . ./variables; cd p;" RUN "-j 1 "

/* Each takes an age, 18 or 40. */
static const char *const edits[] = {
    "echo %d >p/a.txt",
    "rm -f p/a.txt # %d",
    "echo %d >outside/b.txt",
    "echo export AGE=%d >variables",
    "rm -f listed/*; [ %d = 18 ] || touch listed/one",
    "sed -i 's/age [0-9][0-9]/age %d/' shelves/shelf/age.rkt",
    "sed -i 's/(f? [0-9]*)/(f? %d)/' p/age-test.rkt",
    "sed -i '/(f? n)/s/n 1[78]/n '$((18 - %d / 40))/ p/age.rkt",
};

SLOW_TEST(after_random_edits_a_rerun_equals_a_fresh_run) {
    enum { SEED = 14, ROUNDS = 10 };
    write_project();
    output_of(RUN_AGAIN);
    name_list outcomes = {0};
    for (uint64_t round = 0, draw = SEED; round < ROUNDS; round++) {
        draw = hash_add(draw, round);
        const char *edit =
            format(edits[round < COUNT_OF(edits) ? (round * 3 + SEED) % COUNT_OF(edits)
                                                 : draw % COUNT_OF(edits)],
                   (draw >> 32) % 4 ? 18 : 40);
        output_of("%s\n" RUN_AGAIN "&&" RUN "-j 1 --fresh --out ../fresh", edit);
        const char *fresh = verdicts("--from fresh");
        ck_assert_msg(strcmp(verdicts("--from p/sxmut.out"), fresh) == 0, "stale after: %s", edit);
        if (!has_name(outcomes, fresh))
            PUSH(outcomes, fresh);
    }
    ck_assert_uint_ge(outcomes.count, 4);
}

SLOW_TEST(what_the_tests_do_not_use_may_change) {
    write_racket_project("");
    output_of("echo 1 >table.dat;" RUN "-j 1");
    assert_contains(notes_of(0, "echo 2 | tee table.dat notes.md; OTHER=1 " RUN "-j 1"),
                    "reused 2\n");
    output_of("echo '(void (environment-variables-names (current-environment-variables)))' "
              ">>test.rkt;" RUN "-j 1");
    assert_contains(notes_of(0, "OTHER=1 " RUN "-j 1"), "reused 1\n");
}

TEST(a_file_that_only_a_mutant_opens_counts_for_that_mutant) {
    write_guile_project("");
    write_scratch("test.scm",
                  "(load-from-path \"less.scm\")\n"
                  "(unless (less? 1 2) (exit (call-with-input-file \"status\" read)))\n");
    output_of("echo 1 >status;" RUN GUILE);
    assert_contains(notes_of(0, "echo 0 >status; OTHER=1 " RUN GUILE), "reused 1\n");
    ck_assert_str_eq(verdicts(""), "survived survived");
}

TEST(what_cannot_be_observed_counts_as_changed) {
    const char *shell = RUN "-- sh -c 'guile --no-auto-compile -L . test.scm'";
    write_guile_project("");
    assert_contains(notes_of(0, "%1$s; %1$s", shell), "reused 2\n");
    assert_contains(notes_of(0, "OTHER=1 %s", shell), "reused 0\n");
    assert_contains(notes_of(0, "rm sxmut.out/inputs/*; OTHER=1 %s", shell), "reused 0\n");
    output_of(RUN "--unconfined" GUILE);
    assert_contains(notes_of(0, RUN "--unconfined" GUILE), "reused 0\n");
}

TEST(variables_that_the_system_reads_count_too) {
    const char *changes[] = {"TZ=EST5", "PATH=$PWD:$PATH", "LC_ALL=POSIX"};
    write_guile_project("");
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        assert_contains(notes_of(0, RUN GUILE " 2>/dev/null; %s " RUN GUILE, changes[i]),
                        "reused 0\n");
}
