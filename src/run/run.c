#include "run/run.h"

#include <inttypes.h>
#include <math.h>

#include "base/hash.h"
#include "os/progress.h"
#include "process/scratch.h"
#include "run/cache_key.h"

/* All shards of a run share this hash, so it leaves out the machine and files such as logs. */
static const char *identity_of(const char *options, name_list paths, source_files chosen,
                               file_list files) {
    uint64_t hash = hash_text(text_of(options));
    for (size_t i = 0; i < paths.count; i++)
        hash = hash_add(hash, hash_text(text_of(paths.items[i])));
    for (size_t i = 0; i < chosen.count; i++) {
        const changed_spans *changes = chosen.items[i].changes;
        for (size_t k = 0; changes && k < changes->count; k++)
            hash = hash_add(hash_add(hash, changes->items[k].start), changes->items[k].end);
    }
    for (size_t i = 0; i < files.count; i++)
        if (files.items[i]->is_source && files.items[i]->path[0] != '/')
            hash = hash_add(hash, files.items[i]->hash);
    return format("%016" PRIx64, hash);
}

static stored_run run_to_store(const run_request *request, results results,
                               const project *project) {
    const filters *filters = &request->choice.filters;
    const char *options = format(SX_VERSION "\n%s\n%s", request->numbering, request->other_options);
    results.has_matrix = request->options.wants_matrix;
    results.numbering = request->numbering;
    results.rerun = request->rerun;
    return (stored_run){results, filters->shard.count ? filters->shard.number + 1 : 0,
                        filters->shard.count,
                        .identity = identity_of(options, request->tests.paths,
                                                request->choice.files, project->files)};
}

/* The run is complete without checks, so a failure here is only noted. */
static void add_first_checks(run_setting setting, const char *out, double start, store *store) {
    enum { LEAST_SECONDS = 2, SHARE = 10, MOST_CHECKS = 3 };
    const double closing_seconds = 0.1, now = seconds_now();
    search_limits limits = {.deadline =
                                now + fmax(LEAST_SECONDS, (now - start) / SHARE) - closing_seconds,
                            .most_checks = MOST_CHECKS};
    stored_run judged;
    proposal found;
    run_error error;
    if (!load_folder(out, &judged, &(sx_error){0}))
        return;
    if (propose_checks(setting, &judged.results, (name_list){0}, limits, &found, &error))
        save_suggestions(store, found.checks);
    else
        note("%s", error.message);
}

static project *copy_project(const run_request *request, const char *scratch, source_list mutated,
                             run_error *error) {
    sx_error cause;
    snapshot *snapshot = take_snapshot(request->root, scratch, mutated, request->isolation, &cause);
    if (!snapshot)
        fail_run(error, &cause);
    return snapshot ? read_project(snapshot, request->parsed) : NULL;
}

static bool run_stages(const run_request *request, const char *scratch, store *store,
                       bool *has_unread, run_error *error) {
    const double begun = seconds_now();
    test_suite tests;
    preflight checked;
    chosen_mutants chosen = select_mutants(request->root, &request->choice);
    *has_unread = chosen.results.unread.length > 0;
    project *project = copy_project(request, scratch, chosen.sources, error);
    if (!project)
        return false;
    stored_run run = run_to_store(request, chosen.results, project);
    if (chosen.mutants.count == 0) {
        save_run(store, &run);
        return true;
    }
    if (!find_tests(project, &request->tests, chosen.sources, &tests, error) ||
        !add_possible_tests(&(run_setting){project->snapshot, tests, request->options,
                                           chosen.mutants, start_dependencies(project, NULL),
                                           request->out, request->is_fresh},
                            &tests, error))
        return false;
    dependencies *dependencies = start_dependencies(project, keyed_files(project, &tests));
    basis_book *bases = open_bases(dependencies, request->out);
    reuse earlier = reuse_verdicts(request->is_fresh ? NULL : store, bases, project, &tests,
                                   &request->options, chosen.mutants);
    run_setting setting = {project->snapshot, tests,        request->options, earlier.untested,
                           dependencies,      request->out, request->is_fresh};
    if (earlier.untested.count == 0)
        run.results.suggestions = load_suggestions(store, run.identity);
    double start = seconds_now();
    chain *chain = start_chain(&setting);
    bool is_done = run_preflight(chain, &setting, chosen.sources, &earlier.counts, &checked, error);
    if (is_done) {
        save_start(store, &run, checked.tests, &earlier, request->shows_survivors);
        schedule plan = {bases, checked.unloaded, earlier.counts, request->shows_survivors, start};
        is_done = judge_mutants(chain, &setting, plan, store, error);
    }
    close_chain(chain);
    setting.mutants = chosen.mutants;
    if (is_done && request->wants_checks && can_suggest(&tests) &&
        run.results.suggestions.count == 0)
        add_first_checks(setting, request->out, begun, store);
    return is_done;
}

static bool suggest_stages(const run_request *request, const char *scratch, run_setting *setting,
                           run_error *error) {
    chosen_mutants chosen = select_mutants(request->root, &request->choice);
    project *project = copy_project(request, scratch, chosen.sources, error);
    if (!project)
        return false;
    *setting = (run_setting){project->snapshot, .options = request->options, chosen.mutants,
                             start_dependencies(project, NULL)};
    return find_tests(project, &request->tests, chosen.sources, &setting->tests, error) &&
           (can_suggest(&setting->tests) ||
            fail_run(error, &(sx_error){.message = "checks can be suggested only for a run of "
                                                   "Racket tests, with no command after `--`"}));
}

/* What the stages of one command share. */
typedef struct {
    store *store;
    const char *scratch;
    process *remover;
} work_place;

static bool open_place(work_place *place, const char *out, run_error *error) {
    sx_error cause;
    *place = (work_place){.store = open_store(out, &cause)};
    if (!place->store)
        return fail_run(error, &cause);
    show_stage("Finding mutants and tests");
    place->remover = make_scratch(&place->scratch, &cause);
    return (place->remover && make_output_folder(place->scratch, &cause)) ||
           fail_run(error, &cause);
}

static bool close_place(work_place *place, run_error *error) {
    sx_error cause;
    process_stop(place->remover);
    hide_progress();
    return !place->store || close_store(place->store, &cause) || fail_run(error, &cause);
}

bool run_mutants(const run_request *request, bool *has_unread, run_error *error) {
    work_place place;
    bool is_done = open_place(&place, request->out, error) &&
                   run_stages(request, place.scratch, place.store, has_unread, error);
    return close_place(&place, error) && is_done;
}

bool suggest_for_run(const run_request *request, const results *judged, name_list files,
                     search_limits limits, proposal *found, run_error *error) {
    work_place place;
    run_setting setting;
    bool is_done = open_place(&place, request->out, error) &&
                   suggest_stages(request, place.scratch, &setting, error) &&
                   propose_checks(setting, judged, files, limits, found, error);
    if (is_done)
        save_suggestions(place.store, found->checks);
    return close_place(&place, error) && is_done;
}
