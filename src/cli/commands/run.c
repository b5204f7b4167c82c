/* `sxmut run` tests the mutants of one project, or of each of many. */
#include <unistd.h>

#include "base/file.h"
#include "cli/filters.h"
#include "cli/report.h"
#include "cli/request.h"
#include "cli/settings.h"
#include "os/progress.h"

/* The problem is NULL if the run has finished. */
typedef struct {
    enum status status;
    const char *problem;
} run_end;

static run_end end_with(run_error error) {
    note("%s", error.message);
    write_all(STDERR_FILENO, text_of(error.details ? error.details : ""));
    return (run_end){error.is_in_tests ? STATUS_CANNOT_JUDGE : STATUS_BAD_INPUT, error.message};
}

static enum status worse(enum status a, enum status b) { return a > b ? a : b; }

static name_list only(const char *path) {
    name_list paths = {0};
    PUSH(paths, path);
    return paths;
}

static bool all_exist(name_list paths, run_error *error) {
    sx_error cause;
    for (size_t i = 0; i < paths.count; i++)
        if (access(paths.items[i], F_OK) != 0 && !io_error(&cause, paths.items[i]))
            return fail_run(error, &cause);
    return true;
}

static run_end run_with(const invocation *call, run_request request, name_list tests,
                        const char *out) {
    run_error error;
    bool has_unread = false;
    if (!all_exist(tests, &error))
        return end_with(error);
    request.out = out;
    add_tests(call, &request, tests);
    bool is_done = run_mutants(&request, &has_unread, &error);
    if (!is_done && error.may_be_in_view && request.isolation.method == BY_NAMESPACES &&
        can_confine(BY_LANDLOCK, &(sx_error){0})) {
        note("the tests fail with an error that namespaces can cause, so Landlock is tried");
        request.isolation.method = BY_LANDLOCK;
        is_done = run_mutants(&request, &has_unread, &error);
    }
    return is_done ? (run_end){has_unread ? STATUS_BAD_INPUT : STATUS_DONE, NULL} : end_with(error);
}

static enum status run_project(const invocation *call) {
    name_list paths = paths_from(call), tests = tests_from(call, "");
    run_request request = request_for(call, root_for(call, paths), paths, tests);
    run_error error;
    if (request.tests.command && tests.count > 0)
        usage_error(call, "give either --test or a command after `--`");
    run_end end =
        all_exist(paths, &error) ? run_with(call, request, tests, request.out) : end_with(error);
    return end.problem ? end.status
                       : worse(end.status, conclude(call, request.out, request.shows_survivors));
}

/* ---- --each and --each-test -------------------------------------------------------------- */

/* Runs one entry of --each. An entry that is a file is its own test. */
static run_end run_submission(const invocation *call, const char *path, const char *out) {
    run_error error;
    if (!all_exist(only(path), &error))
        return end_with(error);
    const char *folder = is_folder(path) ? path : folder_of(path);
    name_list tests = tests_from(call, folder);
    run_request request = request_for(call, real_path(*folder ? folder : "."), only(path), tests);
    return run_with(call, request, tests.count > 0 || folder == path ? tests : only(path), out);
}

static enum status run_entries(const invocation *call, name_list names, const run_request *shared) {
    const char *out = results_folder(call, "out");
    enum status status = STATUS_DONE;
    entry_list entries = {0};
    sx_error error;
    store *store = open_store(out, &error);
    if (!store)
        quit_with(&error);
    for (size_t i = 0; i < names.count; i++)
        PUSH(entries,
             (run_entry){.name = *tidy_path(names.items[i]) ? tidy_path(names.items[i]) : ".",
                         .folder =
                             tidy_path(format("each/%s", path_kept_below(names.items[i], "", "_"))),
                         .problem = "not finished"});
    for (size_t i = 0; i < entries.count; i++) {
        run_entry *entry = &entries.items[i];
        save_entries(store, entries);
        set_progress_label(entry->name);
        const char *name = names.items[i], *folder = format("%s/%s", out, entry->folder);
        run_end end = shared ? run_with(call, *shared, only(name), folder)
                             : run_submission(call, name, folder);
        status = worse(status, end.status);
        entry->problem =
            end.problem || end.status == STATUS_DONE ? end.problem : "a source file cannot be read";
    }
    set_progress_label(NULL);
    save_entries(store, entries);
    if (!close_store(store, &error))
        quit_with(&error);
    return worse(status, conclude(call, out, false));
}

static enum status run_each_test(const invocation *call) {
    name_list paths = paths_from(call), tests = tests_from(call, "");
    if (tests.count == 0)
        usage_error(call, "--each-test needs tests, as in --test 'students/*'");
    if (tests.count == 1)
        note("`%s` is the only entry; for more, quote a pattern, as in --test 'students/*'",
             tests.items[0]);
    run_request shared = request_for(call, root_for(call, paths), paths, tests);
    return run_entries(call, tests, &shared);
}

static enum status run(const invocation *typed) {
    invocation call = with_settings(typed);
    bool is_each = option_value(&call, "each"), is_each_test = option_value(&call, "each-test");
    if (is_each && is_each_test)
        usage_error(&call, "give either --each or --each-test");
    if ((is_each || is_each_test) && option_value(&call, "shard"))
        usage_error(&call, "--shard splits the mutants of one project; split the paths instead");
    min_score_from(&call);
    explain_interruptions("sxmut: interrupted; the same command goes on from here\n");
    if (is_each)
        return run_entries(&call, paths_from(&call), NULL);
    return is_each_test ? run_each_test(&call) : run_project(&call);
}

const command run_command = {
    "run",
    "[PATH...] [-- COMMAND...]",
    "find out which mutants the tests miss",
    0,
    SIZE_MAX,
    {run_options, score_options, job_options, filter_options, NUMBERING_OPTIONS},
    "sxmut run\n"
    "sxmut run src/ --test tests/ --min-score 80\n"
    "# only what a branch has changed\n"
    "git diff main | sxmut run --in-diff -\n"
    "# any Scheme, and any harness\n"
    "sxmut run queue.scm -- guile -L . queue-test.scm",
    run,
};
