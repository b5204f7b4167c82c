#include "run/supervisor.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "run/meter.h"
#include "run/tree.h"

static void signal_descendants(int signal) {
    pid_list family = children_of(getpid());
    add_descendants(&family);
    for (size_t i = 0; i < family.count; i++)
        kill(family.items[i], signal);
}

/* Orphans become this process's children, even those that left the group. */
static _Noreturn void clean_up_and_exit(pid_t group, int status) {
    kill(-group, SIGKILL);
    do
        signal_descendants(SIGKILL);
    while (wait(NULL) > 0);
    _exit(status);
}

static _Noreturn void become(char **arguments, const sigset_t *blocked) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    sigprocmask(SIG_UNBLOCK, blocked, NULL);
    close(LIFELINE_DESCRIPTOR);
    execvp(arguments[0], arguments);
    fprintf(stderr, "cannot run `%s`: %s\n", arguments[0], strerror(errno));
    _exit(STATUS_CANNOT_START);
}

static void reap(pid_t program) {
    int status;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
        if (ended == program)
            clean_up_and_exit(program, WIFEXITED(status) ? WEXITSTATUS(status)
                                                         : STATUS_SIGNALLED + WTERMSIG(status));
}

/* After Ctrl-Z nobody would enforce the caps, so the tests stop and go on with sxmut. */
static void follow_suspension(void) {
    static bool was_suspended;
    if (is_suspended(getppid()) != was_suspended)
        signal_descendants((was_suspended = !was_suspended) ? SIGSTOP : SIGCONT);
}

static _Noreturn void supervise(char **arguments) {
    enum { PATIENCE_MILLISECONDS = 200 };
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pid_t program = fork();
    if (program == 0)
        become(arguments, &signals);
    if (program < 0)
        _exit(STATUS_CANNOT_START);
    struct pollfd events[] = {{LIFELINE_DESCRIPTOR, POLLIN, 0},
                              {signalfd(-1, &signals, SFD_NONBLOCK), POLLIN, 0}};
    for (struct signalfd_siginfo signal = {0}; !events[0].revents && signal.ssi_signo != SIGTERM;) {
        if (poll(events, COUNT_OF(events), PATIENCE_MILLISECONDS) == 0)
            follow_suspension();
        if (read(events[1].fd, &signal, sizeof signal) > 0)
            reap(program);
    }
    clean_up_and_exit(program, STATUS_SIGNALLED + SIGKILL);
}

/* Tests that are being killed may write to the folder for a moment more. */
static _Noreturn void sweep_up(const char *folder) {
    enum { ATTEMPTS = 20, PAUSE_MICROSECONDS = 100000 };
    while (poll(&(struct pollfd){LIFELINE_DESCRIPTOR, POLLIN, 0}, 1, -1) < 0)
        continue;
    for (int i = 0; i < ATTEMPTS && !remove_tree(folder); i++)
        usleep(PAUSE_MICROSECONDS);
    _exit(0);
}

/* Before main, so that any program that links process.c can supervise for it. */
__attribute__((constructor(102))) static void take_role(int count, char **arguments) {
    if (count < 2 || !text_is_one_of(text_of(arguments[0]), SUPERVISOR_NAME " " JANITOR_NAME))
        return;
    prctl(PR_SET_NAME, arguments[0]);
    if (strcmp(arguments[0], JANITOR_NAME) == 0)
        sweep_up(arguments[1]);
    supervise(arguments + 1);
}
