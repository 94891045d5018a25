#include "map/reader/layers.h"

#include "base/numbers.h"
#include "map/reader/rings.h"

// Which lines and areas make a layer: a bit for each kind.
static const struct {
    unsigned lines, areas;
} MAKINGS[LAYER_COUNT] = {
    [LAYER_ROAD] = {ROADS | 1 << LINE_TRAM, 0},
    [LAYER_RAIL] = {1 << LINE_RAIL, 0},
    [LAYER_PAVEMENT] = {ROADS | 1 << LINE_FOOTWAY, 1 << AREA_DECK},
    [LAYER_WATER] = {1 << LINE_RIVER, 1 << AREA_WATER},
    [LAYER_LAWN] = {0, 1 << AREA_LAWN},
    [LAYER_PARKING] = {0, 1 << AREA_PARKING},
    [LAYER_SQUARE] = {0, 1 << AREA_SQUARE},
    [LAYER_PARK] = {0, 1 << AREA_GRASS | 1 << AREA_WOOD},
};

// 0 if the step is not of this layer. From afar a narrow footway is under a pixel wide.
static double reach_in(const WayStep *step, GroundLayer layer, GroundDetail detail) {
    LineTraits traits = step->traits;
    double half = half_width(traits, layer == LAYER_PAVEMENT);
    bool unpaved =
        layer == LAYER_PAVEMENT && is_road(traits.kind) && half == half_width(traits, false);
    bool slight = detail == GROUND_COARSE && traits.kind == LINE_FOOTWAY && traits.width < 3 &&
                  !traits.bridge;
    return MAKINGS[layer].lines >> traits.kind & 1 && !unpaved && !slight ? half : 0;
}

// Lines of one width are widened together, which joins them too.
static GEOSGeometry *widen(Geos geos, const MapTile *tile, GroundLayer layer, GroundDetail detail,
                           double half) {
    const WayStep *steps = tile->ways.items;
    GeosList lines = {0};
    ARRAY(MapPoint) run = {0};
    for (size_t i = 0; i < tile->ways.count; i++) {
        if (reach_in(&steps[i], layer, detail) != half ||
            (run.count == 0 && !array_push(&run, steps[i].from)) ||
            !array_push(&run, steps[i].to)) {
            continue;
        }
        if (i + 1 == tile->ways.count || steps[i + 1].line != steps[i].line ||
            !same_point(steps[i + 1].from, steps[i].to)) {
            geos_push(geos, &lines, geos_line(geos, (MapPath){run.items, (uint32_t)run.count}));
            run.count = 0;
        }
    }
    GEOSGeometry *all =
        GEOSGeom_createCollection_r(geos, GEOS_MULTILINESTRING, lines.items, (unsigned)lines.count);
    GEOSGeometry *merged = all ? GEOSLineMerge_r(geos, all) : NULL;
    GEOSGeometry *wide = merged ? GEOSBuffer_r(geos, merged, half, 2) : NULL;
    geos_free(geos, all);
    geos_free(geos, merged);
    array_free(&lines);
    array_free(&run);
    return wide;
}

static void add_lines(Geos geos, const MapTile *tile, GroundLayer layer, GroundDetail detail,
                      GeosList *shapes) {
    for (double done = 0;;) {
        double next = 0; // the least width not yet done
        for (size_t i = 0; i < tile->ways.count; i++) {
            double half = reach_in(&tile->ways.items[i], layer, detail);
            next = half > done && (next == 0 || half < next) ? half : next;
        }
        if (next == 0) {
            return;
        }
        geos_push(geos, shapes, widen(geos, tile, layer, detail, next));
        done = next;
    }
}

// A flower bed, from afar.
static bool is_speck(const MapArea *area, GroundDetail detail) {
    enum { LEAST_SIDES_MM = 16 * MM };
    MapBox box = area->polygon.box;
    return detail == GROUND_COARSE && area->kind < AREA_WATER &&
           box.max.x - box.min.x + box.max.z - box.min.z < LEAST_SIDES_MM;
}

static void add_areas(Geos geos, const MapTile *tile, GroundLayer layer, GroundDetail detail,
                      GeosList *shapes) {
    const Map *map = tile->map;
    TileList list = map_tile_list(map, &map->tile_areas, tile->x, tile->z);
    MapBox near = box_grown(tile->box, GROUND_REACH_MM / 2);
    for (uint32_t i = 0; i < list.count; i++) {
        const MapArea *area = &map->areas.items[list.items[i]];
        if (MAKINGS[layer].areas >> area->kind & 1 && !is_speck(area, detail)) {
            GEOSGeometry *whole = geos_polygon(geos, map, &area->polygon);
            GEOSGeometry *part = whole ? GEOSClipByRect_r(geos, whole, near.min.x, near.min.z,
                                                          near.max.x, near.max.z)
                                       : NULL;
            geos_free(geos, whole);
            geos_push(geos, shapes,
                      part && GEOSisValid_r(geos, part) != 1 ? geos_repair(geos, part) : part);
        }
    }
}

// Marching squares: the part of a square that is nearer to its corners in town.
static GEOSGeometry *town_square(Geos geos, const MapTile *tile, int x, int z, int run) {
    static const int STEPS[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    MapPoint points[9];
    uint32_t count = 0;
    for (int i = 0; i < 4; i++) {
        const int *a = STEPS[i], *b = STEPS[(i + 1) % 4];
        bool in_a = tile->town[z + a[1]] >> (x + a[0]) & 1,
             in_b = tile->town[z + b[1]] >> (x + b[0]) & 1;
        MapPoint from = {tile->box.min.x + (x + a[0] * run) * TOWN_SQUARE_MM,
                         tile->box.min.z + (z + a[1]) * TOWN_SQUARE_MM};
        if (in_a) {
            points[count++] = from;
        }
        if (in_a != in_b) {
            points[count++] = (MapPoint){from.x + (b[0] - a[0]) * TOWN_SQUARE_MM / 2,
                                         from.z + (b[1] - a[1]) * TOWN_SQUARE_MM / 2};
        }
    }
    return geos_filled(geos, (MapPath){points, count});
}

static GEOSGeometry *town_shape(Geos geos, const MapTile *tile) {
    GeosList shapes = {0};
    for (int z = 0; z < TOWN_SQUARES; z++) {
        uint64_t all = tile->town[z] & tile->town[z + 1], any = tile->town[z] | tile->town[z + 1];
        for (int x = 0, run; x < TOWN_SQUARES; x += run) {
            run = max_int(__builtin_ctzll(~(all >> x)) - 1, 1); // whole squares in a row are one
            if (any >> x & 3) {
                geos_push(geos, &shapes, town_square(geos, tile, x, z, run));
            }
        }
    }
    GEOSGeometry *stepped = shapes.count ? geos_union(geos, &shapes) : NULL;
    GEOSGeometry *plain = stepped ? GEOSSimplify_r(geos, stepped, 1) : NULL;
    geos_free(geos, stepped);
    return plain;
}

GEOSGeometry *layer_shape(Geos geos, const MapTile *tile, GroundLayer layer, GroundDetail detail) {
    if (layer == LAYER_TOWN) {
        return town_shape(geos, tile);
    }
    GeosList shapes = {0};
    add_lines(geos, tile, layer, detail, &shapes);
    add_areas(geos, tile, layer, detail, &shapes);
    GEOSGeometry *exact = shapes.count ? geos_union(geos, &shapes) : NULL;
    GEOSGeometry *plain =
        exact ? GEOSSimplify_r(geos, exact, detail == GROUND_FINE ? 120 : 900) : NULL;
    geos_free(geos, exact);
    return plain;
}
