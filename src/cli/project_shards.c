#include "cli/project_shards.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/hash.h"
#include "cli/each.h"
#include "cli/request.h"
#include "cli/settings.h"
#include "os/progress.h"
#include "select/survey.h"

typedef struct {
    uint64_t cost;
    size_t place; /* This is its place among the operands. */
} weighed_project;

static void count_kept(const choice *choice, const sx_source *source, chooser *chooser,
                       surveyed_file *found) {
    (void)choice, (void)source;
    found->counts = count_by_stratum(chooser);
}

/* Building a project and running its tests unmutated costs about as much as so many mutants. */
static uint64_t expected_cost(const invocation *call, const sx_plan *plan, const char *path) {
    enum { SET_UP = 100 };
    choice all = {without_excluded(call, find_sources(&path, 1)), dialect_from(call), plan,
                  .filters.prunes = !option_value(call, "no-prune")};
    const surveyed_file *files = survey_files(&all, count_kept, jobs_from(call));
    uint64_t mutants = 0;
    for (size_t i = 0; i < all.files.count; i++)
        mutants += files[i].is_read ? files[i].counts.items[0] : 0;
    bool is_stratified = *options_text(call, "per-mutator per-file per-form");
    return SET_UP + MIN(mutants, is_stratified ? mutants : option_number(call, "sample", mutants));
}

static int dearest_first(const void *a, const void *b) {
    const weighed_project *x = a, *y = b;
    return x->cost != y->cost ? by_leading_number(y, x) : compare_sizes(&x->place, &y->place);
}

/* The dearest project that is left goes to the shard that has least so far. */
static bool *falls_to(shard_number shard, weighed_project *projects, size_t count) {
    size_t shards = MIN(shard.count, count);
    uint64_t *loads = NEW_ARRAY(uint64_t, shards);
    bool *is_own = NEW_ARRAY(bool, count);
    qsort(projects, count, sizeof *projects, dearest_first);
    for (size_t i = 0; i < count; i++) {
        size_t least = 0;
        for (size_t k = 1; k < shards; k++)
            least = loads[k] < loads[least] ? k : least;
        loads[least] += projects[i].cost;
        is_own[projects[i].place] = least == shard.number;
    }
    return is_own;
}

static void mark_as_shard(const invocation *call, shard_number shard, uint64_t identity,
                          bool is_empty) {
    stored_run mark = {{.numbering = numbering_text(call), .rerun = "", .unread = text_of("")},
                       shard.number + 1,
                       shard.count,
                       .identity = format("%016jx", identity)};
    sx_error error;
    store *store = open_store(results_folder(call, "out"), &error);
    if (store)
        (is_empty ? save_run : save_run_row)(store, &mark);
    if (!store || !close_store(store, &error))
        quit_with(&error);
}

enum status run_shard_of_projects(const invocation *call) {
    shard_number shard = shard_from(call);
    name_list paths = paths_from(call);
    const sx_plan *plan = plan_from(call);
    weighed_project *projects = NEW_ARRAY(weighed_project, paths.count);
    uint64_t identity = hash_text(text_of(format(SX_VERSION " %s", arguments_text(call))));
    for (size_t i = 0; i < paths.count; i++) {
        projects[i] = (weighed_project){expected_cost(call, plan, paths.items[i]), i};
        identity = hash_add(identity, projects[i].cost);
    }
    const bool *is_own = falls_to(shard, projects, paths.count);
    invocation part = *call;
    part.operands = (name_list){0};
    for (size_t i = 0; i < paths.count; i++)
        if (is_own[i])
            PUSH(part.operands, paths.items[i]);
    part.operands_before_dashes = part.operands.count;
    for (size_t i = call->operands_before_dashes; i < call->operands.count; i++)
        PUSH(part.operands, call->operands.items[i]);
    bool is_empty = part.operands_before_dashes == 0;
    if (is_empty)
        note("no project falls to this shard");
    enum status status = is_empty ? STATUS_DONE : run_each(&part);
    mark_as_shard(call, shard, identity, is_empty);
    return status;
}
