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
};

static Storage storage_for(Batch batch) {
    static const Storage STORAGES[BATCH_COUNT] = {
        [BATCH_SEGMENT] = STORAGE_BUFFER_PER_PART, [BATCH_WALL] = STORAGE_BUFFER_PER_PART,
        [BATCH_BUILDING] = STORAGE_BUFFER,         [BATCH_CHUNK] = STORAGE_BUFFER,
        [BATCH_POOLED] = STORAGE_POOLED,           [BATCH_MULTIDRAW] = STORAGE_POOLED,
        [BATCH_INSTANCED] = STORAGE_PIECES,        [BATCH_INDIRECT] = STORAGE_RECORDS,
    };
    return STORAGES[batch];
}

// A scene has no pieces: its instances are records.
static Storage scene_storage(Batch batch) {
    return batch == BATCH_INSTANCED ? STORAGE_RECORDS : storage_for(batch);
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

static uint64_t options_word(const MeshOptions *options) {
    return (uint64_t)options->inside.end << 48 | (uint64_t)options->inside.first << 32 |
           (uint64_t)options->storey_limit << 8 | (unsigned)options->open_doors << 7 |
           options->detail << 4 | (unsigned)options->bare << 3 | options->merge;
}

static uint64_t far_key(uint64_t key, const FarSquare *far) {
    key = mix(mix(key, pair(far->square.side, (int)far->form)), far->revision);
    return mix(mix(key, pair(far->texels, far->landmark_top)), (uint64_t)far->storey_limit);
}

uint64_t request_key(const RequestList *list, const MeshRequest *request, const City *city) {
    if (request->kind == REQUEST_SCENE) {
        return scene_order_key(&request->scene);
    }
    uint64_t key = mix(mix(0, request->kind), pair(request->tile_x, request->tile_z));
    if (request->kind == REQUEST_GROUND) {
        TileSquare tile = {request->tile_x, request->tile_z, 1};
        return mix(mix(key, city_square_revision(city, tile)),
                   pair(request->tolerance_cm, (int)request->ground));
    }
    if (request->kind == REQUEST_FAR) {
        return far_key(key, &request->far.square);
    }
    if (request->kind == REQUEST_TILE_BOXES) {
        return mix(mix(key, request->boxes.tile->revision), (uint64_t)request->boxes.storey_limit);
    }
    if (request->kind == REQUEST_WHOLE_TILE) {
        key = mix(mix(key, request->whole.tile->revision), request->whole.batch);
        return mix(key, options_word(&request->whole.options));
    }
    key = mix(key, form_of(request));
    for (size_t i = 0; i < request->buildings.member_count; i++) {
        const Member *member = &list->members.items[request->buildings.first_member + i];
        key = mix(key, pair(member->building->lot.x, member->building->lot.z));
        key = mix(mix(key, member->building->revision), options_word(&member->options));
    }
    return key;
}

size_t building_estimate(const Member *member, Batch batch, const CityProfile *city) {
    size_t triangles = estimate_triangles(member->building, &member->options) +
                       estimate_crowding(member->building, &member->options, city->rooms);
    size_t buffers = batch == BATCH_SEGMENT    ? triangles / TRIANGLES_PER_SEGMENT + 1
                     : batch == BATCH_WALL     ? triangles / TRIANGLES_PER_WALL + 1
                     : batch == BATCH_BUILDING ? 1
                                               : 0;
    size_t each = batch == BATCH_INSTANCED ? PIECE_BYTES_PER_TRIANGLE : BYTES_PER_TRIANGLE;
    return storage_cost(storage_for(batch), triangles * each) + buffers * BUFFER_OVERHEAD_BYTES;
}

// A request for buildings has its members in the list, and one for a whole tile makes them up.
static size_t member_count(const MeshRequest *request) {
    return request->kind == REQUEST_WHOLE_TILE ? (size_t)request->whole.tile->count
                                               : request->buildings.member_count;
}

static Member member_at(const RequestList *list, const MeshRequest *request, size_t index) {
    return request->kind == REQUEST_WHOLE_TILE
               ? (Member){&request->whole.tile->buildings[index], request->whole.options}
               : list->members.items[request->buildings.first_member + index];
}

static Batch batch_of(const MeshRequest *request) {
    return request->kind == REQUEST_WHOLE_TILE ? request->whole.batch : request->buildings.batch;
}

size_t scene_estimate(const SceneProfile *scene, Batch batch) {
    double each = 3 * sizeof(uint32_t) + scene->vertices_a_triangle * sizeof(ObjectVertex);
    size_t triangles = batch == BATCH_INSTANCED ? scene->distinct_triangles : scene->triangles;
    return storage_cost(scene_storage(batch), (size_t)(each * (double)triangles)) +
           scene->parts *
               (sizeof(ObjectTransform) + (batch == BATCH_BUILDING ? BUFFER_OVERHEAD_BYTES : 0));
}

size_t request_estimate(const RequestList *list, const MeshRequest *request, const City *city) {
    if (request->kind == REQUEST_SCENE) {
        SceneProfile own = city_profile(city)->scene;
        own.parts = request->scene.part_count;
        own.triangles = own.distinct_triangles =
            scene_order_triangles(&request->scene, city_scene(city));
        return scene_estimate(&own, request->scene.batch);
    }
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
    for (size_t i = 0; i < member_count(request); i++) {
        Member member = member_at(list, request, i);
        bytes += building_estimate(&member, batch_of(request), city_profile(city));
    }
    return bytes;
}

static bool add_pieces(const Member *member, const City *city, Workbench *bench, PieceList *pieces,
                       PlacementList *placements) {
    // A box has no plan, and takes less time than reading the clock twice.
    if (member->options.detail != DETAIL_BOX || member->building->edited) {
        double start = clock_ms();
        if (!interior_for_mesh(city, member->building, &member->options, &bench->interior)) {
            return false;
        }
        bench->plan_ms += clock_ms() - start;
    }
    return building_pieces(member->building, &bench->interior, &member->options, pieces,
                           placements);
}

// Bakes some pieces as the mesh's next part.
static bool bake_part(MeshData *data, size_t first, size_t end) {
    return bake_pieces(data->pieces.items + first, end - first, &data->mesh) &&
           array_push(&data->parts, (MeshPart){(uint32_t)data->mesh.vertices.count,
                                               (uint32_t)data->mesh.indices.count});
}

static bool bake_for_batch(MeshData *data, Batch batch) {
    size_t count = data->pieces.count;
    if (count == 0) {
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

// Each object counts its placements from its own first, so a tile may hold any number of them.
static bool add_object(const Member *member, const City *city, Workbench *bench, MeshData *data) {
    PlacementList *all = &data->mesh.placements, *own = &bench->placements;
    MeshObject object = {building_bounds(member->building), (uint32_t)all->count, 0};
    own->count = 0;
    if (!add_pieces(member, city, bench, &data->pieces, own) || !array_reserve(all, own->count)) {
        return false;
    }
    for (size_t i = 0; i < own->count; i++) {
        all->items[all->count++] = own->items[i];
    }
    object.end = (uint32_t)data->pieces.count;
    if (data->storage == STORAGE_RECORDS) {
        if (!bake_pieces(data->pieces.items, data->pieces.count, &data->mesh)) {
            return false;
        }
        data->pieces.count = 0;
        object.end = (uint32_t)data->mesh.indices.count;
    }
    return array_push(&data->objects, object);
}

static bool build_buildings(const RequestList *list, const MeshRequest *request, const City *city,
                            Workbench *bench, MeshData *data) {
    data->storage = storage_for(batch_of(request));
    bool objects = data->storage == STORAGE_PIECES || data->storage == STORAGE_RECORDS;
    for (size_t i = 0; i < member_count(request); i++) {
        Member member = member_at(list, request, i);
        if (!(objects ? add_object(&member, city, bench, data)
                      : add_pieces(&member, city, bench, &data->pieces, &data->mesh.placements))) {
            return false;
        }
    }
    if (objects) {
        return true;
    }
    DrawState state = request->buildings.state;
    data->transform_blocks = state == STATE_BLOCK;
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
        if (!add_pieces(&member, city, bench, &data->pieces, &data->mesh.placements) ||
            !bake_part(data, 0, data->pieces.count)) {
            return false;
        }
    }
    return true;
}

static bool build_ground(const MeshRequest *request, City *city, MeshData *data) {
    return ground_mesh(city, request->tile_x, request->tile_z, request->ground,
                       request->tolerance_cm, &data->mesh) &&
           (!city_profile(city)->dense_ground || sort_ground_blocks(data));
}

static bool build_scene(const SceneOrder *order, const City *city, Workbench *bench,
                        MeshData *data) {
    data->storage = scene_storage(order->batch);
    data->object_vertices.count = data->object_transforms.count = 0;
    return scene_order_build(order, city_scene(city), &bench->indices, data);
}

static uint64_t request_identity(const RequestList *list, const MeshRequest *request) {
    if (request->kind == REQUEST_SCENE) {
        return mix(request->scene.parts->object, request->scene.parts->material);
    }
    if (request->kind != REQUEST_BUILDINGS) {
        return mix(request->kind, pair(request->tile_x, request->tile_z));
    }
    const Lot *lot = &list->members.items[request->buildings.first_member].building->lot;
    return mix(request->kind, pair(lot->x, lot->z));
}

uint64_t request_subject(const RequestList *list, const MeshRequest *request) {
    if (request->kind == REQUEST_BUILDINGS && !batch_makes_chunks(request->buildings.batch)) {
        return mix(request_identity(list, request), form_of(request));
    }
    if (request->kind == REQUEST_WHOLE_TILE) {
        return mix(request_identity(list, request),
                   pair((int)request->whole.batch, (int)request->whole.options.detail));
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
    interior_free(&bench->interior);
    array_free(&bench->indices);
    array_free(&bench->placements);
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
    data->parts.count = data->pieces.count = data->objects.count = data->submeshes.count = 0;
    data->transform_blocks = false;
    bool built =
        request->kind == REQUEST_BUILDINGS || request->kind == REQUEST_WHOLE_TILE
            ? build_buildings(list, request, city, bench, data)
        : request->kind == REQUEST_FAR
            ? far_build(city, request->far.palette, &request->far.square, &bench->far, &data->far)
        : request->kind == REQUEST_SCENE      ? build_scene(&request->scene, city, bench, data)
        : request->kind == REQUEST_TILE_BOXES ? build_boxes(request, city, bench, data)
                                              : build_ground(request, city, data);
    bench->mesh_ms += clock_ms() - bench->plan_ms - start;
    return built;
}
