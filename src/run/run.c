#include "run/run.h"

#include <inttypes.h>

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

static bool run_stages(const run_request *request, const char *scratch, store *store,
                       bool *has_unread, run_error *error) {
    sx_error cause;
    test_suite tests;
    preflight checked;
    chosen_mutants chosen = select_mutants(request->root, &request->choice);
    *has_unread = chosen.results.unread.length > 0;
    snapshot *snapshot =
        take_snapshot(request->root, scratch, chosen.sources, request->isolation, &cause);
    if (!snapshot)
        return fail_run(error, &cause);
    project *project = read_project(snapshot, request->parsed);
    stored_run run = run_to_store(request, chosen.results, project);
    if (chosen.mutants.count == 0) {
        save_run(store, &run);
        return true;
    }
    if (!find_tests(project, &request->tests, chosen.sources, &tests, error) ||
        !add_possible_tests(project, (run_setting){snapshot, tests, .options = request->options},
                            &tests, error))
        return false;
    dependencies *dependencies = start_dependencies(project, keyed_files(project, &tests));
    basis_book *bases = open_bases(dependencies, request->out);
    reuse earlier = reuse_verdicts(request->is_fresh ? NULL : store, bases, project, &tests,
                                   &request->options, chosen.mutants);
    run_setting setting = {snapshot, tests, request->options, earlier.untested, dependencies};
    double start = seconds_now();
    chain *chain = start_chain(&setting);
    bool is_done = run_preflight(chain, &setting, chosen.sources, &earlier.counts, &checked, error);
    if (is_done) {
        save_start(store, &run, checked.tests, &earlier, request->shows_survivors);
        schedule plan = {bases, checked.unloaded, earlier.counts, request->shows_survivors, start};
        is_done = judge_mutants(chain, &setting, plan, store, error);
    }
    close_chain(chain);
    return is_done;
}

bool run_mutants(const run_request *request, bool *has_unread, run_error *error) {
    sx_error cause;
    const char *scratch;
    store *store = open_store(request->out, &cause);
    if (!store)
        return fail_run(error, &cause);
    show_stage("Finding mutants and tests");
    process *remover = make_scratch(&scratch, &cause);
    bool is_done = remover && make_output_folder(scratch, &cause)
                       ? run_stages(request, scratch, store, has_unread, error)
                       : fail_run(error, &cause);
    process_stop(remover);
    hide_progress();
    return close_store(store, &cause) ? is_done : fail_run(error, &cause);
}
