#include "base/memory.h"

#include "base/numbers.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static atomic_size_t limit = SIZE_MAX, claimed;

// Every frame asks, so the system is asked once.
static size_t installed_bytes(void) {
    static atomic_size_t bytes;
    if (bytes == 0) {
        bytes = machine_bytes();
    }
    return bytes;
}

// The driver and the threads' heaps reserve addresses that they never use.
static size_t usable_addresses(void) {
    return machine_addresses() / 2;
}

size_t memory_ceiling(void) {
    return min_size(installed_bytes(), usable_addresses());
}

size_t memory_share(void) {
    return min_size(installed_bytes() / 2, usable_addresses());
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

MemoryText memory_text(size_t bytes) {
    MemoryText amount;
    size_t unit = bytes >= 10240 * MIB ? 1024 * MIB : MIB;
    snprintf(amount.text, sizeof amount.text, "%zu %s", bytes / unit + (bytes % unit > 0),
             unit == MIB ? "MiB" : "GiB");
    return amount;
}
