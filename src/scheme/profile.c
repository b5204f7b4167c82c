#include "scheme/profile.h"

#include <stdlib.h>

#include "process/inputs.h"

typedef struct {
    test_profile *profile;
    const switch_plan *plan;
    expansions *tried;
    const test_list *finished; /* The first unmutated trial adds each test here as it ends. */
    size_t finished_before;
} recording;

static void note_reach(recording *r, const char *test, size_t site, double seconds) {
    site_use *use = &r->profile->sites[site];
    if (!use->is_reached) {
        *use = (site_use){true, false, r->profile->order.count, seconds, .tests_from = SIZE_MAX};
        PUSH(r->profile->order, site);
    }
    if (test)
        PUSH(use->tests, test);
    else if (use->tests_from == SIZE_MAX)
        use->tests_from = r->finished->count - r->finished_before;
}

static void take_line(void *context, const char *test, const char *word, const char *detail) {
    recording *r = context;
    char *rest;
    size_t number = strtoull(detail, &rest, 10);
    if (strcmp(word, "reach") == 0 && number < r->plan->site_count)
        note_reach(r, test, number, strtod(rest, NULL) / 1e6);
    else if (strcmp(word, "uses") == 0 && number < r->plan->site_count)
        r->profile->sites[number].is_used = true;
    else if (strcmp(word, "samples") == 0 && number < r->plan->site_count)
        r->profile->samples[number] = strtoull(rest, NULL, 10);
    else if (r->tried && strcmp(word, "expanded") == 0 && number < r->plan->site_count)
        r->tried->is_expanded[number] = true;
    else if (r->tried && strcmp(word, "unfit") == 0 && number < r->plan->mutant_count)
        r->tried->is_unfit[number] = true;
}

const char *sites_step(const cold_trial *t, const switch_plan *plan, const test_profile *profile,
                       const bool *is_chosen) {
    buffer out = {0};
    put_format(&out, "(%zu (", plan->site_count);
    for (size_t site = 0; profile->samples && site < plan->site_count; site++)
        if (profile->samples[site] > 0)
            put_format(&out, "(%zu %zu)", site, profile->samples[site]);
    put_byte(&out, ')');
    put_alternatives(&out, plan, is_chosen);
    put_string(&out, ")\n");
    const char *file = file_for_worker(t, "sites", buffer_text(&out));
    return file ? format("(sites %s)", file) : NULL;
}

static const char *recording_steps(const recording *r, const cold_trial *t) {
    if (r->plan->site_count == 0)
        return workspace_restore(t->workspace, t->error) ? "" : NULL;
    bool *is_untried = NEW_ARRAY(bool, r->plan->mutant_count);
    for (size_t i = 0; r->tried && i < r->plan->mutant_count; i++)
        is_untried[i] =
            r->plan->mutants[i].site != NO_SITE && !r->tried->is_expanded[r->plan->mutants[i].site];
    const char *sites = sites_step(t, r->plan, r->profile, is_untried);
    return sites && put_switches(r->plan, t->workspace, t->error) ? format("%s(record)", sites)
                                                                  : NULL;
}

bool record_profile(scheme_server *server, cold_trial *t, const switch_plan *plan,
                    expansions *tried, listener *heard, test_profile *recorded) {
    *recorded = (test_profile){heard->file, .sites = NEW_ARRAY(site_use, plan->site_count),
                               .samples = NEW_ARRAY(size_t, plan->site_count)};
    const test_list *finished = &t->verdict->reached_by;
    recording *r = NEW(recording);
    *r = (recording){recorded, plan, tried, finished, finished->count};
    const char *steps = recording_steps(r, t);
    size_t first_input = t->verdict->inputs.count;
    double start = seconds_now();
    heard->on_line = take_line;
    heard->context = r;
    if (!steps || !ask_for_fork(server, t, format("%s%s", steps, run_step(t, heard->file)), heard))
        return false;
    recorded->seconds = seconds_now() - start;
    for (size_t i = first_input; plan->site_count > 0 && i < t->verdict->inputs.count; i++)
        recorded->starts_programs |= t->verdict->inputs.items[i][0] == INPUT_ALL_VARIABLES;
    recorded->opens =
        recorded->starts_programs
            ? NULL
            : take_opened(t->setting->tests.project, t->verdict->inputs, first_input, NULL);
    for (size_t i = r->finished_before; i < finished->count; i++)
        PUSH(recorded->tests, finished->items[i].name);
    return true;
}

void merge_profile(test_profile *known, const test_profile *recorded, size_t site_count) {
    if (!known->is_known) {
        test_profile first = *recorded;
        first.times = known->times;
        first.output = known->output;
        *known = first;
        known->is_known = true;
        return;
    }
    for (size_t site = 0; site < site_count; site++) {
        known->is_unsteady |= known->sites[site].is_reached != recorded->sites[site].is_reached ||
                              known->sites[site].is_used != recorded->sites[site].is_used;
        known->sites[site].seconds = recorded->sites[site].seconds;
    }
    known->seconds = recorded->seconds;
}

void add_tests_reaching(const test_profile *profile, size_t site, test_list *tests) {
    const site_use *use = &profile->sites[site];
    size_t before = tests->count, from = use->is_reached ? use->tests_from : 0;
    for (size_t i = 0, k = 0; i < profile->tests.count; i++) {
        bool is_own =
            k < use->tests.count && strcmp(use->tests.items[k], profile->tests.items[i]) == 0;
        k += is_own;
        if (is_own || i >= from)
            PUSH(*tests, (test_identity){profile->path, profile->tests.items[i]});
    }
    if (tests->count == before)
        PUSH(*tests, (test_identity){profile->path, ""});
}

/* A file is opened under its own name, and under that of any link to it. */
static bool mark_opened(const project *project, const char *seen, bool *opened) {
    const snapshot *snapshot = project->snapshot;
    const char *path = path_within(snapshot->root, with_real_paths(snapshot, text_of(seen)).bytes);
    const char *names[] = {
        path, path ? real_path_within(snapshot->copy, path_in(snapshot->copy, path)) : NULL};
    bool is_code = false;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const project_file *file = names[i] ? file_at(project, names[i]) : NULL;
        if (file)
            opened[file->number] = true;
        is_code |= file && file->outline;
    }
    return is_code;
}

const bool *take_opened(const project *project, name_list inputs, size_t first, const bool *known) {
    bool *opened = NEW_ARRAY(bool, project->files.count);
    for (size_t i = 0; known && i < project->files.count; i++)
        opened[i] = known[i];
    for (size_t i = first; i < inputs.count; i++)
        if (inputs.items[i][0] == INPUT_UNKNOWN)
            return NULL;
    for (size_t i = first; i < inputs.count; i++) {
        const char *input = inputs.items[i];
        if ((input[0] == INPUT_FILE || input[0] == INPUT_SOURCE) &&
            mark_opened(project, input + 1, opened))
            inputs.items[i] = format("%c%s", INPUT_SOURCE, input + 1);
    }
    return opened;
}

void add_trace(verdict *verdict, const project *project, const char *path, const bool *opened) {
    buffer files = {0};
    PUSH(verdict->ran, path);
    for (size_t i = 0; opened && i < project->files.count; i++)
        if (opened[i])
            put_format(&files, "(%s . \"\")",
                       sx_write(sx_bytes(text_of(project->files.items[i]->path)), SX_RACKET).bytes);
    if (opened)
        PUSH(verdict->traces, (trace){path, format("(%s)", buffer_text(&files).bytes)});
}
