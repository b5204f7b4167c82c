/* The set `extra`. */
#include "support/mutants.h"

typedef struct {
    const char *text, *mutants;
} row;

static void check_rows(const char *mutator, const char *file, const row *rows) {
    for (; rows->text; rows++)
        ck_assert_str_eq(mutant_texts(mutator, source_named(file, rows->text)), rows->mutants);
}

#define CHECK(mutator, ...) check_rows(mutator, "a.rkt", (const row[]){__VA_ARGS__, {0}})

TEST(tests_become_false) {
    CHECK("force-conditionals-false", {"(if a b c)", "(if #f b c)"}, {"(if #f b c)", ""},
          {"(cond [a 1] [b 2] [else 3])",
           "(cond [#f 1] [b 2] [else 3]) | (cond [a 1] [#f 2] [else 3])"});
}

TEST(guards_are_negated) {
    CHECK("negate-guards", {"(when a b)", "(unless a b)"}, {"(unless a b)", "(when a b)"},
          {"(for (#:unless a) b)", "(for (#:when a) b)"}, {"(if a b)", "(if (not a) b)"},
          {"(if a b c)", ""}, {"(f when #:key)", ""});
}

TEST(not_is_removed) {
    CHECK("not-removal", {"(f(not a)b)", "(f a b)"}, {"(not (g ; why\n x))", "(g ; why\n x)"},
          {"(not a b)", ""}, {"(not . a)", ""});
}

TEST(literals_change) {
    CHECK("boolean-flip", {"(f #true #f)", "(f #f #f) | (f #true #t)"});
    CHECK("integer-decrement",
          {"(0 2.0 1/2 2.5 1e300)", "(-1 2.0 1/2 2.5 1e300) | (0 1.0 1/2 2.5 1e300)"},
          {"-9223372036854775808", "-9223372036854775809"});
    CHECK("string-empty", {"\"a\"", "\"\""}, {"\"\"", "\"sxmut\""}, {"#\"a\"", ""});
}

TEST(operands_and_clauses_are_dropped) {
    CHECK("operand-drop", {"(or a b)", "(or b) | (or a)"}, {"(and)", ""});
    CHECK("clause-drop", {"(cond [a] [else b])", "(cond [else b]) | (cond [a])"},
          {"(match (f) [a b])", "(match (f))"}, {"(case (f) [(1) b])", "(case (f))"});
}

TEST(only_effects_are_dropped_from_a_body) {
    CHECK("body-drop", {"(define (f) (a) (b))", "(define (f) (b))"},
          {"(define (f) \"doc\" (define x 1) (: y T) (a) (b))",
           "(define (f) \"doc\" (define x 1) (: y T) (b))"},
          {"(define (f) : (T) (b))", ""}, {"(define x : (T) (b))", ""},
          {"(define/contract (f) (-> any) (b))", ""},
          {"(define #:forall (A) (f) (a) (b))", "(define #:forall (A) (f) (b))"},
          {"(let loop ([x 1]) (b))", ""}, {"(let loop ([x 1]) (a) (b))", "(let loop ([x 1]) (b))"},
          {"(for/fold ([s 0]) ([x l]) #:break (c) (b))", ""},
          {"(for/vector #:length (n) ([x l]) (b))", ""},
          {"(when (c) (a) (b))", "(when (c) (b)) | (when (c) (a))"}, {"(when (c) (a))", ""},
          {"(when (c) (define x 1) (b))", ""}, {"(do ([i 0]) ((c)) (a))", "(do ([i 0]) ((c)))"},
          {"(cond [(c) (a) (b)] [(d) => (f)])", "(cond [(c) (b)] [(d) => (f)])"},
          {"(match (x y z) [(p) #:when (c) (a) (b)])", "(match (x y z) [(p) #:when (c) (b)])"});
}

TEST(a_function_body_becomes_a_constant) {
    CHECK(
        "function-body-constant", {"(define (f x) (a) (b))", "(define (f x) (void))"},
        {"(define ((p? x) y) : B (a))", "(define ((p? x) y) : B #t) | (define ((p? x) y) : B #f)"},
        {"(define f (lambda (x) x))", "(define f (lambda (x) (void)))"},
        {"(define/contract (f) (-> any) 1)", "(define/contract (f) (-> any) (void))"},
        {"(define (f) (void))", ""}, {"(define x (g))", ""}, {"(define (f))", ""},
        {"(define)", ""});
    check_rows("function-body-constant", "a.scm",
               (const row[]){{"(define (f) 1)", "(define (f) (if #f #f))"}, {0}});
}

TEST(calls_are_swapped_and_unwrapped) {
    CHECK("call-swap", {"(apply min l)", "(apply max l)"},
          {"(string<? a)", "(string<=? a) | (string>? a)"}, {"(* a)", ""});
    CHECK("call-unwrap", {"(- a)", "a"}, {"(- a b)", ""}, {"(sort l < #:key k)", "l"},
          {"(filter f l)", "l"}, {"(filter f)", ""}, {"(sort #:key k l <)", ""});
}
