/* Has one worker search for checks, and try them in their files.
 *
 * The request is (() () suggest FILE), and that file holds the `request` of search/suggest.rkt.
 * Besides `testing` and `done`, the worker replies with:
 *
 *   searching TEST-FILE, verifying TEST-FILE
 *   problem FILE MESSAGE
 *   unhosted SOURCE                        no test file that loads it can take a check
 *   insertion TEST-FILE (OFFSET BYTES)     what the file gains, as it was verified
 *   check TEST-FILE (BYTES MUTANT ...)     one check of that, and the mutants that it kills */
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/file.h"
#include "confine/call_filter.h"
#include "confine/effect_filter.h"
#include "os/progress.h"
#include "racket/fork_server.h"
#include "racket/racket.h"
#include "runner/chain.h"

/* Each number is one pass over the mutants, with so many tries for each. */
#define QUICK_PASSES "150 600"
#define THOROUGH_PASSES "150 600 3000 12000"

static const char *bytes_literal(sx_text bytes) {
    return sx_write(sx_bytes(bytes), SX_RACKET).bytes;
}

static void put_target(buffer *out, const run_setting *setting, size_t number, placement place) {
    const mutant *mutant = &setting->mutants.items[number];
    const record *record = &mutant->result->record;
    put_format(out, "\n#s(target %zu %s %s %zu %s %s (", number, byte_string(mutant->source->name),
               bytes_literal(record->form), record->place.line, boolean_literal(place.is_local),
               boolean_literal(has_name(setting->tests.possible, mutant->source->name)));
    for (const sx_edit *edit = record->edits.items;
         edit < record->edits.items + record->edits.count; edit++)
        put_format(out, "(%zu %zu %s)", edit->start, edit->end, bytes_literal(edit->text));
    put_string(out, "))");
}

static sx_text request_text(const fork_server *server, search_limits limits) {
    const mutant_list *mutants = &server->setting->mutants;
    buffer out = {0};
    put_format(&out, "#s(request %f %zu #s(rules (%s) %s %s) (", limits.search_seconds,
               limits.most_checks, limits.deadline > 0 ? QUICK_PASSES : THOROUGH_PASSES,
               bytes_literal(offline_filter()), bytes_literal(effect_filter()));
    for (size_t i = 0; i < mutants->count; i++)
        if (is_undetected(mutants->items[i].result->status))
            put_target(&out, server->setting, i, server->placements[i]);
    put_string(&out, "))");
    return buffer_text(&out);
}

static size_t number_in(const sx_node *node) { return (size_t)node->fixnum; }

static suggestion suggestion_of(const run_setting *setting, const char *file,
                                const sx_node *check) {
    suggestion made = {file, .text = string_of(node_text(check->items[0]))};
    for (size_t i = 1; i < check->length; i++) {
        const record *killed = &setting->mutants.items[number_in(check->items[i])].result->record;
        made.form = made.form ? made.form : string_of(killed->form);
        PUSH(made.kills, killed->id);
    }
    return made;
}

static void take_reply(const run_setting *setting, reply reply, proposal *found) {
    if (says(reply, "searching"))
        show_stage(format("Searching for checks to add to %s", reply.first));
    if (says(reply, "verifying"))
        show_stage(format("Trying the checks in %s", reply.first));
    if (says(reply, "check"))
        PUSH(found->checks, suggestion_of(setting, reply.first, sx_datum(reply.second)));
    if (says(reply, "insertion")) {
        const sx_node *parts = sx_datum(reply.second);
        size_t offset = number_in(parts->items[0]);
        PUSH(found->insertions, (insertion){reply.first,
                                            file_at(setting->tests.project, reply.first)->text,
                                            {offset, offset, node_text(parts->items[1])}});
    }
}

/* A cap of 0 is no cap. */
static double seconds_until(double deadline) {
    return deadline > 0 ? fmax(deadline - seconds_now(), 0.001) : 0;
}

static bool is_past(double deadline) { return deadline > 0 && seconds_now() >= deadline; }

#define KNOWN_CHECKS "a check of rackunit, plai or the teaching languages"

/* Tells each problem once. The short search of a run tells only of failures, and what its deadline
 * cuts short is none. */
static void note_problem(reply reply, double deadline, name_list *told) {
    const char *message = NULL;
    if (says(reply, "problem") && !is_past(deadline))
        message = format("%s: %s", reply.first, reply.second);
    if (says(reply, "unhosted") && deadline == 0)
        message = format("%s: no test file that requires it has " KNOWN_CHECKS, reply.first);
    if (message && !has_name(*told, message)) {
        PUSH(*told, message);
        note("%s", message);
    }
}

static bool listen_to_search(const run_setting *setting, process *process, double deadline,
                             proposal *found, sx_error *error) {
    const size_t megabytes = unmutated_caps(&setting->options).megabytes;
    name_list told = {0};
    for (reply reply = {"", "", ""}; !says(reply, "done") && !is_past(deadline);) {
        sx_text line;
        process_event event = process_await(process, &line);
        if (event == PROCESS_EXITED)
            return set_error(error, SX_E_IO, NULL, "the search for checks broke off: %s",
                             first_line(process_take_outcome(process).log.bytes));
        if (event != PROCESS_SPOKE)
            continue;
        take_reply(setting, reply = reply_of(line), found);
        note_problem(reply, deadline, &told);
        if (says(reply, "testing"))
            process_watch(process, (pid_t)strtol(reply.first, NULL, 10),
                          (caps){seconds_until(deadline), megabytes});
    }
    return true;
}

static bool search_with(fork_server *server, search_limits limits, proposal *found,
                        sx_error *error) {
    const run_setting *setting = server->setting;
    worker *worker = &server->workers[0];
    verdict build = {0};
    worker->build_seconds = seconds_until(limits.deadline);
    if (!worker_await(worker, &build))
        return is_past(limits.deadline) ||
               set_error(error, SX_E_IO, NULL, "cannot search for checks: %s", build.note);
    const double search_share = 0.4; /* The rest is for trying the checks. */
    if (limits.deadline > 0)
        limits.search_seconds = search_share * seconds_until(limits.deadline);
    const char *path = path_in(server->folder, "request.rktd");
    if (!write_file(path, request_text(server, limits), error))
        return false;
    process_send(worker->process,
                 text_of(format("(() () suggest %s)\n",
                                byte_string(path_for_tests(setting->snapshot, path)))));
    return listen_to_search(setting, worker->process, limits.deadline, found, error);
}

static bool may_hold_checks(const project_file *file) {
    return file && file->source && has_extension(file->path, ".rkt .ss .scm") &&
           (text_contains(file->text, "(check") || text_contains(file->text, "(test"));
}

run_setting with_checks_only(const run_setting *all) {
    run_setting setting = *all;
    setting.options.wants_matrix = false;
    setting.tests.files = (name_list){0};
    for (size_t i = 0; i < all->tests.files.count; i++)
        if (may_hold_checks(file_at(all->tests.project, all->tests.files.items[i])))
            PUSH(setting.tests.files, all->tests.files.items[i]);
    return setting;
}

bool suggest_checks(const run_setting *all, search_limits limits, proposal *found,
                    sx_error *error) {
    run_setting setting = with_checks_only(all);
    setting.options.workers = 1;
    if (setting.tests.files.count == 0)
        return limits.deadline > 0 ||
               set_error(error, SX_E_IO, NULL,
                         "new checks go beside old ones, and no test file has " KNOWN_CHECKS);
    show_stage("Loading the tests to search for checks");
    fork_server *server = open_fork_server(&setting, "suggest", ALL_SWITCHES, error);
    if (!server)
        return false;
    bool is_done = search_with(server, limits, found, error);
    close_fork_server(server);
    return is_done;
}
