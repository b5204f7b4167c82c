/* Annotations for GitHub Actions. */
#include "report/formats.h"

#include "engine/registry.h"
#include "report/gap_words.h"
#include "support/made_up.h"

TEST(undetected_mutants_are_escaped_and_each_gap_gets_one_before_any_gets_two) {
    results all = {0};
    add_file(&all, "a,b:100%\n::error::.rkt", "(< a b)\n(< c d)", "comparison-op-swap");
    const mutant_status statuses[] = {MUTANT_NO_COVERAGE, MUTANT_NO_COVERAGE, MUTANT_KILLED,
                                      MUTANT_SURVIVED};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        all.files.items[0].mutants.items[i].status = statuses[i];
    suggest(&all, "(check\n \"100%\")", &all.files.items[0].mutants.items[3]);
    const char *start = "::warning file=a%2Cb%3A100%25%0A%3A%3Aerror%3A%3A.rkt";
    ck_assert_str_eq(
        report_text(put_github_annotations, &all),
        format("%s,line=2,col=2,title=survived%%3A #3 comparison-op-swap (gap 1)::< -> >%%0A"
               "The tests pass with this change.%%0AAdd to <i>t.rkt:%%0A(check%%0A "
               "\"100%%25\")%%0A" EXPECTED_VALUE_NOTE "\n"
               "%s,line=1,col=2,title=no-coverage%%3A #0 comparison-op-swap (gap 2 with 1 more)::"
               "< -> <=%%0ANo test reaches this code.\n"
               "%s,line=1,col=2,title=no-coverage%%3A #1 comparison-op-swap (gap 2)::"
               "< -> >%%0ANo test reaches this code.\n",
               start, start, start));
    all.suggestions.count = 0;
    assert_contains(report_text(put_github_annotations, &all),
                    find_mutator("comparison-op-swap")->survivor);
}
