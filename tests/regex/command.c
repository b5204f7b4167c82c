/* sxmut regex. */
#include "support/shell.h"

TEST(it_lists_the_mutants_of_a_px_pattern) {
    ck_assert_str_eq(output_of("sxmut regex '\\d'"), "regex-predef-class-negation: \\D\n"
                                                     "regex-predef-class-nullification: d\n"
                                                     "regex-predef-class-any-char: [\\d\\D]\n");
}

TEST(options_choose_the_syntax_the_mutators_and_the_format) {
    ck_assert_str_eq(output_of("sxmut regex --syntax rx '\\d'"), "");
    ck_assert_str_eq(output_of("sxmut regex --syntax pcre -m default --format jsonl '\"\\t++'"),
                     "{\"mutator\": \"regex-quantifier-removal\", \"pattern\": \"\\\"\\\\t\"}\n");
}

TEST(an_invalid_pattern_is_refused_with_its_place) {
    outcome result = shell("sxmut regex 'a\nλ(b'");
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.err, "PATTERN:2:2: this `(` is never closed\n");
}

TEST(a_list_without_regex_mutators_is_refused) {
    outcome result = shell("sxmut regex -m code a+");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "none of those mutators");
}
