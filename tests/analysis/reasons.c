/* The reasons other than `syntax`: what each drops, and what it must keep. */
#include "support/marked.h"
#include "support/shell.h"

TEST(test_code_is_pruned) {
    ALL_JUDGED(PRUNED_TEST, "(module+ test (define x <<1|2>>)) 0", "(module* test #f <<1|2>>) 0",
               "(require rackunit) (check-equal? (<<+|->> 1 2) 3) 0",
               "(require rackunit) (define (f) (test-case \"a\" <<1|2>>))",
               "(require \"helpers.rkt\") (check-true <<#t|#f>>) 0",
               "#lang htdp/bsl\n(check-expect 0 <<1|2>>) 0",
               "(import (rnrs) (srfi :64)) (test-equal 0 <<1|2>>) 0");
}

TEST(what_only_looks_like_a_test_is_kept) {
    ALL_JUDGED(KEPT, "(module+ main <<1|2>>)", "(module+ test 0) <<1|2>>",
               "(define (check-equal? a) a) (check-equal? <<1|2>>)",
               "(require \"m.rkt\") (check <<1|2>>)", "(define (test x) <<1|2>>)",
               "'(module+ test <<1|2>>)");
}

static bool is_taken_for_tests(const char *name, const char *text) {
    return is_test_file(analyse(source_named(name, format("#lang racket\n%s", text))));
}

TEST(test_files_are_told_by_name_or_content) {
    const char *tests[] = {"a-test.rkt", "a_tests.rkt", "test-a.rkt", "tests/a.rkt",
                           "b/test/c/a.rkt"};
    const char *others[] = {"latest.rkt", "testing.rkt", "contests/a.rkt", "/tests/project/a.rkt"};
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        require(is_taken_for_tests(tests[i], "1"), "%s", tests[i]);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        require(!is_taken_for_tests(others[i], "1"), "%s", others[i]);
    ck_assert(is_taken_for_tests("a.rkt", "(require rackunit) (check-true 1)"));
    ck_assert(!is_taken_for_tests("test-suite.rkt", "(provide f) (define f 1)"));
}

TEST(what_is_provably_equivalent_is_pruned) {
    ALL_JUDGED(PRUNED_EQUIVALENT, "(λ (a b) (+ <<a b|b a>>))", "(* <<(read) 2|2 (read)>>)",
               "(λ (a b) (= <<(car a) 0 b|b 0 (car a)>>))",
               "(struct p (x)) (λ (a b) (eq? <<(p-x a) b|b (p-x a)>>))",
               "(let ([a 1] <<[b 2] [c 3]|[c 3] [b 2]>>) a)",
               "(case 1 <<[(1) 2] [(3) 4]|[(3) 4] [(1) 2]>>)", "(case 1 [(1 <<2 3|3 2>>) 4])",
               "(begin <<(define (f) 1) (define (g) 2)|(define (g) 2) (define (f) 1)>>)",
               "(λ (a) (<<+|->> a 0))", "(λ (a) (<<*|/>> a 1))", "(<<and|or>> (read))",
               "(λ () (begin <<1 (read)|(read)>>))");
}

TEST(what_may_differ_is_not_equivalent) {
    ALL_MAY_DIFFER(
        "(λ (a b) (- <<a b|b a>>))", "(λ (a b c) (+ a <<b c|c b>>))", "(λ (a b) (max <<a b|b a>>))",
        "(λ (a b) (and <<a b|b a>>))", "(+ <<(read) (read-byte)|(read-byte) (read)>>)",
        "(λ (a f) (f (λ () (set! a 1))) (+ <<a (f)|(f) a>>))", "(λ (+ a b) (+ <<a b|b a>>))",
        "(λ (car a b) (+ <<(car a) (car b)|(car b) (car a)>>))",
        "(require (only-in \"m.rkt\" +)) (+ <<1 2|2 1>>)", "#lang lazy\n(+ <<1 2|2 1>>)",
        "(define-syntax-rule (m e) 'e) (m (+ <<1 2|2 1>>))", "'(+ <<1 2|2 1>>)",
        "(let ([a 1] <<[b (read)] [c (read)]|[c (read)] [b (read)]>>) a)",
        "(λ (b) (let* ([a 1] <<[b 2] [c b]|[c b] [b 2]>>) c))",
        "(case 1 <<[(1) 2] [(3 1) 4]|[(3 1) 4] [(1) 2]>>)", "(λ (a) (<<+|->> 0 a))",
        "(λ (a) (<<*|/>> a 1.0))", "(λ (a -) (<<+|->> a 0))", "(begin <<1 2|2>>)");
}

TEST(a_duplicate_names_the_first_mutant_with_its_program) {
    ck_assert_str_eq(output_of("echo '(f 1)' | sxmut list --explain - | cut -d' ' -f2,4-"),
                     "#0 1 -> 0\n#1 1 -> 2\n#2 1 -> -1\n#3 1 -> -2\n"
                     "#4 1 -> 0  [pruned, duplicate: the same program as #0]\n");
    const char *programs[] = {"(list <<0|-1>>)", "(and <<(read) (read)|(read)>>)",
                              "(define (p?) <<#t|#f>>)"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        marked_mutant found = judge_marked(programs[i]);
        require(!found.first.reason && found.last.reason == PRUNED_DUPLICATE, "%s", programs[i]);
    }
}

TEST(the_same_change_elsewhere_is_no_duplicate) {
    ALL_JUDGED(KEPT, "(list 1 <<1|0>>)", "(list 1) (list <<1|0>>)", "(and 1 2 <<1|>>)");
}

TEST(the_text_of_an_error_is_pruned) {
    ALL_JUDGED(PRUNED_MESSAGE, "(error 'f <<\"no\"|\"\">>)", "(log-info <<\"no\"|\"\">>)",
               "(λ (a b) (error 'f \"~a ~a\" <<a b|b a>>))",
               "(λ (n) (error (format \"~a\" (<<+|->> n 1))))",
               "(raise (exn:fail <<\"no\"|\"\">> (current-continuation-marks)))",
               "(import (rnrs)) (error 'f <<\"no\"|\"\">> 1)");
}

TEST(other_text_and_effects_are_kept) {
    ALL_JUDGED(KEPT, "(display <<\"no\"|\"\">>)", "(raise <<\"no\"|\"\">>)",
               "(λ (error) (error <<\"no\"|\"\">>))", "(error (write <<1|2>>))",
               "(λ () <<(error \"no\") 1|1>>)", "(import (rnrs)) (error 'f \"no\" <<1|2>>)");
}

TEST(a_comment_covers_the_next_form_its_own_line_or_the_file) {
    ALL_JUDGED(PRUNED_COMMENT, "; sxmut: skip\n(list 0\n <<1|2>>)",
               "(list 0\n ;; sxmut: skip\n ; more\n (- <<1|2>>))",
               "(list <<1|2>> ;sxmut: skip\r\n 3)", "(- <<1|2>>)\n; sxmut: skip-file",
               "; sxmut: skip arithmetic-op-swap, boolean-flip\n(<<+|->> 1 2)",
               "; sxmut: skip code -- why\n(<<+|->> 1 2)", "#| a |# ; sxmut: skip\n<<1|2>>");
    ck_assert_str_eq(judge_marked("<<1|2>> ; sxmut: skip -- only a hint \r\n").first.why,
                     "only a hint");
}

TEST(and_nothing_else) {
    ALL_JUDGED(KEPT, "; sxmut: skip\n0 <<1|2>>", "<<1|2>>\n; sxmut: skip\n0",
               "(list 0 ; sxmut: skip\n <<1|2>>)", "; sxmut: skip boolean-flip\n<<1|2>>",
               "; sxmut: skip-file boolean-flip\n<<1|2>>", "\"; sxmut: skip-file\" <<1|2>>",
               "#| ; sxmut: skip\n|# <<1|2>>", "#;(a ; sxmut: skip\n) <<1|2>>",
               "; see sxmut: skip\n<<1|2>>");
}

TEST(a_comment_that_is_not_understood_is_reported) {
    const char *cases[][2] = {{"; sxmut: ignore\\n0", "stdin:1:1: expected `skip` or `skip-file`"},
                              {"0\\n ; sxmut: skip boolean-flop\\n1",
                               "stdin:2:2: no mutator or set is named `boolean-flop`"},
                              {"0\\n; sxmut: skip", "stdin:2:1: no form follows"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell("printf '%s' | sxmut count --prune -", cases[i][0]).err, cases[i][1]);
}
