// A progress bar on standard error. It draws nothing unless that is a terminal, or the viewer
// is following the work.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// How another thread follows the work, and stops it.
typedef struct Watch {
    atomic_int thousandths;
    atomic_bool cancelled;
} Watch;

typedef struct Progress {
    const char *label; // may be changed between updates
    double started_ms, drawn_ms;
    bool on_terminal, as_lines, visible;
    Watch *watch; // if it is set, nothing is printed
} Progress;

Progress progress_start(const char *label);

// Cheap to call often: it redraws a few times a second, and not at all for a short job.
void progress_update(Progress *progress, double done, double total);

// Wipes the bar: call it before printing anything else. A later update draws it again.
void progress_clear(Progress *progress);

// The programs that this one starts will print their progress as lines. It changes the environment,
// so no other thread may be running.
void progress_ask_for_lines(void);

// The label of such a line, or NULL if it is another.
const char *progress_read_line(const char *line, double *share);
