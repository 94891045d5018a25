// One strategy's frames at many map sizes: what they show, and which size to try next. A larger map
// need not be slower, as the distance is drawn ever more simply, so nothing here assumes it.
#pragma once

#include "bench/results.h"

typedef enum Outcome {
    OUTCOME_OK,
    OUTCOME_SLOW,
    OUTCOME_MEMORY,
    OUTCOME_TIMEOUT,
    OUTCOME_FAILED,
    OUTCOME_COUNT
} Outcome;

extern const char *const OUTCOME_NAMES[OUTCOME_COUNT];

// The frames that have a budget.
typedef enum FrameKind { FRAME_WARM, FRAME_FIRST, FRAME_REGENERATED, FRAME_KINDS } FrameKind;

// It has no pointers, because the child fills it in shared memory.
typedef struct StressRow {
    int size;
    Outcome outcome; // of the warm frames
    Error reason;    // for any outcome but OUTCOME_OK
    double estimate_mb;
    bool within[FRAME_KINDS]; // their budgets

    // Where it ran.
    uint64_t buildings;
    double generation_ms;  // to lay out the whole map
    double regenerated_ms; // the median; NaN if that run did not end
    double first_frame_ms, fill_floor_ms, fill_layer_ms, peak_rss_mb;
    bool blank;
    Summary summaries[MEASURE_COUNT];
} StressRow;

static inline bool row_ran(const StressRow *row) {
    return row->outcome == OUTCOME_OK || row->outcome == OUTCOME_SLOW;
}

static inline double row_ms(const StressRow *row) {
    return row->summaries[MEASURE_FRAME].median;
}

typedef struct Sweep {
    Case subject;
    Error refusal;         // why it was skipped; its status is STATUS_OK otherwise
    ARRAY(StressRow) rows; // as listed, or by size after a search
} Sweep;

// The rows by size, from after 0. NULL after the last.
const StressRow *row_after(const Sweep *sweep, int size);

// How far one kind of frame keeps to its budget. Any of these may be NULL.
typedef struct SizeLimit {
    const StressRow *safe, *first_over; // all sizes up to the one do, and the other is the next
    const StressRow *largest, *next;    // the largest that does, and the next that was tried
} SizeLimit;

SizeLimit sweep_limit(const Sweep *sweep, FrameKind kind);

// The size whose median of this measure is highest. NULL if none ran.
const StressRow *sweep_peak(const Sweep *sweep, Measure measure);

// The smallest size beyond which much larger ones ran, and none took much longer. Or NULL.
const StressRow *sweep_plateau(const Sweep *sweep);

// Scans the sizes up to `most`, then closes in on each limit and on the costliest. 0 when done.
int sweep_next_size(const Sweep *sweep, int most);
