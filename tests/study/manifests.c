/* `run --manifest`. */
#include "gate/repositories.h"

#define DRAW "sxmut list size.scm -m comparison-op-swap,integer-decrement --format manifest "

SLOW_TEST(a_run_tests_just_the_listed_mutants_and_records_how_they_were_drawn) {
    write_repository();
    write_scratch("sxmut.rktd", "(mutators arithmetic-op-swap) (sample 1) (no-suggest)");
    output_of(DRAW
              "--per-form --sample 2 --seed 7 >all; (tac all; cat all) | sed 's/$/\\r/' >saved");
    assert_contains(output_of("sxmut run --manifest saved"),
                    "Weighted by its 2 strata of 6 mutants");
    ck_assert_str_eq(output_of("sxmut report --format jsonl | cut -d, -f1-3"),
                     output_of("cut -d, -f1-3 all"));
    const char *recorded = "sqlite3 sxmut.out/results.db 'SELECT seed, filters, toolchain FROM "
                           "run; SELECT * FROM strata'";
    const char *version = output_of("guile -c '(display (version))'");
    const char *expected = format(
        "7|--sample 2 --seed 7 --per-form|guile %s\nsize.scm:2:1|3\nsize.scm:3:1|3\n", version);
    ck_assert_str_eq(output_of("%s", recorded), expected);
    assert_contains(output_of("cat all"), format("\"toolchain\":\"guile %s", version));
    ck_assert_str_eq(output_of("sxmut run --manifest saved >log; %s", recorded), expected);
    assert_contains(output_of("sxmut retest"), "Weighted by its 2 strata of 6 mutants");
    assert_contains(
        notes_of(0, "sed 's/guile [0-9.]*/guile 1.8/' all >old; sxmut run --fresh --manifest old"),
        "written with guile 1.8");
}

TEST(it_refuses_a_changed_source_and_other_choices) {
    write_repository();
    output_of(DRAW ">all; sxmut list size.scm --format manifest >other; cat all other >mixed");
    const char *cases[][2] = {
        {"all --sample 1", "the manifest settles --sample"},
        {"all -m code", "the manifest settles --mutators"},
        {"mixed", "mixed:7:1: this line numbers its mutants unlike the first"},
        {"/dev/null", "lists no mutant"},
        {"size.scm", "size.scm:1:1: not a line of a manifest"},
        {"<(sed '2s/\"index\":1/\"index\":9/' all)", ":2:1: that index now names"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(notes_of(2, "sxmut run --manifest %s", cases[i][0]), cases[i][1]);
    assert_contains(notes_of(2, "echo >>size.scm; sxmut run --manifest all"),
                    "size.scm has changed since");
    output_of("test ! -e sxmut.out");
}
