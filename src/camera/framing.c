#include "camera/framing.h"

#include "camera/aim.h"
#include "camera/clearance.h"
#include "city/raycast.h"

PictureShape picture_shape(double fov, int width, int height) {
    double half_height = tan(radians(fov / 2));
    return (PictureShape){half_height * width / height, half_height};
}

// It fits the upright cylinder round the bounds, whose nearest rim is what leaves the picture.
Vec3 framing_eye(const Motif *motif, PictureShape shape, double bearing, double dip) {
    static const double FILL = 0.8, NEAREST = 55;
    Vec3 half = vec3_sub(motif->bounds.max, motif_centre(motif));
    double radius = hypot(half.x, half.z), distance = NEAREST;
    for (int end = -1; end <= 1; end += 2) {
        double up = end * half.y * cos(dip), nearer = end * half.y * sin(dip);
        for (int side = -1; side <= 1; side += 2) {
            distance = max_real(distance,
                                fabs(up - side * radius * sin(dip)) / (FILL * shape.half_height) +
                                    side * radius * cos(dip) + nearer);
        }
        distance = max_real(distance, radius / sin(atan(FILL * shape.half_width)) + nearer);
    }
    return vec3_sub(motif_centre(motif), vec3_scale(direction_of(bearing, -dip), distance));
}

static RayHit cast_towards(City *city, Vec3 from, Vec3 to) {
    Vec3 way = vec3_sub(to, from);
    return city_raycast(city, &(RayQuery){{from, vec3_unit(way)}, .reach = vec3_length(way)});
}

static bool holds(Bounds bounds, Vec3 point) {
    return point.x > bounds.min.x - 1 && point.x < bounds.max.x + 1 && point.z > bounds.min.z - 1 &&
           point.z < bounds.max.z + 1 && point.y < bounds.max.y + 1;
}

// Of a grid of points at two heights within it, and of its heart, which counts as a third of all.
static double share_seen(City *city, const Motif *motif, Vec3 eye) {
    enum { POINTS = 18 };
    Bounds bounds = motif->bounds;
    RayHit to_heart = cast_towards(city, eye, motif->heart);
    double seen = vec3_length(vec3_sub(to_heart.point, motif->heart)) < 8 ? POINTS / 2.0 : 0;
    for (int i = 0; i < POINTS; i++) {
        int column = i % 3, row = i / 3 % 3, level = i / 9;
        Vec3 point = {lerp(bounds.min.x, bounds.max.x, 0.2 + 0.3 * column), 0,
                      lerp(bounds.min.z, bounds.max.z, 0.2 + 0.3 * row)};
        point.y = lerp(land_under(city, point), bounds.max.y, 0.25 + 0.45 * level);
        seen += holds(bounds, cast_towards(city, eye, point).point);
    }
    return seen / (1.5 * POINTS);
}

Vantage find_vantage(City *city, const Motif *motif, PictureShape shape, double bearing) {
    enum { LOWEST = 18, STEEPEST = 74, STEP = 7 }; // degrees
    static const double COST_OF_A_STEP = 0.05;
    Vantage best = {radians(STEEPEST), -1};
    for (int step = 0; LOWEST + step * STEP <= STEEPEST && best.merit < 1 - COST_OF_A_STEP * step;
         step++) {
        double dip = radians(LOWEST + step * STEP);
        Vec3 eye = framing_eye(motif, shape, bearing, dip);
        if (eye.y >= safe_altitude(city, eye, eye)) {
            double merit = share_seen(city, motif, eye) - COST_OF_A_STEP * step;
            best = merit > best.merit ? (Vantage){dip, merit} : best;
        }
    }
    return best;
}
