#include "map/reader/rings.h"

#include "base/convex.h"
#include "base/numbers.h"

#include <math.h>

MapPoint map_point(LonLat point) {
    return (MapPoint){(int32_t)lrint(clamp_real(point.lon, -1e9, 1e9)),
                      (int32_t)lrint(clamp_real(point.lat, -1e9, 1e9))};
}

static uint32_t open_start(const Map *map) {
    return map->path_ends.count ? map->path_ends.items[map->path_ends.count - 1] : 0;
}

MapPath open_path(const Map *map) {
    uint32_t count = (uint32_t)map->points.count - open_start(map);
    return (MapPath){count ? map->points.items + open_start(map) : NULL, count};
}

bool add_point(Map *map, MapPoint point) {
    MapPath path = open_path(map);
    return (path.count > 0 && same_point(path.points[path.count - 1], point)) ||
           array_push(&map->points, point);
}

void drop_paths(Map *map, uint32_t first) {
    map->path_ends.count = first;
    map->points.count = open_start(map);
}

bool end_line(Map *map, LineTraits traits) {
    MapLine line = {(uint32_t)map->path_ends.count, .traits = traits};
    if (open_path(map).count < 2) {
        drop_paths(map, line.path);
        return true;
    }
    return array_push(&map->path_ends, (uint32_t)map->points.count) &&
           array_push(&map->lines, line);
}

// Twice the triangle's area: positive if it runs anticlockwise seen from above.
static int64_t turn(MapPoint a, MapPoint b, MapPoint c) {
    return ((int64_t)b.z - a.z) * ((int64_t)c.x - a.x) -
           ((int64_t)b.x - a.x) * ((int64_t)c.z - a.z);
}

static void reverse(MapPoint *points, uint32_t from, uint32_t to) {
    for (; from + 1 < to; from++, to--) {
        MapPoint swapped = points[from];
        points[from] = points[to - 1];
        points[to - 1] = swapped;
    }
}

bool end_ring(Map *map, MapPolygon *polygon) {
    MapPath open = open_path(map);
    uint32_t start = open_start(map), count = open.count;
    count -= count > 1 && same_point(open.points[0], open.points[count - 1]);
    map->points.count = start + (count < 3 ? 0 : count);
    if (count < 3) {
        return true;
    }
    MapPoint *points = map->points.items + start;
    double area = 0;
    for (uint32_t i = 2; i < count; i++) {
        area += (double)turn(points[0], points[i - 1], points[i]);
    }
    if ((area < 0) == (polygon->ring_count == 0)) {
        reverse(points, 0, count);
    }
    uint32_t first = 0;
    for (uint32_t i = 1; i < count; i++) {
        MapPoint a = points[i], b = points[first];
        first = a.x < b.x || (a.x == b.x && a.z < b.z) ? i : first;
    }
    reverse(points, 0, first);
    reverse(points, first, count);
    reverse(points, 0, count);
    if (polygon->ring_count++ == 0) {
        polygon->first_ring = (uint32_t)map->path_ends.count;
        polygon->box = path_box((MapPath){points, count});
    }
    return array_push(&map->path_ends, start + count);
}

static int sign(int64_t value) {
    return (value > 0) - (value < 0);
}

static MapBox edge_box(MapPoint a, MapPoint b) {
    return (MapBox){{min_int(a.x, b.x), min_int(a.z, b.z)}, {max_int(a.x, b.x), max_int(a.z, b.z)}};
}

static bool edges_meet(MapPoint a, MapPoint b, MapPoint c, MapPoint d) {
    return boxes_meet(edge_box(a, b), edge_box(c, d)) &&
           sign(turn(a, b, c)) * sign(turn(a, b, d)) <= 0 &&
           sign(turn(c, d, a)) * sign(turn(c, d, b)) <= 0;
}

int count_crossings(const Map *map, const MapPolygon *polygon, int limit) {
    int crossings = 0;
    for (uint32_t r = 0; r < polygon->ring_count; r++) {
        MapPath one = map_path(map, polygon->first_ring + r);
        for (uint32_t s = r; s < polygon->ring_count; s++) {
            MapPath other = map_path(map, polygon->first_ring + s);
            for (uint32_t i = 0; i < one.count && crossings <= limit; i++) {
                MapPoint a = one.points[i ? i - 1 : one.count - 1], b = one.points[i];
                uint32_t end = other.count - (r == s && i == 0); // neighbours always touch
                for (uint32_t j = r == s ? i + 2 : 0; j < end; j++) {
                    crossings += edges_meet(a, b, other.points[j ? j - 1 : other.count - 1],
                                            other.points[j]);
                }
            }
        }
    }
    return crossings;
}

void measure_building(const Map *map, MapBuilding *building) {
    const MapBox *box = &building->polygon.box;
    MapPoint from = box->min;
    double area = 0, x = 0, z = 0, perimeter = 0;
    for (uint32_t r = 0; r < building->polygon.ring_count; r++) {
        MapPath ring = map_path(map, building->polygon.first_ring + r);
        for (uint32_t i = 0, before = ring.count - 1; i < ring.count; before = i++) {
            MapPoint a = ring.points[before], b = ring.points[i];
            double share = (double)turn(from, a, b) / 2, dx = b.x - a.x, dz = b.z - a.z;
            area += share;
            x += share * (a.x - from.x + b.x - from.x) / 3;
            z += share * (a.z - from.z + b.z - from.z) / 3;
            perimeter += sqrt(dx * dx + dz * dz);
        }
    }
    area = max_real(area, 1);
    building->centre =
        (MapPoint){(int32_t)lrint(clamp_real(from.x + x / area, from.x, box->max.x)),
                   (int32_t)lrint(clamp_real(from.z + z / area, from.z, box->max.z))};
    building->area = (float)(area / (MM * MM));
    building->breadth =
        (float)((perimeter / 4 - sqrt(max_real(perimeter * perimeter / 16 - area, 0))) / MM);
}

bool small_polygon(const Map *map, const MapPolygon *polygon, SmallPolygon *small) {
    if (polygon_corners(map, polygon) > MOST_SMALL_CORNERS) {
        return false;
    }
    for (uint32_t r = 0, count = 0; r < polygon->ring_count; r++) {
        MapPath ring = map_path(map, polygon->first_ring + r);
        for (uint32_t i = 0; i < ring.count; i++) {
            small->points[count++] = (PointCm){(ring.points[i].x - polygon->box.min.x) / 10,
                                               (ring.points[i].z - polygon->box.min.z) / 10};
        }
        small->ends[r] = count;
    }
    small->polygon = (Polygon){small->points, small->ends, polygon->ring_count};
    return true;
}

MapPoint on_side(MapBox box, int side, MapPoint point) {
    return side % 2 ? (MapPoint){side == 1 ? box.max.x : box.min.x, point.z}
                    : (MapPoint){point.x, side == 0 ? box.min.z : box.max.z};
}

void wind_to_side(MapBox box, int side, MapPoint end, MapPoint from, MapPoint lead[LEAD_POINTS]) {
    static const double TURNING = 220, STEEPEST = 1.2; // metres, and a gradient
    PointXZ start = in_metres(end), run = xz_sub(in_metres(on_side(box, side, end)), start);
    PointXZ out = xz_unit(run), heading = xz_sub(start, in_metres(from));
    double slope = clamp_real(xz_dot(heading, xz_left(out)) / max_real(xz_dot(heading, out), 1),
                              -STEEPEST, STEEPEST);
    for (int i = 0; i < LEAD_POINTS; i++) {
        double gone = xz_length(run) * i / (LEAD_POINTS - 1);
        double aside = slope * TURNING * (1 - exp(-gone / TURNING)) + 16 * (1 - cos(gone / 47)) -
                       7 * (1 - cos(gone / 19));
        PointXZ at = xz_step(xz_step(start, out, gone), xz_left(out), aside);
        lead[i] = (MapPoint){clamp_int((int)lrint(at.x * MM), box.min.x, box.max.x),
                             clamp_int((int)lrint(at.z * MM), box.min.z, box.max.z)};
    }
    lead[0] = end;
    lead[LEAD_POINTS - 1] = on_side(box, side, lead[LEAD_POINTS - 1]);
}

int exit_side(MapBox frame, MapPoint end, MapPoint from) {
    double east = (double)end.x - from.x, south = (double)end.z - from.z,
           run = hypot(east, south) + 1;
    const double headings[] = {-south / run, east / run, south / run, -east / run};
    const double distances[] = {(double)end.z - frame.min.z, (double)frame.max.x - end.x,
                                (double)frame.max.z - end.z, (double)end.x - frame.min.x};
    int best = 0;
    for (int side = 1; side < 4; side++) {
        if (distances[side] * (1.5 - headings[side]) < distances[best] * (1.5 - headings[best])) {
            best = side;
        }
    }
    return best;
}
