/* `sxmut enumerate` prints each mutant whole, as a datum. */
#include "cli/batch.h"
#include "datum/write.h"
#include "engine/mutation.h"

static void visit(task *task, const sx_source *source, chooser *chooser, void *context) {
    (void)context;
    for (chosen next; next_chosen(chooser, &next); task_yield(task)) {
        const picked *all = next.combined;
        const sx_node *forms =
            all ? forms_with(source, all) : with_mutation(source->forms, next.mutant.mutation);
        uint64_t last = all ? all->parts.items[all->parts.count - 1].index : next.mutant.index;
        put_datum(&task->out, mutated_result(program_of(source, forms), last + 1),
                  plain_notation(source));
        put_byte(&task->out, '\n');
    }
}

static enum status run(const invocation *call) {
    choice choice = operands_choice(call);
    return run_batch(call, &choice, (batch){visit, NULL, TO_STANDARD_OUTPUT});
}

const command enumerate_command = {
    "enumerate",
    "PATH...",
    "print each mutant whole, as (mutated stx n)",
    1,
    SIZE_MAX,
    {BATCH_OPTIONS},
    "sxmut enumerate main.rkt\n"
    "echo '(+ 1 x)' | sxmut enumerate -m code -",
    run,
};
