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
    GEOSGeometry *left; // of the tile, not yet laid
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
                       untinted(material)};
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
        GroundFace face = {.tinted = untinted(paver->material)};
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
    // Rounding each corner by itself could make two rings cross where a sliver parts them.
    GEOSGeometry *snapped = shape ? GEOSGeom_setPrecision_r(paver->geos, shape, 10, 0) : NULL;
    bool paved =
        !shape || geos_visit_polygons(paver->geos, snapped ? snapped : shape, pave_polygon, paver);
    geos_free(paver->geos, snapped);
    return paved;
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

// Frees `shape`, and gives what `cover` leaves of it. Either may be NULL, for nothing.
static GEOSGeometry *less(Geos geos, GEOSGeometry *shape, const GEOSGeometry *cover) {
    GEOSGeometry *rest = shape && cover ? GEOSDifference_r(geos, shape, cover) : NULL;
    if (rest) {
        geos_free(geos, shape);
    }
    return rest ? rest : shape;
}

// Any way over water is a bridge. Its sides are where the water that still shows has an edge.
static bool add_parapets(Paver *paver, const GEOSGeometry *pavement, const GEOSGeometry *water) {
    Geos geos = paver->geos;
    GEOSGeometry *free_ground = less(geos, GEOSGeom_clone_r(geos, paver->left), pavement);
    GEOSGeometry *edges = free_ground ? GEOSBoundary_r(geos, free_ground) : NULL;
    GEOSGeometry *sides = edges ? GEOSIntersection_r(geos, edges, water) : NULL;
    bool added = true;
    for (int i = 0; sides && added && i < GEOSGetNumGeometries_r(geos, sides); i++) {
        added = stand_parapet(paver, GEOSGetGeometryN_r(geos, sides, i));
    }
    geos_free(geos, free_ground);
    geos_free(geos, edges);
    geos_free(geos, sides);
    return added;
}

// Paves as much of a shape as is left.
static bool take(Paver *paver, const GEOSGeometry *shape, Material material, int y) {
    GEOSGeometry *share = shape ? GEOSIntersection_r(paver->geos, shape, paver->left) : NULL;
    bool laid = pave(paver, share, material, y, y != 0);
    paver->left = less(paver->geos, paver->left, share ? shape : NULL);
    geos_free(paver->geos, share);
    return laid;
}

static bool lay_water(Paver *paver, GEOSGeometry *shapes[LAYER_COUNT]) {
    Geos geos = paver->geos;
    GEOSGeometry *water = shapes[LAYER_WATER], *whole = geos_rectangle(geos, paver->tile->box);
    GEOSGeometry *share = water && whole ? GEOSIntersection_r(geos, water, whole) : NULL;
    bool laid = !share || (pave(paver, share, MATERIAL_WATER, WATER_CM, true) &&
                           add_parapets(paver, shapes[LAYER_PAVEMENT], water));
    if (share) {
        shapes[LAYER_WATER] = less(geos, water, shapes[LAYER_PAVEMENT]);
        paver->left = less(geos, paver->left, shapes[LAYER_WATER]);
    }
    geos_free(geos, share);
    geos_free(geos, whole);
    return laid;
}

// Pavements and the town's paving are what the others leave, and all grass is laid at once. Edges
// between layers that look alike would triple the triangles.
static bool lay_layers(Paver *paver, GroundDetail detail, GEOSGeometry *shapes[LAYER_COUNT]) {
    Geos geos = paver->geos;
    const GEOSGeometry *pavement = shapes[LAYER_PAVEMENT], *lawn = shapes[LAYER_LAWN];
    shapes[LAYER_PARKING] = less(geos, less(geos, shapes[LAYER_PARKING], lawn), pavement);
    shapes[LAYER_SQUARE] = less(geos, shapes[LAYER_SQUARE], lawn); // and its paths are lost in it
    shapes[LAYER_TOWN] = less(geos, less(geos, shapes[LAYER_TOWN], lawn), shapes[LAYER_PARK]);
    GEOSGeometry *grass = geos_rectangle(geos, box_grown(paver->tile->box, MM));
    grass = less(geos, less(geos, grass, shapes[LAYER_TOWN]), pavement);
    bool laid =
        take(paver, shapes[LAYER_ROAD], MATERIAL_ASPHALT, detail == GROUND_FINE ? -KERB_CM : 0) &&
        take(paver, shapes[LAYER_RAIL], MATERIAL_BALLAST, 0) && lay_water(paver, shapes) &&
        take(paver, shapes[LAYER_PARKING], MATERIAL_ASPHALT, 0) &&
        take(paver, shapes[LAYER_SQUARE], MATERIAL_PLAZA, 0) &&
        take(paver, grass, MATERIAL_GRASS, 0) &&
        pave(paver, paver->left, MATERIAL_PAVING, 0, false);
    geos_free(geos, grass);
    return laid;
}

bool lay_surfaces(const MapTile *tile, GroundDetail detail, Ground *ground) {
    Paver paver = {GEOS_init_r(), tile, .ground = ground};
    if (!paver.geos) {
        return false;
    }
    GEOSGeometry *shapes[LAYER_COUNT];
    for (GroundLayer layer = 0; layer < LAYER_COUNT; layer++) {
        shapes[layer] = layer_shape(paver.geos, tile, layer, detail);
    }
    paver.left = geos_rectangle(paver.geos, tile->box);
    bool laid = paver.left && lay_layers(&paver, detail, shapes);
    for (GroundLayer layer = 0; layer < LAYER_COUNT; layer++) {
        geos_free(paver.geos, shapes[layer]);
    }
    geos_free(paver.geos, paver.left);
    GEOS_finish_r(paver.geos);
    array_free(&paver.points);
    array_free(&paver.ring_ends);
    array_free(&paver.triangles);
    return laid;
}
