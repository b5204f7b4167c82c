/* What holds of the verdicts on any program. */
#include <inttypes.h>

#include "datum/node_map.h"
#include "engine/mutation.h"
#include "prune/prune.h"
#include "support/mutants.h"

typedef ARRAY(prune_reason) reasons;

static reasons reasons_in_turn(const sx_plan *plan, const sx_source *source) {
    reasons all = {0};
    sx_cursor *cursor = sx_mutants(plan, source);
    pruner *pruner = start_pruning(cursor);
    for (; next_offer(cursor); sx_seek(cursor, all.count))
        PUSH(all, judge_next(pruner).reason);
    return all;
}

static void check_offer(pruner *pruner, const prune_reason *all, uint64_t start, uint64_t count) {
    uint64_t tally[PRUNE_REASON_COUNT] = {0};
    for (uint64_t index = start; index < start + count; index++)
        if (tally[all[index]]++, all[index] == KEPT)
            require(nth_kept(pruner, tally[KEPT] - 1) == index, "kept #%" PRIu64, index);
    require(memcmp(tally, tally_offer(pruner), sizeof tally) == 0, "tally at %" PRIu64, start);
}

static void check_every_way_of_asking(const sx_source *source, uint64_t *state) {
    const sx_plan *plan = plan_with("default,ids,types");
    reasons all = reasons_in_turn(plan, source);
    sx_cursor *cursor = sx_mutants(plan, source);
    pruner *pruner = start_pruning(cursor);
    for (uint64_t index = 0; index < all.count; index += 1 + random_below(state, 20)) {
        sx_seek(cursor, index);
        require(judge_next(pruner).reason == all.items[index], "%s", source->text.bytes);
        check_offer(pruner, all.items, cursor->offer_start, next_offer(cursor)->count);
        while (index < all.count && all.items[index] != KEPT)
            index++;
        require(skip_pruned(pruner) ? cursor->index == index : index == all.count, "%s",
                source->text.bytes);
    }
}

TEST(a_verdict_does_not_depend_on_how_it_is_reached) {
    uint64_t state = 1;
    for (int i = 0; i < 300; i++)
        check_every_way_of_asking(source_named("a.rkt", random_program(&state)), &state);
}

TEST(nor_in_typed_code) {
    uint64_t state = 4;
    for (int i = 0; i < 300; i++) {
        const char *program = random_program(&state);
        if (text_starts_with(text_of(program), "#lang "))
            check_every_way_of_asking(source_named("a.rkt", format("#lang typed/%s", program + 6)),
                                      &state);
    }
}

TEST(nor_in_a_family_too_large_to_list) {
    const char *heads[] = {"list", "begin", "provide", "unknown", "error"};
    const char *items[] = {
        "x", "1", "#:k 2", "(define y 1)", "(check-true 1)", "\n;sxmut: skip\nz"};
    uint64_t state = 2;
    for (int i = 0; i < 40; i++) {
        buffer text = {0};
        put_format(&text, "#lang racket\n(%s", heads[i % COUNT_OF(heads)]);
        for (int k = 0; k < 40; k++)
            put_format(&text, " %s", items[random_below(&state, COUNT_OF(items))]);
        put_byte(&text, ')');
        check_every_way_of_asking(source_named("a.rkt", buffer_text(&text).bytes), &state);
    }
}

static const char *some_of(const char *const *words, size_t count, uint64_t *state) {
    buffer text = {0};
    for (uint64_t left = random_below(state, 4); left > 0; left--) {
        const char *word = words[random_below(state, count)];
        put_format(&text, " %s", word);
        if (word[0] == '(')
            put_format(&text, "%s)", some_of(words, count, state));
    }
    return buffer_text(&text).bytes;
}

TEST(nor_with_any_row_that_a_user_may_write) {
    const char *parts[] = {
        "expr",       "body",    "declarations", "var", "next-var",  "defined",   " (~seq any ...)",
        "formals",    "pattern", "type",         "(",   "(~binding", "(~formals", "(~or",
        "(~optional", "(~seq"};
    const char *options[] = {"", "", "#:definition", "#:splicing", "#:type", "#:macro"};
    const char *items[] = {"x", "x", "1", "(", "(+", "(define x", "(and", ":"};
    uint64_t state = 5;
    for (int i = 0; i < 300; i++) {
        const sx_source *rules = source_named(
            "r.rkt", format("(define-form (m%d %s) %s)", i, some_of(parts, COUNT_OF(parts), &state),
                            options[i % COUNT_OF(options)]));
        sx_error error;
        require(add_form_row(rules, rules->forms->items[0], &error), "%s", error.message);
        buffer text = {0};
        put_string(&text, i % 4 ? "#lang typed/racket\n" : "#lang racket\n");
        for (int k = 0; k < 10; k++)
            put_format(&text, "(m%d %s)", i, some_of(items, COUNT_OF(items), &state));
        check_every_way_of_asking(source_named("a.rkt", buffer_text(&text).bytes), &state);
    }
}

static size_t count_true_duplicates(const sx_source *source) {
    sx_cursor *cursor = sx_mutants(plan_with("default"), source);
    pruner *pruner = start_pruning(cursor);
    node_map kept = {0};
    size_t count = 0;
    for (sx_mutant mutant; next_offer(cursor);) {
        ruling found = judge_next(pruner);
        sx_next(cursor, &mutant);
        const sx_node *program = with_mutation(source->forms, mutant.mutation);
        const node_map_entry *first = node_map_find(&kept, program);
        if (found.reason == KEPT && !first)
            node_map_add(&kept, program)->number = mutant.index;
        if (found.reason != PRUNED_DUPLICATE)
            continue;
        require(first && text_ends_with(text_of(found.why), format(" #%zu", first->number)),
                "#%" PRIu64 " is not %s in\n%s", mutant.index, found.why, source->text.bytes);
        count++;
    }
    return count;
}

TEST(a_duplicate_is_the_program_of_the_kept_mutant_that_it_names) {
    uint64_t state = 3;
    size_t count = 0;
    for (int i = 0; i < 500; i++)
        count += count_true_duplicates(source_named("a.rkt", random_program(&state)));
    ck_assert_uint_gt(count, 100);
}
