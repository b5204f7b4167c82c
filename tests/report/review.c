/* The formats for code review. browser/review.js holds them against their hosts' rules. */
#include "report/formats.h"

#include "engine/id.h"
#include "support/made_up.h"

#define ODD "ODD @me #12 <b>*x*</b> [a](1) {0} \\| `` ` www.a.example\r\n```\n# h\r# h"

static results survivors_in(const char *text) {
    results all = {0};
    add_file(&all, "a.rkt", text, "comparison-op-swap");
    for (size_t i = 0; i < all.files.items[0].mutants.count; i++)
        all.files.items[0].mutants.items[i].status = MUTANT_SURVIVED;
    return all;
}

static results many_survivors(size_t lines) {
    buffer text = {0};
    for (size_t i = 0; i < lines; i++)
        put_format(&text, "(define (f%zu a) (< a 1))\n", i);
    return survivors_in(buffer_text(&text).bytes);
}

SLOW_TEST(they_follow_their_schemas_and_keep_the_text_of_users_as_text) {
    results all = awkward_results(), none = {.is_of_change = true};
    add_file(&all, "a:" ODD ".rkt", "(define (|ODD *@me*| a)\n  (< a \"ODD\n```\n<b>\r```\r<b>\"))",
             "comparison-op-swap,function-body-constant");
    file_results *file = &all.files.items[all.files.count - 1];
    PUSH(all.tests, (test_identity){"t.rkt", ODD});
    for (size_t i = 0; i < file->mutants.count; i++) {
        file->mutants.items[i].status = MUTANT_SURVIVED;
        PUSH(file->mutants.items[i].reached_by, all.tests.count - 1);
    }
    all.has_accepted_file = true;
    all.from = " --from '" ODD "'";
    file->mutants.items[file->mutants.count - 1].accepted = ODD;
    suggest(&all, "(check \"" ODD "\")", file->mutants.items);
    PUSH(all.outdated, (outdated_entry){ODD, ODD, ODD, .is_gone = true});
    write_expectations(&all);
    write_scratch("accepted", id_string(file->mutants.items[file->mutants.count - 1].record.id));
    write_scratch("report.md", report_text(put_markdown_report, &all));
    write_scratch("report.sarif", report_text(put_sarif_report, &all));
    write_scratch("gitlab.json", report_text(put_gitlab_report, &all));
    write_scratch("none.sarif", report_text(put_sarif_report, &none));
    output_of("node \"$ROOT/tests/report/browser/review.js\"");
}

TEST(markdown_has_new_gaps_first_and_accepted_mutants_apart) {
    results all = survivors_in("(define (f a)\n  (< a 1))");
    result *mutants = all.files.items[0].mutants.items;
    ck_assert(!strstr(report_text(put_markdown_report, &all), "new gap"));
    all.has_accepted_file = true;
    all.from = " --from out";
    mutants[0].accepted = "it is equivalent";
    PUSH(all.outdated, (outdated_entry){"a.rkt", "g", "+ -> -", .is_gone = false});
    suggest(&all, "(check-true\n (f 0))", &mutants[1]);
    const char *id = id_string(mutants[1].record.id);
    const char *parts[] = {
        "## Mutation score: 0.0%\n\nThe tests detect 0 of 2 mutants.\n\n### 1 new gap\n",
        "#### Gap 1: `a.rkt:2:4 in f`\n",
        format("survived: `< -> >` at `a.rkt:2:4`, id `%s`\n\n```diff\n", id),
        "Add to `<i>t.rkt`:\n\n    (check-true\n     (f 0))\n",
        format("    sxmut retest a.rkt %s --from out\n", id),
        format("    sxmut accept a.rkt %s --from out\n", id),
        "<summary>1 accepted mutant</summary>",
        "- `< -> <=` at `a.rkt:2:4`: `it is equivalent`\n",
        "`sxmut accept --from out` drops them.\n\n- `+ -> -` at `a.rkt in g` is now detected\n",
        "| `a.rkt` | 0.0% | 2 |\n"};
    const char *rest = report_text(put_markdown_report, &all);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(rest, parts[i]);
        rest = strstr(rest, parts[i]);
    }
    assert_contains(report_text(put_github_annotations, &all), "#1 comparison-op-swap (new gap 1)");
    mutants[1].accepted = "";
    assert_contains(report_text(put_markdown_report, &all), "### No new gaps\n");
    ck_assert_str_eq(report_text(put_github_annotations, &all), "");
}

TEST(markdown_is_cut_after_a_whole_gap_to_fit_a_comment) {
    results all = many_survivors(1000);
    const char *text = report_text(put_markdown_report, &all), *last = text;
    size_t shown = 0;
    for (const char *at = text; (at = strstr(at + 1, "#### Gap ")); shown++)
        last = at;
    ck_assert(strlen(text) > 55000 && strlen(text) < 65536);
    assert_contains(last, format("+(define (f%zu a) (> a 1))\n```\n\n"
                                 "**Left out to fit a comment: %zu gaps.** `sxmut report` shows",
                                 shown - 1, 1000 - shown));
}

SLOW_TEST(sarif_stops_at_the_most_results_that_github_takes) {
    results all = many_survivors(12501);
    write_scratch("report.sarif", report_text(put_sarif_report, &all));
    ck_assert_str_eq(output_of("grep -c ruleId report.sarif"), "25000\n");
    ck_assert_str_eq(output_of("grep -c '\"level\":\"warning\"' report.sarif"), "12501\n");
    output_of("grep -q 'Only the first 25000 of 25002' report.sarif");
}

TEST(a_change_that_touches_no_mutant_is_told) {
    results none = {.is_of_change = true};
    assert_contains(report_text(put_markdown_report, &none), "The change touches no mutant.");
    assert_contains(report_text(put_sarif_report, &none), "The change touches no mutant.");
    assert_contains(report_text(put_github_annotations, &none), "The change touches no mutant.");
    ck_assert_str_eq(report_text(put_gitlab_report, &none), "[]\n");
}

static const char *last_fingerprint(const results *results) {
    write_scratch("gitlab.json", report_text(put_gitlab_report, results));
    return output_of("grep -o '\"fingerprint\":\"[^\"]*' gitlab.json | tail -1");
}

TEST(a_fingerprint_outlasts_new_tests_and_edits_to_other_lines) {
    results before = survivors_in("(define (f a)\n (< a 1)\n (< a 1)\n 0)");
    results after = survivors_in("\r\n(define (f a b)\r\n\t(< a 1)\r\n\t(<  a 1)\r\n\tb)");
    results other = survivors_in("(define (f a)\n (< a 1)\n (< a 2)\n 0)");
    after.files.items[0].mutants.items[1].status = MUTANT_KILLED;
    ck_assert_str_eq(last_fingerprint(&before), last_fingerprint(&after));
    ck_assert_str_ne(last_fingerprint(&before), last_fingerprint(&other));
}

TEST(paths_start_at_the_top_of_the_repository) {
    write_scratch("my lib/a.scm", "(define (f a b) (< a b))\n");
    write_scratch("a.scm", "(other)\n");
    output_of("git init -q; cd 'my lib'; sxmut run -m comparison-op-swap a.scm -- "
              "grep -q '(<=* a b))$' a.scm");
    const char *reports[] = {"cd 'my lib'; sxmut report", "sxmut report --from 'my lib/sxmut.out'"};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        assert_contains(output_of("%s --format github", reports[i]), "file=my lib/a.scm,");
        assert_contains(output_of("%s --format gitlab", reports[i]), "\"path\":\"my lib/a.scm\"");
        assert_contains(output_of("%s --format sarif", reports[i]), "\"uri\":\"my%20lib/a.scm\"");
        assert_contains(output_of("%s --format markdown", reports[i]), "`my lib/a.scm:1:18 in f`");
    }
    assert_contains(output_of("%s --format markdown", reports[0]), "sxmut retest a.scm m");
}
