/* `sxmut run` tests the mutants of one project, or of each of many. */
#include "cli/each.h"
#include "cli/filters.h"
#include "cli/manifest.h"
#include "cli/one_run.h"
#include "cli/project_shards.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "os/progress.h"

static enum status run_project(const invocation *call) {
    name_list paths = paths_from(call), tests = tests_from(call, "");
    run_request request = request_for(call, root_for(call, paths), paths, tests);
    run_error error;
    if (request.tests.command && tests.count > 0)
        usage_error(call, "give either --test or a command after `--`");
    run_end end =
        all_exist(paths, &error) ? run_with(call, request, tests, request.out) : end_with(error);
    return end.problem ? end.status
                       : worse(end.status, conclude(call, request.out, request.shows_survivors));
}

static enum status run(const invocation *typed) {
    invocation set = with_settings(typed), call = with_manifest(&set, typed);
    bool is_each = option_value(&call, "each"), is_each_test = option_value(&call, "each-test");
    if (is_each && is_each_test)
        usage_error(&call, "give either --each or --each-test");
    if (is_each_test && option_value(&call, "shard"))
        usage_error(&call, "--shard does not go with --each-test; split the tests instead");
    if (!is_each_test && option_value(&call, "faulty"))
        usage_error(&call, "--faulty needs --each-test");
    check_gate_options(&call);
    explain_interruptions("sxmut: interrupted; the same command goes on from here\n");
    if (is_each)
        return option_value(&call, "shard") ? run_shard_of_projects(&call) : run_each(&call);
    return is_each_test ? run_each_test(&call) : run_project(&call);
}

const command run_command = {
    "run",
    "[PATH...] [-- COMMAND...]",
    "find out which mutants the tests miss",
    0,
    SIZE_MAX,
    {run_options, gate_options, job_options, filter_options, NUMBERING_OPTIONS},
    "sxmut run\n"
    "sxmut run src/ --test tests/ --min-score 80\n"
    "# only what a branch has changed\n"
    "git diff main | sxmut run --in-diff -\n"
    "# any Scheme, and any harness\n"
    "sxmut run queue.scm -- guile -L . queue-test.scm",
    run,
};
