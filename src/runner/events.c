#include "runner/events.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/error.h"

/* A framework gets this long to show a failure, once that has decided the trial. */
#define GRACE_SECONDS 0.25
/* A test that is seen to loop has this much to spare, in place of TEST_SPARE_SECONDS. */
#define LOOP_SPARE_SECONDS 0.2

typedef struct {
    cold_trial *trial;
    listener *heard;
    process *process;
    const char *running; /* This is NULL between tests. */
    double since;
    size_t killers_before;
} session;

static bool is_decided(const session *s) {
    return s->heard->has_failed && s->trial->trial->path &&
           !s->trial->setting->options.wants_matrix;
}

static void add_once(test_list *tests, test_identity test) {
    if (!has_test(*tests, test))
        PUSH(*tests, test);
}

/* A suite's failures are logged once more when it ends, outside any test. */
static void add_killer(session *s) {
    test_list *killers = &s->trial->verdict->killed_by;
    if (s->running || (killers->count == s->killers_before && *s->heard->file))
        add_once(killers, (test_identity){s->heard->file, s->running ? s->running : ""});
}

static double *time_of(test_times *times, const char *name) {
    node_map_entry *entry = node_map_add(&times->seconds, sx_bytes(text_of(name)));
    return entry->pointer = entry->pointer ? entry->pointer : NEW(double);
}

/* Gives 0 if the test has no cap of its own. */
static double cap_for(const session *s, const char *name) {
    const test_times *times = s->heard->times;
    const node_map_entry *entry = times && times->is_known && s->trial->trial->path &&
                                          s->trial->setting->options.caps.seconds == 0
                                      ? node_map_find(&times->seconds, sx_bytes(text_of(name)))
                                      : NULL;
    double spare = s->heard->is_looping ? LOOP_SPARE_SECONDS : TEST_SPARE_SECONDS;
    return entry ? spare + TIME_FACTOR * *(double *)entry->pointer : 0;
}

/* All that runs between tests counts as one, named "". */
static void enter_test(session *s, const char *name) {
    test_times *times = s->heard->times;
    if (times && !times->is_known && !s->trial->trial->path) {
        double *seconds = time_of(times, s->running ? s->running : "");
        if (s->running && *seconds == 0)
            PUSH(s->trial->verdict->reached_by, (test_identity){s->heard->file, s->running});
        *seconds += fmax(seconds_now() - s->since, 1e-9);
    }
    s->running = name;
    s->since = seconds_now();
    process_limit(s->process, cap_for(s, name ? name : ""));
}

/* A file that may be no test at all, such as a server, must not hold up the run. */
static void limit_silence(const session *s) {
    enum { SPARE_SECONDS = 10 };
    if (s->trial->trial->only_file && !s->heard->has_events)
        process_limit(s->process, SPARE_SECONDS + TIME_FACTOR * (seconds_now() - s->since));
}

static void take_event(session *s, sx_text line) {
    char *detail = string_of(line);
    sx_text word = text_of(strsep(&detail, "\t"));
    if (!text_is_one_of(word, "start end fail check")) {
        if (s->heard->on_line)
            s->heard->on_line(s->heard->context, s->running, word.bytes, detail ? detail : "");
        else
            PUSH(s->heard->others, line.bytes);
        if (text_is(word, "loaded"))
            limit_silence(s);
        return;
    }
    s->heard->has_events = true;
    if (is_decided(s))
        return;
    if (text_is(word, "fail")) {
        s->heard->has_failed = true;
        add_killer(s);
        if (is_decided(s))
            process_limit(s->process, GRACE_SECONDS);
    } else if (!text_is(word, "check") || !s->running) {
        enter_test(s, text_is(word, "start") && detail ? detail : NULL);
    }
}

static mutant_status status_after(const process_outcome *outcome, bool has_failed) {
    if (outcome->ending != PROCESS_EXITED && !has_failed)
        return outcome->ending == PROCESS_OUT_OF_TIME ? MUTANT_TIMEOUT : MUTANT_OUT_OF_MEMORY;
    return outcome->status == 0 && !has_failed ? MUTANT_SURVIVED : MUTANT_KILLED;
}

static void add_usage(cold_trial *t, const process_outcome *outcome) {
    int signal = outcome->ending == PROCESS_EXITED ? outcome->status - STATUS_SIGNALLED : 0;
    t->was_stopped |=
        signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
    add_observations(t->verdict, outcome);
    t->verdict->seconds += outcome->used.seconds;
    t->verdict->peak_megabytes = MAX(t->verdict->peak_megabytes, outcome->used.peak_megabytes);
}

static caps caps_of(const cold_trial *t, const listener *heard) {
    caps caps = t->trial->caps;
    if (heard->seconds > 0 && t->trial->path)
        caps.seconds = fmin(caps.seconds, heard->seconds);
    return caps;
}

/* Such a file has a harness of its own, which may print a failure and exit with 0 all the same. */
static bool prints_failure(const session *s) {
    usual_output *usual = s->heard->output;
    name_list lines = s->heard->failure_lines;
    if (usual && !usual->is_known && !s->trial->trial->path)
        *usual = (usual_output){true, !s->heard->has_events, lines};
    return usual && usual->is_silent &&
           (has_more_failures(lines, usual->lines) || summary_shows_failure(lines));
}

static void conclude(session *s, const process_outcome *outcome) {
    cold_trial *t = s->trial;
    listener *heard = s->heard;
    add_usage(t, outcome);
    heard->log = outcome->log;
    heard->running = s->running;
    heard->failure_lines = outcome->notable_lines;
    heard->has_failed |= heard->goes_by_summary && summary_shows_failure(heard->failure_lines);
    heard->status = status_after(outcome, heard->has_failed);
    if (heard->status == MUTANT_SURVIVED && prints_failure(s))
        heard->status = MUTANT_KILLED;
    t->verdict->has_events |= heard->has_events;
    if (is_detected(heard->status) && !heard->has_failed)
        add_killer(s);
    if (heard->times && !t->trial->path && heard->status == MUTANT_SURVIVED &&
        !heard->times->is_known)
        heard->times->is_known = true;
}

bool listen_to(cold_trial *t, program program, listener *heard) {
    session s = {t, heard, process_start(&program, t->error), .since = seconds_now(),
                 .killers_before = t->verdict->killed_by.count};
    if (!s.process)
        return false;
    process_cap(s.process, caps_of(t, heard));
    for (sx_text line; process_await(s.process, &line) == PROCESS_SPOKE;)
        take_event(&s, line);
    process_outcome outcome = process_take_outcome(s.process);
    if (outcome.ending == PROCESS_EXITED && !s.running)
        enter_test(&s, NULL);
    process_stop(s.process);
    conclude(&s, &outcome);
    return !outcome.trouble || set_error(t->error, SX_E_IO, NULL, "%s", outcome.trouble);
}

static bool has_number(sx_text line, const char *word, int *number) {
    bool is_so = text_starts_with(line, word) && line.bytes[strlen(word)] == '\t';
    *number = is_so ? (int)strtol(line.bytes + strlen(word), NULL, 10) : *number;
    return is_so;
}

static void note_looping(session *s) {
    if (s->heard->is_looping || is_decided(s))
        return;
    s->heard->is_looping = true;
    process_limit(s->process, cap_for(s, s->running ? s->running : ""));
}

/* Takes lines until the fork has ended or paused. With a silent server that never happens. */
static bool follow_fork(session *s, process_event *ending, int *status) {
    enum { PATIENCE_SECONDS = 20 };
    for (pid_t fork = 0;;) {
        sx_text line;
        if (!fork) {
            process_limit(s->process, 0);
            process_watch(s->process, s->heard->server, (caps){.seconds = PATIENCE_SECONDS});
        }
        process_event event = process_await(s->process, &line);
        if (event == PROCESS_EXITED || (event != PROCESS_SPOKE && !fork))
            return false;
        if (event != PROCESS_SPOKE) {
            *ending = event;
            fork = 0;
        } else if (has_number(line, "testing", &fork)) {
            process_watch(s->process, fork, caps_of(s->trial, s->heard));
            s->since = seconds_now();
            process_limit(s->process, cap_for(s, s->running ? s->running : ""));
        } else if (text_is(line, "looping")) {
            note_looping(s);
        } else if (has_number(line, "exited", status) ||
                   has_number(line, "paused", &s->heard->paused)) {
            return true;
        } else {
            take_event(s, line);
        }
    }
}

bool listen_to_fork(cold_trial *t, process *server, listener *heard) {
    session s = {t, heard, server, heard->running, .killers_before = t->verdict->killed_by.count};
    process_event ending = PROCESS_EXITED;
    int status = 0;
    if (!follow_fork(&s, &ending, &status))
        return false;
    if (heard->paused)
        process_spare(server, heard->paused);
    else if (ending == PROCESS_EXITED && !s.running)
        enter_test(&s, NULL);
    process_sweep(server);
    process_outcome outcome = process_take_outcome(server);
    outcome.ending = ending;
    outcome.status = status;
    conclude(&s, &outcome);
    return true;
}

name_list details_of(const listener *heard, const char *word) {
    name_list details = {0};
    const char *start = format("%s\t", word);
    for (size_t i = 0; i < heard->others.count; i++)
        if (text_starts_with(text_of(heard->others.items[i]), start))
            PUSH(details, heard->others.items[i] + strlen(start));
    return details;
}
