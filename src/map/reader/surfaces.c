// Each layer takes its share of what those above it have left, so no two overlap and none can
// flicker against another.
#include "map/reader/surfaces.h"

#include "base/numbers.h"
#include "base/triangulate.h"
#include "map/reader/layers.h"
#include "map/reader/rings.h"

#include <math.h>

enum { WATER_CM = -160, DECK_CM = -60, PARAPET_CM = 90 }; // heights

typedef struct Paver {
    Geos geos;
    const MapTile *tile;
    Ground *ground;
    Material material;
    int y;
    bool walled; // the layer in hand is sunken, with a wall round it

    ARRAY(PointCm) points;
    ARRAY(uint32_t) ring_ends;
    IndexList triangles;
} Paver;

// Appends a line's points, in centimetres from the tile's corner.
static bool add_points(Paver *paver, const GEOSGeometry *line, bool reversed) {
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(paver->geos, line);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(paver->geos, sequence, &count);
    MapPoint origin = paver->tile->box.min;
    for (unsigned i = 0; i < count; i++) {
        double x, z;
        GEOSCoordSeq_getXY_r(paver->geos, sequence, reversed ? count - 1 - i : i, &x, &z);
        PointCm point = {(int32_t)lrint((x - origin.x) / 10), (int32_t)lrint((z - origin.z) / 10)};
        if ((i == 0 || !points_equal(point, paver->points.items[paver->points.count - 1])) &&
            !array_push(&paver->points, point)) {
            return false;
        }
    }
    return true;
}

static bool add_ring(Paver *paver, const GEOSGeometry *ring, bool outer) {
    char turns_left = 0; // with z up the page, which is the mirror of the view from above
    GEOSCoordSeq_isCCW_r(paver->geos, GEOSGeom_getCoordSeq_r(paver->geos, ring), &turns_left);
    size_t start = paver->points.count;
    if (!add_points(paver, ring, turns_left == outer)) {
        return false;
    }
    bool kept = paver->points.count >= start + 4;
    paver->points.count = kept ? paver->points.count - 1 : start;
    return !kept || array_push(&paver->ring_ends, (uint32_t)paver->points.count);
}

static bool on_tile_edge(const Paver *paver, PointCm a, PointCm b) {
    MapBox box = paver->tile->box;
    return (a.x == b.x && (a.x == 0 || a.x == (box.max.x - box.min.x) / 10)) ||
           (a.z == b.z && (a.z == 0 || a.z == (box.max.z - box.min.z) / 10));
}

// It faces the left of a step from a to b.
static bool add_wall(Paver *paver, PointCm a, PointCm b, int bottom, int top, Material material) {
    GroundFace face = {{{b.x, bottom, b.z}, {a.x, bottom, a.z}, {a.x, top, a.z}, {b.x, top, b.z}},
                       plain_paint(material)};
    return on_tile_edge(paver, a, b) || array_push(&paver->ground->faces, face);
}

static bool wall_round(Paver *paver, const Polygon *polygon) {
    const MapTile *tile = paver->tile;
    bool water = paver->y == WATER_CM, added = true;
    for (uint32_t i = 0; added && i < polygon_point_count(polygon); i++) {
        PointCm a = polygon->points[i], b = polygon->points[polygon_next(polygon, i)];
        MapPoint middle = {tile->box.min.x + 5 * (a.x + b.x), tile->box.min.z + 5 * (a.z + b.z)};
        int top = water && way_at(&tile->ways, ROADS, middle, 0) ? -KERB_CM - 3 : 0;
        added = add_wall(paver, a, b, paver->y, top, MATERIAL_KERB);
    }
    return added;
}

static bool pave_polygon(void *context, const GEOSGeometry *shape) {
    Paver *paver = context;
    paver->points.count = paver->ring_ends.count = paver->triangles.count = 0;
    bool added = add_ring(paver, GEOSGetExteriorRing_r(paver->geos, shape), true);
    for (int i = 0;
         added && paver->ring_ends.count > 0 && i < GEOSGetNumInteriorRings_r(paver->geos, shape);
         i++) {
        added = add_ring(paver, GEOSGetInteriorRingN_r(paver->geos, shape, i), false);
    }
    if (!added || paver->ring_ends.count == 0) {
        return added;
    }
    Polygon polygon = {paver->points.items, paver->ring_ends.items,
                       (uint32_t)paver->ring_ends.count};
    added = triangulate(&polygon, &paver->triangles);
    for (size_t i = 0; added && i < paver->triangles.count; i += 3) {
        GroundFace face = {.paint = plain_paint(paver->material)};
        for (size_t k = 0; k < 4; k++) {
            PointCm at = polygon.points[paver->triangles.items[i + min_size(k, 2)]];
            face.corners[k] = (GroundPoint){at.x, paver->y, at.z};
        }
        added = array_push(&paver->ground->faces, face);
    }
    return added && (!paver->walled || wall_round(paver, &polygon));
}

static bool pave(Paver *paver, const GEOSGeometry *shape, Material material, int y, bool walled) {
    paver->material = material;
    paver->y = y;
    paver->walled = walled;
    return !shape || geos_visit_polygons(paver->geos, shape, pave_polygon, paver);
}

static bool stand_parapet(Paver *paver, const GEOSGeometry *line) {
    paver->points.count = 0;
    bool added =
        GEOSGeomTypeId_r(paver->geos, line) != GEOS_LINESTRING || add_points(paver, line, false);
    for (size_t i = 1; added && i < paver->points.count; i++) {
        PointCm a = paver->points.items[i - 1], b = paver->points.items[i];
        added = add_wall(paver, a, b, DECK_CM, PARAPET_CM, MATERIAL_KERB) &&
                add_wall(paver, b, a, DECK_CM, PARAPET_CM, MATERIAL_KERB);
    }
    return added;
}

// Any way over water is a bridge. Its sides are where the ground that is still free has an edge.
static bool add_parapets(Paver *paver, const GEOSGeometry *free_ground, const GEOSGeometry *water) {
    Geos geos = paver->geos;
    GEOSGeometry *edges = GEOSBoundary_r(geos, free_ground);
    GEOSGeometry *sides = edges ? GEOSIntersection_r(geos, edges, water) : NULL;
    bool added = true;
    for (int i = 0; sides && added && i < GEOSGetNumGeometries_r(geos, sides); i++) {
        added = stand_parapet(paver, GEOSGetGeometryN_r(geos, sides, i));
    }
    geos_free(geos, edges);
    geos_free(geos, sides);
    return added;
}

static bool lay_layers(Paver *paver, GroundDetail detail, const GEOSGeometry *whole,
                       GEOSGeometry **left) {
    static const Material MATERIAL_OF[LAYER_COUNT] = {
        [LAYER_ROAD] = MATERIAL_ASPHALT,    [LAYER_RAIL] = MATERIAL_BALLAST,
        [LAYER_PAVEMENT] = MATERIAL_PAVING, [LAYER_WATER] = MATERIAL_WATER,
        [LAYER_LAWN] = MATERIAL_GRASS,      [LAYER_PARKING] = MATERIAL_ASPHALT,
        [LAYER_SQUARE] = MATERIAL_PLAZA,    [LAYER_PARK] = MATERIAL_GRASS,
        [LAYER_TOWN] = MATERIAL_PAVING};
    Geos geos = paver->geos;
    bool laid = true, fine = detail == GROUND_FINE;
    for (GroundLayer layer = 0; laid && layer < LAYER_COUNT; layer++) {
        GEOSGeometry *shape = layer_shape(geos, paver->tile, layer, detail);
        if (!shape) {
            continue;
        }
        bool water = layer == LAYER_WATER, road = layer == LAYER_ROAD;
        GEOSGeometry *share = GEOSIntersection_r(geos, shape, water ? whole : *left);
        GEOSGeometry *rest = share ? GEOSDifference_r(geos, *left, shape) : NULL;
        if (rest) {
            int y = water ? WATER_CM : road && fine ? -KERB_CM : 0;
            laid = pave(paver, share, MATERIAL_OF[layer], y, y != 0) &&
                   (!water || add_parapets(paver, *left, shape));
            geos_free(geos, *left);
            *left = rest;
        }
        geos_free(geos, share);
        geos_free(geos, shape);
    }
    return laid && pave(paver, *left, MATERIAL_GRASS, 0, false);
}

bool lay_surfaces(const MapTile *tile, GroundDetail detail, Ground *ground) {
    Paver paver = {GEOS_init_r(), tile, .ground = ground};
    if (!paver.geos) {
        return false;
    }
    GEOSGeometry *whole = geos_rectangle(paver.geos, tile->box),
                 *left = geos_rectangle(paver.geos, tile->box);
    bool laid = whole && left && lay_layers(&paver, detail, whole, &left);
    geos_free(paver.geos, whole);
    geos_free(paver.geos, left);
    GEOS_finish_r(paver.geos);
    array_free(&paver.points);
    array_free(&paver.ring_ends);
    array_free(&paver.triangles);
    return laid;
}
