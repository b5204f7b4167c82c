/* Filters leave mutants out, and never renumber. */
#include "support/mutants.h"
#include "support/shell.h"

static void write_programs(uint64_t seed) {
    for (size_t i = 0; i < 12; i++)
        write_scratch(format("p/%zu.rkt", i), random_program(&seed));
    output_of("cp -r \"$ROOT/corpus/grades\" \"$ROOT/corpus/lists\" p");
}

#define INDEXES " | grep -o '#[0-9]*' | tr -d '\\n'"

TEST(index_form_and_mutator_choose_among_the_same_numbers) {
    write_scratch("a.rkt", "(define (f) (+ a b c))\n(define (g) (car (+ x y)))\n");
    ck_assert_str_eq(output_of("sxmut list -m code a.rkt --index 5-,1,0-1 --index 2" INDEXES),
                     "#0#1#2#5#6");
    ck_assert_str_eq(output_of("sxmut list -m code a.rkt --form g" INDEXES), "#4#5#6");
    ck_assert_str_eq(output_of("sxmut list -m code a.rkt --only arithmetic-op-swap" INDEXES),
                     "#3#6");
    ck_assert_str_eq(
        output_of("sxmut count -m code a.rkt --form f --only swap-arguments --index 1-99"), "2\n");
}

TEST(exclude_matches_whole_parts_of_a_path) {
    output_of("mkdir -p gen lib/gen general; for f in gen/a lib/gen/b lib/c-old general/d; do echo "
              "'(car x)' >$f.rkt; done");
    const char *rows[][2] = {{"gen/", "general/d.rkt lib/c-old.rkt "},
                             {"*-old.rkt", "gen/a.rkt general/d.rkt lib/gen/b.rkt "},
                             {"./lib/*", "gen/a.rkt general/d.rkt "},
                             {"**/gen/**", "general/d.rkt lib/c-old.rkt "}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ck_assert_str_eq(
            output_of("sxmut list . --exclude '%s' | cut -d: -f1 | tr '\\n' ' '", rows[i][0]),
            rows[i][1]);
}

TEST(a_bad_filter_is_refused) {
    const char *bad[] = {"--index 5-3", "--index x",  "--index ''",    "--shard 0/2",
                         "--shard 3/2", "--shard 1",  "--shard 1/0",   "--seed 1",
                         "--sample -1", "--only ids", "--only nothing"};
    write_scratch("a.rkt", "(car x)");
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        require(shell("sxmut count a.rkt %s", bad[i]).status == 2, "%s", bad[i]);
}

static const char *const others[] = {"", "--prune", "--sample 50 --seed 3",
                                     "--prune --sample 2 --per-mutator",
                                     "--prune --only swap-arguments --index 7-40"};

TEST(shards_are_disjoint_and_complete_and_count_agrees) {
    write_programs(5);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        output_of(
            "set -e; options='p %s'; n=%zu; sxmut list $options | sort >whole; test -s whole\n"
            "test $(sxmut count $options) = $(wc -l <whole)\n"
            "for k in $(seq $n); do\n"
            "  sxmut list $options --shard $k/$n | tee part\n"
            "  test $(sxmut count $options --shard $k/$n) = $(wc -l <part)\n"
            "done >parts; sort parts | cmp - whole",
            others[i], i + 2);
}

TEST(a_sample_is_part_of_the_listing_and_of_each_larger_sample) {
    write_programs(6);
    output_of("set -e; within() { test -z \"$(comm -23 $1 $2)\"; }\n"
              "for prune in '' --prune; do for seed in 0 1 18446744073709551615; do\n"
              "  list() { sxmut list $prune \"$@\" | sort; }\n"
              "  list p >whole; list p --sample 30 --seed $seed >small; list p --sample 90 --seed "
              "$seed >large\n"
              "  test $(uniq small | wc -l) = 30; test $(uniq large | wc -l) = 90\n"
              "  within small large; within large whole\n"
              "  list $(ls -rd p/*) --sample 30 --seed $seed -j 1 | cmp - small\n"
              "  list p --sample 100000 --seed $seed | cmp - whole\n"
              "  list p --sample 30 --seed 2 >other; if cmp -s other small; then exit 1; fi\n"
              "done; done");
}

TEST(a_sample_by_mutator_takes_so_many_of_each) {
    write_programs(7);
    output_of(
        "set -e -o pipefail; tally() { sxmut list p \"$@\" | cut -d' ' -f3 | sort | uniq -c; }\n"
        "tally | awk '{print ($1 > 3 ? 3 : $1), $2}' >wanted; grep -q '^3 ' wanted\n"
        "tally --sample 3 --per-mutator | awk '{print $1, $2}' | diff wanted -");
}

TEST(every_mutant_is_drawn_about_as_often) {
    write_scratch("a.rkt", "(f a b c)");
    write_scratch("b.rkt", "(car x)");
    ck_assert_str_eq(output_of("for seed in $(seq 200); do sxmut list . --sample 1 --seed $seed; "
                               "done | sort | uniq -c | "
                               "awk '$1 > 30 && $1 < 70' | wc -l"),
                     "4\n");
}

TEST(billions_of_mutants_are_sampled_and_counted_without_a_listing) {
    output_of("echo \"(list $(seq 100000))\" >long.rkt");
    ck_assert_str_eq(output_of("sxmut list - --sample 10 <long.rkt | wc -l"), "10\n");
    ck_assert_str_eq(output_of("sxmut list long.rkt --prune --sample 10 | wc -l"), "10\n");
    ck_assert_str_eq(output_of("sxmut count long.rkt -m swap-arguments --shard 2/2"),
                     "2499975000\n");
}

TEST(a_form_that_no_file_has_is_named) {
    outcome result = shell("echo '(define (f) (car x))' | sxmut count -m code - --form f,ff");
    ck_assert_str_eq(result.out, "1\n");
    ck_assert_str_eq(result.err, "sxmut: no top-level form is named `ff`\n");
}
