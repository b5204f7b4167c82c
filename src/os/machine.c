#include "os/machine.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>

#include "base/text.h"
#include "os/path.h"
#include "os/proc.h"

static double number_in(const char *folder, const char *file, const char *label, double otherwise) {
    return kernel_number(format("%s/%s", folder, file), label, otherwise);
}

static double limit_in(const char *folder, const char *file) {
    return number_in(folder, file, "", INFINITY);
}

/* A cgroup has the files of version 2 or those of version 1. */
static double processors_of(const char *group) {
    const char *period = strchr(kernel_file(format("%s/cpu.max", group)), ' ');
    return period
               ? limit_in(group, "cpu.max") / strtod(period, NULL)
               : limit_in(group, "cpu.cfs_quota_us") / number_in(group, "cpu.cfs_period_us", "", 1);
}

/* Cached files give way when memory is short, so they count as free. */
static double free_bytes_of(const char *group) {
    double limit = fmin(fmin(limit_in(group, "memory.max"), limit_in(group, "memory.high")),
                        limit_in(group, "memory.limit_in_bytes"));
    if (isinf(limit))
        return limit;
    return limit - number_in(group, "memory.stat", "anon ", 0) -
           number_in(group, "memory.stat", "shmem ", 0) -
           number_in(group, "memory.stat", "total_rss ", 0);
}

static resources within_group(resources all, const char *group) {
    all.processors = (size_t)fmax(1, fmin((double)all.processors, ceil(processors_of(group))));
    all.megabytes = (size_t)fmax(0, fmin((double)all.megabytes, free_bytes_of(group) / (1 << 20)));
    return all;
}

static bool has_item(const char *list, const char *item) {
    return strstr(format(",%s,", list), format(",%s,", item));
}

/* A line of mountinfo is "ID PARENT DEVICE TOP FOLDER OPTIONS... - TYPE SOURCE OPTIONS". */
static resources within_mount(resources all, char *mount, const char *controllers,
                              const char *group) {
    const char *type = strstr(mount, " - "), *fields[5];
    if (!type || !(*controllers ? !strncmp(type, " - cgroup ", 10) &&
                                      has_item(strrchr(type, ' ') + 1, controllers)
                                : !strncmp(type, " - cgroup2 ", 11)))
        return all;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        fields[i] = strsep(&mount, " ");
    for (const char *rest = path_within(fields[3], group); rest;
         rest = *rest ? folder_of(rest) : NULL)
        all = within_group(all, format("%s/%s", fields[4], rest));
    return all;
}

/* A line of the file `cgroup` is "NUMBER:CONTROLLERS:GROUP", with no controllers for version 2. */
resources within_cgroups(resources all, const char *process_folder) {
    const char *mounts = kernel_file(format("%s/mountinfo", process_folder));
    char *groups = kernel_file(format("%s/cgroup", process_folder));
    for (char *group; (group = strsep(&groups, "\n")) && strsep(&group, ":");) {
        const char *controllers = strsep(&group, ":");
        if (!group ||
            (*controllers && !has_item(controllers, "cpu") && !has_item(controllers, "memory")))
            continue;
        for (char *rest = format("%s", mounts), *mount; (mount = strsep(&rest, "\n"));)
            all = within_mount(all, mount, controllers, group);
    }
    return all;
}

resources available_resources(void) {
    cpu_set_t usable;
    resources all = {sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1,
                     (size_t)number_in("/proc", "meminfo", "MemAvailable:", 0) >> 10};
    return within_cgroups(all, "/proc/self");
}
