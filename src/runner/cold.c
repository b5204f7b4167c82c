#include "runner/cold.h"

typedef struct {
    const run_setting *setting;
    const char *name;
    bool (*run_tests)(cold_trial *);
    void *state;
    workspace **workspaces; /* Each worker opens its own when it first needs one. */
} cold_runner;

void *open_cold(const run_setting *setting, const char *name, bool (*run_tests)(cold_trial *),
                void *state) {
    cold_runner *self = NEW(cold_runner);
    *self = (cold_runner){setting, name, run_tests, state,
                          NEW_ARRAY(workspace *, setting->options.workers)};
    return self;
}

bool run_with_text(cold_trial *t, sx_text text, verdict *verdict) {
    cold_trial other = *t;
    other.trial = &(trial){t->trial->path, text, .caps = t->trial->caps};
    *(other.verdict = verdict) = (typeof(*verdict)){0};
    if (!workspace_prepare(t->workspace, t->trial->path, text, t->error) || !t->run_tests(&other))
        return false;
    add_observations(t->verdict, &(process_outcome){.inputs = verdict->inputs,
                                                    .shares_socket = verdict->shares_socket,
                                                    .was_interrupted = verdict->was_interrupted});
    return true;
}

/* A trial that was stopped from outside says nothing about the mutant, unless that recurs. */
trial_end judge_cold(void *state, size_t worker, const trial *trial, verdict *verdict,
                     sx_error *error) {
    cold_runner *self = state;
    workspace **own = &self->workspaces[worker];
    if (!*own && !(*own = open_workspace(self->setting->snapshot,
                                         format("%s-%zu", self->name, worker), error)))
        return TRIAL_BROKEN;
    cold_trial t = {self->setting,   self->state,        worker, *own, trial, verdict, error,
                    self->run_tests, .was_stopped = true};
    for (int attempt = 0; attempt < 2 && t.was_stopped; attempt++) {
        t.was_stopped = false;
        *verdict = (typeof(*verdict)){0};
        if (!workspace_prepare(*own, trial->path, trial->text, error) || !self->run_tests(&t))
            return TRIAL_BROKEN;
    }
    return TRIAL_JUDGED;
}

void *state_of_cold(const void *self) { return ((const cold_runner *)self)->state; }

void close_cold(void *state) {
    cold_runner *self = state;
    for (size_t i = 0; i < self->setting->options.workers; i++)
        close_workspace(self->workspaces[i]);
}
