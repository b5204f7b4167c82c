/* A library that a Scheme's worker loads, so that it can wait and fork for each trial. It sends the
 * lines of src/runner/events.h. SIGUSR1 asks for a fork, and SIGUSR2 for one that may pause. */
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "confine/confinement.h"

enum { MOST_DESCRIPTORS = 256, CALL_LANDLOCK_RESTRICT_SELF = 446, STATUS_SIGNALLED = 128 };

static int events = -1, to_parent = -1;
static bool is_inherited[MOST_DESCRIPTORS];
static off_t places[MOST_DESCRIPTORS]; /* These are -1 where no file of the tests is open. */

void sxmut_say(const char *line);
int sxmut_microseconds(void);
void sxmut_serve(void);
int sxmut_forbid_effects(const char *filter);

void sxmut_say(const char *line) { dprintf(events, "%s\n", line); }

/* The processor's time is counted, and wraps round after half an hour. */
int sxmut_microseconds(void) {
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &now);
    return (int)((now.tv_sec * 1000000 + now.tv_nsec / 1000) & 0x7FFFFFFF);
}

/* The file holds a seccomp program. Gives 0 on success. */
int sxmut_forbid_effects(const char *filter) {
    static struct sock_filter code[BPF_MAXINSNS];
    int file = open(filter, O_RDONLY);
    ssize_t size = file < 0 ? 0 : read(file, code, sizeof code);
    struct sock_fprog program = {(unsigned short)(size / (ssize_t)sizeof *code), code};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

static bool is_alone(void) {
    DIR *threads = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *entry; threads && (entry = readdir(threads));)
        count += entry->d_name[0] != '.';
    if (threads)
        closedir(threads);
    return count == 1;
}

/* Forks share the place in an open file, which can be put back, and cannot share a pipe. */
static bool note_places(bool is_first) {
    for (int i = 0; i < MOST_DESCRIPTORS; i++) {
        bool is_open = i != to_parent && fcntl(i, F_GETFD) >= 0;
        is_inherited[i] |= is_first && is_open;
        places[i] = is_open && !is_inherited[i] ? lseek(i, 0, SEEK_CUR) : -1;
        if (is_open && !is_inherited[i] &&
            (places[i] < 0 || (fcntl(i, F_GETFL) & O_ACCMODE) != O_RDONLY))
            return false;
    }
    return true;
}

/* These are in src/process/preload/clocks.c, where that is loaded. */
static void call_if_loaded(const char *name) {
    void (*function)(void);
    *(void **)&function = dlsym(RTLD_DEFAULT, name);
    if (function)
        function();
}

/* The fork may signal its own group and no process above it. Its folder may have been made anew. */
static void become_trial(const char *folder, const sigset_t *requests) {
    setpgid(0, 0);
    syscall(CALL_LANDLOCK_RESTRICT_SELF, SCOPE_DESCRIPTOR, 0);
    (void)!chdir(folder);
    for (int i = 0; i < MOST_DESCRIPTORS; i++)
        if (places[i] >= 0)
            lseek(i, places[i], SEEK_SET);
    sigprocmask(SIG_UNBLOCK, requests, NULL);
    call_if_loaded("sxmut_resume_clocks");
    dprintf(events, "testing\t%d\n", getpid());
}

static void await_trial(pid_t fork, int from_fork) {
    int status = 0;
    bool has_paused = from_fork >= 0 && read(from_fork, &(char){0}, 1) == 1;
    close(from_fork);
    while (!has_paused && waitpid(fork, &status, 0) < 0)
        continue;
    if (!has_paused)
        dprintf(events, "exited\t%d\n",
                WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status));
}

/* Returns only in a fork. A process that cannot fork safely ends. */
void sxmut_serve(void) {
    bool is_first = events < 0;
    const char *pipe_name = getenv("SXMUT_EVENTS");
    char folder[4096];
    if (is_first && pipe_name)
        events = open(pipe_name, O_WRONLY | O_CLOEXEC);
    if (!is_alone() || !note_places(is_first) || !getcwd(folder, sizeof folder))
        _exit(1);
    sigset_t requests;
    sigemptyset(&requests);
    sigaddset(&requests, SIGUSR1);
    sigaddset(&requests, SIGUSR2);
    sigprocmask(SIG_BLOCK, &requests, NULL);
    call_if_loaded("sxmut_pause_clocks");
    (void)!write(to_parent, "", 1);
    close(to_parent);
    dprintf(events, "paused\t%d\n", getpid());
    for (int request; sigwait(&requests, &request) == 0;) {
        int ends[2] = {-1, -1};
        pid_t child = request == SIGUSR2 && pipe2(ends, O_CLOEXEC) != 0 ? -1 : fork();
        if (child < 0)
            break;
        close(ends[child != 0]);
        if (child == 0) {
            to_parent = ends[1];
            become_trial(folder, &requests);
            return;
        }
        await_trial(child, ends[0]);
    }
    _exit(1);
}
