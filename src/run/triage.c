/* Runs each file that may hold tests once, to see whether it belongs with them. */
#include <ctype.h>

#include "os/pool.h"
#include "os/progress.h"
#include "run/stages.h"

typedef struct {
    const char *path;
    enum { UNTRIED, ADDED, LEFT_OUT } fate;
    verdict verdict;
    sx_error error;
} possible_test;

typedef struct {
    const project *project;
    const runner *fastest;
    void *fastest_state; /* This is NULL if that cannot serve, or has not been needed. */
    void *runner;
    caps caps;
    bool may_be_silent; /* A file may have checks and yet send no events. */
    ARRAY(possible_test) all;
    ARRAY(possible_test *) round;
} triage;

static void mark_run(file_list files, bool *is_run) {
    for (size_t i = 0; i < files.count; i++)
        if (!is_run[files.items[i]->number]) {
            is_run[files.items[i]->number] = true;
            mark_run(files.items[i]->runs, is_run);
        }
}

static bool has_checks(const triage *t) {
    for (size_t i = 0; i < t->all.count; i++)
        if (t->all.items[i].verdict.has_events ||
            (t->may_be_silent && t->all.items[i].fate == ADDED))
            return true;
    return false;
}

/* A file needs no run of its own while a test runs it, or a file that may yet become one. If no
 * test turns up so, all are tried. */
static void choose_round(triage *t, name_list tests) {
    bool *is_run = NEW_ARRAY(bool, t->project->files.count);
    for (size_t i = 0; i < tests.count; i++)
        if (file_at(t->project, tests.items[i]))
            mark_run(file_at(t->project, tests.items[i])->test_runs, is_run);
    for (size_t i = 0; i < t->all.count; i++)
        if (t->all.items[i].fate != LEFT_OUT)
            mark_run(file_at(t->project, t->all.items[i].path)->test_runs, is_run);
    t->round.count = 0;
    for (possible_test *next = t->all.items; next < t->all.items + t->all.count; next++)
        if (next->fate == UNTRIED && !is_run[file_at(t->project, next->path)->number])
            PUSH(t->round, next);
    bool tries_all = t->round.count == 0 && tests.count == 0 && !has_checks(t);
    for (possible_test *next = t->all.items; tries_all && next < t->all.items + t->all.count;
         next++)
        if (next->fate == UNTRIED)
            PUSH(t->round, next);
}

/* Only a cold trial shows that a file fails, and why. */
static bool passes_quickly(const triage *t, size_t worker, const trial *alone, verdict *verdict) {
    if (t->fastest_state &&
        t->fastest->judge(t->fastest_state, worker, alone, verdict, &(sx_error){0}) ==
            TRIAL_JUDGED &&
        verdict->status == MUTANT_SURVIVED)
        return true;
    *verdict = (typeof(*verdict)){0};
    return false;
}

/* A file whose checks fail is kept, so that the run reports it with the others. */
static bool try_file(void *context, size_t worker, size_t number) {
    triage *t = context;
    possible_test *next = t->round.items[number];
    trial alone = {.caps = t->caps, .only_file = next->path};
    if (!passes_quickly(t, worker, &alone, &next->verdict) &&
        test_file_runner.judge(t->runner, worker, &alone, &next->verdict, &next->error) !=
            TRIAL_JUDGED)
        return false;
    next->fate =
        next->verdict.status == MUTANT_SURVIVED || next->verdict.has_events ? ADDED : LEFT_OUT;
    return true;
}

/* A Scheme may print warnings and a backtrace before its message. */
static const char *message_in(const char *log) {
    for (char *rest = string_of(text_of(log)), *line; (line = strsep(&rest, "\n"));)
        if (*line && !isspace((unsigned char)*line) && !matches_one_of(line, "WARNING:* *:"))
            return line;
    return first_line(log);
}

static void note_left_out(const run_setting *setting, const possible_test *file) {
    const char *log = with_real_paths(setting->snapshot, file->verdict.log).bytes;
    note("%s is not run: without any mutant it checks nothing, and %s", file->path,
         file->verdict.status != MUTANT_KILLED ? "does not end"
         : *log                                ? format("fails (%.200s)",
                         setting->tests.language->scheme ? message_in(log) : first_line(log))
                                               : "fails");
    if (file->verdict.missing.count > 0)
        note("%s", first_line(setting->tests.language->advice_to_install(setting->tests.project,
                                                                         file->verdict.missing)));
}

/* A macro may give a `test` submodule to a file that other tests only require. */
static void add_to_tests(const triage *t, test_suite *tests) {
    for (const possible_test *next = t->all.items; next < t->all.items + t->all.count; next++)
        if (next->fate == ADDED)
            PUSH(tests->files, next->path);
    for (const possible_test *next = t->all.items; next < t->all.items + t->all.count; next++) {
        project_file *file = file_at(t->project, next->path);
        if (next->fate == UNTRIED && file->source && sx_source_dialect(file->source) == SX_RACKET) {
            file->settings.needs_submodule = true;
            PUSH(tests->files, next->path);
        }
    }
}

/* The fastest runner builds the sure tests too, and stays open for the run. */
static void try_all(triage *t, const run_setting *setting, name_list tests) {
    choose_round(t, tests);
    if (t->round.count == 0)
        return;
    show_stage("Looking for tests in other files");
    t->runner = test_file_runner.open(setting, &(sx_error){0});
    if (t->fastest->settle)
        t->fastest_state = t->fastest->open(setting, &(sx_error){0});
    while (t->round.count > 0 && run_tasks(try_file, t, t->round.count, setting->options.workers))
        choose_round(t, tests);
    test_file_runner.close(t->runner);
}

static bool take_results(const triage *t, const run_setting *setting, test_suite *tests,
                         run_error *error) {
    bool has_tests = tests->command || tests->files.count > 0 || has_checks(t);
    for (const possible_test *next = t->all.items; next < t->all.items + t->all.count; next++) {
        add_study_inputs(setting->dependencies, next->verdict.inputs);
        if (next->error.message)
            return fail_run(error, &next->error);
        if (text_starts_with(next->verdict.log, "cannot run `"))
            return fail_tests(error, setting, NULL, &next->verdict);
        if (next->fate == LEFT_OUT)
            note_left_out(setting, next);
    }
    /* Merely loading the program must not hide that no check can reach it. */
    if (has_checks(t) || tests->may_load_mutant)
        add_to_tests(t, tests);
    if (!has_tests)
        *error = (run_error){
            "found no tests",
            format("Name test files with `--test PATH`, or give any test command after `--`.\n%s%s",
                   tests->other_choices ? tests->other_choices : "",
                   tests->other_choices ? ".\n" : ""),
            .is_in_tests = true};
    return has_tests;
}

bool add_possible_tests(const run_setting *run, test_suite *tests, run_error *error) {
    run_setting *setting = NEW(run_setting);
    *setting = *run;
    setting->tests.files = (name_list){0};
    setting->tests.are_tentative = true;
    triage t = {tests->project, tests->runners[0], .caps = unmutated_caps(&run->options),
                .may_be_silent = tests->language && tests->language->scheme};
    for (size_t i = 0; i < tests->files.count; i++)
        PUSH(setting->tests.files, tests->files.items[i]);
    for (size_t i = 0; i < tests->possible.count; i++) {
        PUSH(setting->tests.files, tests->possible.items[i]);
        PUSH(t.all, (possible_test){.path = tests->possible.items[i]});
    }
    try_all(&t, setting, tests->files);
    bool has_tests = take_results(&t, setting, tests, error);
    if (has_tests)
        tests->opened = t.fastest_state;
    else if (t.fastest_state)
        t.fastest->close(t.fastest_state);
    return has_tests;
}
