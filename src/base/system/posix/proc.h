// Linux's /proc.
#pragma once

#include <sys/types.h>

// Copies the value of a "key : value" line. Leaves `value` alone if there is none.
void proc_read_field(const char *path, const char *key, char *value, size_t size);

// An amount in a process's status, such as VmRSS; 0 if there is none.
size_t proc_status_bytes(pid_t process, const char *key);
