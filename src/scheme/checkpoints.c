#include "scheme/checkpoints.h"

#include <signal.h>
#include <sys/param.h>

#include "runner/chain.h"

enum { MOST_IN_FILE = 16, MOST_IN_WORKER = 96, LEAST_MEGABYTES = 16 };
#define LEAST_SAVING_SECONDS 0.02

static double seconds_at(const test_profile *profile, size_t rank) {
    return profile->sites[profile->order.items[rank]].seconds;
}

/* Gives the rank at which one more would save most, or 0 if none is worth it. A mutant saves the
 * time between that and the checkpoint before it. */
static size_t best_rank(const test_profile *profile, const bool *is_chosen, const size_t *mutants) {
    size_t best = 0, count = profile->order.count, *previous = NEW_ARRAY(size_t, count);
    double most = LEAST_SAVING_SECONDS;
    for (size_t rank = 1; rank < count; rank++)
        previous[rank] = is_chosen[rank - 1] ? rank - 1 : previous[rank - 1];
    for (size_t rank = count, later = 0; rank-- > 1;) {
        later = is_chosen[rank] ? 0 : later + mutants[profile->order.items[rank]];
        double saving =
            (double)later * (seconds_at(profile, rank) - seconds_at(profile, previous[rank]));
        best = saving > most ? rank : best;
        most = MAX(saving, most);
    }
    return best;
}

/* The first site has one, so that every switch has one before it. */
static checkpoint_list choose_ranks(const switched_project *project, const test_profile *profile,
                                    size_t most) {
    size_t *mutants = NEW_ARRAY(size_t, project->plan.site_count);
    bool *is_chosen = NEW_ARRAY(bool, profile->order.count + 1);
    for (size_t i = 0; i < project->plan.mutant_count; i++)
        if (project->plan.mutants[i].site != NO_SITE)
            mutants[project->plan.mutants[i].site]++;
    for (size_t rank = 0, count = 0; count < most && !is_chosen[rank]; count++) {
        is_chosen[rank] = true;
        rank = best_rank(profile, is_chosen, mutants);
    }
    checkpoint_list chosen = {0};
    for (size_t rank = 0; rank < profile->order.count; rank++)
        if (is_chosen[rank])
            PUSH(chosen, (checkpoint){.rank = rank});
    return chosen;
}

/* What the tests write outside the workspace cannot be seen, so nothing may come before a fork. */
static void plan_checkpoints(scheme_worker *worker, const run_setting *setting,
                             const switched_project *project) {
    const isolation *isolation = &setting->snapshot->isolation;
    size_t files = setting->tests.files.count;
    size_t fitting = setting->options.megabytes / setting->options.workers / 2 /
                     MAX(project->megabytes, (size_t)LEAST_MEGABYTES);
    worker->room = isolation->method == UNCONFINED || isolation->writable.count > 0
                       ? 0
                       : MIN(fitting, (size_t)MOST_IN_WORKER);
    worker->of_file = NEW_ARRAY(checkpoint_list, files);
    for (size_t i = 0; i < files; i++)
        worker->of_file[i] =
            choose_ranks(project, &project->profiles[i],
                         MIN(MAX(worker->room / files, (size_t)2), (size_t)MOST_IN_FILE));
}

static const char *steps_from_start(const cold_trial *t, const switched_project *project,
                                    const test_profile *profile, const char *pause) {
    bool *is_chosen = NEW_ARRAY(bool, project->plan.mutant_count);
    for (size_t i = 0; i < project->plan.mutant_count; i++) {
        size_t site = project->plan.mutants[i].site;
        is_chosen[i] =
            site != NO_SITE && profile->sites[site].is_reached && !project->tried.is_unfit[i];
    }
    const char *sites = sites_step(t, &project->plan, profile, is_chosen);
    return sites ? format("%s%s%s", sites, pause, run_step(t, profile->path)) : NULL;
}

/* It measures the rest of the tests too. */
static bool passes_from(scheme_worker *worker, cold_trial *t, const test_profile *profile,
                        checkpoint *start, const char *steps) {
    usual_output *output = start->output = NEW(usual_output);
    *output = profile->output;
    listener rest = {profile->path, start->times = NEW(test_times), .output = output, start->test,
                     .server = start->process};
    bool has_passed =
        worker->server.process && workspace_restore(t->workspace, t->error) &&
        ask_for_fork(&worker->server, t, format("(switch #f #f #f)%s", steps), &rest) &&
        rest.status == MUTANT_SURVIVED;
    output->lines = rest.failure_lines;
    return has_passed;
}

/* An alternative that fails to expand only now would be missing from its switch. */
static bool is_clean(const cold_trial *t, const listener *paused) {
    return workspace_restore(t->workspace, t->error) && !t->workspace->was_written &&
           !paused->has_failed && details_of(paused, "unfit").count == 0;
}

/* It goes on from the one before it, if there is one, and must then pass the rest unmutated. */
static void start_checkpoint(scheme_worker *worker, const cold_trial *of_mutant,
                             const switched_project *project, const test_profile *profile,
                             const checkpoint *before, checkpoint *made) {
    cold_trial t = *of_mutant;
    t.trial = &(trial){.caps = unmutated_caps(&t.setting->options)};
    t.verdict = &(verdict){0};
    const char *pause = format("(pause %zu)", profile->order.items[made->rank]);
    const char *steps = before ? pause : steps_from_start(&t, project, profile, pause);
    listener heard = {profile->path, .running = before ? before->test : NULL,
                      .server = before ? before->process : 0, .may_pause = true};
    made->stage = IMPOSSIBLE;
    if (!steps || !put_switches(&project->plan, t.workspace, t.error) ||
        !ask_for_fork(&worker->server, &t, steps, &heard) || !heard.paused)
        return;
    made->process = heard.paused;
    made->test = heard.running;
    bool is_usable = is_clean(&t, &heard);
    made->can_compare = is_usable && passes_from(worker, &t, profile, made, "(repeat-regions)");
    if (made->can_compare || (is_usable && passes_from(worker, &t, profile, made, ""))) {
        made->stage = WAITING;
        worker->room--;
    } else if (worker->server.process) {
        kill(heard.paused, SIGKILL);
    }
}

const checkpoint *checkpoint_before(scheme_worker *worker, cold_trial *t,
                                    const switched_project *project, size_t file, size_t rank) {
    if (!worker->of_file)
        plan_checkpoints(worker, t->setting, project);
    checkpoint_list all = worker->of_file[file];
    const checkpoint *latest = NULL;
    bool has_started = false;
    for (checkpoint *next = all.items; next < all.items + all.count && next->rank <= rank; next++) {
        if (next->stage == UNSTARTED && worker->room > 0 && worker->server.process) {
            start_checkpoint(worker, t, project, &project->profiles[file], latest, next);
            has_started = true;
        }
        latest = next->stage == WAITING ? next : latest;
    }
    if (has_started && !workspace_prepare(t->workspace, t->trial->path, t->trial->text, t->error))
        return NULL;
    return worker->server.process ? latest : NULL;
}
