/* The two runners whose workers fork for each test file. Under `fork` the child loads the mutant
 * from the disk. `schemata` turns its switch on at a checkpoint, and judges one without as `fork`
 * does. */
#include <stdlib.h>

#include "scheme/attempt.h"

/* The first unmutated trials are recorded. Later ones are controls, and have no switches. */
enum { RECORDED_TRIALS = 3 };

typedef struct {
    switched_project project;
    scheme_worker *workers;
    size_t worker_count;
    pthread_mutex_t lock; /* This guards the count, and the profiles until a trial has a path. */
    size_t recordings;
} runner_state;

/* ---- Without a mutant -------------------------------------------------------------------- */

static void record_file(attempt *a, test_profile *profile, bool is_first) {
    runner_state *state = a->t->state;
    switched_project *project = a->project;
    listener heard = {profile->path, &profile->times, .output = &profile->output};
    test_profile recorded;
    double start = seconds_now();
    if (!record_profile(&a->worker->server, a->t, &project->plan, is_first ? &project->tried : NULL,
                        &heard, &recorded))
        return;
    add_outcome(a, &heard, start, recorded.opens);
    pthread_mutex_lock(&state->lock);
    if (heard.status == MUTANT_SURVIVED)
        merge_profile(profile, &recorded, project->plan.site_count);
    if (profile->is_unsteady)
        PUSH(a->t->verdict->unsteady, (test_identity){profile->path, ""});
    if (is_first)
        project->megabytes = a->t->verdict->peak_megabytes;
    pthread_mutex_unlock(&state->lock);
}

/* Gives how many were recorded before, or RECORDED_TRIALS if this one is not to be. */
static size_t take_recording(runner_state *state, const trial *trial) {
    pthread_mutex_lock(&state->lock);
    size_t before = trial->path ? RECORDED_TRIALS : state->recordings;
    state->recordings = before + (before < RECORDED_TRIALS);
    pthread_mutex_unlock(&state->lock);
    return before;
}

/* ---- With a mutant ----------------------------------------------------------------------- */

static bool may_notice(const attempt *a, const test_profile *profile) {
    const trial *trial = a->t->trial;
    const project_file *file =
        trial->path ? file_at(a->t->setting->tests.project, trial->path) : NULL;
    if (!file || is_coverage_unknown(a, profile))
        return true;
    if (a->switched.site != NO_SITE)
        return profile->sites[a->switched.site].is_reached;
    if (a->switched.macro != NO_SITE)
        return profile->sites[a->switched.macro].is_used;
    return !profile->opens || profile->opens[file->number];
}

typedef struct {
    size_t file;
    double cost;
} turn;

typedef ARRAY(turn) turn_list;

static int cheapest_first(const void *left, const void *right) {
    const turn *a = left, *b = right;
    return a->cost != b->cost ? (a->cost < b->cost ? -1 : 1) : compare_sizes(&a->file, &b->file);
}

/* The earlier killer comes first, and then the files with most reaching tests for least work. */
static turn_list choose_files(attempt *a) {
    const mutant *mutant = a->t->trial->mutant;
    test_list *reaching = &a->t->verdict->reached_by;
    turn_list turns = {0};
    for (size_t i = 0; i < a->t->setting->tests.files.count; i++) {
        const test_profile *profile = &a->project->profiles[i];
        if (!may_notice(a, profile))
            continue;
        double cost = profile->seconds;
        if (a->switched.site != NO_SITE) {
            size_t before = reaching->count;
            add_tests_reaching(profile, a->switched.site, reaching);
            cost = (cost - profile->sites[a->switched.site].seconds) /
                   (double)(reaching->count - before);
        }
        if (mutant && mutant->earlier_killer &&
            !strcmp(mutant->earlier_killer->file, profile->path))
            cost = -1;
        if (!mutant || !has_name(mutant->passed, profile->path))
            PUSH(turns, (turn){i, cost});
    }
    SORT(turns, cheapest_first);
    return turns;
}

static void settle_value(const attempt *a, bool has_run) {
    verdict *verdict = a->t->verdict;
    if (verdict->status != MUTANT_SURVIVED)
        verdict->differs_in = (test_list){0};
    else if (verdict->differs_in.count > 0)
        verdict->value = VALUE_DIFFERS;
    else if (has_run && !a->is_value_unknown)
        verdict->value = VALUE_SAME;
}

static void judge_change(attempt *a) {
    const trial *trial = a->t->trial;
    const switched_project *project = a->project;
    verdict *verdict = a->t->verdict;
    size_t number = trial->mutant ? (size_t)(trial->mutant - a->t->setting->mutants.items) : 0;
    if (trial->mutant && project->plan.site_count > 0 && !project->tried.is_unfit[number])
        a->switched = project->plan.mutants[number];
    if (a->switched.site == NO_SITE)
        verdict->runner = "fork";
    bool is_unused = a->switched.macro != NO_SITE;
    for (size_t i = 0; i < a->t->setting->tests.files.count; i++)
        is_unused = is_unused && !may_notice(a, &project->profiles[i]);
    if (is_unused)
        a->switched = NOT_SWITCHED;
    turn_list turns = choose_files(a);
    if (is_unused) /* One file that loads it shows whether it compiles. */
        turns.count = turns.count > 0;
    bool runs_all = !trial->path || a->t->setting->options.wants_matrix;
    for (size_t i = 0; i < turns.count && (runs_all || verdict->status == MUTANT_SURVIVED); i++)
        if (is_running(a) && (i == 0 || prepare_again(a)))
            run_file(a, turns.items[i].file);
    if (is_unused ? verdict->status == MUTANT_SURVIVED
                  : a->switched.site != NO_SITE && verdict->reached_by.count == 0)
        verdict->status = MUTANT_NO_COVERAGE;
    settle_value(a, turns.count > 0);
}

static bool run_tests(cold_trial *t) {
    runner_state *state = t->state;
    attempt a = {t, &state->project, &state->workers[t->worker], .switched = NOT_SWITCHED};
    if (!a.worker->server.process)
        *a.worker = (scheme_worker){0};
    if (!start_server(&a.worker->server, t))
        return !t->error->message;
    t->verdict->status = MUTANT_SURVIVED;
    size_t recorded = take_recording(state, t->trial);
    for (size_t i = 0; recorded < RECORDED_TRIALS && i < t->setting->tests.files.count; i++)
        if (is_running(&a))
            record_file(&a, &state->project.profiles[i], recorded == 0);
    if (recorded == RECORDED_TRIALS)
        judge_change(&a);
    if (!a.worker->server.process) {
        t->was_stopped = true;
        t->verdict->status = MUTANT_KILLED;
        return !t->error->message;
    }
    t->verdict->log = buffer_text(&a.log);
    if (a.has_load_error && t->trial->mutant)
        check_compiles(t);
    return !t->error->message;
}

static void *open_runner(const run_setting *setting, const char *name, switch_plan plan,
                         sx_error *error) {
    name_list files = setting->tests.files;
    runner_state *state = NEW(runner_state);
    *state = (runner_state){{plan,
                             {NEW_ARRAY(bool, plan.site_count), NEW_ARRAY(bool, plan.mutant_count)},
                             .profiles = NEW_ARRAY(test_profile, files.count)},
                            NEW_ARRAY(scheme_worker, setting->options.workers),
                            setting->options.workers,
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < files.count; i++)
        state->project.profiles[i].path = files.items[i];
    return install_worker(setting, error) ? open_cold(setting, name, run_tests, state) : NULL;
}

static void *open_schemata(const run_setting *setting, sx_error *error) {
    return open_runner(setting, "schemata", plan_switches(setting, NULL), error);
}

static void *open_fork(const run_setting *setting, sx_error *error) {
    return open_runner(setting, "fork", (switch_plan){0}, error);
}

static void close_runner(void *self) {
    runner_state *state = state_of_cold(self);
    for (size_t i = 0; i < state->worker_count; i++)
        stop_server(&state->workers[i].server);
    close_cold(self);
}

static const runner by_switch = {"schemata", open_schemata, judge_cold, close_runner, NULL};
static const runner by_fork = {"fork", open_fork, judge_cold, close_runner, NULL};

const runner *const scheme_runners[] = {&by_switch, &by_fork, &test_file_runner, NULL};
