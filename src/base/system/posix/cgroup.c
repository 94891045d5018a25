#include "base/system/posix/cgroup.h"

#include "base/numbers.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 4096 };

// Version 2 writes "max" for no limit.
static size_t read_limit(const char *path) {
    char text[32] = "";
    FILE *file = fopen(path, "r");
    if (!file) {
        return SIZE_MAX;
    }
    unsigned long long bytes = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return bytes > 0 && bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

// Inside a container the group's own folder is often mounted as the topmost one.
static size_t lowest_limit(const char *root, const char *mount, const char *group,
                           const char *name) {
    size_t lowest = SIZE_MAX;
    for (size_t length = 0, whole = strlen(group); length <= whole; length++) {
        char path[2 * MAX_LINE];
        if ((group[length] == '/' || length == whole) &&
            snprintf(path, sizeof path, "%s%s%.*s/%s", root, mount, (int)length, group, name) <
                (int)sizeof path) {
            lowest = min_size(lowest, read_limit(path));
        }
    }
    return lowest;
}

// A line is NUMBER:CONTROLLERS:GROUP, with no controllers in version 2.
static size_t limit_of_line(const char *root, char *line) {
    line[strcspn(line, "\n")] = '\0';
    char *controllers = strchr(line, ':');
    char *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group) {
        return SIZE_MAX;
    }
    *group++ = '\0';
    if (!*controllers) {
        return min_size(lowest_limit(root, "/sys/fs/cgroup", group, "memory.max"),
                        lowest_limit(root, "/sys/fs/cgroup", group, "memory.high"));
    }
    return strstr(controllers, "memory")
               ? lowest_limit(root, "/sys/fs/cgroup/memory", group, "memory.limit_in_bytes")
               : SIZE_MAX;
}

size_t cgroup_memory_limit(const char *root) {
    char line[MAX_LINE];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "r");
    size_t lowest = SIZE_MAX;
    if (groups) {
        while (fgets(line, sizeof line, groups)) {
            lowest = min_size(lowest, limit_of_line(root, line));
        }
        fclose(groups);
    }
    return lowest;
}
