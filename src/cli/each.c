#include "cli/each.h"

#include "cli/one_run.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "os/progress.h"

static name_list only(const char *path) {
    name_list paths = {0};
    PUSH(paths, path);
    return paths;
}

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

enum status run_each(const invocation *call) { return run_entries(call, paths_from(call), NULL); }

enum status run_each_test(const invocation *call) {
    name_list paths = paths_from(call), tests = tests_from(call, "");
    if (tests.count == 0)
        usage_error(call, "--each-test needs tests, as in --test 'students/*'");
    if (tests.count == 1)
        note("`%s` is the only entry; for more, quote a pattern, as in --test 'students/*'",
             tests.items[0]);
    run_request shared = request_for(call, root_for(call, paths), paths, tests);
    return run_entries(call, tests, &shared);
}
