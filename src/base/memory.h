// How much memory a process can count on, what it has spoken for, and amounts of it in words.
#pragma once

#include "base/error.h"
#include "base/system/machine.h"

#include <stddef.h>

#define MIB ((size_t)1 << 20)

// All that could be used: the machine's or container's memory, or half of the address-space limit.
size_t memory_ceiling(void);

// What may be taken without being asked for: half of either.
size_t memory_share(void);

// The run's budget, for the work that comes before any frame. It is the ceiling until it is set.
void memory_set_limit(size_t bytes);
size_t memory_limit(void);

// A tally of large, lasting things outside the engine's caches, which frames must leave room for.
// `bytes` is negative when they go.
void memory_claim(ptrdiff_t bytes);
size_t memory_claimed(void);

// calloc and free, for a block that is claimed for as long as it lasts.
void *claimed_alloc(size_t bytes);
void claimed_free(void *block);

// For reading input, whose cost in memory cannot be known beforehand. Zero `unchecked` at first.
typedef struct MemoryWatch {
    const char *name; // of the input
    size_t unchecked;
} MemoryWatch;

// Notes that this many more bytes were taken in, and fails once the process is past the limit.
// `share_done`, from 0 to 1, gives the estimate in the message; 0 is unknown.
bool memory_watch(MemoryWatch *watch, size_t bytes, double share_done, Error *error);

typedef struct MemoryText {
    char text[32];
} MemoryText;

// Such as "400 MiB" or "37 GiB", rounded up.
MemoryText memory_text(size_t bytes);
