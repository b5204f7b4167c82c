/* `sxmut watch` runs `sxmut run` after each save, and tells which gaps have closed and opened. */
#include <unistd.h>

#include "cli/filters.h"
#include "cli/gap_news.h"
#include "cli/gate.h"
#include "cli/last_run.h"
#include "cli/request.h"
#include "cli/settings.h"
#include "os/colour.h"
#include "os/progress.h"
#include "os/saves.h"
#include "process/self.h"
#include "run/warm.h"
#include "store/input_lists.h"

typedef struct {
    const invocation *typed;
    const char *root, *out;
    save_watcher saves;
    name_list unparsed; /* These saved sources do not read, so no run starts. */
    other_sxmut run;    /* Its `end` is -1 between runs. */
    bool has_failed;    /* The latest run that ended gave no results. */
    name_list logs;
    gap_news *news; /* This is NULL until a run has finished. */
    warm_workers *workers;
} watcher;

static name_list arguments_of_run(const invocation *call) {
    name_list words = {0};
    PUSH(words, "run");
    for (const given_option *next = call->options.items;
         next < call->options.items + call->options.count; next++)
        PUSH(words, format("--%s%s%s", next->option->name, next->option->argument ? "=" : "",
                           next->value));
    for (size_t i = 0; i < call->operands.count; i++) {
        if (i == call->operands_before_dashes)
            PUSH(words, "--");
        PUSH(words, call->operands.items[i]);
    }
    return words;
}

static run_request request_now(const invocation *typed) {
    invocation call = with_settings(typed);
    const char *refused = "each each-test shard in-diff manifest fresh";
    for (sx_text name; next_word(&refused, &name);)
        if (option_value(&call, string_of(name)))
            usage_error(&call, "--%s is for a single run", string_of(name));
    check_gate_options(&call);
    name_list paths = paths_from(&call), tests = tests_from(&call, "");
    run_request request = request_for(&call, root_for(&call, paths), paths, tests);
    add_tests(&call, &request, tests);
    return request;
}

static void start_run(watcher *w) {
    sx_error error;
    if (!start_sxmut(arguments_of_run(w->typed), w->news != NULL, &w->run, &error))
        quit_with(&error);
}

/* Its verdicts are stored, so the next run goes on from them. */
static int end_run(watcher *w) {
    int status = w->run.end >= 0 ? end_sxmut(w->run) : -1;
    w->run.end = -1;
    write_all(STDERR_FILENO, text_of(is_terminal(STDERR_FILENO) ? CLEAR_LINE : ""));
    return status;
}

static void cool_down(watcher *w) {
    close_warm(w->workers);
    w->workers = NULL;
}

static void take_results(watcher *w) {
    results *latest = NEW(results);
    run_request request = request_now(w->typed);
    *latest = load_results(w->out = request.out).results;
    if (w->news)
        tell_changes(w->news, latest);
    w->news = start_news(latest);
    cool_down(w);
    w->workers = open_mutants(w->news).count > 0 ? warm_up(&request) : NULL;
    hide_progress();
}

/* Another file counts only if the tests were seen to use it, which leaves out backups and logs. A
 * run that fails does not tell that, so then any counts that has not changed during a run. */
static name_list those_that_count(watcher *w, name_list saved) {
    name_list kept = {0};
    for (size_t i = 0; i < saved.count; i++) {
        const char *path = saved.items[i];
        if (is_code_name(path) || has_extension(path, ".rktd") || is_listed_input(w->out, path) ||
            (w->has_failed && w->run.end < 0 && !has_name(w->logs, path)))
            PUSH(kept, path);
        else if (w->run.end >= 0 && !has_name(w->logs, path))
            PUSH(w->logs, path);
    }
    return kept;
}

static bool is_unparsed(const watcher *w, const char *path, sx_error *error) {
    const char *whole = path_in(w->root, path);
    bool is_unread = (is_source_name(path) || has_extension(path, ".rktd")) &&
                     !sx_read_file(whole, dialect_from(w->typed), error);
    error->file = path;
    return is_unread && error->kind != SX_E_IO && error->kind != SX_E_NOT_SEXP;
}

static bool all_parse(watcher *w, name_list saved) {
    name_list unparsed = {0};
    sx_error error;
    for (size_t i = 0; i < w->unparsed.count; i++)
        if (!has_name(saved, w->unparsed.items[i]))
            PUSH(saved, w->unparsed.items[i]);
    for (size_t i = 0; i < saved.count; i++)
        if (is_unparsed(w, saved.items[i], &error)) {
            PUSH(unparsed, saved.items[i]);
            print_error(&error);
        }
    w->unparsed = unparsed;
    return unparsed.count == 0;
}

/* Returns false if the saved tests fail. After any other kind of save the workers are out of date.
 */
static bool preview(watcher *w, name_list saved) {
    preview_request request = {saved.items[0], .on_kill = tell_kill, .context = w->news};
    verdict found = {0};
    if (w->workers && saved.count == 1 &&
        read_file(path_in(w->root, request.path), SOURCE_SIZE_LIMIT, &request.text, &(sx_error){0}))
        found = preview_save(w->workers, request, open_mutants(w->news));
    if (found.status == MUTANT_PENDING)
        cool_down(w);
    if (found.status != MUTANT_KILLED)
        return true;
    note("the tests fail without any mutant (%s)", request.path);
    write_all(STDERR_FILENO, found.log);
    return false;
}

static bool is_skipped(const char *folder) {
    return text_is_one_of(text_of(file_name_of(folder)), "compiled node_modules") ||
           is_output_folder(folder);
}

/* Returns false if a run goes on. */
static bool take_event(watcher *w) {
    name_list saved = await_saves(&w->saves, w->run.end), counted = those_that_count(w, saved);
    if (saved.count == 0) {
        int status = end_run(w);
        w->has_failed = status != STATUS_DONE && status != STATUS_NO;
        if (!w->has_failed)
            take_results(w);
        return true;
    }
    if (counted.count == 0)
        return false;
    end_run(w);
    w->has_failed = false;
    note("%s%s changed", counted.items[0],
         counted.count > 1 ? format(" and %zu more", counted.count - 1) : "");
    if (!all_parse(w, counted) || !preview(w, counted))
        return true;
    start_run(w);
    return false;
}

static enum status run(const invocation *typed) {
    run_request first = request_now(typed);
    watcher w = {typed, first.root, .out = first.out};
    sx_error error;
    if (!watch_saves(&w.saves, w.root, is_skipped, &error))
        quit_with(&error);
    for (start_run(&w);;)
        if (take_event(&w))
            note("waiting for a save; Ctrl-C ends this");
}

const command watch_command = {
    "watch",
    "[PATH...] [-- COMMAND...]",
    "test each save, and show the gaps that it closes and opens",
    0,
    SIZE_MAX,
    {run_options, gate_options, job_options, filter_options, NUMBERING_OPTIONS},
    "sxmut watch\n"
    "sxmut watch parser.rkt --since main",
    run,
};
