#include "base/numbers.h"
#include "building/footprint.h"
#include "mesh/trim.h"

// Averages over generated buildings, in triangles.
typedef struct Costs {
    int window, plain, storey; // for each such segment, and for the rest of a storey
} Costs;

static const Costs SEGMENT_COSTS[2][2] = {
    [false] = {[MERGE_NONE] = {18, 2, 0}, [MERGE_RUNS] = {18, 1, 0}},
    [true] = {[MERGE_NONE] = {34, 4, 200}, [MERGE_RUNS] = {34, 2, 200}},
};

// For each storey of a footprint that has its rooms.
enum { STAIRS_COST = 400, ROOM_BAY_COST = 110 };

// For each corner of a footprint, in a box and in a shell.
static const int ROOF_COSTS[ROOF_SHAPE_COUNT][2] = {
    [ROOF_GABLED] = {2, 8},       [ROOF_HIPPED] = {2, 8},     [ROOF_PYRAMIDAL] = {1, 3},
    [ROOF_SKILLION] = {2, 7},     [ROOF_DOME] = {2, 7},       [ROOF_ONION] = {3, 9},
    [ROOF_ROUND] = {9, 36},       [ROOF_GAMBREL] = {6, 14},   [ROOF_MANSARD] = {4, 12},
    [ROOF_HALF_HIPPED] = {5, 13}, [ROOF_SIDE_HIPPED] = {2, 8}};

// Outdoors, given the windows of one storey.
static int estimate_trim(const Look *look, int floors, int windows, int walls) {
    unsigned trim = STYLES[look->style].trim;
    int a_window = (trim & TRIM_FRAMES ? 10 : 0) + (trim & TRIM_SILLS ? 6 : 0) +
                   (trim & TRIM_BALCONIES ? 4 : 0);
    int a_storey = floors > MOST_ORNATE_FLOORS ? 6 * walls : a_window * windows;
    return look->ornate ? 100 + 15 * walls + 8 * windows + floors * a_storey : 0;
}

static size_t estimate_footprint(const Footprint *footprint, const Look *look,
                                 const MeshOptions *options) {
    const Polygon *polygon = &footprint->polygon;
    size_t corners = polygon_point_count(polygon), storeys = footprint->storeys;
    bool shell = options->detail != DETAIL_BOX;
    size_t roof = corners * (size_t)ROOF_COSTS[footprint->roof_shape][shell];
    if (!shell) {
        return roof + 3 * corners;
    }
    double around = 0;
    for (uint32_t i = 0; i < corners; i++) {
        around += xz_length(
            xz_sub(xz_of(polygon->points[polygon_next(polygon, i)]), xz_of(polygon->points[i])));
    }
    size_t bays = (size_t)(around / CELL_CM);
    size_t windows = bays * (size_t)__builtin_popcount(footprint->windows) / 8;
    size_t walls = options->merge == MERGE_FULL ? 6 * min_size(storeys, 2) * (windows + corners) +
                                                      6 * storeys * min_size(corners, windows)
                                                : storeys * (16 * windows + 2 * (bays + corners));
    size_t roomed = options->inside.end > 0
                        ? min_size(storeys, (size_t)(options->inside.end - options->inside.first))
                    : options->storey_limit > 0 ? min_size(storeys, (size_t)options->storey_limit)
                                                : storeys;
    size_t rooms =
        options->detail == DETAIL_FULL ? roomed * (STAIRS_COST + ROOM_BAY_COST * bays) : 0;
    return roof + walls + rooms + 6 * corners +
           (size_t)estimate_trim(look, footprint->storeys, (int)windows, (int)corners);
}

size_t estimate_triangles(const Building *building, const MeshOptions *options) {
    Look look = building->look;
    look.ornate &= !options->bare;
    if (building->footprint) {
        size_t plant = 0;
        for (int i = 0; building->proxy && i < building->proxy->count; i++) {
            plant += building->proxy->boxes[i].on_roof ? 10 : 0;
        }
        return plant + estimate_footprint(building->footprint, &look, options);
    }
    Lot lot = building->lot;
    int blocks = building->edited ? 2 : building->massing.block_count;
    if (options->detail == DETAIL_BOX && !building->edited) {
        return 10 + 9 * (size_t)blocks;
    }
    int floors =
        options->storey_limit > 0 ? min_int(options->storey_limit, lot.floors) : lot.floors;
    bool interior = options->detail == DETAIL_FULL;
    int around = 2 * (lot.width + lot.depth);
    int windows = building->edited ? around / 2
                                   : (lot.width * __builtin_popcount(building->massing.windows_x) +
                                      lot.depth * __builtin_popcount(building->massing.windows_z)) /
                                         4;
    int walls = 1 + 3 * blocks;
    int partitions = interior ? min_int(lot.width * lot.depth / 2, around) : 0;
    int triangles = 0;
    if (options->merge == MERGE_FULL) {
        int lattices = 6 * min_int(floors, 2) * windows + 6 * (floors + 2) * walls;
        triangles =
            interior ? 2 * lattices + floors * (200 + 3 * partitions) : lattices + 6 * walls;
    } else {
        Costs costs = SEGMENT_COSTS[interior][options->merge];
        triangles = floors * (costs.window * windows + costs.plain * (around - windows) +
                              costs.storey + (options->merge == MERGE_NONE ? 5 : 4) * partitions) +
                    6 * (options->merge == MERGE_NONE ? around : walls);
    }
    triangles += estimate_trim(&look, floors, windows, walls);
    triangles += look.roof_shape == ROOF_FLAT ? 0 : 12 * blocks;
    int finished = options->inside.end > 0
                       ? min_int(floors, options->inside.end - options->inside.first)
                       : floors;
    triangles += interior && (look.ornate || look.furnished)
                     ? finished * (250 + lot.width * lot.depth + 5 * partitions)
                     : 0;
    triangles += interior && look.furnished ? finished * (60 + 24 * windows + 4 * partitions) : 0;
    return (size_t)triangles;
}
