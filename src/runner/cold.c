#include "runner/cold.h"

#include <signal.h>
#include <sys/param.h>

#include "runner/language.h"

typedef struct {
    const run_setting *setting;
    bool (*run_tests)(cold_trial *);
    void *state;
    workspace **workspaces; /* Each worker opens its own when it first needs one. */
} cold_runner;

void *open_cold(const run_setting *setting, bool (*run_tests)(cold_trial *), void *state) {
    cold_runner *self = NEW(cold_runner);
    *self =
        (cold_runner){setting, run_tests, state, NEW_ARRAY(workspace *, setting->options.workers)};
    return self;
}

mutant_status status_after(const process_outcome *outcome) {
    if (outcome->ending != PROCESS_EXITED && !outcome->has_shown_failure)
        return outcome->ending == PROCESS_OUT_OF_TIME ? MUTANT_TIMEOUT : MUTANT_OUT_OF_MEMORY;
    return outcome->status == 0 && !outcome->has_shown_failure ? MUTANT_SURVIVED : MUTANT_KILLED;
}

bool launch(cold_trial *t, program program, process_outcome *outcome, buffer *said) {
    if (!run_program(&program, t->trial->caps, outcome, said, t->error))
        return false;
    int signal = outcome->ending == PROCESS_EXITED ? outcome->status - STATUS_SIGNALLED : 0;
    t->was_stopped |=
        signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
    t->verdict->shares_socket |= outcome->shares_socket;
    t->verdict->seconds += outcome->used.seconds;
    t->verdict->peak_megabytes = MAX(t->verdict->peak_megabytes, outcome->used.peak_megabytes);
    return true;
}

const char *compile_error_with(cold_trial *t, sx_text text) {
    return workspace_prepare(t->workspace, t->trial->path, text, t->error)
               ? t->setting->tests.language->compile_error(t)
               : NULL;
}

void set_compile_error(verdict *verdict, const char *reason) {
    if (!reason)
        return;
    verdict->status = MUTANT_COMPILE_ERROR;
    verdict->reason = reason;
    verdict->killed_by.count = 0;
}

void add_killers(cold_trial *t, sx_text log, const char *file) {
    test_list named = failures_in(log, file);
    if (named.count == 0 && *file)
        PUSH(named, (test_identity){file, ""});
    for (size_t i = 0; i < named.count && (i == 0 || t->setting->options.wants_matrix); i++)
        PUSH(t->verdict->killed_by, named.items[i]);
}

/* A trial that was stopped from outside says nothing about the mutant, unless that recurs. */
trial_end judge_cold(void *state, size_t worker, const trial *trial, verdict *verdict,
                     sx_error *error) {
    cold_runner *self = state;
    workspace **own = &self->workspaces[worker];
    if (!*own &&
        !(*own = open_workspace(self->setting->snapshot, format("command-%zu", worker), error)))
        return TRIAL_BROKEN;
    cold_trial t = {self->setting, self->state, *own, trial, verdict, error, true};
    for (int attempt = 0; attempt < 2 && t.was_stopped; attempt++) {
        t.was_stopped = false;
        *verdict = (typeof(*verdict)){0};
        if (!workspace_prepare(*own, trial->path, trial->text, error) || !self->run_tests(&t))
            return TRIAL_BROKEN;
    }
    return TRIAL_JUDGED;
}

void close_cold(void *state) {
    cold_runner *self = state;
    for (size_t i = 0; i < self->setting->options.workers; i++)
        close_workspace(self->workspaces[i]);
}
