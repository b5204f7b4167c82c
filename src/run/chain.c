#include "run/chain.h"

#include <stdatomic.h>

#include "run/admission.h"
#include "run/progress.h"

typedef struct {
    const runner *runner;
    pthread_mutex_t lock;
    enum { UNTRIED, READY, DROPPED } stage;
    void *state;
    bool has_unmutated; /* it may decline that trial */
    verdict unmutated;
    bool *needs_control; /* For each worker, it has judged a mutant since the last control. */
} chain_link;

struct chain {
    const run_setting *setting;
    caps set_caps, unmutated_caps;
    chain_link *links;
    size_t last;
    admission admission;
    size_t resident_megabytes; /* A worker keeps this much between trials. */
    atomic_bool takes_turns;
    pthread_mutex_t notes_lock;
    name_list notes;
    size_t notes_shown;
};

chain *start_chain(const run_setting *setting, runner_list runners, caps caps, double patience) {
    chain *made = NEW(chain);
    *made = (chain){
        setting,
        caps,
        caps,
        NEW_ARRAY(chain_link, runners.count),
        runners.count - 1,
        {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .megabytes = setting->megabytes},
        .takes_turns = setting->workers == 1,
        .notes_lock = PTHREAD_MUTEX_INITIALIZER};
    if (caps.seconds == 0)
        made->unmutated_caps.seconds = patience;
    if (caps.megabytes == 0 || caps.megabytes > setting->megabytes)
        made->unmutated_caps.megabytes = setting->megabytes / (setting->workers > 1 ? 2 : 1);
    for (size_t i = 0; i < runners.count; i++)
        made->links[i] = (chain_link){runners.items[i], .lock = PTHREAD_MUTEX_INITIALIZER,
                                      .needs_control = NEW_ARRAY(bool, setting->workers)};
    return made;
}

static void add_note(chain *chain, const char *text) {
    pthread_mutex_lock(&chain->notes_lock);
    size_t i = 0;
    while (i < chain->notes.count && strcmp(chain->notes.items[i], text) != 0)
        i++;
    if (i == chain->notes.count)
        PUSH(chain->notes, text);
    pthread_mutex_unlock(&chain->notes_lock);
}

static void note_fallback(chain *chain, size_t place, const char *why) {
    add_note(chain,
             format("the `%s` runner falls back: %s", chain->links[place].runner->name, why));
}

bool takes_turns(const chain *chain) { return chain->takes_turns; }

void take_turns(chain *chain, const char *why) {
    if (!atomic_exchange(&chain->takes_turns, true))
        add_note(chain, format("%s, so trials take turns", why));
}

const char *runner_name(const chain *chain, size_t place) {
    return place <= chain->last ? chain->links[place].runner->name : NULL;
}

/* Only once some runner works, or they would distract from tests that simply fail. */
static void show_notes(chain *chain) {
    pthread_mutex_lock(&chain->notes_lock);
    while (chain->notes_shown < chain->notes.count)
        note("%s", chain->notes.items[chain->notes_shown++]);
    pthread_mutex_unlock(&chain->notes_lock);
}

static bool run_trial(chain *chain, size_t place, size_t worker, const trial *trial, bool is_alone,
                      verdict *verdict) {
    size_t resident = chain->resident_megabytes;
    size_t growth = trial->megabytes > resident ? trial->megabytes - resident : 0;
    *verdict = (typeof(*verdict)){0};
    admit_trial(&chain->admission, growth, is_alone);
    bool has_judged =
        chain->links[place].runner->judge(chain->links[place].state, worker, trial, verdict);
    release_trial(&chain->admission, growth);
    if (!verdict->log.bytes)
        verdict->log = text_of("");
    if (verdict->note)
        note_fallback(chain, place, verdict->note);
    return has_judged;
}

/* A trial that failed with a fixed port may have lost that port to another, so it runs again alone.
 */
static bool ask(chain *chain, size_t place, size_t worker, trial trial, caps caps,
                verdict *verdict) {
    trial.seconds = caps.seconds;
    trial.megabytes = caps.megabytes;
    bool is_alone = chain->takes_turns;
    bool has_judged = run_trial(chain, place, worker, &trial, is_alone, verdict);
    if (is_alone || !verdict->has_fixed_port)
        return has_judged;
    if (!trial.path)
        take_turns(chain, "the tests listen on a fixed port");
    return is_detected(verdict->status) ? run_trial(chain, place, worker, &trial, true, verdict)
                                        : has_judged;
}

static bool try_out(chain *chain, size_t place, size_t worker) {
    chain_link *link = &chain->links[place];
    const char *why_not = "the tests do not pass with it";
    link->state = link->runner->open(chain->setting, &why_not);
    link->unmutated = (verdict){.status = MUTANT_PENDING, .log = text_of(why_not)};
    link->has_unmutated = link->state && ask(chain, place, worker, (trial){0},
                                             chain->unmutated_caps, &link->unmutated);
    if (link->state && (!link->has_unmutated || link->unmutated.status == MUTANT_SURVIVED))
        return true;
    note_fallback(chain, place, why_not);
    return false;
}

/* Others that need the same runner wait. */
static bool is_ready(chain *chain, size_t place, size_t worker, bool *is_new) {
    chain_link *link = &chain->links[place];
    pthread_mutex_lock(&link->lock);
    if ((*is_new = link->stage == UNTRIED))
        link->stage = try_out(chain, place, worker) ? READY : DROPPED;
    pthread_mutex_unlock(&link->lock);
    return link->stage == READY;
}

void plan_memory(chain *chain, const verdict *unmutated) {
    size_t all = chain->setting->megabytes, workers = chain->setting->workers;
    size_t resident =
        unmutated->peak_megabytes < all / workers ? unmutated->peak_megabytes : all / workers;
    chain->resident_megabytes = resident;
    chain->admission.megabytes = all - workers * resident;
}

static caps wanted_caps(chain *chain, size_t place, size_t worker) {
    enum { TIME_FACTOR = 5, SPARE_SECONDS = 2, MEMORY_FACTOR = 3, SPARE_MEGABYTES = 512 };
    bool is_new;
    while (!(is_ready(chain, place, worker, &is_new) && chain->links[place].has_unmutated) &&
           place != chain->last)
        place++;
    const verdict *unmutated = &chain->links[place].unmutated;
    caps caps = chain->set_caps;
    if (caps.seconds == 0)
        caps.seconds = TIME_FACTOR * unmutated->seconds + SPARE_SECONDS;
    if (caps.megabytes == 0)
        caps.megabytes = MEMORY_FACTOR * unmutated->peak_megabytes + SPARE_MEGABYTES;
    return caps;
}

/* Runs a trial under a mutant's caps, within the memory that the machine has. */
static bool ask_with_caps(chain *chain, size_t place, size_t worker, trial trial,
                          verdict *verdict) {
    caps caps = wanted_caps(chain, place, worker);
    size_t most = chain->admission.megabytes + chain->resident_megabytes;
    bool is_lowered = caps.megabytes > most;
    if (is_lowered) {
        caps.megabytes = most;
        add_note(chain, format("a trial gets %zu MB, as no more memory is free", most));
    }
    bool has_judged = ask(chain, place, worker, trial, caps, verdict);
    verdict->is_for_this_run_only = is_lowered && verdict->status == MUTANT_OUT_OF_MEMORY;
    return has_judged;
}

static bool judge_at(chain *chain, size_t place, size_t worker, trial trial, verdict *verdict) {
    bool is_new;
    if (!is_ready(chain, place, worker, &is_new))
        return false;
    if (is_new && !trial.path) {
        *verdict = chain->links[place].unmutated;
        return chain->links[place].has_unmutated;
    }
    return trial.path ? ask_with_caps(chain, place, worker, trial, verdict)
                      : ask(chain, place, worker, trial, chain->unmutated_caps, verdict);
}

bool judge_trial(chain *chain, size_t worker, trial trial, verdict *verdict) {
    for (size_t place = 0; place <= chain->last; place++) {
        if (!judge_at(chain, place, worker, trial, verdict))
            continue;
        show_notes(chain);
        chain->links[place].needs_control[worker] |= trial.subject != NULL;
        verdict->runner = verdict->runner ? verdict->runner : chain->links[place].runner->name;
        return true;
    }
    *verdict = chain->links[chain->last].unmutated;
    return false;
}

/* A runner that now declines leaves the control to the next, as it would a mutant. */
static bool control_from(chain *chain, size_t place, size_t worker, verdict *verdict) {
    for (bool is_new; place <= chain->last; place++)
        if (is_ready(chain, place, worker, &is_new) &&
            ask_with_caps(chain, place, worker, (trial){0}, verdict))
            return verdict->status == MUTANT_SURVIVED;
    *verdict = chain->links[chain->last].unmutated;
    return false;
}

bool passes_control(chain *chain, size_t worker, verdict *verdict) {
    for (size_t place = 0; place <= chain->last; place++) {
        if (chain->links[place].needs_control[worker] &&
            !control_from(chain, place, worker, verdict))
            return false;
        chain->links[place].needs_control[worker] = false;
    }
    return true;
}

bool retry_unmutated(chain *chain, verdict *verdict) {
    return chain->links[chain->last].state &&
           ask(chain, chain->last, 0, (trial){0}, chain->unmutated_caps, verdict);
}

void close_chain(chain *chain) {
    for (size_t i = 0; i <= chain->last; i++)
        if (chain->links[i].state)
            chain->links[i].runner->close(chain->links[i].state);
}
