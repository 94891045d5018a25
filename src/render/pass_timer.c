#include "render/pass_timer.h"

#include "render/gl_names.h"

#include <string.h>

void pass_timer_enable(PassTimer *timer) {
    timer->enabled = true;
    for (int i = 0; i < TIMED_FRAMES; i++) {
        glGenQueries(MAX_STAMPS, timer->frames[i].queries);
    }
}

void pass_timer_free(PassTimer *timer) {
    for (int i = 0; i < TIMED_FRAMES; i++) {
        glDeleteQueries(MAX_STAMPS, timer->frames[i].queries);
    }
}

static void read_if_finished(PassTimer *timer, const FrameStamps *frame) {
    GLuint finished = GL_FALSE;
    if (frame->count > 0) {
        glGetQueryObjectuiv(frame->queries[frame->count - 1], GL_QUERY_RESULT_AVAILABLE, &finished);
    }
    if (!finished) {
        return;
    }
    memset(timer->ms, 0, sizeof timer->ms);
    GLuint64 before = 0;
    for (int i = 0; i < frame->count; i++) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(frame->queries[i], GL_QUERY_RESULT, &nanoseconds);
        if (i > 0 && nanoseconds > before) {
            timer->ms[frame->ended[i]] += (double)(nanoseconds - before) / 1e6;
        }
        before = nanoseconds;
    }
    timer->has_times = true;
}

static void stamp(PassTimer *timer, GpuPass ended) {
    FrameStamps *frame = &timer->frames[timer->current];
    if (timer->enabled && frame->count < MAX_STAMPS) {
        frame->ended[frame->count] = ended;
        glQueryCounter(frame->queries[frame->count++], GL_TIMESTAMP);
    }
}

void pass_timer_begin(PassTimer *timer, FrameStats *stats) {
    timer->current = (timer->current + 1) % TIMED_FRAMES;
    FrameStamps *oldest = &timer->frames[timer->current];
    read_if_finished(timer, oldest);
    oldest->count = 0;
    stamp(timer, GPU_PASS_SHADOWS);
    stats->has_pass_ms = timer->has_times;
    memcpy(stats->pass_ms, timer->ms, sizeof timer->ms);
}

void pass_timer_switch(PassTimer *timer, GpuPass pass) {
    pass_timer_end(timer);
    timer->in_pass = true;
    timer->pass = pass;
    gl_group_begin(GPU_PASS_NAMES[pass]);
}

void pass_timer_end(PassTimer *timer) {
    if (timer->in_pass) {
        gl_group_end();
        stamp(timer, timer->pass);
        timer->in_pass = false;
    }
}
