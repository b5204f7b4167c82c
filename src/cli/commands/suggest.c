/* `sxmut suggest` finds checks that kill the latest run's undetected mutants. */
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/last_run.h"
#include "cli/request.h"
#include "cli/settings.h"
#include "engine/id.h"
#include "os/colour.h"
#include "os/progress.h"
#include "report/diff.h"
#include "report/formats.h"
#include "report/json.h"

/* These are in the order of the choices for --format. */
typedef enum { AS_TEXT, AS_DIFF, AS_JSONL } check_format;

static const option options[] = {
    {"format", "text|diff|jsonl", .help = "how to write the checks; `git apply` takes the diff"},
    {"seconds", "N", .help = "search for at most so long (default: 2 for each mutant, or 30)"},
    {0},
};

static name_list chosen_files(const invocation *call, const results *run) {
    name_list files = {0};
    for (size_t i = 0; i < call->operands.count; i++) {
        const char *path = path_from_root(real_path("."), call->operands.items[i]);
        bool is_known = false;
        for (size_t k = 0; path && k < run->files.count; k++)
            is_known |= !*path || path_within(path, run->files.items[k].path);
        if (!is_known)
            usage_error(call, "the run has no mutants of `%s`", call->operands.items[i]);
        if (!*path)
            return (name_list){0};
        PUSH(files, path);
    }
    return files;
}

static bool has_changed(const file_results *file) {
    sx_text text;
    return !read_file(file->path, SOURCE_SIZE_LIMIT, &text, &(sx_error){0}) ||
           !text_equal(text, file->text);
}

static run_request request_of_run(const invocation *call, const results *run) {
    invocation again = call_of_run(call, run, "unconfined matrix runner " NARROWING_NAMES);
    const char *root = real_path(".");
    name_list paths = {0}, tests = tests_from(&again, "");
    sx_error error;
    for (size_t i = 0; i < run->files.count; i++) {
        const char *path = run->files.items[i].path;
        if (!real_path(path) || !path_from_root(root, path))
            usage_error(call, "`%s` is not in this folder; use `sxmut run` in the project's", path);
        if (has_changed(&run->files.items[i]))
            usage_error(call, "`%s` has changed since the run; use `sxmut run` again", path);
        PUSH(paths, path);
    }
    if (!find_confinement(&(confinement_method){0}, &error))
        usage_error(call, "the search needs confinement, and this machine has none\n%s",
                    error.message);
    run_request request = request_for(&again, root, paths, tests);
    add_tests(&again, &request, tests);
    request.out = results_folder(call, "from");
    return request;
}

static uint64_t usual_seconds(const results *run) {
    enum { LEAST = 30, FOR_EACH_MUTANT = 2 };
    status_counts counts = count_statuses(run);
    return MAX(LEAST, FOR_EACH_MUTANT * (scored_in(&counts) - detected_in(&counts)));
}

static void put_patch(buffer *out, const proposal *found) {
    for (size_t i = 0; i < found->insertions.count; i++) {
        insertion *next = &found->insertions.items[i];
        put_diff(out, &(sx_source){.name = next->path, .text = next->text},
                 &(edit_list){&next->edit, 1, 1}, (diff_style){.path = next->path});
    }
}

static void put_checks_jsonl(buffer *out, suggestion_list checks) {
    for (const suggestion *next = checks.items; next < checks.items + checks.count; next++) {
        put_json(out, "{test_file:%s,text:%s,form:%s,kills:[", next->test_file, next->text,
                 next->form);
        for (size_t i = 0; i < next->kills.count; i++)
            put_json(out, "%s", id_string(next->kills.items[i]));
        put_json(out, "]}\n");
    }
}

static void note_findings(const proposal *found, check_format chosen_format) {
    size_t killed = 0, count = found->checks.count;
    for (size_t i = 0; i < count; i++)
        killed += found->checks.items[i].kills.count;
    const char *sought =
        format("%zu undetected mutant%s", found->sought, found->sought == 1 ? "" : "s");
    if (found->sought == 0)
        note("no mutant is undetected, so no check is needed");
    else if (count == 0)
        note("no check was found for the %s", sought);
    else
        note("%zu %s %zu of the %s", count, count == 1 ? "check kills" : "checks kill", killed,
             sought);
    if (count > 0 && chosen_format != AS_TEXT)
        note("a check records what the code does today, so read its expected value");
}

static enum status run(const invocation *call) {
    check_format chosen_format = (check_format)option_choice(call, "format");
    stored_run stored = load_last_run(call);
    run_error error;
    proposal found = {0};
    apply_accepted(accepted_here(), &stored.results);
    name_list files = chosen_files(call, &stored.results);
    run_request request = request_of_run(call, &stored.results);
    search_limits limits = {(double)option_number(call, "seconds", usual_seconds(&stored.results)),
                            .most_checks = SIZE_MAX};
    explain_interruptions("sxmut: interrupted; give --seconds for a shorter search\n");
    if (!suggest_for_run(&request, &stored.results, files, limits, &found, &error))
        quit_with(&(sx_error){.message = error.message});
    buffer out = {0};
    stored.results.suggestions = found.checks;
    if (chosen_format == AS_TEXT)
        put_suggested_gaps(&out, &stored.results, wants_colour(STDOUT_FILENO));
    else if (chosen_format == AS_DIFF)
        put_patch(&out, &found);
    else
        put_checks_jsonl(&out, found.checks);
    print_buffer(&out);
    note_findings(&found, chosen_format);
    return STATUS_DONE;
}

const command suggest_command = {
    "suggest",
    "[FILE...]",
    "write checks that kill the mutants which the tests missed",
    0,
    SIZE_MAX,
    {options, from_options},
    "sxmut suggest\n"
    "# add the checks to the tests, and then read them\n"
    "sxmut suggest --format diff | git apply\n"
    "sxmut suggest parser.rkt --seconds 300",
    run,
};
