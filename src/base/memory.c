#include "base/memory.h"

#include "base/cgroup.h"
#include "base/numbers.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

// Or the container's. Every frame asks, so the files are read once.
static size_t machine_bytes(void) {
    static atomic_size_t bytes;
    if (bytes == 0) {
        bytes = min_size((size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
                         cgroup_memory_limit(""));
    }
    return bytes;
}

// The driver and the threads' heaps reserve addresses that they never use.
static size_t usable_addresses(void) {
    struct rlimit addresses;
    return getrlimit(RLIMIT_AS, &addresses) == 0 ? (size_t)(addresses.rlim_cur / 2) : SIZE_MAX;
}

size_t memory_ceiling(void) {
    return min_size(machine_bytes(), usable_addresses());
}

size_t memory_share(void) {
    return min_size(machine_bytes() / 2, usable_addresses());
}

MemoryText memory_text(size_t bytes) {
    MemoryText amount;
    size_t unit = bytes >= 10240 * MIB ? 1024 * MIB : MIB;
    snprintf(amount.text, sizeof amount.text, "%zu %s", bytes / unit + (bytes % unit > 0),
             unit == MIB ? "MiB" : "GiB");
    return amount;
}
