#include "map/reader/stages.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "building/options.h"
#include "map/reader/limits.h"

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

static bool check_corners(const MapDraft *draft, const MapBuilding *building, Error *error) {
    const Geometry *geometry = &draft->geometry;
    const MapPolygon *rings = &building->polygon;
    uint32_t corners = 0, most = 0;
    for (uint32_t r = rings->first_ring; r < rings->first_ring + rings->ring_count; r++) {
        DraftPath path = geometry->paths.items[r];
        uint32_t count = path.end - path_start(geometry, r);
        corners = (path.role == PATH_HOLE ? corners : 0) + (count ? count - 1 : 0);
        most = corners > most ? corners : most;
    }
    return most <= MAX_FOOTPRINT_CORNERS ||
           fail(error, STATUS_BAD_INPUT,
                "building %.60s has %u corners, and the limit is %d; simplify it, as "
                "'ogr2ogr -simplify' does",
                map_id_text(draft->map, building).text, most, MAX_FOOTPRINT_CORNERS);
}

static LonLat middle_of(DegreeBox box) {
    return (LonLat){unwrap_longitude((box.min.lon + box.max.lon) / 2, 0),
                    (box.min.lat + box.max.lat) / 2};
}

static bool fail_elsewhere(const MapOptions *options, DegreeBox box, Error *error) {
    LonLat middle = middle_of(box), centre = options->frame.centre;
    if (options->elsewhere) {
        *options->elsewhere = true;
    }
    return fail(error, STATUS_BAD_INPUT,
                "it is of another place (%.4f,%.4f) than the city was saved in (%.4f,%.4f)",
                middle.lat, middle.lon, centre.lat, centre.lon);
}

static bool fail_bbox(const MapOptions *options, DegreeBox all, Error *error) {
    MapBbox span = {true, all.min.lon, all.min.lat, all.max.lon, all.max.lat};
    if (options->frame.width > 0 && !bbox_holds(&span, options->frame.centre)) {
        return fail_elsewhere(options, all, error);
    }
    return fail(error, STATUS_BAD_INPUT,
                "no buildings are inside --bbox WEST,SOUTH,EAST,NORTH; the map spans "
                "%.5f,%.5f,%.5f,%.5f",
                unwrap_longitude(all.min.lon, 0), all.min.lat, unwrap_longitude(all.max.lon, 0),
                all.max.lat);
}

static bool select_buildings(MapDraft *draft, DegreeBox *kept, Error *error) {
    const MapOptions *options = draft->options;
    Map *map = draft->map;
    DegreeBox all = draft->sieve.seen;
    size_t count = 0;
    double near = NAN;
    for (size_t i = 0; i < map->buildings.count; i++) {
        MapBuilding *building = &map->buildings.items[i];
        near =
            i > 0 ? near : points_of(&draft->geometry, building->polygon.first_ring, 1).first->lon;
        DegreeBox own = draft_box(draft, &building->polygon, near);
        degree_box_extend(&all, own.min);
        degree_box_extend(&all, own.max);
        if (options->bbox.given &&
            !bbox_holds(&options->bbox, centroid(&draft->geometry, &building->polygon))) {
            continue;
        }
        if (!check_corners(draft, building, error)) {
            return false;
        }
        degree_box_extend(kept, own.min);
        degree_box_extend(kept, own.max);
        building->hash = (uint32_t)mix((uint64_t)llrint(unwrap_longitude(own.min.lon, 0) * 1e7),
                                       (uint64_t)llrint(own.min.lat * 1e7) << 32);
        map->buildings.items[count++] = *building;
    }
    map->buildings.count = count;
    return count > 0 || fail_bbox(options, all, error);
}

// Where the buildings' points lie, in metres from the centre.
typedef struct Spread {
    PointXZ min, max;
    bool meets_frame; // the one that was given
} Spread;

static Spread measure_spread(const MapDraft *draft) {
    const Map *map = draft->map;
    PointXZ before = frame_projection(&map->frame).offset, size = in_metres(map_box(map).max);
    Spread spread = {0};
    for (size_t i = 0; i < map->buildings.count; i++) {
        const MapPolygon *rings = &map->buildings.items[i].polygon;
        PointRun run = points_of(&draft->geometry, rings->first_ring, rings->ring_count);
        for (const LonLat *point = run.first; point < run.end; point++) {
            double x = point->lon, z = point->lat;
            spread.min = (PointXZ){min_real(spread.min.x, x), min_real(spread.min.z, z)};
            spread.max = (PointXZ){max_real(spread.max.x, x), max_real(spread.max.z, z)};
            spread.meets_frame |=
                x > -before.x && x < size.x - before.x && z > -before.z && z < size.z - before.z;
        }
    }
    return spread;
}

static int cells_with_margin(double metres) {
    return (int)ceil((metres + MAP_MARGIN_METRES) / CELL_METRES);
}

// An even number, so that the middle moves by whole cells.
static int cells_lacking(double reach, double room) {
    return reach < room - CELL_METRES ? 0 : (cells_with_margin(reach - room) + 1) / 2 * 2;
}

// Each side moves only if a building would be beyond it, as two of them carry the origin along.
static void grow_axis(int *size, int *offset, double low, double high) {
    double before = (*size / 2.0 + *offset) * CELL_METRES;
    int first = cells_lacking(-low, before),
        last = cells_lacking(high, *size * CELL_METRES - before);
    *size += first + last;
    *offset += (first - last) / 2;
}

static bool fit_frame(MapDraft *draft, DegreeBox box, Error *error) {
    MapFrame *frame = &draft->map->frame;
    Spread spread = measure_spread(draft);
    bool fits;
    if (frame->width == 0) {
        PointXZ half = {max_real(-spread.min.x, spread.max.x),
                        max_real(-spread.min.z, spread.max.z)};
        fits = 2 * max_real(half.x, half.z) <= MAX_SPREAD_KM * 1000;
        frame->width = 2 * cells_with_margin(half.x);
        frame->depth = 2 * cells_with_margin(half.z);
    } else if (spread.meets_frame) {
        grow_axis(&frame->width, &frame->offset_x, spread.min.x, spread.max.x);
        grow_axis(&frame->depth, &frame->offset_z, spread.min.z, spread.max.z);
        fits = max_int(frame->width, frame->depth) <= MAX_CITY_CELLS;
    } else {
        return fail_elsewhere(draft->options, box, error);
    }
    return fits ||
           fail(error, STATUS_BAD_INPUT,
                "its buildings are spread over more than the limit of %d km (%.4f,%.4f,%.4f,%.4f); "
                "choose a part with --bbox WEST,SOUTH,EAST,NORTH",
                MAX_SPREAD_KM, unwrap_longitude(box.min.lon, 0), box.min.lat,
                unwrap_longitude(box.max.lon, 0), box.max.lat);
}

bool choose_frame(MapDraft *draft, Error *error) {
    Map *map = draft->map;
    DegreeBox box = NOWHERE;
    if (!select_buildings(draft, &box, error)) {
        return false;
    }
    LonLat centre = {round(middle_of(box).lon * 1e4) / 1e4, round(middle_of(box).lat * 1e4) / 1e4};
    const MapFrame *given = &draft->options->frame;
    map->frame = given->width > 0 ? *given : (MapFrame){.centre = centre};

    Projection about_centre = projection_make(map->frame.centre, (PointXZ){0, 0});
    LonLat *points = draft->geometry.points.items;
    for (size_t i = 0; i < draft->geometry.points.count; i++) {
        PointXZ point = project(&about_centre, points[i]);
        points[i] = (LonLat){point.x, point.z};
    }
    if (!fit_frame(draft, box, error)) {
        return false;
    }
    map->projection = frame_projection(&map->frame);
    PointXZ middle = map->projection.offset;
    for (size_t i = 0; i < draft->geometry.points.count; i++) {
        points[i] = (LonLat){(points[i].lon + middle.x) * MM, (points[i].lat + middle.z) * MM};
    }
    return true;
}
