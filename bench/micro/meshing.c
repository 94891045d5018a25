// Times meshing on one thread against a memcpy of the same bytes, and counts triangles.
#include "mesh/bake.h"
#include "mesh/pieces.h"
#include "rounds.h"

#include <string.h>

enum { MIN_BYTES = 64 << 20 };

typedef ARRAY(Building) Specimens;

typedef struct Workshop {
    City *city;
    Specimens buildings; // of the default city
    Interior interior;
    PieceList pieces;
    Mesh mesh;
} Workshop;

static bool collect(void *context, const Building *building) {
    return array_push((Specimens *)context, *building);
}

static size_t mesh_bytes(const Mesh *mesh) {
    return mesh->vertices.count * sizeof(Vertex) + mesh->indices.count * sizeof(uint32_t);
}

static void clear(Mesh *mesh) {
    mesh_clear(mesh);
}

// From the massing: the plan or outline is part of the work.
static void add_building(Workshop *shop, size_t index, MeshOptions options) {
    const Building *building = &shop->buildings.items[index % shop->buildings.count];
    shop->pieces.count = shop->mesh.placements.count = 0;
    require(interior_for_mesh(shop->city, building, &options, &shop->interior) &&
                building_pieces(building, &shop->interior, &options, &shop->pieces,
                                &shop->mesh.placements) &&
                bake_pieces(shop->pieces.items, shop->pieces.count, &shop->mesh),
            "out of memory");
}

static double time_filling(Workshop *shop, MeshOptions options) {
    double start = thread_ns();
    clear(&shop->mesh);
    for (size_t i = 0; mesh_bytes(&shop->mesh) < MIN_BYTES; i++) {
        add_building(shop, i, options);
    }
    return thread_ns() - start;
}

static double time_copying(const Mesh *mesh, char *copy) {
    size_t vertex_bytes = mesh->vertices.count * sizeof(Vertex);
    double start = thread_ns();
    memcpy(copy, mesh->vertices.items, vertex_bytes);
    memcpy(copy + vertex_bytes, mesh->indices.items, mesh_bytes(mesh) - vertex_bytes);
    double elapsed = thread_ns() - start;
    require(memcmp(copy, mesh->vertices.items, vertex_bytes) == 0, "the copy differs");
    return elapsed;
}

static void report_against_memcpy(Workshop *shop, Detail detail, int target) {
    MeshOptions options = {.merge = MERGE_RUNS, .detail = detail};
    time_filling(shop, options); // touches the memory
    char *copy = malloc(mesh_bytes(&shop->mesh));
    require(copy != NULL, "out of memory");
    time_copying(&shop->mesh, copy);
    double meshing[ROUNDS], copying[ROUNDS], ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        meshing[round] = time_filling(shop, options);
        copying[round] = time_copying(&shop->mesh, copy);
        ratios[round] = meshing[round] / copying[round];
    }
    double bytes = (double)mesh_bytes(&shop->mesh);
    printf(
        "  %-5s %3.0f MiB in %5.1f ms, memcpy %4.1f ms: %4.1fx (target: at most %dx), %.1f bytes "
        "a triangle\n",
        DETAIL_NAMES[detail], bytes / (1 << 20), median(meshing) / 1e6, median(copying) / 1e6,
        median(ratios), target, 3 * bytes / (double)shop->mesh.indices.count);
    free(copy);
}

typedef struct MeshingCost {
    size_t triangles;
    double ns; // a building
} MeshingCost;

// Each building into the same memory, as the renderer's workers do.
static MeshingCost measure(Workshop *shop, MeshOptions options) {
    double rounds[ROUNDS];
    size_t indices = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = thread_ns();
        indices = 0;
        for (size_t i = 0; i < shop->buildings.count; i++) {
            clear(&shop->mesh);
            add_building(shop, i, options);
            indices += shop->mesh.indices.count;
        }
        rounds[round] = (thread_ns() - start) / (double)shop->buildings.count;
    }
    return (MeshingCost){indices / 3, median(rounds)};
}

static void report_levels(Workshop *shop) {
    printf("the default city, %zu buildings\n", shop->buildings.count);
    printf("  detail merge  triangles  of none  us a building\n");
    for (Detail detail = DETAIL_BOX; detail <= DETAIL_FULL; detail++) {
        size_t unmerged = 0;
        for (Merge merge = 0; merge < (detail == DETAIL_BOX ? 1 : MERGE_COUNT); merge++) {
            MeshingCost cost = measure(shop, (MeshOptions){.merge = merge, .detail = detail});
            unmerged = merge == MERGE_NONE ? cost.triangles : unmerged;
            printf("  %-6s %-5s %10zu %7.1f%% %14.2f%s\n", DETAIL_NAMES[detail], MERGE_NAMES[merge],
                   cost.triangles, 100.0 * (double)cost.triangles / (double)unmerged, cost.ns / 1e3,
                   detail == DETAIL_SHELL && merge == MERGE_FULL ? "  (target: at most 25%)" : "");
        }
    }
}

int main(void) {
    CityOptions options = city_options_default();
    Workshop shop = {.city = city_create(&options, NULL)};
    require(
        shop.city &&
            city_walk(shop.city, &(CityWalk){.visit = collect, .context = &shop.buildings}, NULL) &&
            shop.buildings.count > 0,
        "out of memory");
    printf("plan and mesh at --merge runs, into memory already touched\n");
    report_against_memcpy(&shop, DETAIL_SHELL, 8);
    report_against_memcpy(&shop, DETAIL_FULL, 12);
    report_levels(&shop);
    mesh_free(&shop.mesh);
    array_free(&shop.pieces);
    array_free(&shop.buildings);
    interior_free(&shop.interior);
    city_destroy(shop.city);
    return 0;
}
