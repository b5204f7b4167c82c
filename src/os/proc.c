#include "os/proc.h"

#include <stdlib.h>

#include "base/file.h"
#include "os/tree.h"

char *kernel_file(const char *path) {
    sx_text text;
    sx_error error;
    return string_of(read_file(path, 64 << 20, &text, &error) ? text : text_of(""));
}

double kernel_number(const char *path, const char *label, double otherwise) {
    const char *line = strstr(format("\n%s", kernel_file(path)), format("\n%s", label));
    char *end = NULL;
    double number = line ? strtod(line + 1 + strlen(label), &end) : -1;
    return number >= 0 && end != line + 1 + strlen(label) ? number : otherwise;
}

static process_status status_at(const char *path) {
    /* The fields are numbered as in proc(5). */
    enum { PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17, THREADS = 20, RESIDENT_PAGES = 24 };
    long fields[RESIDENT_PAGES + 1], ticks = 0;
    char *at = strrchr(kernel_file(path), ')');
    if (!at)
        return (process_status){0};
    char state = at[2];
    at += 3;
    for (size_t i = PARENT; i <= RESIDENT_PAGES; i++)
        fields[i] = strtol(at, &at, 10);
    for (size_t i = FIRST_TIME; i <= LAST_TIME; i++)
        ticks += fields[i];
    return (process_status){state, (pid_t)fields[PARENT], ticks, fields[THREADS],
                            fields[RESIDENT_PAGES]};
}

process_status status_of_process(pid_t process) {
    return status_at(format("/proc/%d/stat", process));
}

static bool is_busy_state(char state) { return state == 'R' || state == 'D'; }

bool is_busy(pid_t process, const process_status *status) {
    if (is_busy_state(status->state) || status->threads <= 1)
        return is_busy_state(status->state);
    name_list threads = names_in(format("/proc/%d/task", process));
    for (size_t i = 0; i < threads.count; i++)
        if (is_busy_state(
                status_at(format("/proc/%d/task/%s/stat", process, threads.items[i])).state))
            return true;
    return false;
}
