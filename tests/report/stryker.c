/* Stryker's JSON, judged by its own schema and viewer. */
#include "report/formats.h"

#include "support/made_up.h"

TEST(columns_count_utf16_units_from_1_and_ends_are_exclusive) {
    results all = {0};
    add_file(&all, "a.rkt", "\n(f \"😀é\" (< a b))", "comparison-op-swap");
    all.files.items[0].mutants.items[0].status = MUTANT_OUT_OF_MEMORY;
    assert_contains(report_text(put_stryker_report, &all),
                    "\"replacement\":\"<=\",\"location\":{\"start\":{\"line\":2,\"column\":11},"
                    "\"end\":{\"line\":2,\"column\":12}},\"status\":\"Killed\","
                    "\"statusReason\":\"out of memory\"");
}

TEST(an_accepted_mutant_survives_with_its_reason) {
    results all = {0};
    add_file(&all, "a.rkt", "(< a b)", "comparison-op-swap");
    all.files.items[0].mutants.items[0].status = MUTANT_SURVIVED;
    all.files.items[0].mutants.items[0].accepted = "never equal";
    assert_contains(report_text(put_stryker_report, &all),
                    "\"status\":\"Survived\",\"statusReason\":\"accepted: never equal\"");
}

TEST(every_mutant_has_a_replacement) {
    results all = awkward_results();
    write_scratch("report.json", report_text(put_stryker_report, &all));
    ck_assert_str_eq(output_of("grep -c '\"replacement\":' report.json"),
                     output_of("grep -c '\"mutatorName\":' report.json"));
}

SLOW_TEST(the_schema_accepts_it_and_the_viewer_shows_our_mutants_and_score) {
    results all = awkward_results();
    write_expectations(&all);
    write_scratch("report.json", report_text(put_stryker_report, &all));
    output_of("node \"$ROOT/tests/report/browser/stryker.js\"");
}
