/* The two runners whose workers fork for each trial. `fork` compiles the mutant in the child.
 * `schemata` compiles all mutants at once behind switches, and judges those without one as `fork`
 * does. */
#include "base/error.h"
#include "racket/build_cache.h"
#include "racket/fork_server.h"
#include "racket/racket.h"

typedef struct {
    fork_server *server;
    switch_choice switches;
    bool has_passed;  /* The unmutated tests have. */
    const char *note; /* This tells why some switches were taken out. */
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
    request = format("((%s) (%s) %s)", byte_strings(trial->unsteady),
                     trial->mutant ? byte_strings(trial->mutant->passed) : "", request);
    return worker_ask(worker, request, trial->caps, verdict) ? TRIAL_JUDGED : TRIAL_DECLINED;
}

/* Comparing has a trial of its own, so that it cannot change a verdict. */
static trial_end compare_values(worker *worker, size_t mutant, const trial *trial,
                                verdict *survivor, sx_error *error) {
    verdict compared;
    trial_end end =
        ask(worker, request_for("compared", format("%zu", mutant), trial), trial, &compared, error);
    if (end == TRIAL_BROKEN)
        return end;
    if (compared.value == VALUE_DIFFERS || compared.status == MUTANT_SURVIVED) {
        survivor->value = compared.value;
        survivor->differs_in = compared.differs_in;
    }
    return TRIAL_JUDGED;
}

static trial_end judge_change(const fork_runner_state *self, worker *worker, const trial *trial,
                              verdict *verdict, sx_error *error) {
    const run_setting *setting = self->server->setting;
    const char *is_capped = boolean_literal(setting->options.caps.seconds == 0);
    double start = seconds_now();
    size_t mutant = trial->mutant ? (size_t)(trial->mutant - setting->mutants.items) : 0;
    placement place = trial->mutant ? self->server->placements[mutant] : (placement){0};
    trial_end end = TRIAL_DECLINED;
    if (trial->mutant && self->switches != NO_SWITCHES)
        end = ask(worker, request_for("switched", format("%zu %s", mutant, is_capped), trial),
                  trial, verdict, error);
    if (end == TRIAL_DECLINED && worker->is_ready) {
        place.is_compile_time |= verdict->is_compile_time;
        const char *details = format("%s %s %s", trial->mutant ? format("%zu", mutant) : "#f",
                                     boolean_literal(place.is_local), is_capped);
        end = ask(worker, request_for("changed", details, trial), trial, verdict, error);
        verdict->runner = fork_runner.name;
        verdict->is_compile_time = place.is_compile_time && self->switches != NO_SWITCHES;
        place.region.node = NULL;
    }
    verdict->seconds = seconds_now() - start; /* This includes the fork and the compiling. */
    return end == TRIAL_JUDGED && verdict->status == MUTANT_SURVIVED && place.region.node &&
                   place.region.kind == SITE_REGION
               ? compare_values(worker, mutant, trial, verdict, error)
               : end;
}

static bool is_built(fork_server *server, sx_error *error) {
    verdict build = {0};
    return await_build(server, &build) || set_error(error, SX_E_IO, NULL, "%s", build.note);
}

static bool start_server(fork_runner_state *self, const run_setting *setting, sx_error *error) {
    static const char *const names[] = {
        [NO_SWITCHES] = "fork", [KNOWN_SWITCHES] = "known", [ALL_SWITCHES] = "schemata"};
    self->server = open_fork_server(setting, names[self->switches], self->switches, error);
    return self->server && is_built(self->server, error);
}

/* A switch whose site was only presumed or observed may have changed what a macro does. */
static bool keep_known_switches(fork_runner_state *self, sx_error *error) {
    const run_setting *setting = self->server->setting;
    close_fork_server(self->server);
    self->switches = KNOWN_SWITCHES;
    self->note = "the tests do not pass with switches inside macros, so those mutants are compiled";
    return start_server(self, setting, error);
}

static trial_end judge_unchanged(fork_runner_state *self, size_t number, const trial *trial,
                                 verdict *verdict, sx_error *error) {
    trial_end end = ask(&self->server->workers[number], "unchanged", trial, verdict, error);
    if (self->has_passed)
        return end;
    if (verdict->status != MUTANT_SURVIVED && self->server->has_unsure_sites &&
        !has_spent_cap(&self->server->setting->options, verdict))
        end = keep_known_switches(self, error)
                  ? ask(&self->server->workers[number], "unchanged", trial, verdict, error)
                  : TRIAL_BROKEN;
    self->has_passed = end == TRIAL_JUDGED && verdict->status == MUTANT_SURVIVED;
    if (self->has_passed) {
        keep_builds(self->server->setting);
        verdict->note = verdict->note ? verdict->note : self->note;
    }
    return end;
}

static trial_end judge(void *state, size_t number, const trial *trial, verdict *verdict,
                       sx_error *error) {
    fork_runner_state *self = state;
    worker *worker = &self->server->workers[number];
    if (!worker->is_ready && !worker->process && !workspace_restore(worker->workspace, error))
        return TRIAL_BROKEN;
    if (!worker_await(worker, verdict))
        return TRIAL_DECLINED;
    if (trial->only_file)
        return ask(worker, format("possible %s", byte_string(trial->only_file)), trial, verdict,
                   error);
    return trial->path ? judge_change(self, worker, trial, verdict, error)
                       : judge_unchanged(self, number, trial, verdict, error);
}

static void close_runner(void *state) {
    fork_server *server = ((fork_runner_state *)state)->server;
    if (server)
        close_fork_server(server);
}

static void *if_started(fork_runner_state *self, bool has_started, sx_error *error) {
    if (has_started ||
        (self->server && self->server->has_unsure_sites && keep_known_switches(self, error)))
        return self;
    close_runner(self);
    return NULL;
}

static void *open_runner(const run_setting *setting, switch_choice switches, sx_error *error) {
    fork_runner_state *self = NEW(fork_runner_state);
    self->switches = switches;
    return if_started(self, start_server(self, setting, error), error);
}

static void *settle(void *state, const run_setting *setting, sx_error *error) {
    fork_server *server = ((fork_runner_state *)state)->server;
    return if_started(state, settle_fork_server(server, setting, error) && is_built(server, error),
                      error);
}

static void *open_fork(const run_setting *setting, sx_error *error) {
    return open_runner(setting, NO_SWITCHES, error);
}

static void *open_schemata(const run_setting *setting, sx_error *error) {
    return open_runner(setting, ALL_SWITCHES, error);
}

const runner fork_runner = {"fork", open_fork, judge, close_runner, settle};
const runner schemata_runner = {"schemata", open_schemata, judge, close_runner, settle};
