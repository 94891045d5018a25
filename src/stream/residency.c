#include "stream/residency.h"

#include "base/numbers.h"

// Unused meshes may fill this much, or as much as the used ones.
enum { KEPT_CACHE_BYTES = 192 << 20 };

static bool answer_with(Residency *residency, MeshRequest *request, uint64_t key) {
    Resident *resident = mesh_cache_find(&residency->cache, key);
    request->mesh = resident ? resident->mesh : (MeshId){0};
    if (resident && resident->last_frame != residency->frame) {
        resident->last_frame = residency->frame;
        residency->used_bytes += resident->bytes;
    }
    return resident != NULL;
}

static void remember(Residency *residency, const RequestList *list, const MeshRequest *request) {
    uint64_t subject = request_subject(list, request);
    if (subject) {
        residency->latest[subject % REMEMBERED_SUBJECTS] = (LatestMesh){subject, request->key};
    }
}

void residency_look_up(Residency *residency, RequestList *list, const City *city) {
    residency->frame++;
    residency->used_bytes = residency->missing_bytes = residency->missing_count = 0;
    residency->largest_missing = residency->shortfall = 0;
    for (size_t i = 0; i < list->requests.count; i++) {
        MeshRequest *request = &list->requests.items[i];
        request->key = request_key(list, request, city);
        request->lasting = city_profile(city)->lasting_ground && request_is_ground(request);
        if (answer_with(residency, request, request->key)) {
            remember(residency, list, request);
        } else if (request_missing(request)) {
            size_t bytes = request->estimate = request_estimate(list, request, city);
            residency->missing_bytes += bytes;
            residency->missing_count++;
            residency->largest_missing = max_size(residency->largest_missing, bytes);
        }
    }
}

bool residency_make_room(Residency *residency, size_t kept_bytes) {
    size_t needed = residency->used_bytes + residency->missing_bytes;
    size_t limit = min_size(needed + max_size(needed, KEPT_CACHE_BYTES), kept_bytes);
    if (residency->cache.bytes + residency->missing_bytes > limit) {
        // Going well below the limit spares the next frames a search of their own.
        size_t spare = limit > needed ? (limit - needed) / 8 * 7 : 0;
        mesh_cache_evict(&residency->cache, residency->used_bytes + spare, residency->frame,
                         &residency->sink);
    }
    return mesh_cache_reserve(&residency->cache, residency->missing_count);
}

bool residency_find_twin(Residency *residency, const RequestList *list, MeshRequest *request) {
    if (!answer_with(residency, request, request->key)) {
        return false;
    }
    residency->missing_bytes -= request->estimate;
    remember(residency, list, request);
    return true;
}

// Estimates can be wrong, so each mesh is judged again by what it really holds.
static bool fits(Residency *residency, size_t bytes, size_t estimate) {
    size_t needed = residency->used_bytes + bytes;
    if (needed > residency->max_bytes) {
        residency->shortfall = needed + residency->missing_bytes - estimate;
        return false;
    }
    if (residency->cache.bytes + bytes > residency->max_bytes) {
        mesh_cache_evict(&residency->cache, 0, residency->frame, &residency->sink);
    }
    return true;
}

bool residency_store(Residency *residency, const MeshRequest *request, const MeshData *data,
                     Resident *resident, Error *error) {
    const MeshSink *sink = &residency->sink;
    *resident = (Resident){.key = request->key};
    return fits(residency, mesh_data_cost(data), request->estimate)
               ? sink->store(sink->context, data, &resident->mesh, &resident->bytes, error)
               : fail_memory(error);
}

void residency_adopt(Residency *residency, const RequestList *list, MeshRequest *request,
                     Resident resident, FrameStats *stats) {
    resident.lasting = request->lasting;
    mesh_cache_insert(&residency->cache, resident);
    stats->meshes_built++;
    residency_find_twin(residency, list, request);
}

void residency_stand_in(Residency *residency, const RequestList *list, MeshRequest *request) {
    uint64_t subject = request_subject(list, request);
    const LatestMesh *latest = &residency->latest[subject % REMEMBERED_SUBJECTS];
    if (subject && latest->subject == subject) {
        answer_with(residency, request, latest->key);
    }
}

void residency_free(Residency *residency) {
    mesh_cache_clear(&residency->cache, false, &residency->sink);
    free(residency->cache.slots);
}
