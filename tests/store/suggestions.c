/* Compared values and suggested checks, on their way through the store. */
#include "store/store.h"
#include "support/made_up.h"

/* Stores the run with a verdict on one mutant, and a check for it. */
static store *store_shard(const char *name, uint64_t shard) {
    sx_error error;
    stored_run run = {{.numbering = "", .rerun = ""}, shard, 2, "this run", {0}};
    add_file(&run.results, "a.rkt", "(< a b)", "comparison-op-swap");
    file_results *file = run.results.files.items;
    file->mutants.items += shard - 1;
    file->mutants.count = 1;
    suggest(&run.results, "(check\n  \"é\")", file->mutants.items);
    verdict survivor = {MUTANT_SURVIVED, .value = VALUE_DIFFERS, .cache_key = ""};
    PUSH(survivor.differs_in, (test_identity){"t.rkt", name});
    store *opened = open_store(format("%s/%s", output_of("printf %%s \"$PWD\""), name), &error);
    require(opened, "%s", error.message);
    save_run(opened, &run);
    save_verdict(opened, file->mutants.items->record.id, &survivor);
    return opened;
}

TEST(suggestions_belong_to_one_run_and_are_replaced_whole) {
    store *opened = store_shard("one", 1);
    suggestion_list checks = load_suggestions(opened, "this run");
    ck_assert_uint_eq(checks.count, 1);
    ck_assert_str_eq(checks.items->text, "(check\n  \"é\")");
    ck_assert_uint_eq(load_suggestions(opened, "another run").count, 0);
    save_suggestions(opened, checks);
    ck_assert_uint_eq(load_suggestions(opened, "this run").count, 1);
    save_run(opened, &(stored_run){{.numbering = "", .rerun = ""}, .identity = "this run"});
    ck_assert_uint_eq(load_suggestions(opened, "this run").count, 0);
    ck_assert(close_store(opened, &(sx_error){0}));
}

TEST(a_merge_keeps_compared_values_and_joins_equal_checks) {
    ck_assert(close_store(store_shard("one", 1), &(sx_error){0}));
    ck_assert(close_store(store_shard("two", 2), &(sx_error){0}));
    const char *end = output_of("sxmut merge one two --out 'a b'");
    assert_contains(end, "\nGap 1: a.rkt:1:2 in <: < -> <= (and 1 more)\n"
                         "  The value differs from the original's in t.rkt: one and t.rkt: two,");
    assert_contains(end, "`sxmut report --from 'a b'` shows each gap in full.");
    ck_assert(!strstr(end, "Gap 2"));
    assert_contains(output_of("sxmut report --from 'a b' a.rkt 1"),
                    "Its value differs in t.rkt: two\n");
}
