// Turns a frame's requests into meshes: from the cache, or built by the workers, nearest first.
#pragma once

#include "frame/stats.h"
#include "stream/mesh_cache.h"
#include "stream/request.h"

typedef struct Stream Stream;

typedef struct StreamLimits {
    size_t max_bytes;   // of meshes, unless this frame needs more; the longest unused make room
    double deadline_ms; // after this time on clock_ms only urgent requests are built
} StreamLimits;

// NULL when memory runs out.
Stream *stream_create(City *city, Pool *pool, MeshSink sink);
void stream_destroy(Stream *stream);

// Answers the requests that are cached, and returns the bytes that all of them need together.
// Call once a frame, before stream_build.
size_t stream_look_up(Stream *stream, RequestList *list);

// Builds the rest.
bool stream_build(Stream *stream, RequestList *list, const StreamLimits *limits, FrameStats *stats,
                  Error *error);
