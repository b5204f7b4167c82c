/* The two runners whose workers fork for each trial. `fork` compiles the mutant in the child.
 * `schemata` compiles all mutants at once behind switches, and judges those without one as `fork`
 * does. */
#include <inttypes.h>

#include "racket/fork_server.h"
#include "racket/racket.h"

typedef struct {
    fork_server *server;
    bool has_switches;
} fork_runner_state;

static const char *request_for(const char *word, const char *details, const trial *trial) {
    const test_identity *killer = trial->mutant ? trial->mutant->earlier_killer : NULL;
    return format("%s %s %s %s", word, byte_string(trial->path), details,
                  killer ? byte_string(killer->file) : "#f");
}

static trial_end ask(worker *worker, const char *request, const trial *trial, verdict *verdict,
                     sx_error *error) {
    if (!workspace_prepare(worker->workspace, trial->path, trial->text, error))
        return TRIAL_BROKEN;
    request = format("((%s) %s)", byte_strings(trial->unsteady), request);
    return worker_ask(worker, request, trial->caps, verdict) ? TRIAL_JUDGED : TRIAL_DECLINED;
}

/* Comparing has a trial of its own, so that it cannot change a verdict. */
static trial_end compare_values(worker *worker, size_t mutant, uint64_t region, const trial *trial,
                                verdict *survivor, sx_error *error) {
    verdict compared;
    const char *details = format("%zu %" PRIu64, mutant, region);
    trial_end end = ask(worker, request_for("compared", details, trial), trial, &compared, error);
    if (end == TRIAL_BROKEN)
        return end;
    if (compared.value == VALUE_DIFFERS || compared.status == MUTANT_SURVIVED) {
        survivor->value = compared.value;
        survivor->differs_in = compared.differs_in;
    }
    return TRIAL_JUDGED;
}

static trial_end judge(void *state, size_t number, const trial *trial, verdict *verdict,
                       sx_error *error) {
    const fork_runner_state *self = state;
    const run_setting *setting = self->server->setting;
    worker *worker = &self->server->workers[number];
    if (!worker->is_ready && !worker->process && !workspace_restore(worker->workspace, error))
        return TRIAL_BROKEN;
    if (!worker_await(worker, verdict))
        return TRIAL_DECLINED;
    if (!trial->path)
        return ask(worker, "unchanged", trial, verdict, error);
    double start = seconds_now();
    size_t mutant = trial->mutant ? (size_t)(trial->mutant - setting->mutants.items) : 0;
    placement place = trial->mutant ? self->server->placements[mutant] : (placement){0};
    trial_end end = TRIAL_DECLINED;
    if (trial->mutant && self->has_switches)
        end = ask(worker, request_for("switched", format("%zu", mutant), trial), trial, verdict,
                  error);
    /* Code with switches is slower, so only the compiled mutant can run out of time. */
    if ((end == TRIAL_DECLINED || verdict->status == MUTANT_TIMEOUT) && worker->is_ready) {
        test_list reached_by = verdict->reached_by; /* It has these only if its switch was slow. */
        const char *details = format("%s %s %s", boolean_literal(place.is_local),
                                     boolean_literal(setting->options.caps.seconds == 0),
                                     boolean_literal(reached_by.count > 0));
        end = ask(worker, request_for("changed", details, trial), trial, verdict, error);
        verdict->runner = fork_runner.name;
        verdict->reached_by = reached_by;
        place.region.node = NULL;
    }
    verdict->seconds = seconds_now() - start; /* This includes the fork and the compiling. */
    if (end == TRIAL_JUDGED && verdict->status == MUTANT_SURVIVED && place.region.node)
        return compare_values(worker, mutant, region_number(trial->mutant, place.region), trial,
                              verdict, error);
    return end;
}

static void *open_runner(const run_setting *setting, const runner *runner, sx_error *error) {
    fork_runner_state *self = NEW(fork_runner_state);
    self->has_switches = runner == &schemata_runner;
    self->server = open_fork_server(setting, runner->name, self->has_switches, error);
    return self->server ? self : NULL;
}

static void close_runner(void *state) { close_fork_server(((fork_runner_state *)state)->server); }

static void *open_fork(const run_setting *setting, sx_error *error) {
    return open_runner(setting, &fork_runner, error);
}

static void *open_schemata(const run_setting *setting, sx_error *error) {
    return open_runner(setting, &schemata_runner, error);
}

const runner fork_runner = {"fork", open_fork, judge, close_runner};
const runner schemata_runner = {"schemata", open_schemata, judge, close_runner};
