#include "support/runs.h"

#define ALL "sxmut run -j 1 "
#define TIMELESS " --format jsonl | sed -E 's/,\"seconds\":[0-9.e-]+//'"

SLOW_TEST(shards_under_gnu_parallel_give_the_verdicts_of_one_run) {
    output_of("cp -r $ROOT/corpus/intervals p; cd p; mv intervals-test.scm test.scm;"
              "PARALLEL_HOME=$OLDPWD parallel --will-cite " ALL
              "--sample 15 --shard {}/3 --out shards/{}" GUILE
              " ::: 1 2 3 && sxmut merge shards/* &&" ALL "--sample 15 --out whole" GUILE);
    const char *merged = output_of("cd p; sxmut report" TIMELESS "; sxmut report");
    ck_assert_str_eq(merged, output_of("cd p; sxmut report --from whole" TIMELESS
                                       "; sxmut report --from whole | sed 's/ --from whole//'"));
    assert_contains(merged, "\"status\":\"killed\"");
    assert_contains(merged, "confidence interval");
    assert_contains(notes_of(0, "cd p;" ALL "--sample 15" GUILE), "reused 15\n");
}

TEST(merge_names_a_missing_repeated_or_foreign_shard) {
    const char *refusals[][2] = {
        {"1", "missing shard 2/2"},
        {"1 2 copy", "copy: shard 1/2 is repeated: 1 is it too"},
        {"1 third", "third: is a shard of another run: one of 3, but 1 is one of 2"},
        {"1 slower", "slower: is a shard of another run than 1"},
        {"1 edited", "edited: is a shard of another run than 1"},
        {"1 patched", "patched: is a shard of another run than 1"},
        {"1 whole", "whole: is no shard"},
        {"1 nothing", "nothing: holds no results"},
        {"1 2 --out 2", "2: is one of the shards"},
    };
    write_guile_project("");
    output_of("run() { " RUN "\"$@\"" GUILE "; }; run --out 1 --shard 1/2; run --out 2 --shard 2/2;"
              "cp -r 1 copy; run --out third --shard 2/3; run --out slower --shard 2/2 --timeout 9;"
              "diff -u /dev/null less.scm | run --out patched --shard 2/2 --in-diff -;"
              "run --out whole; echo >>test.scm; run --out edited --shard 2/2");
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_contains(notes_of(2, "sxmut merge %s", refusals[i][0]), refusals[i][1]);
    notes_of(1, "[ ! -e sxmut.out ] && sxmut merge 2 1 --min-score 51");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
    assert_contains(output_of("sxmut report less.scm 1"), "one is less than two");
}

TEST(shards_may_run_in_different_places_and_be_empty) {
    write_guile_project("1/");
    output_of("cp -r 1 2; cp -r 1 3; for k in 1 2 3; do (cd $k; echo $k >job-$k.log;" RUN
              "--shard $k/3" GUILE ") || exit; done; sxmut merge ?/sxmut.out");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}

TEST(merge_writes_where_report_reads) {
    write_guile_project("");
    write_scratch("sxmut.rktd", "(out results)");
    output_of(RUN "--shard 1/1 --out part" GUILE " && sxmut merge part");
    ck_assert_str_eq(verdicts(""), WEAK_VERDICTS);
}
