#include "map/reader/stages.h"

#include "base/numbers.h"
#include "map/reader/rings.h"

#include <math.h>

enum { MAX_COAST_LINES = 20000 };

typedef ARRAY(MapPoint) PointList;

static double distance(MapPoint a, MapPoint b) {
    return hypot(a.x - b.x, a.z - b.z);
}

// Just beyond the nearest side of the frame, so that a line to it surely crosses that side.
static MapPoint off_the_map(MapBox frame, MapPoint point) {
    MapBox beyond = box_grown(frame, MM);
    MapPoint ways[] = {{beyond.min.x, point.z},
                       {beyond.max.x, point.z},
                       {point.x, beyond.min.z},
                       {point.x, beyond.max.z}};
    MapPoint nearest = ways[0];
    for (size_t i = 1; i < COUNT_OF(ways); i++) {
        nearest = distance(point, ways[i]) < distance(point, nearest) ? ways[i] : nearest;
    }
    return nearest;
}

static void remove_point(PointList *list, size_t index) {
    list->items[index] = list->items[--list->count];
}

// Where an extract has cut the coast, its loose ends are joined across the gap or led off the map,
// whichever is shorter.
static bool tie_ends(Geos geos, MapBox frame, PointList *ends, PointList *starts, GeosList *lines) {
    for (size_t e = ends->count; e-- > 0;) {
        for (size_t s = 0; s < starts->count; s++) {
            if (same_point(ends->items[e], starts->items[s])) {
                remove_point(ends, e);
                remove_point(starts, s);
                break;
            }
        }
    }
    bool tied = true;
    for (size_t e = 0; tied && e < ends->count; e++) {
        MapPoint tie[2] = {ends->items[e], off_the_map(frame, ends->items[e])};
        double to_side = distance(tie[0], tie[1]), least = INFINITY;
        size_t best = 0;
        for (size_t s = 0; s < starts->count; s++) {
            MapPoint start = starts->items[s];
            double gap = distance(tie[0], start);
            if (gap < least &&
                gap < min_real(to_side, distance(start, off_the_map(frame, start)))) {
                least = gap;
                best = s;
            }
        }
        if (least < INFINITY) {
            tie[1] = starts->items[best];
            remove_point(starts, best);
        }
        tied = geos_push(geos, lines, geos_line(geos, (MapPath){tie, 2}));
    }
    for (size_t s = 0; tied && s < starts->count; s++) {
        MapPoint tie[2] = {starts->items[s], off_the_map(frame, starts->items[s])};
        tied = geos_push(geos, lines, geos_line(geos, (MapPath){tie, 2}));
    }
    return tied;
}

// The coast, its ties and the frame. Empty if there is no coast.
static bool gather_lines(const Map *map, Geos geos, GeosList *lines) {
    PointList starts = {0}, ends = {0};
    bool gathered = true;
    for (size_t i = 0; gathered && i < map->lines.count && starts.count < MAX_COAST_LINES; i++) {
        if (map->lines.items[i].traits.kind == LINE_COAST) {
            MapPath path = map_path(map, map->lines.items[i].path);
            gathered = array_push(&starts, path.points[0]) &&
                       array_push(&ends, path.points[path.count - 1]) &&
                       geos_push(geos, lines, geos_line(geos, path));
        }
    }
    MapBox box = map_box(map);
    MapPoint frame[] = {box.min, {box.max.x, box.min.z}, box.max, {box.min.x, box.max.z}, box.min};
    gathered = gathered && (lines->count == 0 ||
                            (tie_ends(geos, box, &ends, &starts, lines) &&
                             geos_push(geos, lines, geos_line(geos, (MapPath){frame, 5}))));
    array_free(&starts);
    array_free(&ends);
    return gathered;
}

// By a vote of the coast's edges, each for the face on its right and against that on its left.
static bool is_sea(const Map *map, const MapPolygon *face) {
    enum { SAMPLES = 8, ASIDE_MM = 200 };
    double votes = 0;
    for (size_t l = 0; l < map->lines.count; l++) {
        MapPath path = map_path(map, map->lines.items[l].path);
        for (uint32_t i = 1; map->lines.items[l].traits.kind == LINE_COAST && i < path.count;
             i += 1 + path.count / SAMPLES) {
            MapPoint a = path.points[i - 1], b = path.points[i],
                     middle = {(a.x + b.x) / 2, (a.z + b.z) / 2};
            double length = distance(a, b);
            int32_t x = (int32_t)((a.z - b.z) / length * ASIDE_MM),
                    z = (int32_t)((b.x - a.x) / length * ASIDE_MM);
            votes +=
                length * (map_polygon_contains(map, face, (MapPoint){middle.x + x, middle.z + z}) -
                          map_polygon_contains(map, face, (MapPoint){middle.x - x, middle.z - z}));
        }
    }
    return votes > 0;
}

// A scrap of coast can mislead. Better no sea than one over most of the buildings.
static bool floods_the_town(const Map *map, const MapPolygon *face) {
    size_t wet = 0, tried = 0;
    for (size_t i = 0; i < map->buildings.count; i += 1 + map->buildings.count / 64) {
        wet += map_polygon_contains(map, face, map->buildings.items[i].centre);
        tried++;
    }
    return 2 * wet > tried;
}

bool add_sea(Map *map, Geos geos) {
    GeosList lines = {0};
    if (!gather_lines(map, geos, &lines) || lines.count == 0) {
        bool none = lines.count == 0;
        geos_free_list(geos, &lines);
        return none;
    }
    GEOSGeometry *noded = geos_union(geos, &lines);
    GEOSGeometry *faces =
        noded ? GEOSPolygonize_r(geos, (const GEOSGeometry *const[]){noded}, 1) : NULL;
    MapPolygons stored = {0};
    bool added = !faces || geos_store(geos, faces, map, &stored);
    for (size_t i = 0; added && i < stored.count; i++) {
        added = !is_sea(map, &stored.items[i]) || floods_the_town(map, &stored.items[i]) ||
                array_push(&map->areas, (MapArea){stored.items[i], AREA_WATER});
    }
    array_free(&stored);
    geos_free(geos, faces);
    geos_free(geos, noded);
    return added;
}
