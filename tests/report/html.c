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

static results large_results(void) {
    results all = {0};
    buffer text = {0};
    for (size_t i = 0; i < 1430; i++)
        put_format(&text, "(define (f%zu x)\n  (if (< x %zu) (+ x 1) x))\n", i, i + 2);
    add_file(&all, "large.rkt", buffer_text(&text).bytes, "code");
    invent_verdicts(&all, 300, 2);
    return all;
}

SLOW_TEST(it_works_in_a_browser) {
    results awkward = awkward_results(), large = large_results(), none = {.rerun = ""};
    ck_assert_uint_ge(large.files.items[0].mutants.count, 20000);
    result *survivor = awkward.files.items[1].mutants.items;
    while (survivor->status != MUTANT_SURVIVED)
        survivor++;
    survivor->value = VALUE_DIFFERS;
    PUSH(survivor->differs_in, 3);
    suggest(&awkward, "(check-equal? (f 1)\n  \"</script><img src=x>\")", survivor);
    write_expectations(&awkward);
    write_scratch("report.html", report_text(put_html_report, &awkward));
    write_scratch("large.html", report_text(put_html_report, &large));
    write_scratch("none.html", report_text(put_html_report, &none));
    output_of(
        "echo '(< a b)' >-a.rkt; sxmut list --format html -m comparison-op-swap . >list.html");
    output_of("node \"$ROOT/tests/report/browser/html.js\"");
}
