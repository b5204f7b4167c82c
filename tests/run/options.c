#include "support/runs.h"

TEST(min_score) {
    write_guile_project("");
    notes_of(0, RUN "--min-score 50" GUILE);
    assert_contains(notes_of(1, RUN "--min-score 50.1" GUILE), "50.0% is below --min-score 50.1");
    assert_contains(notes_of(1, RUN "--min-score 0 --index 9" GUILE), "a run with no score");
    assert_contains(notes_of(2, RUN "--min-score high" GUILE), "from 0 to 100");
}

TEST(a_source_that_cannot_be_read_is_remembered) {
    write_guile_project("");
    write_scratch("broken.scm", "(f");
    notes_of(2, RUN "--shard 1/2 --out 1" GUILE);
    notes_of(2, RUN "--shard 2/2 --out 2" GUILE);
    notes_of(2, "sxmut merge 1 2");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    assert_contains(output_of("sxmut report"), "could not be read:\n    broken.scm:1:");
    assert_contains(output_of("cat sxmut.out/report.html"), "\"unread\":\"broken.scm:1:");
    assert_contains(notes_of(0, "sxmut report --format csv"), "broken.scm:1:");
    assert_contains(notes_of(1, "sxmut report --min-score 10"), "could not read a source");
}

TEST(a_mistyped_path_leaves_the_results_alone) {
    write_guile_project("");
    output_of(RUN GUILE);
    assert_contains(notes_of(2, RUN "lesss.scm" GUILE), "lesss.scm: No such file");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(a_rule_file_and_a_second_name_are_not_mutated) {
    write_guile_project("");
    output_of("echo '(define-id-mutator own [< #:-> >])' >own.rkt && ln -s less.scm alias.scm");
    output_of(RUN "--rules own.rkt" GUILE);
    ck_assert_str_eq(output_of("sxmut report --format csv | cut -d, -f1 | uniq"),
                     "file\nless.scm\n");
}

TEST(a_second_name_is_mutated_when_the_first_is_not) {
    write_guile_project("");
    output_of("mkdir tests && mv less.scm tests && ln -s tests/less.scm . &&" RUN GUILE);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    output_of("mv tests vendor && ln -sf vendor/less.scm . &&" RUN
              "--fresh --exclude vendor" GUILE);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(the_hint_at_one_entry_is_a_command_that_works) {
    write_guile_project("it's mine/");
    output_of(RUN "--each it*" GUILE);
    output_of("sxmut report --format stryker 2>&1 | grep -o -e '--from .*`' | tr -d '`' >hint");
    ck_assert_str_eq(verdicts("--from sxmut.out/each/it*"), WEAK_VERDICTS);
    assert_contains(output_of("eval sxmut report --format stryker $(cat hint)"), "Survived");
}

TEST(a_changed_rule_is_judged_again) {
    write_guile_project("");
    output_of("echo '(define-id-mutator own [< #:-> <=])' >own.rktd");
    output_of("sxmut run --rules own.rktd -m own --index 0" GUILE);
    ck_assert_str_eq(verdicts(""), "survived");
    output_of("sed -i 's/<=/>/' own.rktd && sxmut run --rules own.rktd -m own --index 0" GUILE);
    ck_assert_str_eq(verdicts(""), "killed");
}

TEST(each_test_points_out_a_single_entry) {
    write_guile_project("");
    assert_contains(notes_of(0, RUN "--index 0 --each-test --test test.scm" GUILE),
                    "`test.scm` is the only entry");
}

TEST(the_summary_gives_commands_that_work) {
    write_guile_project("");
    const char *out = output_of(RUN GUILE " | tee ../summary");
    assert_contains(out, "less.scm:1:22: survived #0 comparison-op-swap: < -> <=\n");
    assert_contains(output_of("eval $(sed -n 's/^Show a survivor://p' ../summary)"), "(<= a b)");
    output_of("eval $(sed -n 's/^Run it again://p' ../summary)");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(filters_choose_the_mutants) {
    const char *cases[][2] = {
        {"--index 1", "less.scm,1"},
        {"--form tiny?", "less.scm,2 less.scm,3"},
        {"-m comparison-op-swap,data-accessor-swap --only data-accessor-swap", "less.scm,4"},
        {"--exclude less.scm", ""},
        {"--in-diff ../patch", "less.scm,2 less.scm,3"},
    };
    write_guile_project("");
    output_of("cp less.scm ../old; echo '(define (tiny? p) (< (car p) 1))' >>less.scm;"
              "diff -u --label a/less.scm --label b/less.scm ../old less.scm >../patch; :");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(output_of(RUN "%s" GUILE " >&2 && sxmut report --format csv |"
                                       "sed 1d | cut -d, -f1,2 | xargs echo -n",
                                   cases[i][0]),
                         cases[i][1]);
}

TEST(a_sample_is_that_of_list_and_has_an_interval) {
    write_guile_project("");
    output_of("for n in $(seq 20); do echo \"(define (f$n x) (< x $n))\"; done >>less.scm");
    assert_contains(
        output_of(RUN "--sample 4 --seed 7" GUILE),
        "The sample was drawn from 42 mutants. The 95% confidence interval is 0.0% to 4");
    const char *reported = output_of("sxmut report --format csv | cut -d, -f1-3 | tee reported");
    ck_assert_str_eq(output_of("grep -c '^less.scm,' reported"), "4\n");
    ck_assert_str_eq(reported, output_of("sxmut list less.scm --prune -m comparison-op-swap"
                                         " --sample 4 --seed 7 --format csv | cut -d, -f1-3"));
}

TEST(comments_prune_and_a_bad_one_is_reported) {
    write_guile_project("");
    output_of("echo '(define (g x) (< x 0)) ; sxmut: skip' >>less.scm;" RUN GUILE);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    output_of(RUN "--no-prune" GUILE);
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS " survived survived");
    assert_contains(notes_of(2, "echo '(< 1 2) ; sxmut: skpi' >odd.scm;" RUN GUILE), "odd.scm:1:");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(an_unreadable_source_does_not_stop_the_rest) {
    write_guile_project("");
    assert_contains(notes_of(2, "echo '(' >broken.scm;" RUN GUILE), "broken.scm:1:1: ");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(each_submission_is_a_project) {
    write_guile_project("class/ann/");
    output_of("cd class; cp -r ann bo; cp -r ann cy; echo '(exit 1)' >>bo/test.scm;"
              "echo '(exit (not (less? 1 1)))' >>cy/test.scm");
    outcome result = shell(RUN "--each class/*" GUILE);
    ck_assert_int_eq(result.status, 3);
    assert_contains(result.err, "class/bo: the tests fail without any mutant");
    assert_contains(output_of("sxmut report | tr -s ' '"), "class/cy 100.0%");
    ck_assert_str_eq(verdicts("--from sxmut.out/each/class/ann"), WEAK_VERDICTS);
    ck_assert_str_eq(notes_of(1, "sxmut report --min-score 60 2>&1 >/dev/null | cut -d: -f1 >&2;"
                                 "exit $PIPESTATUS"),
                     "class/ann\nclass/bo\n");
}

SLOW_TEST(each_test_meets_the_same_mutants) {
    write_racket_project("");
    output_of(
        "mkdir students; sed 's|less.rkt|../&|' test.rkt | tee students/ann.rkt >students/bo.rkt;"
        "echo '(when (less? 1 1) (error \"a tie\"))' >>students/bo.rkt;" RUN
        "-j 1 --each-test --test 'students/*'");
    ck_assert_str_eq(verdicts("--from sxmut.out/each/students/ann.rkt"), WEAK_VERDICTS);
    ck_assert_str_eq(verdicts("--from sxmut.out/each/students/bo.rkt"), "killed killed");
}

TEST(each_test_takes_its_place_in_a_command) {
    write_guile_project("");
    output_of("head -1 test.scm >lazy.scm;" RUN
              "--each-test --test lazy.scm --test test.scm -- guile --no-auto-compile -L . {}");
    ck_assert_str_eq(verdicts("--from sxmut.out/each/lazy.scm"), "survived survived");
    ck_assert_str_eq(verdicts("--from sxmut.out/each/test.scm"), WEAK_VERDICTS);
}

TEST(settings_come_from_a_file_unless_they_are_typed) {
    write_guile_project("");
    write_scratch("other.scm", "(< 1 2)\n");
    write_scratch("sxmut.rktd", "\xEF\xBB\xBF(version 1) ; saved on Windows\r\n"
                                "(paths \"less.scm\") (mutators comparison-op-swap) (fresh)\r\n"
                                "(out \"my results\") (min-score 75)\r\n"
                                "(command guile --no-auto-compile -L \".\" test.scm)\r\n");
    notes_of(1, "sxmut run");
    assert_contains(notes_of(0, "sxmut run --min-score 50"), "reused 0\n");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    ck_assert_str_eq(verdicts("--from 'my results'"), WEAK_VERDICTS);
    assert_contains(notes_of(3, "sxmut run other.scm"), "never load other.scm");
    assert_contains(notes_of(3, "sxmut run -- false"), "the tests fail");
}

TEST(an_empty_name_for_the_results_is_refused_and_marks_no_folder) {
    const char *commands[] = {"run --out ''", "run --each a.scm --out ''", "merge a --out ''",
                              "report --from ''"};
    write_scratch("a.scm", "(< 1 2)\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(notes_of(2, "sxmut %s", commands[i]), "folder of results is empty");
        ck_assert_str_eq(output_of("ls -A"), "a.scm\n");
    }
}

TEST(a_bad_setting_is_refused_with_its_place) {
    const char *cases[][2] = {
        {"(timout 3)", "sxmut.rktd:1:2: unknown setting `timout`; the nearest is `timeout`"},
        {"\n(timeout)", "sxmut.rktd:2:1: `timeout` needs a value"},
        {"(min-score 80 10)", "sxmut.rktd:1:15: `min-score` takes one value"},
        {"(timeout 1/2)", "Some options come from sxmut.rktd"},
        {"(fresh #t)", "`fresh` takes no value"},
        {"(test (a))", "sxmut.rktd:1:7: expected a string"},
        {"timeout", "expected a setting"},
        {"(version 2)", "needs a newer sxmut"},
        {"(timeout soon)", "takes a positive number of seconds, not `soon`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_scratch("sxmut.rktd", cases[i][0]);
        assert_contains(notes_of(2, "sxmut run"), cases[i][1]);
    }
}

TEST(a_terminal_gets_a_bar_and_colour_and_a_pipe_neither) {
    write_guile_project("");
    const char *screen = "TERM=xterm %s script -qec '" RUN "-j 1 --fresh" GUILE "' /dev/null";
    const char *coloured = output_of(screen, "NO_COLOR="), *plain = output_of(screen, "NO_COLOR=1");
    assert_contains(coloured, "\033[33msurvived");
    assert_contains(plain, "Running the tests unmutated");
    assert_contains(plain, "\r\033[Kless.scm:1:22: survived #0");
    assert_contains(plain, "[==========          ] 1/2  0 detected  1 missed  0:");
    assert_contains(plain, "\r\033[Ksxmut: judged 2");
    ck_assert(!strstr(plain, "\033[3"));
    ck_assert(!strpbrk(output_of(RUN "--fresh" GUILE " 2>&1"), "\r\033"));
}
