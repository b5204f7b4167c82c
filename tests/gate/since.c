/* --since, on real repositories. */
#include "gate/repositories.h"

#define LIST "sxmut list -m comparison-op-swap . --since "

TEST(commits_edits_and_untracked_files_count_from_the_merge_base) {
    write_repository();
    output_of("git checkout -qb topic; echo '(> 1 2)' >'lib é.scm';" COMMIT
              "git checkout -q main; sed -i 's/10/11/' size.scm;" COMMIT "git checkout -q topic;"
              "sed -i 's/99/98/' size.scm; mkdir new; echo '(< 1 2)' | tee new/a.scm >ignored.scm;"
              "echo ignored.scm >.gitignore; echo '* -diff' >.gitattributes;"
              "git config diff.noprefix true; git config color.diff always; git config "
              "diff.external false");
    ck_assert_str_eq(output_of(LIST "main | cut -d: -f1,2 | uniq"),
                     "lib é.scm:1\nnew/a.scm:1\nsize.scm:3\n");
    ck_assert_str_eq(output_of("cd new; " LIST "main | cut -d: -f1,2 | uniq"), "a.scm:1\n");
    ck_assert_str_eq(output_of(COMMIT "git mv size.scm moved.scm; " LIST "HEAD"), "");
}

TEST(a_base_that_git_lacks_is_an_error_with_its_cure) {
    write_repository();
    output_of("git checkout -qb topic; echo >>size.scm;" COMMIT
              "git clone -q --depth 1 --no-single-branch \"file://$PWD\" .shallow");
    assert_contains(notes_of(2, LIST "--output=x"), "`--output=x` is not known to git; fetch it");
    assert_contains(notes_of(2, "cd .shallow; " LIST "origin/main"), "this clone is shallow");
    output_of("cd .shallow; eval \"$(" LIST "origin/main 2>&1 | grep -o 'git fetch[^`]*')\";" LIST
              "origin/main");
    assert_contains(notes_of(2, "rm -rf .git; GIT_CEILING_DIRECTORIES=${PWD%%/*} " LIST "main"),
                    "--since needs git, and a work tree");
}

SLOW_TEST(a_change_without_mutants_passes_and_one_without_a_score_fails) {
    write_repository();
    const char *gated = "sxmut run --since main --min-score 80 --fail-on-new";
    assert_contains(output_of("echo text >README; %s && sxmut report --min-score 80", gated),
                    "the change touches no mutant");
    notes_of(3, "sed -i 's/99/999/' size.scm; %s", gated);
    notes_of(2, "echo '(' >size.scm; %s", gated);
    notes_of(1, "mkdir empty; cd empty; %s", gated);
}

SLOW_TEST(a_weakened_test_brings_in_what_it_reached_however_often_that_is_asked) {
    write_repository();
    output_of("sxmut run; sxmut accept; sed -i '3a (test-assert (small? 2))' size-test.scm");
    assert_contains(output_of("sxmut run --since main"), "touches no mutant");
    output_of("sed -i 's/ (not (large? 99))//' size-test.scm");
    notes_of(1, "sxmut run --since main --fail-on-new");
    ck_assert_str_eq(output_of(LINES), "3 survived,3 killed\n");
    output_of("sed -i /large/d size-test.scm; sxmut run");
    notes_of(1, "sxmut run --since main --fail-on-new");
    assert_contains(output_of(LINES), "3 no-coverage,3 no-coverage\n");
    assert_contains(notes_of(0, "sxmut run --since main --out .other"), "no earlier run tells");
}

SLOW_TEST(in_a_module_only_a_change_to_its_tests_brings_in_other_lines) {
    write_scratch("sxmut.rktd", "(mutators comparison-op-swap) (no-suggest)");
    write_scratch("a.rkt", "#lang racket/base\n(define (f n) (< n 1))\n(define (g n) (< n 2))\n"
                           "(define (h) 0)\n(module+ test (require rackunit) (define two 2)\n"
                           "(check-false (f 1))\n(check-false (g two)))\n");
    output_of("git init -qb main . && " COMMIT "sxmut run; sed -i 's/(h) 0/(h) 1/' a.rkt");
    assert_contains(output_of("sxmut run --since main"), "touches no mutant");
    output_of("sed -i 's/(f 1)/(f 5)/' a.rkt; sxmut run --since main");
    ck_assert_str_eq(output_of(LINES), "2 survived,2 killed\n");
    output_of("git checkout a.rkt; sed -i 's/two 2/two 3/' a.rkt; sxmut run --since main");
    assert_contains(output_of(LINES), "3 survived,3 killed\n");
}

SLOW_TEST(each_way_to_weaken_the_tests_fails_the_gate) {
    write_repository();
    output_of("echo '(99)' >limits; sed -i 's/(not (large? 99))/(not (or-map large? "
              "(call-with-input-file \"limits\" read)))/' size-test.scm;"
              "sxmut run; sxmut accept; cp -r sxmut.out .base;" COMMIT);
    const char *changes[] = {"echo '(5)' >limits", "sed -i '3a (test-skip 1)' size-test.scm",
                             "sed -i 's/^(define (large? n)/&\\n/' size.scm;" COMMIT
                             "sed -i /large/d size-test.scm; sed -i '3s/$/ \"Is it?\"/' size.scm"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        notes_of(1,
                 "git checkout -q .; rm -r sxmut.out; cp -r .base sxmut.out; %s; sxmut run --since "
                 "main --fail-on-new",
                 changes[i]);
        assert_contains(output_of("sxmut report"), "in large?");
    }
}
