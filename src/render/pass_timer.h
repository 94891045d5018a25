// The device's time on each pass, from timestamps that are read some frames later, without waiting.
// Each pass is also a named group of calls, for debuggers.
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
    bool in_pass;
    GpuPass pass;
    double ms[GPU_PASS_COUNT];
} PassTimer;

void pass_timer_enable(PassTimer *timer);
void pass_timer_free(PassTimer *timer);

// Starts a frame, and gives `stats` the latest times that have arrived.
void pass_timer_begin(PassTimer *timer, FrameStats *stats);

// What is submitted from now on belongs to this pass.
void pass_timer_switch(PassTimer *timer, GpuPass pass);

// Ends the frame's last pass.
void pass_timer_end(PassTimer *timer);
