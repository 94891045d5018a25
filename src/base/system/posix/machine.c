#include "base/system/machine.h"

#include "base/numbers.h"
#include "base/system/posix/cgroup.h"
#include "base/system/posix/proc.h"

#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void machine_cpu_name(char *name, size_t size) {
    struct utsname names = {0};
    uname(&names);
    snprintf(name, size, "%s", names.machine); // ARM kernels name no model
    proc_read_field("/proc/cpuinfo", "model name", name, size);
}

static int allowed_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return CPU_COUNT(&cores);
    }
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

int machine_cores(void) {
    return (int)min_size((size_t)allowed_cores(), cgroup_core_limit(""));
}

size_t machine_bytes(void) {
    return min_size((size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
                    cgroup_memory_limit(""));
}

size_t machine_addresses(void) {
    struct rlimit addresses;
    return getrlimit(RLIMIT_AS, &addresses) == 0 ? (size_t)addresses.rlim_cur : SIZE_MAX;
}

size_t resident_bytes(void) {
    return proc_status_bytes(getpid(), "VmRSS");
}

// getrusage would count the memory of the program that started this one.
size_t peak_resident_bytes(void) {
    return proc_status_bytes(getpid(), "VmHWM");
}

void memory_give_back(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
