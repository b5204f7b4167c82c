#include "run/judging.h"

#include <fnmatch.h>

#include "run/baseline.h"
#include "run/basis.h"
#include "run/crew.h"
#include "run/progress.h"
#include "run/schedule.h"

typedef struct {
    const entrant *entrant;
    const char *basis;
    mutant_status earlier_status;
    const test_identity *earlier_killer;
    bool has_moved;
} job;

typedef ARRAY(job) job_list;

typedef enum { UNCHECKED, LOADED, NOT_LOADED } loading;

typedef struct {
    const docket *docket;
    run_setting *setting;
    chain *chain;
    job_list reused, open;  /* the open ones are the setting's subjects */
    loading *loadings;      /* for each file */
    ARRAY(size_t) to_plant; /* files */
    pthread_mutex_t lock;   /* for the ending */
    run_ending ending;
} court;

static const file_results *file_of(const court *c, const job *job) {
    return &c->docket->roster->results.files.items[job->entrant->file];
}

static const result *mutant_of(const court *c, const job *job) {
    return &file_of(c, job)->mutants.items[job->entrant->place];
}

static void sort_jobs(court *c) {
    const docket *d = c->docket;
    groundwork *groundwork = start_groundwork(d->project, c->setting, d->request);
    for (size_t i = 0; i < d->roster->entrants.count; i++) {
        const entrant *next = &d->roster->entrants.items[i];
        job job = {.entrant = next, .basis = basis_of(groundwork, &next->subject)};
        stored_verdict earlier;
        bool is_known = !d->request->is_fresh &&
                        load_verdict(d->store, mutant_of(c, &job)->record.id, &earlier);
        if (is_known) {
            job.earlier_status = earlier.verdict.status;
            job.earlier_killer = earlier.verdict.killed_by.items;
        }
        basis_change change = is_known ? compare_bases(earlier.basis, job.basis) : BASIS_CHANGED;
        job.has_moved = change == BASIS_MOVED;
        if (change != BASIS_CHANGED) {
            PUSH(c->reused, job);
        } else {
            PUSH(c->open, job);
            PUSH(c->setting->subjects, next->subject);
        }
    }
}

/* Ends the run unless the trial came to a verdict. */
static bool is_verdict(court *c, bool is_judged, const verdict *verdict) {
    if (is_judged && verdict->status != MUTANT_PENDING)
        return true;
    pthread_mutex_lock(&c->lock);
    c->ending = ending_for(c->setting, verdict);
    pthread_mutex_unlock(&c->lock);
    return false;
}

/* ---- Planted failures -------------------------------------------------------------------- */

static bool plant_in(court *c, size_t worker, size_t file) {
    verdict verdict;
    const char *path = c->docket->roster->sources.items[file]->name;
    if (!is_verdict(c, judge_planted(c->chain, worker, path, &verdict), &verdict))
        return false;
    c->loadings[file] = verdict.status == MUTANT_SURVIVED ? NOT_LOADED : LOADED;
    return true;
}

static bool plant(void *context, size_t worker, size_t item) {
    court *c = context;
    return plant_in(c, worker, c->to_plant.items[item]);
}

/* A shard or a sample may happen to hold only mutants of unloaded files, so the others count too.
 */
static bool loads_any_file(court *c) {
    size_t count = c->docket->roster->sources.count;
    for (size_t i = 0; i < c->reused.count; i++)
        if (c->reused.items[i].earlier_status != MUTANT_NO_COVERAGE)
            return true;
    for (size_t i = 0; i < count; i++)
        if (c->loadings[i] == LOADED)
            return true;
    for (size_t i = 0; i < count; i++)
        if (c->loadings[i] == UNCHECKED && (!plant_in(c, 0, i) || c->loadings[i] == LOADED))
            return true;
    return false;
}

static void check_loading(court *c) {
    const roster *roster = c->docket->roster;
    c->loadings = NEW_ARRAY(loading, roster->sources.count);
    for (size_t i = 0; i < c->open.count; i++)
        if (i == 0 || c->open.items[i].entrant->file != c->open.items[i - 1].entrant->file)
            PUSH(c->to_plant, c->open.items[i].entrant->file);
    show_stage("Checking that the tests load each file");
    share_out(plant, c, c->to_plant.count, c->setting->workers);
    if (c->ending.kind != RUN_FINISHED || loads_any_file(c))
        return;
    c->ending = (run_ending){
        .kind = RUN_CANNOT_JUDGE,
        .problem = format("the tests never load %s: they still pass with a failure planted in it",
                          roster->sources.count > 1 ? "any file that is to be mutated"
                                                    : roster->results.files.items[0].path),
        .details =
            has_own_path(c->setting->snapshot)
                ? "Perhaps they load an installed copy, or the command hides their exit status.\n"
                : "They run in a copy of the project. Perhaps they load an installed copy or an "
                  "absolute path instead,\nor the command hides their exit status.\n"};
}

/* ---- Verdicts ---------------------------------------------------------------------------- */

/* A check that was known by its line is now known only by its file. */
static void forget_lines(store *store, uint64_t id, const char *basis) {
    stored_verdict moved;
    load_verdict(store, id, &moved);
    test_list *killers = &moved.verdict.killed_by;
    for (size_t i = 0; i < killers->count; i++)
        if (fnmatch("*:*[0-9]", killers->items[i].name, 0) == 0)
            killers->items[i].name = "";
    moved.verdict.reached_by.count = 0;
    moved.basis = basis;
    save_verdict(store, id, &moved);
}

static bool open_session(court *c, test_list tests, census *reused) {
    store *store = c->docket->store;
    sx_error error;
    begin_changes(store);
    save_run(store, c->docket->run);
    save_tests(store, tests);
    for (const job *job = c->reused.items; job && job < c->reused.items + c->reused.count; job++) {
        if (job->has_moved)
            forget_lines(store, mutant_of(c, job)->record.id, job->basis);
        reuse_verdict(store, mutant_of(c, job)->record.id);
        reused->of[job->earlier_status]++;
        if (job->earlier_status == MUTANT_SURVIVED && c->docket->request->shows_survivors)
            show_survivor(file_of(c, job), mutant_of(c, job));
    }
    commit_changes(store);
    return is_sound(store->db, &error);
}

static void hold_trials(court *c) {
    verdict unmutated;
    sx_error error;
    double start = seconds_now();
    c->ending = check_unmutated(c->chain, c->setting, &unmutated);
    if (c->ending.kind == RUN_FINISHED)
        check_loading(c);
    schedule schedule = {.shows_survivors = c->docket->request->shows_survivors};
    if (c->ending.kind != RUN_FINISHED || !open_session(c, unmutated.reached_by, &schedule.reused))
        return;
    for (size_t i = 0; i < c->open.count; i++) {
        const job *job = &c->open.items[i];
        PUSH(schedule.mutants,
             (scheduled_mutant){&c->setting->subjects.items[i], file_of(c, job), mutant_of(c, job),
                                job->basis, job->earlier_killer,
                                c->loadings[job->entrant->file] == LOADED});
    }
    const char *work;
    c->ending = judge_mutants(&schedule, c->chain, c->setting, c->docket->store, &work);
    if (c->ending.kind == RUN_FINISHED && is_sound(c->docket->store->db, &error))
        note("judged %zu mutant%s in %.1f s%s, reused %zu", c->open.count,
             c->open.count == 1 ? "" : "s", seconds_now() - start,
             *work ? format(" (%s)", work) : "", c->reused.count);
}

run_ending judge_roster(const docket *docket, run_setting *setting) {
    const run_request *request = docket->request;
    court c = {.docket = docket, .setting = setting, .lock = PTHREAD_MUTEX_INITIALIZER};
    bool has_mutants = docket->roster->entrants.count > 0;
    if (!has_mutants) {
        save_run(docket->store, docket->run);
        return c.ending;
    }
    if (!setting->command && setting->tests.count == 0)
        return (run_ending){.kind = RUN_CANNOT_JUDGE,
                            .problem = "found no tests",
                            .details =
                                "Name Racket test files with `--test PATH`, or give any test "
                                "command after `--`.\n"};
    sort_jobs(&c);
    c.chain = start_chain(setting, request->runners, request->caps, request->patience);
    hold_trials(&c);
    close_chain(c.chain);
    return c.ending;
}
