#include "os/janitor.h"

#include <poll.h>
#include <unistd.h>

#include "os/helper.h"

#define JANITOR_NAME "scratch-janitor"

/* Tests that are being killed may write to the folder for a moment more. */
static _Noreturn void remove_at_end(char **arguments) {
    enum { ATTEMPTS = 20, PAUSE_MICROSECONDS = 100000 };
    while (poll(&(struct pollfd){LIFELINE_DESCRIPTOR, POLLIN, 0}, 1, -1) < 0)
        continue;
    for (int i = 0; i < ATTEMPTS && !remove_tree(arguments[0]); i++)
        usleep(PAUSE_MICROSECONDS);
    _exit(0);
}

HELPER(JANITOR_NAME, remove_at_end)

process *start_janitor(const char *folder, sx_error *error) {
    return start_helper((const char *[]){JANITOR_NAME, folder, NULL}, error);
}
