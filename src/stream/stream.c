#include "stream/stream.h"

#include "base/numbers.h"
#include "stream/backlog.h"
#include "stream/waves.h"

struct Stream {
    City *city;
    int threads;
    uint64_t epoch;
    Residency residency;
    Waves *waves;

    // Their threads start with the first live frame. They are apart so that a huge district, which
    // holds up every tile in it, holds up no mesh.
    LayoutQueue *layouts;
    Backlog *backlog;
};

Stream *stream_create(City *city, Pool *pool, MeshSink sink) {
    Stream *stream = calloc(1, sizeof *stream);
    Waves *waves = stream ? waves_create(city, pool) : NULL;
    if (!waves) {
        free(stream);
        return NULL;
    }
    stream->city = city;
    stream->threads = pool_threads(pool);
    stream->residency.sink = sink;
    stream->waves = waves;
    return stream;
}

void stream_destroy(Stream *stream) {
    if (stream) {
        layout_queue_destroy(stream->layouts);
        backlog_destroy(stream->backlog);
        waves_destroy(stream->waves);
        residency_free(&stream->residency);
        free(stream);
    }
}

// One core is left to the frames.
static int background_threads(const Stream *stream, int least) {
    return max_int(stream->threads - 1, least);
}

LayoutProgress stream_lay_out(Stream *stream, double deadline_ms) {
    if (!stream->layouts) {
        stream->layouts = layout_queue_create(stream->city, background_threads(stream, 1));
    }
    return stream->layouts ? layout_queue_advance(stream->layouts, deadline_ms)
                           : (LayoutProgress){.out_of_memory = true};
}

size_t stream_look_up(Stream *stream, RequestList *list) {
    Residency *residency = &stream->residency;
    if (stream->epoch != city_epoch(stream->city)) {
        stream->epoch = city_epoch(stream->city);
        mesh_cache_clear(&residency->cache, true, &residency->sink);
    }
    residency_look_up(residency, list, stream->city);
    return residency->used_bytes + residency->missing_bytes +
           building_memory(residency->largest_missing);
}

static bool build_live(Stream *stream, RequestList *list, double deadline_ms, FrameStats *stats,
                       Error *error) {
    if (!stream->backlog) { // a second thread keeps light meshes coming beside a heavy one
        stream->backlog =
            backlog_create(stream->city, stream->residency.sink, background_threads(stream, 2));
    }
    if (!stream->backlog) {
        return fail_memory(error);
    }
    if (!backlog_advance(stream->backlog, &stream->residency, list, deadline_ms, stats, error)) {
        return false;
    }
    for (size_t i = 0; i < list->requests.count; i++) {
        if (request_missing(&list->requests.items[i])) {
            stats->meshes_pending++;
            residency_stand_in(&stream->residency, list, &list->requests.items[i]);
        }
    }
    return true;
}

bool stream_build(Stream *stream, RequestList *list, const StreamLimits *limits, FrameStats *stats,
                  Error *error) {
    stream->residency.max_bytes = limits->max_bytes;
    // The heap and the spare buffers need slack.
    if (!residency_make_room(&stream->residency, limits->max_bytes / 2)) {
        return fail_memory(error);
    }
    if (limits->deadline_ms > 0) {
        return build_live(stream, list, limits->deadline_ms, stats, error);
    }
    if (stream->backlog) {
        backlog_drop(stream->backlog);
    }
    return waves_build(stream->waves, &stream->residency, list, stats, error);
}

size_t stream_shortfall(const Stream *stream) {
    return stream->residency.shortfall;
}
