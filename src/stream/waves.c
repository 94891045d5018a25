#include "stream/waves.h"

#include "base/clock.h"
#include "base/numbers.h"

#include <stdatomic.h>

enum {
    WAVE_REQUESTS_PER_THREAD = 16,
    WAVE_BYTES_PER_THREAD = 1 << 20,
    KEPT_BYTES_PER_THREAD = 8 << 20,
    LEAST_ROOM = 4 << 20,
};

typedef struct WaveJob {
    MeshRequest *request;
    MeshData data;
} WaveJob;

struct Waves {
    City *city;
    Pool *pool;
    size_t threads;
    Workbench *benches;
    WaveJob *jobs; // WAVE_REQUESTS_PER_THREAD for each thread

    const RequestList *list;
    atomic_bool failed;
};

Waves *waves_create(City *city, Pool *pool) {
    size_t threads = (size_t)pool_threads(pool);
    Waves *waves = calloc(1, sizeof *waves);
    Workbench *benches = calloc(threads, sizeof *benches);
    WaveJob *jobs = calloc(threads * WAVE_REQUESTS_PER_THREAD, sizeof *jobs);
    if (!waves || !benches || !jobs) {
        free(waves);
        free(benches);
        free(jobs);
        return NULL;
    }
    *waves = (Waves){city, pool, threads, benches, .jobs = jobs};
    return waves;
}

// The jobs' memory is kept for the next wave, as far as this many bytes.
static void limit_kept_memory(Waves *waves, size_t max_bytes) {
    for (size_t i = 0; i < waves->threads * WAVE_REQUESTS_PER_THREAD; i++) {
        size_t bytes = mesh_data_capacity(&waves->jobs[i].data);
        if (bytes < max_bytes) {
            max_bytes -= bytes;
        } else {
            mesh_data_free(&waves->jobs[i].data);
        }
    }
}

void waves_destroy(Waves *waves) {
    if (!waves) {
        return;
    }
    limit_kept_memory(waves, 0);
    for (size_t i = 0; i < waves->threads; i++) {
        workbench_free(&waves->benches[i]);
    }
    free(waves->jobs);
    free(waves->benches);
    free(waves);
}

static void build_job(void *context, size_t index, int worker) {
    Waves *waves = context;
    WaveJob *job = &waves->jobs[index];
    if (!request_build(waves->list, job->request, waves->city, &waves->benches[worker],
                       &job->data)) {
        waves->failed = true;
    }
}

static bool build_wave(Waves *waves, size_t count, FrameStats *stats) {
    double start = clock_ms();
    waves->failed = false;
    pool_for(waves->pool, count, build_job, waves);
    double elapsed = clock_ms() - start;
    double plan_ms = 0;
    double all_ms = 0;
    for (size_t i = 0; i < waves->threads; i++) {
        Workbench *bench = &waves->benches[i];
        plan_ms += bench->plan_ms;
        all_ms += bench->plan_ms + bench->mesh_ms;
        bench->plan_ms = bench->mesh_ms = 0;
    }
    double plan_share = all_ms > 0 ? plan_ms / all_ms : 0;
    stats->ms[STAGE_PLAN] += elapsed * plan_share;
    stats->ms[STAGE_MESH] += elapsed * (1 - plan_share);
    return !waves->failed;
}

// Takes the next requests to build, from `*next` on: enough to occupy the threads, unless their
// building would take more than `room`.
static size_t gather_wave(Waves *waves, Residency *residency, RequestList *list, size_t *next,
                          size_t room) {
    size_t count = 0;
    size_t bytes = 0;
    for (; *next < list->requests.count && count < waves->threads * WAVE_REQUESTS_PER_THREAD;
         ++*next) {
        MeshRequest *request = &list->requests.items[*next];
        if (!request_missing(request) || residency_find_twin(residency, list, request)) {
            continue;
        }
        bool enough = count >= waves->threads && bytes > waves->threads * WAVE_BYTES_PER_THREAD;
        bytes += request->estimate;
        if (enough || (count > 0 && building_memory(bytes) > room)) {
            break;
        }
        waves->jobs[count++].request = request;
    }
    return count;
}

static bool store_job(const WaveJob *job, Residency *residency, const RequestList *list,
                      FrameStats *stats, Error *error) {
    Resident resident;
    if (residency_find_twin(residency, list, job->request)) {
        return true;
    }
    if (!residency_store(residency, job->request, &job->data, &resident, error)) {
        return false;
    }
    residency_adopt(residency, list, job->request, resident, stats);
    return true;
}

bool waves_build(Waves *waves, Residency *residency, RequestList *list, FrameStats *stats,
                 Error *error) {
    waves->list = list;
    for (size_t next = 0; residency->missing_count > 0 && next < list->requests.count;) {
        size_t taken =
            min_size(residency->cache.bytes + residency->missing_bytes, residency->max_bytes);
        size_t room = max_size((residency->max_bytes - taken) / 2, LEAST_ROOM);
        size_t count = gather_wave(waves, residency, list, &next, room);
        if (!build_wave(waves, count, stats)) {
            return fail_memory(error);
        }
        double start = clock_ms();
        bool stored = true;
        for (const WaveJob *job = waves->jobs; stored && job < waves->jobs + count; job++) {
            stored = store_job(job, residency, list, stats, error);
        }
        limit_kept_memory(waves, min_size(waves->threads * KEPT_BYTES_PER_THREAD, room));
        stats->ms[STAGE_UPLOAD] += clock_ms() - start;
        if (!stored) {
            return false;
        }
    }
    return true;
}
