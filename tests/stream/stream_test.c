#include "base/hash.h"
#include "far/ray_caster.h"
#include "stream/stream.h"
#include "view/selection.h"

#include <criterion/criterion.h>
#include <sched.h>

enum { MAX_MESHES = 4096 };

// Stands in for the renderer, and remembers a digest of each mesh.
typedef struct Shelf {
    uint64_t digests[MAX_MESHES];
    size_t sizes[MAX_MESHES], bytes;
    uint32_t count;
} Shelf;

typedef struct Works {
    Shelf shelf;
    City *city;
    Pool *pool;
    Stream *stream;
    RequestList list;
} Works;

static bool shelve(void *context, const MeshData *data, MeshId *mesh, size_t *bytes, Error *error) {
    Shelf *shelf = context;
    if (shelf->count + 1 == MAX_MESHES) {
        return fail_memory(error);
    }
    *mesh = (MeshId){++shelf->count};
    *bytes = data->mesh.vertices.count * sizeof(Vertex) + data->mesh.indices.count * 4;
    shelf->digests[mesh->number] =
        hash_bytes(0, data->mesh.vertices.items, data->mesh.vertices.count * sizeof(Vertex));
    shelf->sizes[mesh->number] = *bytes;
    shelf->bytes += *bytes;
    return true;
}

static void unshelve(void *context, MeshId mesh) {
    Shelf *shelf = context;
    cr_assert_gt(shelf->sizes[mesh.number], 0, "released twice");
    shelf->bytes -= shelf->sizes[mesh.number];
    shelf->sizes[mesh.number] = 0;
}

static Works *open_works(int threads) {
    Works *works = calloc(1, sizeof *works);
    cr_assert(works);
    CityOptions options = city_options_default();
    options.width = options.depth = 2000;
    works->city = city_create(&options, NULL);
    works->pool = pool_create(threads);
    works->stream =
        stream_create(works->city, works->pool, (MeshSink){&works->shelf, shelve, unshelve, NULL});
    return works;
}

static void close_works(Works *works) {
    stream_destroy(works->stream);
    cr_expect_eq(works->shelf.bytes, 0);
    array_free(&works->list.requests);
    array_free(&works->list.members);
    pool_destroy(works->pool);
    city_destroy(works->city);
    free(works);
}

// Requests one tile's shells, its boxes and its ground.
static void place_requests(Works *works, int tile_x) {
    RequestList *list = &works->list;
    const Tile *tile = city_tile(works->city, tile_x, 1);
    list->requests.count = list->members.count = 0;
    for (size_t i = 0; i < (size_t)tile->count; i++) {
        Member member = {&tile->buildings[i], {.merge = MERGE_FULL, .detail = DETAIL_SHELL}};
        MeshRequest request = {REQUEST_BUILDINGS, tile_x, 1,
                               .buildings = {BATCH_BUILDING, i, 1, STATE_SHARED}};
        cr_assert(array_push(&list->members, member) && array_push(&list->requests, request));
    }
    MeshRequest boxes = {REQUEST_TILE_BOXES, tile_x, 1, .boxes = {tile, 0}, .urgent = true};
    MeshRequest ground = {REQUEST_GROUND, tile_x, 1, .ground = GROUND_FINE, .urgent = true};
    cr_assert(array_push(&list->requests, boxes) && array_push(&list->requests, ground));
}

static FrameStats answer_requests(Works *works, StreamLimits limits) {
    FrameStats stats = {0};
    stream_look_up(works->stream, &works->list);
    cr_assert(stream_build(works->stream, &works->list, &limits, &stats, NULL));
    return stats;
}

static FrameStats request_tile(Works *works, int tile_x, StreamLimits limits) {
    place_requests(works, tile_x);
    return answer_requests(works, limits);
}

static const StreamLimits UNLIMITED = {SIZE_MAX, 0};

Test(stream, builds_the_same_meshes_on_any_number_of_threads_and_only_once) {
    Works *alone = open_works(1);
    Works *together = open_works(6);
    FrameStats stats = request_tile(alone, 2, UNLIMITED);
    cr_assert_eq(stats.meshes_built, alone->list.requests.count);
    request_tile(together, 2, UNLIMITED);
    cr_expect_arr_eq(alone->shelf.digests, together->shelf.digests, sizeof alone->shelf.digests);
    cr_expect_eq(request_tile(together, 2, UNLIMITED).meshes_built, 0);
    close_works(alone);
    close_works(together);
}

Test(stream, evicts_the_longest_unused_to_stay_within_its_budget) {
    Works *works = open_works(3);
    request_tile(works, 0, UNLIMITED);
    StreamLimits limits = {works->shelf.bytes * 8, 0};
    for (int tile = 1; tile < 12; tile++) {
        request_tile(works, tile, limits);
        cr_expect_leq(works->shelf.bytes, limits.max_bytes / 2);
    }
    cr_expect_eq(request_tile(works, 11, limits).meshes_built, 0);
    cr_expect_gt(request_tile(works, 0, limits).meshes_built, 0);
    close_works(works);
}

static const StreamLimits LIVE = {SIZE_MAX, INFINITY};

Test(stream, a_live_frame_waits_for_the_urgent_alone_and_the_rest_follow) {
    Works *works = open_works(2);
    FrameStats stats = request_tile(works, 3, LIVE);
    const MeshRequest *requests = works->list.requests.items;
    size_t count = works->list.requests.count;
    cr_expect_eq(stats.meshes_pending, count - 2);
    cr_expect(requests[count - 2].mesh.number && requests[count - 1].mesh.number);
    while (request_tile(works, 3, LIVE).meshes_pending > 0) {
        sched_yield();
    }
    cr_expect_eq(works->shelf.count, count);
    close_works(works);
}

Test(stream, a_late_mesh_has_the_last_of_its_building_for_a_stand_in) {
    Works *works = open_works(2);
    request_tile(works, 3, UNLIMITED);
    const MeshRequest *request = works->list.requests.items;
    MeshId shell = request->mesh;
    works->list.members.items[0].options.detail = DETAIL_FULL;
    cr_expect_eq(answer_requests(works, LIVE).meshes_pending, 1);
    cr_expect_eq(request->mesh.number, shell.number);
    while (answer_requests(works, LIVE).meshes_pending > 0) {
        sched_yield();
    }
    cr_expect_neq(request->mesh.number, shell.number);
    close_works(works);
}

Test(stream, stops_at_its_limit_whatever_was_estimated) {
    Works *works = open_works(2);
    place_requests(works, 3);
    StreamLimits limits = {stream_look_up(works->stream, &works->list) / 4, 0};
    cr_expect(!stream_build(works->stream, &works->list, &limits, &(FrameStats){0}, NULL));
    cr_expect_leq(works->shelf.bytes, limits.max_bytes);
    cr_expect_gt(stream_shortfall(works->stream), 2 * limits.max_bytes);
    close_works(works);
}

Test(stream, a_reseed_frees_all_that_the_old_city_held) {
    Works *works = open_works(2);
    request_tile(works, 0, UNLIMITED);
    uint32_t old_meshes = works->shelf.count;
    city_reseed(works->city, 1);
    request_tile(works, 0, UNLIMITED);
    for (uint32_t number = 1; number <= old_meshes; number++) {
        cr_expect_eq(works->shelf.sizes[number], 0);
    }
    cr_expect_eq(works->shelf.count, 2 * old_meshes);
    close_works(works);
}

Test(stream, an_edit_rebuilds_the_ground_only_where_it_can_reach) {
    Works *works = open_works(2);
    request_tile(works, 2, UNLIMITED);
    Entry hut = {.x = 2 * TILE_CELLS - 100, .z = TILE_CELLS + 50};
    cr_assert(plan_reset(&hut.plan, 1, 1, 1));
    *plan_at(&hut.plan, 0, 1, 1) = CELL_FLOOR;
    cr_assert(city_store(works->city, &hut, NULL));
    cr_expect_eq(request_tile(works, 2, UNLIMITED).meshes_built, 0);
    hut.x = 2 * TILE_CELLS - 2;
    cr_assert(city_store(works->city, &hut, NULL));
    MeshId before = works->list.requests.items[works->list.requests.count - 1].mesh;
    request_tile(works, 2, UNLIMITED);
    cr_expect_neq(works->list.requests.items[works->list.requests.count - 1].mesh.number,
                  before.number);
    plan_free(&hut.plan);
    close_works(works);
}

static uint64_t far_layer_digest(int threads) {
    static Selection selection;
    const FarPalette palette = {0};
    Works *works = open_works(threads);
    DrawSettings settings = draw_settings_default();
    Lens lens = lens_from(&(Camera){{100, 400, 100}, {2000, 0, 2500}, 60}, 320, 180);
    Viewpoint viewpoint = {&settings,
                           lens,
                           lens,
                           lens.eye,
                           .max_own_meshes = SIZE_MAX,
                           .max_far_bytes = SIZE_MAX,
                           .ray_casts = true};
    FarLayer layer = {0};
    uint64_t buildings = 0;
    cr_assert(select_visible(&selection, works->city, &viewpoint));
    cr_assert(
        cast_far_layer(&(RayJob){works->city, works->pool, &viewpoint, &selection.far, &palette},
                       &layer, &buildings));
    cr_assert_gt(buildings, 1000);
    uint64_t digest = 0;
    for (int y = layer.used.y0; y < layer.used.y1; y++) {
        digest = hash_bytes(digest, layer.inverse_depth.items + y * layer.stride + layer.used.x0,
                            (size_t)(layer.used.x1 - layer.used.x0) * sizeof(float));
    }
    array_free(&layer.inverse_depth);
    array_free(&layer.surface);
    selection_free(&selection);
    close_works(works);
    return digest;
}

Test(stream, the_far_layer_is_the_same_on_any_number_of_threads) {
    cr_expect_eq(far_layer_digest(1), far_layer_digest(7));
}
