/* A module is compiled once for all workers, and again only when what it was compiled from changes.
 */
#include "racket/runs.h"

/* A module adds its name to this file whenever it is compiled. */
#define COUNTED(name)                                                                              \
    BASE "(require (for-syntax racket/base))\n(provide (all-defined-out))\n"                       \
         "(define-syntax (count-" name " stx)\n"                                                   \
         "  (with-output-to-file \"../compiled\" #:exists 'append (λ () (displayln '" name ")))\n" \
         "  #'(void))\n(count-" name ")\n"

static const char *compiled_after(const char *edit) {
    return output_of(": >compiled; cd p; %s;" FORCE
                     "-j 2 --allow-write ../compiled --test test.rkt "
                     "a.rkt >/dev/null; sort ../compiled | xargs",
                     edit);
}

SLOW_TEST(only_what_an_edit_has_made_stale_is_compiled) {
    write_scratch("p/a.rkt", COUNTED("a") "(define (f on?) (if on? 1 0))\n(define (g) 5)\n"
                                          "(define-syntax-rule (limit) 10)\n");
    write_scratch("p/early.rkt", COUNTED("early") "(define (offset) 20)\n");
    write_scratch("p/test.rkt",
                  COUNTED("test") "(require \"a.rkt\" (for-syntax \"early.rkt\"))\n"
                                  "(define-syntax (at stx) #`#,(offset))\n"
                                  "(unless (< (+ (f #f) (g) (limit) (at)) 37) (exit 1))\n");
    const struct {
        const char *edit, *compiled, *verdict;
    } steps[] = {{"true", "a early test\n", "survived"},
                 {"sed -i s/5/6/ a.rkt", "a\n", "killed"},
                 {"sed -i s/10/9/ a.rkt", "a test\n", "survived"},
                 {"sed -i s/20/21/ early.rkt", "early test\n", "killed"},
                 {"sed -i s/37/38/ test.rkt; truncate -s 300 sxmut.out/build/*-*", "a early test\n",
                  "survived"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        ck_assert_str_eq(compiled_after(steps[i].edit), steps[i].compiled);
        ck_assert_str_eq(verdicts("--from p/sxmut.out"), steps[i].verdict);
    }
}

SLOW_TEST(a_macros_users_are_known_after_its_file_has_gained_a_mutant) {
    write_scratch("a.rkt",
                  BASE "(require (for-syntax racket/base))\n(provide size)\n(define (f n) n)\n"
                       "(define-syntax (size stx) (if (zero? 1) #'1 #'0))\n");
    write_scratch("test.rkt", BASE "(require \"a.rkt\")\n(exit (size))\n");
    output_of(FORCE "--no-prune a.rkt; sed -i 's/(f n) n/(f n) (if n 1 2)/' a.rkt;" FORCE
                    "--no-prune a.rkt");
    ck_assert_str_eq(verdicts(""), "no-coverage killed");
}

/* With an argument for the tests, no library is started before the fork. */
SLOW_TEST(a_stored_module_still_loads_its_libraries) {
    write_racket_project("");
    write_scratch("info.rkt",
                  "#lang info\n(define test-command-line-arguments '((\"test.rkt\" (\"x\"))))\n");
    output_of("echo '(require file/md5)' >>less.rkt;" RUN "-j 1 less.rkt");
    const char *notes =
        notes_of(0, "echo '(exit (if (less? 1 1) 1 0))' >>test.rkt;" RUN "-j 1 less.rkt");
    assert_lacks(notes, "falls back");
    ck_assert_str_eq(verdicts(""), "killed killed");
}

/* The mutant changes a definition's shape, so each test file compiles what it needs in its turn. */
SLOW_TEST(a_source_that_a_trial_only_compiles_may_gain_a_comment) {
    write_scratch("a.rkt", BASE "(provide f)\n(define ((f a b)) 0)\n");
    write_scratch("a-test.rkt", BASE "(require \"a.rkt\")\n(exit ((f 1 2)))\n");
    write_scratch("b-test.rkt",
                  BASE "(require racket/sandbox \"a.rkt\")\n"
                       "(void (call-with-trusted-sandbox-configuration\n"
                       "  (λ () (make-evaluator 'racket/base #:requires '(\"a.rkt\")))))\n");
    const char *run = "sxmut run --no-suggest -j 1 -m swap-arguments --no-prune --form f a.rkt";
    assert_contains(notes_of(0, "%s", run), "(1 by fork)");
    assert_contains(notes_of(0, "echo '; more' | tee -a *.rkt; %s", run),
                    "judged 0 mutants in 0.0 s");
}
