/* Edits where the text is delicate: they read as the tree, and they are small. */
#include "engine/splice.h"
#include "support/mutants.h"
#include "support/texts.h"

#include "reader/read_back.h"

static void check_text(const char *name, const char *text, sx_dialect dialect, size_t *count) {
    sx_error error;
    const sx_source *source = sx_read_text(name, text_of(text), dialect, &error);
    if (!source)
        return;
    check_printing(source);
    check_operations(source, source->forms);
    ++*count;
}

static void check_generated(const char *name, const char *header, sx_dialect dialect,
                            text_kind kind) {
    uint64_t seed = 7;
    for (size_t count = 0; count < 1000;)
        check_text(name, format("%s%s", header, random_text(&seed, kind).bytes), dialect, &count);
}

TEST(generated_racket) { check_generated("a.rkt", "#lang racket\n", SX_DETECT, RACKET_TEXT); }
TEST(generated_at_expressions) {
    check_generated("a.rkt", "#lang at-exp racket\n", SX_DETECT, AT_TEXT);
}
TEST(generated_bodies) { check_generated("a.rkt", "#lang at-exp racket\n", SX_DETECT, BODY_TEXT); }
TEST(generated_guile) { check_generated("a.scm", "", SX_GUILE, GUILE_TEXT); }
TEST(generated_scheme) { check_generated("a.scm", "", SX_DETECT, R6RS_TEXT); }

#define AT_EXP "#lang at-exp racket\n"

/* The text after two items of its first form have changed places. */
static const char *exchanged(const char *text, size_t a, size_t b) {
    const sx_source *source = source_named("a.rkt", format(AT_EXP "%s", text));
    const sx_node *form = source->forms->items[0];
    sx_mutation mutation = sx_exchange(form->items[a], form->items[b]);
    check_mutation(source, mutation);
    return sx_edited_text(source, mutation).bytes + strlen(AT_EXP);
}

TEST(an_item_of_a_body_becomes_an_escape) {
    ck_assert_str_eq(exchanged("@f{a @g[1] c}", 1, 2), "@f{@g[1]@|\"a \"| c}");
    ck_assert_str_eq(exchanged("@f{@x, @|y|.}", 1, 3), "@f{@|y|, @|x|.}");
    ck_assert_str_eq(exchanged("@f{@x and @y}", 2, 3), "@f{@|x|@|y|@|\" and \"|}");
    ck_assert_str_eq(exchanged("@f|{a |@x}|", 1, 2), "@f|{|@|x||@|\"a \"|}|");
    ck_assert_str_eq(exchanged("@f[(k) 1]{a}", 1, 3), "@f[\"a\" 1]{@(k)}");
}

TEST(an_exchange_may_reach_into_a_neighbour_that_needs_an_escape) {
    const sx_source *source = source_named("a.rkt", AT_EXP "@f{@(a . < . b)c}");
    const sx_node *form = source->forms->items[0];
    check_mutation(source, sx_exchange(form->items[2], form->items[1]->items[2]));
}

TEST(lines_keep_their_indentation) {
    ck_assert_str_eq(exchanged("@f{\n a\n   b\n c}", 1, 2),
                     "@f{\n @|\"\\n\"|@|\"a\"|@|\"  \"|b\n c}");
    ck_assert_str_eq(exchanged("@f{\n a\n\n b\n c}", 1, 3), "@f{\n @|\"\\n\"|\n @|\"a\"|b\n c}");
}

TEST(a_body_keeps_its_column) {
    ck_assert_str_eq(exchanged("(f abc @g{x\n           y} d)", 1, 3),
                     "(f d   @g{x\n           y} abc)");
}

/* These are the bulk of the mutants of a manual, so reading each back would make listing slow. */
TEST(exchanges_in_a_manual_need_no_check) {
    const sx_source *source = source_named(
        "a.rkt", AT_EXP "(provide\n (doc a\n  @{See @|b|\n    and @racket[c].})\n @item{\n"
                        "  One {1}\n    two\n\n  @bold{three}})");
    const sx_node *list = source->forms->items[0];
    const sx_node *lists[] = {list, list->items[1]->items[2], list->items[2]};
    for (size_t n = 0; n < COUNT_OF(lists); n++)
        for (size_t i = 1; i < lists[n]->length; i++)
            for (size_t k = i + 1; k < lists[n]->length; k++) {
                sx_mutation mutation = sx_exchange(lists[n]->items[i], lists[n]->items[k]);
                splicer s = {.source = source};
                if (sx_equal(mutation.node, mutation.other))
                    continue;
                splice_mutation(&s, mutation);
                require(is_straightforward(source, mutation) && !s.is_doubtful && s.effort == AS_IS,
                        "items %zu and %zu of list %zu", i, k, n);
                check_mutation(source, mutation);
            }
}
