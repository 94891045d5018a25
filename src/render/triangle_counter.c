#include "render/triangle_counter.h"

#include <assert.h>

void triangle_counter_create(TriangleCounter *counter, bool software) {
    // The older query belongs to transform feedback, and takes some GPUs off their fastest path.
    bool statistics = GLAD_GL_ARB_pipeline_statistics_query && !software;
    *counter = (TriangleCounter){.target = statistics ? GL_PRIMITIVES_SUBMITTED_ARB
                                                      : GL_PRIMITIVES_GENERATED};
    glGenQueries(COUNTED_FRAMES, counter->queries);
}

void triangle_counter_free(TriangleCounter *counter) {
    glDeleteQueries(COUNTED_FRAMES, counter->queries);
}

void triangle_counter_begin(TriangleCounter *counter) {
    glBeginQuery(counter->target, counter->queries[counter->frames % COUNTED_FRAMES]);
}

void triangle_counter_end(TriangleCounter *counter) {
    glEndQuery(counter->target);
    counter->frames++;
}

uint64_t triangle_counter_read(const TriangleCounter *counter, int frames_ago) {
    assert(frames_ago >= 0 && frames_ago < COUNTED_FRAMES);
    GLuint64 triangles = 0;
    if ((uint64_t)frames_ago < counter->frames) {
        uint64_t frame = counter->frames - 1 - (uint64_t)frames_ago;
        glGetQueryObjectui64v(counter->queries[frame % COUNTED_FRAMES], GL_QUERY_RESULT,
                              &triangles);
    }
    return triangles;
}
