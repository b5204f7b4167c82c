/* Keeps workers that have loaded the tests, and has them try a saved file's new checks.
 *
 * The request is (() () preview PATH TEXT-FILE MUTANTS-FILE). Among a trial's replies come:
 *
 *   killed MUTANT    a new check fails with it, and passes without
 *   afresh           what the tests have printed so far does not count
 *   done STATUS      `killed` if the saved file fails unmutated, though the earlier one passes */
#include <stdlib.h>
#include <sys/param.h>

#include "base/file.h"
#include "os/pool.h"
#include "racket/fork_server.h"
#include "racket/racket.h"
#include "runner/chain.h"

/* A preview holds up the run that follows it. */
enum { MOST_WORKERS = 4, LOADING_SECONDS = 20, PREVIEW_SECONDS = 10 };

/* Under Landlock no build is stored, so the workers would have to compile the whole project. */
static void *open_workers(const run_setting *all) {
    run_setting *setting = NEW(run_setting);
    *setting = with_checks_only(all);
    setting->options.workers = MIN(all->options.workers, MOST_WORKERS);
    if (!has_own_path(all->snapshot) || setting->tests.files.count == 0)
        return NULL;
    return open_fork_server(setting, "preview", ALL_SWITCHES, &(sx_error){0});
}

typedef struct {
    fork_server *server;
    const preview_request *request;
    const char *text_file;
    verdict *verdicts;
} previews;

static bool send_request(const previews *all, size_t number) {
    const fork_server *server = all->server;
    const snapshot *snapshot = server->setting->snapshot;
    const char *list = format("%s/mutants-%zu", server->folder, number);
    buffer share = {0};
    for (size_t i = number; i < all->request->mutants.count; i += server->setting->options.workers)
        put_format(&share, " %zu", all->request->mutants.items[i].number);
    if (!write_file(list, text_of(format("(%s)", buffer_text(&share).bytes)), &(sx_error){0}) ||
        !workspace_restore(server->workers[number].workspace, &(sx_error){0}))
        return false;
    process_send(server->workers[number].process,
                 text_of(format("(() () preview %s %s %s)\n", byte_string(all->request->path),
                                byte_string(path_for_tests(snapshot, all->text_file)),
                                byte_string(path_for_tests(snapshot, list)))));
    return true;
}

static bool ask_worker(void *context, size_t thread, size_t number) {
    (void)thread;
    const previews *all = context;
    worker *worker = &all->server->workers[number];
    const run_setting *setting = worker->setting;
    verdict *verdict = &all->verdicts[number];
    bool is_cut_short = false;
    worker->build_seconds = LOADING_SECONDS;
    if (!worker->process || !worker_await(worker, verdict) || !send_request(all, number))
        return true;
    reply reply = {"", "", ""};
    for (sx_text line; !says(reply, "done");) {
        process_event event = process_await(worker->process, &line);
        if (event == PROCESS_EXITED) {
            worker_stop(worker);
            return true;
        }
        is_cut_short |= event != PROCESS_SPOKE;
        reply = reply_of(event == PROCESS_SPOKE ? line : text_of(""));
        size_t value = strtoul(reply.first, NULL, 10);
        if (says(reply, "testing"))
            process_watch(worker->process, (pid_t)value,
                          (caps){PREVIEW_SECONDS, unmutated_caps(&setting->options).megabytes});
        if (says(reply, "afresh"))
            process_take_outcome(worker->process);
        if (says(reply, "killed") && value < setting->mutants.count)
            all->request->on_kill(all->request->context, &setting->mutants.items[value]);
    }
    process_sweep(worker->process);
    verdict->status = is_cut_short ? MUTANT_SURVIVED : status_named(reply.first);
    verdict->log = process_take_outcome(worker->process).log;
    return true;
}

static verdict try_saved(void *self, const preview_request *request) {
    fork_server *server = self;
    size_t count = server->setting->options.workers;
    previews all = {server, request, path_in(server->folder, file_name_of(request->path)),
                    NEW_ARRAY(verdict, count)};
    if (write_file(all.text_file, request->text, &(sx_error){0}))
        run_tasks(ask_worker, &all, count, count);
    return all.verdicts[0];
}

static void close_workers(void *self) { close_fork_server(self); }

const previewer racket_previewer = {open_workers, try_saved, close_workers};
