#include "racket/fork_server.h"

#include "base/file.h"
#include "racket/racket.h"

static bool add_switched_file(fork_server *self, size_t first, size_t end, bool typed,
                              sx_error *error) {
    const mutant *mutants = self->setting->mutants.items;
    sx_text text = text_with_switches(mutants, self->placements, first, end);
    if (text.length == 0)
        return true;
    const char *path = format("%s/%zu.switches", self->folder, first);
    put_format(&self->switched_files, "#s(switched-file %s %s %s)",
               byte_string(mutants[first].source->name),
               byte_string(path_for_tests(self->setting->snapshot, path)), boolean_literal(typed));
    return write_file(path, text, error);
}

static bool place_switches(fork_server *self, bool has_switches, sx_error *error) {
    const mutant *mutants = self->setting->mutants.items;
    size_t count = self->setting->mutants.count;
    for (size_t first = 0, i = 0; first < count; first = i) {
        const analysis *analysis = analyse(mutants[first].source);
        for (; i < count && mutants[i].source == mutants[first].source; i++)
            self->placements[i] = placement_of(analysis, &mutants[i]);
        if (has_switches && !add_switched_file(self, first, i, is_typed(analysis), error))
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
               boolean_literal(setting->options.wants_matrix),
               self->switched_files.length > 0 ? setting->mutants.count : 0,
               buffer_text(&self->switched_files).bytes);
    for (size_t i = 0; i < setting->tests.files.count; i++) {
        const char *path = setting->tests.files.items[i];
        test_settings own = settings_of(&setting->tests, path);
        put_format(&out, "(%s %f %s %s)", byte_string(path), own.seconds,
                   boolean_literal(own.needs_submodule), byte_strings(own.arguments));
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

void close_fork_server(fork_server *self) {
    for (size_t i = 0; i < self->setting->options.workers; i++) {
        worker_stop(&self->workers[i]);
        close_workspace(self->workers[i].workspace);
    }
}

fork_server *open_fork_server(const run_setting *setting, const char *name, bool has_switches,
                              sx_error *error) {
    fork_server *self = NEW(fork_server);
    *self = (fork_server){setting, name, shared_path(setting->snapshot, name),
                          NEW_ARRAY(placement, setting->mutants.count),
                          .workers = NEW_ARRAY(worker, setting->options.workers)};
    bool is_sound = make_folders(self->folder, error) && place_switches(self, has_switches, error);
    for (size_t i = 0; is_sound && i < setting->options.workers; i++)
        is_sound = start_worker(self, i, error);
    if (!is_sound)
        close_fork_server(self);
    return is_sound ? self : NULL;
}
