/* Several mutations together, and the answers that the Racket package gets. */
#include <stdlib.h>

#include "engine/combine.h"
#include "support/harness.h"

static const char *combined(const char *text, const char *names, uint64_t a, uint64_t b) {
    sx_error error;
    sx_mutators mutators;
    const sx_source *source = sx_read_text("a.rkt", text_of(text), SX_DETECT, &error);
    ck_assert(source && sx_mutators_parse(names, &mutators, &error));
    sx_cursor *cursor = sx_mutants(sx_plan_new(mutators, SX_ALL_FORMS, SX_ANY_EXPRESSION), source);
    mutation_list both = {0};
    for (sx_mutant mutant; sx_next(cursor, &mutant);)
        if (mutant.index == a || mutant.index == b)
            PUSH(both, mutant.mutation);
    ck_assert_uint_eq(both.count, 2);
    edit_list edits;
    return combine_edits(source, both, &edits) ? text_with_edits(source, &edits).bytes : "refused";
}

TEST(mutations_combine_unless_they_overlap) {
    ck_assert_str_eq(combined("(if (< a) b c)", "negate-conditionals,comparison-op-swap", 0, 1),
                     "(if (not (<= a)) b c)");
    ck_assert_str_eq(combined("(f (not a)(not b))", "not-removal", 0, 1), "(f a b)");
    ck_assert_str_eq(combined("#lang at-exp racket\n@f{@(+ a)@(+ b)}", "arithmetic-op-swap", 0, 1),
                     "#lang at-exp racket\n@f{@(- a)@(- b)}");
    ck_assert_str_eq(combined("(f a #t)", "swap-arguments,boolean-flip", 0, 1), "refused");
    ck_assert_str_eq(combined("#rx\"^a$\"", "regex-bol-removal,regex-eol-removal", 0, 1),
                     "refused");
}

/* After sx_answer this thread is unknown to the collector, so it allocates nothing. */
static void assert_answer(const char *words, const char *text, const char *wanted) {
    size_t *reply = sx_answer(words, strlen(words), text, strlen(text));
    ck_assert_uint_eq(*reply, strlen(wanted));
    ck_assert_mem_eq(reply + 1, wanted, *reply);
    free(reply);
}

TEST(an_answer_refers_to_what_is_unchanged) {
    assert_answer("#f (0 0 \"boolean-flip\") (forms 0)", "a (f #t)",
                  "(ok (at #()(list #( 0) (at #( 1)(list #( 1 0) (at #( 1 1)(quote #f)))))))");
    assert_answer("#f (0 0 (\"own\" (0 (list* #(0) (quote 1))))) (text 0)", "a",
                  "(ok \"(a . 1)\")");
    assert_answer("#f (0 0 (\"own\")) (shown)", "(a)", "(ok #( 0)#( 0 0))");
    assert_answer("#f (0 0 \"code\") (forms 0)", "a", "(ok )");
}
