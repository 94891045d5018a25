#include "base/scratch.h"
#include "base/system/posix/cgroup.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

TestSuite(cgroup, .init = scratch_enter, .fini = scratch_leave);

static void put(const char *path, const char *text) {
    char folder[256];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    write_file(path, text);
}

Test(cgroup, without_groups_or_limits_there_is_no_limit) {
    cr_expect_eq(cgroup_memory_limit("."), SIZE_MAX);
    put("proc/self/cgroup", "nonsense\n0::/\n");
    put("sys/fs/cgroup/memory.max", "max\n");
    cr_expect_eq(cgroup_memory_limit("."), SIZE_MAX);
}

Test(cgroup, the_lowest_of_a_group_and_its_parents_counts) {
    put("proc/self/cgroup", "0::/user.slice/a:b.scope\n");
    put("sys/fs/cgroup/user.slice/a:b.scope/memory.max", "9000\n");
    put("sys/fs/cgroup/other.slice/memory.max", "1\n");
    cr_expect_eq(cgroup_memory_limit("."), 9000);
    put("sys/fs/cgroup/user.slice/memory.high", "7000\n");
    cr_expect_eq(cgroup_memory_limit("."), 7000);
}

Test(cgroup, a_version_1_container_sees_its_group_at_the_top) {
    put("proc/self/cgroup", "5:cpu:/docker/1f\n4:memory:/docker/1f\n0::/\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n");
    cr_expect_eq(cgroup_memory_limit("."), 512 << 20);
}

Test(cgroup, a_processor_quota_counts_in_whole_cores_in_either_version) {
    put("proc/self/cgroup", "0::/pod/job\n");
    put("sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
    cr_expect_eq(cgroup_core_limit("."), SIZE_MAX);
    put("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
    cr_expect_eq(cgroup_core_limit("."), 3);

    put("proc/self/cgroup", "6:cpuset:/other\n5:cpu,cpuacct:/docker/1f\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu/other/cpu.max", "1 100000\n");
    cr_expect_eq(cgroup_core_limit("."), SIZE_MAX);
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
    cr_expect_eq(cgroup_core_limit("."), 2);
}
