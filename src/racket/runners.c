#include "racket/runners.h"

#include "base/error.h"
#include "base/file.h"
#include "racket/switches.h"
#include "racket/worker.h"
#include "run/script.h"

typedef struct {
    const run_setting *setting;
    const char *name, *folder;
    bool has_switches;
    anchor *anchors; /* for each subject */
    bool *is_local; /* likewise: whether other modules and the file's own tests compile as before */
    buffer switched_files;
    worker_program program;
    worker *workers;
} team;

static const char *boolean(bool value) { return value ? "#t" : "#f"; }

/* ---- Setting up -------------------------------------------------------------------------- */

static bool add_switched_file(team *self, size_t first, size_t end, bool typed, sx_error *error) {
    const subject *subjects = self->setting->subjects.items;
    sx_text text = text_with_switches(subjects, self->anchors, first, end);
    if (text.length == 0)
        return true;
    const char *path = format("%s/%zu.switches", self->folder, first);
    put_format(&self->switched_files, "#s(switched-file %s %s %s)",
               byte_string(subjects[first].source->name),
               byte_string(path_for_tests(self->setting->snapshot, path)), boolean(typed));
    return write_file(path, text, error);
}

static bool study_subjects(team *self, sx_error *error) {
    const subject *subjects = self->setting->subjects.items;
    size_t count = self->setting->subjects.count;
    self->anchors = NEW_ARRAY(anchor, count);
    self->is_local = NEW_ARRAY(bool, count);
    for (size_t first = 0, i = 0; first < count; first = i) {
        const analysis *analysis = analyse(subjects[first].source);
        for (; i < count && subjects[i].source == subjects[first].source; i++) {
            self->anchors[i] = anchor_of(analysis, &subjects[i]);
            self->is_local[i] = is_hidden_from_callers(self->anchors[i]) &&
                                !is_test_code(analysis, subjects[i].mutation.node);
        }
        if (self->has_switches && !add_switched_file(self, first, i, is_typed(analysis), error))
            return false;
    }
    return true;
}

static sx_text setting_for(team *self, const workspace *copy) {
    const run_setting *setting = self->setting;
    buffer out = {0};
    put_format(&out, "((user-root . %s) (root . %s) (shared . %s)",
               byte_string(setting->snapshot->root), byte_string(copy->root),
               byte_string(path_for_tests(setting->snapshot, self->folder)));
    put_format(&out, "(matrix? . %s) (switch-count . %zu) (switched-files %s) (tests",
               boolean(setting->wants_matrix), self->has_switches ? setting->subjects.count : 0,
               buffer_text(&self->switched_files).bytes);
    for (size_t i = 0; i < setting->tests.count; i++)
        put_format(&out, " %s", byte_string(setting->tests.items[i]));
    put_string(&out, "))");
    return buffer_text(&out);
}

static bool start_worker(team *self, size_t number, sx_error *error) {
    const char *name = format("%s-%zu", self->name, number);
    const char *setting_file = format("%s/%s.rktd", self->folder, name);
    workspace *copy = open_workspace(self->setting->snapshot, name, error);
    self->workers[number] = (worker){copy, &self->program, setting_file, self->folder,
                                     .megabytes = self->setting->megabytes};
    return copy && write_file(setting_file, setting_for(self, copy), error) &&
           worker_start(&self->workers[number], error);
}

/* The workers build side by side, from now on. */
static bool start_workers(team *self, sx_error *error) {
    bool is_sound = make_folders(self->folder, error) && study_subjects(self, error) &&
                    unpack_worker(self->setting->snapshot, self->folder, &self->program, error);
    for (size_t i = 0; is_sound && i < self->setting->workers; i++)
        is_sound = start_worker(self, i, error);
    return is_sound;
}

static void close_team(void *state) {
    team *self = state;
    for (size_t i = 0; i < self->setting->workers; i++) {
        worker_stop(&self->workers[i]);
        close_workspace(self->workers[i].workspace);
    }
}

static void *open_team(const run_setting *setting, const char *name, bool has_switches,
                       const char **why_not) {
    team *self = NEW(team);
    *self = (team){.setting = setting,
                   .name = name,
                   .folder = shared_path(setting->snapshot, name),
                   .has_switches = has_switches,
                   .workers = NEW_ARRAY(worker, setting->workers)};
    sx_error error;
    if (start_workers(self, &error))
        return self;
    close_team(self);
    *why_not = error_text(&error);
    return NULL;
}

/* ---- Trials ------------------------------------------------------------------------------ */

/* It is no fault of the tests, and no other runner would do better. */
static bool end_run(const sx_error *error, verdict *verdict) {
    verdict->status = MUTANT_PENDING;
    verdict->log = text_of(error_text(error));
    return true;
}

static bool ask(worker *worker, const char *request, const trial *trial, verdict *verdict) {
    return worker_ask(worker, request, (caps){trial->seconds, trial->megabytes}, verdict) &&
           verdict->status != MUTANT_PENDING;
}

static const char *request_for(const team *self, const char *word, const char *detail,
                               const trial *trial) {
    return format("(%s %s %s %s %s)", word, byte_string(trial->path), detail,
                  boolean(!self->setting->has_timeout),
                  trial->earlier_killer ? byte_string(trial->earlier_killer->file) : "#f");
}

static bool judge_changed(team *self, worker *worker, const trial *trial, verdict *verdict) {
    sx_error error;
    if (!workspace_put(worker->workspace, trial->path, trial->text, &error))
        return end_run(&error, verdict);
    size_t mutant = trial->subject ? (size_t)(trial->subject - self->setting->subjects.items) : 0;
    if (trial->subject && self->has_switches &&
        ask(worker, request_for(self, "switched", format("%zu", mutant), trial), trial, verdict))
        return true;
    if (trial->subject && self->has_switches &&
        !(workspace_restore(worker->workspace, &error) &&
          workspace_put(worker->workspace, trial->path, trial->text, &error)))
        return end_run(&error, verdict);
    const char *is_local = boolean(trial->subject && self->is_local[mutant]);
    bool has_judged = worker->is_ready &&
                      ask(worker, request_for(self, "changed", is_local, trial), trial, verdict);
    verdict->runner = fork_runner.name;
    return has_judged;
}

static bool judge(void *state, size_t number, const trial *trial, verdict *verdict) {
    team *self = state;
    worker *worker = &self->workers[number];
    sx_error error;
    if (!worker_await(worker, verdict))
        return false;
    double start = seconds_now();
    bool has_judged = trial->path ? judge_changed(self, worker, trial, verdict)
                                  : ask(worker, "(unchanged)", trial, verdict);
    if (trial->subject) /* with its fork and its compiling, as under the command runner */
        verdict->seconds = seconds_now() - start;
    return workspace_restore(worker->workspace, &error) ? has_judged : end_run(&error, verdict);
}

static void *open_fork(const run_setting *setting, const char **why_not) {
    return open_team(setting, fork_runner.name, false, why_not);
}

static void *open_schemata(const run_setting *setting, const char **why_not) {
    return open_team(setting, schemata_runner.name, true, why_not);
}

const runner fork_runner = {"fork", open_fork, judge, close_team};
const runner schemata_runner = {"schemata", open_schemata, judge, close_team};
