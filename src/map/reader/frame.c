#include "map/reader/stages.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <math.h>

enum { MAX_SPREAD_KM = 299 };

typedef struct PointRun {
    const LonLat *first, *end;
} PointRun;

static PointRun points_of(const Geometry *geometry, uint32_t first_path, uint32_t paths) {
    return (PointRun){geometry->points.items + path_start(geometry, first_path),
                      geometry->points.items + path_start(geometry, first_path + paths)};
}

// Of all that the rings enclose.
static LonLat centroid(const Geometry *geometry, const MapPolygon *rings) {
    LonLat from = *points_of(geometry, rings->first_ring, 1).first, sum = {0, 0};
    double total = 0;
    for (uint32_t r = rings->first_ring; r < rings->first_ring + rings->ring_count; r++) {
        PointRun ring = points_of(geometry, r, 1);
        LonLat moment = {0, 0};
        double area = 0;
        for (const LonLat *b = ring.first, *a = ring.end - 1; b < ring.end; a = b++) {
            double ax = unwrap_longitude(a->lon, from.lon) - from.lon, ay = a->lat - from.lat;
            double bx = unwrap_longitude(b->lon, from.lon) - from.lon, by = b->lat - from.lat;
            double cross = ax * by - bx * ay;
            area += cross;
            moment =
                (LonLat){moment.lon + cross * (ax + bx) / 3, moment.lat + cross * (ay + by) / 3};
        }
        double sign = (area < 0) == (geometry->paths.items[r].role == PATH_HOLE) ? 1 : -1;
        total += sign * area;
        sum = (LonLat){sum.lon + sign * moment.lon, sum.lat + sign * moment.lat};
    }
    return total > 1e-14 ? (LonLat){from.lon + sum.lon / total, from.lat + sum.lat / total} : from;
}

static bool select_buildings(MapDraft *draft, DegreeBox *kept, Error *error) {
    const MapOptions *options = draft->options;
    Map *map = draft->map;
    DegreeBox all = draft->sieve.seen;
    size_t count = 0;
    double near = NAN;
    for (size_t i = 0; i < map->buildings.count; i++) {
        MapBuilding *building = &map->buildings.items[i];
        PointRun run =
            points_of(&draft->geometry, building->polygon.first_ring, building->polygon.ring_count);
        DegreeBox own = NOWHERE;
        near = i == 0 ? run.first->lon : near;
        for (const LonLat *point = run.first; point < run.end; point++) {
            degree_box_extend(&own, (LonLat){unwrap_longitude(point->lon, near), point->lat});
        }
        degree_box_extend(&all, own.min);
        degree_box_extend(&all, own.max);
        if (!options->bbox.given ||
            bbox_holds(&options->bbox, centroid(&draft->geometry, &building->polygon))) {
            degree_box_extend(kept, own.min);
            degree_box_extend(kept, own.max);
            building->hash = (uint32_t)mix((uint64_t)llrint(unwrap_longitude(own.min.lon, 0) * 1e7),
                                           (uint64_t)llrint(own.min.lat * 1e7) << 32);
            map->buildings.items[count++] = *building;
        }
    }
    map->buildings.count = count;
    return count > 0 ||
           fail(error, STATUS_BAD_INPUT,
                "no buildings are inside --bbox WEST,SOUTH,EAST,NORTH; the map spans "
                "%.5f,%.5f,%.5f,%.5f",
                unwrap_longitude(all.min.lon, 0), all.min.lat, unwrap_longitude(all.max.lon, 0), all.max.lat);
}

// How far a building's points lie from the centre, along each axis.
static PointXZ furthest(const MapDraft *draft, const MapBuilding *building) {
    PointRun run =
        points_of(&draft->geometry, building->polygon.first_ring, building->polygon.ring_count);
    PointXZ most = {0, 0};
    for (const LonLat *point = run.first; point < run.end; point++) {
        most.x = max_real(most.x, fabs(point->lon));
        most.z = max_real(most.z, fabs(point->lat));
    }
    return most;
}

static bool size_frame(MapDraft *draft, DegreeBox box, Error *error) {
    Map *map = draft->map;
    PointXZ half = {0, 0};
    for (size_t i = 0; i < map->buildings.count; i++) {
        PointXZ most = furthest(draft, &map->buildings.items[i]);
        half = (PointXZ){max_real(half.x, most.x), max_real(half.z, most.z)};
    }
    if (2 * max_real(half.x, half.z) > MAX_SPREAD_KM * 1000) {
        return fail(
            error, STATUS_BAD_INPUT,
            "its buildings are spread over more than the limit of %d km (%.4f,%.4f,%.4f,%.4f); "
            "choose a part with --bbox WEST,SOUTH,EAST,NORTH",
            MAX_SPREAD_KM, unwrap_longitude(box.min.lon, 0), box.min.lat, unwrap_longitude(box.max.lon, 0),
            box.max.lat);
    }
    map->frame.width = 2 * (int)ceil((half.x + MAP_MARGIN_METRES) / CELL_METRES);
    map->frame.depth = 2 * (int)ceil((half.z + MAP_MARGIN_METRES) / CELL_METRES);
    return true;
}

// A frame that was given may be too small for what has been mapped since.
static void skip_outside(MapDraft *draft, PointXZ middle) {
    Map *map = draft->map;
    size_t count = 0;
    for (size_t i = 0; i < map->buildings.count; i++) {
        PointXZ most = furthest(draft, &map->buildings.items[i]);
        if (most.x < middle.x - CELL_METRES && most.z < middle.z - CELL_METRES) {
            map->buildings.items[count++] = map->buildings.items[i];
        } else {
            map->counts.skipped += !map->buildings.items[i].part;
        }
    }
    map->buildings.count = count;
}

bool choose_frame(MapDraft *draft, Error *error) {
    Map *map = draft->map;
    DegreeBox box = NOWHERE;
    if (!select_buildings(draft, &box, error)) {
        return false;
    }
    bool given = draft->options->frame.width > 0;
    LonLat centre = {round(unwrap_longitude((box.min.lon + box.max.lon) / 2, 0) * 1e4) / 1e4,
                     round((box.min.lat + box.max.lat) / 2 * 1e4) / 1e4};
    map->frame = given ? draft->options->frame : (MapFrame){.centre = centre};

    Projection about_centre = projection_make(map->frame.centre, (PointXZ){0, 0});
    LonLat *points = draft->geometry.points.items;
    for (size_t i = 0; i < draft->geometry.points.count; i++) {
        PointXZ point = project(&about_centre, points[i]);
        points[i] = (LonLat){point.x, point.z};
    }
    if (!given && !size_frame(draft, box, error)) {
        return false;
    }
    map->projection = frame_projection(&map->frame);
    PointXZ middle = map->projection.offset;
    if (given) {
        skip_outside(draft, middle);
    }
    for (size_t i = 0; i < draft->geometry.points.count; i++) {
        points[i] = (LonLat){(points[i].lon + middle.x) * MM, (points[i].lat + middle.z) * MM};
    }
    return true;
}
