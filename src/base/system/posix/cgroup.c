#include "base/system/posix/cgroup.h"

#include "base/numbers.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE = 4096 };

typedef struct Controller {
    const char *name;                   // in version 1, which mounts each on its own
    size_t (*limit)(const char *group); // of one group's folder, in either version
} Controller;

// A file's first two numbers. No limit, which is written "max" or -1, gives 0.
static size_t read_numbers(const char *group, const char *name, size_t *second) {
    char text[3 * MAX_LINE];
    snprintf(text, sizeof text, "%s/%s", group, name);
    FILE *file = fopen(text, "r");
    if (!file) {
        return 0;
    }
    char *rest = NULL;
    long long first = fgets(text, sizeof text, file) ? strtoll(text, &rest, 10) : 0;
    fclose(file);
    if (second && rest) {
        *second = (size_t)strtoull(rest, NULL, 10);
    }
    return first > 0 && (unsigned long long)first < SIZE_MAX ? (size_t)first : 0;
}

static size_t bytes_allowed(const char *group) {
    static const char *const FILES[] = {"memory.max", "memory.high", "memory.limit_in_bytes", NULL};
    size_t lowest = SIZE_MAX;
    for (const char *const *name = FILES; *name; name++) {
        size_t bytes = read_numbers(group, *name, NULL);
        lowest = bytes ? min_size(lowest, bytes) : lowest;
    }
    return lowest;
}

// A quota is so much processor time in each period. Part of a core still needs a thread.
static size_t cores_allowed(const char *group) {
    size_t period = 0, quota = read_numbers(group, "cpu.max", &period);
    if (!quota) {
        quota = read_numbers(group, "cpu.cfs_quota_us", NULL);
        period = read_numbers(group, "cpu.cfs_period_us", NULL);
    }
    return quota && period ? (quota - 1) / period + 1 : SIZE_MAX;
}

static bool is_listed(const char *name, char *list) {
    for (char *rest, *item = strtok_r(list, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
        if (strcmp(item, name) == 0) {
            return true;
        }
    }
    return false;
}

// A line is NUMBER:CONTROLLERS:GROUP, with no controllers in version 2.
static size_t limit_of_line(const char *root, char *line, Controller controller) {
    line[strcspn(line, "\n")] = '\0';
    char *listed = strchr(line, ':');
    char *group = listed ? strchr(++listed, ':') : NULL;
    if (!group) {
        return SIZE_MAX;
    }
    *group++ = '\0';
    const char *mount = *listed ? controller.name : "";
    if (*listed && !is_listed(controller.name, listed)) {
        return SIZE_MAX;
    }
    // Inside a container the group's own folder is often mounted as the topmost one.
    size_t lowest = SIZE_MAX;
    for (size_t length = 0, whole = strlen(group); length <= whole; length++) {
        char folder[2 * MAX_LINE];
        if (group[length] == '/' || length == whole) {
            snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%.*s", root, mount, (int)length,
                     group);
            lowest = min_size(lowest, controller.limit(folder));
        }
    }
    return lowest;
}

static size_t lowest_limit(const char *root, Controller controller) {
    char line[MAX_LINE];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "r");
    size_t lowest = SIZE_MAX;
    if (groups) {
        while (fgets(line, sizeof line, groups)) {
            lowest = min_size(lowest, limit_of_line(root, line, controller));
        }
        fclose(groups);
    }
    return lowest;
}

size_t cgroup_memory_limit(const char *root) {
    return lowest_limit(root, (Controller){"memory", bytes_allowed});
}

size_t cgroup_core_limit(const char *root) {
    return lowest_limit(root, (Controller){"cpu", cores_allowed});
}
