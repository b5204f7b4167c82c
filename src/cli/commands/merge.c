/* `sxmut merge` joins the results of shards. */
#include "cli/report.h"
#include "cli/settings.h"
#include "store/store.h"

static const option options[] = {
    {"out", "DIR", .help = "where the results go (default: " DEFAULT_OUT ")"},
    {0},
};

static enum status run(const invocation *call) {
    const char *out = results_folder(call, "out");
    sx_error error;
    check_gate_options(call);
    if (!merge_shards(call->operands, out, &error))
        quit_with(&error);
    return conclude(call, out, false);
}

const command merge_command = {
    "merge",
    "DIR...",
    "join the results of shards",
    1,
    SIZE_MAX,
    {options, gate_options},
    "parallel sxmut run -j 1 --shard {}/4 --out shards/{} ::: 1 2 3 4\n"
    "sxmut merge shards/* --out sxmut.out --min-score 80",
    run,
};
