/* Hands the mutants' trials to the workers, and stores the verdicts as they arrive.
 *
 * A kill counts only if the unmutated tests still pass afterwards on the same worker. That trial is
 * the control. Until it passes, a kill is stored with no basis, so no later run reuses it. */
#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <sys/statvfs.h>

#include "os/pool.h"
#include "os/progress.h"
#include "report/formats.h"
#include "run/order.h"
#include "run/stages.h"
#include "run/time_notes.h"

/* A control follows a row of so many kills. Each that passes doubles the row, so a strong suite
 * pays for few. Others follow the clock, so that an interrupted run loses little. */
enum { FIRST_SUSPICIOUS_ROW = 10, LEAST_SECONDS_BETWEEN_CONTROLS = 5, WORK_A_CONTROL = 30 };

typedef struct {
    mutant_status status;
    const char *runner; /* This is NULL if it needed no trial. */
    const char *basis;  /* This is "" if no later run may reuse it. */
    bool was_shown, is_unconfirmed;
    bool is_reused; /* Its earlier verdict stands, as no test that changed reaches it. */
    bool is_compile_time;
} outcome;

typedef struct {
    ARRAY(size_t) unconfirmed; /* These mutants were judged since the last control. */
    size_t kills_in_a_row, suspicious_row;
    double control_due;
    verdict latest;
    run_error error; /* If this is in the tests, `latest` is that of the unmutated ones. */
} worker_state;

typedef struct {
    chain *chain;
    const run_setting *setting;
    schedule schedule;
    store *store;
    outcome *outcomes; /* There is one for each mutant. */
    worker_state *workers;
    atomic_size_t next_mutant;
    atomic_bool is_stopping;
    pthread_mutex_t store_lock;
    const size_t *order;
    double judging_start;
    forecast forecast; /* The store's lock guards these two. */
    spending spent;
} scheduler;

static void account_for_time(scheduler *s, const verdict *verdict) {
    const char *fastest = s->setting->tests.runners[0]->name;
    add_spending(&s->spent, verdict, verdict->runner && strcmp(verdict->runner, fastest) != 0);
    const char *estimate = advance_forecast(&s->forecast, seconds_now() - s->judging_start);
    if (estimate)
        note("%s", estimate);
}

static void note_greatest_cost(const scheduler *s) {
    const char *cost = greatest_cost(&s->spent, s->judging_start - s->schedule.start,
                                     seconds_now() - s->judging_start);
    if (cost)
        note("%s", cost);
}

static uint64_t id_of(const scheduler *s, size_t number) {
    return s->setting->mutants.items[number].result->record.id;
}

static bool record_verdict(scheduler *s, size_t number, verdict verdict, run_error *error) {
    const mutant *mutant = &s->setting->mutants.items[number];
    sx_error cause;
    verdict.log = with_real_paths(s->setting->snapshot, verdict.log);
    if (verdict.reason)
        verdict.reason =
            format("%.300s", with_real_paths(s->setting->snapshot, text_of(verdict.reason)).bytes);
    pthread_mutex_lock(&s->store_lock);
    bool is_reused = carry_over(s->schedule.bases, mutant, &verdict);
    const char *basis = basis_of(s->schedule.bases, mutant, &verdict);
    verdict.cache_key = is_undetected(verdict.status) ? basis : "";
    save_verdict(s->store, id_of(s, number), &verdict);
    bool is_stored = is_sound(s->store->db, &cause);
    account_for_time(s, &verdict);
    pthread_mutex_unlock(&s->store_lock);
    advance_bar(is_detected(verdict.status), is_undetected(verdict.status));
    bool was_shown = s->outcomes[number].was_shown;
    bool is_shown = verdict.status == MUTANT_SURVIVED && s->schedule.shows_survivors;
    if (is_shown && !was_shown)
        show_survivor(mutant->file, mutant->result);
    s->outcomes[number] = (outcome){verdict.status,
                                    is_reused ? NULL : verdict.runner,
                                    basis,
                                    is_shown || was_shown,
                                    .is_unconfirmed = verdict.runner != NULL,
                                    is_reused,
                                    verdict.is_compile_time && !is_reused};
    return is_stored || fail_run(error, &cause);
}

static bool run_control(scheduler *s, size_t number) {
    worker_state *worker = &s->workers[number];
    if (!s->is_stopping && !passes_control(s->chain, number, &worker->latest, &worker->error))
        return false;
    if (s->is_stopping) /* After another worker's failure, a pass may be luck. */
        return true;
    pthread_mutex_lock(&s->store_lock);
    begin_changes(s->store);
    for (size_t i = 0; i < worker->unconfirmed.count; i++) {
        size_t judged = worker->unconfirmed.items[i];
        s->outcomes[judged].is_unconfirmed = false;
        save_cache_key(s->store, id_of(s, judged), s->outcomes[judged].basis);
    }
    worker->unconfirmed.count = 0;
    commit_changes(s->store);
    pthread_mutex_unlock(&s->store_lock);
    worker->suspicious_row *= worker->kills_in_a_row >= worker->suspicious_row ? 2 : 1;
    worker->kills_in_a_row = 0;
    worker->control_due = seconds_now() + fmax(LEAST_SECONDS_BETWEEN_CONTROLS,
                                               WORK_A_CONTROL * worker->latest.seconds);
    return true;
}

static bool may_lack_room(const char *scratch, const verdict *verdict) {
    enum { LITTLE_ROOM = 1 << 20 };
    struct statvfs disk;
    return text_contains(verdict->log, "No space left on device") ||
           text_contains(verdict->log, "Disk quota exceeded") ||
           (statvfs(scratch, &disk) == 0 && disk.f_blocks > 0 &&
            disk.f_bavail * disk.f_frsize < LITTLE_ROOM);
}

/* The mutant itself may have filled the disk, or another worker's may have for a moment. So the
 * tests get a second trial if they still pass unmutated, and otherwise the run ends. */
static bool judge_with_room(scheduler *s, size_t worker, trial mutant, verdict *verdict,
                            run_error *error) {
    const char *scratch = s->setting->snapshot->scratch;
    if (!judge_trial(s->chain, worker, mutant, verdict, error))
        return false;
    if (is_undetected(verdict->status) || !may_lack_room(scratch, verdict))
        return true;
    if (judge_trial(s->chain, worker, (trial){0}, verdict, error) &&
        verdict->status == MUTANT_SURVIVED)
        return judge_trial(s->chain, worker, mutant, verdict, error);
    return fail_run(error,
                    &(sx_error){.file = folder_of(scratch),
                                .message = "this disk is too full for the tests to pass; make "
                                           "room, or set TMPDIR, and the same command goes on"});
}

static bool judge_mutant(scheduler *s, size_t worker, size_t number) {
    const mutant *next = &s->schedule.all.items[s->setting->mutants.items[number].number];
    worker_state *state = &s->workers[worker];
    if (has_name(s->schedule.unloaded, next->source->name))
        return record_verdict(s, number, (verdict){MUTANT_NO_COVERAGE, .log = text_of("")},
                              &state->error);
    sx_text text = text_with_edits(next->source, &next->result->record.edits);
    if (!judge_with_room(s, worker, (trial){next->source->name, text, .mutant = next},
                         &state->latest, &state->error))
        return false;
    mutant_status status = state->latest.status;
    PUSH(state->unconfirmed, number);
    state->kills_in_a_row =
        status == MUTANT_SURVIVED ? 0 : state->kills_in_a_row + is_detected(status);
    return record_verdict(s, number, state->latest, &state->error);
}

static bool is_control_due(const worker_state *state) {
    return state->kills_in_a_row >= state->suspicious_row || seconds_now() >= state->control_due;
}

/* Takes mutants until none is left, and ends with a control. Returns false on an error. */
static bool judge_share(scheduler *s, size_t worker) {
    for (size_t next; !s->is_stopping && (next = s->next_mutant++) < s->setting->mutants.count;) {
        next = s->order[next];
        if (s->outcomes[next].status == MUTANT_PENDING && !judge_mutant(s, worker, next))
            return false;
        if (is_control_due(&s->workers[worker]) && !run_control(s, worker))
            return false;
    }
    return run_control(s, worker);
}

static bool work(void *context, size_t thread, size_t worker) {
    (void)thread;
    scheduler *s = context;
    s->workers[worker].suspicious_row = FIRST_SUSPICIOUS_ROW;
    s->workers[worker].control_due = seconds_now() + LEAST_SECONDS_BETWEEN_CONTROLS;
    if (!judge_share(s, worker))
        s->is_stopping = true;
    return true;
}

/* Drops the verdicts since the last controls that passed, and says so. If trials have collided, an
 * earlier control may have passed by luck, so every kill goes. */
static const char *drop_unconfirmed(scheduler *s, bool have_collided) {
    size_t count = 0;
    begin_changes(s->store);
    for (size_t i = 0; i < s->setting->mutants.count; i++) {
        outcome *next = &s->outcomes[i];
        if (next->is_unconfirmed || (have_collided && is_detected(next->status))) {
            *next = (outcome){MUTANT_PENDING, .was_shown = next->was_shown};
            drop_verdict(s->store, id_of(s, i));
            count++;
        }
    }
    commit_changes(s->store);
    return format("the %zu verdict%s since they last passed %s dropped", count,
                  count == 1 ? "" : "s", count == 1 ? "is" : "are");
}

/* Judges each mutant that has no verdict. Returns a worker that failed, or NULL. */
static const worker_state *judge_remaining(scheduler *s) {
    size_t workers = s->setting->options.workers;
    status_counts counts = s->schedule.reused;
    for (size_t i = 0; i < s->setting->mutants.count; i++)
        counts.of[s->outcomes[i].status]++;
    show_mutant_bar((bar_counts){judged_in(&counts) + counts.of[MUTANT_PENDING], judged_in(&counts),
                                 detected_in(&counts), scored_in(&counts) - detected_in(&counts)});
    s->next_mutant = 0;
    s->is_stopping = false;
    s->workers = NEW_ARRAY(worker_state, workers);
    run_tasks(work, s, workers, workers);
    hide_progress();
    for (size_t i = 0; i < workers; i++)
        if (s->workers[i].error.message)
            return &s->workers[i];
    return NULL;
}

static void note_work(const scheduler *s) {
    size_t total = s->setting->mutants.count, reused = 0, compile_time = 0;
    for (size_t i = 0; i < total; i++) {
        reused += s->outcomes[i].is_reused;
        compile_time += s->outcomes[i].is_compile_time;
    }
    buffer work = {0};
    for (const runner *const *runner = s->setting->tests.runners; *runner; runner++) {
        size_t count = 0;
        for (size_t i = 0; i < total; i++)
            count += s->outcomes[i].runner && strcmp((*runner)->name, s->outcomes[i].runner) == 0;
        if (count > 0)
            put_format(&work, "%s%zu by %s", work.length > 0 ? ", " : " (", count, (*runner)->name);
    }
    note("judged %zu mutant%s in %.1f s%s%s, reused %" PRIu64, total - reused,
         total - reused == 1 ? "" : "s", seconds_now() - s->schedule.start,
         buffer_text(&work).bytes, work.length > 0 ? ")" : "",
         judged_in(&s->schedule.reused) + reused);
    if (compile_time > 0)
        note("%zu of those by fork %s in compile-time code", compile_time,
             compile_time == 1 ? "is" : "are");
}

bool judge_mutants(chain *chain, const run_setting *setting, schedule schedule, store *store,
                   run_error *error) {
    outcome *outcomes = NEW_ARRAY(outcome, setting->mutants.count);
    scheduler s = {chain, setting,  schedule,
                   store, outcomes, .store_lock = PTHREAD_MUTEX_INITIALIZER};
    sx_error cause;
    if (!is_sound(store->db, &cause))
        return fail_run(error, &cause);
    s.order = testing_order(setting->mutants);
    s.forecast.left = setting->mutants.count;
    s.judging_start = seconds_now();
    for (const worker_state *failed; (failed = judge_remaining(&s));) {
        *error = failed->error;
        if (!error->is_in_tests)
            return false;
        verdict alone;
        bool have_collided = !takes_turns(chain) &&
                             judge_trial(chain, 0, (trial){0}, &alone, error) &&
                             alone.status == MUTANT_SURVIVED;
        const char *dropped = drop_unconfirmed(&s, have_collided);
        if (!have_collided)
            return fail_tests(error, setting,
                              format("the tests now fail without any mutant; %s", dropped),
                              &failed->latest);
        take_turns(
            chain,
            "the unmutated tests failed beside other trials and the kills so far are dropped");
    }
    note_work(&s);
    note_greatest_cost(&s);
    return true;
}
