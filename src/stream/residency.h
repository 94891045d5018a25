// The cache as one frame sees it: what the frame uses and lacks, and whether more will fit.
#pragma once

#include "frame/stats.h"
#include "stream/mesh_cache.h"
#include "stream/request.h"

enum { REMEMBERED_SUBJECTS = 4096 };

typedef struct LatestMesh {
    uint64_t subject, key;
} LatestMesh;

// Zero, with a sink, is valid and empty.
typedef struct Residency {
    MeshSink sink;
    MeshCache cache;
    uint64_t frame;
    LatestMesh latest[REMEMBERED_SUBJECTS]; // by subject; a clash only loses a stand-in

    // This frame's meshes. The bytes of missing ones are estimates.
    size_t used_bytes, missing_bytes, missing_count, largest_missing;
    size_t max_bytes; // that they may take
    size_t shortfall; // what they would have taken, once that has proved to be more; else 0
} Residency;

// Starts a frame: gives each request its key and, if it is cached, its mesh.
void residency_look_up(Residency *residency, RequestList *list, const City *city);

// Drops the longest unused meshes until they and the missing ones fit `kept_bytes`, or none is
// left. False when memory runs out.
bool residency_make_room(Residency *residency, size_t kept_bytes);

// Answers a missing request if its twin has been stored since the look-up. A tile's boxes, for
// one, may be requested both to be seen and to cast shadows.
bool residency_find_twin(Residency *residency, const RequestList *list, MeshRequest *request);

// Hands the mesh of a missing request to the sink. Refuses one that would pass `max_bytes`.
bool residency_store(Residency *residency, const MeshRequest *request, const MeshData *data,
                     Resident *resident, Error *error);

// Caches what was stored, and answers the request with it.
void residency_adopt(Residency *residency, const RequestList *list, MeshRequest *request,
                     Resident resident, FrameStats *stats);

// Answers a missing request with the mesh that last showed its subject, if that is still cached.
void residency_stand_in(Residency *residency, const RequestList *list, MeshRequest *request);

void residency_free(Residency *residency);
