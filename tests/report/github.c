/* Annotations for GitHub Actions. */
#include "report/formats.h"

#include "engine/registry.h"
#include "support/made_up.h"

TEST(undetected_mutants_are_escaped_and_each_line_gets_one_before_any_gets_two) {
    results all = {0};
    add_file(&all, "a,b:100%\n::error::.rkt", "(< a b)\n(< c d)", "comparison-op-swap");
    const mutant_status statuses[] = {MUTANT_NO_COVERAGE, MUTANT_NO_COVERAGE, MUTANT_KILLED,
                                      MUTANT_SURVIVED};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        all.files.items[0].mutants.items[i].status = statuses[i];
    const char *start = "::warning file=a%2Cb%3A100%25%0A%3A%3Aerror%3A%3A.rkt";
    ck_assert_str_eq(
        report_text(put_github_annotations, &all),
        format("%s,line=1,col=2,title=no-coverage%%3A #0 comparison-op-swap::"
               "< -> <=%%0ANo test reaches this code.\n"
               "%s,line=2,col=2,title=survived%%3A #3 comparison-op-swap::< -> >%%0A%s\n"
               "%s,line=1,col=2,title=no-coverage%%3A #1 comparison-op-swap::"
               "< -> >%%0ANo test reaches this code.\n",
               start, start, find_mutator("comparison-op-swap")->survivor, start));
}
