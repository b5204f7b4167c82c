#include "scheme/server.h"

#include <signal.h>
#include <stdlib.h>

#include "base/embed.h"
#include "scheme/switches.h"

EMBED(forks_library, BUILD_FOLDER "/forks.so")
EMBED(switch_source, "src/scheme/worker/switch.scm")
EMBED(vary_source, "src/scheme/worker/vary.scm")
EMBED(search_source, "src/scheme/worker/search.scm")
EMBED(worker_source, "src/scheme/worker/worker.scm")

#define SCRIPT_NAME "scheme-worker.scm"
#define LIBRARY_NAME "forks.so"

bool install_worker(const run_setting *setting, sx_error *error) {
    const char *worker = format("%s%s%s%s", switch_source().bytes, vary_source().bytes,
                                search_source().bytes, worker_source().bytes);
    return replace_file(shared_path(setting->snapshot, LIBRARY_NAME), forks_library(), error) &&
           replace_file(shared_path(setting->snapshot, SCRIPT_NAME),
                        setting->tests.language->scheme->worker_script(text_of(worker)), error);
}

static const char *place_for(const cold_trial *t, const char *kind) {
    return shared_path(t->setting->snapshot,
                       format("%s.%s", file_name_of(t->workspace->folder), kind));
}

const char *file_for_worker(const cold_trial *t, const char *kind, sx_text text) {
    return write_file(place_for(t, kind), text, t->error)
               ? string_literal(path_for_tests(t->setting->snapshot, place_for(t, kind)))
               : NULL;
}

/* The collector's helper threads would be missing from a fork. */
static program server_program(const cold_trial *t) {
    const snapshot *snapshot = t->setting->snapshot;
    const test_suite *tests = &t->setting->tests;
    name_list words = tests->language->scheme->launcher(
        tests->project, load_path_of(tests->project, t->workspace->root, ""));
    PUSH(words, tests->language->scheme->script_option(NULL));
    PUSH(words, path_for_tests(snapshot, shared_path(snapshot, SCRIPT_NAME)));
    PUSH(words, path_for_tests(snapshot, shared_path(snapshot, LIBRARY_NAME)));
    PUSH(words, path_for_tests(snapshot, place_for(t, "request")));
    program server = test_program(t, "", words);
    name_list variables = {0};
    for (const char *const *next = server.environment; *next; next++)
        PUSH(variables, *next);
    PUSH(variables, "GC_MARKERS=1");
    PUSH(variables, NULL);
    server.environment = variables.items;
    server.is_server = true;
    return server;
}

void stop_server(scheme_server *server) {
    process_stop(server->process);
    *server = (scheme_server){0};
}

static bool give_up(scheme_server *server, cold_trial *t) {
    t->verdict->log = process_take_outcome(server->process).log;
    t->verdict->status = MUTANT_KILLED;
    t->was_stopped = true;
    stop_server(server);
    return false;
}

bool start_server(scheme_server *server, cold_trial *t) {
    enum { PATIENCE_SECONDS = 60 };
    if (server->process)
        return true;
    program program = server_program(t);
    if (!(server->process = process_start(&program, t->error)))
        return false;
    process_cap(server->process, (caps){.seconds = PATIENCE_SECONDS});
    for (sx_text line; !server->first && process_await(server->process, &line) == PROCESS_SPOKE;)
        if (text_starts_with(line, "paused\t"))
            server->first = (pid_t)strtol(line.bytes + strlen("paused\t"), NULL, 10);
    if (!server->first)
        return give_up(server, t);
    add_common_inputs(t->setting->dependencies, process_take_outcome(server->process).inputs);
    return true;
}

const char *run_step(const cold_trial *t, const char *path) {
    const project *project = t->setting->tests.project;
    const char *folder = folder_of_test(project, path);
    name_list preloads = preloads_of(project, path);
    buffer step = {0};
    put_format(
        &step, "(run %s %s %s", string_literal(path_in(t->workspace->root, folder)),
        string_literal(t->setting->tests.language->scheme->script_option(file_at(project, path))),
        string_literal(path_from_folder(folder, path)));
    for (size_t i = 0; i < preloads.count; i++)
        put_format(&step, " %s", string_literal(path_from_folder(folder, preloads.items[i])));
    put_byte(&step, ')');
    return buffer_text(&step).bytes;
}

bool ask_for_fork(scheme_server *server, cold_trial *t, const char *steps, listener *heard) {
    heard->server = heard->server ? heard->server : server->first;
    if (!file_for_worker(t, "request", text_of(format("(%s)\n", steps))))
        return false;

    return (kill(heard->server, heard->may_pause ? SIGUSR2 : SIGUSR1) == 0 &&
            listen_to_fork(t, server->process, heard)) ||
           give_up(server, t);
}
