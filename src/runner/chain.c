#include "runner/chain.h"

#include <stdatomic.h>
#include <sys/param.h>

#include "base/error.h"
#include "os/progress.h"
#include "report/formats.h"
#include "runner/admission.h"

typedef struct {
    const runner *runner;
    pthread_mutex_t lock;
    enum { UNTRIED, READY, DROPPED } stage;
    void *state;
    trial_end first_end; /* These three are from its first trial, which is unmutated. */
    verdict unmutated;
    sx_error error;
    bool *needs_control; /* For each worker, it has judged a mutant since the last control. */
} chain_link;

struct chain {
    const run_setting *setting;
    caps unmutated_caps;
    ARRAY(chain_link) links;
    chain_link *last;
    admission admission;
    size_t resident_megabytes; /* A worker keeps this much between trials. */
    atomic_bool takes_turns;
    pthread_mutex_t notes_lock;
    name_list notes;
    size_t notes_shown;
    name_list unsteady; /* The lock of the notes guards these test files too. */
};

caps unmutated_caps(const trial_options *options) {
    caps caps = options->caps;
    if (caps.seconds == 0)
        caps.seconds = options->unmutated_seconds;
    if (caps.megabytes == 0 || caps.megabytes > options->megabytes)
        caps.megabytes = options->megabytes / MIN(options->workers, 2);
    return caps;
}

caps mutant_caps(const trial_options *options, const verdict *unmutated) {
    enum { MEMORY_FACTOR = 3, SPARE_MEGABYTES = 512 };
    caps caps = options->caps;
    if (caps.seconds == 0)
        caps.seconds = TIME_FACTOR * unmutated->seconds + TRIAL_SPARE_SECONDS;
    if (caps.megabytes == 0)
        caps.megabytes = MEMORY_FACTOR * unmutated->peak_megabytes + SPARE_MEGABYTES;
    return caps;
}

void close_chain(chain *chain) {
    for (const chain_link *link = chain->links.items; link <= chain->last; link++)
        if (link->state)
            link->runner->close(link->state);
}

/* Notes wait until some runner works, or they would distract from tests that simply fail. */
static void add_note(chain *chain, const char *text, bool shows_all) {
    pthread_mutex_lock(&chain->notes_lock);
    if (text && !has_name(chain->notes, text))
        PUSH(chain->notes, text);
    while (shows_all && chain->notes_shown < chain->notes.count)
        note("%s", chain->notes.items[chain->notes_shown++]);
    pthread_mutex_unlock(&chain->notes_lock);
}

static void note_fallback(chain *chain, const chain_link *link, const char *why) {
    add_note(chain, format("the `%s` runner falls back: %s", link->runner->name, why), false);
}

bool takes_turns(const chain *chain) { return chain->takes_turns; }

void take_turns(chain *chain, const char *why) {
    if (!atomic_exchange(&chain->takes_turns, true))
        add_note(chain, format("%s, so trials take turns", why), false);
}

static name_list unsteady_files(chain *chain, const char *another) {
    pthread_mutex_lock(&chain->notes_lock);
    if (another && !has_name(chain->unsteady, another))
        PUSH(chain->unsteady, another);
    name_list all = chain->unsteady;
    pthread_mutex_unlock(&chain->notes_lock);
    return all;
}

static void note_unsteady(chain *chain, test_identity test) {
    unsteady_files(chain, test.file);
    add_note(chain,
             format("%s is unsteady, as what it does varies from run to run. So its file runs for "
                    "every mutant, and kills only if it fails twice",
                    test_title(test)),
             false);
}

chain *start_chain(const run_setting *setting) {
    const trial_options *options = &setting->options;
    chain *made = NEW(chain);
    *made = (chain){
        setting, unmutated_caps(options),
        .admission = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, options->megabytes},
        .takes_turns = options->workers == 1, .notes_lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < setting->tests.files.count; i++) {
        const char *file = setting->tests.files.items[i];
        test_settings own = settings_of(&setting->tests, file);
        if (own.takes_lock)
            take_turns(made, format("%s asks for a lock", file));
        if (own.is_unseeded)
            unsteady_files(made, file);
        if (own.is_unseeded && !own.needs_submodule)
            note_unsteady(made, (test_identity){file, ""});
    }
    for (const runner *const *next = setting->tests.runners; *next; next++)
        PUSH(made->links,
             (chain_link){*next, PTHREAD_MUTEX_INITIALIZER,
                          .state = next == setting->tests.runners ? setting->tests.opened : NULL,
                          .needs_control = NEW_ARRAY(bool, options->workers)});
    made->last = made->links.items + made->links.count - 1;
    return made;
}

void plan_memory(chain *chain, const verdict *unmutated) {
    size_t all = chain->setting->options.megabytes, workers = chain->setting->options.workers;
    chain->resident_megabytes = MIN(unmutated->peak_megabytes, all / workers);
    chain->admission.megabytes = all - workers * chain->resident_megabytes;
}

/* A trial on its way along the chain. */
typedef struct {
    chain *chain;
    size_t worker;
    trial trial;
    verdict *verdict;
    sx_error *error;
} request;

/* A test that varies may change what those after it find, so its whole file counts. */
static bool has_unsteady_killer(chain *chain, const verdict *verdict) {
    return verdict->killed_by.count > 0 &&
           has_name(unsteady_files(chain, NULL), verdict->killed_by.items[0].file);
}

/* A failure must recur if its test is unsteady, or if a signal broke off a call that was being
 * observed. */
static trial_end run_confirmed(request r, const chain_link *link) {
    enum { MOST_ATTEMPTS = 3 };
    for (int attempt = 1;; attempt++) {
        *r.verdict = (verdict){0};
        *r.error = (sx_error){0};
        r.trial.unsteady = unsteady_files(r.chain, NULL);
        trial_end end = link->runner->judge(link->state, r.worker, &r.trial, r.verdict, r.error);
        for (size_t i = 0; i < r.verdict->unsteady.count; i++)
            note_unsteady(r.chain, r.verdict->unsteady.items[i]);
        bool is_doubtful =
            (r.verdict->was_interrupted && r.verdict->status == MUTANT_KILLED) ||
            (attempt == 1 && r.trial.path && has_unsteady_killer(r.chain, r.verdict));
        if (!is_doubtful || attempt == MOST_ATTEMPTS)
            return end;
    }
}

static trial_end run_admitted(request r, const chain_link *link, bool is_alone) {
    size_t growth =
        r.trial.caps.megabytes - MIN(r.trial.caps.megabytes, r.chain->resident_megabytes);
    admit_trial(&r.chain->admission, growth, is_alone);
    trial_end end = run_confirmed(r, link);
    release_trial(&r.chain->admission, growth);
    if (!r.trial.path)
        add_common_inputs(r.chain->setting->dependencies, r.verdict->inputs);
    r.verdict->log = r.verdict->log.bytes ? r.verdict->log : text_of("");
    r.verdict->runner = r.verdict->runner ? r.verdict->runner : link->runner->name;
    if (r.verdict->note)
        note_fallback(r.chain, link, r.verdict->note);
    return end;
}

/* A trial that failed with a shared socket may have met another there, so it runs again alone. */
static trial_end ask(request r, const chain_link *link, caps caps) {
    bool is_alone = r.chain->takes_turns;
    r.trial.caps = caps;
    trial_end end = run_admitted(r, link, is_alone);
    if (is_alone || !r.verdict->shares_socket)
        return end;
    if (!r.trial.path)
        take_turns(r.chain, "the tests use a fixed port or a server that they did not start");
    return !is_undetected(r.verdict->status) ? run_admitted(r, link, true) : end;
}

static bool open_link(chain *chain, chain_link *link, size_t worker) {
    request first = {chain, worker, {0}, &link->unmutated, &link->error};
    link->state = link->state ? link->runner->settle(link->state, chain->setting, &link->error)
                              : link->runner->open(chain->setting, &link->error);
    link->first_end = link->state ? ask(first, link, chain->unmutated_caps) : TRIAL_BROKEN;
    if (link->first_end == TRIAL_DECLINED ||
        (link->first_end == TRIAL_JUDGED && link->unmutated.status == MUTANT_SURVIVED))
        return true;
    if (link->unmutated.killed_by.count > 0 && link != chain->last)
        show_stage(format("%s fails; trying a slower runner",
                          test_title(link->unmutated.killed_by.items[0])));
    note_fallback(chain, link,
                  link->first_end == TRIAL_BROKEN ? error_text(&link->error)
                                                  : "the tests do not pass with it");
    return false;
}

/* Other workers that need the same runner wait while it is opened. */
static bool is_ready(request r, chain_link *link, bool *is_new) {
    pthread_mutex_lock(&link->lock);
    if ((*is_new = link->stage == UNTRIED))
        link->stage = open_link(r.chain, link, r.worker) ? READY : DROPPED;
    pthread_mutex_unlock(&link->lock);
    return link->stage == READY;
}

/* A mutant's caps derive from the unmutated trial of this runner, or of the next that took one. */
static trial_end ask_with_caps(request r, chain_link *link) {
    chain_link *model = link;
    while (!(is_ready(r, model, &(bool){0}) && model->first_end == TRIAL_JUDGED) &&
           model != r.chain->last)
        model++;
    caps caps = mutant_caps(&r.chain->setting->options, &model->unmutated);
    size_t most = r.chain->admission.megabytes + r.chain->resident_megabytes;
    if (caps.megabytes > most)
        add_note(r.chain, format("a trial gets %zu MB, as no more memory is free", most), false);
    trial_end end = ask(r, link, (typeof(caps)){caps.seconds, MIN(caps.megabytes, most)});
    r.verdict->is_for_this_run_only =
        caps.megabytes > most && r.verdict->status == MUTANT_OUT_OF_MEMORY;
    return end;
}

/* Asks each runner from this one on. An unmutated trial that opened a runner is not repeated. */
static bool judge_from(request r, chain_link *link, bool has_mutant_caps, run_error *error) {
    for (bool is_new; link <= r.chain->last; link++) {
        if (!is_ready(r, link, &is_new)) {
            if (r.trial.path || !has_spent_cap(&r.chain->setting->options, &link->unmutated))
                continue;
            *r.verdict = link->unmutated;
            return fail_tests(error, r.chain->setting, NULL, r.verdict);
        }
        trial_end end = link->first_end;
        if (has_mutant_caps)
            end = ask_with_caps(r, link);
        else if (is_new)
            *r.verdict = link->unmutated;
        else
            end = ask(r, link, r.chain->unmutated_caps);
        if (end == TRIAL_DECLINED)
            continue;
        add_note(r.chain, NULL, true);
        link->needs_control[r.worker] |= r.trial.mutant != NULL;
        return end == TRIAL_JUDGED || fail_run(error, r.error);
    }
    *r.verdict = r.chain->last->unmutated;
    return r.chain->last->first_end == TRIAL_BROKEN
               ? fail_run(error, &r.chain->last->error)
               : fail_tests(error, r.chain->setting, NULL, r.verdict);
}

bool judge_trial(chain *chain, size_t worker, trial trial, verdict *verdict, run_error *error) {
    return judge_from((request){chain, worker, trial, verdict, &(sx_error){0}}, chain->links.items,
                      trial.path != NULL, error);
}

bool passes_control(chain *chain, size_t worker, verdict *verdict, run_error *error) {
    for (chain_link *link = chain->links.items; link <= chain->last; link++) {
        if (!link->needs_control[worker])
            continue;
        if (!judge_from((request){chain, worker, {0}, verdict, &(sx_error){0}}, link, true, error))
            return false;
        if (verdict->status != MUTANT_SURVIVED)
            return fail_tests(error, chain->setting, NULL, verdict);
        link->needs_control[worker] = false;
    }
    return true;
}

bool passes_on_retry(chain *chain) {
    request again = {chain, 0, {0}, &(verdict){0}, &(sx_error){0}};
    return ask(again, chain->last, chain->unmutated_caps) == TRIAL_JUDGED &&
           again.verdict->status == MUTANT_SURVIVED;
}
