// Turns a frame's requests into meshes: from the cache, or built by the workers, nearest first.
#pragma once

#include "frame/stats.h"
#include "stream/layout_queue.h"
#include "stream/mesh_cache.h"
#include "stream/request.h"

typedef struct Stream Stream;

typedef struct StreamLimits {
    size_t max_bytes; // for the frame's meshes. Unused ones make room, and fill half at most

    // 0 builds all that is missing. Otherwise the frame is live: building goes on beside it, and it
    // waits only for urgent requests, and only until this time on clock_ms. A request that is late
    // gets the last mesh of its subject, or none.
    double deadline_ms;
} StreamLimits;

// NULL when memory runs out.
Stream *stream_create(City *city, Pool *pool, MeshSink sink);

// Must come before the city is destroyed.
void stream_destroy(Stream *stream);

// Lays out the city's wanted tiles beside the frames: see layout_queue_advance.
LayoutProgress stream_lay_out(Stream *stream, double deadline_ms);

// Answers the requests that are cached, and returns about the bytes that all of them need together,
// with the room to build them. Call once a frame, before stream_build.
size_t stream_look_up(Stream *stream, RequestList *list);

// Builds the rest.
bool stream_build(Stream *stream, RequestList *list, const StreamLimits *limits, FrameStats *stats,
                  Error *error);

// If stream_build stopped because the meshes proved larger than `max_bytes`, about the bytes that
// they need; else 0.
size_t stream_shortfall(const Stream *stream);
