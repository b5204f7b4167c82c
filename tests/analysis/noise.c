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

TEST(an_order_that_may_be_seen_is_not_equivalent) {
    ALL_MAY_DIFFER("(λ (a) (and <<(pair? a) (odd? (car a))|(odd? (car a)) (pair? a)>>))",
                   "(λ (a) (and <<(pair? a) (null? (cdr a))|(null? (cdr a)) (pair? a)>>))",
                   "(λ (a b) (or <<a (pair? b)|(pair? b) a>> 1))",
                   "(λ (a b) (and <<(pair? b) a|a (pair? b)>>))",
                   "(set <<(read) (read-byte)|(read-byte) (read)>>)",
                   "(apply list '(a <<b c|c b>>))", "(λ (x) (memq x '(a <<b c|c b>>)))",
                   "(λ (x) (cond [(memq x '(a <<b c|c b>>)) => car]))",
                   "(λ (x) (assq x '((a 1) <<(b 2) (b 3)|(b 3) (b 2)>>)))",
                   "(match 1 <<[(list x) 1] [(cons a b) 2]|[(cons a b) 2] [(list x) 1]>>)",
                   "(match 1 <<['(a) 1] [(list b) 2]|[(list b) 2] ['(a) 1]>>)",
                   "(match 1 <<[(list a ...) 1] [(list) 2]|[(list) 2] [(list a ...) 1]>>)",
                   "(case-lambda <<[(a . b) 1] [(a b) 2]|[(a b) 2] [(a . b) 1]>>)");
}

TEST(the_order_of_steps_without_effects_is_pruned) {
    ALL_JUDGED(PRUNED_EQUIVALENT, "(λ (a f) (+ <<a (f)|(f) a>>))",
               "(define (f n) (if (zero? n) 0 (f (- n 1)))) (= <<(f 1) (f 2)|(f 2) (f 1)>>)",
               "(define (f l) (map (λ (x) (* x x)) l)) (equal? <<(f 1) (f 2)|(f 2) (f 1)>>)",
               "(define (f n) (for/sum ([i (in-range n)]) i)) (= <<(f 1) (f 2)|(f 2) (f 1)>>)",
               "(λ (a b) (begin <<(set! a 1) (set! b 2)|(set! b 2) (set! a 1)>>))",
               "(begin <<(define a 1) (define b 2)|(define b 2) (define a 1)>>)",
               "(new object% <<[a 1] [b 2]|[b 2] [a 1]>>)", "(λ (a <<b c|c b>>) a)");
}

TEST(an_effect_may_hide_anywhere) {
    ALL_MAY_DIFFER("(define (g) (read)) (define (f n) (g)) (= <<(f 1) (f 2)|(f 2) (f 1)>>)",
                   "(define (f n) n) (set! f read) (= <<(f 1) (f 2)|(f 2) (f 1)>>)",
                   "(define (f n [m (read)]) m) (= <<(f 1) (f 2)|(f 2) (f 1)>>)",
                   "(define (f l) (map read l)) (equal? <<(f 1) (f 2)|(f 2) (f 1)>>)",
                   "(define (f p) (for/list ([b p]) b)) (equal? <<(f 1) (f 2)|(f 2) (f 1)>>)",
                   "(define (f p) (cond [p => read])) (equal? <<(f 1) (f 2)|(f 2) (f 1)>>)",
                   "(define (f h) (hash-ref h 1 read)) (equal? <<(f 1) (f 2)|(f 2) (f 1)>>)",
                   "(define-syntax-rule (inc! x) (set! x 1)) (λ (a) (+ <<a (inc! a)|(inc! a) a>>))",
                   "(class object% (init-field a f) (+ <<a (f)|(f) a>>))",
                   "(λ (a b) (begin <<(set! a 1) (set! b a)|(set! b a) (set! a 1)>>))",
                   "(λ (a <<b c|c b>>) b)", "(λ (#:a <<a #:b b|b #:b a>>) a)");
}

TEST(patterns_of_different_types_are_disjoint) {
    ALL_JUDGED(
        PRUNED_EQUIVALENT,
        "(match 1 <<[(? hash?) 1] [(or '() (? pair?)) 2]|[(or '() (? pair?)) 2] [(? hash?) 1]>>)",
        "(struct p (x)) (struct q (x)) (match 1 [(or <<(p x) (q x)|(q x) (p x)>>) x])",
        "(struct p (x)) (match 1 <<[(p 1) 1] [(p \"\") 2]|[(p \"\") 2] [(p 1) 1]>>)");
    ALL_MAY_DIFFER(
        "(match 1 <<[(? integer?) 1] [(? real?) 2]|[(? real?) 2] [(? integer?) 1]>>)",
        "(match 1 <<[(? list?) 1] [(? pair?) 2]|[(? pair?) 2] [(? list?) 1]>>)",
        "(match 1 <<[(? pair?) 1] [(list 1) 2]|[(list 1) 2] [(? pair?) 1]>>)",
        "(match 1 <<[(or 1 2) 1] [(or 2 3) 2]|[(or 2 3) 2] [(or 1 2) 1]>>)",
        "(struct p (x)) (struct q p ()) (match 1 <<[(q x) 1] [(p x) 2]|[(p x) 2] [(q x) 1]>>)");
}

#define PARSE(pattern) "(require syntax/parse) (syntax-parse 1 [(" pattern ") 1])"

TEST(the_order_of_options_is_pruned) {
    ALL_JUDGED(PRUNED_EQUIVALENT,
               "(struct p () #:methods gen:a [(define (f) 0) <<(define (g) 1) (define (h) "
               "2)|(define (h) 2) (define (g) 1)>>])",
               PARSE("(~or <<(~optional #:a) (~once (~seq #:b x))|(~once (~seq #:b x)) (~optional "
                     "#:a)>>) ..."),
               "(or/c <<string? symbol?|symbol? string?>>)", "(match 1 [(or <<1 2|2 1>>) 3])",
               "(match 1 <<[`(a ,x) 1] [`(b . ,y) 2]|[`(b . ,y) 2] [`(a ,x) 1]>>)");
    ALL_MAY_DIFFER(
        PARSE("(~or <<(~optional #:a) (~optional #:b)|(~optional #:b) (~optional #:a)>>)"),
        PARSE("(~or <<(~seq #:a x) (~seq #:a)|(~seq #:a) (~seq #:a x)>>) ..."),
        "(or/c <<string? positive?|positive? string?>>)",
        "(match 1 <<[`(a ...) 1] [`(b ...) 2]|[`(b ...) 2] [`(a ...) 1]>>)");
}

TEST(the_arithmetic_of_a_hash_code_is_redundant) {
#define METHOD(name, body)                                                                         \
    "(struct p (x) #:methods gen:equal+hash [(define (" name " a r) " body ")])"
    ALL_JUDGED(PRUNED_REDUNDANT, METHOD("hash-proc", "(* <<3|4>> (r (p-x a)))"),
               METHOD("hash2-proc", "(+ <<(r 1) (r a)|(r a) (r 1)>>)"),
               METHOD("hash2-proc", "(<<+|->> 3 (r (p-x a)))"));
    ALL_JUDGED(KEPT, METHOD("equal-proc", "(* <<3|4>> (r (p-x a)))"),
               "(define (hash-proc a r) (* <<3|4>> (r a)))");
}

TEST(so_is_the_order_of_keyword_options_in_a_template) {
#define TEMPLATE(items) "(define-syntax (m s) (syntax-parse s [(_ a b) #'(f " items ")]))"
    ALL_JUDGED(PRUNED_REDUNDANT,
               TEMPLATE("<<(~? (~@ #:a a)) (~? (~@ #:b b))|(~? (~@ #:b b)) (~? (~@ #:a a))>>"));
    ALL_JUDGED(KEPT, TEMPLATE("<<(~? (~@ 1 a)) (~? (~@ 2 b))|(~? (~@ 2 b)) (~? (~@ 1 a))>>"));
}

TEST(a_sign_that_cannot_be_seen_is_pruned) {
    ALL_JUDGED(PRUNED_EQUIVALENT, "(λ (a b) (abs (- <<a b|b a>>)))",
               "(λ (a) (zero? (modulo a <<4|-4>>)))", "(λ (a) (remainder a <<4|-4>>))",
               "(λ (a) (<<=|<=>> (modulo a 4) 0))", "(λ (a) (<<=|>=>> 0 (length a)))");
    ALL_JUDGED(KEPT, "(λ (a b) (sqrt (- <<a b|b a>>)))", "(λ (a) (= 1 (modulo a <<4|-4>>)))",
               "(λ (a) (<<=|<=>> (modulo a -4) 0))", "(λ (a) (<<=|<=>> (remainder a 4) 0))",
               "(λ (a) (<<=|<=>> 0 (length a)))", "(λ (a b) (let ([abs (- <<a b|b a>>)]) abs))",
               "'(remainder a <<4|-4>>)", "'(max <<1 2|2 1>>)");
}

TEST(a_swap_that_shows_little_is_redundant) {
    ALL_JUDGED(
        PRUNED_REDUNDANT, "(λ (f a) (f <<a 1|1 a>>))", "(λ (h k) (hash-ref <<h k|k h>>))",
        "(λ (a b) (max <<a b|b a>>))", "(λ (a b) (and <<(< 0 a) (odd? b)|(odd? b) (< 0 a)>>))",
        "(require \"m.rkt\") (λ (a b) (m (+ <<a b|b a>>)))",
        "(define (f <<a b|b a>>) a) (define (g x y) (f x y))",
        "(let loop ([i 0] <<[a 1] [b 2]|[b 2] [a 1]>>) (loop i b a))",
        "(λ (#:a <<a #:b b|b #:b a>>) a)", "(match 1 <<[(? odd?) 1] [_ 2]|[_ 2] [(? odd?) 1]>>)",
        "(define-syntax-rule (m a b) 1) (m <<x y|y x>>)",
        "(define-syntax-rule (m <<a b|b a>>) (- a b))");
}

TEST(a_swap_that_a_programmer_could_make_is_kept) {
    ALL_JUDGED(KEPT, "(λ (a b) (- <<a b|b a>>))", "(λ (x) (< <<x 1|1 x>>))",
               "(λ (a) (cons <<a (cdr a)|(cdr a) a>>))",
               "(λ (f a b) (f <<(car a) (car b)|(car b) (car a)>>))",
               "(λ (s a b) (substring s <<a b|b a>>))",
               "(λ (p) (and <<(pair? p) (odd? (car p))|(odd? (car p)) (pair? p)>>))",
               "(define (f <<a b|b a>>) (f b a)) (module+ test (f 1 2))",
               "(let ([a 1] <<[b (read)] [c (read)]|[c (read)] [b (read)]>>) a)",
               "(define-syntax-rule (m <<name value|value name>>) (let ([name value]) (f name)))",
               "(define-syntax-rule (m a b) (- <<a b|b a>>))");
}

static const char *kept_in(const char *program, const char *options) {
    write_scratch("a.rkt", format("#lang racket\n%s\n", program));
    return output_of("sxmut list a.rkt --prune %s | cut -d' ' -f4- | paste -sd,", options);
}

TEST(each_item_takes_part_in_one_swap) {
    ck_assert_str_eq(kept_in("(f a b c)", "-m swap-arguments"), "b <-> c\n");
    ck_assert_str_eq(kept_in("(f a b c d)", "-m swap-arguments"), "a <-> b,c <-> d\n");
    ck_assert_str_eq(kept_in("(f a 1 b 2)", "-m swap-arguments"), "a <-> b,1 <-> 2\n");
    ck_assert_str_eq(kept_in("(list #:a a #:b b)", "-m swap-arguments"), "a <-> b\n");
    ck_assert_str_eq(
        output_of(
            "echo \"(f $(seq -f x%%g 40))\" | sxmut list - --prune -m swap-arguments | wc -l"),
        "20\n");
}

TEST(a_swap_that_is_pruned_leaves_its_items_to_others) {
    ck_assert_str_eq(kept_in("(λ (p) (and (pair? p) (odd? (car p)) #t))", "-m swap-arguments"),
                     "(pair? p) <-> (odd? (car p))\n");
    ck_assert_str_eq(kept_in("(match 1 [(? odd?) 1] [(? zero?) 2] [_ 3])", "-m swap-arguments"),
                     "[(? odd?) 1] <-> [(? zero?) 2]\n");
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
