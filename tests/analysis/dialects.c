/* Pruning by what each dialect and library has. */
#include "support/marked.h"
#include "support/shell.h"

#define GUILE "(define-module (m) #:use-module (my other)) "
#define SRFI_1 "(define-module (m) #:use-module (srfi srfi-1)) "
#define CHEZ "(import (chezscheme)) "

TEST(another_dialect_s_name_is_pruned_whatever_is_imported) {
    ALL_JUDGED(PRUNED_SYNTAX, GUILE "(<<filter|filter-not>> even? l)",
               GUILE "(my-macro () (<<filter|filter-not>> even? l))",
               GUILE "(define-method (f (class <<a|object%>>)) 1)",
               GUILE "(<<filter|remp>> even? l)", "(import (rnrs) (mine)) (<<append|append!>> a b)",
               "(require \"m.rkt\") (<<reverse|reverse!>> l)");
    ALL_JUDGED(PRUNED_SYNTAX, GUILE "(match x<< ((a) 1)|>>)");
}

TEST(a_file_without_imports_gets_no_name_that_only_some_schemes_have) {
    write_scratch("a.scm", "(define (f l) (fold + 0 (filter odd? l)))");
    ck_assert_str_eq(output_of("sxmut list --prune -m fold-filter-swap a.scm | cut -d' ' -f4-"),
                     "fold -> fold-right\n");
}

TEST(a_name_that_a_library_may_have_is_kept) {
    ALL_JUDGED(KEPT, SRFI_1 "(<<filter|remove>> even? l)", CHEZ "(<<filter|remp>> even? l)",
               GUILE "(<<fold|fold-right>> f s l)", GUILE "(<<cadr|cddr>> (remp f l))",
               "(import (rnrs) (mine)) (<<filter|filter-not>> f (filter-not g l))",
               "(require srfi/1) (<<fold|fold-right>> f s l)");
}

TEST(a_namesake_is_not_taken_for_the_procedure) {
    ALL_JUDGED(PRUNED_REDUNDANT, "(<<filter|remove>> even? l)", CHEZ "(<<filter|remove>> even? l)",
               SRFI_1 "(lambda (first) <<first|last>>)", "(<<member|memv>> a l f)");
    ALL_JUDGED(KEPT, SRFI_1 "(lambda (first last) <<first|last>>)");
}

TEST(a_sort_is_replaced_by_its_list_and_never_by_its_predicate) {
    ALL_JUDGED(PRUNED_REDUNDANT, CHEZ "(lambda (f l) <<(sort f l)|f>>)",
               "(λ (f l) <<(sort l f)|f>>)", GUILE "(lambda (f l) <<(sort l f)|f>>)",
               GUILE "(lambda (l) <<(sort < l)|<>>)");
    ALL_JUDGED(KEPT, CHEZ "(lambda (f l) <<(sort f l)|l>>)",
               GUILE "(lambda (f l) <<(sort l f)|l>>)");
}

TEST(a_docstring_is_pruned_and_a_result_is_not) {
    ALL_JUDGED(PRUNED_EQUIVALENT, GUILE "(define* (f x) <<\"a\"|\"\">> x)",
               GUILE "(define-syntax-rule (f x) <<\"a\"|\"\">> x)",
               GUILE "(define-syntax f (syntax-rules () <<\"a\"|\"\">> ((_) 1)))",
               GUILE "(define-thing (f x) <<\"a\"|\"\">> x)");
    ALL_JUDGED(KEPT, GUILE "(define (f x) <<\"a\"|\"\">>)", GUILE "(list <<\"a\"|\"\">> 1)");
}

TEST(tests_of_sameness_agree_on_symbols_and_characters) {
    ALL_JUDGED(PRUNED_EQUIVALENT, "(λ (x) (<<eq?|equal?>> x 'a))", "(λ (x) (<<equal?|eqv?>> 1 x))",
               "(λ (x) (<<memq|member>> x '(a b)))", "(λ (x) (<<assq|assoc>> 'a x))");
    ALL_JUDGED(KEPT, "(λ (x) (<<equal?|eqv?>> x \"a\"))", "(λ (x) (<<member|memv>> x '(a \"b\")))");
}

TEST(a_destructive_variant_needs_a_list_that_others_may_hold) {
    ALL_JUDGED(KEPT, GUILE "(define (f l) (let ((m (assq-ref l 1))) (<<reverse|reverse!>> m)))",
               GUILE "(define (f l) (<<append!|append>> l l) l)");
    ALL_JUDGED(PRUNED_REDUNDANT, GUILE "(let loop ((done '())) (<<reverse|reverse!>> done))",
               GUILE "(define (f l) (<<reverse!|reverse>> l))");
}

TEST(a_scheme_s_format_may_write) {
    ALL_MAY_DIFFER(GUILE "(lambda (p) (let ((c 1) <<(a (format p \"a\")) (b (format p \"b\"))|"
                         "(b (format p \"b\")) (a (format p \"a\"))>>) a))");
    ALL_JUDGED(PRUNED_MESSAGE, CHEZ "(error <<'f|'sxmut>> \"text\")");
}
