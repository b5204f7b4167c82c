#include "process/self.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process/helper.h"

bool start_sxmut(name_list arguments, bool is_quiet, other_sxmut *started, sx_error *error) {
    name_list words = {0};
    PUSH(words, "sxmut");
    for (size_t i = 0; i < arguments.count; i++)
        PUSH(words, arguments.items[i]);
    PUSH(words, NULL);
    if ((started->id = fork()) == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (is_quiet)
            dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
        execv(OWN_PROGRAM, (char *const *)words.items);
        _exit(127);
    }
    started->end = started->id > 0 ? (int)syscall(SYS_pidfd_open, started->id, 0) : -1;
    return started->end >= 0 || io_error(error, "sxmut");
}

int end_sxmut(other_sxmut other) {
    int status = 0;
    kill(other.id, SIGKILL);
    waitpid(other.id, &status, 0);
    close(other.end);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
