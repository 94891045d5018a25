#include "stream/stream.h"

#include "base/clock.h"

#include <stdatomic.h>

// Requests are built in waves, each stored before the next begins, so that the memory in between
// stays small and warm in the processor's cache.
enum {
    WAVE_REQUESTS_PER_THREAD = 16,
    WAVE_BYTES_PER_THREAD = 1 << 20,
    KEPT_SCRATCH_BYTES = 4 << 20,
    KEPT_CACHE_BYTES = 192 << 20, // unused meshes may fill this much, or as much as the used ones
};

typedef struct MeshJob {
    MeshRequest *request;
    uint64_t key;
    MeshData data;
} MeshJob;

struct Stream {
    City *city;
    Pool *pool;
    MeshSink sink;
    MeshCache cache;
    uint64_t epoch, frame;
    size_t used_bytes, missing_bytes, missing_count; // of this frame's requests

    const RequestList *list;
    Workbench *benches;
    MeshJob *wave;
    size_t wave_capacity;
    atomic_bool failed;
};

static void mesh_data_free(MeshData *data) {
    mesh_free(&data->mesh);
    array_free(&data->parts);
    array_free(&data->pieces);
}

Stream *stream_create(City *city, Pool *pool, MeshSink sink) {
    size_t threads = (size_t)pool_threads(pool);
    Stream *stream = calloc(1, sizeof *stream);
    Workbench *benches = calloc(threads, sizeof *benches);
    MeshJob *wave = calloc(threads * WAVE_REQUESTS_PER_THREAD, sizeof *wave);
    if (!stream || !benches || !wave) {
        free(stream);
        free(benches);
        free(wave);
        return NULL;
    }
    *stream = (Stream){.city = city,
                       .pool = pool,
                       .sink = sink,
                       .benches = benches,
                       .wave = wave,
                       .wave_capacity = threads * WAVE_REQUESTS_PER_THREAD};
    return stream;
}

void stream_destroy(Stream *stream) {
    if (!stream) {
        return;
    }
    mesh_cache_clear(&stream->cache, &stream->sink);
    free(stream->cache.slots);
    for (size_t i = 0; i < stream->wave_capacity; i++) {
        mesh_data_free(&stream->wave[i].data);
    }
    for (int i = 0; i < pool_threads(stream->pool); i++) {
        plan_free(&stream->benches[i].plan);
    }
    free(stream->wave);
    free(stream->benches);
    free(stream);
}

size_t stream_look_up(Stream *stream, RequestList *list) {
    if (stream->epoch != city_epoch(stream->city)) {
        stream->epoch = city_epoch(stream->city);
        mesh_cache_clear(&stream->cache, &stream->sink);
    }
    stream->frame++;
    stream->used_bytes = stream->missing_bytes = stream->missing_count = 0;
    for (size_t i = 0; i < list->requests.count; i++) {
        MeshRequest *request = &list->requests.items[i];
        Resident *resident =
            mesh_cache_find(&stream->cache, request_key(list, request, stream->city));
        request->mesh = resident ? resident->mesh : (MeshId){0};
        if (!resident) {
            stream->missing_bytes += request_estimate(list, request);
            stream->missing_count++;
        } else if (resident->last_frame != stream->frame) {
            resident->last_frame = stream->frame;
            stream->used_bytes += resident->bytes;
        }
    }
    return stream->used_bytes + stream->missing_bytes;
}

static void build_job(void *context, size_t index, int worker) {
    Stream *stream = context;
    MeshJob *job = &stream->wave[index];
    if (!request_build(stream->list, job->request, stream->city, &stream->benches[worker],
                       &job->data)) {
        stream->failed = true;
    }
}

static bool build_wave(Stream *stream, size_t count, FrameStats *stats) {
    double start = clock_ms();
    stream->failed = false;
    pool_for(stream->pool, count, build_job, stream);
    double elapsed = clock_ms() - start;
    double plan_ms = 0;
    double all_ms = 0;
    for (int i = 0; i < pool_threads(stream->pool); i++) {
        Workbench *bench = &stream->benches[i];
        plan_ms += bench->plan_ms;
        all_ms += bench->plan_ms + bench->mesh_ms;
        bench->plan_ms = bench->mesh_ms = 0;
    }
    double plan_share = all_ms > 0 ? plan_ms / all_ms : 0;
    stats->ms[STAGE_PLAN] += elapsed * plan_share;
    stats->ms[STAGE_MESH] += elapsed * (1 - plan_share);
    return !stream->failed;
}

static bool store_job(Stream *stream, MeshJob *job, FrameStats *stats, Error *error) {
    // A tile's boxes may be ordered twice in a frame: to be seen, and to cast shadows.
    const Resident *twin = mesh_cache_find(&stream->cache, job->key);
    Resident resident = twin ? *twin : (Resident){.key = job->key, .last_frame = stream->frame};
    if (!twin) {
        if (!stream->sink.store(stream->sink.context, &job->data, &resident.mesh, &resident.bytes,
                                error)) {
            return false;
        }
        mesh_cache_insert(&stream->cache, resident);
        stats->meshes_built++;
    }
    job->request->mesh = resident.mesh;
    if (job->data.mesh.vertices.capacity * sizeof(Vertex) +
            job->data.pieces.capacity * sizeof(Piece) >
        KEPT_SCRATCH_BYTES) {
        mesh_data_free(&job->data);
    }
    return true;
}

// Takes the next requests to build, from `*next` on.
static size_t gather_wave(Stream *stream, RequestList *list, size_t *next, bool in_time,
                          FrameStats *stats) {
    size_t threads = (size_t)pool_threads(stream->pool);
    size_t count = 0;
    size_t bytes = 0;
    for (; *next < list->requests.count && count < stream->wave_capacity; ++*next) {
        MeshRequest *request = &list->requests.items[*next];
        if (request->mesh.number) {
            continue;
        }
        if (count >= threads && bytes > threads * WAVE_BYTES_PER_THREAD) {
            break;
        }
        uint64_t key = request_key(list, request, stream->city);
        const Resident *built = mesh_cache_find(&stream->cache, key);
        if (built) {
            request->mesh = built->mesh;
        } else if (in_time || request->urgent) {
            stream->wave[count].request = request;
            stream->wave[count++].key = key;
            bytes += request_estimate(list, request);
        } else {
            stats->meshes_pending++;
        }
    }
    return count;
}

static void make_room(Stream *stream, size_t max_bytes) {
    size_t needed = stream->used_bytes + stream->missing_bytes;
    size_t limit = needed + (needed > KEPT_CACHE_BYTES ? needed : KEPT_CACHE_BYTES);
    limit = limit < max_bytes ? limit : max_bytes;
    if (stream->cache.bytes + stream->missing_bytes > limit) {
        // Going well below the limit spares the next frames a search of their own.
        size_t spare = limit > needed ? (limit - needed) / 8 * 7 : 0;
        mesh_cache_trim(&stream->cache, stream->used_bytes + spare, stream->frame, &stream->sink);
    }
}

bool stream_build(Stream *stream, RequestList *list, const StreamLimits *limits, FrameStats *stats,
                  Error *error) {
    make_room(stream, limits->max_bytes);
    if (!mesh_cache_reserve(&stream->cache, stream->missing_count)) {
        return fail_memory(error);
    }
    stream->list = list;
    for (size_t next = 0; stream->missing_count > 0 && next < list->requests.count;) {
        // The first wave is always built, so that even a slow machine catches up.
        bool in_time = next == 0 || clock_ms() <= limits->deadline_ms;
        size_t count = gather_wave(stream, list, &next, in_time, stats);
        if (!build_wave(stream, count, stats)) {
            return fail_memory(error);
        }
        double start = clock_ms();
        for (size_t i = 0; i < count; i++) {
            if (!store_job(stream, &stream->wave[i], stats, error)) {
                return false;
            }
        }
        stats->ms[STAGE_UPLOAD] += clock_ms() - start;
    }
    return true;
}
