#include "scheme/attempt.h"

bool is_running(const attempt *a) { return a->worker->server.process && !a->t->error->message; }

bool prepare_again(const attempt *a) {
    return workspace_prepare(a->t->workspace, a->t->trial->path, a->t->trial->text, a->t->error);
}

void add_outcome(attempt *a, const listener *heard, double start, const bool *opened) {
    verdict *verdict = a->t->verdict;
    add_trace(verdict, a->t->setting->tests.project, heard->file, opened);
    PUSH(verdict->costs, (file_cost){heard->file, seconds_now() - start});
    put_text(&a->log, heard->log);
    if (verdict->status == MUTANT_SURVIVED)
        verdict->status = heard->status;
}

bool is_coverage_unknown(const attempt *a, const test_profile *profile) {
    return profile->is_unsteady || profile->starts_programs ||
           has_name(a->t->trial->unsteady, profile->path);
}

/* Sets the listener to start at a checkpoint before the mutant's site or region, if it can. */
static bool resume_before(attempt *a, size_t file, bool compares, listener *heard) {
    size_t site = compares ? a->switched.region : a->switched.site;
    const test_profile *profile = &a->project->profiles[file];
    const checkpoint *start =
        site != NO_SITE && profile->sites[site].is_reached && !is_coverage_unknown(a, profile)
            ? checkpoint_before(a->worker, a->t, a->project, file, profile->sites[site].rank)
            : NULL;
    if (!start || (compares && !start->can_compare))
        return false;
    heard->server = start->process;
    heard->running = start->test;
    heard->times = start->times;
    heard->output = start->output;
    return true;
}

typedef struct {
    const char *file;
    test_list differs_in;
    bool is_same, is_incomparable, is_too_late, has_load_error;
} findings;

static void take_finding(void *context, const char *test, const char *word, const char *detail) {
    (void)detail;
    findings *found = context;
    test_identity where = {found->file, test ? test : ""};
    if (strcmp(word, "differs") == 0 && !has_test(found->differs_in, where))
        PUSH(found->differs_in, where);
    found->is_same |= strcmp(word, "same") == 0;
    found->is_incomparable |= strcmp(word, "incomparable") == 0;
    found->is_too_late |= strcmp(word, "too-late") == 0;
    found->has_load_error |= strcmp(word, "load-error") == 0;
}

typedef enum { COMPARED, SWITCHED, FROM_START } manner;

/* Returns false if it cannot be run so. Evaluating the original too takes time and has no other
 * effect, so only a passed cap needs a run without that. */
static bool run_in_manner(attempt *a, size_t file, manner how, listener *heard, findings *found) {
    cold_trial *t = a->t;
    test_profile *profile = &a->project->profiles[file];
    *found = (findings){.file = profile->path};
    *heard = (listener){profile->path, &profile->times, .output = &profile->output,
                        .on_line = take_finding, found};
    if (how != FROM_START && !resume_before(a, file, how == COMPARED, heard))
        return false;
    const char *stop =
        t->trial->path && !t->setting->options.wants_matrix ? "(stop-at-failure)" : "";
    const char *steps =
        how == FROM_START
            ? run_step(t, profile->path)
            : format("(switch %zu %zu %s)%s", a->switched.site,
                     (size_t)(t->trial->mutant - t->setting->mutants.items),
                     how == COMPARED ? format("%zu", a->switched.region) : "#f",
                     t->setting->options.caps.seconds == 0 ? "(watch-for-loops)" : "");
    size_t killers = t->verdict->killed_by.count;
    if (!is_running(a) || !ask_for_fork(&a->worker->server, t, format("%s%s", stop, steps), heard))
        return false;
    bool stands = !found->is_too_late && (how != COMPARED || heard->status == MUTANT_SURVIVED ||
                                          heard->status == MUTANT_KILLED || heard->is_looping);
    t->verdict->killed_by.count = stands ? t->verdict->killed_by.count : killers;
    return stands;
}

static void add_findings(attempt *a, const findings *found) {
    for (size_t i = 0; i < found->differs_in.count; i++)
        PUSH(a->t->verdict->differs_in, found->differs_in.items[i]);
    a->is_value_unknown |= found->is_incomparable || !found->is_same;
}

void run_file(attempt *a, size_t file) {
    const test_profile *profile = &a->project->profiles[file];
    size_t first_input = a->t->verdict->inputs.count;
    double start = seconds_now();
    listener heard;
    findings found;
    for (manner how = COMPARED; !run_in_manner(a, file, how, &heard, &found); how++)
        if (!is_running(a) || (heard.log.bytes && !prepare_again(a)))
            return;
    add_outcome(a, &heard, start,
                profile->opens ? take_opened(a->t->setting->tests.project, a->t->verdict->inputs,
                                             first_input, profile->opens)
                               : NULL);
    add_findings(a, &found);
    bool is_known_to_expand =
        a->switched.site != NO_SITE && a->project->tried.is_expanded[a->switched.site];
    a->has_load_error |=
        !is_known_to_expand && heard.status == MUTANT_KILLED && found.has_load_error;
}
