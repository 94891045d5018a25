// Beyond a map, what the elevation files put at sea level is drawn as the sea. This carries that
// sea in over the rim, as far as the map has nothing to say, so that the rim is not a shore.
#include "map/reader/stages.h"

#include "map/relief/stages.h"
#include "map/vicinity.h"

enum { UNSEEN, KEPT, FLOODED };

// Breadth first, over squares of a few posts.
typedef struct SeaFlood {
    const Map *map;
    const HeightGrid *heights;
    HeightGrid squares; // with no heights
    uint8_t *states;
    ARRAY(int) queue;
    Vicinity near;
} SeaFlood;

static PointXZ square_middle(const HeightGrid *squares, int square) {
    int column = square % squares->columns, row = square / squares->columns;
    return (PointXZ){(column + 0.5) * squares->step, (row + 0.5) * squares->step};
}

// What lies deeper is the sea bed, unless the town lies as low.
static bool is_at_sea_level(const SeaFlood *flood, PointXZ place) {
    float height = height_grid_at(flood->heights, place.x, place.z);
    return height < SHALLOWS && (height > -SHALLOWS || flood->map->survey.low > DRY_DEPTH);
}

static bool offer_square(SeaFlood *flood, int square) {
    static const double CLEARANCE = 35;
    if (square < 0 || flood->states[square] != UNSEEN) {
        return true;
    }
    PointXZ middle = square_middle(&flood->squares, square);
    flood->states[square] = KEPT;
    if (!is_at_sea_level(flood, middle) || area_at(flood->map, on_map(middle)) != AREA_NONE) {
        return true;
    }
    if (!vicinity_gather(&flood->near, box_round(middle, CLEARANCE + flood->squares.step))) {
        return false;
    }
    if (flood->near.buildings.count + flood->near.ways.count > 0) {
        return true;
    }
    flood->states[square] = FLOODED;
    return array_push(&flood->queue, square);
}

static bool flood_from_rim(SeaFlood *flood) {
    bool ok = true;
    for (int i = 0; ok && i < 4 * post_total(&flood->squares); i++) {
        ok = post_beside(&flood->squares, i / 4, i % 4) >= 0 || offer_square(flood, i / 4);
    }
    for (size_t i = 0; ok && i < 4 * flood->queue.count; i++) {
        int next = post_beside(&flood->squares, flood->queue.items[i / 4], (int)(i % 4));
        ok = offer_square(flood, next);
    }
    return ok;
}

// Grown to meet the mapped sea, and with the squares' steps smoothed out.
static GEOSGeometry *flooded_shape(const SeaFlood *flood, Geos geos) {
    const HeightGrid *squares = &flood->squares;
    GeosList runs = {0};
    for (int first = 0, last = 0; first < post_total(squares); first = ++last) {
        if (flood->states[first] != FLOODED) {
            continue;
        }
        while ((last + 1) % squares->columns > 0 && flood->states[last + 1] == FLOODED) {
            last++;
        }
        MapBox run = {box_round(square_middle(squares, first), squares->step).min,
                      box_round(square_middle(squares, last), squares->step).max};
        if (!geos_push(geos, &runs, geos_rectangle(geos, run))) {
            break;
        }
    }
    double step = squares->step * MM;
    MapPoint end = map_box(flood->map).max;
    GEOSGeometry *all = geos_union(geos, &runs);
    GEOSGeometry *plain = all ? GEOSTopologyPreserveSimplify_r(geos, all, 0.9 * step) : NULL;
    GEOSGeometry *grown = plain ? GEOSBuffer_r(geos, plain, step, 3) : NULL;
    GEOSGeometry *shape = grown ? GEOSClipByRect_r(geos, grown, 0, 0, end.x, end.z) : NULL;
    geos_free(geos, all);
    geos_free(geos, plain);
    geos_free(geos, grown);
    return shape;
}

static bool store_sea(Map *map, Geos geos, const SeaFlood *flood) {
    GEOSGeometry *shape = flooded_shape(flood, geos);
    MapPolygons stored = {0};
    bool added = !shape || geos_store(geos, shape, map, &stored);
    for (size_t i = 0; added && i < stored.count; i++) {
        added = array_push(&map->areas, (MapArea){stored.items[i], AREA_WATER, WATER_SEA});
    }
    array_free(&stored);
    geos_free(geos, shape);
    return added && cut_vast_areas(map, geos) && index_ground(map);
}

bool add_surveyed_sea(Map *map, const HeightGrid *heights, Geos geos) {
    if (map->survey.high < SHALLOWS) { // the files do not tell the town from the sea
        return true;
    }
    double step = 3 * heights->step;
    PointXZ size = in_metres(map_box(map).max);
    SeaFlood flood = {map,
                      heights,
                      {.step = step, .columns = (int)(size.x / step), .rows = (int)(size.z / step)},
                      .near.map = map};
    flood.states = calloc((size_t)post_total(&flood.squares), sizeof *flood.states);
    bool added = flood.states && flood_from_rim(&flood) &&
                 (flood.queue.count == 0 || store_sea(map, geos, &flood));
    free(flood.states);
    array_free(&flood.queue);
    vicinity_free(&flood.near);
    return added;
}
