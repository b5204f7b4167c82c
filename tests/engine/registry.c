/* The registry, and a program that adds to it. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/mutants.h"
#include "support/shell.h"

static const char *names_in(const char *list) {
    sx_mutators mutators;
    sx_error error;
    buffer out = {0};
    if (!sx_mutators_parse(list, &mutators, &error))
        return error.message;
    for (size_t i = 0; i < mutators.count; i++)
        put_format(&out, "%s%s", i > 0 ? "," : "", mutators.items[i]->name);
    return buffer_text(&out).bytes;
}

TEST(a_list_adds_and_takes_out_in_order) {
    ck_assert_str_eq(names_in("begin-drop,ids,-method-id-swap,begin-drop"),
                     "begin-drop,top-level-id-swap,field-id-swap");
    ck_assert_str_eq(names_in("make-field-id-swap-mutator"), "field-id-swap");
    assert_contains(names_in("regex-1"), "regex-bol-removal");
    ck_assert_str_eq(names_in("-code,-extra"), names_in("regex-1"));
}

TEST(an_unknown_name_gets_the_nearest) {
    sx_error error;
    ck_assert_ptr_null(sx_mutator_new("swap-argumnets", &error));
    ck_assert_int_eq(error.kind, SX_E_NAME);
    assert_contains(error.message, "the nearest is `swap-arguments`");
    assert_contains(names_in("code,tpyes"), "the nearest is `types`");
}

TEST(names_are_sorted) {
    const char *const *names = sx_mutator_names();
    for (size_t i = 1; names[i]; i++)
        ck_assert_str_lt(names[i - 1], names[i]);
}

TEST(binding_a_scope_leaves_the_registered_mutator_alone) {
    sx_error error;
    const sx_mutator *free = sx_mutator_new("top-level-id-swap", &error);
    const void *data = free->data;
    const sx_mutator *bound = free->with_scope(free, sx_datum("((define a 1) (define b 2))"));
    ck_assert(bound != free && bound->data != data && free->data == data);
}

static bool aborts(sx_mutator mutator) {
    int status;
    pid_t child = fork();
    if (child == 0) {
        sx_register(&mutator);
        _exit(0);
    }
    return waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
           WTERMSIG(status) == SIGABRT;
}

TEST(a_faulty_registration_aborts) {
    static const sx_swap swaps[] = {{"a", "b"}, {0}};
    ck_assert(!aborts((sx_mutator){.name = "new", .swaps = swaps}));
    ck_assert(aborts((sx_mutator){.name = "", .swaps = swaps}));
    ck_assert(aborts((sx_mutator){.name = "begin-drop", .swaps = swaps}));
    ck_assert(aborts((sx_mutator){.name = "new"}));
}

TEST(a_program_adds_its_own_mutator_through_the_public_header) {
    ck_assert_str_eq(
        output_of("mkdir include && cp \"$ROOT/src/sxmut.h\" include && "
                  "cc -std=c11 -Wall -Werror -Iinclude \"$ROOT/tests/programs/own_mutator.c\" "
                  "\"$ROOT/" BUILD_FOLDER "/libsxmut.a\" $PROGRAM_FLAGS -o own && ./own"),
        "0 branch-swap: (if (< a b) b a) ; the smaller\n"
        "1 comparison-op-swap: (if (<= a b) a b) ; the smaller\n"
        "2 comparison-op-swap: (if (> a b) a b) ; the smaller\n"
        "(mutated ((if (< a b) b a)) 1)\n");
}
