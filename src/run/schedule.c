#include "run/schedule.h"

#include <math.h>
#include <stdatomic.h>
#include <unistd.h>

#include "report/colour.h"
#include "report/summary.h"
#include "run/baseline.h"
#include "run/crew.h"
#include "run/progress.h"

/* A control follows a row of so many kills. Each that passes doubles the row, so a strong suite
 * pays for few. Others follow the clock, so that an interrupted run loses little. */
enum { FIRST_SUSPICIOUS_ROW = 10, LEAST_SECONDS_BETWEEN_CONTROLS = 5, WORK_A_CONTROL = 30 };

typedef struct {
    mutant_status status;
    const char *runner; /* This is NULL if it needed no trial. */
    bool is_reusable, was_shown;
} outcome;

typedef struct {
    ARRAY(size_t) unconfirmed; /* These mutants were judged since the last control. */
    size_t kills_in_a_row, suspicious_row;
    double control_due;
} worker_state;

typedef struct {
    const schedule *schedule;
    chain *chain;
    const run_setting *setting;
    store *store;
    outcome *outcomes; /* There is one for each mutant. */
    worker_state *workers;
    atomic_size_t next_mutant;
    atomic_bool is_stopping;
    pthread_mutex_t lock; /* This guards the store and the two fields below. */
    run_ending ending;    /* Trouble that is not the tests' is kept here. */
    verdict *failed_control;
} scheduler;

void show_survivor(const file_results *file, const result *mutant) {
    result survivor = *mutant;
    buffer out = {0};
    survivor.status = MUTANT_SURVIVED;
    put_mutant(&out, file, &survivor, wants_colour(STDOUT_FILENO));
    print_above_progress(STDOUT_FILENO, buffer_text(&out));
}

static const char *first_line(sx_text log) {
    enum { LONGEST = 300 };
    const char *start = log.bytes + strspn(log.bytes, " \n");
    size_t length = strcspn(start, "\n");
    return length > 0 ? format("%.*s", length < LONGEST ? (int)length : LONGEST, start) : NULL;
}

static void record_verdict(scheduler *s, size_t number, verdict verdict) {
    const scheduled_mutant *mutant = &s->schedule->mutants.items[number];
    outcome *outcome = &s->outcomes[number];
    sx_error error;
    verdict.log = with_real_paths(s->setting->snapshot, verdict.log);
    stored_verdict stored = {
        verdict, verdict.status == MUTANT_COMPILE_ERROR ? first_line(verdict.log) : NULL,
        is_undetected(verdict.status) ? mutant->cache_key : ""};
    pthread_mutex_lock(&s->lock);
    save_verdict(s->store, mutant->result->record.id, &stored);
    s->is_stopping |= !is_sound(s->store->db, &error);
    pthread_mutex_unlock(&s->lock);
    advance_bar(verdict.status);
    bool is_shown = verdict.status == MUTANT_SURVIVED && s->schedule->shows_survivors;
    if (is_shown && !outcome->was_shown)
        show_survivor(mutant->file, mutant->result);
    *outcome = (typeof(*outcome)){verdict.status, verdict.runner, !verdict.is_for_this_run_only,
                                  is_shown || outcome->was_shown};
}

static void stop_with(scheduler *s, const verdict *failure) {
    pthread_mutex_lock(&s->lock);
    if (failure->status == MUTANT_PENDING)
        s->ending = ending_for(s->setting, failure);
    else
        s->failed_control = memcpy(NEW(verdict), failure, sizeof *failure);
    s->is_stopping = true;
    pthread_mutex_unlock(&s->lock);
}

static void confirm_verdicts(scheduler *s, worker_state *worker) {
    pthread_mutex_lock(&s->lock);
    begin_changes(s->store);
    for (size_t i = 0; i < worker->unconfirmed.count; i++) {
        const scheduled_mutant *mutant = &s->schedule->mutants.items[worker->unconfirmed.items[i]];
        if (s->outcomes[worker->unconfirmed.items[i]].is_reusable)
            save_cache_key(s->store, mutant->result->record.id, mutant->cache_key);
    }
    commit_changes(s->store);
    pthread_mutex_unlock(&s->lock);
    worker->unconfirmed.count = 0;
}

static void run_control(scheduler *s, size_t number) {
    worker_state *worker = &s->workers[number];
    verdict control = {0};
    if (!passes_control(s->chain, number, &control)) {
        stop_with(s, &control);
        return;
    }
    if (!s->is_stopping) /* After another worker's failure, a pass may be luck. */
        confirm_verdicts(s, worker);
    if (worker->kills_in_a_row >= worker->suspicious_row)
        worker->suspicious_row *= 2;
    worker->kills_in_a_row = 0;
    worker->control_due =
        seconds_now() + fmax(LEAST_SECONDS_BETWEEN_CONTROLS, WORK_A_CONTROL * control.seconds);
}

static void judge_mutant(scheduler *s, size_t worker, size_t number) {
    const scheduled_mutant *next = &s->schedule->mutants.items[number];
    if (!next->is_loaded) {
        record_verdict(s, number, (verdict){.status = MUTANT_NO_COVERAGE, .log = text_of("")});
        return;
    }
    const sx_source *source = next->mutant->source;
    buffer text = {0};
    put_edited(&text, source, whole_text(source), &next->mutant->edits);
    trial trial = {source->name, buffer_text(&text), next->mutant,
                   .earlier_killer = next->earlier_killer};
    verdict verdict;
    if (!judge_with_room(s->chain, s->setting, worker, trial, &verdict) ||
        verdict.status == MUTANT_PENDING) {
        stop_with(s, &verdict);
        return;
    }
    record_verdict(s, number, verdict);
    worker_state *state = &s->workers[worker];
    PUSH(state->unconfirmed, number);
    state->kills_in_a_row =
        verdict.status == MUTANT_SURVIVED ? 0 : state->kills_in_a_row + is_detected(verdict.status);
}

static bool work(void *context, size_t thread, size_t worker) {
    (void)thread;
    scheduler *s = context;
    worker_state *state = &s->workers[worker];
    *state = (worker_state){.suspicious_row = FIRST_SUSPICIOUS_ROW,
                            .control_due = seconds_now() + LEAST_SECONDS_BETWEEN_CONTROLS};
    for (size_t next; !s->is_stopping && (next = s->next_mutant++) < s->schedule->mutants.count;) {
        if (s->outcomes[next].status == MUTANT_PENDING)
            judge_mutant(s, worker, next);
        if (!s->is_stopping &&
            (state->kills_in_a_row >= state->suspicious_row || seconds_now() >= state->control_due))
            run_control(s, worker);
    }
    if (!s->is_stopping)
        run_control(s, worker);
    return true;
}

/* Returns how many verdicts there were since the last controls that passed. */
static size_t drop_unconfirmed(scheduler *s) {
    size_t dropped = 0;
    begin_changes(s->store);
    for (const worker_state *w = s->workers; w < s->workers + s->setting->workers; w++)
        for (size_t i = 0; i < w->unconfirmed.count; i++, dropped++) {
            s->outcomes[w->unconfirmed.items[i]].status = MUTANT_PENDING;
            drop_verdict(s->store,
                         s->schedule->mutants.items[w->unconfirmed.items[i]].result->record.id);
        }
    commit_changes(s->store);
    return dropped;
}

/* Judges each mutant that has no verdict, until a control fails. Then it says what was dropped. */
static const char *judge_remaining(scheduler *s) {
    census done = s->schedule->reused;
    for (size_t i = 0; i < s->schedule->mutants.count; i++)
        done.of[s->outcomes[i].status]++;
    show_bar(&done, done.of[MUTANT_PENDING]);
    s->next_mutant = 0;
    s->is_stopping = false;
    s->failed_control = NULL;
    share_out(work, s, s->setting->workers, s->setting->workers);
    hide_progress();
    if (!s->failed_control)
        return NULL;
    size_t dropped = drop_unconfirmed(s);
    return format("the %zu verdict%s since they last passed %s dropped", dropped,
                  dropped == 1 ? "" : "s", dropped == 1 ? "is" : "are");
}

static const char *work_of_runners(const scheduler *s) {
    buffer text = {0};
    for (size_t place = 0; runner_name(s->chain, place); place++) {
        const char *name = runner_name(s->chain, place);
        size_t count = 0;
        for (size_t i = 0; i < s->schedule->mutants.count; i++)
            count += s->outcomes[i].runner && strcmp(name, s->outcomes[i].runner) == 0;
        if (count > 0)
            put_format(&text, "%s%zu by %s", text.length > 0 ? ", " : "", count, name);
    }
    return buffer_text(&text).bytes;
}

run_ending judge_mutants(const schedule *schedule, chain *chain, const run_setting *setting,
                         store *store, const char **work) {
    scheduler s = {schedule,
                   chain,
                   setting,
                   store,
                   NEW_ARRAY(outcome, schedule->mutants.count),
                   NEW_ARRAY(worker_state, setting->workers),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *dropped = judge_remaining(&s);
    if (dropped && !s.ending.problem && !takes_turns(chain)) {
        verdict alone;
        if (judge_trial(chain, 0, (trial){0}, &alone) && alone.status == MUTANT_SURVIVED) {
            take_turns(chain,
                       format("the unmutated tests failed beside other trials, and %s", dropped));
            dropped = judge_remaining(&s);
        }
    }
    *work = work_of_runners(&s);
    return !dropped || s.ending.problem
               ? s.ending
               : cannot_judge(setting, format("the tests now fail without any mutant; %s", dropped),
                              s.failed_control);
}
