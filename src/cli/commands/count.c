/* `sxmut count` prints the number of mutants. */
#include <inttypes.h>
#include <stdatomic.h>

#include "cli/batch.h"

typedef struct {
    const sx_plan *plan;
    _Atomic uint64_t total;
} counting;

static void visit(task *task, const sx_source *source, chooser *chooser, void *context) {
    counting *count = context;
    const tally *tallies = tally_chosen(chooser);
    uint64_t total = 0;
    (void)task, (void)source;
    for (size_t i = 0; i < count->plan->mutators.count; i++)
        total += tallies[i].chosen;
    count->total += total;
}

static enum status run(const invocation *call) {
    choice choice = operands_choice(call);
    counting count = {choice.plan, 0};
    enum status status = run_batch(call, &choice, (batch){visit, &count, TO_NOWHERE});
    print(text_of(format("%" PRIu64 "\n", count.total)));
    return status;
}

const command count_command = {
    "count",
    "PATH...",
    "print the number of mutants",
    1,
    SIZE_MAX,
    {BATCH_OPTIONS},
    "sxmut count main.rkt\n"
    "sxmut count -m code,ids src/",
    run,
};
