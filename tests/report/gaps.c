/* Which undetected mutants form a gap, why, and in which order. */
#include "results/gaps.h"

#include "report/formats.h"
#include "support/made_up.h"

#define BODY "function-body-constant"

/* Gives the last file's mutants a letter each, in order, and repeats the last letter. One is killed
 * (k), pending (p) or not reached (n), or survives with the same value (=), with another in test 1
 * (d), or with none compared (s). Tests 0 and 1 reach each survivor. */
static void add_judged(results *all, const char *text, const char *mutators, const char *letters) {
    add_file(all, format("%c.rkt", (int)('a' + all->files.count)), text, mutators);
    while (all->tests.count < 2)
        PUSH(all->tests, (test_identity){"t.rkt", all->tests.count ? "two" : "one"});
    file_results *file = &all->files.items[all->files.count - 1];
    ck_assert_uint_ge(file->mutants.count, strlen(letters));
    for (size_t i = 0; i < file->mutants.count; i++, letters += letters[1] != '\0') {
        result *mutant = &file->mutants.items[i];
        mutant->status = *letters == 'k'   ? MUTANT_KILLED
                         : *letters == 'p' ? MUTANT_PENDING
                         : *letters == 'n' ? MUTANT_NO_COVERAGE
                                           : MUTANT_SURVIVED;
        mutant->value = *letters == '='   ? VALUE_SAME
                        : *letters == 'd' ? VALUE_DIFFERS
                                          : VALUE_NOT_COMPARED;
        for (size_t test = 0; test < 2 && mutant->status == MUTANT_SURVIVED; test++)
            PUSH(mutant->reached_by, test);
        if (*letters == 'd')
            PUSH(mutant->differs_in, 1);
    }
}

static results judged(const char *text, const char *mutators, const char *letters) {
    results all = {.numbering = "", .rerun = ""};
    add_judged(&all, text, mutators, letters);
    return all;
}

/* Gives the rank of each mutant's gap as a digit. */
static const char *ranks_in(results all) {
    const size_t *rank = find_gaps(&all).rank_of;
    buffer out = {0};
    for (size_t i = 0; i < all.files.count; i++)
        for (size_t k = 0; k < all.files.items[i].mutants.count; k++)
            put_unsigned(&out, *rank++);
    return buffer_text(&out).bytes;
}

static const char *text_by(void (*put)(buffer *, const results *, bool), results all) {
    buffer out = {0};
    put(&out, &all, false);
    return buffer_text(&out).bytes;
}

static void put_top(buffer *out, const results *all, bool in_colour) {
    put_top_gaps(out, all, in_colour);
}

/* These have one mutant for each `car`. */
#define CARS "data-accessor-swap"
#define FOUR_LINES "(define (f x)\n  (car x)\n  (car x))\n(define (g x)\n  (car x)\n  (car x))\n"

TEST(all_survivors_of_a_line_are_one_gap) {
    results all = judged("(define (f x y)\n  (if (< x 10) (+ y 2) (* y 3 x)))", "default", "s");
    ck_assert_uint_ge(all.files.items[0].mutants.count, 15);
    for (size_t i = 0; i < all.files.items[0].mutants.count; i++)
        if (all.files.items[0].mutants.items[i].record.place.line == 1)
            all.files.items[0].mutants.items[i].status = MUTANT_KILLED;
    ck_assert_uint_eq(find_gaps(&all).gaps.count, 1);
}

TEST(other_lines_and_other_forms_are_other_gaps) {
    ck_assert_str_eq(ranks_in(judged(FOUR_LINES, CARS, "sksk")), "1020");
    ck_assert_str_eq(ranks_in(judged(FOUR_LINES, CARS, "s")), "1234");
    ck_assert_str_eq(ranks_in(judged("(f (car x) (car x)) (f (car x))", CARS, "s")), "112");
}

TEST(a_mutant_joins_an_undetected_one_that_removes_its_code) {
    ck_assert_str_eq(ranks_in(judged(FOUR_LINES, BODY "," CARS, "ssskss")), "111023");
    const char *dropped = "(define (f x)\n  (g (car x)\n     (car x))\n  (car x))";
    ck_assert_str_eq(ranks_in(judged(dropped, "body-drop," CARS, "s")), "1112");
}

TEST(a_swap_does_not_gather_the_mutants_of_the_code_that_it_moves) {
    results all = judged("(f (g\n    (car x))\n   (g\n    (car y)))", "swap-arguments," CARS, "s");
    ck_assert_uint_eq(find_gaps(&all).gaps.count, 3);
}

TEST(the_unreached_mutants_of_a_form_or_of_a_whole_file_go_together) {
    ck_assert_str_eq(ranks_in(judged(FOUR_LINES, CARS, "nnnk")), "1120");
    ck_assert_str_eq(ranks_in(judged(FOUR_LINES, CARS, "nnnp")), "1120");
    ck_assert_str_eq(text_by(put_all_gaps, judged(FOUR_LINES, CARS, "n")),
                     "Gap 1: a.rkt (4 mutants)\n  No test reaches any mutant of this file.\n");
}

TEST(gaps_are_ordered_by_check_then_weight_then_place) {
    ck_assert_str_eq(ranks_in(judged(FOUR_LINES, CARS, "=snd")), "4321");
    results all = judged(FOUR_LINES, CARS, "=nkd");
    add_judged(&all, "(f (car x) (car x) (car x))\n(car x)", CARS, "sssd");
    ck_assert_str_eq(ranks_in(all), "54021113");
    suggest(&all, "(check)", &all.files.items[0].mutants.items[0]);
    ck_assert_str_eq(ranks_in(all), "15032224");
}

TEST(what_a_check_kills_is_one_gap_wherever_it_stands) {
    results all = judged("(f (car x) (car x))", CARS, "s");
    add_judged(&all, "(car x)\n(car y)", CARS, "nk");
    suggest(&all, "(needless)", &all.files.items[1].mutants.items[1]);
    suggest(&all, "(check)", &all.files.items[1].mutants.items[0]);
    PUSH(all.suggestions.items[1].kills, all.files.items[0].mutants.items[1].record.id);
    ck_assert_str_eq(ranks_in(all), "2110");
    ck_assert_uint_eq(find_gaps(&all).gaps.count, 2);
}

TEST(a_gap_says_only_what_was_observed) {
    const char *rows[][2] = {
        {"nk", "No test reaches this code."},
        {"=n", "No test reaches part of this code."},
        {"==", "Tests reach this code, but its value never differs from the original's: a new "
               "input is needed."},
        {"s=", "Tests reach this code, but the value of part of it never differs from the "
               "original's: a new input is needed."},
        {"=d", "The value differs from the original's in t.rkt: two, but no check notices: a "
               "stronger check is needed."},
        {"sk", "The tests that reach this code pass with this change: t.rkt: one and t.rkt: two."},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_contains(text_by(put_all_gaps, judged("(f (car x) (car x))", CARS, rows[i][0])),
                        format("\n  %s\n", rows[i][1]));
    results all = judged("(car x)", CARS, "s");
    all.files.items[0].mutants.items[0].reached_by.count = 0;
    assert_contains(text_by(put_all_gaps, all), "\n  The tests pass with this change.\n");
}

TEST(a_function_is_named_if_every_replacement_of_its_body_survives) {
    const char *text = "(define c%\n  (class object%\n    (define/public (ok? x)\n      (f x))))";
    const char *report = text_by(put_all_gaps, judged(text, BODY, "ss"));
    assert_contains(report, "Gap 1: a.rkt:4:7 in ok? (2 mutants)\n");
    assert_contains(report, ". The whole body of ok? can be replaced unnoticed.\n");
    const char *others[] = {"sk", "ks", "nn"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert(!strstr(text_by(put_all_gaps, judged(text, BODY, others[i])), "whole body"));
    assert_contains(text_by(put_all_gaps, judged("(define f (λ (x) x))", BODY, "s")), "body of f ");
}

#define CHECK "  Add to <i>t.rkt:\n    (check\n      1)\n"
#define NOTE                                                                                       \
    "\nA check records what the code does today, so read its expected value before you add it.\n"

TEST(the_text_has_each_gap_in_full_or_only_those_with_a_check) {
    results all = judged(FOUR_LINES, CARS, "nknk");
    ck_assert_str_eq(text_by(put_suggested_gaps, all), "");
    all = judged(FOUR_LINES, CARS, "nkks");
    all.files.items[0].mutants.items[3].reached_by.count = 0;
    suggest(&all, "(check\n  1)", &all.files.items[0].mutants.items[3]);
    ck_assert_str_eq(text_by(put_all_gaps, all),
                     "Gap 1: a.rkt:6:4 in g (1 mutant)\n  The tests pass with this change.\n"
                     "a.rkt:6:4: survived #3 " CARS ": car -> cdr\n"
                     "    -  (car x))\n    +  (cdr x))\n" CHECK
                     "\nGap 2: a.rkt:2:4 in f (1 mutant)\n  No test reaches this code.\n"
                     "a.rkt:2:4: no-coverage #0 " CARS ": car -> cdr\n" NOTE);
    ck_assert_str_eq(
        text_by(put_suggested_gaps, all),
        "Gap 1: a.rkt:6:4 in g: car -> cdr\n  The tests pass with this change.\n" CHECK NOTE);
}

TEST(a_run_ends_with_three_gaps_and_names_suggest_only_where_it_works) {
    ck_assert_str_eq(text_by(put_top, judged(FOUR_LINES, CARS, "k")), "");
    results all = judged(FOUR_LINES, CARS, "s");
    const char *end = text_by(put_top, all);
    ck_assert(strstr(end, "Gap 3") && !strstr(end, "Gap 4") && !strstr(end, "A check records"));
    assert_contains(end,
                    "\n`sxmut report` shows all 4 gaps. `sxmut suggest` looks for more checks, and "
                    "`sxmut suggest --format diff | git apply` adds them.\n");
    all.rerun = "--matrix -- make test";
    ck_assert(!strstr(text_by(put_top, all), "suggest"));
    all.rerun = "--matrix";
    all.files.items[0].dialect = SX_GUILE;
    ck_assert(!strstr(text_by(put_top, all), "suggest"));
}

TEST(a_text_that_no_longer_reads_still_has_gaps) {
    results all = judged(FOUR_LINES, CARS, "snnk");
    all.files.items[0].text.length -= 2;
    ck_assert_str_eq(ranks_in(all), "2110");
}

/* Work that grew with the square of the mutants would outlast the test's time. */
TEST(one_form_with_100000_undetected_mutants_is_grouped) {
    buffer text = {0};
    put_string(&text, "(define (f x)");
    for (size_t i = 0; i < 50000; i++)
        put_string(&text, "\n  (car x)");
    put_string(&text, "\n  x)");
    results all = judged(buffer_text(&text).bytes, "body-drop," CARS, "s");
    ck_assert_uint_eq(find_gaps(&all).gaps.count, 50000);
}
