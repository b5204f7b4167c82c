/* `accept`, `retest` and the gate, on whole runs. */
#include "gate/repositories.h"

SLOW_TEST(only_a_mutant_that_is_not_accepted_fails_the_gate) {
    write_repository();
    assert_contains(notes_of(1, "sxmut run --fail-on-new"), "1 undetected mutant is new");
    assert_contains(notes_of(2, "sxmut accept size.scm 1"), "is `killed`");
    output_of("sxmut accept --why 'not yet'; sxmut run --fail-on-new");
    assert_contains(output_of("sxmut report"), "Accepted:\nsize.scm:2:21: survived #0");
    assert_contains(notes_of(1, "sxmut report --min-score 80"), "75.0%");

    output_of("sed -i 's/ (not (large? 99))//' size-test.scm; sed -i '1a ; moved' size.scm");
    notes_of(1, "sxmut run --fail-on-new");
    ck_assert_str_eq(output_of(LINES), "3 survived!,3 killed,4 survived,4 killed\n");
    assert_contains(output_of("sxmut report | head -1"), "New gap 1: size.scm:4:21");

    output_of("sed -i 's/(small? 1)/(and (small? 9) (not (small? 10)))/' size-test.scm");
    assert_contains(output_of("sxmut run"), "size.scm in small?: now killed: < -> <= in (< n 10)");
    assert_contains(notes_of(0, "sxmut accept"), "has 1 entry: 1 added, 1 dropped");
}

SLOW_TEST(retest_tests_only_the_named_and_keeps_the_rest) {
    write_repository();
    output_of("sed -i 's/ (not (large? 99))//' size-test.scm; sxmut run --out 'o ut' >log");
    output_of("git checkout size-test.scm; sed -i 's/(small? 1)/(not (small? 10))/' size-test.scm");
    const char *notes =
        notes_of(0, "eval \"$(sed -n 's/^Run it again: *//p' log)\"; mv 'o ut' sxmut.out");
    assert_contains(notes, "judged 1 mutant in");
    assert_contains(notes, "3 other verdicts are from before the latest edit");
    ck_assert_str_eq(output_of(LINES), "2 killed,2 killed,3 survived,3 killed\n");
    output_of("sxmut run");
    ck_assert_str_eq(output_of(LINES), "2 killed,2 survived,3 killed,3 killed\n");
    assert_contains(notes_of(0, "sxmut retest"), "judged 1 mutant in");
    assert_contains(notes_of(2, "sxmut retest size.scm m0000000000000000"), "has no mutant m0");
}

SLOW_TEST(retest_keeps_the_last_choice_and_takes_in_an_edited_form) {
    write_repository();
    notes_of(1, "sxmut run size.scm:2 --fail-on-new");
    notes_of(1, "sxmut retest");
    ck_assert_str_eq(output_of(LINES), "2 survived,2 killed\n");
    output_of("sed -i 's/(< n 10)/(< n 1.5 2)/' size.scm");
    assert_contains(notes_of(1, "sxmut retest size.scm 0"), "is gone, as `small?` has been edited");
    ck_assert_str_eq(output_of(LINES), "2 survived,2 killed\n");
}

SLOW_TEST(retest_tests_a_pruned_mutant_that_is_named) {
    write_repository();
    output_of(
        "sed -i '2s/$/ ; sxmut: skip/' size.scm; sxmut run; sxmut retest size.scm 0; sxmut retest");
    ck_assert_str_eq(output_of(LINES), "2 survived,2 pruned,3 killed,3 killed\n");
}

TEST(a_path_may_carry_lines) {
    write_scratch("a.rkt", "(car 1)\r\n(car 2)\r(car 3)\n(car 4)");
    write_scratch("b.rkt:2", "(car 1)");
    const char *cases[][2] = {
        {"a.rkt:2", "2"},           {"a.rkt:2-3", "2 3"},         {"a.rkt:3-", "3 4"},
        {"a.rkt:4 a.rkt:1", "1 4"}, {"a.rkt:4 a.rkt", "1 2 3 4"}, {"a.rkt:9", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(
            output_of("sxmut list -m data-accessor-swap %s | cut -d: -f2 | paste -sd' '",
                      cases[i][0]),
            format("%s\n", cases[i][1]));
    ck_assert_str_eq(output_of("sxmut count -m data-accessor-swap b.rkt:2"), "1\n");
    assert_contains(notes_of(2, "sxmut count a.rkt:3-2"), "a.rkt:3-2: No such file");
}

SLOW_TEST(retest_refuses_what_would_lose_results_and_takes_in_new_files) {
    write_repository();
    output_of("echo '(define (f) 1)' >other.scm; sxmut run; mkdir d");
    const char *before = output_of(LINES);
    assert_contains(notes_of(2, "cd d; sxmut retest --from ../sxmut.out"), "is not in this folder");
    assert_contains(notes_of(2, "echo '(' >>size.scm; sxmut retest"), "never closed");
    assert_contains(notes_of(2, "rm size.scm; sxmut retest"), "`size.scm` is gone");
    ck_assert_str_eq(output_of(LINES), before);
    output_of("git checkout -q .; rm other.scm; sxmut run --since main; sed -i s/10/11/ size.scm");
    assert_contains(notes_of(1, "sxmut retest --fail-on-new"), "1 undetected mutant is new");
    output_of("for k in 1 2; do sxmut run --shard $k/2 --out d/$k; sxmut retest --from d/$k; done;"
              "sxmut merge d/1 d/2");
}

SLOW_TEST(an_accepted_set_of_mutants_covers_no_other) {
    write_repository();
    output_of("sed -i 's/(test-assert.*/(test-assert (list (small? 1) (large? 1)))/' size-test.scm;"
              "sxmut run --index 0+2,0+3,1+2; sxmut accept size.scm 0+2");
    assert_contains(output_of("sxmut report"), "Undetected: 2 new, 1 accepted");
}
