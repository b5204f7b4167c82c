/* Only a mutant whose own module does not compile is a compile-error, under every runner. */
#include "racket/runs.h"

static const char *const ways[] = {"", "--runner command", "-- raco test ."};

#define MACRO                                                                                      \
    "(provide with-name)\n(define-syntax-rule (with-name name value) (let ([name value]) 1))\n"

/* The first mutant exchanges the macro's parameters. */
#define SWAP "sxmut run a.rkt -j 1 -m swap-arguments --no-prune --index " INDEX " "
#define INDEX                                                                                      \
    "$(sxmut list a.rkt -m swap-arguments | grep -m 1 'name <-> value' | grep -o '#[0-9]*' | tr "  \
    "-d '#')"

static void assert_macro_mutant_is_killed(void) {
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        output_of(SWAP "%s", ways[i]);
        ck_assert_str_eq(verdicts(""), "killed");
    }
}

SLOW_TEST(a_macro_that_breaks_a_test_file_is_killed) {
    write_scratch("a.rkt", BASE MACRO);
    write_scratch("test.rkt", BASE "(require \"a.rkt\")\n(with-name x 1)\n");
    write_scratch("user.rkt", BASE "(require \"a.rkt\")\n(with-name x 1)\n");
    write_scratch("user-test.rkt", BASE "(require \"user.rkt\")\n");
    write_scratch("idle-test.rkt", BASE "(require \"a.rkt\")\n");
    assert_macro_mutant_is_killed();
    ck_assert_str_eq(output_of(SWAP "--matrix >&2; sxmut report a.rkt " INDEX " | grep Killed"),
                     "Killed by test.rkt: (top level)\nKilled by user-test.rkt: (top level)\n");
}

SLOW_TEST(so_is_one_that_breaks_its_own_test_submodule) {
    write_scratch("a.rkt", BASE MACRO "(module+ test (with-name x 1))\n");
    assert_macro_mutant_is_killed();
}

SLOW_TEST(the_reason_is_the_message_of_the_compiler) {
    write_scratch("a.rkt", BASE MACRO "(define one (with-name x 1))\n");
    write_scratch("a-test.rkt",
                  BASE "(displayln 'hello) (flush-output)\n(dynamic-require \"a.rkt\" #f)\n");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        output_of(SWAP "%s", ways[i]);
        ck_assert_str_eq(verdicts(""), "compile-error");
        assert_contains(output_of("sqlite3 sxmut.out/results.db 'SELECT reason FROM verdicts'"),
                        "a.rkt:4:25: let: bad syntax");
    }
}

TEST(under_guile_too) {
    write_scratch(
        "a.scm", "(define-syntax m (syntax-rules (=>) ((_ a => b) a)))\n(define (f) (m 1 => 2))\n");
    write_scratch("test.scm", "(display \"hello\\n\") (force-output) (load-from-path \"a.scm\")\n");
    output_of("sxmut run -m swap-arguments --form f --no-prune" GUILE);
    assert_contains(output_of("sqlite3 sxmut.out/results.db 'SELECT reason FROM verdicts'"),
                    "source expression failed to match");
}
