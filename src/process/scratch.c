#include "process/scratch.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "process/helper.h"

#define REMOVER_NAME "scratch-remover"

/* Tests that are being killed may write to the folder for a moment more. */
static _Noreturn void remove_at_end(char **arguments) {
    enum { ATTEMPTS = 20, PAUSE_MICROSECONDS = 100000 };
    signal(SIGTERM, SIG_IGN); /* A scheduler sends this to every process of a job. */
    while (poll(&(struct pollfd){PARENT_DESCRIPTOR, POLLIN, 0}, 1, -1) < 0)
        continue;
    for (int i = 0; i < ATTEMPTS && !remove_tree(arguments[0]); i++)
        usleep(PAUSE_MICROSECONDS);
    _exit(0);
}

HELPER(REMOVER_NAME, remove_at_end)

process *make_scratch(const char **path, sx_error *error) {
    const char *above = getenv("TMPDIR");
    char *folder = format("%s/sxmut-XXXXXX", above && *above ? above : "/tmp");
    if (mkdtemp(folder))
        return start_helper((const char *[]){REMOVER_NAME, *path = real_path(folder), NULL}, error);
    set_error(error, SX_E_IO, folder_of(folder), "%s; TMPDIR names another folder for the copies",
              strerror(errno));
    return NULL;
}
