// The machine and the command behind a report.
#pragma once

#include <stdint.h>
#include <sys/types.h>

typedef struct System {
    char gl_renderer[128], gl_version[128], cpu[128];
    int threads;
} System;

typedef struct Provenance {
    const char *const *arguments; // those after the program's name, ending with NULL
    System system;
    uint64_t workload;
    const char *credit; // that the city's data asks for; may be NULL
} Provenance;

System system_describe(const char *gl_renderer, const char *gl_version, int threads);

// Resident memory in MiB: a process's now (0 once it is gone), and this one's highest.
double process_rss_mb(pid_t process);
double peak_rss_mb(void);
