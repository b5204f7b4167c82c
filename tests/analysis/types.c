/* Mutants that Typed Racket's checker refuses. It has the last word on each case. */
#include "support/marked.h"

#define TYPED "#lang typed/racket/base\n"

static const char *const ill_typed[] = {
    TYPED "(: f (-> Real String Real)) (define (f a b) (f <<a b|b a>>))",
    TYPED "(: f : Real Any -> Real) (define (f <<a b|b a>>) a)",
    TYPED
    "(define-type N Natural) (: f (N #:k Real -> N)) (define (f a #:k b) (f <<a #:k b|b #:k a>>))",
    TYPED "(λ ([v : (Vectorof Real)]) (vector-ref <<v 0|0 v>>))",
    TYPED "(struct p ([x : Real] [y : String])) (λ ([a : p]) (p <<(p-x a) \"\"|\"\" (p-x a)>>))",
    TYPED "(define (f) : (Values Real Boolean) (values <<1 #t|#t 1>>))",
    TYPED "(let loop : Void ([i : Natural 0]) (loop (<<+|->> i 1)))",
    TYPED "(: f (->* () (Positive-Integer) Real)) (define (f [a 1]) (f <<1|0>>))",
    TYPED "(λ ([a : Integer]) (even? (+ 1 (<<*|/>> a a))))",
    TYPED "(: f (All (A) (-> A Real))) (define (f a) <<1|(void)>>)",
    TYPED "(define (f [a : Any]) : Real (let () (cond [a 1] <<[else 2]|>>)))",
    NULL};

static const char *const well_typed[] = {
    TYPED "(define (f [a : Real] [b : Real]) : Real (f <<1 2.0|2.0 1>>))",
    TYPED "(define (f [a : Any] [b : Any]) : Real (f <<1 \"\"|\"\" 1>>))",
    TYPED "(define (f [a : (Option Real)] [b : Real]) : Real (if a (- <<a b|b a>>) 0))",
    TYPED "(define (f [a : Integer]) : Integer (+ a <<1|-1>>))",
    TYPED "(define (f [a : Flonum]) : Flonum (<<*|/>> a a))",
    TYPED "(: f (case-> (-> Real Real) (-> Real Real Real))) (define (f a [b 1]) (f <<1|-1>>))",
    TYPED "(define (f [a : Any]) : Void (cond [a (display a)] <<[else (newline)]|>>))",
    TYPED "(list <<1 \"\"|\"\" 1>>)",
    TYPED "(module m racket/base (λ (v) (vector-ref <<v 0|0 v>>))) 1",
    NULL};

TEST(a_value_of_the_wrong_sort_is_pruned) { assert_all_judged(PRUNED_SYNTAX, ill_typed); }
TEST(what_the_types_allow_is_no_fault) { assert_all_may_differ(well_typed); }

TEST(types_are_not_checked_in_untyped_code) {
    ALL_MAY_DIFFER("(λ (v) (vector-ref <<v 0|0 v>>))",
                   "#lang typed/racket/no-check\n(define x : Natural <<1|-1>>)");
}

TEST(aliases_that_never_end_say_nothing) {
    ALL_JUDGED(KEPT, TYPED "(define-type T (U T T)) (define x : T <<1|-1>>)",
               TYPED "(define a b) (define b a) (- <<a b|b a>>)");
}

SLOW_TEST(the_checker_refuses_the_ill_typed) { assert_compiles(ill_typed, false); }
SLOW_TEST(the_checker_accepts_the_well_typed) { assert_compiles(well_typed, true); }
