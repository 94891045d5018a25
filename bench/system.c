#include "bench/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

// Copies the value of a "key : value" line, as /proc has them. Leaves `value` alone if none.
static void read_field(const char *path, const char *key, char *value, size_t size) {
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

System system_describe(const char *gl_renderer, const char *gl_version, int threads) {
    System system = {.threads = threads};
    snprintf(system.gl_renderer, sizeof system.gl_renderer, "%s", gl_renderer);
    snprintf(system.gl_version, sizeof system.gl_version, "%s", gl_version);
    struct utsname names = {0};
    uname(&names);
    snprintf(system.cpu, sizeof system.cpu, "%s", names.machine); // ARM kernels name no model
    read_field("/proc/cpuinfo", "model name", system.cpu, sizeof system.cpu);
    return system;
}

static double status_mb(pid_t process, const char *key) {
    char path[32];
    char kibibytes[32] = "0";
    snprintf(path, sizeof path, "/proc/%d/status", (int)process);
    read_field(path, key, kibibytes, sizeof kibibytes);
    return strtod(kibibytes, NULL) / 1024;
}

double process_rss_mb(pid_t process) {
    return status_mb(process, "VmRSS");
}

// getrusage would count the memory of the program that started this one.
double peak_rss_mb(void) {
    return status_mb(getpid(), "VmHWM");
}
