// How much memory a process can count on, and amounts of it in words.
#pragma once

#include <stddef.h>

#define MIB ((size_t)1 << 20)

// All that could be used: the machine's or container's memory, or half of the address-space limit.
size_t memory_ceiling(void);

// What may be taken without being asked for: half of either.
size_t memory_share(void);

typedef struct MemoryText {
    char text[32];
} MemoryText;

// Such as "400 MiB" or "37 GiB", rounded up.
MemoryText memory_text(size_t bytes);
