#include "stream/request.h"

#include "base/clock.h"
#include "base/hash.h"
#include "frame/ground_blocks.h"
#include "mesh/bake.h"

enum {
    BYTES_PER_TRIANGLE = 40, // with the slack of a buffer's size class
    PIECE_BYTES_PER_TRIANGLE = 8,
    TRIANGLES_PER_SEGMENT = 8,
    TRIANGLES_PER_WALL = 60,
    TRIANGLES_PER_BOX = 36,
    GROUND_BYTES = 192 << 10,
};

static Storage storage_for(Batch batch) {
    static const Storage STORAGES[BATCH_COUNT] = {
        [BATCH_SEGMENT] = STORAGE_BUFFER_PER_PART, [BATCH_WALL] = STORAGE_BUFFER_PER_PART,
        [BATCH_BUILDING] = STORAGE_BUFFER,         [BATCH_CHUNK] = STORAGE_BUFFER,
        [BATCH_INSTANCED] = STORAGE_PIECES,        [BATCH_INDIRECT] = STORAGE_SHARED,
    };
    return STORAGES[batch];
}

static uint64_t pair(int high, int low) {
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

// How buildings are kept. Programs need nothing of a mesh that textures do not.
static uint64_t form_of(const MeshRequest *request) {
    DrawState state = request->buildings.state;
    return pair((int)request->buildings.batch,
                (int)(state == STATE_PROGRAM ? STATE_TEXTURE : state));
}

static uint64_t far_key(uint64_t key, const FarSquare *far) {
    key = mix(mix(key, pair(far->square.side, (int)far->form)), far->revision);
    return mix(mix(key, pair(far->texels, far->landmark_top)), (uint64_t)far->storey_limit);
}

uint64_t request_key(const RequestList *list, const MeshRequest *request, const City *city) {
    uint64_t key = mix(mix(0, request->kind), pair(request->tile_x, request->tile_z));
    if (request->kind == REQUEST_GROUND) {
        TileSquare tile = {request->tile_x, request->tile_z, 1};
        return mix(mix(key, city_square_revision(city, tile)), request->ground);
    }
    if (request->kind == REQUEST_FAR) {
        return far_key(key, &request->far.square);
    }
    if (request->kind == REQUEST_TILE_BOXES) {
        return mix(mix(key, request->boxes.tile->revision), (uint64_t)request->boxes.storey_limit);
    }
    key = mix(key, form_of(request));
    for (size_t i = 0; i < request->buildings.member_count; i++) {
        const Member *member = &list->members.items[request->buildings.first_member + i];
        const MeshOptions *options = &member->options;
        key = mix(key, pair(member->building->lot.x, member->building->lot.z));
        key = mix(key, (uint64_t)member->building->revision << 32 |
                           (uint64_t)options->storey_limit << 8 | options->detail << 4 |
                           (unsigned)options->bare << 3 | options->merge);
    }
    return key;
}

size_t building_estimate(const Member *member, Batch batch, const CityOptions *city) {
    size_t triangles = estimate_triangles(member->building, &member->options) +
                       estimate_crowding(member->building, &member->options, city->rooms);
    size_t buffers = batch == BATCH_SEGMENT    ? triangles / TRIANGLES_PER_SEGMENT + 1
                     : batch == BATCH_WALL     ? triangles / TRIANGLES_PER_WALL + 1
                     : batch == BATCH_BUILDING ? 1
                                               : 0;
    size_t each = batch == BATCH_INSTANCED ? PIECE_BYTES_PER_TRIANGLE : BYTES_PER_TRIANGLE;
    return storage_cost(storage_for(batch), triangles * each) + buffers * BUFFER_OVERHEAD_BYTES;
}

size_t request_estimate(const RequestList *list, const MeshRequest *request,
                        const CityOptions *city) {
    if (request->kind == REQUEST_GROUND) {
        return GROUND_BYTES;
    }
    if (request->kind == REQUEST_FAR) {
        return request->far.bytes;
    }
    if (request->kind == REQUEST_TILE_BOXES) {
        return (size_t)request->boxes.tile->count * TRIANGLES_PER_BOX * BYTES_PER_TRIANGLE;
    }
    size_t bytes = 0;
    for (size_t i = 0; i < request->buildings.member_count; i++) {
        const Member *member = &list->members.items[request->buildings.first_member + i];
        bytes += building_estimate(member, request->buildings.batch, city);
    }
    return bytes;
}

static bool add_pieces(const Member *member, const City *city, Workbench *bench, MeshData *data) {
    // A box has no plan, and takes less time than reading the clock twice.
    if (member->options.detail != DETAIL_BOX || member->building->edited) {
        double start = clock_ms();
        if (!plan_for_mesh(city, member->building, &member->options, &bench->plan)) {
            return false;
        }
        bench->plan_ms += clock_ms() - start;
    }
    return building_pieces(member->building, &bench->plan, &member->options, &data->pieces,
                           &data->mesh.placements);
}

// Bakes some pieces as the mesh's next part.
static bool bake_part(MeshData *data, size_t first, size_t end) {
    return bake_pieces(data->pieces.items + first, end - first, &data->mesh) &&
           array_push(&data->parts, (MeshPart){(uint32_t)data->mesh.vertices.count,
                                               (uint32_t)data->mesh.indices.count});
}

static bool bake_for_batch(MeshData *data, Batch batch) {
    size_t count = data->pieces.count;
    if (data->storage == STORAGE_PIECES || count == 0) {
        return true;
    }
    if (data->storage != STORAGE_BUFFER_PER_PART) {
        return bake_pieces(data->pieces.items, count, &data->mesh);
    }
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end == count || batch == BATCH_SEGMENT || data->pieces.items[end].starts_wall) {
            if (!bake_part(data, first, end)) {
                return false;
            }
            first = end;
        }
    }
    return true;
}

static bool build_buildings(const RequestList *list, const MeshRequest *request, const City *city,
                            Workbench *bench, MeshData *data) {
    data->storage = storage_for(request->buildings.batch);
    for (size_t i = 0; i < request->buildings.member_count; i++) {
        if (!add_pieces(&list->members.items[request->buildings.first_member + i], city, bench,
                        data)) {
            return false;
        }
    }
    DrawState state = request->buildings.state;
    return bake_for_batch(data, request->buildings.batch) &&
           (state == STATE_SHARED || submeshes_make(data, state, &bench->indices));
}

static bool build_boxes(const MeshRequest *request, const City *city, Workbench *bench,
                        MeshData *data) {
    const Tile *tile = request->boxes.tile;
    Member member = {.options = {.merge = MERGE_FULL,
                                 .detail = DETAIL_BOX,
                                 .storey_limit = request->boxes.storey_limit}};
    for (int i = 0; i < tile->count; i++) {
        member.building = &tile->buildings[i];
        data->pieces.count = 0;
        if (!add_pieces(&member, city, bench, data) || !bake_part(data, 0, data->pieces.count)) {
            return false;
        }
    }
    return true;
}

static bool build_ground(const MeshRequest *request, City *city, MeshData *data) {
    return ground_mesh(city, request->tile_x, request->tile_z, request->ground, &data->mesh) &&
           (!city_options(city)->mapped || sort_ground_blocks(data));
}

static uint64_t request_identity(const RequestList *list, const MeshRequest *request) {
    if (request->kind != REQUEST_BUILDINGS) {
        return mix(request->kind, pair(request->tile_x, request->tile_z));
    }
    const Lot *lot = &list->members.items[request->buildings.first_member].building->lot;
    return mix(request->kind, pair(lot->x, lot->z));
}

uint64_t request_subject(const RequestList *list, const MeshRequest *request) {
    if (request->kind == REQUEST_BUILDINGS && request->buildings.batch != BATCH_CHUNK) {
        return mix(request_identity(list, request), form_of(request));
    }
    return request->kind == REQUEST_GROUND ? request_identity(list, request) : 0;
}

bool request_copy(const RequestList *list, const MeshRequest *request, RequestList *copy_list,
                  MeshRequest *copy) {
    *copy = *request;
    if (request->kind != REQUEST_BUILDINGS) {
        return true;
    }
    size_t count = request->buildings.member_count;
    if (!array_reserve(&copy_list->members, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        copy_list->members.items[i] = list->members.items[request->buildings.first_member + i];
    }
    copy_list->members.count = count;
    copy->buildings.first_member = 0;
    return true;
}

void workbench_free(Workbench *bench) {
    plan_free(&bench->plan);
    array_free(&bench->indices);
    far_bench_free(&bench->far);
}

bool request_build(const RequestList *list, const MeshRequest *request, City *city,
                   Workbench *bench, MeshData *data) {
    double start = clock_ms() - bench->plan_ms;
    data->storage = request->kind == REQUEST_FAR ? STORAGE_FAR : STORAGE_BUFFER;
    data->identity = request_identity(list, request);
    data->tile[0] = (uint16_t)request->tile_x;
    data->tile[1] = (uint16_t)request->tile_z;
    mesh_clear(&data->mesh);
    far_mesh_clear(&data->far);
    data->parts.count = data->pieces.count = data->submeshes.count = 0;
    bool built =
        request->kind == REQUEST_BUILDINGS ? build_buildings(list, request, city, bench, data)
        : request->kind == REQUEST_FAR
            ? far_build(city, request->far.palette, &request->far.square, &bench->far, &data->far)
        : request->kind == REQUEST_TILE_BOXES ? build_boxes(request, city, bench, data)
                                              : build_ground(request, city, data);
    bench->mesh_ms += clock_ms() - bench->plan_ms - start;
    return built;
}
