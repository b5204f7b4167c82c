/* The HTML report. What it does in a browser is checked by browser/html.js. */
#include "report/html.h"

#include "support/made_up.h"

TEST(no_text_of_a_user_can_end_the_data) {
    results all = awkward_results();
    const char *data = strstr(report_text(put_html_report, &all), "id=\"data\">");
    ck_assert(text_starts_with(text_of(strchr(data, '<') - 2), "]}</script>\n<script type="));
    assert_contains(data, "\\u003c/script>");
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
    write_expectations(&awkward);
    write_scratch("report.html", report_text(put_html_report, &awkward));
    write_scratch("large.html", report_text(put_html_report, &large));
    write_scratch("none.html", report_text(put_html_report, &none));
    output_of("node \"$ROOT/tests/report/browser/html.js\"");
}
