#include "racket/fork_server.h"

#include <inttypes.h>

#include "base/file.h"
#include "os/pool.h"
#include "racket/build_cache.h"
#include "racket/racket.h"
#include "racket/units.h"

/* A file's mutants follow each other. */
typedef struct {
    size_t first, count;
    const char *switches; /* This is a literal for the path of its text with switches. */
} mutated_file;

static bool write_switches(fork_server *self, mutated_file *file, switch_choice choice,
                           sx_error *error) {
    const placement *placements = self->placements + file->first;
    sx_text text = choice == NO_SWITCHES
                       ? (sx_text){0}
                       : text_with_switches(self->setting->mutants.items + file->first, placements,
                                            file->count, choice == KNOWN_SWITCHES);
    if (text.length == 0)
        return true;
    for (size_t i = 0; choice == ALL_SWITCHES && i < file->count; i++)
        self->has_unsure_sites |=
            (placements[i].site.node && placements[i].site.kind != SITE_KNOWN) ||
            (placements[i].region.node && placements[i].region.kind == SITE_MACRO);
    const char *path = format("%s/%zu.switches", self->folder, file->first);
    file->switches = byte_string(path_for_tests(self->setting->snapshot, path));
    return write_file(path, text, error);
}

/* Gives one for each file of the project, or NULL. */
static mutated_file *place_switches(fork_server *self, switch_choice choice, sx_error *error) {
    const project *project = self->setting->tests.project;
    const mutant_list *mutants = &self->setting->mutants;
    mutated_file *files = NEW_ARRAY(mutated_file, project->files.count);
    node_map literals = {0};
    for (size_t i = 0; i < project->files.count; i++)
        if (project->files.items[i]->source)
            add_macro_literals(&literals, project->files.items[i]->source->forms);
    for (size_t first = 0, i = 0; first < mutants->count; first = i) {
        const sx_source *source = mutants->items[first].source;
        const analysis *analysis = analyse(source);
        for (; i < mutants->count && mutants->items[i].source == source; i++)
            self->placements[i] = placement_of(analysis, &literals, &mutants->items[i]);
        const project_file *file = file_at(project, source->name);
        if (!file)
            continue;
        files[file->number] = (mutated_file){first, .count = i - first};
        if (!write_switches(self, &files[file->number], choice, error))
            return NULL;
    }
    return files;
}

/* This is a `source` of worker/setting.rkt. */
static void put_source(buffer *out, const project_file *file, mutated_file mutated) {
    const module_units *module = units_of(file);
    position_counter counter = {.source = file->source};
    put_format(out, "\n#s(source %s %" PRIu64 " %s %zu %zu %s (", byte_string(file->path),
               module->interface, boolean_literal(module->is_typed), mutated.first, mutated.count,
               mutated.switches ? mutated.switches : "#f");
    for (size_t i = 0; i < module->units.count; i++) {
        put_byte(out, '(');
        put_position(out, &counter, module->units.items[i].node);
        put_format(out, " %s)", boolean_literal(module->units.items[i].is_body));
    }
    put_string(out, "))");
}

static const char *tests_literal(const test_suite *tests) {
    buffer out = {0};
    for (size_t i = 0; i < tests->files.count; i++) {
        test_settings own = settings_of(tests, tests->files.items[i]);
        put_format(&out, "(%s %f %s %s)", byte_string(tests->files.items[i]), own.seconds,
                   boolean_literal(own.needs_submodule), byte_strings(own.arguments));
    }
    return buffer_text(&out).bytes;
}

/* Gives the part of the setting that all workers share. */
static const char *shared_setting(const fork_server *self, const mutated_file *mutated) {
    const run_setting *setting = self->setting;
    const file_list *files = &setting->tests.project->files;
    buffer out = {0};
    put_format(&out, "(user-root . %s) (shared . %s) (build . %s)",
               byte_string(setting->snapshot->root),
               byte_string(path_for_tests(setting->snapshot, self->folder)),
               byte_string(path_for_tests(setting->snapshot, build_folder(setting->snapshot))));
    put_format(&out, "(matrix? . %s) (mutant-count . %zu) (sources",
               boolean_literal(setting->options.wants_matrix), setting->mutants.count);
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i]->is_source || mutated[i].count > 0 ||
            has_extension(files->items[i]->path, ".scrbl"))
            put_source(&out, files->items[i], mutated[i]);
    put_byte(&out, ')');
    return buffer_text(&out).bytes;
}

static bool write_setting(const fork_server *self, size_t number, sx_error *error) {
    const worker *worker = &self->workers[number];
    const test_suite *tests = &self->setting->tests;
    return write_file(
        worker->setting_file,
        text_of(format("((root . %s) (tentative? . %s) (first-test . %zu) (tests %s)\n%s)",
                       byte_string(worker->workspace->root), boolean_literal(tests->are_tentative),
                       number * tests->files.count / self->setting->options.workers,
                       tests_literal(tests), self->shared_setting)),
        error);
}

static bool start_worker(fork_server *self, size_t number, sx_error *error) {
    const char *name = format("%s-%zu", self->name, number);
    workspace *copy = open_workspace(self->setting->snapshot, name, error);
    self->workers[number] = (worker){copy, self->setting, format("%s/%s.rktd", self->folder, name),
                                     .folder = self->folder};
    return copy && write_setting(self, number, error) &&
           worker_start(&self->workers[number], error);
}

bool settle_fork_server(fork_server *self, const run_setting *setting, sx_error *error) {
    self->setting = setting;
    for (size_t i = 0; i < setting->options.workers; i++) {
        self->workers[i].setting = setting;
        if (!write_setting(self, i, error) || !workspace_restore(self->workers[i].workspace, error))
            return false;
        worker_settle(&self->workers[i]);
    }
    return true;
}

void close_fork_server(fork_server *self) {
    for (size_t i = 0; i < self->setting->options.workers; i++) {
        worker_stop(&self->workers[i]);
        close_workspace(self->workers[i].workspace);
    }
}

fork_server *open_fork_server(const run_setting *setting, const char *name, switch_choice choice,
                              sx_error *error) {
    fork_server *self = NEW(fork_server);
    *self = (fork_server){setting, name, shared_path(setting->snapshot, name),
                          NEW_ARRAY(placement, setting->mutants.count),
                          .workers = NEW_ARRAY(worker, setting->options.workers)};
    const mutated_file *mutated = make_folders(self->folder, error) && open_builds(setting, error)
                                      ? place_switches(self, choice, error)
                                      : NULL;
    self->shared_setting = mutated ? shared_setting(self, mutated) : NULL;
    bool is_sound = mutated != NULL;
    for (size_t i = 0; is_sound && i < setting->options.workers; i++)
        is_sound = start_worker(self, i, error);
    if (!is_sound)
        close_fork_server(self);
    return is_sound ? self : NULL;
}

typedef struct {
    worker *workers;
    verdict *verdicts;
} builds;

static bool await_worker(void *context, size_t thread, size_t number) {
    (void)thread;
    builds *all = context;
    worker_await(&all->workers[number], &all->verdicts[number]);
    return true;
}

bool await_build(fork_server *self, verdict *verdict) {
    size_t count = self->setting->options.workers;
    builds all = {self->workers, NEW_ARRAY(typeof(*verdict), count)};
    run_tasks(await_worker, &all, count, count);
    for (size_t i = 0; i < count; i++)
        if (!self->workers[i].is_ready) {
            *verdict = all.verdicts[i];
            return false;
        }
    return true;
}
