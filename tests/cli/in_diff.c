/* --in-diff, on what git and diff really print. */
#include "support/shell.h"

#define LIST "sxmut list -m data-accessor-swap --in-diff"

static void commit(void) {
    output_of("git init -q . && git add -A && git -c user.name=test -c user.email=test@example.org "
              "commit -qm first");
}

static void change_a_project(void) {
    write_scratch("src/é \"q\".rkt", "(car a)\r\n(car b)\r\n");
    write_scratch("src/old.rkt", "(car 1)\n(car 2)\n(car 3)\n(car 4)\n(car 5)\n");
    write_scratch("src/moved.rkt", "(car moved)\n");
    write_scratch("src/gone.rkt", "(car gone)\n-- a/x\n");
    write_scratch("src/same.rkt", "(car same)\n");
    write_scratch_bytes("picture.png", (sx_text){"\0\1", 2});
    commit();
    output_of("git mv src/old.rkt 'src/new name.rkt'; git mv src/moved.rkt src/here.rkt; git rm -q "
              "src/gone.rkt");
    write_scratch("src/é \"q\".rkt", "(car a)\r\n(car B)\r\n");
    write_scratch("src/new name.rkt",
                  "(car 1)\n(car 2)\n(car 3)\n(car 4)\n(car 5)\n++ b/src/same.rkt\n(car 6)");
    write_scratch_bytes("picture.png", (sx_text){"\0\2", 2});
}

#define CHANGED(folder)                                                                            \
    folder "new name.rkt:7:2: #5 data-accessor-swap: car -> cdr\n" folder                          \
           "é \"q\".rkt:2:2: #1 data-accessor-swap: car -> cdr\n"

TEST(renames_deletions_binaries_and_quoted_paths_are_understood) {
    change_a_project();
    const char *styles[] = {"diff",
                            "diff -U0",
                            "diff --binary",
                            "diff --no-prefix",
                            "-c diff.mnemonicPrefix diff",
                            "-c core.quotePath=false diff --stat -p"};
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        ck_assert_str_eq(output_of("git %s HEAD | " LIST " - . 2>&1", styles[i]), CHANGED("src/"));
    ck_assert_str_eq(output_of("git diff HEAD | sed 's/$/\\r/' >saved; " LIST " saved ."),
                     CHANGED("src/"));
}

TEST(white_space_at_the_ends_of_lines_changes_nothing) {
    change_a_project();
    write_scratch("src/same.rkt", "(car same)\n\n(car more) \n");
    const char *changes[] = {"s/$/ /", "s/$/ \\t \\r/", "s/\\s*$//", "/^+++/s/$/  /"};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        ck_assert_str_eq(
            output_of("git diff HEAD | sed '%s' | " LIST " - src/same.rkt src 2>&1", changes[i]),
            "src/same.rkt:3:2: #1 data-accessor-swap: car -> cdr\n" CHANGED("src/"));
}

TEST(a_diff_works_from_a_subfolder) {
    change_a_project();
    ck_assert_str_eq(output_of("cd src; git diff HEAD | " LIST " - ."), CHANGED(""));
    ck_assert_str_eq(output_of("cd src; git diff --relative HEAD | " LIST " - ."), CHANGED(""));
}

TEST(the_lines_around_a_deletion_tell_files_of_one_name_apart) {
    write_scratch("a.rkt", "(f 1\n 2\n 3)\n");
    write_scratch("sub/a.rkt", "(define (f)\n (car a)\n (b)\n (car c))\n");
    commit();
    ck_assert_str_eq(output_of("cd sub; sed -i 3d a.rkt; for how in '' --relative; do "
                               "git diff $how | sxmut count --in-diff - .; done"),
                     "1\n1\n");
}

TEST(a_diff_may_ignore_blanks) {
    write_scratch("old/a.rkt", "(car  a)\n(car b)\n");
    write_scratch("a.rkt", "(car a)\n(car B)\n");
    ck_assert_str_eq(output_of("diff -uw old/a.rkt a.rkt | " LIST " - a.rkt"),
                     "a.rkt:2:2: #1 data-accessor-swap: car -> cdr\n");
}

TEST(an_empty_diff_leaves_nothing) {
    write_scratch("a.rkt", "(car a)");
    ck_assert_str_eq(output_of("sxmut count --in-diff /dev/null ."), "0\n");
}

TEST(a_swap_is_in_the_diff_when_either_item_is) {
    write_scratch("old/a.rkt", "(f a\n b\n c)\n");
    write_scratch("a.rkt", "(f a\n b\n C)\n");
    ck_assert_str_eq(
        output_of("diff -u old/a.rkt a.rkt | sxmut list --in-diff - a.rkt | cut -d' ' -f2,4-"),
        "#1 a <-> C\n#2 b <-> C\n");
}

TEST(a_deletion_counts_for_the_mutants_that_reach_across_it) {
    write_scratch("old/a.rkt", "(define (f)\n (car a)\n (b)\n (car c))\n");
    write_scratch("a.rkt", "(define (f)\n (car a)\n (car c))\n");
    ck_assert_str_eq(
        output_of("diff -U0 old/a.rkt a.rkt | sxmut list --in-diff - a.rkt | cut -d' ' -f3"),
        "function-body-constant:\n");
}

static void assert_refused(const char *diff, const char *message) {
    write_scratch("a.rkt", "(car a)\n");
    write_scratch("d", diff);
    outcome result = shell("sxmut count --in-diff d a.rkt");
    assert_contains(result.err, message);
    ck_assert_int_eq(result.status, 2);
}

TEST(a_diff_that_cannot_be_trusted_is_refused) {
    assert_refused("(car a)\n", "d:1:1: expected a unified diff");
    assert_refused("\033[1mdiff --git a/a.rkt b/a.rkt\n", "--no-color");
    assert_refused("+++ b/a.rkt\n@@ -1 +1 @@\n-x\n+(car b)\n",
                   "d:4:1: line 1 of a.rkt is not what");
    assert_refused("+++ b/a.rkt\n@@ -1 +1 @@\n-x\n", "ends in the middle of a hunk");
    assert_refused("+++ b/a.rkt\n@@ -1 +1 @@\n-x\n-y\n", "d:4:1: this line does not fit");
    assert_refused("+++ b/a.rkt\n@@ -1,2 +1 @@\n-x\n (car b)\n", "d:4:1: line 1 of a.rkt is not");
    assert_refused("--- a/a.rkt\n+++ b/a.rkt\n", "d:2:1: the diff ends before");
    assert_refused("Binary files a/a.rkt and b/a.rkt differ\n", "--text");
    assert_refused("Binary files a/a.rkt and b/a.rkt differ \n", "--text");
    assert_refused("diff --git \"a/\\351.rkt\" \"b/\\351.rkt\"\nGIT binary patch\n", "--text");
    assert_refused("| diff --git a/a.rkt b/a.rkt\n| +++ b/a.rkt\n| @@ -1 +1 @@\n",
                   "d:3:1: this hunk");
    assert_refused("+++ b/a.rkt\n@@@ -1 -1 +1 @@@\n", "combined diff");
}
