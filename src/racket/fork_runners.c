/* The two runners whose workers fork for each trial. `fork` compiles the mutant in the child.
 * `schemata` compiles all mutants at once behind switches, and judges those without one as `fork`
 * does. */
#include "base/file.h"
#include "racket/racket.h"
#include "racket/switches.h"
#include "racket/worker.h"

typedef struct {
    const run_setting *setting;
    const char *name, *folder;
    bool has_switches;
    switch_site *sites; /* There is one for each mutant. */
    bool *is_local;     /* For each mutant, other modules and its file's tests compile as before. */
    buffer switched_files;
    pthread_mutex_t lock;
    name_list unsteady; /* The coverage of these test files varies. */
    worker *workers;
} fork_server;

static const char *boolean(bool value) { return value ? "#t" : "#f"; }

static const char *byte_strings(name_list names) {
    buffer out = {0};
    for (size_t i = 0; i < names.count; i++)
        put_format(&out, " %s", byte_string(names.items[i]));
    return buffer_text(&out).bytes;
}

/* ---- Setting up -------------------------------------------------------------------------- */

static bool add_switched_file(fork_server *self, size_t first, size_t end, bool typed,
                              sx_error *error) {
    const mutant *mutants = self->setting->mutants.items;
    sx_text text = text_with_switches(mutants, self->sites, first, end);
    if (text.length == 0)
        return true;
    const char *path = format("%s/%zu.switches", self->folder, first);
    put_format(&self->switched_files, "#s(switched-file %s %s %s)",
               byte_string(mutants[first].source->name),
               byte_string(path_for_tests(self->setting->snapshot, path)), boolean(typed));
    return write_file(path, text, error);
}

static bool place_switches(fork_server *self, sx_error *error) {
    const mutant *mutants = self->setting->mutants.items;
    size_t count = self->setting->mutants.count;
    self->sites = NEW_ARRAY(switch_site, count);
    self->is_local = NEW_ARRAY(bool, count);
    for (size_t first = 0, i = 0; first < count; first = i) {
        const analysis *analysis = analyse(mutants[first].source);
        for (; i < count && mutants[i].source == mutants[first].source; i++) {
            self->sites[i] = switch_site_of(analysis, &mutants[i]);
            self->is_local[i] = is_hidden_from_callers(self->sites[i]) &&
                                !is_test_code(analysis, mutants[i].mutation.node);
        }
        if (self->has_switches && !add_switched_file(self, first, i, is_typed(analysis), error))
            return false;
    }
    return true;
}

static sx_text setting_for(fork_server *self, const workspace *copy) {
    const run_setting *setting = self->setting;
    buffer out = {0};
    put_format(&out, "((user-root . %s) (root . %s) (shared . %s)",
               byte_string(setting->snapshot->root), byte_string(copy->root),
               byte_string(path_for_tests(setting->snapshot, self->folder)));
    put_format(&out, "(matrix? . %s) (switch-count . %zu) (switched-files %s) (tests",
               boolean(setting->options.wants_matrix),
               self->has_switches ? setting->mutants.count : 0,
               buffer_text(&self->switched_files).bytes);
    for (size_t i = 0; i < setting->tests.files.count; i++) {
        const char *path = setting->tests.files.items[i];
        test_settings own = settings_of(&setting->tests, path);
        put_format(&out, "(%s %f %s %s)", byte_string(path), own.seconds,
                   boolean(own.needs_submodule), byte_strings(own.arguments));
    }
    put_string(&out, "))");
    return buffer_text(&out);
}

static bool start_worker(fork_server *self, size_t number, sx_error *error) {
    const char *name = format("%s-%zu", self->name, number);
    const char *setting_file = format("%s/%s.rktd", self->folder, name);
    workspace *copy = open_workspace(self->setting->snapshot, name, error);
    self->workers[number] = (worker){copy, self->setting->dependencies, setting_file, self->folder,
                                     .megabytes = self->setting->options.megabytes};
    return copy && write_file(setting_file, setting_for(self, copy), error) &&
           worker_start(&self->workers[number], error);
}

/* The workers go on building side by side after this returns. */
static bool start_workers(fork_server *self, sx_error *error) {
    bool is_sound = make_folders(self->folder, error) && place_switches(self, error);
    for (size_t i = 0; is_sound && i < self->setting->options.workers; i++)
        is_sound = start_worker(self, i, error);
    return is_sound;
}

static void close_server(void *state) {
    fork_server *self = state;
    for (size_t i = 0; i < self->setting->options.workers; i++) {
        worker_stop(&self->workers[i]);
        close_workspace(self->workers[i].workspace);
    }
}

static void *open_server(const run_setting *setting, const runner *runner, sx_error *error) {
    fork_server *self = NEW(fork_server);
    *self = (fork_server){setting,
                          runner->name,
                          shared_path(setting->snapshot, runner->name),
                          .has_switches = runner == &schemata_runner,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .workers = NEW_ARRAY(worker, setting->options.workers)};
    for (size_t i = 0; i < setting->tests.files.count; i++)
        if (settings_of(&setting->tests, setting->tests.files.items[i]).is_unseeded)
            PUSH(self->unsteady, setting->tests.files.items[i]);
    if (start_workers(self, error))
        return self;
    close_server(self);
    return NULL;
}

/* ---- Trials ------------------------------------------------------------------------------ */

static const char *request_for(const char *word, const char *details, const trial *trial) {
    const test_identity *killer = trial->mutant ? trial->mutant->earlier_killer : NULL;
    return format("%s %s %s %s", word, byte_string(trial->path), details,
                  killer ? byte_string(killer->file) : "#f");
}

/* Adds these tests' files to the unsteady ones, and lists them all. */
static const char *unsteady_files(fork_server *self, test_list more) {
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; i < more.count; i++)
        if (!has_name(self->unsteady, more.items[i].file))
            PUSH(self->unsteady, more.items[i].file);
    const char *all = byte_strings(self->unsteady);
    pthread_mutex_unlock(&self->lock);
    return all;
}

static trial_end ask(fork_server *self, worker *worker, const char *request, const trial *trial,
                     verdict *verdict, sx_error *error) {
    if (!workspace_prepare(worker->workspace, trial->path, trial->text, error))
        return TRIAL_BROKEN;
    request = format("((%s) %s)", unsteady_files(self, (test_list){0}), request);
    bool is_judged = worker_ask(worker, request, trial->caps, verdict);
    unsteady_files(self, verdict->unsteady);
    return is_judged ? TRIAL_JUDGED : TRIAL_DECLINED;
}

static trial_end judge(void *state, size_t number, const trial *trial, verdict *verdict,
                       sx_error *error) {
    fork_server *self = state;
    worker *worker = &self->workers[number];
    if (!worker->is_ready && !worker->process && !workspace_restore(worker->workspace, error))
        return TRIAL_BROKEN;
    if (!worker_await(worker, verdict))
        return TRIAL_DECLINED;
    if (!trial->path)
        return ask(self, worker, "unchanged", trial, verdict, error);
    double start = seconds_now();
    size_t mutant = trial->mutant ? (size_t)(trial->mutant - self->setting->mutants.items) : 0;
    trial_end end = TRIAL_DECLINED;
    if (trial->mutant && self->has_switches)
        end = ask(self, worker, request_for("switched", format("%zu", mutant), trial), trial,
                  verdict, error);
    /* Code with switches is slower, so only the compiled mutant can run out of time. */
    if ((end == TRIAL_DECLINED || verdict->status == MUTANT_TIMEOUT) && worker->is_ready) {
        test_list reached_by = verdict->reached_by; /* It has these only if its switch was slow. */
        const char *details = format("%s %s %s", boolean(trial->mutant && self->is_local[mutant]),
                                     boolean(self->setting->options.caps.seconds == 0),
                                     boolean(reached_by.count > 0));
        end = ask(self, worker, request_for("changed", details, trial), trial, verdict, error);
        verdict->runner = fork_runner.name;
        verdict->reached_by = reached_by;
    }
    verdict->seconds = seconds_now() - start; /* This includes the fork and the compiling. */
    return end;
}

static void *open_fork(const run_setting *setting, sx_error *error) {
    return open_server(setting, &fork_runner, error);
}

static void *open_schemata(const run_setting *setting, sx_error *error) {
    return open_server(setting, &schemata_runner, error);
}

const runner fork_runner = {"fork", open_fork, judge, close_server};
const runner schemata_runner = {"schemata", open_schemata, judge, close_server};
