#include "base/memory.h"

#include "base/cgroup.h"
#include "base/numbers.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

static atomic_size_t limit = SIZE_MAX, claimed;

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

void memory_set_limit(size_t bytes) {
    limit = bytes;
}

size_t memory_limit(void) {
    return min_size(limit, memory_ceiling());
}

void memory_claim(ptrdiff_t bytes) {
    claimed += (size_t)bytes;
}

size_t memory_claimed(void) {
    return claimed;
}

typedef union ClaimHeader {
    ptrdiff_t bytes;
    max_align_t alignment;
} ClaimHeader;

void *claimed_alloc(size_t bytes) {
    ClaimHeader *header = bytes < PTRDIFF_MAX / 2 ? calloc(1, sizeof *header + bytes) : NULL;
    if (!header) {
        return NULL;
    }
    memory_claim(header->bytes = (ptrdiff_t)bytes);
    return header + 1;
}

void claimed_free(void *block) {
    if (block) {
        ClaimHeader *header = (ClaimHeader *)block - 1;
        memory_claim(-header->bytes);
        free(header);
    }
}

// 0 where the system does not say.
static size_t resident_bytes(void) {
    char text[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file) {
        return 0;
    }
    const char *second = fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    fclose(file);
    return second ? strtoul(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

bool memory_watch(MemoryWatch *watch, size_t bytes, double share_done, Error *error) {
    enum { BYTES_BETWEEN_CHECKS = 128 << 10 };
    watch->unchecked += bytes;
    if (watch->unchecked < BYTES_BETWEEN_CHECKS) {
        return true;
    }
    watch->unchecked = 0;
    size_t resident = resident_bytes();
    if (resident <= memory_limit()) {
        return true;
    }
    bool at_ceiling = memory_limit() == memory_ceiling();
    error_set(error, STATUS_FAILED, "reading %s needs %s %s of memory and %s %s%s", watch->name,
              share_done > 0 ? "about" : "over",
              memory_text(share_done > 0 ? (size_t)((double)resident / share_done) : resident).text,
              at_ceiling ? "there is room for" : "the budget is", memory_text(memory_limit()).text,
              at_ceiling ? "" : "; try a larger --max-memory");
    return blame_memory(error);
}

void memory_give_back(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

MemoryText memory_text(size_t bytes) {
    MemoryText amount;
    size_t unit = bytes >= 10240 * MIB ? 1024 * MIB : MIB;
    snprintf(amount.text, sizeof amount.text, "%zu %s", bytes / unit + (bytes % unit > 0),
             unit == MIB ? "MiB" : "GiB");
    return amount;
}
