#include "process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

#include "base/error.h"
#include "os/descendants.h"
#include "process/helper.h"
#include "process/input_log.h"

enum { LOG_HALF = 16 << 10, CHUNK = 64 << 10 };

typedef struct {
    buffer start, end;
    size_t length;
} capped_log;

/* libuv's own memory points here, unseen by the collector, only between start and stop. */
struct process {
    uv_loop_t loop;
    uv_process_t supervisor;
    uv_pipe_t output, channel, to_helper;
    uv_timer_t timer;
    char *chunk;
    buffer heard, unsent, reports;
    size_t heard_from;
    capped_log log;
    int input_log;
    bool is_observed, names_variables;
    bool (*is_notable)(const char *line);
    buffer line; /* This is the start of the output's last line. */
    bool has_exited, is_watching, has_news;
    process_outcome outcome; /* The log and the usage are added when it is taken. */
    process_tree tree;
    pid_t program, spared; /* The program is spared while one of its forks is watched. */
    pid_list paused;       /* These forks are spared whenever the program is. */
    caps caps;
    double limit;
    meter meter;
    process_event excess; /* This is PROCESS_SPOKE while no cap is passed. */
};

static void keep_last(buffer *text, size_t length) {
    if (text->length > length)
        memmove(text->bytes, text->bytes + text->length - length, length);
    text->length = text->length > length ? length : text->length;
}

static void add_to_log(capped_log *log, sx_text text) {
    size_t room = LOG_HALF - log->start.length, first = text.length < room ? text.length : room;
    put_text(&log->start, (sx_text){text.bytes, first});
    put_text(&log->end, (sx_text){text.bytes + first, text.length - first});
    if (log->end.length > 2 * LOG_HALF)
        keep_last(&log->end, LOG_HALF);
    log->length += text.length;
}

static sx_text take_log(capped_log *log) {
    buffer all = log->start;
    keep_last(&log->end, LOG_HALF);
    if (log->length > 2 * LOG_HALF)
        put_format(&all, "\n[%zu bytes left out]\n", log->length - 2 * LOG_HALF);
    put_text(&all, buffer_text(&log->end));
    *log = (capped_log){0};
    return buffer_text(&all);
}

static pid_list processes_but(process *process, pid_t spared) {
    pid_list all = process->has_exited ? (pid_list){0} : descendants_in(&process->tree, spared);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        bool is_paused = false;
        for (size_t k = 0; spared && k < process->paused.count; k++)
            is_paused |= process->paused.items[k] == all.items[i];
        if (!is_paused)
            all.items[kept++] = all.items[i];
    }
    all.count = kept;
    return all;
}

void process_spare(process *process, pid_t descendant) { PUSH(process->paused, descendant); }

/* A process that is stuck in the kernel cannot be waited for without end. */
void process_sweep(process *process) {
    enum { PATIENCE_SECONDS = 5, PAUSE_MICROSECONDS = 500 };
    double deadline = seconds_now() + PATIENCE_SECONDS;
    for (pid_list left;
         (left = processes_but(process, process->program)).count > 0 && seconds_now() < deadline;) {
        signal_each(left, SIGKILL);
        usleep(PAUSE_MICROSECONDS);
    }
}

static process_event excess_of(usage used, caps caps) {
    if (caps.megabytes > 0 && used.peak_megabytes > caps.megabytes)
        return PROCESS_OUT_OF_MEMORY;
    return caps.seconds > 0 && used.seconds > caps.seconds ? PROCESS_OUT_OF_TIME : PROCESS_SPOKE;
}

static void on_tick(uv_timer_t *timer) {
    process *process = timer->loop->data;
    uv_stop(timer->loop); /* or the loop, whose timers come first, would go on to block */
    if (!process->is_watching || process->has_exited)
        return;
    pid_list watched = processes_but(process, process->spared);
    read_meter(&process->meter, watched, process->supervisor.pid);
    process->excess = excess_of(process->meter.used, process->caps);
    if (process->excess == PROCESS_SPOKE)
        process->excess = excess_of(process->meter.used, (caps){.seconds = process->limit});
    process->is_watching = process->excess == PROCESS_SPOKE;
    if (!process->is_watching)
        signal_each(watched, SIGKILL);
}

static void lend_chunk(uv_handle_t *handle, size_t wanted, uv_buf_t *chunk) {
    (void)wanted;
    *chunk = uv_buf_init(((process *)handle->loop->data)->chunk, CHUNK);
}

static void end_line(process *process) {
    enum { MOST_LINES = 100000 };
    const char *line = buffer_text(&process->line).bytes;
    if (process->line.length > 0 && process->outcome.notable_lines.count < MOST_LINES &&
        process->is_notable(line))
        PUSH(process->outcome.notable_lines, string_of(text_of(line)));
    process->line.length = 0;
}

static void on_output(process *process, sx_text text) {
    enum { LONGEST_LINE = 1000 };
    add_to_log(&process->log, text);
    for (size_t i = 0; process->is_notable && i < text.length; i++) {
        if (text.bytes[i] != '\n' && text.bytes[i] != '\0')
            put_byte(&process->line, text.bytes[i]);
        if (text.bytes[i] == '\n' || process->line.length == LONGEST_LINE)
            end_line(process);
    }
}

static void on_report(process *process, sx_text text) {
    put_text(&process->reports, text);
    for (supervisor_report report; process->reports.length >= sizeof report;) {
        memcpy(&report, process->reports.bytes, sizeof report);
        keep_last(&process->reports, process->reports.length - sizeof report);
        if (report.kind == REPORT_STARTED)
            process->program = report.program;
        else if (report.kind == REPORT_SHARED_SOCKET)
            process->outcome.shares_socket = true;
        else
            process->outcome.trouble = format("%s", report.trouble);
    }
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *chunk) {
    process *process = stream->loop->data;
    process->has_news |= length > 0;
    if (length < 0)
        uv_read_stop(stream);
    else if (stream == (uv_stream_t *)&process->output)
        on_output(process, (sx_text){chunk->base, length});
    else if (stream == (uv_stream_t *)&process->to_helper)
        on_report(process, (sx_text){chunk->base, length});
    else
        put_text(&process->heard, (sx_text){chunk->base, length});
}

static void on_exit_of(uv_process_t *supervisor, int64_t status, int signal) {
    process *process = supervisor->loop->data;
    process->has_exited = true;
    process->outcome.status = signal ? STATUS_SIGNALLED + signal : (int)status;
}

static char **environment_with(const char *const *extras) {
    ARRAY(char *) all = {0};
    for (const char *const *extra = extras; extra && *extra; extra++)
        PUSH(all, (char *)*extra);
    size_t extra_count = all.count;
    for (char **entry = environ; *entry; entry++) {
        size_t i = 0;
        while (i < extra_count && strncmp(all.items[i], *entry, strcspn(*entry, "=") + 1) != 0)
            i++;
        if (i == extra_count)
            PUSH(all, *entry);
    }
    PUSH(all, NULL);
    return all.items;
}

static uv_stdio_container_t socket_for(uv_pipe_t *pipe) {
    return (uv_stdio_container_t){UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE,
                                  {.stream = (uv_stream_t *)pipe}};
}

static int spawn(process *process, const program *program, int output) {
    uv_stdio_container_t unused = {UV_IGNORE, {0}}, to_log = {UV_INHERIT_FD, {.fd = output}};
    uv_stdio_container_t descriptors[] = {
        unused,
        to_log,
        to_log,
        [CHANNEL_DESCRIPTOR] = program->talks ? socket_for(&process->channel) : unused,
        [PARENT_DESCRIPTOR] = socket_for(&process->to_helper),
        [INPUTS_DESCRIPTOR] = {UV_INHERIT_FD, {.fd = process->input_log}}};
    uv_process_options_t options = {.exit_cb = on_exit_of,
                                    .file = OWN_PROGRAM,
                                    .args = (char **)program->arguments,
                                    .env = environment_with(program->environment),
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio_count = COUNT_OF(descriptors),
                                    .stdio = descriptors};
    /* libuv forks with signals blocked, and a collection that began then would wait for ever. */
    memory_pause_collection(true);
    int failure = uv_spawn(&process->loop, &process->supervisor, &options);
    memory_pause_collection(false);
    return failure;
}

static int connect_and_spawn(process *process, const program *program) {
    uv_file ends[2];
    uv_pipe_init(&process->loop, &process->output, false);
    uv_pipe_init(&process->loop, &process->channel, false);
    uv_pipe_init(&process->loop, &process->to_helper, false);
    uv_timer_init(&process->loop, &process->timer);
    /* While it is open for writing here too, the pipe never ends. */
    int failure = program->pipe
                      ? uv_pipe_open(&process->channel, open(program->pipe, O_RDWR | O_CLOEXEC))
                      : 0;
    if (!failure)
        failure = uv_pipe(ends, UV_NONBLOCK_PIPE, 0);
    if (failure)
        return failure;
    uv_pipe_open(&process->output, ends[0]);
    failure = spawn(process, program, ends[1]);
    close(ends[1]);
    return failure;
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void close_loop(uv_loop_t *loop) {
    uv_walk(loop, close_handle, NULL);
    while (uv_run(loop, UV_RUN_DEFAULT))
        continue;
    uv_loop_close(loop);
}

static process *start(const program *program, sx_error *error) {
    process *process = NEW(struct process);
    process->chunk = alloc_bytes(CHUNK);
    process->loop.data = process;
    process->is_notable = program->is_notable;
    process->input_log = open_input_log();
    int failure = process->input_log < 0 ? -errno : uv_loop_init(&process->loop);
    if (!failure && (failure = connect_and_spawn(process, program)))
        close_loop(&process->loop);
    if (failure) {
        close(process->input_log);
        set_error(error, SX_E_IO, NULL, "cannot start a process: %s", uv_strerror(failure));
        return NULL;
    }
    uv_read_start((uv_stream_t *)&process->output, lend_chunk, on_read);
    if (program->talks || program->pipe)
        uv_read_start((uv_stream_t *)&process->channel, lend_chunk, on_read);
    return process;
}

process *process_start(const program *program, sx_error *error) {
    struct program supervisor = *program;
    supervisor.arguments = supervisor_arguments(program);
    process_tree tree = start_process_tree();
    process *process = start(&supervisor, error);
    if (!process)
        return NULL;
    process->tree = tree;
    process->tree.ancestor = process->supervisor.pid;
    uv_read_start((uv_stream_t *)&process->to_helper, lend_chunk, on_read);
    uv_timer_start(&process->timer, on_tick, METER_MILLISECONDS, METER_MILLISECONDS);
    process->meter = start_meter((pid_list){0});
    process->is_watching = true;
    return process;
}

process *start_helper(const char *const *arguments, sx_error *error) {
    return start(&(program){arguments, .talks = true}, error);
}

pid_t helper_id(const process *helper) { return helper->supervisor.pid; }

/* This avoids uv_write, which would raise SIGPIPE. A child that is gone needs nothing more. */
static void send_some(process *process) {
    uv_os_fd_t socket;
    if (process->unsent.length == 0 || uv_fileno((uv_handle_t *)&process->channel, &socket) != 0)
        return;
    ssize_t sent = send(socket, process->unsent.bytes, process->unsent.length, MSG_NOSIGNAL);
    if (sent >= 0 || (errno != EAGAIN && errno != EINTR))
        keep_last(&process->unsent, sent < 0 ? 0 : process->unsent.length - sent);
}

void process_send(process *process, sx_text text) {
    put_text(&process->unsent, text);
    send_some(process);
}

void process_cap(process *process, caps caps) { process->caps = caps; }

void process_limit(process *process, double seconds) {
    process->limit = seconds > 0 ? final_usage(&process->meter).seconds + seconds : 0;
}

void process_watch(process *process, pid_t descendant, caps caps) {
    process->spared = descendant ? process->program : 0;
    process->caps = caps;
    process->meter =
        start_meter(descendant ? (pid_list){&descendant, 1, 1} : processes_but(process, 0));
    process->is_watching = true;
    process->excess = PROCESS_SPOKE;
}

static bool take_line(process *process, sx_text *line) {
    sx_text heard = buffer_text(&process->heard);
    const char *start = heard.bytes + process->heard_from;
    const char *end = memchr(start, '\n', heard.length - process->heard_from);
    if (!end)
        return false;
    *line = (sx_text){string_of(text_between(start, end)), end - start};
    process->heard_from += line->length + 1;
    if (process->heard_from == heard.length)
        process->heard_from = process->heard.length = 0;
    return true;
}

/* Reads what is waiting. A child that never stops printing cannot hold it for long. */
static void catch_up(process *process) {
    enum { MOST_ROUNDS = 8 };
    process->has_news = true;
    for (int round = 0; round < MOST_ROUNDS && process->has_news; round++) {
        process->has_news = false;
        uv_run(&process->loop, UV_RUN_NOWAIT);
    }
}

process_event process_await(process *process, sx_text *line) {
    for (;;) {
        if (process->has_exited)
            catch_up(process);
        if (take_line(process, line))
            return process->outcome.ending = PROCESS_SPOKE;
        if (process->excess != PROCESS_SPOKE) {
            process->outcome.ending = process->excess;
            process->excess = PROCESS_SPOKE;
            return process->outcome.ending;
        }
        if (process->has_exited)
            return process->outcome.ending = PROCESS_EXITED;
        send_some(process);
        uv_run(&process->loop, UV_RUN_ONCE);
    }
}

/* Starting the program is itself an input, so without any it was not observed. */
static void add_inputs(process *process, process_outcome *outcome) {
    outcome->was_interrupted = !take_inputs(process->input_log, &outcome->inputs);
    process->is_observed |= outcome->inputs.count > 0;
    process->names_variables |= has_name(outcome->inputs, format("%c", HINT_NAMES_VARIABLES));
    if (!process->names_variables)
        PUSH(outcome->inputs,
             format("%c", process->is_observed ? INPUT_ALL_VARIABLES : INPUT_UNKNOWN));
}

process_outcome process_take_outcome(process *process) {
    process->is_watching = false;
    usage used = final_usage(&process->meter);
    catch_up(process);
    end_line(process);
    process_outcome outcome = process->outcome;
    process->outcome.notable_lines = (name_list){0};
    outcome.log = take_log(&process->log);
    outcome.used = used;
    add_inputs(process, &outcome);
    process->outcome.shares_socket = false;
    return outcome;
}

void process_stop(process *process) {
    if (!process)
        return;
    uv_close((uv_handle_t *)&process->to_helper, NULL);
    while (!process->has_exited)
        uv_run(&process->loop, UV_RUN_ONCE);
    close_loop(&process->loop);
    close(process->input_log);
}

bool run_program(const program *program, caps caps, process_outcome *outcome, buffer *said,
                 sx_error *error) {
    process *process = process_start(program, error);
    if (!process)
        return false;
    process_cap(process, caps);
    for (sx_text line; process_await(process, &line) == PROCESS_SPOKE;)
        if (said)
            put_format(said, "%s\n", line.bytes);
    *outcome = process_take_outcome(process);
    process_stop(process);
    return !outcome->trouble || set_error(error, SX_E_IO, NULL, "%s", outcome->trouble);
}
