/* What is derived from the kill matrix, against the definitions themselves. */
#include "results/kills.h"

#include "report/formats.h"
#include "support/made_up.h"

/* A word a mutant: the digits of the tests that kill it, or - for a survivor. */
static results matrix_of(size_t test_count, const char *rows) {
    results all = {.has_matrix = true};
    add_file(&all, "=f.rkt", "(f (< a b) (< c d) (< e f))", "comparison-op-swap");
    for (size_t i = 0; i < test_count; i++)
        PUSH(all.tests, (test_identity){"@t.rkt", format("t%zu, \"x\"", i)});
    result *mutant = all.files.items[0].mutants.items;
    for (sx_text row; next_word(&rows, &row); mutant++) {
        mutant->status = text_is(row, "-") ? MUTANT_SURVIVED : MUTANT_KILLED;
        for (size_t i = 0; mutant->status == MUTANT_KILLED && i < row.length; i++)
            PUSH(mutant->killed_by, (size_t)(row.bytes[i] - '0'));
    }
    return all;
}

TEST(the_csv_has_a_row_for_each_scored_mutant_and_no_formula) {
    results all = matrix_of(2, "10 - 11");
    write_scratch("matrix.csv", report_text(put_matrix_csv, &all));
    ck_assert_str_eq(output_of("sed -E 's/,m[0-9a-f]{16},/,ID,/' matrix.csv"),
                     "file,index,id,mutator,status,subsuming,"
                     "\"'@t.rkt: t0, \"\"x\"\"\",\"'@t.rkt: t1, \"\"x\"\"\"\n"
                     "'=f.rkt,0,ID,comparison-op-swap,killed,0,1,1\n"
                     "'=f.rkt,1,ID,comparison-op-swap,survived,0,0,0\n"
                     "'=f.rkt,2,ID,comparison-op-swap,killed,1,0,1\n");
}

TEST(the_findings_name_mutants_and_tests) {
    results all = matrix_of(3, "01 0 12 21 - -");
    ck_assert_str_eq(report_text(put_matrix_findings, &all),
                     "Subsuming mutants, 2 of 4 killed: tests that kill these kill them all\n"
                     "  =f.rkt:1:5: #1 comparison-op-swap: < -> >\n"
                     "  =f.rkt:1:13: #2 comparison-op-swap: < -> <=\n\n"
                     "A small set of tests that kills as much, 2 of 3\n"
                     "  @t.rkt: t0, \"x\" (kills 2, 1 of its own)\n"
                     "  @t.rkt: t1, \"x\" (kills 3, 0 of its own)\n\n"
                     "Tests that kill nothing of their own, 2 of 3\n"
                     "  @t.rkt: t1, \"x\" (kills 3, 0 of its own)\n"
                     "  @t.rkt: t2, \"x\" (kills 2, 0 of its own)\n");
}

TEST(a_check_that_is_named_by_its_place_has_its_file_once) {
    ck_assert_str_eq(test_title((test_identity){"tests/a.rkt", "a.rkt:7"}), "tests/a.rkt:7");
    ck_assert_str_eq(test_title((test_identity){"a.rkt", "b.rkt:7"}), "a.rkt: b.rkt:7");
}

TEST(a_test_that_later_ones_make_needless_is_dropped) {
    results all = matrix_of(7, "01 02 13 14 25 26");
    const test_worth *tests = analyse_kills(&all).tests;
    for (size_t i = 0; i < 7; i++)
        ck_assert_int_eq(tests[i].is_kept, i == 1 || i == 2);
}

TEST(no_tests_and_no_kills_give_empty_findings) {
    results all = matrix_of(0, "- - - - - -");
    all.files.items[0].mutants.items[0].status = MUTANT_TIMEOUT;
    assert_contains(report_text(put_matrix_findings, &all), "Subsuming mutants, 0 of 0 killed");
    assert_contains(report_text(put_matrix_findings, &all), "with no known killer: 1\n");
}

typedef ARRAY(uint64_t) bit_sets;

static bit_sets killers_of(const file_results *file) {
    bit_sets sets = {0};
    for (size_t i = 0; i < file->mutants.count; i++) {
        PUSH(sets, 0);
        for (size_t k = 0; k < file->mutants.items[i].killed_by.count; k++)
            sets.items[i] |= (uint64_t)1 << file->mutants.items[i].killed_by.items[k];
    }
    return sets;
}

static void check_groups(bit_sets sets, const size_t *group_of) {
    for (size_t i = 0; i < sets.count; i++) {
        bool is_subsuming = sets.items[i] != 0;
        for (size_t k = 0; k < sets.count; k++) {
            bool is_alike = sets.items[k] == sets.items[i];
            is_subsuming &= is_alike || !sets.items[k] || sets.items[k] & ~sets.items[i];
            require(!group_of[i] || is_alike == (group_of[i] == group_of[k]), "%zu, %zu", i, k);
        }
        require(is_subsuming == (group_of[i] > 0), "mutant %zu", i);
    }
}

static size_t count_killed(bit_sets sets, uint64_t tests) {
    size_t count = 0;
    for (size_t i = 0; i < sets.count; i++)
        count += (sets.items[i] & tests) != 0;
    return count;
}

static void check_tests(bit_sets sets, const test_worth *tests, size_t count) {
    uint64_t kept = 0;
    size_t killed = count_killed(sets, UINT64_MAX);
    for (size_t i = 0; i < count; i++)
        kept |= (uint64_t)tests[i].is_kept << i;
    require(count_killed(sets, kept) == killed, "the small set kills less");
    for (size_t i = 0; i < count; i++) {
        uint64_t test = (uint64_t)1 << i;
        require(tests[i].kills == count_killed(sets, test), "kills of %zu", i);
        require(tests[i].own_kills == killed - count_killed(sets, ~test), "own kills of %zu", i);
        require(!tests[i].is_kept || count_killed(sets, kept & ~test) < killed, "%zu is idle", i);
    }
}

TEST(random_matrices_agree_with_the_definitions) {
    const char *text = read_whole("corpus/grades/grades.rkt").bytes;
    for (uint64_t seed = 0; seed < 300; seed++) {
        results all = {0};
        add_file(&all, "grades.rkt", text, "code");
        invent_verdicts(&all, 1 + seed % 30, seed);
        kill_analysis analysis = analyse_kills(&all);
        bit_sets sets = killers_of(&all.files.items[0]);
        check_groups(sets, analysis.group_of);
        check_tests(sets, analysis.tests, all.tests.count);
    }
}
