// What a frame asks the stream for.
#pragma once

#include "far/far_build.h"
#include "frame/mesh_data.h"
#include "mesh/ground.h"
#include "mesh/pieces.h"
#include "stream/scene_meshes.h"

enum { GROUND_BYTES = 192 << 10 }; // about, for a tile

typedef enum RequestKind {
    REQUEST_BUILDINGS,  // one building or a chunk of them, kept as the batch mode says
    REQUEST_TILE_BOXES, // all of a tile's buildings as boxes, a part each
    REQUEST_WHOLE_TILE, // all of a tile's buildings, an object each, kept as the batch mode says
    REQUEST_GROUND,
    REQUEST_FAR,
    REQUEST_SCENE, // parts of the model that stands in for the city; only in settled frames
} RequestKind;

typedef struct Member {
    const Building *building;
    MeshOptions options;
} Member;

typedef struct MeshRequest {
    RequestKind kind;
    int tile_x, tile_z;
    union {
        struct {
            Batch batch;
            size_t first_member, member_count;
            DrawState state;
        } buildings;
        struct {
            const Tile *tile;
            int storey_limit;
        } boxes;
        struct {
            const Tile *tile;
            Batch batch;
            MeshOptions options;
        } whole;
        struct {
            GroundDetail ground;
            int tolerance_cm;
        };
        struct {
            FarSquare square;
            const FarPalette *palette; // the same for all of a stream's requests
            size_t bytes;              // about
        } far;
        SceneOrder scene;
    };
    bool urgent;      // a live frame waits a little for it
    bool cached_only; // answered if it is cached, and never built

    // The stream fills these in.
    uint64_t key;
    bool lasting;    // as in Resident
    size_t estimate; // of its bytes, if it is not cached
    MeshId mesh;     // the answer; none if it was left for a later frame
} MeshRequest;

// Nearest first.
typedef struct RequestList {
    ARRAY(MeshRequest) requests;
    ARRAY(Member) members;
} RequestList;

static inline bool request_is_ground(const MeshRequest *request) {
    return request->kind == REQUEST_GROUND ||
           (request->kind == REQUEST_FAR && request->far.square.form == FORM_COVER);
}

static inline bool request_missing(const MeshRequest *request) {
    return !request->mesh.number && !request->cached_only;
}

// Equal for two requests of one city exactly when they give the same mesh.
uint64_t request_key(const RequestList *list, const MeshRequest *request, const City *city);

// Equal where one mesh can be drawn in place of another that is late, as they show the same thing
// and are kept alike. 0 if no other can.
uint64_t request_subject(const RequestList *list, const MeshRequest *request);

// Copies a request to an empty list, which then holds its members. False when memory runs out.
bool request_copy(const RequestList *list, const MeshRequest *request, RequestList *copy_list,
                  MeshRequest *copy);

// About the bytes that the mesh will take in the driver.
size_t request_estimate(const RequestList *list, const MeshRequest *request, const City *city);
size_t scene_estimate(const SceneProfile *scene, Batch batch);
size_t building_estimate(const Member *member, Batch batch, const CityProfile *city);

// About the bytes that it takes besides to build meshes of this size.
static inline size_t building_memory(size_t mesh_bytes) {
    return mesh_bytes + mesh_bytes / 4;
}

// One worker's memory and running times.
typedef struct Workbench {
    Interior interior;
    IndexList indices;
    PlacementList placements;
    FarBench far;
    double plan_ms, mesh_ms;
} Workbench;

void workbench_free(Workbench *bench);

// Replaces the contents of `data`. False when memory runs out. Any thread.
bool request_build(const RequestList *list, const MeshRequest *request, City *city,
                   Workbench *bench, MeshData *data);
