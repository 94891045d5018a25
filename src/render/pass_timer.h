// The device's time on each pass, from timestamps that are read some frames later, without waiting.
#pragma once

#include "frame/stats.h"

#include <glad/gl.h>

enum { TIMED_FRAMES = 4, MAX_STAMPS = 2 * GPU_PASS_COUNT };

typedef struct FrameStamps {
    GLuint queries[MAX_STAMPS]; // the first is the frame's start
    GpuPass ended[MAX_STAMPS];
    int count;
} FrameStamps;

// Zero is a valid timer that times nothing.
typedef struct PassTimer {
    bool enabled, has_times;
    FrameStamps frames[TIMED_FRAMES];
    int current;
    double ms[GPU_PASS_COUNT];
} PassTimer;

void pass_timer_enable(PassTimer *timer);
void pass_timer_free(PassTimer *timer);

// Starts a frame, and gives `stats` the latest times that have arrived.
void pass_timer_begin(PassTimer *timer, FrameStats *stats);

// What was submitted since the last stamp belongs to this pass.
void pass_timer_stamp(PassTimer *timer, GpuPass ended);
