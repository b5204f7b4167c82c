/* The runner of a user's own test command. */
#include "runner/language.h"

/* A compiler that rejects the original too, as a file for `include`, says nothing of the mutant. */
static const char *reason_not_to_compile(cold_trial *t, sx_text log) {
    const language *language = t->setting->tests.language;
    const sx_source *source = t->trial->mutant->source;
    if (!language || !language->compile_error || sx_source_dialect(source) != language->dialect)
        return syntax_error_in(log);
    const char *reason = compile_error_with(t, t->trial->text);
    return reason && !compile_error_with(t, source->text) ? reason : NULL;
}

static bool run_command(cold_trial *t) {
    program command = program_in(t->workspace, t->setting->tests.command);
    command.shows_failure =
        t->trial->path && !t->setting->options.wants_matrix ? shows_failure : NULL;
    process_outcome outcome;
    if (!launch(t, command, &outcome, NULL))
        return false;
    outcome.has_shown_failure |= shows_failure(outcome.log);
    t->verdict->log = outcome.log;
    t->verdict->status = status_after(&outcome);
    if (outcome.has_shown_failure)
        add_killers(t, outcome.log, "");
    else if (t->verdict->status == MUTANT_KILLED && t->trial->mutant)
        set_compile_error(t->verdict, reason_not_to_compile(t, outcome.log));
    return !t->error->message;
}

static void *open_command(const run_setting *setting, sx_error *error) {
    (void)error;
    return open_cold(setting, run_command, NULL);
}

const runner command_runner = {"command", open_command, judge_cold, close_cold};
