#include <inttypes.h>
#include <stdatomic.h>

#include "cli/batch.h"

typedef struct {
    const sx_plan *plan;
    _Atomic uint64_t total;
} counting;

static void visit(task *task, const sx_source *source, void *context) {
    counting *count = context;
    (void)task;
    count->total += sx_count(count->plan, source);
}

static enum status run(const invocation *call) {
    counting count = {plan_from(call), 0};
    enum status status = run_batch(call, (batch){visit, &count, TO_STANDARD_OUTPUT});
    print(text_of(format("%" PRIu64 "\n", count.total)));
    return status;
}

const command count_command = {
    "count",
    "PATH...",
    "print the number of mutants",
    1,
    SIZE_MAX,
    {numbering_options, dialect_options, job_options},
    "sxmut count main.rkt\n"
    "sxmut count -m code,ids src/",
    run,
};
