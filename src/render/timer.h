// Times frames on a GPU without stalling it: a few stay in flight, and their timer queries are
// read once their fences have passed.
#pragma once

#include "base/error.h"

enum { FRAMES_IN_FLIGHT = 3 };

typedef struct FrameTimer FrameTimer;

FrameTimer *frame_timer_create(Error *error);

// Frames still in flight are forgotten.
void timer_destroy(FrameTimer *timer);

// Goes before a frame's GL calls. Its time on the device arrives in `*gpu_ms` during a later
// timer_end or timer_drain, so the pointer must stay valid until then. It may be NULL.
void timer_begin(FrameTimer *timer, double *gpu_ms);

// Goes after them. If that makes FRAMES_IN_FLIGHT, waits for the oldest.
void timer_end(FrameTimer *timer);

// Waits for every frame in flight.
void timer_drain(FrameTimer *timer);

// Most drivers only queue a call, for a thread of their own to carry out. This returns once that
// thread has caught up, without waiting for the device.
void wait_for_driver(void);
