/* A user's program: it registers a mutator, and lists a text's mutants. */
#include <stdio.h>
#include <string.h>

#include <sxmut.h>

static bool has_two_branches(const sx_node *node) { return sx_length(node) == 4; }

static void swap_branches(const sx_node *node, sx_sink *out) {
    sx_offer(out, sx_exchange(sx_item(node, 2), sx_item(node, 3)));
}

static const sx_mutator branch_swap = {
    .name = "branch-swap",
    .summary = "exchange the branches of an if",
    .heads = "if",
    .applies = has_two_branches,
    .mutate = swap_branches,
};

int main(void) {
    const char *text = "(if (< a b) a b) ; the smaller";
    sx_error error;
    sx_mutators mutators;
    sx_register(&branch_swap);
    sx_source *source = sx_read_text("a.rkt", (sx_text){text, strlen(text)}, SX_DETECT, &error);
    if (!source || !sx_mutators_parse("branch-swap,comparison-op-swap", &mutators, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const sx_plan *plan = sx_plan_new(mutators, SX_ALL_FORMS, SX_ANY_EXPRESSION);
    sx_cursor *cursor = sx_mutants(plan, source);
    for (sx_mutant mutant; sx_next(cursor, &mutant);)
        printf("%d %s: %s\n", (int)mutant.index, mutant.mutator->name,
               sx_edited_text(source, mutant.mutation).bytes);
    puts(sx_write(sx_mutated(plan, source, 0), SX_RACKET).bytes);
    return 0;
}
