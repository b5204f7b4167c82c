/* What holds for every mutant of seeded programs, under every selector. */
#include "datum/node_map.h"
#include "engine/id.h"
#include "support/mutants.h"

typedef void property(const sx_plan *plan, const sx_source *source);

static void for_programs(uint64_t seed, size_t count, property *check) {
    const sx_plan *plans[8];
    for (size_t i = 0; i < COUNT_OF(plans); i++)
        plans[i] = sx_plan_new(sx_mutators_all(), (sx_top_level)(i / 2), (sx_expressions)(i % 2));
    uint64_t mutants = 0;
    for (size_t i = 0; i < count; i++) {
        const sx_source *source = source_named("a.rkt", random_program(&seed));
        const sx_plan *plan = plans[i % 2 ? 0 : random_below(&seed, COUNT_OF(plans))];
        check(plan, source);
        mutants += sx_count(plan, source);
    }
    ck_assert_uint_gt(mutants, 30 * count);
}

static const char *written(const sx_source *source) {
    return sx_write(sx_source_forms(source), SX_RACKET).bytes;
}

static void text_and_tree_agree(const sx_plan *plan, const sx_source *source) {
    const char *before = written(source);
    sx_cursor *cursor = sx_mutants(plan, source);
    for (sx_mutant mutant; sx_next(cursor, &mutant);) {
        const char *text = sx_edited_text(source, mutant.mutation).bytes;
        sx_undo *undo = sx_apply(mutant.mutation);
        const char *applied = written(source);
        sx_revert(undo);
        require(strcmp(applied, before) != 0, "%s changes nothing in %s", mutant.mutator->name,
                before);
        require(strcmp(written(source_named("a.rkt", text)), applied) == 0,
                "%s\nbecame\n%s\nwhich is not\n%s", sx_source_text(source).bytes, text, applied);
        require(strcmp(written(source), before) == 0, "%s was not restored", before);
    }
}

TEST(the_edited_text_reads_as_the_applied_tree_and_revert_restores_it) {
    for_programs(1, 400, text_and_tree_agree);
}

static bool same_mutant(const sx_source *source, sx_mutant a, sx_mutant b) {
    return a.index == b.index && strcmp(a.mutator->name, b.mutator->name) == 0 &&
           a.form == b.form &&
           text_equal(sx_edited_text(source, a.mutation), sx_edited_text(source, b.mutation));
}

static void numbering_is_one(const sx_plan *plan, const sx_source *source) {
    sx_cursor *listing = sx_mutants(plan, source);
    uint64_t count = 0;
    for (sx_mutant listed, alone; sx_next(listing, &listed); count++) {
        sx_cursor *cursor = sx_mutants(plan, source);
        sx_seek(cursor, count);
        require(sx_next(cursor, &alone) && same_mutant(source, listed, alone) &&
                    alone.index == count,
                "mutant %zu of %s", (size_t)count, sx_source_text(source).bytes);
    }
    require(count == sx_count(plan, source), "the count of %s", sx_source_text(source).bytes);
    require(sx_equal(sx_item(sx_mutated(plan, source, count + 5), 2), sx_integer((int64_t)count)),
            "the counter past the end of %s", sx_source_text(source).bytes);
}

TEST(a_mutant_alone_is_the_listed_one_and_the_count_is_the_listings_length) {
    for_programs(2, 200, numbering_is_one);
}

static void ids_name_one_mutant(const sx_plan *plan, const sx_source *source) {
    sx_cursor *listing = sx_mutants(plan, source);
    for (sx_mutant listed, found; sx_next(listing, &listed);)
        require(find_id(sx_mutants(plan, source), sx_mutant_id(listing), &found) &&
                    same_mutant(source, listed, found),
                "mutant %zu of %s", (size_t)listed.index, sx_source_text(source).bytes);
}

TEST(an_id_finds_its_own_mutant) { for_programs(3, 100, ids_name_one_mutant); }

static const char *with_crlf(const char *text) {
    buffer out = {0};
    for (; *text; text++) {
        put_string(&out, *text == '\n' ? "\r" : "");
        put_byte(&out, *text);
    }
    return buffer_text(&out).bytes;
}

static node_map descriptions_by_id(const sx_plan *plan, const sx_source *source) {
    node_map all = {0};
    sx_cursor *cursor = sx_mutants(plan, source);
    for (sx_mutant mutant; sx_next(cursor, &mutant);)
        node_map_add(&all, sx_integer((int64_t)sx_mutant_id(cursor)))->pointer =
            (void *)sx_describe(source, mutant.mutation);
    return all;
}

TEST(ids_outlast_other_forms_line_ends_and_mutator_lists) {
    uint64_t seed = 4;
    const sx_plan *few = plan_with("negate-conditionals,swap-arguments,ids,extra"),
                  *all = plan_with("all");
    for (size_t i = 0; i < 100; i++) {
        const char *text = random_program(&seed);
        const sx_source *source = source_named("a.rkt", text);
        const char *header = text_starts_with(text_of(text), "#lang") ? strchr(text, '\n') : text;
        node_map later = descriptions_by_id(
            all, source_named("a.rkt", with_crlf(format("(define other (+ 1 2))\n%s", header))));
        sx_cursor *cursor = sx_mutants(few, source);
        for (sx_mutant mutant; sx_next(cursor, &mutant);) {
            const node_map_entry *entry =
                node_map_find(&later, sx_integer((int64_t)sx_mutant_id(cursor)));
            require(entry && strcmp(entry->pointer, sx_describe(source, mutant.mutation)) == 0,
                    "mutant %zu of %s", (size_t)mutant.index, text);
        }
    }
}
