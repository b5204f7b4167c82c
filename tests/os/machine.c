/* The limits of cgroups, on made-up files. */
#include "os/machine.h"
#include "os/path.h"
#include "support/shell.h"

static resources within(const char *groups, const char *mounts) {
    const char *here = folder_of(write_scratch("cgroup", groups));
    output_of("printf '%s' | sed \"s|HERE|$PWD|\" >mountinfo", mounts);
    return within_cgroups((resources){64, 100000}, here);
}

#define VERSION_2 "30 1 0:5 / HERE/unified rw - cgroup2 cgroup2 rw\\n"

TEST(the_tightest_limit_of_a_group_and_those_above_it_holds) {
    write_scratch("unified/job/cpu.max", "250000 100000\n");
    write_scratch("unified/job/memory.max", "2147483648\n");
    write_scratch("unified/job/memory.stat", "anon 536870912\nfile 1073741824\nshmem 0\n");
    write_scratch("unified/job/step/cpu.max", "max 100000\n");
    write_scratch("unified/job/step/memory.max", "max\n");
    resources found = within("0::/job/step\n", VERSION_2);
    ck_assert_uint_eq(found.processors, 3);
    ck_assert_uint_eq(found.megabytes, 1536);
}

TEST(a_container_sees_its_group_of_version_1_at_the_top) {
    write_scratch("cpu/cpu.cfs_quota_us", "50000\n");
    write_scratch("cpu/cpu.cfs_period_us", "100000\n");
    write_scratch("memory/memory.limit_in_bytes", "1073741824\n");
    write_scratch("memory/memory.stat", "rss 1\ntotal_rss 268435456\n");
    resources found = within("4:memory:/box\n3:cpu,cpuacct:/box\n",
                             "30 1 0:5 /box HERE/cpu rw - cgroup cgroup rw,cpu,cpuacct\\n"
                             "31 1 0:6 /box HERE/memory rw shared:1 - cgroup cgroup rw,memory\\n");
    ck_assert_uint_eq(found.processors, 1);
    ck_assert_uint_eq(found.megabytes, 768);
}

TEST(no_limit_changes_nothing) {
    write_scratch("cpu/cpu.cfs_quota_us", "-1\n");
    write_scratch("cpu/cpu.cfs_period_us", "100000\n");
    resources found =
        within("1:cpu:/\n0::/\n", VERSION_2 "31 1 0:5 / HERE/cpu rw - cgroup cgroup rw,cpu\\n");
    ck_assert_uint_eq(found.processors, 64);
    ck_assert_uint_eq(found.megabytes, 100000);
}
