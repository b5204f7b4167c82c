/* stats, and list --explain. */
#include "support/shell.h"

#define OPTIONS "-m arithmetic-op-swap,swap-arguments,begin-drop"

static void write_sources(void) {
    write_scratch("=a,b.rkt", "#lang racket\n(define (f x) (- x 1))\n(module+ test (f (+ 1 2)))\n");
    write_scratch("c.rkt", "#lang racket\n(provide a b)\n");
}

TEST(stats_has_a_row_for_each_mutator_file_and_reason) {
    write_sources();
    ck_assert_str_eq(
        output_of("sxmut stats . " OPTIONS " --format csv"),
        "by,name,mutants,kept\nmutator,arithmetic-op-swap,2,1\nmutator,swap-arguments,4,1\n"
        "mutator,begin-drop,0,0\nfile,\"'=a,b.rkt\",5,2\nfile,c.rkt,1,0\nreason,syntax,1,0\nreason,"
        "test,3,0\n"
        "reason,equivalent,0,0\nreason,duplicate,0,0\nreason,message,0,0\nreason,comment,0,"
        "0\nreason,redundant,0,0\ntotal,,6,2\n");
    assert_contains(output_of("sxmut stats . " OPTIONS " --format json"),
                    "{\"mutants\":6,\"kept\":2,\"by_mutator\":[{\"name\":\"arithmetic-op-swap\","
                    "\"mutants\":2,\"kept\":1},");
    assert_contains(output_of("sxmut stats . " OPTIONS), "         5          2  =a,b.rkt\n");
}

TEST(stats_and_explain_agree_with_count_under_every_filter) {
    const char *filters[] = {"", "--index 3-50", "--shard 2/3", "--sample 99", "--only extra"};
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        output_of(
            "set -e; cd \"$ROOT/corpus\"; for prune in '' --prune; do options=\"%s $prune .\"\n"
            "  kept=$(sxmut list --explain $options | grep -vc '\\[pruned, ')\n"
            "  test \"$(sxmut stats --format csv $options | tail -1)\" = total,,$(sxmut count "
            "$options),$kept\n"
            "done\n"
            "listed=$(sxmut list $options); test $(wc -l <<<\"$listed\") = $kept\n"
            "test \"$(sxmut list --explain $options | grep -v '\\[pruned, ')\" = \"$listed\"",
            filters[i]);
}

TEST(explain_gives_the_reason_in_each_format) {
    write_sources();
    assert_contains(output_of("sxmut list c.rkt --explain"), "a <-> b  [pruned, syntax: ");
    assert_contains(output_of("sxmut list c.rkt --explain --format jsonl"),
                    ",\"pruned\":\"syntax\",\"why\":\"");
    assert_contains(output_of("sxmut list c.rkt --explain --format csv"), ",a,b,syntax,");
}

TEST(a_misspelt_skip_comment_is_an_error) {
    write_scratch("a.rkt", "; sxmut: skpi\n(car x)");
    outcome result = shell("sxmut count --prune a.rkt");
    ck_assert_str_eq(result.err, "a.rkt:1:1: expected `skip` or `skip-file` after `sxmut:`\n");
    ck_assert_str_eq(result.out, "0\n");
    ck_assert_int_eq(result.status, 2);
}
