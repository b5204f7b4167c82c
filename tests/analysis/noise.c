/* Orders that do not matter, redundant mutants, and faults that pruning must not hide. */
#include "support/marked.h"
#include "support/shell.h"

TEST(an_order_that_cannot_be_seen_is_pruned) {
    ALL_JUDGED(PRUNED_EQUIVALENT, "(λ (a b) (and <<(pair? a) (null? b)|(null? b) (pair? a)>>))",
               "(λ (a b) (or <<(symbol? a) (not (eq? a b))|(not (eq? a b)) (symbol? a)>>))",
               "(λ (a b) (and <<a b|b a>> (read)))", "(λ (a) (set <<a 1|1 a>>))",
               "(apply seteq '(a <<b c|c b>>))", "(list->set '(a <<b c|c b>>))",
               "(λ (x) (if (memq x '(a <<b c|c b>>)) 1 2))",
               "(λ (x) (cond [(memv x '(a <<b c|c b>>)) 1]))",
               "(λ (x) (assq x '((a 1) <<(b 2) (c 3)|(c 3) (b 2)>>)))",
               "(match 1 <<['() 1] [(cons a b) 2]|[(cons a b) 2] ['() 1]>>)",
               "(match 1 <<[(list 'a x) 1] [(list 'b y) 2]|[(list 'b y) 2] [(list 'a x) 1]>>)",
               "(case-lambda <<[(a) 1] [(a b . c) 2]|[(a b . c) 2] [(a) 1]>>)");
}

TEST(an_order_that_may_be_seen_is_kept) {
    ALL_JUDGED(KEPT, "(λ (a) (and <<(pair? a) (odd? (car a))|(odd? (car a)) (pair? a)>>))",
               "(λ (a) (and <<(pair? a) (null? (cdr a))|(null? (cdr a)) (pair? a)>>))",
               "(λ (a b) (or <<a (pair? b)|(pair? b) a>> 1))",
               "(λ (a b) (and <<(pair? b) a|a (pair? b)>>))",
               "(set <<(read) (read-byte)|(read-byte) (read)>>)", "(apply list '(a <<b c|c b>>))",
               "(λ (x) (memq x '(a <<b c|c b>>)))",
               "(λ (x) (cond [(memq x '(a <<b c|c b>>)) => car]))",
               "(λ (x) (assq x '((a 1) <<(b 2) (b 3)|(b 3) (b 2)>>)))",
               "(match 1 <<[(list x) 1] [(cons a b) 2]|[(cons a b) 2] [(list x) 1]>>)",
               "(match 1 <<['(a) 1] [(list b) 2]|[(list b) 2] ['(a) 1]>>)",
               "(match 1 <<[(list a ...) 1] [(list) 2]|[(list) 2] [(list a ...) 1]>>)",
               "(case-lambda <<[(a . b) 1] [(a b) 2]|[(a b) 2] [(a . b) 1]>>)");
}

static const char *kept_in(const char *program, const char *options) {
    write_scratch("a.rkt", format("#lang racket\n%s\n", program));
    return output_of("sxmut list a.rkt --prune %s | cut -d' ' -f4- | paste -sd,", options);
}

TEST(a_long_list_keeps_the_swaps_of_neighbours) {
    ck_assert_str_eq(kept_in("(f a b c)", "-m swap-arguments"), "a <-> b,a <-> c,b <-> c\n");
    ck_assert_str_eq(kept_in("(f a b c d)", "-m swap-arguments"), "a <-> b,b <-> c,c <-> d\n");
    assert_contains(kept_in("(list #:a a #:b b)", "-m swap-arguments"), "a <-> b");
    ck_assert_str_eq(
        output_of(
            "echo \"(f $(seq -f x%%g 40))\" | sxmut list - --prune -m swap-arguments | wc -l"),
        "39\n");
}

TEST(a_long_table_keeps_one_item_in_eight) {
    ck_assert_str_eq(kept_in("'(10 11 12 13 14 15 16 17 (18) (19))", "-m integer-decrement"),
                     "11 -> 10,19 -> 18\n");
}

TEST(case_does_not_matter_beside_a_constant_without_letters) {
    write_scratch("rules.rkt",
                  "(define-id-mutator fold [char=? #:-> char-ci=?] [string=? #:-> string-ci=?])");
    ck_assert_str_eq(kept_in("(λ (c) (list (char=? c #\\1) (string=? \"--\" c) (char=? c #\\a)))",
                             "--rules rules.rkt -m fold"),
                     "char=? -> char-ci=?\n");
}

TEST(exchanges_that_compile_are_kept) {
    ALL_JUDGED(KEPT, "(λ (x #:k [k 1]) (match x [(list a <<b ...|... b>>) a]))");
    assert_contains(kept_in("(define (f #:w w #:h h) w)", "-m swap-arguments"), "#:w <-> #:h");
}

TEST(a_name_from_the_projects_own_module_is_not_the_librarys) {
    const char *modules[] = {"(provide (rename-out [max +]))", "(provide +) (define (+ a b) a)",
                             "(provide (all-defined-out)) (define + -)",
                             "(provide (contract-out [+ any/c])) (define + -)",
                             "(require \"inner.rkt\") (provide (all-from-out \"inner.rkt\"))"};
    const char *user = "(require \"m.rkt\") (define (f a b) (+ a b))";
    write_scratch("inner.rkt", "#lang racket\n(provide +) (define + -)");
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        write_scratch("m.rkt", format("#lang racket\n%s", modules[i]));
        ck_assert_str_eq(kept_in(user, "-m swap-arguments"), "a <-> b,a <-> b\n");
    }
    write_scratch("m.rkt", "#lang racket\n(provide +)");
    ck_assert_str_eq(kept_in(user, "-m swap-arguments"), "a <-> b\n");
}

TEST(a_block_comment_can_skip_too) {
    ck_assert_str_eq(kept_in("#| sxmut: skip -- why |# (f 1)\n#|\n  sxmut: skip\n|#\n(f 2)\n"
                             "\"#| sxmut: skip |#\" (f 3)",
                             "-m integer-decrement"),
                     "3 -> 2\n");
}
