// Streams live frames while the city is edited, reseeded and trimmed under the workers. Every mesh
// that arrives must be the one that the city gives at that moment. It is a program of its own so
// that scripts/check-threads can run it under ThreadSanitizer.
#include "base/clock.h"
#include "base/hash.h"
#include "city/background.h"
#include "city/edit.h"
#include "stream/stream.h"

#include <stdio.h>

enum { FRAMES = 600, TILES = 4, SHELLS_A_TILE = 12 };

typedef ARRAY(uint64_t) Digests;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "churn: %s\n", what);
        abort();
    }
}

static uint64_t digest_of(const MeshData *data) {
    return hash_bytes(0, data->mesh.vertices.items, data->mesh.vertices.count * sizeof(Vertex));
}

static bool keep(void *context, const MeshData *data, MeshId *mesh, size_t *bytes, Error *error) {
    Digests *digests = context;
    *mesh = (MeshId){(uint32_t)digests->count + 1};
    *bytes = mesh_data_cost(data);
    return array_push(digests, digest_of(data)) || fail_memory(error);
}

static void forget(void *context, MeshId mesh) {
    (void)context, (void)mesh;
}

static void request_tile(RequestList *list, const Tile *tile, int x, int z, bool urgent) {
    for (int i = 0; i < tile->count && i < SHELLS_A_TILE; i++) {
        Member member = {&tile->buildings[tile->count - 1 - i],
                         {.merge = MERGE_FULL, .detail = DETAIL_SHELL}};
        MeshRequest chunk = {REQUEST_BUILDINGS, x, z, // a chunk never gets a stand-in
                             .buildings = {BATCH_CHUNK, list->members.count, 1, STATE_SHARED}};
        require(array_push(&list->members, member) && array_push(&list->requests, chunk), "memory");
    }
    MeshRequest boxes = {REQUEST_TILE_BOXES, x, z, .boxes = {tile, 0}, .urgent = urgent};
    MeshRequest ground = {REQUEST_GROUND, x, z, .ground = GROUND_COARSE};
    require(array_push(&list->requests, boxes) && array_push(&list->requests, ground), "memory");
}

static void disturb(City *city, uint64_t bits) {
    Entry hut = {.x = 10 + 20 * pick(bits >> 8, 0, 12), .z = 10};
    int event = pick(bits, 0, 19);
    if (event == 0) {
        city_reseed(city, (uint32_t)(bits >> 32));
    } else if (event < 3) {
        city_unstore(city, hut.x, hut.z);
    } else if (event < 6) {
        int side = pick(bits >> 16, 1, 6);
        require(plan_reset(&hut.plan, side, side, 1) &&
                    edit_room(&hut, 0, (CellRect){hut.x, hut.z, side, side}, NULL) &&
                    city_store(city, &hut, NULL),
                "the hut was refused");
        plan_free(&hut.plan);
    }
    city_evict(city, event == 19 ? 0 : SIZE_MAX);
}

// Ground is left out, as a late one has a stand-in.
static size_t check_answers(City *city, const RequestList *list, const Digests *digests) {
    Workbench bench = {0};
    MeshData data = {0};
    size_t checked = 0;
    for (size_t i = 0; i < list->requests.count; i++) {
        const MeshRequest *request = &list->requests.items[i];
        if (request->mesh.number && request->kind != REQUEST_GROUND) {
            require(request_build(list, request, city, &bench, &data) && digests->items &&
                        digest_of(&data) == digests->items[request->mesh.number - 1],
                    "a mesh is out of date");
            checked++;
        }
    }
    mesh_data_free(&data);
    workbench_free(&bench);
    return checked;
}

// True if nothing is left for later.
static bool stream_frame(Stream *stream, City *city, RequestList *list, bool waits) {
    double deadline_ms = clock_ms() + (waits ? 50 : 0);
    list->requests.count = list->members.count = 0;
    for (int i = 0; i < TILES; i++) {
        const Tile *tile = city_tile_or_later(city, i % 2, i / 2);
        if (tile) {
            request_tile(list, tile, i % 2, i / 2, waits);
        }
    }
    LayoutProgress tiles = stream_lay_out(stream, deadline_ms);
    stream_look_up(stream, list);
    FrameStats stats = {0};
    require(stream_build(stream, list, &(StreamLimits){SIZE_MAX, deadline_ms}, &stats, NULL),
            "the stream failed");
    return tiles.wanted == 0 && stats.meshes_pending == 0;
}

int main(void) {
    CityOptions options = city_options_default();
    options.width = options.depth = 400;
    options.floors.max = 4;
    Digests digests = {0};
    RequestList list = {0};
    City *city = city_create(&options, NULL);
    Pool *pool = pool_create(4);
    Stream *stream = stream_create(city, pool, (MeshSink){&digests, keep, forget, NULL});
    size_t checked = 0;
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        disturb(city, mix(1, frame));
        stream_frame(stream, city, &list, frame % 4 == 0);
        checked += frame % 4 == 0 ? check_answers(city, &list, &digests) : 0;
    }
    require(checked > FRAMES, "few meshes arrived");

    city_evict(city, SIZE_MAX);
    for (double give_up_ms = clock_ms() + 60000; !stream_frame(stream, city, &list, true);) {
        require(clock_ms() < give_up_ms, "the stream never settled");
        city_evict(city, SIZE_MAX);
    }
    require(check_answers(city, &list, &digests) == list.requests.count - TILES, "a mesh is lost");

    stream_destroy(stream);
    pool_destroy(pool);
    city_destroy(city);
    array_free(&list.requests);
    array_free(&list.members);
    array_free(&digests);
    return 0;
}
