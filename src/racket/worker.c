#include "racket/worker.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "racket/build_cache.h"
#include "racket/racket.h"

/* No trial precedes the build, and it may have been stored. So the cap for compiling a module is
 * fixed, and a mutant's is by the size of the sources. */
enum { MODULE_SECONDS = 600, SPARE_SECONDS = 10, BYTES_A_SECOND = 1000 };

bool worker_start(worker *worker, sx_error *error) {
    name_list arguments = {0};
    PUSH(arguments, path_for_tests(worker->workspace->snapshot, worker->setting_file));
    program server = worker_module_in(
        worker->workspace, worker->setting->is_graded ? "grader.rkt" : "server.rkt", arguments);
    server.is_server = true;
    worker->process = process_start(&server, error);
    return worker->process != NULL;
}

void worker_stop(worker *worker) {
    process_stop(worker->process);
    release_modules(worker->workspace);
    worker->process = NULL;
    worker->is_ready = false;
}

void worker_settle(worker *worker) {
    if (worker->is_ready)
        process_send(worker->process, text_of("settle\n"));
    worker->is_ready = false;
}

reply reply_of(sx_text line) {
    char *rest = string_of(line);
    const char *fields[3];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i] = rest ? strsep(&rest, "\t") : "";
    return (reply){fields[0], fields[1], fields[2]};
}

static bool give_up(worker *worker, const char *reason, verdict *verdict) {
    verdict->log = process_take_outcome(worker->process).log;
    const char *line = first_line(verdict->log.bytes);
    verdict->note = *line ? format("%s (%s)", reason, line) : reason;
    worker_stop(worker);
    return false;
}

static bool fail_with(const sx_error *error, verdict *verdict) {
    verdict->note = error_text(error);
    return false;
}

/* Gives false if the line is about no module. */
static bool share_module(worker *worker, reply reply) {
    if (says(reply, "claim"))
        claim_module(worker->workspace, reply.first);
    else if (says(reply, "built") || says(reply, "unclaim"))
        release_module(worker->workspace, reply.first, says(reply, "built"));
    else
        return false;
    process_send(worker->process, text_of("#t\n"));
    return true;
}

bool worker_await(worker *worker, verdict *verdict) {
    sx_error error;
    sx_text line;
    if (worker->is_ready)
        return true;
    if (!worker->process && !worker_start(worker, &error))
        return fail_with(&error, verdict);
    double end = seconds_now() + worker->build_seconds;
    do {
        double seconds =
            worker->build_seconds > 0 ? fmax(end - seconds_now(), 0.001) : MODULE_SECONDS;
        process_watch(worker->process, 0, (caps){seconds, worker->setting->options.megabytes});
        if (process_await(worker->process, &line) != PROCESS_SPOKE)
            return give_up(worker, "Racket did not finish loading the tests", verdict);
    } while (share_module(worker, reply_of(line)));
    if (!says(reply_of(line), "ready"))
        return give_up(worker, reply_of(line).first, verdict);
    add_build_inputs(worker->setting, process_take_outcome(worker->process).inputs);
    return worker->is_ready = true;
}

static caps compile_caps(const worker *worker, caps tests) {
    const file_list *files = &worker->setting->tests.project->files;
    size_t bytes = 0;
    for (size_t i = 0; i < files->count; i++)
        bytes += files->items[i]->text.length;
    return (caps){tests.seconds + SPARE_SECONDS + (double)bytes / BYTES_A_SECOND,
                  MIN(2 * tests.megabytes, worker->setting->options.megabytes)};
}

/* The first profile is saved while no other trial runs. Without one, a worker skips no test. */
static void save_profile(const worker *worker, reply reply) {
    const char *path = format("%s/%ld.profile", worker->folder, strtol(reply.first, NULL, 10));
    sx_error error;
    if (access(path, F_OK) != 0 && !write_file(path, text_of(reply.second), &error))
        unlink(path);
}

static void take_observation(reply reply, verdict *verdict) {
    if (says(reply, "ran")) {
        PUSH(verdict->ran, reply.first);
        PUSH(verdict->costs, (file_cost){reply.first, strtod(reply.second, NULL)});
    } else if (says(reply, "trace")) {
        PUSH(verdict->traces, (trace){reply.first, reply.second});
    }
    verdict->ran_in_order |= says(reply, "in-order");
    verdict->has_events |= says(reply, "events");
    verdict->is_compile_time |= says(reply, "compile-time");
}

static void take_reply(const worker *worker, reply reply, caps caps, verdict *verdict) {
    pid_t child = (pid_t)strtol(reply.first, NULL, 10);
    if (says(reply, "compiling") || says(reply, "preparing"))
        process_watch(worker->process, child, compile_caps(worker, caps));
    else if (says(reply, "testing"))
        process_watch(worker->process, child, caps);
    else if (says(reply, "paused"))
        process_spare(worker->process, child);
    else if (says(reply, "killer"))
        PUSH(verdict->killed_by, (test_identity){reply.first, reply.second});
    else if (says(reply, "unsteady"))
        PUSH(verdict->unsteady, (test_identity){reply.first, reply.second});
    else if (says(reply, "reached"))
        PUSH(verdict->reached_by, (test_identity){reply.first, reply.second});
    else if (says(reply, "differs"))
        PUSH(verdict->differs_in, (test_identity){reply.first, reply.second});
    else if (says(reply, "running"))
        verdict->running = (test_identity){reply.first, reply.second};
    else if (says(reply, "same"))
        verdict->value = VALUE_SAME;
    else if (says(reply, "profile"))
        save_profile(worker, reply);
    else if (says(reply, "reason"))
        verdict->reason = reply.first;
    else if (says(reply, "note"))
        verdict->note = reply.first;
    else if (says(reply, "done"))
        verdict->status = status_named(reply.first);
    else
        take_observation(reply, verdict);
}

/* A failure stands, whatever follows it. */
static mutant_status status_past_cap(process_event event, const verdict *verdict) {
    if (verdict->killed_by.count > 0)
        return MUTANT_KILLED;
    return event == PROCESS_OUT_OF_TIME ? MUTANT_TIMEOUT : MUTANT_OUT_OF_MEMORY;
}

bool worker_ask(worker *worker, const char *request, caps caps, verdict *verdict) {
    *verdict = (typeof(*verdict)){0};
    process_send(worker->process, text_of(format("%s\n", request)));
    mutant_status past_cap = MUTANT_PENDING;
    bool is_preparing = false;
    for (reply reply = {"", "", ""}; !says(reply, "done");) {
        sx_text line;
        process_event event = process_await(worker->process, &line);
        if (event == PROCESS_EXITED)
            return give_up(worker, "Racket ended in the middle of a trial", verdict);
        if (event == PROCESS_SPOKE) {
            take_reply(worker, reply = reply_of(line), caps, verdict);
            is_preparing = says(reply, "preparing") || (is_preparing && !says(reply, "testing"));
        } else if (!is_preparing) {
            past_cap = status_past_cap(event, verdict);
        }
    }
    verdict->status = past_cap != MUTANT_PENDING ? past_cap : verdict->status;
    verdict->value = verdict->differs_in.count > 0 ? VALUE_DIFFERS : verdict->value;
    process_sweep(worker->process);
    process_outcome outcome = process_take_outcome(worker->process);
    verdict->log = outcome.log;
    verdict->seconds = outcome.used.seconds;
    add_observations(verdict, &outcome);
    verdict->peak_megabytes = outcome.used.peak_megabytes;
    return verdict->status != MUTANT_PENDING;
}
