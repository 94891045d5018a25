#include "map/walls.h"

#include "base/numbers.h"
#include "building/wings.h"

#include <math.h>

// In millimetres.
static const double STRAIGHT = 40, SAME_PLANE = 60, LEAST_PIECE = 250;
static const double INSET = 10 * GLASS_DEPTH_CM + 40; // clear of the other wall's glass
enum { MAX_CUTS = 16, MAX_INSETS = 4 };

typedef struct EdgeLine {
    PointXZ from, along; // `along` is a unit vector
    double length;
} EdgeLine;

static EdgeLine line_between(PointXZ a, PointXZ b) {
    double length = max_real(sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z)), 1e-6);
    return (EdgeLine){a, {(b.x - a.x) / length, (b.z - a.z) / length}, length};
}

static PointXZ beside(const EdgeLine *line, double along, double out) {
    return (PointXZ){line->from.x + line->along.x * along - line->along.z * out,
                     line->from.z + line->along.z * along + line->along.x * out};
}

// x along the wall, and z out of it.
static PointXZ seen_from_wall(const EdgeLine *line, double x, double z) {
    x -= line->from.x;
    z -= line->from.z;
    return (PointXZ){x * line->along.x + z * line->along.z, z * line->along.x - x * line->along.z};
}

static MapBox box_beside(const EdgeLine *line) {
    PointXZ end = beside(line, line->length, 0);
    MapPoint ends[] = {{(int32_t)line->from.x, (int32_t)line->from.z},
                       {(int32_t)end.x, (int32_t)end.z}};
    return box_grown(path_box((MapPath){ends, 2}), PARTY_GAP_MM + 2);
}

// Mappers put nodes along a straight wall, for doors and neighbours. They would cut its bays.
static bool straighten(FootprintWalls *walls, MapPath ring) {
    walls->ring.count = walls->insets.count = 0;
    if (!array_reserve(&walls->ring, ring.count) || !array_reserve(&walls->insets, ring.count)) {
        return false;
    }
    for (uint32_t i = 0, kept = 0; i < ring.count; i++) {
        MapPoint next = ring.points[(i + 1) % ring.count], last = ring.points[kept];
        EdgeLine chord = line_between((PointXZ){last.x, last.z}, (PointXZ){next.x, next.z});
        bool straight = i > 0 && walls->ring.count + ring.count - i > 3 && i - kept < 16;
        for (uint32_t k = kept + 1; straight && k <= i; k++) {
            PointXZ at = seen_from_wall(&chord, ring.points[k].x, ring.points[k].z);
            straight = fabs(at.z) < min_real(STRAIGHT, 0.02 * min_real(at.x, chord.length - at.x));
        }
        if (!straight) {
            walls->ring.items[walls->ring.count++] = (PointXZ){ring.points[i].x, ring.points[i].z};
            kept = i;
        }
    }
    return true;
}

static bool shares_plane(const Map *map, const EdgeLine *line, const NearBuilding *other) {
    const MapPolygon *polygon = &map->buildings.items[other->building].polygon;
    for (uint32_t r = 0; r < polygon->ring_count; r++) {
        MapPath ring = map_path(map, polygon->first_ring + r);
        PointXZ a =
            seen_from_wall(line, ring.points[ring.count - 1].x, ring.points[ring.count - 1].z);
        for (uint32_t i = 0; i < ring.count; i++) {
            PointXZ b = seen_from_wall(line, ring.points[i].x, ring.points[i].z);
            if (fabs(a.z) < SAME_PLANE && fabs(b.z) < SAME_PLANE &&
                min_real(b.x, line->length) - max_real(a.x, 0) > LEAST_PIECE) {
                return true;
            }
            a = b;
        }
    }
    return false;
}

// The smaller footprint gives way, as a tower does on its podium.
static bool comes_first(const MapBuilding *all, const NearBuilding *other,
                        const NearBuilding *self) {
    float area = all[other->building].area, own = all[self->building].area;
    return area > own || (area == own && other->building < self->building);
}

static double inset_of(FootprintWalls *walls, const Map *map, const NearBuilding *self,
                       const EdgeLine *line) {
    const MapBuilding *all = map->buildings.items, *own = &all[self->building];
    MapBox box = box_beside(line);
    int before = 0, level = 0;
    for (size_t i = 0; i < walls->near.count; i++) {
        const NearBuilding *other = &walls->near.items[i];
        if (comes_first(all, other, self) && other->bottom < self->top &&
            self->bottom < other->top && boxes_meet(box, other->box) &&
            shares_plane(map, line, other)) {
            before++;
            level += other->top == self->top;
        }
    }
    walls->under = max_int(walls->under, level);
    return min_real(INSET * min_int(before, MAX_INSETS), 0.15 * own->breadth * MM);
}

static void stand_back(FootprintWalls *walls, const Map *map, const NearBuilding *self) {
    PointXZ *ring = walls->ring.items;
    size_t count = walls->ring.count;
    for (size_t i = 0; i < count; i++) {
        EdgeLine line = line_between(ring[i], ring[(i + 1) % count]);
        walls->insets.items[i] = inset_of(walls, map, self, &line);
    }
    EdgeLine before = line_between(ring[count - 1], ring[0]), last = before;
    for (size_t i = 0; i < count; i++) {
        EdgeLine after = i + 1 < count ? line_between(ring[i], ring[i + 1]) : last;
        double first = walls->insets.items[(i + count - 1) % count],
               second = walls->insets.items[i];
        PointXZ turn =
            seen_from_wall(&(EdgeLine){.along = after.along}, before.along.x, before.along.z);
        // Where the two walls meet once both have moved, unless they are nearly in line.
        bool corner = fabs(turn.z) > 0.5;
        double slide = corner ? (first - second * turn.x) / turn.z : 0;
        slide = clamp_real(slide, -0.4 * after.length, 0.4 * after.length);
        ring[i] = beside(&after, slide,
                         corner       ? -second
                         : turn.x > 0 ? -max_real(first, second)
                                      : 0);
        before = after;
    }
}

static int add_cut(double *cuts, int count, double at) {
    for (int i = 0; i < count; i++) {
        if (fabs(cuts[i] - at) < LEAST_PIECE) {
            return count;
        }
    }
    int place = count;
    for (; cuts[place - 1] > at; place--) {
        cuts[place] = cuts[place - 1];
    }
    cuts[place] = at;
    return count + 1;
}

// Adds where a neighbour's edges cross a line just outside the wall.
static int cut_by(const Map *map, const EdgeLine *line, const NearBuilding *other, double *cuts,
                  int count, int most) {
    const MapPolygon *polygon = &map->buildings.items[other->building].polygon;
    for (uint32_t r = 0; r < polygon->ring_count; r++) {
        MapPath ring = map_path(map, polygon->first_ring + r);
        PointXZ a =
            seen_from_wall(line, ring.points[ring.count - 1].x, ring.points[ring.count - 1].z);
        for (uint32_t i = 0; i < ring.count && count < most; i++) {
            PointXZ b = seen_from_wall(line, ring.points[i].x, ring.points[i].z);
            if ((a.z > PARTY_GAP_MM) != (b.z > PARTY_GAP_MM)) {
                double at = lerp(a.x, b.x, (PARTY_GAP_MM - a.z) / (b.z - a.z));
                count = at > 0 && at < line->length ? add_cut(cuts, count, at) : count;
            }
            a = b;
        }
    }
    return count;
}

// Neighbours may be stacked, as parts are.
static int32_t party_height(const FootprintWalls *walls, const Map *map, const NearBuilding *self,
                            PointXZ probe) {
    MapPoint point = {(int32_t)probe.x, (int32_t)probe.z};
    float height = self->bottom;
    for (bool rose = true; rose && height < self->top;) {
        rose = false;
        for (size_t i = 0; i < walls->near.count; i++) {
            const NearBuilding *other = &walls->near.items[i];
            if (other->top > height && other->bottom <= height + 1 &&
                map_polygon_contains(map, &map->buildings.items[other->building].polygon, point)) {
                height = other->top;
                rose = true;
            }
        }
    }
    return height > self->bottom ? (int32_t)lrint(min_real(height, self->top) * 100) : 0;
}

// The same for a wall that stands within a larger part of its own building.
static int32_t sunk_height(FootprintWalls *walls, const Map *map, const NearBuilding *self,
                           PointXZ probe) {
    const MapBuilding *all = map->buildings.items, *own = &all[self->building];
    MapPoint point = {(int32_t)probe.x, (int32_t)probe.z};
    float height = 0;
    for (size_t i = 0; i < walls->near.count; i++) {
        const NearBuilding *other = &walls->near.items[i];
        const MapBuilding *part = &all[other->building];
        if (part->owner == own->owner && comes_first(all, other, self) &&
            other->bottom <= self->bottom + 1 && other->top > fmaxf(self->bottom + 1, height) &&
            map_polygon_contains(map, &part->polygon, point)) {
            height = other->top;
            walls->host = !walls->host || height > walls->host->top ? other : walls->host;
        }
    }
    return (int32_t)lrint(min_real(height, self->top) * 100);
}

static bool add_corner(FootprintWalls *walls, uint32_t ring_start, PointXZ at, MapPoint origin,
                       int32_t party) {
    PointCm point = {(int32_t)lrint((at.x - origin.x) / 10),
                     (int32_t)lrint((at.z - origin.z) / 10)};
    if (walls->points.count > ring_start &&
        points_equal(point, walls->points.items[walls->points.count - 1])) {
        walls->points.count--;
        walls->party_heights.count--;
    }
    walls->any_party |= party > 0;
    return array_push(&walls->points, point) && array_push(&walls->party_heights, party);
}

// `spare` is how many more corners the footprint may gain.
static bool add_ring(FootprintWalls *walls, const Map *map, const NearBuilding *self,
                     MapPoint origin, int *spare) {
    uint32_t start = (uint32_t)walls->points.count;
    for (size_t i = 0; i < walls->ring.count; i++) {
        EdgeLine line =
            line_between(walls->ring.items[i], walls->ring.items[(i + 1) % walls->ring.count]);
        double cuts[MAX_CUTS] = {0, line.length};
        int count = 2;
        MapBox box = box_beside(&line);
        for (size_t n = 0; n < walls->near.count; n++) {
            if (boxes_meet(box, walls->near.items[n].box)) {
                count = cut_by(map, &line, &walls->near.items[n], cuts, count,
                               min_int(MAX_CUTS, 2 + *spare));
            }
        }
        *spare -= count - 2;
        for (int32_t piece = 0, before = -1; piece + 1 < count; piece++) {
            double middle = (cuts[piece] + cuts[piece + 1]) / 2;
            int32_t party =
                max_int(party_height(walls, map, self, beside(&line, middle, PARTY_GAP_MM)),
                        sunk_height(walls, map, self, beside(&line, middle, -PARTY_GAP_MM)));
            if (party != before &&
                !add_corner(walls, start, beside(&line, cuts[piece], 0), origin, party)) {
                return false;
            }
            before = party;
        }
    }
    size_t end = walls->points.count;
    end -=
        end > start + 1 && points_equal(walls->points.items[start], walls->points.items[end - 1]);
    walls->points.count = walls->party_heights.count = end < start + 3 ? start : end;
    return end < start + 3 || array_push(&walls->ring_ends, (uint32_t)end);
}

bool walls_make(FootprintWalls *walls, const Map *map, const NearBuilding *self, MapPoint origin) {
    const MapPolygon *polygon = &map->buildings.items[self->building].polygon;
    walls->points.count = walls->ring_ends.count = walls->party_heights.count = 0;
    walls->any_party = false;
    walls->under = 0;
    walls->host = NULL;
    int spare = MAX_FOOTPRINT_POINTS - (int)polygon_corners(map, polygon);
    for (uint32_t r = 0; r < polygon->ring_count && (r == 0 || walls->ring_ends.count > 0); r++) {
        if (!straighten(walls, map_path(map, polygon->first_ring + r))) {
            return false;
        }
        if (walls->near.count > 0) {
            stand_back(walls, map, self);
        }
        if (!add_ring(walls, map, self, origin, &spare)) {
            return false;
        }
    }
    if (walls->ring_ends.count > 0) {
        return true;
    }
    // It is under a centimetre across, and is drawn as the least that can be.
    PointXZ at = {polygon->box.min.x, polygon->box.min.z};
    return add_corner(walls, 0, at, origin, 0) &&
           add_corner(walls, 0, (PointXZ){at.x, at.z + 20}, origin, 0) &&
           add_corner(walls, 0, (PointXZ){at.x + 20, at.z}, origin, 0) &&
           array_push(&walls->ring_ends, 3U);
}

void walls_free(FootprintWalls *walls) {
    array_free(&walls->points);
    array_free(&walls->ring_ends);
    array_free(&walls->party_heights);
    array_free(&walls->near);
    array_free(&walls->ring);
    array_free(&walls->insets);
}
