/* The reason `syntax`. Racket has the last word on each case. */
#include "support/marked.h"

static const char *const broken[] = {
    "(match <<1 [x x]|[x x] 1>>)",
    "(match 1 [(cons a b) <<(define c a) c|c (define c a)>>])",
    "(let loop () (cond [1 <<(define c 1) c|c (define c 1)>>]))",
    "(case 1 <<[(1) 2] [else 3]|[else 3] [(1) 2]>>)",
    "(letrec <<([a 1]) a|a ([a 1])>>)",
    "(let* ([a 1] <<[b a] [c b]|[c b] [b a]>>) c)",
    "(define (f <<a [b 1]|[b 1] a>>) a)",
    "(for/sum <<([i 3]) i|i ([i 3])>>)",
    "(sort '() < <<#:key car|car #:key>>)",
    "(send 1 <<m 2|2 m>>)",
    "(struct p (x)) (struct-copy <<p (p 1)|(p 1) p>>)",
    "(begin <<(define a 1) a|a>>)",
    "(list (begin <<1|>>))",
    "(define (f) (define (<<+|->> a) a) (define (- a) a) 1)",
    "(match 1 [(<<and|or>> a (list b)) b])",
    "(define-syntax-rule (m a ...) (list <<a ...|... a>>))",
    "(define-syntax-rule (m a #:k b) 1) (m <<1 #:k|#:k 1>> 2)",
    "(command-line #:once-each [\"-v\" <<n \"help\"|\"help\" n>> 1])",
    "#lang racket/base\n(require (only-in racket/list first)) (<<first|last>> '(1))",
    "#lang htdp/bsl\n(and <<#t #f|#t>>)",
    "#lang htdp/bsl\n(define (f x) <<x|(void)>>)",
    NULL};

/* These compile, and run as the original does. */
static const char *const idle[] = {
    "(require <<racket/list racket/set|racket/set racket/list>>)",
    "(provide <<car cdr|cdr car>>)",
    "(provide (contract-out <<[car any/c] [cdr any/c]|[cdr any/c] [car any/c]>>))",
    "(class object% (inherit <<a b|b a>>))",
    "#lang typed/racket/base\n(define-type T (U <<Real String|String Real>>))",
    "#lang info\n(define version <<\"1\"|\"\">>)",
    NULL};

static const char *const real[] = {
    "(cons <<1 2|2 1>>)",
    "(sort <<'() <|< '()>> #:key car)",
    "(sort '() < #:key <<car|cdr>>)",
    "(send 1 m <<2 3|3 2>>)",
    "(match 1 <<[1 2] [x x]|[x x] [1 2]>>)",
    "(match 1 [(cons <<a b|b a>>) a])",
    "(match 1 [<<1|2>> 3])",
    "(case 1 [(<<1|2>>) 3])",
    "(cond <<[1 2] [else 3]|[1 2]>>)",
    "(define (f <<a b|b a>>) a)",
    "(struct p (x <<y z|z y>>))",
    "(let loop ([a 1] <<[b 2] [c 3]|[c 3] [b 2]>>) a)",
    "(for ([i 3] <<#:when|#:unless>> i) i)",
    "(define (f) <<(display 1) 2|2>>)",
    "'(match <<a [b]|[b] a>>)",
    "'(provide <<a b|b a>>)",
    "(λ (provide) (provide <<1 2|2 1>>))",
    "(λ (match) (match <<1 [car 2]|[car 2] 1>>))",
    "(provide (contract-out [car (-> <<pair? list?|list? pair?>> any)]))",
    "(define-syntax-rule (m a b) (- <<a b|b a>>))",
    "(command-line #:once-each [\"-v\" n \"help\" (cons <<1 n|n 1>>)])",
    "(define-syntax-rule (m a b) 1) (m <<x [y 1]|[y 1] x>>)",
    "#lang racket/base\n(require racket/list) (<<first|last>> '(1))",
    "#lang htdp/bsl\n(and <<#t #f #t|#t #t>>)",
    "#lang typed/racket/base\n(define (f [a : Real] [b : Real]) (- <<a b|b a>>))",
    NULL};

TEST(what_breaks_a_form_is_pruned) { assert_all_judged(PRUNED_SYNTAX, broken); }
TEST(what_has_no_behaviour_is_pruned) { assert_all_judged(PRUNED_SYNTAX, idle); }
TEST(a_change_of_the_program_is_no_fault_of_syntax) { assert_all_may_differ(real); }

TEST(scheme_has_shapes_and_names_of_its_own) {
    ALL_JUDGED(PRUNED_SYNTAX, "(import (rnrs)) (cond <<[1 2]|>>)",
               "(import (scheme base)) (define (fold-left f) f) (list <<fold-left|fold-right>>)",
               "(library (a) (export <<f g|g f>>) (import (rnrs)))",
               "(define-module (a) #:export (f <<g h|h g>>))");
    ALL_JUDGED(KEPT, "(import (rnrs)) (if <<1|(not 1)>> 2)", "(import (rnrs)) (<<min|max>> 1 2)");
}

TEST(types_are_fair_game_for_the_mutators_of_types) {
    ALL_JUDGED(KEPT, "#lang typed/racket\n(: x <<(Listof Real)|Any>>) (define x '())");
}

TEST(the_reason_names_the_form) {
    ck_assert_str_eq(judge_marked("(sort 1 2 <<#:key car|car #:key>>)").first.why,
                     "a keyword is parted from its value, in `sort`");
}

SLOW_TEST(racket_refuses_the_broken) { assert_compiles(broken, false); }
SLOW_TEST(racket_compiles_the_kept) { assert_compiles(real, true); }
