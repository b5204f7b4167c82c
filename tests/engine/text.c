/* Mutants as text. */
#include "engine/id.h"
#include "support/mutants.h"

static const char *texts(const char *mutators, const char *text) {
    return mutant_texts(mutators, source_named("a.rkt", text));
}

TEST(comments_and_layout_survive) {
    ck_assert_str_eq(texts("swap-arguments", "[f  a ; one\r\n\t(b #| two |# c)]"),
                     "[f  (b #| two |# c) ; one\r\n\ta]");
    ck_assert_str_eq(texts("negate-conditionals", "(if (a ; why\n b) c d)"),
                     "(if (not (a ; why\n b)) c d)");
}

TEST(tokens_never_fuse) {
    ck_assert_str_eq(texts("swap-arguments", "(f(g)x)"), "(f x(g))");
    ck_assert_str_eq(texts("force-conditionals", "(if(a)b c)"), "(if #t b c)");
    ck_assert_str_eq(texts("operand-drop", "(or(a)b)"), "(or b) | (or(a))");
}

TEST(an_abbreviation_is_spelled_out_only_where_it_must_be) {
    ck_assert_str_eq(texts("arithmetic-op-swap", "'(a . + . b)"), "'(a . - . b)");
    ck_assert_str_eq(texts("top-level-id-swap", "(define quote '(a  b)) (define q 1)"),
                     "(define q '(a  b)) (define q 1) | (define quote (q (a  b))) (define q 1) | "
                     "(define quote '(a  b)) (define quote 1)");
}

TEST(the_last_swap_of_a_long_list_is_reached_by_index_and_by_id) {
    enum { ITEMS = 100000 };
    buffer text = {0};
    put_string(&text, "(list");
    for (size_t i = 0; i < ITEMS; i++)
        put_format(&text, " x%zu", i);
    put_byte(&text, ')');
    const sx_source *source = source_named("a.rkt", buffer_text(&text).bytes);
    const sx_plan *plan = plan_with("swap-arguments");
    uint64_t count = (uint64_t)ITEMS * (ITEMS - 1) / 2;
    ck_assert_uint_eq(sx_count(plan, source), count);
    sx_cursor *cursor = sx_mutants(plan, source);
    sx_mutant mutant;
    sx_seek(cursor, count - 1);
    ck_assert(sx_next(cursor, &mutant));
    ck_assert_str_eq(sx_describe(source, mutant.mutation), "x99998 <-> x99999");
    ck_assert(find_id(sx_mutants(plan, source), sx_mutant_id(cursor), &mutant));
    ck_assert_uint_eq(mutant.index, count - 1);
}
