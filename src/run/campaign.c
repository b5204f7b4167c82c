#include "run/campaign.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "os/janitor.h"
#include "run/discovery.h"
#include "run/judging.h"
#include "run/progress.h"

static run_ending broken_by(const sx_error *error) {
    return (run_ending){.kind = RUN_BROKEN, .problem = error_text(error)};
}

static bool may_load_any_of(const project *project, const char *test, const roster *roster) {
    const bool *is_loaded = files_loaded_by(project, test);
    for (size_t i = 0; i < roster->sources.count; i++) {
        const project_file *file = file_at(project, roster->sources.items[i]->name);
        if (!file || is_loaded[file->number])
            return true;
    }
    return false;
}

static bool is_asked_for(const run_request *request, const char *path) {
    for (size_t i = 0; i < request->paths.count; i++)
        if (!*request->paths.items[i] || path_within(request->paths.items[i], path))
            return true;
    return false;
}

static void add_test(name_list *tests, const run_request *request, const char *path) {
    for (size_t i = 0; i < request->excluded_tests.count; i++)
        if (matches_glob(request->excluded_tests.items[i], path))
            return;
    for (size_t i = 0; i < tests->count; i++)
        if (strcmp(tests->items[i], path) == 0)
            return;
    PUSH(*tests, path);
}

/* Those that the user names; or else those under the paths, and those elsewhere that matter. */
static name_list find_tests(const run_request *request, const project *project,
                            const test_wishes *wishes, const roster *roster) {
    name_list tests = {0};
    for (size_t i = 0; i < request->tests.count; i++) {
        name_list found = tests_under(project, wishes, request->tests.items[i]);
        for (size_t k = 0; k < found.count; k++)
            add_test(&tests, request, found.items[k]);
    }
    name_list all = request->tests.count > 0 ? (name_list){0} : tests_under(project, wishes, "");
    for (size_t i = 0; i < all.count; i++)
        if (is_asked_for(request, all.items[i]) || may_load_any_of(project, all.items[i], roster))
            add_test(&tests, request, all.items[i]);
    return tests;
}

/* Nothing of the machine goes into it, nor the logs that a cluster leaves in the project. */
static const char *identity_of(const run_request *request, const project *project) {
    uint64_t hash =
        hash_text(text_of(format(SX_VERSION "\n%s\n%s", request->numbering, request->selection)));
    for (size_t i = 0; i < request->paths.count; i++)
        hash = hash_add(hash, hash_text(text_of(request->paths.items[i])));
    for (size_t i = 0; i < request->choice.files.count; i++) {
        const changed_spans *changes = request->choice.files.items[i].changes;
        for (size_t k = 0; changes && k < changes->count; k++)
            hash = hash_add(hash_add(hash, changes->items[k].start), changes->items[k].end);
    }
    for (size_t i = 0; i < project->files.count; i++)
        if (project->files.items[i]->is_source && project->files.items[i]->path[0] != '/')
            hash = hash_add(hash, project->files.items[i]->hash);
    return format("%016" PRIx64, hash);
}

static run_ending run_in(const run_request *request, store *store, const char *scratch) {
    sx_error error;
    show_stage("Finding mutants and tests");
    roster roster = draw_up_roster(request);
    const snapshot *snapshot =
        take_snapshot(request->root, scratch, roster.sources, request->isolation, &error);
    if (!snapshot)
        return broken_by(&error);
    project *project = read_project(snapshot);
    test_wishes wishes = survey_project(project);
    find_dependencies(project);
    run_setting setting = {.snapshot = snapshot,
                           .megabytes = request->megabytes,
                           .command = request->command,
                           .workers = request->workers,
                           .wants_matrix = request->wants_matrix,
                           .has_timeout = request->caps.seconds > 0};
    if (!request->command)
        setting.tests = find_tests(request, project, &wishes, &roster);
    const filters *filters = &request->choice.filters;
    stored_run run = {roster.results, filters->shard.count ? filters->shard.number + 1 : 0,
                      filters->shard.count, identity_of(request, project)};
    run_ending ending = judge_roster(&(docket){request, project, &roster, &run, store}, &setting);
    ending.has_bad_files = roster.unread.length > 0;
    return ending;
}

static const char *make_scratch(sx_error *error) {
    const char *above = getenv("TMPDIR");
    char *folder = format("%s/sxmut-XXXXXX", above && *above ? above : "/tmp");
    if (!mkdtemp(folder)) {
        io_error(error, folder_of(folder));
        error->message = format("%s; TMPDIR names another folder for the copies", error->message);
        return NULL;
    }
    return real_path(folder);
}

static run_ending run_with_scratch(const run_request *request, store *store) {
    sx_error error;
    const char *scratch = make_scratch(&error);
    process *janitor = scratch ? start_janitor(scratch, &error) : NULL;
    if (!janitor)
        return broken_by(&error);
    run_ending ending =
        make_output_folder(scratch, &error) ? run_in(request, store, scratch) : broken_by(&error);
    process_stop(janitor);
    return ending;
}

run_ending run_campaign(const run_request *request) {
    sx_error error;
    store *store = open_store(request->out, &error);
    if (!store)
        return broken_by(&error);
    run_ending ending = run_with_scratch(request, store);
    hide_progress();
    return close_store(store, &error) ? ending : broken_by(&error);
}
