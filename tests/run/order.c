/* Any first part of a run is a fair sample, from which the report estimates the score. */
#include "run/order.h"
#include "report/formats.h"
#include "support/made_up.h"
#include "support/runs.h"

enum { FUNCTIONS = 20, MUTANTS = 2 * FUNCTIONS };

static const char *comparisons(void) {
    buffer text = {0};
    for (int i = 0; i < FUNCTIONS; i++)
        put_format(&text, "(define (f%d x) (< x 1))\n", i);
    return buffer_text(&text).bytes;
}

TEST(mutants_are_tested_in_the_order_of_their_ids) {
    write_scratch("p/a.scm", comparisons());
    output_of("touch log; cd p;" RUN "-j 1 --no-prune --allow-write ../log --"
              " sh -c 'grep -n -e \"(<= x\" -e \"(> x\" a.scm >>../log; grep -q define a.scm'");
    ck_assert_str_eq(output_of("cut -d: -f1 log"),
                     output_of("sqlite3 p/sxmut.out/results.db"
                               " 'SELECT line FROM mutants ORDER BY id'"));
}

/* Each letter is the status of the next mutant in the order of testing. The rest are pending. */
static const char *summary_after(const char *statuses) {
    results made = {.numbering = "", .rerun = ""};
    mutant_list mutants = {0};
    add_file(&made, "a.rkt", comparisons(), "comparison-op-swap");
    result *all = made.files.items[0].mutants.items;
    ck_assert_uint_eq(made.files.items[0].mutants.count, MUTANTS);
    for (size_t i = 0; i < MUTANTS; i++)
        PUSH(mutants, (mutant){.result = &all[i]});
    const size_t *order = testing_order(mutants);
    for (size_t i = 0; statuses[i]; i++)
        all[order[i]].status = statuses[i] == 'k'   ? MUTANT_KILLED
                               : statuses[i] == 's' ? MUTANT_SURVIVED
                                                    : MUTANT_PENDING;
    buffer out = {0};
    put_conclusion(&out, &made, false);
    return buffer_text(&out).bytes;
}

TEST(an_unfinished_run_estimates_its_score) {
    assert_contains(summary_after("kkkskkks"), "A fair sample of 8 puts its score at 75.0%. The "
                                               "95% confidence interval is 43.9% to 92.0%.\n");
}

TEST(verdicts_beyond_a_pending_mutant_are_no_part_of_the_sample) {
    assert_contains(summary_after("kkks-ssssssss"), "A fair sample of 4 puts its score at 75.0%.");
    ck_assert_ptr_null(strstr(summary_after("-kkkk"), "fair sample"));
}
