#include "process/meter.h"

#include <math.h>
#include <unistd.h>

#include "base/text.h"

typedef struct {
    double processor_seconds;
    size_t megabytes;
    bool is_busy;
} reading;

static reading reading_of(pid_list processes) {
    long ticks = 0, pages = 0;
    bool busy = false;
    for (size_t i = 0; i < processes.count; i++) {
        process_status status = status_of_process(processes.items[i]);
        ticks += status.ticks;
        pages += status.resident_pages;
        busy = busy || is_busy(processes.items[i], &status);
    }
    return (reading){(double)ticks / (double)sysconf(_SC_CLK_TCK),
                     (size_t)(pages * sysconf(_SC_PAGESIZE)) >> 20, busy};
}

meter start_meter(pid_list processes) {
    double now = seconds_now();
    return (meter){.start = now,
                   .latest = now,
                   .files_at_start = INFINITY,
                   .processor_at_start = reading_of(processes).processor_seconds};
}

/* A reading that comes late says little about the time before it. */
static double time_since_reading(const meter *meter) {
    return fmin(seconds_now() - meter->latest, 2 * METER_MILLISECONDS / 1e3);
}

/* Files in a tmpfs take memory too. The trial is charged with their growth, up to what it has
 * written. */
static size_t megabytes_in_files(meter *meter, pid_list processes) {
    enum { NOTABLE_MEGABYTES = 64 };
    double now = kernel_number("/proc/meminfo", "Shmem:", 0) / (1 << 10), written = 0;
    meter->files_at_start = fmin(meter->files_at_start, now);
    for (size_t i = 0; i < processes.count && now - meter->files_at_start > NOTABLE_MEGABYTES; i++)
        written +=
            kernel_number(format("/proc/%d/io", processes.items[i]), "wchar:", 0) / (1 << 20);
    return (size_t)fmin(now - meter->files_at_start, written);
}

void read_meter(meter *meter, pid_list processes, pid_t supervisor) {
    /* The two take turns, so the supervisor is looked at both before and after. */
    pid_list helper = {&supervisor, 1, 1};
    bool was_served = reading_of(helper).is_busy;
    reading now = reading_of(processes);
    now.is_busy = now.is_busy || was_served || reading_of(helper).is_busy;
    usage *used = &meter->used;
    now.megabytes += megabytes_in_files(meter, processes);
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
