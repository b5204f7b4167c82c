/* `sxmut accept` records undetected mutants, so that --fail-on-new lets them pass. */
#include <inttypes.h>

#include "cli/last_run.h"
#include "engine/id.h"
#include "os/progress.h"

static const option options[] = {
    {"why", "TEXT", .help = "the reason to record with them"},
    {0},
};

/* One that is accepted already gets a new reason only if an operand names it. */
static missed_list mutants_to_accept(const invocation *call, const results *run) {
    missed_list named = named_mutants(call, run), chosen = {0};
    for (size_t i = 0; i < named.count; i++) {
        const result *mutant = named.items[i].mutant;
        if (!is_undetected(mutant->status))
            usage_error(call, "%s is `%s`, and only an undetected mutant can be accepted",
                        id_string(mutant->record.id), status_name(mutant->status));
        if (!mutant->accepted || call->operands.count > 0)
            PUSH(chosen, named.items[i]);
    }
    return chosen;
}

static enum status run(const invocation *call) {
    results run = load_last_run(call).results;
    accepted_list list = apply_accepted(accepted_here(), &run);
    size_t dropped = call->operands.count == 0 ? list.outdated.count : 0;
    for (size_t i = dropped; i < list.outdated.count; i++)
        PUSH(list.entries, list.outdated.items[i]);
    size_t kept = list.entries.count;
    uint64_t pending = count_statuses(&run).of[MUTANT_PENDING];
    sx_error error;
    add_accepted(&list, mutants_to_accept(call, &run), option_value(call, "why"));
    if (!write_accepted(ACCEPTED_NAME, list, &error))
        quit_with(&error);
    for (size_t i = 0; i < dropped; i++)
        note("dropped %s)%s%s", entry_key(&list.outdated.items[i]),
             *list.outdated.items[i].why ? ": " : "", list.outdated.items[i].why);
    note(ACCEPTED_NAME " has %zu entr%s: %zu added, %zu dropped", list.entries.count,
         list.entries.count == 1 ? "y" : "ies", list.entries.count - kept, dropped);
    if (pending > 0 && call->operands.count == 0)
        note("the run is unfinished, so its %" PRIu64 " pending mutants are left out", pending);
    return STATUS_DONE;
}

const command accept_command = {
    "accept",
    "[FILE [ID...]]...",
    "record undetected mutants, so that only new ones fail the gate",
    0,
    SIZE_MAX,
    {options, from_options},
    "# all that the last run left undetected\n"
    "sxmut accept\n"
    "sxmut accept main.rkt mff39aced5d02ce1e --why 'both branches give 100'\n"
    "sxmut accept main.rkt:40-60",
    run,
};
