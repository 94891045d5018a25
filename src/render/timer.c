#include "render/timer.h"

#include <glad/gl.h>
#include <stdlib.h>

typedef struct FrameInFlight {
    GLuint query;
    GLsync fence;
    double *gpu_ms;
} FrameInFlight;

struct FrameTimer {
    FrameInFlight ring[FRAMES_IN_FLIGHT];
    uint64_t begun, landed;
};

FrameTimer *frame_timer_create(Error *error) {
    FrameTimer *timer = calloc(1, sizeof *timer);
    if (!timer) {
        fail_memory(error);
        return NULL;
    }
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        glGenQueries(1, &timer->ring[i].query);
    }
    return timer;
}

void timer_destroy(FrameTimer *timer) {
    for (int i = 0; timer && i < FRAMES_IN_FLIGHT; i++) {
        glDeleteQueries(1, &timer->ring[i].query);
        glDeleteSync(timer->ring[i].fence);
    }
    free(timer);
}

static void land_oldest(FrameTimer *timer) {
    const GLuint64 one_second = 1000000000;
    FrameInFlight *flight = &timer->ring[timer->landed++ % FRAMES_IN_FLIGHT];
    while (glClientWaitSync(flight->fence, GL_SYNC_FLUSH_COMMANDS_BIT, one_second) ==
           GL_TIMEOUT_EXPIRED) {
    }
    glDeleteSync(flight->fence);
    flight->fence = NULL;

    GLuint64 nanoseconds = 0; // 32 bits would wrap after four seconds
    glGetQueryObjectui64v(flight->query, GL_QUERY_RESULT, &nanoseconds);
    if (flight->gpu_ms) {
        *flight->gpu_ms = (double)nanoseconds / 1e6;
    }
}

void timer_begin(FrameTimer *timer, double *gpu_ms) {
    FrameInFlight *flight = &timer->ring[timer->begun % FRAMES_IN_FLIGHT];
    flight->gpu_ms = gpu_ms;
    glBeginQuery(GL_TIME_ELAPSED, flight->query);
}

void timer_end(FrameTimer *timer) {
    glEndQuery(GL_TIME_ELAPSED);
    FrameInFlight *flight = &timer->ring[timer->begun++ % FRAMES_IN_FLIGHT];
    flight->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush(); // with no window there is no swap to start the device on this frame
    if (timer->begun - timer->landed == FRAMES_IN_FLIGHT) {
        land_oldest(timer);
    }
}

void timer_drain(FrameTimer *timer) {
    while (timer->landed < timer->begun) {
        land_oldest(timer);
    }
}

// A call with a result cannot be queued. The frame has already looked for the errors that matter.
void wait_for_driver(void) {
    glGetError();
}
