#include "bench/system.h"

#include "base/memory.h"

#include <stdio.h>

System system_describe(const char *gl_renderer, const char *gl_version, int threads) {
    System system = {.threads = threads};
    snprintf(system.gl_renderer, sizeof system.gl_renderer, "%s", gl_renderer);
    snprintf(system.gl_version, sizeof system.gl_version, "%s", gl_version);
    machine_cpu_name(system.cpu, sizeof system.cpu);
    return system;
}

double resident_mb(void) {
    return (double)resident_bytes() / MIB;
}

double peak_rss_mb(void) {
    return (double)peak_resident_bytes() / MIB;
}
