/* The HTML report. What it does in a browser is checked by browser/html.js. */
#include "report/formats.h"

#include "support/made_up.h"

TEST(no_text_of_a_user_can_end_the_data) {
    results all = awkward_results();
    const char *data = strstr(report_text(put_html_report, &all), "id=\"data\">");
    ck_assert(text_starts_with(text_of(strchr(data, '<') - 2), "]}</script>\n<script type="));
    assert_contains(data, "\\u003c/script>");
}

TEST(a_listing_past_the_limit_is_refused_before_it_is_made) {
    outcome result = shell("echo \"(f $(seq 20000))\" >a.rkt; sxmut list --format html a.rkt");
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, "at most 100000 mutants");
}

TEST(a_listing_goes_on_past_a_file_that_cannot_be_read) {
    outcome result = shell("echo '(f' >a.rkt; echo '(+ a b)' >b.rkt; sxmut list --format html .");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.out, "\"files\":[{\"path\":\"b.rkt\"");
}

static result *first_with(const file_results *file, mutant_status status) {
    result *mutant = file->mutants.items;
    while (mutant->status != status)
        mutant++;
    return mutant;
}

static results finished(results all) {
    for (size_t i = 0; i < all.files.count; i++)
        for (size_t k = 0; k < all.files.items[i].mutants.count; k++)
            if (all.files.items[i].mutants.items[k].status == MUTANT_PENDING)
                all.files.items[i].mutants.items[k].status = MUTANT_TIMEOUT;
    return all;
}

static void write_page(const char *name, results all) {
    write_scratch(name, report_text(put_html_report, &all));
}

static results large_results(void) {
    results all = {0};
    buffer text = {0};
    for (size_t i = 0; i < 1430; i++)
        put_format(&text, "(define (f%zu x)\n  (if (< x %zu) (+ x 1) x))\n", i, i + 2);
    add_file(&all, "large.rkt", buffer_text(&text).bytes, "code");
    ck_assert_uint_ge(all.files.items[0].mutants.count, 20000);
    invent_verdicts(&all, 600, 2);
    return finished(all);
}

/* Its small file has a score of 0, and of that file's two survivors one is accepted. */
static results gated_results(void) {
    results all = finished(awkward_results());
    add_file(&all, "zero.rkt", "(define (outer a)\n  (define (inner b) (< a b))\n  inner)",
             "comparison-op-swap");
    result *mutants = all.files.items[all.files.count - 1].mutants.items;
    mutants[0].status = mutants[1].status = MUTANT_SURVIVED;
    mutants[0].accepted = "<i>no</i> matter";
    all.has_accepted_file = true;
    all.from = " --from out";
    PUSH(all.outdated, (outdated_entry){"old.rkt", "g", "<i> -> <b>", .is_gone = true});
    return all;
}

/* Each file has a change that is hard to show. */
static results hard_listing(void) {
    results all = {.numbering = ""};
    buffer lines = {0}, families = {0};
    for (size_t i = 0; i < 40; i++) {
        put_format(&lines, "\n    (display-line %zu)", i);
        put_string(&families, "👨‍👩‍👧");
    }
    const char *emoji = buffer_text(&families).bytes;
    add_file(&all, "long.rkt",
             format("(define (f x)\n  (begin%s)\n  x)", buffer_text(&lines).bytes),
             "function-body-constant");
    add_file(&all, "emoji.rkt", format("(f \"%s\" (< a b) \"%s\")", emoji, emoji),
             "comparison-op-swap");
    add_file(&all, "tabs.rkt", "(define (f x)\n    (let ([y x])\n\t(g y\n\t   x)))",
             "function-body-constant");
    add_file(&all, "clauses.rkt", "(cond [a 1]\n      [b 2]\n      [c 3])", "clause-drop");
    for (size_t i = 0; i < 20; i++)
        add_file(&all, format("%zu.rkt", i), "", "default");
    return all;
}

SLOW_TEST(it_works_in_a_browser) {
    results awkward = awkward_results();
    result *survivor = first_with(&awkward.files.items[1], MUTANT_SURVIVED);
    survivor->value = VALUE_DIFFERS;
    PUSH(survivor->differs_in, 3);
    suggest(&awkward, "(check-equal? (f 1)\n  \"</script><img src=x>\")", survivor);
    write_expectations(&awkward);
    write_page("report.html", awkward);
    write_page("large.html", large_results());
    write_page("gated.html", gated_results());
    write_page("hard.html", hard_listing());
    write_page("none.html", (results){.rerun = "", .is_of_change = true});
    output_of(
        "echo '(< a b)' >-a.rkt; sxmut list --format html -m comparison-op-swap . >list.html");
    output_of("sxmut list \"$ROOT/corpus/grades/grades.rkt\" --prune --format html "
              "-m comparison-op-swap,clause-drop >lecture.html");
    output_of("node \"$ROOT/tests/report/browser/html.js\"");
}
