/* What each name refers to. */
#include "support/marked.h"
#include "support/shell.h"

static void assert_all_refer(referent expected, const char *const *programs) {
    for (; *programs; programs++) {
        marked_node marked = find_marked(*programs);
        referent found = referent_of(marked.analysis, marked.node, marked.node);
        require(found == expected, "referent %d, not %d, in %s", found, expected, *programs);
    }
}

#define ALL_REFER(expected, ...) assert_all_refer(expected, (const char *[]){__VA_ARGS__, NULL})

TEST(a_binding_hides_the_language_within_its_scope) {
    ALL_REFER(REFERS_TO_VARIABLE, "(λ (car) <<car>>)", "(λ car <<car>>)", "(λ (car [x <<car>>]) x)",
              "(let ([car 1]) <<car>>)", "(let car () <<car>>)", "(let* ([car 1] [x <<car>>]) x)",
              "(letrec ([x <<car>>] [car 1]) x)", "(let-values ([(x car) 1]) <<car>>)",
              "(do ([car 1 <<car>>]) (#t))", "(let/ec car <<car>>)",
              "(for* ([car 1] [x <<car>>]) x)", "(for/fold ([car 1]) () <<car>>)",
              "(match 1 [(cons _ car) <<car>>])", "(match-define (list car) 1) <<car>>",
              "(local [(define car 1)] <<car>>)", "(class object% (field [car 1]) <<car>>)",
              "(define (f) <<car>>) (begin (define car 1))", "(define ((f car) x) <<car>>)",
              "(define car 1) (module+ main <<car>>)");
}

TEST(and_nowhere_else) {
    ALL_REFER(REFERS_TO_PROCEDURE, "(λ (car) 1) <<car>>", "(λ ([x <<car>>] [car 1]) x)",
              "(let ([car <<car>>]) 1)", "(let ([car 1] [x <<car>>]) x)",
              "(let car ([x <<car>>]) x)", "(let* ([x <<car>>] [car 1]) x)",
              "(for ([car <<car>>]) 1)", "(match 1 [car 1] [_ <<car>>])",
              "(let () (define car 1) 2) <<car>>", "(define (f car) 1) <<car>>",
              "(module+ main (define car 1)) <<car>>", "'(define car 1) <<car>>");
}

TEST(the_innermost_binding_wins) {
    ALL_REFER(REFERS_TO_MACRO, "(define-syntax-rule (car) 1) <<car>>",
              "(λ (m) (let-syntax ([m 1]) <<m>>))",
              "(define-syntax m 1) (list (λ (m) 1) (λ (m) 2) <<m>>)");
    ALL_REFER(REFERS_TO_VARIABLE, "(define-syntax m 1) (λ (m) <<m>>)");
}

TEST(a_structure_defines_its_functions) {
    ALL_REFER(REFERS_TO_VARIABLE, "(struct p (x)) <<p-x>>", "(struct p (x)) <<p?>>",
              "(define-struct p (x) #:mutable) <<set-p-x!>>", "(define-struct p (x)) <<make-p>>",
              "(import (rnrs)) (define-record-type p (fields x)) <<p-x>>",
              "(import (scheme base)) (define-record-type p (new x) p? (x get)) <<get>>");
}

TEST(a_library_is_seen_once_it_is_imported) {
    ALL_REFER(REFERS_TO_NOTHING, "#lang racket/base\n<<first>>", "#lang htdp/bsl\n<<map>>",
              "#lang racket/base\n(require (only-in racket/list last)) <<first>>",
              "#lang racket/base\n(require (prefix-in l: racket/list)) <<first>>",
              "(import (scheme base)) <<add1>>");
    ALL_REFER(REFERS_TO_PROCEDURE, "#lang racket/base\n(require racket/list) <<first>>",
              "#lang racket/base\n(require (only-in racket/list [first head])) <<head>>",
              "#lang htdp/isl\n<<map>>",
              "(define-module (a) #:use-module ((srfi srfi-1) #:select (fold))) <<fold>>");
    ALL_REFER(REFERS_TO_FORM, "#lang racket/base\n(require racket/match) <<match>>");
}

TEST(a_module_that_the_table_lacks_may_define_anything) {
    ALL_REFER(REFERS_TO_UNKNOWN, "#lang racket/base\n(require \"m.rkt\") <<first>>",
              "(require (only-in \"m.rkt\" car)) <<car>>",
              "(require (rename-in \"m.rkt\" [a car])) <<car>>",
              "(require \"m.rkt\") (define-thing car) <<car>>", "#lang lazy\n<<car>>");
}

SLOW_TEST(the_table_has_the_exports_of_the_schemes_libraries) {
    const char *schemes[] = {"guile --no-auto-compile", "chezscheme --script"};
    for (size_t i = 0; i < COUNT_OF(schemes); i++)
        ck_assert_str_eq(output_of("%s \"$ROOT\"/tests/judges/scheme-exports.scm 2>/dev/null "
                                   "\"$ROOT\"/src/analysis/table/{core,scheme*}.rktd",
                                   schemes[i]),
                         "");
}

SLOW_TEST(the_table_has_the_exports_of_rackets_libraries) {
    ck_assert_str_eq(output_of("racket \"$ROOT\"/tests/judges/exports.rkt "
                               "\"$ROOT\"/src/analysis/table/{core,racket*,scheme-exports}.rktd"),
                     "");
}
