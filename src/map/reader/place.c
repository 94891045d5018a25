#include "map/reader/stages.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "building/roof.h"
#include "map/form.h"
#include "map/reader/banks.h"
#include "map/reader/input.h"
#include "map/reader/limits.h"
#include "map/reader/rings.h"
#include "map/reader/structures.h"

#include <math.h>
#include <string.h>

enum {
    QUICK_CORNERS = 40,   // up to here, trying every pair of edges beats asking GEOS
    MAX_CROSSINGS = 1000, // repair takes minutes on scribbles
    MAX_REPAIR_CORNERS = 20000,
};

static const double LEAST_AREA = 1e-4; // square metres

typedef struct FeaturePlacer {
    const Geometry *geometry;
    Map *map;
    Geos geos;
    MapPolygons polygons; // of the feature in hand
    bool repaired;
} FeaturePlacer;

static bool box_within(MapBox inner, MapBox outer) {
    return inner.min.x >= outer.min.x && inner.min.z >= outer.min.z && inner.max.x <= outer.max.x &&
           inner.max.z <= outer.max.z;
}

// The polygon is the last in the map's paths. It stays, or gives way to what is valid and on the
// map.
static bool settle_polygon(FeaturePlacer *placer, MapPolygon polygon) {
    Map *map = placer->map;
    Geos geos = placer->geos;
    uint32_t corners = polygon_corners(map, &polygon);
    bool within = box_within(polygon.box, map_box(map));
    if (within && polygon.ring_count == 1 && corners <= QUICK_CORNERS &&
        count_crossings(map, &polygon, 0) == 0) {
        return array_push(&placer->polygons, polygon);
    }
    if (!boxes_meet(polygon.box, map_box(map))) {
        drop_paths(map, polygon.first_ring);
        return true;
    }
    GEOSGeometry *shape = geos_polygon(geos, map, &polygon);
    if (!shape) {
        return false;
    }
    bool valid = GEOSisValid_r(geos, shape) == 1;
    if (valid && within) {
        geos_free(geos, shape);
        return array_push(&placer->polygons, polygon);
    }
    bool hopeless = !valid && (corners > MAX_REPAIR_CORNERS ||
                               count_crossings(map, &polygon, MAX_CROSSINGS) > MAX_CROSSINGS);
    drop_paths(map, polygon.first_ring);
    placer->repaired |= !valid;
    shape = valid || hopeless ? shape : geos_repair(geos, shape);
    if (shape && !hopeless && !within) {
        GEOSGeometry *frame = geos_rectangle(geos, map_box(map)), *whole = shape;
        shape = frame ? GEOSIntersection_r(geos, whole, frame) : NULL;
        geos_free(geos, frame);
        geos_free(geos, whole);
    }
    bool stored = !shape || hopeless || geos_store(geos, shape, map, &placer->polygons);
    geos_free(geos, shape);
    return stored;
}

static bool place_polygons(FeaturePlacer *placer, MapPolygon rings) {
    const Geometry *geometry = placer->geometry;
    placer->polygons.count = 0;
    placer->repaired = false;
    MapPolygon polygon = {0};
    for (uint32_t r = rings.first_ring, end = r + rings.ring_count; r < end; r++) {
        if (geometry->paths.items[r].role == PATH_OUTER || polygon.ring_count > 0) {
            for (uint32_t i = path_start(geometry, r); i < geometry->paths.items[r].end; i++) {
                if (!add_point(placer->map, map_point(geometry->points.items[i]))) {
                    return false;
                }
            }
            if (!end_ring(placer->map, &polygon)) {
                return false;
            }
        }
        if (polygon.ring_count > 0 &&
            (r + 1 == end || geometry->paths.items[r + 1].role == PATH_OUTER)) {
            if (!settle_polygon(placer, polygon)) {
                return false;
            }
            polygon = (MapPolygon){0};
        }
    }
    return true;
}

// OpenStreetMap lets the rings of one building share edges. No wall stands there.
static bool join_polygons(FeaturePlacer *placer) {
    enum { MOST_JOINED = 64 };
    MapPolygons *polygons = &placer->polygons;
    if (polygons->count < 2 || polygons->count > MOST_JOINED) {
        return true;
    }
    GeosList shapes = {0};
    for (size_t i = 0; i < polygons->count; i++) {
        if (!geos_push(placer->geos, &shapes,
                       geos_polygon(placer->geos, placer->map, &polygons->items[i]))) {
            geos_free_list(placer->geos, &shapes);
            return false;
        }
    }
    GEOSGeometry *joined = geos_union(placer->geos, &shapes);
    bool stored = true;
    if (joined) {
        drop_paths(placer->map, polygons->items[0].first_ring);
        polygons->count = 0;
        stored = geos_store(placer->geos, joined, placer->map, polygons);
    }
    geos_free(placer->geos, joined);
    return stored;
}

// City files keep it, so it is of the plainest reading of the tags, which must never change.
static uint64_t building_digest(const MapBuilding *building) {
    MapBuilding plain = *building;
    plain.traits.roof =
        plain.traits.roof ? (uint8_t)(1 + roof_simplified(plain.traits.roof - 1U)) : 0;
    plain.traits.structure = STRUCTURE_NONE;
    BuildingForm form = building_form(&plain, 0);
    uint64_t digest = mix(building->hash, (uint64_t)lrintf(building->area * 10));
    digest = mix(digest,
                 (uint64_t)lrint(form.height * 100) << 32 | (uint64_t)lrint(form.min_height * 100));
    return mix(digest, form.roof);
}

static bool place_building(FeaturePlacer *placer, MapBuilding building) {
    Map *map = placer->map;
    if (!place_polygons(placer, building.polygon) || !join_polygons(placer)) {
        return false;
    }
    building.owner = (uint32_t)map->buildings.count;
    for (size_t i = 0; i < placer->polygons.count; i++) {
        building.polygon = placer->polygons.items[i];
        measure_building(map, &building);
        if (building.area >= LEAST_AREA &&
            polygon_corners(map, &building.polygon) <= MAX_FOOTPRINT_CORNERS) {
            if (!building.traits.absent && !array_push(&map->buildings, building)) {
                return false;
            }
            // A sum, as the order means nothing.
            map->digest += building.uncounted ? 0 : building_digest(&building);
            building.continues = true;
        }
    }
    if (building.uncounted || building.traits.absent) {
        map->counts.left_out += !building.uncounted;
        return true;
    }
    bool placed = building.continues;
    map->counts.buildings += placed && !building.part;
    map->counts.parts += placed && building.part;
    map->counts.guessed_heights += placed && !building.part && !height_known(&building.traits);
    map->counts.repaired += placed && placer->repaired;
    map->counts.skipped += !placed && !building.part;
    return true;
}

typedef struct StructurePlacer {
    FeaturePlacer *placer;
    MapBuilding building;
} StructurePlacer;

static bool place_structure_piece(void *context, const Geometry *rings, MapPolygon which) {
    StructurePlacer *work = context;
    FeaturePlacer *placer = work->placer;
    const Geometry *drafted = placer->geometry;
    MapBox frame = box_grown(map_box(placer->map), -CELL_METRES * MM);
    uint32_t first = path_start(rings, which.first_ring);
    for (uint32_t i = first; i < path_start(rings, which.first_ring + which.ring_count); i++) {
        MapPoint corner = map_point(rings->points.items[i]);
        if (!boxes_meet(frame, (MapBox){corner, corner})) {
            return true;
        }
    }
    work->building.polygon = which;
    placer->geometry = rings;
    bool placed = place_building(placer, work->building);
    placer->geometry = drafted;
    return placed;
}

static bool place_structures(FeaturePlacer *placer, MapDraft *draft) {
    bool placed = draft->structures.count == 0 || index_buildings(draft->map);
    if (placed) {
        sift_structures(draft);
    }
    for (size_t i = 0; placed && i < draft->structures.count; i++) {
        const DraftStructure *structure = &draft->structures.items[i];
        placed = visit_structure_pieces(&draft->geometry, structure, place_structure_piece,
                                        &(StructurePlacer){placer, structure->building});
    }
    return placed;
}

static bool place_line(FeaturePlacer *placer, MapLine line) {
    const Geometry *geometry = placer->geometry;
    Map *map = placer->map;
    MapPoint sides = map_box(map).max;
    for (uint32_t i = path_start(geometry, line.path) + 1; i < geometry->paths.items[line.path].end;
         i++) {
        LonLat a = geometry->points.items[i - 1], b = geometry->points.items[i];
        double shares[2] = {0, 1};
        keep_between(a.lon, b.lon, 0, sides.x, shares);
        keep_between(a.lat, b.lat, 0, sides.z, shares);
        for (int end = 0; end < 2 && shares[0] <= shares[1]; end++) {
            LonLat point = {lerp(a.lon, b.lon, shares[end]), lerp(a.lat, b.lat, shares[end])};
            if (!add_point(map, map_point(point))) {
                return false;
            }
        }
        if (shares[1] < 1 && !end_line(map, line.traits)) {
            return false;
        }
    }
    return end_line(map, line.traits);
}

static bool place_trees(FeaturePlacer *placer) {
    const Geometry *geometry = placer->geometry;
    MapBox frame = box_grown(map_box(placer->map), -MM);
    for (size_t p = 0; p < geometry->paths.count; p++) {
        const DraftPath *path = &geometry->paths.items[p];
        for (uint32_t i = path_start(geometry, p); path->role == PATH_POINTS && i < path->end;
             i++) {
            MapPoint tree = map_point(geometry->points.items[i]);
            if (boxes_meet(frame, (MapBox){tree, tree}) && !array_push(&placer->map->trees, tree)) {
                return false;
            }
        }
    }
    return true;
}

static bool place_all(FeaturePlacer *placer, const Map *drafted, const MapOptions *options,
                      Error *error) {
    Map *map = placer->map;
    bool placed = array_reserve(&map->buildings, drafted->buildings.count + 1);
    for (size_t i = 0; placed && i < drafted->buildings.count; i++) {
        double share = lerp(PARSED, PLACED, (double)i / (double)drafted->buildings.count);
        if (i % 256 == 0 && !report_progress(options, share, error)) {
            return false;
        }
        placed = place_building(placer, drafted->buildings.items[i]);
    }
    for (size_t i = 0; placed && i < drafted->lines.count; i++) {
        placed = place_line(placer, drafted->lines.items[i]);
    }
    for (size_t i = 0; placed && i < drafted->areas.count; i++) {
        MapArea area = drafted->areas.items[i];
        if (placer->geometry->paths.items[area.polygon.first_ring].role == PATH_BANK) {
            placed = place_cut_water(map, placer->geos, placer->geometry, area);
            continue;
        }
        placed = place_polygons(placer, area.polygon);
        for (size_t p = 0; placed && p < placer->polygons.count; p++) {
            placed = array_push(&map->areas,
                                (MapArea){placer->polygons.items[p], area.kind, area.water});
        }
    }
    return (placed && place_trees(placer)) || fail_memory(error);
}

bool place_features(MapDraft *draft, Geos geos, Error *error) {
    Map *map = draft->map, drafted = *map;
    memset(&map->buildings, 0, sizeof map->buildings);
    memset(&map->areas, 0, sizeof map->areas);
    memset(&map->lines, 0, sizeof map->lines);
    FeaturePlacer placer = {&draft->geometry, map, geos, {0}, false};
    bool placed = place_all(&placer, &drafted, draft->options, error) &&
                  (place_structures(&placer, draft) || fail_memory(error));
    array_free(&placer.polygons);
    array_free(&drafted.buildings);
    array_free(&drafted.areas);
    array_free(&drafted.lines);
    return placed;
}
