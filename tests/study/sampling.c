/* Stratified samples, their weighted score, and balanced shards. */
#include "results/weights.h"
#include "support/runs.h"

#define LIST "sxmut list corpus/grades corpus/intervals --prune "
#define IN_ROOT "cd \"$ROOT\"; "

TEST(each_file_or_form_gives_its_share_and_records_its_size) {
    const char *cases[][2] = {{"file", "1"}, {"form", "1,5"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *groups =
            format("--format csv | grep ^corpus/ | cut -d, -f%s | sort | uniq -c", cases[i][1]);
        ck_assert_str_eq(
            output_of(IN_ROOT LIST "--per-%s --sample 4 %s | awk '{print $1, $2}'", cases[i][0],
                      groups),
            output_of(IN_ROOT LIST "%s | awk '{print ($1 < 4 ? $1 : 4), $2}'", groups));
    }
    ck_assert_str_eq(
        output_of(
            IN_ROOT LIST
            "--per-file --sample 1 --format manifest |"
            "sed -n "
            "'s/.*\"stratum\":\"corpus.grades.grades.rkt\",\"stratum_size\":\\([0-9]*\\).*/\\1/p'"),
        output_of(IN_ROOT "sxmut count --prune corpus/grades/grades.rkt"));
    ck_assert_str_eq(output_of(IN_ROOT "comm -23 <(" LIST "--per-form --sample 2 | sort) <(" LIST
                                       "--per-form --sample 3 -j 1 | sort)"),
                     "");
    assert_contains(notes_of(2, IN_ROOT LIST "--per-form --per-file --sample 1"), "only one of");
    assert_contains(notes_of(2, IN_ROOT LIST "--per-form"), "--per-form needs --sample N");
}

static results sample_of(const uint64_t (*strata)[2], size_t count, uint64_t size, uint64_t *seed) {
    results made = {0};
    file_results file = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t left = strata[i][0], killed = strata[i][1];
        PUSH(made.strata, (stratum){format("%zu", i), left});
        for (uint64_t k = 0; k < size && left > 0; k++) {
            bool is_killed = random_below(seed, left--) < killed;
            killed -= is_killed;
            PUSH(file.mutants, (result){.status = is_killed ? MUTANT_KILLED : MUTANT_SURVIVED,
                                        .stratum = made.strata.items[i].name});
        }
    }
    PUSH(made.files, file);
    return made;
}

/* Each stratum has a size and a number of kills. The true score is 70%, and the plain mean 40%. */
TEST(the_weighted_score_is_unbiased_and_its_interval_covers) {
    const uint64_t strata[][2] = {{800, 660}, {150, 30}, {45, 9}, {5, 1}};
    uint64_t seed = 1;
    double sum = 0;
    int covered = 0;
    weighted_score found;
    for (int i = 0; i < 1000; i++) {
        results drawn = sample_of(strata, COUNT_OF(strata), 20, &seed);
        require(weigh_score(&drawn, &found), "no score");
        sum += found.percent;
        covered += found.interval.low <= 70 && found.interval.high >= 70;
        require(found.interval.high - found.interval.low < 36, "the interval is too wide");
    }
    ck_assert_double_eq_tol(sum / 1000, 70, 0.7);
    ck_assert_int_ge(covered, 940);
    results whole = sample_of(strata, COUNT_OF(strata), 800, &seed);
    ck_assert(weigh_score(&whole, &found) && found.interval.low == 70 && found.population == 1000);
    PUSH(whole.strata, (stratum){"untested", 9});
    ck_assert(!weigh_score(&whole, &found));
}

/* Dealt file by file, the macros of many small files would fall to the shards by chance. */
TEST(shards_get_equal_shares_of_the_mutants_that_must_be_compiled) {
    for (int i = 0; i < 30; i++)
        write_scratch(format("%d.rkt", i), "#lang racket\n(define (f x) (car x))\n"
                                           "(define-syntax (m x) (cdr x))\n");
    ck_assert_str_eq(
        output_of("for k in 1 2 3 4 5; do sxmut list . --prune -m data-accessor-swap "
                  "--shard $k/5 | cut -d' ' -f4 | sort | uniq -c | xargs; done | uniq"),
        "6 car 6 cdr\n");
}
