#include "base/system/posix/proc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void proc_read_field(const char *path, const char *key, char *value, size_t size) {
    FILE *file = fopen(path, "re");
    if (!file) {
        return;
    }
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strncmp(line, key, strlen(key)) == 0) {
            const char *text = line + strlen(key);
            text += strspn(text, ": \t");
            snprintf(value, size, "%.*s", (int)strcspn(text, "\n"), text);
            break;
        }
    }
    fclose(file);
}

size_t proc_status_bytes(pid_t process, const char *key) {
    char path[32];
    char kibibytes[32] = "0";
    snprintf(path, sizeof path, "/proc/%d/status", (int)process);
    proc_read_field(path, key, kibibytes, sizeof kibibytes);
    return (size_t)strtoull(kibibytes, NULL, 10) * 1024;
}
