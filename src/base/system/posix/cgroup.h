// The limits that a container or a service manager has set.
#pragma once

#include <stddef.h>

// The lowest limit of this process's control groups and their parents, in either version, or
// SIZE_MAX. /proc and /sys are looked for under `root`, which is "" for the real ones.
size_t cgroup_memory_limit(const char *root);
size_t cgroup_core_limit(const char *root);
