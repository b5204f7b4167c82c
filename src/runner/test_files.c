/* The runner that starts a new process for each test file of each trial. */
#include "runner/events.h"
#include "runner/language.h"

/* What the first unmutated trial has shown about a test file. No other trial runs beside that. */
typedef struct {
    test_times times;
    usual_output output;
    name_list files_read;
    bool may_leave_files;
    bool lacks_submodule; /* Another file's run has shown that. */
} test_record;

/* Names a file from the root with no links, given a path from `root` or an absolute one. */
static const char *name_within(const char *root, const char *path) {
    return real_path_within(root, path_in(root, path));
}

/* A driver that names no file that it reads does not watch them. */
static void fill_record(const cold_trial *t, const listener *heard, test_record *record) {
    name_list paths = details_of(heard, "reads");
    record->may_leave_files = paths.count == 0 || details_of(heard, "writes").count > 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = path_within(t->workspace->root, paths.items[i]);
        name = name ? name_within(t->workspace->copy, name)
                    : name_within(t->workspace->root, paths.items[i]);
        if (name)
            PUSH(record->files_read, name);
    }
}

static void note_idle_files(const cold_trial *t, const listener *heard) {
    name_list paths = details_of(heard, "untested"), files = t->setting->tests.files;
    for (size_t i = 0; i < files.count; i++)
        if (has_name(paths, path_in(t->workspace->root, files.items[i])))
            ((test_record *)t->state)[i].lacks_submodule = true;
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
    if (!t->trial->path || !record->times.is_known || may_share_files(t))
        return true;
    const char *original = name_within(t->setting->snapshot->copy, t->trial->path);
    return !original || has_name(record->files_read, original);
}

static bool run_test_file(cold_trial *t, size_t number, buffer *log, mutant_status *status,
                          bool *has_load_error) {
    test_record *record = (test_record *)t->state + number;
    const char *path = t->setting->tests.files.items[number];
    const test_suite *tests = &t->setting->tests;
    if (t->trial->only_file ? t->trial->only_file != path
                            : !may_notice(t, record) || (record->lacks_submodule &&
                                                         settings_of(tests, path).needs_submodule))
        return true;
    listener heard = {path, &record->times, .seconds = settings_of(tests, path).seconds,
                      tests->language->scheme ? &record->output : NULL};
    bool was_known = record->times.is_known;
    double start = seconds_now();
    if (!listen_to(t, tests->language->test_driver(t, path), &heard))
        return false;
    PUSH(t->verdict->costs, (file_cost){path, seconds_now() - start});
    put_text(log, heard.log);
    *status = heard.status;
    if (record->times.is_known && !was_known)
        fill_record(t, &heard, record);
    if (!was_known && !t->trial->path && !t->trial->only_file)
        note_idle_files(t, &heard);
    name_list errors = details_of(&heard, "load-error");
    *has_load_error |= heard.status == MUTANT_KILLED && errors.count > 0;
    if (*has_load_error && !t->trial->path && !t->verdict->reason)
        t->verdict->reason = errors.items[0];
    name_list missing = details_of(&heard, "missing");
    if (missing.count > 0 && !has_name(t->verdict->missing, missing.items[0]))
        PUSH(t->verdict->missing, missing.items[0]);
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
        check_compiles(t);
    return !t->error->message;
}

static void *open_runner(const run_setting *setting, sx_error *error) {
    (void)error;
    return open_cold(setting, "command", run_test_files,
                     NEW_ARRAY(test_record, setting->tests.files.count));
}

const runner test_file_runner = {"command", open_runner, judge_cold, close_cold, NULL};
