#include "map/reader/banks.h"

#include "base/numbers.h"
#include "map/reader/rings.h"

static const double SHORT_GAP = 250; // metres of bank, which a straight line may stand in for

static double metres_between(const OsmNode *a, const OsmNode *b) {
    static const double METRES_A_UNIT = 0.0111;
    return METRES_A_UNIT *
           hypot(remainder((double)b->lon - a->lon, 360e7) * cos(radians(a->lat / 1e7)),
                 (double)b->lat - a->lat);
}

static double mean_step(const OsmStore *store, const int64_t *ids, uint32_t count) {
    double total = 0, steps = 0;
    const OsmNode *before = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const OsmNode *node = osm_find_node(store, ids[i], before);
        total += node && before ? metres_between(before, node) : 0;
        steps += node && before;
        before = node;
    }
    return total / max_real(steps, 1);
}

static bool end_bank(Geometry *geometry) {
    size_t start = path_start(geometry, geometry->paths.count);
    if (geometry->points.count < start + 2) {
        geometry->points.count = start;
        return true;
    }
    return geometry_end_path(geometry, PATH_BANK);
}

bool add_banks(const OsmStore *store, const OsmObject *way, Geometry *geometry) {
    const int64_t *ids = store->references.items + way->first;
    uint32_t last = way->count - 1, start = 0, missing = 0;
    bool closed = last > 0 && ids[0] == ids[last], added = true;
    while (closed && start < last && !osm_find_node(store, ids[start], NULL)) {
        start++;
    }
    double step = mean_step(store, ids, way->count);
    const OsmNode *before = NULL;
    for (uint32_t i = start; added && i <= start + last; i++) {
        const OsmNode *node = osm_find_node(store, ids[closed ? i % last : i], before);
        if (!node) {
            missing++;
            continue;
        }
        bool parted = before && missing > 0 &&
                      max_real(missing * step, metres_between(before, node)) > SHORT_GAP;
        added = (!parted || end_bank(geometry)) &&
                array_push(&geometry->points, (LonLat){node->lon / 1e7, node->lat / 1e7});
        before = node;
        missing = 0;
    }
    return added && end_bank(geometry);
}

// The banks as closed rings. Crossing one leads from land to water or back, by the even-odd rule.
typedef struct BankRings {
    MapBox frame, beyond; // all points are within the second
    bool lone;            // there is one bank, which may wind without crossing another
    ARRAY(MapPoint) points;
    ARRAY(uint32_t) ends;
} BankRings;

static MapPath bank_ring(const BankRings *rings, size_t index) {
    uint32_t start = index ? rings->ends.items[index - 1] : 0;
    return (MapPath){rings->points.items + start, rings->ends.items[index] - start};
}

static bool is_odd(const BankRings *rings, MapPoint point) {
    bool odd = false;
    for (size_t i = 0; i < rings->ends.count; i++) {
        odd ^= map_ring_contains(bank_ring(rings, i), point);
    }
    return odd;
}

// Between a loose end and a side, away from the end or towards it.
static bool add_lead(BankRings *rings, int side, MapPoint end, MapPoint from, bool away) {
    if (!rings->lone) {
        return array_push(&rings->points, on_side(rings->beyond, side, end));
    }
    MapPoint lead[LEAD_POINTS];
    wind_to_side(rings->beyond, side, end, from, lead);
    bool added = true;
    for (int i = 1; added && i < LEAD_POINTS; i++) {
        added = array_push(&rings->points, lead[away ? i : LEAD_POINTS - i]);
    }
    return added;
}

// An open bank is closed round the outside of the map.
static bool close_bank(BankRings *rings) {
    uint32_t start = rings->ends.count ? rings->ends.items[rings->ends.count - 1] : 0;
    MapPoint first = rings->points.items[start],
             last = rings->points.items[rings->points.count - 1];
    bool added = true;
    if (!same_point(first, last)) {
        MapBox box = rings->beyond;
        MapPoint corners[] = {{box.max.x, box.min.z}, box.max, {box.min.x, box.max.z}, box.min};
        int side = exit_side(rings->frame, last, first), end = exit_side(rings->frame, first, last);
        added = add_lead(rings, side, last, first, true);
        for (; added && side != end; side = (side + 1) % 4) {
            added = array_push(&rings->points, corners[side]);
        }
        added =
            added && add_lead(rings, end, first, last, false) && array_push(&rings->points, first);
    }
    return added && array_push(&rings->ends, (uint32_t)rings->points.count);
}

static bool add_merged_bank(BankRings *rings, Geos geos, const GEOSGeometry *line) {
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(geos, line);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(geos, sequence, &count);
    for (unsigned i = 0; i < count; i++) {
        double x, z;
        GEOSCoordSeq_getXY_r(geos, sequence, i, &x, &z);
        if (!array_push(&rings->points, (MapPoint){(int32_t)x, (int32_t)z})) {
            return false;
        }
    }
    return count == 0 || close_bank(rings);
}

static bool join_banks(BankRings *rings, Geos geos, const Geometry *geometry, MapPolygon banks) {
    GeosList lines = {0};
    bool joined = true;
    for (uint32_t p = banks.first_ring; joined && p < banks.first_ring + banks.ring_count; p++) {
        for (uint32_t i = path_start(geometry, p); joined && i < geometry->paths.items[p].end;
             i++) {
            joined = array_push(&rings->points, map_point(geometry->points.items[i]));
        }
        MapPath bank = {rings->points.items, (uint32_t)rings->points.count};
        MapBox box = box_grown(path_box(bank), MM);
        rings->beyond = path_box(
            (MapPath){(MapPoint[]){rings->beyond.min, rings->beyond.max, box.min, box.max}, 4});
        joined = joined && geos_push(geos, &lines, geos_line(geos, bank));
        rings->points.count = 0;
    }
    GEOSGeometry *all = geos_union(geos, &lines), *merged = all ? GEOSLineMerge_r(geos, all) : NULL;
    rings->lone = merged && GEOSGetNumGeometries_r(geos, merged) == 1;
    for (int i = 0; joined && merged && i < GEOSGetNumGeometries_r(geos, merged); i++) {
        joined = add_merged_bank(rings, geos, GEOSGetGeometryN_r(geos, merged, i));
    }
    geos_free(geos, all);
    geos_free(geos, merged);
    return joined;
}

// By a vote: buildings and streets stand on land, and the middle of a river is wet.
static bool odd_is_wet(const Map *map, const BankRings *rings) {
    enum { VOTERS = 200 };
    int votes = 0;
    for (size_t i = 0; i < map->buildings.count; i += 1 + map->buildings.count / VOTERS) {
        votes += is_odd(rings, map->buildings.items[i].centre) ? -1 : 1;
    }
    for (size_t i = 0; i < map->lines.count; i += 1 + map->lines.count / VOTERS) {
        const MapLine *line = &map->lines.items[i];
        MapPath path = map_path(map, line->path);
        int dry = line->traits.kind == LINE_RIVER
                      ? -1
                      : !line->traits.bridge && line->traits.kind != LINE_TUNNEL;
        votes += is_odd(rings, path.points[path.count / 2]) ? -dry : dry;
    }
    return votes >= 0;
}

typedef struct WaterFaces {
    Map *map;
    Geos geos;
    const BankRings *rings;
    bool odd_is_wet;
    MapPolygons wet;
} WaterFaces;

static bool keep_if_wet(void *context, const GEOSGeometry *face) {
    WaterFaces *faces = context;
    GEOSGeometry *inner = GEOSPointOnSurface_r(faces->geos, face);
    double x = -1, z = -1;
    if (inner) {
        GEOSGeomGetX_r(faces->geos, inner, &x);
        GEOSGeomGetY_r(faces->geos, inner, &z);
    }
    geos_free(faces->geos, inner);
    MapPoint point = {(int32_t)floor(x), (int32_t)floor(z)};
    return !boxes_meet(box_grown(faces->rings->frame, -1), (MapBox){point, point}) ||
           is_odd(faces->rings, point) != faces->odd_is_wet ||
           geos_store(faces->geos, face, faces->map, &faces->wet);
}

bool place_cut_water(Map *map, Geos geos, const Geometry *geometry, MapArea banks) {
    BankRings rings = {map_box(map), .beyond = box_grown(map_box(map), MM)};
    GeosList lines = {0};
    bool placed = join_banks(&rings, geos, geometry, banks.polygon) &&
                  geos_push(geos, &lines, geos_box_edges(geos, rings.frame));
    for (size_t i = 0; placed && i < rings.ends.count; i++) {
        placed = geos_push(geos, &lines, geos_line(geos, bank_ring(&rings, i)));
    }
    GEOSGeometry *all = geos_faces(geos, &lines);
    WaterFaces faces = {map, geos, &rings, .odd_is_wet = odd_is_wet(map, &rings)};
    placed = placed && (!all || geos_visit_polygons(geos, all, keep_if_wet, &faces));
    for (size_t i = 0; placed && i < faces.wet.count; i++) {
        placed = array_push(&map->areas, (MapArea){faces.wet.items[i], banks.kind, banks.water});
    }
    geos_free(geos, all);
    array_free(&faces.wet);
    array_free(&rings.points);
    array_free(&rings.ends);
    return placed;
}
