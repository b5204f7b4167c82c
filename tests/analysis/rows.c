/* Users' rows in a rule file. */
#include "support/shell.h"

/* The descriptions of the mutants that are kept. */
static const char *kept(const char *rows, const char *mutators, const char *program) {
    write_scratch("my forms.rkt", rows);
    write_scratch("a.rkt", format("#lang racket\n%s", program));
    return output_of("set -o pipefail; sxmut list --prune --rules 'my forms.rkt' -m %s a.rkt | "
                     "cut -d' ' -f4- | paste -sd,",
                     mutators);
}

TEST(a_row_gives_a_macro_its_shape_wherever_it_is_defined) {
    const char *row = "\xEF\xBB\xBF#lang racket\r\n(define-form (repeat var expr body))\r\n";
    const char *imported = "(require \"m.rkt\") (repeat i n x)";
    ck_assert_str_eq(kept("", "swap-arguments", "(require \"m.rkt\") (repeat i n 3)"), "i <-> n\n");
    ck_assert_str_eq(kept(row, "swap-arguments", "(require \"m.rkt\") (repeat i n 3)"), "\n");
    ck_assert_str_eq(kept(row, "swap-arguments", imported), "n <-> x\n");
    ck_assert_str_eq(kept(row, "swap-arguments", "(define-syntax repeat m) (repeat i n x)"),
                     "n <-> x\n");
    ck_assert_str_eq(kept(row, "swap-arguments", "(λ (repeat) (repeat i n))"), "i <-> n\n");
}

TEST(a_row_binds_names) {
    const char *row = "(define-form (with ([var expr]) body))";
    ck_assert_str_eq(kept(row, "string-empty", "(with ([error (error \"a\")]) (error \"b\"))"),
                     "\"b\" -> \"\"\n");
}

TEST(a_row_may_mark_tests_and_messages_or_follow_another) {
    const char *rows = "(define-form (expect any ...) #:test)"
                       "(define-form (die expr message ...))"
                       "(define-form (~or fail-now oops) #:like die)"
                       "(define-form demand #:like when #:test)";
    const char *program = "(expect \"a\") (die \"b\" \"c\") (oops \"d\" \"e\") (demand \"f\" 1)";
    ck_assert_str_eq(kept(rows, "string-empty", program), "\"b\" -> \"\",\"d\" -> \"\"\n");
}

TEST(a_row_may_replace_a_built_in_one) {
    ck_assert_str_eq(kept("(define-form (error expr ...))", "string-empty", "(error \"a\")"),
                     "\"a\" -> \"\"\n");
}

TEST(a_bad_row_is_refused_with_its_place) {
    const char *cases[][2] = {
        {"(define-form)", "1:1: expected (define-form (NAME PART ...))"},
        {"(define-form (m exp))", "1:17: `exp` is no part of a form; the nearest is `expr`"},
        {"(define-form (m ... expr))", "1:17: an ellipsis must follow"},
        {"(define-form (m body ...))", "1:22: `body` takes the rest of its list already"},
        {"(define-form (m 1))", "1:17: expected a part"},
        {"(define-form (m (~and expr)))", "1:17: expected ~or"},
        {"(define-form (1 expr))", "1:15: expected the form's name"},
        {"(define-form (m) #:tests)", "1:18: expected #:definition"},
        {"(define-form m #:like nothing)", "1:23: the table has no form of this name"},
        {"(define-form (m)) (define-form (m))", "1:33: this form has a row already"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_scratch("r.rkt", cases[i][0]);
        outcome result = shell("echo 1 | sxmut count --rules r.rkt -");
        ck_assert_int_eq(result.status, 2);
        assert_contains(result.err, format("r.rkt:%s", cases[i][1]));
    }
}
