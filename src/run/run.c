#include "run/run.h"

#include <inttypes.h>
#include <math.h>

#include "base/hash.h"
#include "os/progress.h"
#include "process/scratch.h"
#include "run/cache_key.h"
#include "run/check_lines.h"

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
        for (size_t k = 0; k < chosen.items[i].picks.count; k++)
            hash = hash_add(
                hash, hash_text(text_of(indexes_text(chosen.items[i].picks.items[k].indexes))));
        for (size_t k = 0; k < chosen.items[i].also.count; k++)
            hash = hash_add(hash, chosen.items[i].also.items[k]);
        for (size_t k = 0; k < chosen.items[i].lines.count; k++)
            hash = hash_add(hash_add(hash, chosen.items[i].lines.items[k].first),
                            chosen.items[i].lines.items[k].last);
    }
    for (size_t i = 0; i < files.count; i++)
        if (files.items[i]->is_source && files.items[i]->path[0] != '/')
            hash = hash_add(hash, files.items[i]->hash);
    return format("%016" PRIx64, hash);
}

/* The suggested checks stay unless some mutant is new, as then the code has been edited. */
static results continued(results run, retest retest) {
    results all = retest.last->results;
    all.files = run.files;
    all.unread = run.unread;
    for (size_t i = 0; i < run.files.count; i++)
        for (size_t k = 0; k < run.files.items[i].mutants.count; k++) {
            result *mutant = &run.files.items[i].mutants.items[k];
            const retested *known = retested_as(retest, mutant->record.id);
            mutant->stratum = known ? known->earlier->stratum : NULL;
            all.suggestions.count *= known != NULL;
        }
    return all;
}

static bool has_same_sources(const results *now, const results *then) {
    for (size_t i = 0; i < now->files.count && i < then->files.count; i++)
        if (!text_equal(now->files.items[i].text, then->files.items[i].text))
            return false;
    return now->files.count == then->files.count;
}

static stored_run run_to_store(const run_request *request, results results,
                               const project *project) {
    const filters *filters = &request->choice.filters;
    const char *options = format(SX_VERSION "\n%s\n%s", request->numbering, request->other_options);
    results.has_matrix = request->options.wants_matrix;
    results.numbering = request->numbering;
    results.rerun = request->rerun;
    results.arguments = request->arguments;
    const stored_run *last = request->retest.last;
    if (last)
        results = continued(results, request->retest);
    if (last && has_same_sources(&results, &last->results)) /* So a shard can still be merged. */
        return (stored_run){results, last->shard, last->shards, .identity = last->identity};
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

/* A run whose mutants are chosen. */
typedef struct {
    const run_request *request;
    store *store;
    source_list sources;
    stored_run run;
    run_setting setting; /* This has all the mutants. */
    basis_book *bases;
    double begun;
} run_state;

static reuse reusable(const run_state *r) {
    return reuse_verdicts(r->request->is_fresh ? NULL : r->store, r->bases, r->setting.mutants,
                          r->request->retest);
}

/* Only the unmutated tests tell whether the test files depend on each other. Fewer verdicts hold if
 * they do. */
static bool judge_stages(run_state *r, chain *chain, reuse earlier, run_error *error) {
    schedule plan = {r->bases, r->setting.mutants, .shows_survivors = r->request->shows_survivors,
                     .start = r->begun};
    run_setting left = r->setting;
    verdict unmutated;
    left.mutants = earlier.untested;
    if (!pass_unmutated(chain, &left, &unmutated, error))
        return false;
    set_unmutated(r->bases, &unmutated);
    earlier = unmutated.ran_in_order ? reusable(r) : earlier;
    left.mutants = earlier.untested;
    plan.reused = earlier.counts;
    if (!find_unloaded(chain, &left, r->sources, &earlier.counts, &plan.unloaded, error))
        return false;
    if (earlier.outdated > 0)
        note("%zu other verdict%s from before the latest edit; `sxmut run` renews them",
             earlier.outdated, earlier.outdated == 1 ? " is" : "s are");
    if (earlier.untested.count == 0 && !r->request->retest.last)
        r->run.results.suggestions = load_suggestions(r->store, r->run.identity);
    save_start(r->store, &r->run, unmutated.reached_by, &earlier, plan.shows_survivors);
    return judge_mutants(chain, &left, plan, r->store, error);
}

static name_list commands_of(const test_suite *tests) {
    name_list commands = {0};
    for (size_t i = 0; i < tests->files.count && tests->language->command_line; i++)
        PUSH(commands, tests->language->command_line(tests->project, tests->files.items[i], NULL));
    return commands;
}

static bool test_stages(run_state *r, project *project, run_error *error) {
    const run_request *request = r->request;
    test_suite *tests = &r->setting.tests;
    if (!find_tests(project, &request->tests, r->sources, tests, error))
        return false;
    r->setting.dependencies = start_dependencies(project, keyed_files(tests, r->sources));
    add_study_inputs(r->setting.dependencies, project->study_inputs);
    if (!add_possible_tests(&r->setting, tests, error))
        return false;
    note_tests(tests);
    const char *toolchain = r->run.results.toolchain =
        toolchain_of(tests->language, tests->command);
    if (toolchain && request->toolchain && !strstr(request->toolchain, toolchain))
        note("the manifest was written with %s, and this is %s", request->toolchain, toolchain);
    save_test_commands(r->store, tests->files, commands_of(tests));
    r->bases = open_bases(&r->setting);
    reuse earlier = reusable(r);
    chain *chain = start_chain(&r->setting);
    bool is_done = judge_stages(r, chain, earlier, error);
    close_chain(chain);
    if (is_done && request->wants_checks && can_suggest(tests) &&
        r->run.results.suggestions.count == 0)
        add_first_checks(r->setting, request->out, r->begun, r->store);
    return is_done;
}

static bool run_stages(const run_request *request, const char *scratch, store *store,
                       bool *has_unread, run_error *error) {
    const double begun = seconds_now();
    chosen_mutants chosen = select_mutants(request->root, &request->choice, request->retest);
    *has_unread = chosen.results.unread.length > 0;
    project *project = copy_project(request, scratch, chosen.sources, error);
    if (!project)
        return false;
    run_state r = {request,
                   store,
                   chosen.sources,
                   run_to_store(request, chosen.results, project),
                   .setting = {project->snapshot, .options = request->options,
                               .mutants = chosen.mutants, .out = request->out,
                               .is_fresh = request->is_fresh},
                   .begun = begun};
    /* A student's program that does not compile may have only pruned mutants. */
    if (chosen.mutants.count == 0 &&
        !(chosen.sources.count > 0 && chosen.sources.items[0]->ignores_skips)) {
        save_run(store, &r.run);
        return true;
    }
    outline_files(project, &request->tests);
    uint64_t key = hash_add(key_of_run(project, &request->tests, &request->options, &chosen),
                            request->wants_checks);
    if (follow_checks(tests_of(store), find_checks_in(project)) && !request->is_fresh &&
        !request->retest.last && is_unchanged(store, project, key)) {
        repeat_run(store, &r.run, chosen.mutants, request->shows_survivors);
        return true;
    }
    if (!test_stages(&r, project, error))
        return false;
    if (!request->retest.last)
        save_run_basis(store, basis_of_run(r.bases, key));
    return true;
}

bool find_setting(const run_request *request, const char *scratch, run_setting *setting,
                  run_error *error) {
    chosen_mutants chosen = select_mutants(request->root, &request->choice, request->retest);
    project *project = copy_project(request, scratch, chosen.sources, error);
    if (!project)
        return false;
    *setting = (run_setting){project->snapshot, .options = request->options, chosen.mutants,
                             start_dependencies(project, NULL), request->out};
    return find_tests(project, &request->tests, chosen.sources, &setting->tests, error);
}

static bool suggest_stages(const run_request *request, const char *scratch, run_setting *setting,
                           run_error *error) {
    return find_setting(request, scratch, setting, error) &&
           (can_suggest(&setting->tests) ||
            fail_run(error,
                     &(sx_error){
                         .message =
                             "checks can be suggested only for a run with no command after `--`"}));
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
