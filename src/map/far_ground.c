// The ground is painted into a small picture, which is then cut into rectangles.
#include "map/far_ground.h"

#include "base/numbers.h"

#include <math.h>

enum {
    SIDE = 2 * TOWN_SQUARES,
    PIXEL_CELLS = TILE_CELLS / SIDE,
    PIXEL_MM = TILE_MM / SIDE,
    TAKEN = UINT8_MAX
};

typedef uint8_t GroundPicture[SIDE][SIDE]; // materials

static int pixels_before(double mm) {
    return (int)clamp_real(ceil(mm / PIXEL_MM - 0.5), 0, SIDE);
}

static void paint_area(const MapTile *tile, const MapPolygon *polygon, Material material,
                       GroundPicture picture) {
    uint64_t rows[SIDE] = {0}; // each edge flips all that lies to the east of it
    MapPoint from = tile->box.min;
    for (uint32_t r = 0; r < polygon->ring_count; r++) {
        MapPath ring = map_path(tile->map, polygon->first_ring + r);
        for (uint32_t i = 0, before = ring.count - 1; i < ring.count; before = i++) {
            MapPoint a = ring.points[before], b = ring.points[i];
            int end = pixels_before(max_int(a.z, b.z) - from.z);
            for (int z = pixels_before(min_int(a.z, b.z) - from.z); z < end; z++) {
                int x = pixels_before(
                    lerp(a.x, b.x, (from.z + (z + 0.5) * PIXEL_MM - a.z) / (b.z - a.z)) - from.x);
                rows[z] ^= x < SIDE ? UINT64_MAX << x : 0;
            }
        }
    }
    for (int z = 0; z < SIDE; z++) {
        for (uint64_t row = rows[z]; row; row &= row - 1) {
            picture[z][__builtin_ctzll(row)] = (uint8_t)material;
        }
    }
}

// Among a town's paving a street would add rectangles and change little.
static void paint_way(const MapTile *tile, const WayStep *step, GroundPicture picture) {
    LineKind kind = step->traits.kind;
    double half = half_width(step->traits, true);
    if (!(kind == LINE_STREET || kind == LINE_MOTORWAY || kind == LINE_RIVER ||
          kind == LINE_RAIL) ||
        half < PIXEL_MM / 4.0) {
        return;
    }
    Material material = kind == LINE_RIVER  ? MATERIAL_WATER
                        : kind == LINE_RAIL ? MATERIAL_BALLAST
                                            : MATERIAL_ASPHALT;
    MapPoint from = tile->box.min;
    for (int z = pixels_before(step->box.min.z - from.z);
         z < pixels_before(step->box.max.z - from.z); z++) {
        for (int x = pixels_before(step->box.min.x - from.x);
             x < pixels_before(step->box.max.x - from.x); x++) {
            MapPoint middle = {from.x + x * PIXEL_MM + PIXEL_MM / 2,
                               from.z + z * PIXEL_MM + PIXEL_MM / 2};
            if ((picture[z][x] != MATERIAL_PAVING || kind == LINE_RIVER) &&
                step_distance(step, middle, NULL) < half) {
                picture[z][x] = (uint8_t)material;
            }
        }
    }
}

static void paint_tile(const MapTile *tile, GroundPicture picture) {
    static const Material BY_AREA[AREA_KIND_COUNT] = {
        [AREA_GRASS] = MATERIAL_GRASS,   [AREA_WOOD] = MATERIAL_LEAVES,
        [AREA_SQUARE] = MATERIAL_PAVING, [AREA_PARKING] = MATERIAL_ASPHALT,
        [AREA_LAWN] = MATERIAL_GRASS,    [AREA_WATER] = MATERIAL_WATER,
        [AREA_DECK] = MATERIAL_PAVING};
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            picture[z][x] =
                tile->town[(z + 1) / 2] >> (x + 1) / 2 & 1 ? MATERIAL_PAVING : MATERIAL_GRASS;
        }
    }
    TileList list = map_tile_list(tile->map, &tile->map->tile_areas, tile->x, tile->z);
    for (AreaKind kind = AREA_NONE + 1; kind < AREA_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < list.count; i++) {
            const MapArea *area = &tile->map->areas.items[list.items[i]];
            if (area->kind == kind) {
                paint_area(tile, &area->polygon, BY_AREA[kind], picture);
            }
        }
    }
    for (size_t i = 0; i < tile->ways.count; i++) {
        paint_way(tile, &tile->ways.items[i], picture);
    }
}

bool far_ground(const MapTile *tile, LandCover *cover) {
    GroundPicture picture;
    paint_tile(tile, picture);
    int width = (tile->box.max.x - tile->box.min.x) / PIXEL_MM,
        depth = (tile->box.max.z - tile->box.min.z) / PIXEL_MM;
    for (int z = 0; z < depth; z++) {
        for (int x = 0, end_x; x < width; x = end_x) {
            uint8_t material = picture[z][x];
            for (end_x = x + 1; end_x < width && picture[z][end_x] == material; end_x++) {
            }
            int end_z = z + 1;
            for (; material != TAKEN && end_z < depth &&
                   memcmp(&picture[end_z][x], &picture[z][x], (size_t)(end_x - x)) == 0;
                 end_z++) {
                memset(&picture[end_z][x], TAKEN, (size_t)(end_x - x));
            }
            CoverRect rect = {(uint8_t)(x * PIXEL_CELLS), (uint8_t)(z * PIXEL_CELLS),
                              (uint8_t)(end_x * PIXEL_CELLS), (uint8_t)(end_z * PIXEL_CELLS),
                              untinted(material)};
            if (material != TAKEN && !array_push(cover, rect)) {
                return false;
            }
        }
    }
    return true;
}
