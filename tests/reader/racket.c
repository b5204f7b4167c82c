/* Racket judges the reading of generated texts, of their mutants and of its own sources. */
#include "engine/mutation.h"
#include "support/shell.h"
#include "support/texts.h"

#include "reader/read_back.h"

typedef struct {
    buffer pairs;
    size_t count, refused;
} claims;

static const sx_source *claim(claims *all, sx_text text) {
    sx_error error;
    const sx_source *source = sx_read_text("a.rkt", text, SX_DETECT, &error);
    put_format(&all->pairs, "%s %s\n", quoted(text),
               source ? sx_write(source->forms, SX_RACKET).bytes : "#f");
    all->count++;
    all->refused += !source;
    return source;
}

static void assert_upheld(claims *all) {
    write_scratch_bytes("pairs", buffer_text(&all->pairs));
    const char *verdict = output_of("racket \"$ROOT\"/tests/judges/read-texts.rkt <pairs");
    require(strcmp(verdict, format("%zu judged\n", all->count)) == 0, "%s", verdict);
}

static void compare_generated(const char *language, text_kind kind) {
    claims all = {0};
    for (uint64_t seed = 1; all.count < 2000;)
        claim(&all, text_of(format("#lang %s\n%s", language, random_text(&seed, kind).bytes)));
    assert_upheld(&all);
    ck_assert_uint_gt(all.refused, all.count / 20);
    ck_assert_uint_lt(all.refused, all.count / 2);
}

SLOW_TEST(generated_texts_read_as_in_racket) { compare_generated("racket/base", RACKET_TEXT); }

SLOW_TEST(generated_at_expressions_read_as_in_racket) {
    compare_generated("at-exp racket/base", AT_TEXT);
}

SLOW_TEST(every_short_prefab_key_reads_as_in_racket) {
    const char *const parts[] = {"", "b", "0", "1", "(0 x)", "(1 x)", "#()", "#(0 1)"};
    enum { N = COUNT_OF(parts) };
    claims all = {0};
    for (size_t i = 0; i < (size_t)N * N * N * N; i++)
        claim(&all, text_of(format("#lang racket/base\n#s((a %s %s %s %s) %s)", parts[i % N],
                                   parts[i / N % N], parts[i / N / N % N], parts[i / N / N / N],
                                   i % 3 == 0 ? "1" : "1 2")));
    assert_upheld(&all);
    ck_assert_uint_gt(all.count - all.refused, 50);
}

static void claim_mutants(claims *all, const sx_source *source, const sx_plan *plan) {
    sx_cursor *cursor = sx_mutants(plan, source);
    for (sx_mutant mutant; sx_next(cursor, &mutant); all->count++)
        put_format(&all->pairs, "%s %s\n", quoted(sx_edited_text(source, mutant.mutation)),
                   sx_write(with_mutation(source->forms, mutant.mutation), SX_RACKET).bytes);
}

SLOW_TEST(mutants_of_generated_bodies_read_as_in_racket) {
    claims all = {0};
    const sx_plan *plan = plan_of_all();
    for (uint64_t seed = 1; all.count < 3000;) {
        sx_error error;
        const char *text =
            format("#lang at-exp racket/base\n%s", random_text(&seed, BODY_TEXT).bytes);
        const sx_source *source = sx_read_text("a.rkt", text_of(text), SX_DETECT, &error);
        if (source)
            claim_mutants(&all, source, plan);
    }
    assert_upheld(&all);
}

/* Every file with @-expressions, and a seeded sample of the others. */
SLOW_TEST(rackets_own_sources_and_their_mutants_read_as_in_racket) {
    char *paths = (char *)output_of(
        "racket -l racket/base -l setup/dirs -e '(for-each displayln (list (find-collects-dir) "
        "(find-pkgs-dir)))' | xargs -d '\\n' grep -rlE --include='*.rkt' "
        "'^#lang (at-exp )?(racket|racket/base|typed/racket|typed/racket/base)$' | LC_ALL=C sort");
    claims all = {0};
    uint64_t seed = 1;
    const sx_plan *plan = plan_of_all();
    for (const char *path; (path = strtok_r(paths, "\n", &paths));) {
        sx_text text = read_whole(path);
        if (text_contains(text, "\n#reader") ||
            (random_below(&seed, 80) > 0 && !text_contains(text, "#lang at-exp")))
            continue;
        const sx_source *source = claim(&all, text);
        require(source, "%s does not read", path);
        check_mutants(source, plan, 1 + sx_count(plan, source) / 5);
    }
    assert_upheld(&all);
    ck_assert_uint_gt(all.count, 20);
}
