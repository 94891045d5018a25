// A progress bar on standard error. It draws nothing unless that is a terminal.
#pragma once

#include <stdbool.h>

typedef struct Progress {
    const char *label; // may be changed between updates
    double started_ms, drawn_ms;
    bool on_terminal, visible;
} Progress;

Progress progress_start(const char *label);

// Cheap to call often: it redraws a few times a second, and not at all for a short job.
void progress_update(Progress *progress, double done, double total);

// Wipes the bar: call it before printing anything else. A later update draws it again.
void progress_clear(Progress *progress);
