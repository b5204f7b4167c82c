#include "run/meter.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "run/tree.h"

/* Empty once the process is gone. */
static const char *proc_file(const char *path) {
    sx_text text;
    sx_error error;
    return read_file(path, 1 << 20, &text, &error) ? text.bytes : "";
}

static name_list threads_of(pid_t process) { return names_in(format("/proc/%d/task", process)); }

static void add_children(pid_list *list, pid_t parent) {
    name_list threads = threads_of(parent);
    for (size_t i = 0; i < threads.count; i++) {
        const char *words =
            proc_file(format("/proc/%d/task/%s/children", parent, threads.items[i]));
        for (sx_text word; next_word(&words, &word);)
            PUSH(*list, (pid_t)strtol(word.bytes, NULL, 10));
    }
}

pid_list children_of(pid_t parent) {
    pid_list children = {0};
    add_children(&children, parent);
    return children;
}

void add_descendants(pid_list *family) {
    for (size_t i = 0; i < family->count; i++)
        add_children(family, family->items[i]);
}

/* Fields of /proc/PID/stat, numbered as in proc(5). The four times are its own and those of the
 * children that it has waited for. */
enum { STATE = 3, FIRST_TIME = 14, LAST_TIME = 17, THREADS = 20, RESIDENT_PAGES = 24 };

typedef struct {
    char state;
    long fields[RESIDENT_PAGES + 1];
} process_status;

static process_status status_at(const char *path) {
    process_status status = {0};
    char *at = strrchr(proc_file(path), ')');
    if (!at)
        return status;
    status.state = at[2];
    at += 3;
    for (size_t i = STATE + 1; i <= RESIDENT_PAGES; i++)
        status.fields[i] = strtol(at, &at, 10);
    return status;
}

static process_status status_of(pid_t process) {
    return status_at(format("/proc/%d/stat", process));
}

bool is_suspended(pid_t process) { return status_of(process).state == 'T'; }

/* It is running, or waits for a processor or the disk. */
static bool is_busy(char state) { return state == 'R' || state == 'D'; }

static bool has_busy_thread(pid_t process) {
    name_list threads = threads_of(process);
    for (size_t i = 0; i < threads.count; i++)
        if (is_busy(status_at(format("/proc/%d/task/%s/stat", process, threads.items[i])).state))
            return true;
    return false;
}

typedef struct {
    double processor_seconds;
    size_t megabytes;
    bool is_busy;
} reading;

static reading reading_of(pid_list family) {
    long ticks = 0, pages = 0;
    bool busy = false;
    for (size_t i = 0; i < family.count; i++) {
        process_status status = status_of(family.items[i]);
        for (size_t field = FIRST_TIME; field <= LAST_TIME; field++)
            ticks += status.fields[field];
        pages += status.fields[RESIDENT_PAGES];
        busy = busy || is_busy(status.state) ||
               (status.fields[THREADS] > 1 && has_busy_thread(family.items[i]));
    }
    return (reading){(double)ticks / (double)sysconf(_SC_CLK_TCK),
                     (size_t)(pages * sysconf(_SC_PAGESIZE)) >> 20, busy};
}

meter start_meter(pid_list family) {
    double now = seconds_now();
    return (meter){
        .start = now, .latest = now, .processor_at_start = reading_of(family).processor_seconds};
}

/* A reading that comes late says little about the time before it. */
static double time_since_reading(const meter *meter) {
    return fmin(seconds_now() - meter->latest, 2 * METER_MILLISECONDS / 1e3);
}

void read_meter(meter *meter, pid_list family) {
    reading now = reading_of(family);
    usage *used = &meter->used;
    meter->asleep += now.is_busy ? 0 : time_since_reading(meter);
    meter->latest = seconds_now();
    used->processor_seconds =
        fmax(used->processor_seconds, now.processor_seconds - meter->processor_at_start);
    used->seconds = fmin(used->processor_seconds + meter->asleep, meter->latest - meter->start);
    if (now.megabytes > used->peak_megabytes)
        used->peak_megabytes = now.megabytes;
}

usage final_usage(const meter *meter) {
    usage used = meter->used;
    used.seconds += time_since_reading(meter);
    return used;
}
