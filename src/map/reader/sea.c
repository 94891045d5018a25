#include "map/reader/stages.h"

#include "base/numbers.h"
#include "map/reader/rings.h"

#include <math.h>
#include <string.h>

enum { MAX_COAST_LINES = 20000 }; // besides whole islands

typedef struct CoastEnd {
    MapPoint at, exit;
    int side;
} CoastEnd;

typedef ARRAY(CoastEnd) CoastEnds;

static double distance(MapPoint a, MapPoint b) {
    return hypot(a.x - b.x, a.z - b.z);
}

// Just beyond a side of the frame, so that a line to it surely crosses that side.
static CoastEnd coast_end(MapBox frame, MapPoint point, MapPoint from) {
    int side = exit_side(frame, point, from);
    return (CoastEnd){point, on_side(box_grown(frame, MM), side, point), side};
}

static GEOSGeometry *line_off_map(Geos geos, MapBox frame, CoastEnd end) {
    MapPoint lead[LEAD_POINTS];
    wind_to_side(box_grown(frame, MM), end.side, end.at, end.at, lead);
    return geos_line(geos, (MapPath){lead, LEAD_POINTS});
}

static void remove_end(CoastEnds *list, size_t index) {
    list->items[index] = list->items[--list->count];
}

// Where an extract has cut the coast, its loose ends are joined across the gap or led off the map,
// whichever is shorter.
static bool tie_ends(Geos geos, MapBox frame, CoastEnds *ends, CoastEnds *starts, GeosList *lines) {
    for (size_t e = ends->count; e-- > 0;) {
        for (size_t s = 0; s < starts->count; s++) {
            if (same_point(ends->items[e].at, starts->items[s].at)) {
                remove_end(ends, e);
                remove_end(starts, s);
                break;
            }
        }
    }
    bool tied = true;
    for (size_t e = 0; tied && e < ends->count; e++) {
        MapPoint tie[2] = {ends->items[e].at, ends->items[e].exit};
        size_t best = starts->count;
        for (size_t s = 0; s < starts->count; s++) {
            CoastEnd start = starts->items[s];
            if (distance(tie[0], start.at) <
                min_real(distance(tie[0], tie[1]), distance(start.at, start.exit))) {
                tie[1] = start.at;
                best = s;
            }
        }
        bool joined = best < starts->count;
        if (joined) {
            remove_end(starts, best);
        }
        tied = geos_push(geos, lines,
                         joined ? geos_line(geos, (MapPath){tie, 2})
                                : line_off_map(geos, frame, ends->items[e]));
    }
    for (size_t s = 0; tied && s < starts->count; s++) {
        tied = geos_push(geos, lines, line_off_map(geos, frame, starts->items[s]));
    }
    return tied;
}

// The coast, its ties and the frame. Empty if there is no coast.
static bool gather_lines(const Map *map, Geos geos, GeosList *lines) {
    MapBox box = map_box(map);
    CoastEnds starts = {0}, ends = {0};
    bool gathered = true;
    for (size_t i = 0; gathered && i < map->lines.count && starts.count < MAX_COAST_LINES; i++) {
        if (map->lines.items[i].traits.kind == LINE_COAST) {
            MapPath path = map_path(map, map->lines.items[i].path);
            MapPoint first = path.points[0], last = path.points[path.count - 1];
            gathered =
                (same_point(first, last) || (array_push(&starts, coast_end(box, first, last)) &&
                                             array_push(&ends, coast_end(box, last, first)))) &&
                geos_push(geos, lines, geos_line(geos, path));
        }
    }
    gathered =
        gathered && (lines->count == 0 || (tie_ends(geos, box, &ends, &starts, lines) &&
                                           geos_push(geos, lines, geos_box_edges(geos, box))));
    array_free(&starts);
    array_free(&ends);
    return gathered;
}

typedef struct CoastEdge {
    MapPoint from, to;
} CoastEdge;

typedef ARRAY(CoastEdge) CoastEdges;

static int compare_edges(const void *a, const void *b) {
    return memcmp(a, b, sizeof(CoastEdge));
}

static bool sort_edges(const Map *map, CoastEdges *edges) {
    for (size_t l = 0; l < map->lines.count; l++) {
        MapPath path = map_path(map, map->lines.items[l].path);
        for (uint32_t i = 1; map->lines.items[l].traits.kind == LINE_COAST && i < path.count; i++) {
            if (!array_push(edges, (CoastEdge){path.points[i - 1], path.points[i]})) {
                return false;
            }
        }
    }
    if (edges->count > 0) {
        qsort(edges->items, edges->count, sizeof(CoastEdge), compare_edges);
    }
    return true;
}

static int runs(const CoastEdges *edges, MapPoint from, MapPoint to) {
    return edges->count > 0 && bsearch(&(CoastEdge){from, to}, edges->items, edges->count,
                                       sizeof(CoastEdge), compare_edges);
}

// By a vote of its edges. It lies on their left, so the coast runs against those of a sea.
static bool is_sea(const Map *map, const CoastEdges *edges, const MapPolygon *face) {
    double votes = 0;
    for (uint32_t r = 0; r < face->ring_count; r++) {
        MapPath ring = map_path(map, face->first_ring + r);
        for (uint32_t i = 0, before = ring.count - 1; i < ring.count; before = i++) {
            MapPoint a = ring.points[before], b = ring.points[i];
            votes += distance(a, b) * (runs(edges, b, a) - runs(edges, a, b));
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
    bool gathered = gather_lines(map, geos, &lines);
    if (!gathered || lines.count == 0) {
        geos_free_list(geos, &lines);
        return gathered;
    }
    GEOSGeometry *faces = geos_faces(geos, &lines);
    MapPolygons stored = {0};
    CoastEdges edges = {0};
    bool added = !faces || (geos_store(geos, faces, map, &stored) && sort_edges(map, &edges));
    for (size_t i = 0; added && i < stored.count; i++) {
        added = !is_sea(map, &edges, &stored.items[i]) || floods_the_town(map, &stored.items[i]) ||
                array_push(&map->areas, (MapArea){stored.items[i], AREA_WATER, WATER_SEA});
    }
    array_free(&stored);
    array_free(&edges);
    geos_free(geos, faces);
    return added;
}
