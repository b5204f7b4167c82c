/* The formats, as `run` and `report` offer them. The tests are a script, so that no Racket runs. */
#include "support/shell.h"

static void run(const char *options) {
    write_scratch("a.scm", "(define (f a b) (< a b))\n");
    write_scratch("check",
                  "grep -q '^(define (f a b) (<=* a b))$' a.scm && [ $(wc -l <a.scm) = 1 ]");
    output_of("sxmut run -m comparison-op-swap %s -- sh check", options);
}

TEST(a_run_leaves_the_page_that_report_prints) {
    run("a.scm");
    output_of("sxmut report --format html | cmp - sxmut.out/report.html");
    assert_contains(output_of("cat sxmut.out/report.html"), "\"score\":\"50.0%\"");
    assert_contains(output_of("sxmut report --format stryker"), "\"status\":\"Survived\"");
    assert_contains(output_of("sxmut report --format github"), "::warning file=a.scm,line=1,");
}

TEST(a_report_leads_with_the_gaps_and_a_run_ends_with_them) {
    run("a.scm >../end");
    const char *end = output_of("cat ../end"), *report = output_of("sxmut report");
    ck_assert(text_starts_with(text_of(end), "a.scm:1:18: survived #0"));
    assert_contains(strstr(end, "Run it again:"), "\n\nGap 1: a.scm:1:18 in f: < -> <=\n");
    ck_assert(text_ends_with(text_of(end), "\n\n`sxmut report` shows each gap in full.\n"));
    ck_assert(text_starts_with(text_of(report), "Gap 1: a.scm:1:18 in f (1 mutant)\n"));
    assert_contains(strstr(report, "a.scm:1:18: survived #0"), "Score: 50.0%");
    run("--each a.scm >../end");
    ck_assert(!strstr(output_of("cat ../end"), "Gap"));
}

TEST(an_interrupted_run_leaves_no_page_of_the_run_before) {
    run("a.scm");
    write_scratch("a.scm", "(define (f a b) (> a b))\n");
    write_scratch("check", "! grep -q '(>= a b))$' a.scm || sleep 30; grep -q '(> a b))$' a.scm && "
                           "[ $(wc -l <a.scm) = 1 ]");
    output_of("sxmut run -m comparison-op-swap a.scm --matrix --timeout 100 -- sh check & "
              "for i in $(seq 200); do sxmut report | grep -q unfinished && break; "
              "sleep 0.05; done; kill $!; wait");
    output_of("test ! -e sxmut.out/report.html");
    assert_contains(output_of("sxmut report"), "is known only once the run is finished");
}

TEST(each_entry_gets_a_page) {
    run("--each a.scm");
    assert_contains(output_of("cat sxmut.out/each/a.scm/mutants.html"), "\"score\":\"50.0%\"");
}

TEST(an_entry_that_cannot_be_read_has_a_problem_and_no_counts_or_score) {
    run("--each a.scm");
    write_scratch("a.scm", "(define (f");
    ck_assert_int_eq(shell("sxmut run --each a.scm -- sh check").status, 2);
    ck_assert_str_eq(output_of("sxmut report --format csv | tail -n +2"),
                     "a.scm,,,,,,,,,,,,does not compile (a.scm:1: this `(` is never closed: "
                     "expected `)` before the end of the file),,\n");
    output_of("cd sxmut.out/each/a.scm; test ! -e mutants.html && grep 'No score' report.html");
}

TEST(a_pruned_mutant_keeps_the_explanation_that_list_gives) {
    write_scratch("a.scm", "(define (f a) (+ a 1))\n");
    output_of("sxmut run -m swap-arguments a.scm -- true");
    const char *fields = "grep -o '\"pruned\":.*'";
    ck_assert_str_eq(
        output_of("sxmut report --format jsonl | %s", fields),
        output_of("sxmut list -m swap-arguments a.scm --explain --format jsonl | %s", fields));
    const char *formats[] = {"--format csv", "--format stryker", "--format html", "a.scm 0"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        assert_contains(output_of("sxmut report %s", formats[i]),
                        "equivalent: the operator is commutative");
}

TEST(the_matrix_needs_a_run_that_recorded_one) {
    run("a.scm");
    outcome result = shell("sxmut report --format matrix");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "--matrix");
    run("a.scm --matrix");
    assert_contains(output_of("sxmut report --format matrix"), "comparison-op-swap,survived,0");
    assert_contains(output_of("sxmut report"), "Subsuming mutants");
}

TEST(a_score_that_is_too_low_has_enough_digits_to_be_below_the_minimum) {
    const char *rows[][2] = {
        {"70", "66.7"}, {"66.7", "66.67"}, {"66.67", "66.667"}, {"66.6666667", "66.66666667"}};
    write_scratch("a.scm", "(car a) (car b) (car c)\n");
    write_scratch("check", "grep -q '^(car a) (car b) (c.r c)$' a.scm && [ $(wc -l <a.scm) = 1 ]");
    output_of("sxmut run -m data-accessor-swap a.scm -- sh check");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        outcome result = shell("sxmut report --min-score %s", rows[i][0]);
        ck_assert_str_eq(result.err, format("sxmut: the score of %s%% is below --min-score %s\n",
                                            rows[i][1], rows[i][0]));
        ck_assert_int_eq(result.status, 1);
    }
    output_of("sxmut report --min-score 66.6666666");
}
