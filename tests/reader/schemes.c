/* Guile and Chez Scheme judge the reading of generated texts, and Guile that of its own sources and
 * their mutants. */
#include <stdlib.h>

#include "engine/mutation.h"
#include "support/shell.h"
#include "support/texts.h"

#include "reader/read_back.h"

#define JUDGE "\"$ROOT\"/tests/judges/read-texts.scm"

typedef struct {
    sx_dialect dialect;
    buffer pairs;
    size_t count;
} claims;

static void claim(claims *all, sx_text text, const sx_node *forms) {
    put_format(&all->pairs, "%s %s\n", sx_write(sx_string(text), all->dialect).bytes,
               sx_write(sx_string(sx_write(forms, all->dialect)), all->dialect).bytes);
    all->count++;
}

/* Fails if the judge reads a text otherwise, and gives the number that it reads at all. */
static size_t upheld(claims *all) {
    write_scratch_bytes("pairs", buffer_text(&all->pairs));
    const char *judge =
        all->dialect == SX_GUILE ? "guile --no-auto-compile -s" : "chezscheme --script";
    const char *verdict = output_of("LC_ALL=C.UTF-8 %s " JUDGE " <pairs", judge);
    char *end;
    size_t count = strtoul(verdict, &end, 10);
    require(!*end, "%s", verdict);
    return count;
}

/* Either judge refuses some texts that the dialect takes from another Scheme. */
static void compare_generated(sx_dialect dialect, text_kind kind) {
    claims all = {.dialect = dialect};
    for (uint64_t seed = 1; all.count < 3000;) {
        sx_error error;
        const sx_source *source = sx_read_text("a.scm", random_text(&seed, kind), dialect, &error);
        if (source)
            claim(&all, source->text, source->forms);
    }
    ck_assert_uint_gt(upheld(&all), all.count * 9 / 10);
}

SLOW_TEST(generated_texts_read_as_in_guile) { compare_generated(SX_GUILE, GUILE_TEXT); }
SLOW_TEST(generated_texts_read_as_in_chez_scheme) { compare_generated(SX_SCHEME, R6RS_TEXT); }

/* Of a mutant, the edited form alone is judged, as Guile reads slowly. */
static void claim_mutant(claims *all, const sx_source *source, const sx_plan *plan,
                         uint64_t index) {
    sx_cursor *cursor = sx_mutants(plan, source);
    sx_mutant mutant;
    sx_seek(cursor, index);
    require(sx_next(cursor, &mutant), "%s has too few mutants", source->name);
    check_mutation(source, mutant.mutation);
    const sx_node *form = mutant.form, *forms = with_mutation(source->forms, mutant.mutation);
    sx_text text = sx_edited_text(source, mutant.mutation);
    text = (sx_text){text.bytes + form->start,
                     text.length - form->start - (source->text.length - form->end)};
    claim(all, text, sx_list(forms->items + form->position, 1));
}

/* Every file is read. Guile judges three mutants of each, and a seeded quarter of them whole. */
SLOW_TEST(guiles_own_sources_and_their_mutants_read_as_in_guile) {
    char *paths = (char *)output_of(
        "find \"$(guile -c '(display (%%library-dir))')\" -name '*.scm' | LC_ALL=C sort");
    claims all = {.dialect = SX_GUILE};
    uint64_t seed = 1;
    const sx_plan *plan = plan_of_all();
    for (const char *path; (path = strtok_r(paths, "\n", &paths));) {
        sx_error error;
        const sx_source *source = sx_read_file(path, SX_DETECT, &error);
        require(source, "%s:%zu: %s", path, error.line, error.message);
        if (random_below(&seed, 4) == 0)
            claim(&all, source->text, source->forms);
        uint64_t count = sx_count(plan, source);
        for (size_t i = 0; i < 3 && count > 0; i++)
            claim_mutant(&all, source, plan, random_below(&seed, count));
    }
    ck_assert_uint_gt(all.count, 900);
    ck_assert_uint_eq(upheld(&all), all.count);
}
