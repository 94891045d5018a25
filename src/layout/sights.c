#include "layout/sights.h"

#include "base/numbers.h"

#include <math.h>

static double distance_between(PointXZ a, PointXZ b) {
    return hypot(b.x - a.x, b.z - a.z);
}

static PointXZ point_between(PointXZ a, PointXZ b, double share) {
    return (PointXZ){lerp(a.x, b.x, share), lerp(a.z, b.z, share)};
}

Way way_along(const PointXZ *line, int count, bool on_water) {
    Way way = {.on_water = on_water};
    for (int i = 1; i < count; i++) {
        way.length += distance_between(line[i - 1], line[i]);
    }
    int from = 0;
    double behind = 0; // up to line[from]
    for (int i = 0; i < WAY_POINTS; i++) {
        double wanted = way.length * i / (WAY_POINTS - 1);
        double piece = distance_between(line[from], line[from + 1]);
        while (from + 2 < count && behind + piece < wanted) {
            behind += piece;
            from++;
            piece = distance_between(line[from], line[from + 1]);
        }
        way.points[i] =
            point_between(line[from], line[from + 1], (wanted - behind) / max_real(piece, 1e-9));
    }
    return way;
}

PointXZ way_point(const Way *way, double metres) {
    double place = metres / way->length * (WAY_POINTS - 1);
    int from = (int)clamp_real(place, 0, WAY_POINTS - 2);
    return point_between(way->points[from], way->points[from + 1], place - from);
}
