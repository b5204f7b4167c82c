/* The runner that trusts nothing: for each trial a clean copy of the project, with no bytecode, and
 * new processes. It runs the user's command, or else each test file in a Racket of its own. */
#include <signal.h>

#include "base/embed.h"
#include "base/error.h"
#include "base/file.h"
#include "os/supervisor.h"
#include "run/runner.h"
#include "run/script.h"
#include "run/signs.h"

EMBED(driver_source, "src/run/drive.rkt")

/* What the first unmutated run has shown about a test file. No other trial runs beside that. */
typedef struct {
    name_list files_read;
    bool is_known, starts_programs, writes, prints_failures;
} habits;

typedef struct {
    const run_setting *setting;
    const char *driver;
    workspace **copies; /* one for each worker */
    habits *habits;     /* for each test */
} commander;

/* One trial, while it is being judged. */
typedef struct {
    commander *self;
    workspace *copy;
    const trial *trial;
    verdict *verdict;
    buffer log;
    bool was_stopped;
    sx_error error;
} attempt;

static void *open_commander(const run_setting *setting, const char **why_not) {
    commander *self = NEW(commander);
    const char *driver = shared_path(setting->snapshot, "drive.rkt");
    *self = (commander){setting, path_for_tests(setting->snapshot, driver),
                        NEW_ARRAY(workspace *, setting->workers),
                        NEW_ARRAY(habits, setting->tests.count)};
    sx_error error;
    if (make_folders(folder_of(driver), &error) && write_file(driver, driver_source(), &error))
        return self;
    *why_not = error_text(&error);
    return NULL;
}

static mutant_status status_of(const process_outcome *outcome) {
    if (outcome->has_shown_failure)
        return MUTANT_KILLED;
    if (outcome->ending != PROCESS_EXITED)
        return outcome->ending == PROCESS_OUT_OF_TIME ? MUTANT_TIMEOUT : MUTANT_OUT_OF_MEMORY;
    return outcome->status == 0 ? MUTANT_SURVIVED : MUTANT_KILLED;
}

static bool was_stopped_from_outside(const process_outcome *outcome) {
    int signal = outcome->ending == PROCESS_EXITED ? outcome->status - STATUS_SIGNALLED : 0;
    return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
}

/* Gives MUTANT_PENDING if no process can be started. */
static mutant_status launch(attempt *a, program program, process_outcome *outcome, buffer *said) {
    caps caps = {a->trial->seconds, a->trial->megabytes};
    if (!run_program(&program, caps, outcome, said, &a->error))
        return MUTANT_PENDING;
    a->was_stopped |= was_stopped_from_outside(outcome);
    a->verdict->has_fixed_port |= outcome->has_fixed_port;
    a->verdict->seconds += outcome->used.seconds;
    if (outcome->used.peak_megabytes > a->verdict->peak_megabytes)
        a->verdict->peak_megabytes = outcome->used.peak_megabytes;
    return status_of(outcome);
}

static const char *in_copy(const attempt *a, const char *path) {
    return format("%s/%s", a->copy->root, path);
}

static program driver_for(const attempt *a, const char *mode, const char *path) {
    const char *file = in_copy(a, path), *mutated = a->trial->path ? a->trial->path : "";
    const char *words[] = {mode, file, in_copy(a, mutated)};
    name_list arguments = {words, COUNT_OF(words), COUNT_OF(words)};
    program driver = program_in(a->copy, script_command(a->self->driver, arguments));
    driver.folder = folder_of(file);
    driver.talks = true;
    return driver;
}

static bool says(buffer *said, const char *line) {
    return strstr(format("\n%s", buffer_text(said).bytes), format("\n%s\n", line)) != NULL;
}

/* Without a matrix, only the first. */
static void add_killers(attempt *a, sx_text log, const char *file) {
    test_list named = failures_in(log, file);
    if (named.count == 0 && *file)
        PUSH(named, (test_identity){file, ""});
    for (size_t i = 0; i < named.count && (i == 0 || a->self->setting->wants_matrix); i++)
        PUSH(a->verdict->killed_by, named.items[i]);
}

/* ---- The user's command ------------------------------------------------------------------ */

static bool compiles(attempt *a, sx_text text) {
    process_outcome outcome;
    buffer said = {0};
    if (workspace_restore(a->copy, &a->error) &&
        workspace_put(a->copy, a->trial->path, text, &a->error))
        launch(a, driver_for(a, "compile", a->trial->path), &outcome, &said);
    return !says(&said, "compile-error");
}

/* Racket is asked. If it rejects the original too, as a file for `include`, that says nothing. */
static bool is_compile_error(attempt *a, sx_text log) {
    const sx_source *source = a->trial->subject->source;
    if (sx_source_dialect(source) != SX_RACKET)
        return shows_syntax_error(log);
    return !compiles(a, a->trial->text) && compiles(a, source->text);
}

static mutant_status run_own_command(attempt *a) {
    const run_setting *setting = a->self->setting;
    bool stops_early = !setting->wants_matrix && a->trial->path;
    program command = program_in(a->copy, setting->command);
    command.shows_failure = stops_early ? shows_failure : NULL;
    process_outcome outcome = {.log = text_of("")};
    mutant_status status = launch(a, command, &outcome, NULL);
    put_text(&a->log, outcome.log);
    if (status != MUTANT_PENDING && (outcome.has_shown_failure || shows_failure(outcome.log))) {
        add_killers(a, outcome.log, "");
        return MUTANT_KILLED;
    }
    bool may_not_compile = status == MUTANT_KILLED && a->trial->subject;
    return may_not_compile && is_compile_error(a, outcome.log) ? MUTANT_COMPILE_ERROR : status;
}

/* ---- Racket's test files ----------------------------------------------------------------- */

/* The copy's path with no links, of a file that the tests name from the root. */
static const char *true_name(const attempt *a, const char *name) {
    const char *real = real_path(path_in(a->copy->copy, name));
    const char *within = real ? path_within(a->copy->copy, real) : NULL;
    return within ? within : name;
}

static void learn_habits(attempt *a, size_t test, buffer *said, sx_text log) {
    habits *known = &a->self->habits[test];
    known->is_known = true;
    known->starts_programs |= says(said, "execute");
    known->writes |= says(said, "write");
    known->prints_failures |= shows_failure(log);
    for (char *rest = string_of(buffer_text(said)), *line; (line = strsep(&rest, "\n"));) {
        if (!text_starts_with(text_of(line), "read "))
            continue;
        const char *path = line + strlen("read "), *as_named = path_within(a->copy->root, path);
        if (!as_named) /* A link may lead to the project under another name. */
            as_named = real_path(path) ? path_within(a->copy->root, real_path(path)) : NULL;
        if (!as_named)
            continue;
        PUSH(known->files_read, true_name(a, as_named));
        PUSH(known->files_read, as_named);
    }
}

/* One test file may then leave something that another needs, so all run, in their own order. */
static bool may_share_files(const commander *self) {
    for (size_t i = 0; i < self->setting->tests.count; i++)
        if (self->habits[i].writes || self->habits[i].starts_programs)
            return true;
    return false;
}

/* A test that never opens the changed file runs as it did unmutated. */
static bool may_notice(const attempt *a, const habits *known) {
    if (!a->trial->path || !known->is_known || may_share_files(a->self))
        return true;
    const char *changed = true_name(a, a->trial->path);
    for (size_t i = 0; i < known->files_read.count; i++)
        if (strcmp(known->files_read.items[i], changed) == 0)
            return true;
    return false;
}

static mutant_status run_test_file(attempt *a, size_t test) {
    const run_setting *setting = a->self->setting;
    const habits *known = &a->self->habits[test];
    const char *path = setting->tests.items[test];
    if (!may_notice(a, known))
        return MUTANT_SURVIVED;
    program driver = driver_for(a, "test", path);
    if (a->trial->path && known->is_known && !known->prints_failures && !setting->wants_matrix)
        driver.shows_failure = shows_failure;
    process_outcome outcome = {.log = text_of("")};
    buffer said = {0};
    mutant_status status = launch(a, driver, &outcome, &said);
    put_text(&a->log, outcome.log);
    if (!a->trial->path && !known->is_known && status == MUTANT_SURVIVED)
        learn_habits(a, test, &said, outcome.log);
    if (status == MUTANT_KILLED && a->trial->path && says(&said, "compile-error"))
        return MUTANT_COMPILE_ERROR;
    if (is_detected(status))
        add_killers(a, outcome.log, path);
    return status;
}

static size_t likeliest_killer(const attempt *a) {
    const name_list *tests = &a->self->setting->tests;
    const test_identity *earlier = a->trial->earlier_killer;
    for (size_t i = 0; earlier && i < tests->count; i++)
        if (strcmp(tests->items[i], earlier->file) == 0 && !may_share_files(a->self))
            return i;
    return 0;
}

static mutant_status run_test_files(attempt *a) {
    const run_setting *setting = a->self->setting;
    mutant_status first_failure = MUTANT_SURVIVED;
    for (size_t i = 0, first = likeliest_killer(a); i < setting->tests.count; i++) {
        mutant_status status = run_test_file(a, i == 0 ? first : i - (i <= first));
        if (status != MUTANT_SURVIVED && !(is_detected(status) && setting->wants_matrix))
            return status;
        first_failure = first_failure == MUTANT_SURVIVED ? status : first_failure;
    }
    return first_failure;
}

/* ---- Trials ------------------------------------------------------------------------------ */

static bool set_stage(attempt *a, size_t worker) {
    workspace **copy = &a->self->copies[worker];
    if (!*copy)
        *copy =
            open_workspace(a->self->setting->snapshot, format("command-%zu", worker), &a->error);
    else if (!workspace_restore(*copy, &a->error))
        return false;
    a->copy = *copy;
    return *copy &&
           (!a->trial->path || workspace_put(*copy, a->trial->path, a->trial->text, &a->error));
}

static attempt try_once(commander *self, size_t worker, const trial *trial, verdict *verdict) {
    attempt a = {.self = self, .trial = trial, .verdict = verdict};
    *verdict = (typeof(*verdict)){.status = MUTANT_PENDING};
    if (set_stage(&a, worker))
        verdict->status = self->setting->command ? run_own_command(&a) : run_test_files(&a);
    if (a.error.message)
        verdict->status = MUTANT_PENDING;
    verdict->log = a.error.message ? text_of(error_text(&a.error)) : buffer_text(&a.log);
    return a;
}

/* A trial that was stopped from outside says nothing about the mutant, unless that happens again.
 */
static bool judge(void *self, size_t worker, const trial *trial, verdict *verdict) {
    if (try_once(self, worker, trial, verdict).was_stopped)
        try_once(self, worker, trial, verdict);
    return true;
}

static void close_commander(void *state) {
    commander *self = state;
    for (size_t i = 0; i < self->setting->workers; i++)
        close_workspace(self->copies[i]);
}

const runner command_runner = {"command", open_commander, judge, close_commander};
