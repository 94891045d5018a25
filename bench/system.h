// The machine and the command behind a report.
#pragma once

#include "kit/model_scene.h"

typedef struct System {
    char gl_renderer[128], gl_version[128], cpu[128];
    int threads;
} System;

typedef struct Provenance {
    const char *const *arguments; // those after the program's name, ending with NULL
    System system;
    uint64_t workload;
    const char *credit; // that the city's data asks for; may be NULL
    SceneCensus model;  // of no objects, unless one stands in for the city
} Provenance;

System system_describe(const char *gl_renderer, const char *gl_version, int threads);

// This process's resident memory in MiB: now, and its highest.
double resident_mb(void);
double peak_rss_mb(void);
