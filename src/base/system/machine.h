// The processor and the memory.
#pragma once

#include <stddef.h>

void machine_cpu_name(char *name, size_t size);

// Those that this process may run on.
int machine_cores(void);

// Or the container's.
size_t machine_bytes(void);

// The limit on this process's address space; SIZE_MAX or near it if there is none.
size_t machine_addresses(void);

// This process's memory now, and its highest. 0 where the system does not say.
size_t resident_bytes(void);
size_t peak_resident_bytes(void);

// Hands freed memory back to the system.
void memory_give_back(void);
