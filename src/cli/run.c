#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/batch.h"
#include "cli/filters.h"
#include "cli/report.h"
#include "cli/request.h"
#include "cli/settings.h"
#include "run/progress.h"
#include "run/store.h"

static enum status status_after(run_ending ending) {
    if (ending.problem)
        note("%s", ending.problem);
    if (ending.details)
        write_all(STDERR_FILENO, text_of(ending.details));
    if (ending.kind == RUN_CANNOT_JUDGE)
        return STATUS_CANNOT_JUDGE;
    return ending.kind == RUN_BROKEN || ending.has_bad_files ? STATUS_BAD_INPUT : STATUS_DONE;
}

static enum status worse(enum status a, enum status b) { return a > b ? a : b; }

static strings only(const char *path) {
    strings paths = {0};
    PUSH(paths, path);
    return paths;
}

static run_ending missing_among(strings paths) {
    sx_error error;
    for (size_t i = 0; i < paths.count; i++)
        if (access(paths.items[i], F_OK) != 0 && !io_error(&error, paths.items[i]))
            return (run_ending){.kind = RUN_BROKEN, .problem = error_text(&error)};
    return (run_ending){.kind = RUN_FINISHED};
}

static run_ending run_with(const invocation *call, run_request *request, strings tests) {
    run_ending ending = missing_among(tests);
    if (ending.problem)
        return ending;
    add_tests(call, request, tests);
    return run_campaign(request);
}

static enum status run_project(const invocation *call) {
    strings paths = paths_from(call), tests = tests_from(call, "");
    run_request request = request_for(call, root_for(call, paths), paths, tests);
    if (request.command && tests.count > 0)
        usage_error(call, "give either --test or a command after `--`");
    run_ending ending = missing_among(paths);
    if (!ending.problem)
        ending = run_with(call, &request, tests);
    enum status status = status_after(ending);
    return ending.problem ? status
                          : worse(status, conclude(call, request.out, request.shows_survivors));
}

/* ---- --each and --each-test -------------------------------------------------------------- */

/* It stays below the output folder, whatever the name. */
static const char *folder_for(const char *name) {
    buffer folder = {0};
    put_string(&folder, "each");
    for (char *rest = format("%s", tidy_path(name)), *part; (part = strsep(&rest, "/"));)
        if (*part)
            put_format(&folder, "/%s", strcmp(part, "..") == 0 ? "_" : part);
    return buffer_text(&folder).bytes;
}

/* A file is its own test. */
static run_ending run_submission(const invocation *call, const char *path, const char *out) {
    run_ending ending = missing_among(only(path));
    if (ending.problem)
        return ending;
    const char *folder = is_folder(path) ? path : folder_of(path);
    strings tests = tests_from(call, folder);
    run_request request = request_for(call, real_path(*folder ? folder : "."), only(path), tests);
    request.out = out;
    return run_with(call, &request, tests.count > 0 || folder == path ? tests : only(path));
}

static run_ending run_entry_of(const invocation *call, const run_request *shared, const char *name,
                               const char *out) {
    if (!shared)
        return run_submission(call, name, out);
    run_request request = *shared;
    request.out = out;
    return run_with(call, &request, only(name));
}

static enum status run_entries(const invocation *call, strings names, const run_request *shared) {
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
                         .folder = folder_for(names.items[i]),
                         .problem = "not finished"});
    for (size_t i = 0; i < entries.count; i++) {
        run_entry *entry = &entries.items[i];
        save_entries(store, entries);
        set_progress_label(entry->name);
        run_ending ending =
            run_entry_of(call, shared, names.items[i], format("%s/%s", out, entry->folder));
        status = worse(status, status_after(ending));
        entry->problem = ending.problem         ? ending.problem
                         : ending.has_bad_files ? "a source file cannot be read"
                                                : NULL;
    }
    set_progress_label(NULL);
    save_entries(store, entries);
    if (!close_store(store, &error))
        quit_with(&error);
    return worse(status, conclude(call, out, false));
}

static enum status run_each_test(const invocation *call) {
    strings paths = paths_from(call), tests = tests_from(call, "");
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
    explain_interruptions();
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
    {run_options, score_options, job_options, filter_options, numbering_options, dialect_options},
    "sxmut run\n"
    "sxmut run src/ --test tests/ --min-score 80\n"
    "# only what a branch has changed\n"
    "git diff main | sxmut run --in-diff -\n"
    "# any Scheme, and any harness\n"
    "sxmut run queue.scm -- guile -L . queue-test.scm",
    run,
};
