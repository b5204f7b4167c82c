/* The runner that starts a new Racket for each test file of each trial. */
#include "base/embed.h"
#include "base/file.h"
#include "racket/racket.h"

#define DRIVER_NAME "drive.rkt"
EMBED(driver_source, "src/racket/" DRIVER_NAME)

/* What the first unmutated trial has shown about a test file. No other trial runs beside that. */
typedef struct {
    name_list files_read;
    bool is_known, may_leave_files, prints_failures;
} test_record;

bool write_driver(const snapshot *snapshot, sx_error *error) {
    return write_file(shared_path(snapshot, DRIVER_NAME), driver_source(), error);
}

static program driver_for(const cold_trial *t, const char *mode, const char *path) {
    const snapshot *snapshot = t->setting->snapshot;
    const char *root = t->workspace->root, *file = path_in(root, path);
    const char *words[] = {mode, file, path_in(root, t->trial->path ? t->trial->path : "")};
    const char *script = path_for_tests(snapshot, shared_path(snapshot, DRIVER_NAME));
    program driver = program_in(
        t->workspace, script_command(script, (name_list){words, COUNT_OF(words), COUNT_OF(words)}));
    driver.folder = folder_of(file);
    driver.talks = true;
    return driver;
}

static bool says(buffer *said, const char *line) {
    return strstr(format("\n%s", buffer_text(said).bytes), format("\n%s\n", line)) != NULL;
}

const char *compile_error(cold_trial *t) {
    buffer said = {0};
    launch(t, driver_for(t, "compile", t->trial->path), &(process_outcome){0}, &said);
    const char *line = buffer_text(&said).bytes;
    return said.length > 0 ? first_line(line + strlen("compile-error ")) : NULL;
}

/* Names a file from the root with no links, given a path from `root` or an absolute one. */
static const char *name_within(const char *root, const char *path) {
    return real_path_within(root, path_in(root, path));
}

static test_record record_from(const cold_trial *t, buffer *said, sx_text log) {
    test_record found = {
        {0}, true, says(said, "execute") || says(said, "write"), shows_failure(log)};
    for (char *rest = string_of(buffer_text(said)), *line; (line = strsep(&rest, "\n"));) {
        if (!text_starts_with(text_of(line), "read "))
            continue;
        const char *path = line + strlen("read "), *name = path_within(t->workspace->root, path);
        name = name ? name_within(t->workspace->copy, name) : name_within(t->workspace->root, path);
        if (name)
            PUSH(found.files_read, name);
    }
    return found;
}

/* One test file may then leave something that another needs, so all run, in their own order. */
static bool may_share_files(const cold_trial *t) {
    const test_record *records = t->state;
    for (size_t i = 0; i < t->setting->tests.files.count; i++)
        if (records[i].may_leave_files)
            return true;
    return false;
}

/* A test file that never opens the changed file runs as it did unmutated. */
static bool may_notice(const cold_trial *t, const test_record *record) {
    if (!t->trial->path || !record->is_known || may_share_files(t))
        return true;
    const char *original = name_within(t->setting->snapshot->copy, t->trial->path);
    return !original || has_name(record->files_read, original);
}

static bool run_test_file(cold_trial *t, size_t number, buffer *log, mutant_status *status,
                          bool *has_load_error) {
    test_record *record = (test_record *)t->state + number;
    const char *path = t->setting->tests.files.items[number];
    if (!may_notice(t, record))
        return true;
    program driver = driver_for(t, "test", path);
    if (t->trial->path && record->is_known && !record->prints_failures &&
        !t->setting->options.wants_matrix)
        driver.shows_failure = shows_failure;
    process_outcome outcome;
    buffer said = {0};
    if (!launch(t, driver, &outcome, &said))
        return false;
    put_text(log, outcome.log);
    *status = status_after(&outcome);
    if (!t->trial->path && !record->is_known && *status == MUTANT_SURVIVED)
        *record = record_from(t, &said, outcome.log);
    *has_load_error |= *status == MUTANT_KILLED && says(&said, "load-error");
    if (is_detected(*status))
        add_killers(t, outcome.log, path);
    return true;
}

static size_t likeliest_killer(const cold_trial *t) {
    const test_identity *earlier = t->trial->mutant ? t->trial->mutant->earlier_killer : NULL;
    for (size_t i = 0; earlier && i < t->setting->tests.files.count; i++)
        if (strcmp(t->setting->tests.files.items[i], earlier->file) == 0 && !may_share_files(t))
            return i;
    return 0;
}

/* The first failure gives the status. Every file still runs for a matrix, and with no mutant, so
 * that the user learns of all that fail at once. */
static bool run_test_files(cold_trial *t) {
    buffer log = {0};
    bool has_load_error = false, runs_all = t->setting->options.wants_matrix || !t->trial->path;
    t->verdict->status = MUTANT_SURVIVED;
    for (size_t i = 0, first = likeliest_killer(t);
         i < t->setting->tests.files.count && (runs_all || t->verdict->status == MUTANT_SURVIVED);
         i++) {
        mutant_status status = MUTANT_SURVIVED;
        if (!run_test_file(t, i == 0 ? first : i - (i <= first), &log, &status, &has_load_error))
            return false;
        if (t->verdict->status == MUTANT_SURVIVED)
            t->verdict->status = status;
    }
    t->verdict->log = buffer_text(&log);
    if (has_load_error && t->trial->mutant)
        set_compile_error(t->verdict, compile_error_with(t, t->trial->text));
    return !t->error->message;
}

static void *open_runner(const run_setting *setting, sx_error *error) {
    (void)error;
    return open_cold(setting, run_test_files, NEW_ARRAY(test_record, setting->tests.files.count));
}

const runner cold_runner = {"command", open_runner, judge_cold, close_cold};
