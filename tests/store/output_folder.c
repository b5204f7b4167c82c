/* sxmut writes only what is its own. */
#include "support/runs.h"

TEST(a_folder_with_other_files_is_refused_and_left_as_it_was) {
    const char *files[] = {"report.html", ".gitignore", "deep/notes.txt", "a.scm"};
    const char *commands[] = {RUN "less.scm --out mine" GUILE, RUN "--each . --out mine" GUILE,
                              "sxmut merge 1 --out mine"};
    write_guile_project("");
    output_of(RUN "--shard 1/1 --out 1" GUILE);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_scratch(format("mine/%s", files[i]), "(mine)");
        for (size_t k = 0; k < COUNT_OF(commands); k++)
            assert_contains(notes_of(2, "%s", commands[k]), format("and holds mine/%s", files[i]));
        ck_assert_str_eq(output_of("find mine -type f | xargs cat; rm -r mine"), "(mine)");
    }
}

TEST(a_copy_of_results_without_its_hidden_files_is_still_taken) {
    write_guile_project("");
    assert_contains(notes_of(0, RUN GUILE " 2>/dev/null; rm sxmut.out/.[a-z]*;" RUN GUILE),
                    "reused 2\n");
    notes_of(2, "mkdir mine; echo mine | tee mine/results.db >mine/report.html;" RUN
                "--out mine" GUILE);
    ck_assert_str_eq(output_of("find mine -type f | xargs cat"), "mine\nmine\n");
}

TEST(a_first_run_that_is_refused_leaves_nothing) {
    write_guile_project("");
    const char *before = output_of("mkdir empty tmp; find . | sort");
    notes_of(3, "TMPDIR=$PWD/tmp " RUN "--out deep/new -- false");
    notes_of(3, RUN "--out empty -- false");
    notes_of(2, "TMPDIR=missing " RUN GUILE);
    ck_assert_str_eq(output_of("find . | sort"), before);
}

TEST(git_ignores_the_results_but_not_what_the_user_adds) {
    write_guile_project("");
    output_of("git init -q; git add .;" RUN GUILE " &&" RUN "--each . --out class" GUILE
              "; touch class/marks");
    ck_assert_str_eq(output_of("git ls-files --others --exclude-standard"), "class/marks\n");
}
