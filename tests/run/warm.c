/* A command's trials start from what it has built, and never use what a mutant makes stale. */
#include "support/runs.h"

#define ARITHMETIC "unset MAKEFLAGS; sxmut run --no-suggest -m arithmetic-op-swap "

/* The build copies a.scm, unless its copy is newer. */
static void write_build(const char *rule, const char *test) {
    write_scratch("a.scm", "(define (f x) (+ x 0 1))\n");
    write_scratch("other.scm", "1\n");
    write_scratch("Makefile",
                  format("check: a.built other.built\n\tguile --no-auto-compile test.scm\n"
                         "other.built: other.scm\n\tcp other.scm $@\n%s\n\tcp a.scm $@\n",
                         rule));
    write_scratch("test.scm", format("(load \"a.built\")\n%s\n", test));
}

TEST(only_what_the_mutant_changed_is_built_again) {
    write_build("a.built: a.scm", "(exit (= (f 1) 2))");
    output_of(ARITHMETIC "a.scm -- make");
    ck_assert_str_eq(verdicts(""), "killed");
    ck_assert_str_eq(output_of("sxmut report a.scm 0 | grep -o 'cp [a-z]*'"), "cp a\n");
}

TEST(a_file_that_the_build_does_not_know_of_gets_a_clean_tree) {
    write_build("a.built: other.scm", "(exit (= (f 1) 2))");
    output_of(ARITHMETIC "a.scm -- make");
    ck_assert_str_eq(verdicts(""), "killed");
}

TEST(what_the_tests_write_is_not_kept) {
    write_build("a.built: a.scm",
                "(define (once name) (unless (file-exists? name) (with-output-to-file name (lambda "
                "() (write (f 1))))))\n"
                "(once \"saved\")\n(exit (= (with-input-from-file \"saved\" read) 2))");
    output_of(ARITHMETIC "a.scm -- make");
    ck_assert_str_eq(verdicts(""), "killed");
}

SLOW_TEST(a_macro_that_calls_a_function_under_another_name_is_compiled_again) {
    write_scratch(
        "lib.scm",
        "(define-module (lib) #:export (f g))\n(define (f x) (+ x 1))\n(define (g x) (+ x 1))\n");
    write_scratch(
        "test.scm",
        "(use-modules ((lib) #:prefix a:) ((lib) #:select ((g . other))))\n"
        "(define-syntax m (lambda (s) (a:f 1)))\n(define-syntax n (lambda (s) (other 1)))\n"
        "(exit (= m n 2))\n");
    output_of(ARITHMETIC "lib.scm -- guile -L . test.scm");
    ck_assert_str_eq(verdicts(""), "killed killed");
}

SLOW_TEST(guile_s_cache_hides_no_macro_inlined_function_or_included_file) {
    write_scratch("lib.scm", "(define-module (lib) #:export (f m g n))\n(define (f x) (+ x 1))\n"
                             "(define-syntax-rule (m x) (+ x 1))\n(include \"part.scm\")\n"
                             "(define (h x) (+ x 1))\n(define-syntax n (lambda (s) (h 1)))\n");
    write_scratch("part.scm", "(define (g x) (+ x 1))\n");
    write_scratch("user.scm", "(define-module (user) #:use-module (lib) #:export (all))\n"
                              "(define-syntax k (lambda (s) #`(f #,1)))\n"
                              "(define (all) (list k (m 1) (g 1) (n)))\n");
    write_scratch("test.scm", "(use-modules (user))\n(exit (equal? (all) '(2 2 2 2)))\n");
    output_of(ARITHMETIC "lib.scm part.scm -- guile -L . test.scm");
    ck_assert_str_eq(verdicts(""), "killed killed killed killed");
    ck_assert_str_eq(
        output_of("sxmut report lib.scm 0 | grep -o 'compiling .*' | grep -o '[a-z]*.scm'"),
        "lib.scm\n");
}
