/* Racket judges the reading of generated texts, of their mutants and of its own sources. */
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
    for (uint64_t seed = 1; all.count < 5000;)
        claim(&all, text_of(format("#lang %s\n%s", language, random_text(&seed, kind).bytes)));
    assert_upheld(&all);
    ck_assert_uint_gt(all.refused, all.count / 20);
    ck_assert_uint_lt(all.refused, all.count / 2);
}

SLOW_TEST(generated_texts_read_as_in_racket) { compare_generated("racket/base", RACKET_TEXT); }

SLOW_TEST(generated_at_expressions_read_as_in_racket) {
    compare_generated("at-exp racket/base", AT_TEXT);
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
            (random_below(&seed, 40) > 0 && !text_contains(text, "#lang at-exp")))
            continue;
        const sx_source *source = claim(&all, text);
        require(source, "%s does not read", path);
        check_mutants(source, plan, 1 + sx_count(plan, source) / 20);
    }
    assert_upheld(&all);
    ck_assert_uint_gt(all.count, 20);
}
