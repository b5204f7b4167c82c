/* The runner of a user's own test command. */
#include "runner/events.h"
#include "runner/language.h"

/* The first unmutated trial sets these, and no other runs beside that. */
typedef struct {
    test_times times;
    bool goes_by_summary;
} command_record;

static bool run_command(cold_trial *t) {
    command_record *record = t->state;
    program command =
        with_events(t->workspace, program_in(t->workspace, t->setting->tests.command));
    command.shows_failure = record->goes_by_summary ? summary_shows_failure : NULL;
    const language *language = t->setting->tests.language;
    command.reads_by_getenv =
        language && text_is_one_of(text_of(file_name_of(command.arguments[0])), language->programs);
    listener heard = {"", .times = &record->times};
    bool is_first = !record->times.is_known;
    if (!listen_to(t, command, &heard))
        return false;
    if (is_first && !heard.has_events && has_summary(heard.log)) {
        record->goes_by_summary = true;
        heard.status = summary_shows_failure(heard.log) ? MUTANT_KILLED : heard.status;
    }
    t->verdict->log = heard.log;
    t->verdict->status = heard.status;
    if (heard.status == MUTANT_KILLED && !heard.has_failed && t->trial->mutant)
        check_compiles(t);
    return !t->error->message;
}

static void *open_command(const run_setting *setting, sx_error *error) {
    (void)error;
    return open_cold(setting, "command", run_command, NEW(command_record));
}

const runner command_runner = {"command", open_command, judge_cold, close_cold, NULL};
