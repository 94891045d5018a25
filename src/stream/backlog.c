#include "stream/backlog.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/work_queue.h"
#include "city/background.h"

enum {
    MAX_JOBS = 256,
    // What may be built and not yet stored. Besides that there is one heavy mesh at a time, so that
    // heavy ones neither add up in memory nor keep every worker from the light ones.
    MAX_LIGHT_BYTES = 24 << 20,
    HEAVY_BYTES = 4 << 20,
    // A frame stores this much, and more only if it is urgent and there is time.
    STORED_BYTES_A_FRAME = 4 << 20,
};

typedef enum JobOutcome { JOB_NOT_RUN, JOB_BUILT, JOB_OUT_OF_MEMORY } JobOutcome;

typedef struct BacklogJob {
    Work work;
    MeshRequest request; // with its members in `list`, as the frame's own lists do not last
    RequestList list;
    uint64_t epoch, ticket;
    uint64_t first_wanted, last_wanted; // frames

    JobOutcome outcome;
    MeshData data;
    Resident arriving; // its mesh, while that is being uploaded
} BacklogJob;

struct Backlog {
    City *city;
    MeshSink sink;
    WorkQueue *queue;
    Workbench benches[MAX_THREADS];
    BacklogJob *jobs[MAX_JOBS];
    uint64_t keys[MAX_JOBS]; // theirs, side by side to be searched
    size_t count, light_bytes, heavy_count;
};

// One call of backlog_advance.
typedef struct Advance {
    Backlog *backlog;
    Residency *residency;
    RequestList *list;
    double deadline_ms;
    FrameStats *stats;
    Error *error;
    size_t stored_bytes;
} Advance;

// The request points into the city, which is safe for as long as the ticket holds.
static void build_job(void *context, Work *work, int worker) {
    Backlog *backlog = context;
    BacklogJob *job = (BacklogJob *)work;
    if (gate_enter(city_gate(backlog->city), job->ticket)) {
        bool built = request_build(&job->list, &job->request, backlog->city,
                                   &backlog->benches[worker], &job->data);
        gate_leave(city_gate(backlog->city));
        job->outcome = built ? JOB_BUILT : JOB_OUT_OF_MEMORY;
    }
}

Backlog *backlog_create(City *city, MeshSink sink, int threads) {
    Backlog *backlog = calloc(1, sizeof *backlog);
    WorkQueue *queue = backlog ? work_queue_create(threads, build_job, backlog) : NULL;
    if (!queue) {
        free(backlog);
        return NULL;
    }
    backlog->city = city;
    backlog->sink = sink;
    backlog->queue = queue;
    return backlog;
}

static void remove_job(Backlog *backlog, size_t index) {
    BacklogJob *job = backlog->jobs[index];
    bool heavy = job->request.estimate > HEAVY_BYTES;
    backlog->heavy_count -= heavy;
    backlog->light_bytes -= heavy ? 0 : job->request.estimate;
    backlog->jobs[index] = backlog->jobs[--backlog->count];
    backlog->keys[index] = backlog->keys[backlog->count];
    if (job->arriving.mesh.number) {
        backlog->sink.release(backlog->sink.context, job->arriving.mesh);
    }
    mesh_data_free(&job->data);
    array_free(&job->list.members);
    free(job);
}

void backlog_destroy(Backlog *backlog) {
    if (!backlog) {
        return;
    }
    work_queue_destroy(backlog->queue);
    while (backlog->count > 0) {
        remove_job(backlog, 0);
    }
    for (int i = 0; i < MAX_THREADS; i++) {
        workbench_free(&backlog->benches[i]);
    }
    free(backlog);
}

// Removes the idle jobs that have no mesh for this city, or were not wanted since that frame.
static void sweep(Backlog *backlog, uint64_t since_frame) {
    for (size_t i = backlog->count; i-- > 0;) {
        const BacklogJob *job = backlog->jobs[i];
        if (work_queue_wait(backlog->queue, &job->work, 0) &&
            (job->outcome == JOB_NOT_RUN || job->epoch != city_epoch(backlog->city) ||
             job->last_wanted < since_frame)) {
            remove_job(backlog, i);
        }
    }
}

void backlog_drop(Backlog *backlog) {
    work_queue_withdraw(backlog->queue);
    sweep(backlog, UINT64_MAX);
}

// The count of jobs if there is none.
static size_t find_job(const Backlog *backlog, uint64_t key) {
    size_t i = 0;
    while (i < backlog->count &&
           (backlog->keys[i] != key || backlog->jobs[i]->epoch != city_epoch(backlog->city))) {
        i++;
    }
    return i;
}

static bool has_room(const Backlog *backlog, size_t estimate) {
    return backlog->count < MAX_JOBS &&
           (estimate > HEAVY_BYTES ? backlog->heavy_count == 0
                                   : backlog->light_bytes + estimate <= MAX_LIGHT_BYTES);
}

static bool hand_out(const Advance *advance, const MeshRequest *request) {
    Backlog *backlog = advance->backlog;
    size_t estimate = request->estimate;
    if (!has_room(backlog, estimate) || find_job(backlog, request->key) < backlog->count) {
        return true;
    }
    BacklogJob *job = calloc(1, sizeof *job);
    if (!job || !request_copy(advance->list, request, &job->list, &job->request)) {
        free(job);
        return fail_memory(advance->error);
    }
    job->epoch = city_epoch(backlog->city);
    job->ticket = gate_ticket(city_gate(backlog->city));
    job->first_wanted = job->last_wanted = advance->residency->frame;
    backlog->heavy_count += estimate > HEAVY_BYTES;
    backlog->light_bytes += estimate > HEAVY_BYTES ? 0 : estimate;
    backlog->keys[backlog->count] = request->key;
    backlog->jobs[backlog->count++] = job;
    work_queue_push(backlog->queue, &job->work);
    return true;
}

static bool has_time(const Advance *advance, const MeshRequest *request) {
    return advance->stored_bytes < STORED_BYTES_A_FRAME ||
           (request->urgent && clock_ms() < advance->deadline_ms);
}

// A large mesh goes up over several frames.
static bool store(Advance *advance, size_t index, MeshRequest *request) {
    const MeshSink *sink = &advance->backlog->sink;
    BacklogJob *job = advance->backlog->jobs[index];
    size_t bytes = mesh_data_cost(&job->data);
    job->data.gradual = bytes > STORED_BYTES_A_FRAME;
    if (!job->arriving.mesh.number &&
        !(job->outcome == JOB_BUILT ? residency_store(advance->residency, request, &job->data,
                                                      &job->arriving, advance->error)
                                    : fail_memory(advance->error))) {
        remove_job(advance->backlog, index);
        return false;
    }
    bool whole = false;
    do {
        advance->stored_bytes += min_size(bytes, STORED_BYTES_A_FRAME);
        whole = !job->data.gradual ||
                sink->upload(sink->context, job->arriving.mesh, &job->data, STORED_BYTES_A_FRAME);
    } while (!whole && has_time(advance, request));
    if (whole) {
        residency_adopt(advance->residency, advance->list, request, job->arriving, advance->stats);
        job->arriving = (Resident){0};
        remove_job(advance->backlog, index);
    }
    return true;
}

// Stores the request's mesh if its job is done by then, and there is time.
static bool collect(Advance *advance, MeshRequest *request, double wait_until_ms) {
    Backlog *backlog = advance->backlog;
    size_t index = find_job(backlog, request->key);
    if (index == backlog->count) {
        residency_find_twin(advance->residency, advance->list, request);
        return true;
    }
    BacklogJob *job = backlog->jobs[index];
    job->last_wanted = advance->residency->frame;
    // A job that has outlasted one frame's wait does not hold up the next.
    bool fresh = job->first_wanted == job->last_wanted;
    if (!work_queue_wait(backlog->queue, &job->work, fresh ? wait_until_ms : 0) ||
        job->outcome == JOB_NOT_RUN || !has_time(advance, request)) {
        return true;
    }
    double start = clock_ms();
    bool stored = store(advance, index, request);
    advance->stats->ms[STAGE_UPLOAD] += clock_ms() - start;
    return stored;
}

static bool collect_all(Advance *advance, bool urgent, double wait_until_ms) {
    for (size_t i = 0; i < advance->list->requests.count && advance->backlog->count > 0; i++) {
        MeshRequest *request = &advance->list->requests.items[i];
        if (request_missing(request) && request->urgent == urgent &&
            !collect(advance, request, wait_until_ms)) {
            return false;
        }
    }
    return true;
}

static bool hand_out_all(const Advance *advance, bool urgent) {
    for (size_t i = 0; i < advance->list->requests.count; i++) {
        MeshRequest *request = &advance->list->requests.items[i];
        if (request_missing(request) && request->urgent == urgent &&
            !residency_find_twin(advance->residency, advance->list, request) &&
            !hand_out(advance, request)) {
            return false;
        }
    }
    return true;
}

// There may be more urgent requests than jobs, so this goes round while it gets anywhere.
static bool build_urgent(Advance *advance) {
    uint64_t built_before = 0;
    do {
        built_before = advance->stats->meshes_built;
        if (!hand_out_all(advance, true) || !collect_all(advance, true, advance->deadline_ms)) {
            return false;
        }
    } while (advance->stats->meshes_built > built_before);
    return true;
}

bool backlog_advance(Backlog *backlog, Residency *residency, RequestList *list, double deadline_ms,
                     FrameStats *stats, Error *error) {
    Advance advance = {backlog, residency, list, deadline_ms, stats, error, 0};
    double start = clock_ms() - stats->ms[STAGE_UPLOAD];
    work_queue_withdraw(backlog->queue);
    bool going = collect_all(&advance, true, 0) && collect_all(&advance, false, 0);
    sweep(backlog, residency->frame);
    going = going && build_urgent(&advance) && hand_out_all(&advance, false);
    stats->ms[STAGE_MESH] += clock_ms() - stats->ms[STAGE_UPLOAD] - start;
    return going;
}
