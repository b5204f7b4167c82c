#include "run/chain.h"

#include <stdatomic.h>
#include <uv.h>

#include "run/progress.h"

typedef struct {
    const runner *runner;
    pthread_mutex_t lock;
    enum { UNTRIED, READY, DROPPED } stage;
    void *state;
    bool has_unmutated; /* it may decline that trial */
    verdict unmutated;
    atomic_size_t mutants_judged;
} chain_link;

struct chain {
    const run_setting *setting;
    caps set_caps, unmutated_caps;
    chain_link *links;
    size_t last;
    pthread_mutex_t notes_lock;
    name_list notes;
    size_t notes_shown;
};

static size_t place_of(const chain *chain, const char *name, size_t otherwise) {
    for (size_t i = 0; name && i <= chain->last; i++)
        if (strcmp(chain->links[i].runner->name, name) == 0)
            return i;
    return otherwise;
}

chain *start_chain(const run_setting *setting, runner_list runners, caps caps, double patience) {
    chain *made = NEW(chain);
    *made = (chain){setting,
                    caps,
                    caps,
                    NEW_ARRAY(chain_link, runners.count),
                    runners.count - 1,
                    .notes_lock = PTHREAD_MUTEX_INITIALIZER};
    if (caps.seconds == 0)
        made->unmutated_caps.seconds = patience;
    if (caps.megabytes == 0)
        made->unmutated_caps.megabytes = (uv_get_total_memory() >> 20) / 2;
    for (size_t i = 0; i < runners.count; i++)
        made->links[i] = (chain_link){runners.items[i], .lock = PTHREAD_MUTEX_INITIALIZER};
    return made;
}

static void add_note(chain *chain, size_t place, const char *why) {
    const char *text =
        format("the `%s` runner falls back: %s", chain->links[place].runner->name, why);
    pthread_mutex_lock(&chain->notes_lock);
    size_t i = 0;
    while (i < chain->notes.count && strcmp(chain->notes.items[i], text) != 0)
        i++;
    if (i == chain->notes.count)
        PUSH(chain->notes, text);
    pthread_mutex_unlock(&chain->notes_lock);
}

/* Only once some runner works, or they would distract from tests that simply fail. */
static void show_notes(chain *chain) {
    pthread_mutex_lock(&chain->notes_lock);
    while (chain->notes_shown < chain->notes.count)
        note("%s", chain->notes.items[chain->notes_shown++]);
    pthread_mutex_unlock(&chain->notes_lock);
}

static bool ask(chain *chain, size_t place, size_t worker, trial trial, caps caps,
                verdict *verdict) {
    trial.seconds = caps.seconds;
    trial.megabytes = caps.megabytes;
    *verdict = (typeof(*verdict)){0};
    bool has_judged =
        chain->links[place].runner->judge(chain->links[place].state, worker, &trial, verdict);
    if (!verdict->log.bytes)
        verdict->log = text_of("");
    if (verdict->note)
        add_note(chain, place, verdict->note);
    return has_judged;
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
    add_note(chain, place, why_not);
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

static caps caps_for(chain *chain, size_t place, size_t worker) {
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

static bool judge_at(chain *chain, size_t place, size_t worker, trial trial, verdict *verdict) {
    bool is_new;
    if (!is_ready(chain, place, worker, &is_new))
        return false;
    if (is_new && !trial.path) {
        *verdict = chain->links[place].unmutated;
        return chain->links[place].has_unmutated;
    }
    caps caps = trial.path ? caps_for(chain, place, worker) : chain->unmutated_caps;
    return ask(chain, place, worker, trial, caps, verdict);
}

bool judge_trial(chain *chain, size_t worker, trial trial, verdict *verdict) {
    for (size_t place = 0; place <= chain->last; place++) {
        if (!judge_at(chain, place, worker, trial, verdict))
            continue;
        show_notes(chain);
        if (trial.subject)
            chain->links[place_of(chain, verdict->runner, place)].mutants_judged++;
        return true;
    }
    *verdict = chain->links[chain->last].unmutated;
    return false;
}

bool retry_unmutated(chain *chain, verdict *verdict) {
    return chain->links[chain->last].state &&
           ask(chain, chain->last, 0, (trial){0}, chain->unmutated_caps, verdict);
}

const char *work_of_runners(const chain *chain) {
    buffer text = {0};
    for (size_t i = 0; i <= chain->last; i++)
        if (chain->links[i].mutants_judged > 0)
            put_format(&text, "%s%zu by %s", text.length > 0 ? ", " : "",
                       (size_t)chain->links[i].mutants_judged, chain->links[i].runner->name);
    return buffer_text(&text).bytes;
}

void close_chain(chain *chain) {
    for (size_t i = 0; i <= chain->last; i++)
        if (chain->links[i].state)
            chain->links[i].runner->close(chain->links[i].state);
}
