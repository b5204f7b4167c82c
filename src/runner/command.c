/* The runner of a user's own test command. */
#include "runner/events.h"
#include "runner/language.h"
#include "runner/warm_tree.h"

typedef struct {
    bool is_tried;
    const char *folder; /* This is NULL if the command builds nothing that can be kept. */
} warm_tree;

typedef struct {
    /* The first unmutated trial sets these, and no other runs beside that. */
    test_times times;
    bool goes_by_summary;

    warm_tree *trees; /* A cache may go by paths, so workers share one only if they share those. */
    pthread_mutex_t lock;
    /* For each mutated file, this tells whether the command sees a change in a warm tree. */
    node_map rebuilds;
    compiled_forms compiled;
} command_record;

static bool run_once(cold_trial *t) {
    command_record *record = t->state;
    program command =
        with_events(t->workspace, program_in(t->workspace, t->setting->tests.command));
    command.is_notable = speaks_of_failure;
    const language *language = t->setting->tests.language;
    command.reads_by_getenv =
        language && text_is_one_of(text_of(file_name_of(command.arguments[0])), language->programs);
    listener heard = {"", .times = &record->times, .goes_by_summary = record->goes_by_summary};
    bool is_first = !record->times.is_known;
    if (!listen_to(t, command, &heard))
        return false;
    if (is_first && !heard.has_events && has_summary(heard.log, heard.failure_lines)) {
        record->goes_by_summary = true;
        heard.status = summary_shows_failure(heard.failure_lines) ? MUTANT_KILLED : heard.status;
    }
    t->verdict->log = heard.log;
    t->verdict->status = heard.status;
    t->may_not_compile =
        heard.status == MUTANT_KILLED && !heard.has_failed &&
        (details_of(&heard, "watching").count == 0 || details_of(&heard, "load-error").count > 0);
    return true;
}

/* Prepares the workspace again from this folder, with these files newer than all that was built. */
static bool start_from(const cold_trial *t, const char *model, name_list stale) {
    const project *project = t->setting->tests.project;
    bool is_ready =
        (t->workspace->model == model || workspace_follow(t->workspace, model, t->error)) &&
        workspace_prepare(t->workspace, t->trial->path, t->trial->text, t->error);
    for (size_t i = 0; is_ready && i < stale.count; i++) {
        const char *path = stale.items[i], *place = path_in(t->workspace->copy, path);
        if (strcmp(path, t->trial->path) != 0 && !link_target(place) &&
            real_path_within(t->workspace->copy, place))
            is_ready = workspace_put(t->workspace, path, file_at(project, path)->text, t->error);
    }
    return is_ready;
}

/* A build may not know of some file. A failure that is planted there then goes unnoticed. */
static bool rebuilds(const cold_trial *t, const char *tree) {
    enum { UNTRIED, REBUILDS, STAYS };
    command_record *record = t->state;
    const sx_node *key = sx_bytes(text_of(t->trial->path));
    pthread_mutex_lock(&record->lock);
    size_t known = node_map_add(&record->rebuilds, key)->number;
    pthread_mutex_unlock(&record->lock);
    if (known != UNTRIED)
        return known == REBUILDS;
    cold_trial planted = *t;
    planted.trial = &(trial){t->trial->path, text_of(PLANTED_FAILURE), .caps = t->trial->caps};
    planted.verdict = NEW(verdict);
    bool is_noticed =
        start_from(&planted, tree, includers_of(t->setting->tests.project, t->trial->path)) &&
        run_once(&planted) && planted.verdict->status != MUTANT_SURVIVED;
    pthread_mutex_lock(&record->lock);
    node_map_add(&record->rebuilds, key)->number = is_noticed ? REBUILDS : STAYS;
    pthread_mutex_unlock(&record->lock);
    return is_noticed;
}

static const char *tree_for(const cold_trial *t, bool has_run) {
    command_record *record = t->state;
    warm_tree *tree = &record->trees[has_own_path(t->setting->snapshot) ? 0 : t->worker];
    cold_trial plain = *t;
    plain.run_tests = run_once;
    if (!tree->is_tried && (has_run || record->trees[0].folder))
        *tree = (warm_tree){true, make_warm_tree(&plain, has_run)};
    return tree->folder;
}

static bool run_from_tree(cold_trial *t) {
    const char *tree = tree_for(t, false);
    if (!tree)
        return run_once(t);
    name_list stale =
        t->trial->path ? stale_with(t->setting->tests.project, t->trial) : (name_list){0};
    bool is_warm = !t->trial->path || rebuilds(t, tree);
    return !t->error->message &&
           start_from(t, is_warm ? tree : t->setting->snapshot->folder,
                      is_warm ? stale : (name_list){0}) &&
           run_once(t);
}

static bool run_command(cold_trial *t) {
    command_record *record = t->state;
    bool is_first = !record->times.is_known;
    if (!(is_first ? run_once(t) : run_from_tree(t)))
        return false;
    if (is_first && t->verdict->status == MUTANT_SURVIVED)
        tree_for(t, true);
    if (t->may_not_compile && t->trial->mutant && !all_compile_in_form(t, &record->compiled))
        check_compiles(t);
    return !t->error->message;
}

static void *open_command(const run_setting *setting, sx_error *error) {
    (void)error;
    command_record *record = NEW(command_record);
    *record = (command_record){.trees = NEW_ARRAY(warm_tree, setting->options.workers),
                               PTHREAD_MUTEX_INITIALIZER,
                               .compiled.lock = PTHREAD_MUTEX_INITIALIZER};
    return open_cold(setting, "command", run_command, record);
}

const runner command_runner = {"command", open_command, judge_cold, close_cold, NULL};
