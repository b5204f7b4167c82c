/* Has a worker search for checks of SRFI 64 in each test file, and tries them there. */
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "confine/effect_filter.h"
#include "os/progress.h"
#include "runner/chain.h"
#include "scheme/profile.h"
#include "scheme/seeds.h"

enum { QUICK_TRIES = 1500, THOROUGH_TRIES = 30000 };

typedef struct {
    cold_trial t;
    scheme_server server;
    search_limits limits;
    bool *is_open; /* For each mutant, it is undetected and has no check yet. */
    proposal *found;
} search;

/* A file that takes checks, and the test file that runs it. */
typedef struct {
    const project_file *file;
    const char *test;
    const sx_node *last_check;
    double seconds; /* The test file takes this long. */
    name_list checks;
} host;

static double seconds_left(const search *s) {
    return s->limits.deadline > 0 ? s->limits.deadline - seconds_now() : INFINITY;
}

static bool can_go_on(const search *s) { return seconds_left(s) > 0 && !s->t.error->message; }

/* Gives MUTANT_PENDING if the deadline or the server's end cuts it short. */
static mutant_status run_fork(search *s, const host *h, const char *steps, double seconds,
                              listener *heard) {
    trial next = {h->file->path, .caps = unmutated_caps(&s->t.setting->options)};
    next.caps.seconds = fmin(fmin(next.caps.seconds, seconds), fmax(seconds_left(s), 0.001));
    s->t.trial = &next;
    s->t.verdict = NEW(verdict);
    *heard = (listener){h->test, .goes_by_summary = true};
    bool has_run =
        start_server(&s->server, &s->t) &&
        ask_for_fork(&s->server, &s->t, format("%s%s", steps, run_step(&s->t, h->test)), heard);
    s->t.trial = NULL;
    return has_run && can_go_on(s) ? heard->status : MUTANT_PENDING;
}

/* ---- Trying checks ----------------------------------------------------------------------- */

static size_t line_start(sx_text text, size_t offset) {
    while (offset > 0 && text.bytes[offset - 1] != '\n')
        offset--;
    return offset;
}

/* The checks follow the last one and any comment beside it, with its margin and its line end. */
static sx_edit edit_for(const host *h) {
    sx_text text = h->file->text;
    const char *margin = text.bytes + line_start(text, h->last_check->start);
    const char *after = text.bytes + h->last_check->end, *rest = after + strspn(after, " \t");
    size_t offset = (*rest == ';' ? rest + strcspn(rest, "\r\n") : after) - text.bytes;
    buffer added = {0};
    for (size_t i = 0; i < h->checks.count; i++)
        put_format(&added, "%s%.*s%s", text_contains(text, "\r\n") ? "\r\n" : "\n",
                   (int)strspn(margin, " \t"), margin, h->checks.items[i]);
    return (sx_edit){offset, offset, buffer_text(&added)};
}

/* Runs the host with its checks so far. A mutant in the host's own file gets both changes. */
static mutant_status try_checks(search *s, const host *h, const mutant *mutant) {
    bool is_in_host = mutant && strcmp(mutant->source->name, h->file->path) == 0;
    edit_list edits = {0};
    for (size_t i = 0; is_in_host && i < mutant->result->record.edits.count; i++)
        PUSH(edits, mutant->result->record.edits.items[i]);
    PUSH(edits, edit_for(h));
    join_edits(&edits);
    workspace *place = s->t.workspace;
    if (!workspace_prepare(place, h->file->path, text_with_edits(h->file->source, &edits),
                           s->t.error) ||
        (mutant && !is_in_host &&
         !workspace_put(place, mutant->source->name,
                        text_with_edits(mutant->source, &mutant->result->record.edits),
                        s->t.error)))
        return MUTANT_PENDING;
    return run_fork(s, h, "(stop-at-failure)", TIME_FACTOR * h->seconds + TRIAL_SPARE_SECONDS,
                    &(listener){0});
}

/* A check stays if the file passes twice with it, and then fails on a mutant that it names. */
static void try_witness(search *s, host *h, seed_list seeds, const char *line) {
    char *rest = string_of(text_of(line));
    size_t number = strtoull(strsep(&rest, "\t"), NULL, 10);
    char *mutants = strsep(&rest, "\t");
    const char *expected = strsep(&rest, "\t");
    name_list operands = {0};
    while (rest)
        PUSH(operands, strsep(&rest, "\t"));
    if (!expected || number >= seeds.count)
        return;
    suggestion made = {h->file->path,
                       .text = format(*expected ? "(test-equal %s %s)" : "(test-error #t%s %s)",
                                      expected, filled_seed(&seeds.items[number], operands))};
    PUSH(h->checks, made.text);
    bool is_steady = true;
    for (int round = 0; round < 2 && is_steady; round++)
        is_steady = try_checks(s, h, NULL) == MUTANT_SURVIVED;
    for (const char *word; is_steady && (word = strtok_r(mutants, " ", &mutants));) {
        size_t killed = strtoull(word, NULL, 10);
        const mutant *mutant = &s->t.setting->mutants.items[killed % s->t.setting->mutants.count];
        if (try_checks(s, h, mutant) != MUTANT_KILLED)
            continue;
        s->is_open[mutant - s->t.setting->mutants.items] = false;
        made.form = made.form ? made.form : string_of(mutant->result->record.form);
        PUSH(made.kills, mutant->result->record.id);
    }
    if (made.kills.count > 0)
        PUSH(s->found->checks, made);
    else
        h->checks.count--;
}

/* ---- Searching --------------------------------------------------------------------------- */

static insertion search_form(const host *h, seed_list seeds) {
    buffer form = {0};
    put_string(&form, " (sxmut-switch \"search\"");
    for (const seed *next = seeds.items; next < seeds.items + seeds.count; next++) {
        name_list holes = {0};
        put_string(&form, "\n((");
        for (size_t i = 0; i < next->literals.count; i++) {
            PUSH(holes, format("sxmut-hole-%zu", i));
            put_format(&form, "%s ", holes.items[i]);
        }
        put_format(&form, ") %s", filled_seed(next, holes));
        for (size_t i = 0; i < next->literals.count; i++)
            put_format(&form, " %s%s", next->literals.items[i][0] == '#' ? "'" : "",
                       next->literals.items[i]);
        put_byte(&form, ')');
    }
    put_byte(&form, ')');
    return (insertion){
        h->file->path, h->file->text, {h->last_check->end, h->last_check->end, buffer_text(&form)}};
}

static const char *search_steps(search *s, const switch_plan *plan, name_list constants,
                                double seconds) {
    const char *filter = file_for_worker(&s->t, "filter", effect_filter());
    const char *sites = sites_step(&s->t, plan, &(test_profile){0}, s->is_open);
    buffer out = {0};
    put_format(&out, "(%.0f %d %s (", seconds * 1e6,
               s->limits.deadline > 0 ? QUICK_TRIES : THOROUGH_TRIES, filter ? filter : "");
    for (size_t i = 0; i < plan->mutant_count; i++)
        if (s->is_open[i] && plan->mutants[i].site != NO_SITE)
            put_format(&out, "(%zu %zu)", i, plan->mutants[i].site);
    put_byte(&out, ')');
    for (size_t i = 0; i < constants.count; i++)
        put_format(&out, " %s", string_literal(constants.items[i]));
    put_string(&out, ")\n");
    const char *request = file_for_worker(&s->t, "search", buffer_text(&out));
    return filter && sites && request ? format("%s(search %s)", sites, request) : NULL;
}

static mutant_list open_mutants(const search *s) {
    mutant_list open = {0};
    for (size_t i = 0; i < s->t.setting->mutants.count; i++)
        if (s->is_open[i])
            PUSH(open, s->t.setting->mutants.items[i]);
    return open;
}

static void search_in(search *s, host *h, double seconds) {
    enum { SECONDS_TO_EXPAND = 30 };
    mutant_list open = open_mutants(s);
    double start = seconds_now();
    h->seconds = INFINITY;
    if (open.count == 0 || try_checks(s, h, NULL) != MUTANT_SURVIVED)
        return;
    h->seconds = seconds_now() - start;
    show_stage(format("Searching for checks to add to %s", h->file->path));
    seed_list seeds = seeds_for(h->file->source, h->last_check, open);
    insertion form = search_form(h, seeds);
    switch_plan plan = plan_switches(s->t.setting, &form);
    const char *steps = search_steps(s, &plan, constants_for(seeds, open), seconds);
    listener heard;
    if (!steps || !put_switches(&plan, s->t.workspace, s->t.error))
        return;
    double most_seconds = seconds + TIME_FACTOR * h->seconds + SECONDS_TO_EXPAND;
    if (is_detected(run_fork(s, h, steps, most_seconds, &heard)) && s->limits.deadline == 0)
        note("%s: the search ended early, as a call failed, hung or had an effect", h->file->path);
    name_list witnesses = details_of(&heard, "witness");
    show_stage(format("Trying the checks in %s", h->file->path));
    for (size_t i = 0; i < witnesses.count && can_go_on(s); i++)
        if (h->checks.count < s->limits.most_checks)
            try_witness(s, h, seeds, witnesses.items[i]);
    if (h->checks.count > 0)
        PUSH(s->found->insertions, (insertion){h->file->path, h->file->text, edit_for(h)});
}

typedef ARRAY(host) host_list;

/* A test file that has no checks itself may load one that has. */
static host_list hosts_of(const test_suite *tests) {
    host_list hosts = {0};
    name_list taken = {0};
    for (size_t i = 0; i < tests->files.count; i++) {
        const project_file *test = file_at(tests->project, tests->files.items[i]);
        for (size_t k = 0; test && k <= test->runs.count; k++) {
            const project_file *file = k == 0 ? test : test->runs.items[k - 1];
            const sx_node *last = is_scheme(file) && (k == 0 || file->tests != NO_TEST)
                                      ? last_check_in(file->source)
                                      : NULL;
            if (last && !has_name(taken, file->path)) {
                PUSH(hosts, (host){file, test->path, .last_check = last});
                PUSH(taken, file->path);
            }
        }
    }
    return hosts;
}

bool suggest_srfi_64(const run_setting *setting, search_limits limits, proposal *found,
                     sx_error *error) {
    const double search_share = 0.4; /* The rest is for trying the checks. */
    host_list hosts = hosts_of(&setting->tests);
    if (hosts.count == 0)
        return limits.deadline > 0 ||
               set_error(error, SX_E_IO, NULL,
                         "new checks go beside old ones, and no test file has a check of SRFI 64");
    *error = (sx_error){0};
    search s = {
        {setting, .workspace = open_workspace(setting->snapshot, "suggest", error), .error = error},
        .limits = limits,
        NEW_ARRAY(bool, setting->mutants.count),
        found};
    if (!s.t.workspace)
        return false;
    for (size_t i = 0; i < setting->mutants.count; i++)
        s.is_open[i] = is_undetected(setting->mutants.items[i].result->status);
    bool is_installed = install_worker(setting, error);
    for (size_t i = 0; is_installed && i < hosts.count && can_go_on(&s); i++)
        search_in(&s, &hosts.items[i],
                  (limits.deadline > 0 ? search_share * seconds_left(&s) : limits.search_seconds) /
                      (double)(limits.deadline > 0 ? 1 : hosts.count));
    stop_server(&s.server);
    close_workspace(s.t.workspace);
    return !error->message;
}
