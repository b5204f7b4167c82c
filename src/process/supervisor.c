#include "process/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/file.h"
#include "process/helper.h"
#include "process/input_log.h"

#define SUPERVISOR_NAME "test-supervisor"

/* The program's filtered calls arrive here. */
enum { CALLS_DESCRIPTOR = 64 };

static void add_paths(name_list *words, name_list paths) {
    for (size_t i = 0; i < paths.count; i++)
        PUSH(*words, paths.items[i]);
    PUSH(*words, "--");
}

/* Gives the words that follow the paths. */
static char **take_paths(char **words, name_list *paths) {
    for (; strcmp(*words, "--") != 0; words++)
        PUSH(*paths, *words);
    return words + 1;
}

const char *const *supervisor_arguments(const program *job) {
    name_list words = {0};
    PUSH(words, SUPERVISOR_NAME);
    PUSH(words, job->folder ? job->folder : ".");
    PUSH(words, format("%d%d%d%d", job->is_server, job->is_observed, job->reads_by_getenv,
                       job->confinement.is_offline));
    PUSH(words, format("%d", job->confinement.method));
    PUSH(words, format("%d", job->confinement.holder));
    add_paths(&words, job->confinement.writable);
    add_paths(&words, job->confinement.hidden);
    add_paths(&words, job->confinement.readable);
    for (const char *const *word = job->arguments; *word; word++)
        PUSH(words, *word);
    PUSH(words, NULL);
    return words.items;
}

static program job_from(char **words) {
    program job = {.folder = words[0],
                   .is_server = words[1][0] == '1',
                   .is_observed = words[1][1] == '1',
                   .reads_by_getenv = words[1][2] == '1',
                   .confinement = {(confinement_method)strtol(words[2], NULL, 10),
                                   (pid_t)strtol(words[3], NULL, 10),
                                   .is_offline = words[1][3] == '1'}};
    words = take_paths(words + 4, &job.confinement.writable);
    words = take_paths(words, &job.confinement.hidden);
    job.arguments = (const char *const *)take_paths(words, &job.confinement.readable);
    return job;
}

static void report(supervisor_report report) {
    send(PARENT_DESCRIPTOR, &report, sizeof report, MSG_NOSIGNAL);
}

static void report_shared_socket(void) {
    report((supervisor_report){.kind = REPORT_SHARED_SOCKET});
}

static _Noreturn void give_up(const sx_error *error) {
    supervisor_report failure = {.kind = REPORT_TROUBLE};
    snprintf(failure.trouble, sizeof failure.trouble, "%s", error_text(error));
    report(failure);
    _exit(STATUS_CANNOT_START);
}

/* ---- The program's process --------------------------------------------------------------- */

static bool filter_calls(const program *job, sx_error *error) {
    confinement_method method = job->confinement.method;
    bool is_wanted =
        method != UNCONFINED || (job->is_observed && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    if (is_wanted && job->reads_by_getenv)
        preload_variable_notes();
    int calls = is_wanted ? install_call_filter(&job->confinement) : -1;
    if (calls >= 0 && dup3(calls, CALLS_DESCRIPTOR, O_CLOEXEC) >= 0 && close(calls) == 0)
        return true;
    return method == UNCONFINED ||
           set_error(error, SX_E_IO, NULL, "cannot filter system calls: %s", strerror(errno));
}

static _Noreturn void become_program(const program *job, const sigset_t *blocked, int filtered) {
    sx_error error;
    report((supervisor_report){.kind = REPORT_STARTED, .program = getpid()});
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* Should memory run short all the same, the kernel ends the tests and nothing of the user's. */
    write_file("/proc/self/oom_score_adj", text_of("1000"), &error);
    if (!confine_self(&job->confinement, &error) || !filter_calls(job, &error))
        give_up(&error);
    eventfd_write(filtered, 1);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_UNBLOCK, blocked, NULL);
    if (!job->arguments[0])
        _exit(0);
    if (chdir(job->folder) == 0)
        execvp(job->arguments[0], (char *const *)job->arguments);
    fprintf(stderr, "cannot run `%s`: %s\n", job->arguments[0], strerror(errno));
    _exit(STATUS_CANNOT_START);
}

/* The child shares the supervisor's descriptors until it runs the program, and so leaves the
 * filter's descriptor behind. It signals `filtered` once that is there. */
static pid_t start_program(const program *job, const sigset_t *blocked, int filtered) {
    sx_error error;
    fcntl(PARENT_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    fcntl(INPUTS_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    close(CALLS_DESCRIPTOR);
    pid_t child = (pid_t)syscall(SYS_clone, CLONE_FILES | SIGCHLD, 0, 0, 0, 0);
    if (child == 0)
        become_program(job, blocked, filtered);
    if (child < 0 && !io_error(&error, "cannot start a process"))
        give_up(&error);
    return child;
}

/* ---- The supervisor's process ------------------------------------------------------------ */

static bool has_children_left(void) {
    pid_t ended;
    while ((ended = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    return ended == 0;
}

/* Orphans become this process's children, even those that left the group. */
static _Noreturn void clean_up_and_exit(process_tree *tests, pid_t group, int status) {
    enum { PAUSE_MICROSECONDS = 500 };
    kill(-group, SIGKILL);
    while (has_children_left()) {
        signal_each(descendants_in(tests, 0), SIGKILL);
        usleep(PAUSE_MICROSECONDS);
    }
    _exit(status);
}

static void reap(process_tree *tests, pid_t child) {
    int status;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
        if (ended == child)
            clean_up_and_exit(tests, child,
                              WIFEXITED(status) ? WEXITSTATUS(status)
                                                : STATUS_SIGNALLED + WTERMSIG(status));
}

/* After Ctrl-Z nobody would enforce the caps, so the tests stop and go on with sxmut. */
static void follow_suspension(process_tree *tests, double interval) {
    static bool was_suspended;
    static double latest;
    if (seconds_now() - latest < interval)
        return;
    latest = seconds_now();
    if ((status_of_process(getppid()).state == 'T') != was_suspended)
        signal_each(descendants_in(tests, 0), (was_suspended = !was_suspended) ? SIGSTOP : SIGCONT);
}

static _Noreturn void supervise(char **words) {
    enum { PATIENCE_MILLISECONDS = 200 };
    program job = job_from(words);
    process_tree tests = start_process_tree();
    tests.ancestor = getpid();
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct pollfd events[] = {{PARENT_DESCRIPTOR, POLLIN, 0},
                              {signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC), POLLIN, 0},
                              {eventfd(0, EFD_CLOEXEC), POLLIN, 0}};
    pid_t child = start_program(&job, &signals, events[2].fd);
    call_rules rules = {&tests, job.is_server ? child : 0, job.confinement.writable,
                        .on_shared_socket = report_shared_socket, .on_access = log_access};
    for (struct signalfd_siginfo signal = {0}; !events[0].revents && signal.ssi_signo != SIGTERM;) {
        poll(events, COUNT_OF(events), PATIENCE_MILLISECONDS);
        follow_suspension(&tests, PATIENCE_MILLISECONDS / 1e3);
        if (events[2].revents && events[2].fd != CALLS_DESCRIPTOR)
            events[2].fd = CALLS_DESCRIPTOR;
        else if (events[2].revents & POLLIN)
            answer_call(CALLS_DESCRIPTOR, &rules);
        else if (events[2].revents) /* There is no filter, or no process is left under it. */
            events[2].fd = -1;
        if (events[1].revents && read(events[1].fd, &signal, sizeof signal) > 0)
            reap(&tests, child);
    }
    clean_up_and_exit(&tests, child, STATUS_SIGNALLED + SIGKILL);
}

HELPER(SUPERVISOR_NAME, supervise)
