// Convex polygons on the ground, made by cutting with straight lines.
#pragma once

#include "base/numbers.h"
#include "base/polygon.h"
#include "base/rotation.h"

#include <math.h>

static inline PointXZ xz_of(PointCm point) {
    return (PointXZ){point.x, point.z};
}

static inline PointCm nearest_cm(PointXZ point) {
    return (PointCm){(int32_t)floor(point.x + 0.5), (int32_t)floor(point.z + 0.5)};
}

static inline PointXZ xz_sub(PointXZ a, PointXZ b) {
    return (PointXZ){a.x - b.x, a.z - b.z};
}

static inline PointXZ xz_step(PointXZ from, PointXZ direction, double distance) {
    return (PointXZ){from.x + direction.x * distance, from.z + direction.z * distance};
}

static inline PointXZ xz_min(PointXZ a, PointXZ b) {
    return (PointXZ){min_real(a.x, b.x), min_real(a.z, b.z)};
}

static inline PointXZ xz_max(PointXZ a, PointXZ b) {
    return (PointXZ){max_real(a.x, b.x), max_real(a.z, b.z)};
}

static inline double xz_dot(PointXZ a, PointXZ b) {
    return a.x * b.x + a.z * b.z;
}

static inline double xz_length(PointXZ v) {
    return sqrt(xz_dot(v, v));
}

// Zero stays zero.
static inline PointXZ xz_unit(PointXZ v) {
    double length = xz_length(v);
    return length > 0 ? (PointXZ){v.x / length, v.z / length} : v;
}

// A quarter turn anticlockwise, seen from above: from an edge's direction to its inside.
static inline PointXZ xz_left(PointXZ v) {
    return (PointXZ){v.z, -v.x};
}

// The point of the segment that is nearest to `point`.
PointXZ nearest_on_segment(PointXZ from, PointXZ to, PointXZ point);

// How far a point is from the nearest edge: negative outside.
double polygon_clearance(const Polygon *polygon, PointXZ point);

// A value that changes evenly over the ground: the distance from a line, or a plane's height.
typedef struct Plane {
    PointXZ gradient;
    double offset;
} Plane;

static inline double plane_at(Plane plane, PointXZ point) {
    return xz_dot(plane.gradient, point) + plane.offset;
}

// The distance from the line through a point, positive where the unit vector points.
static inline Plane plane_from(PointXZ point, PointXZ direction) {
    return (Plane){direction, -xz_dot(direction, point)};
}

// The distance to the left of an edge.
static inline Plane plane_inside(PointXZ from, PointXZ to) {
    return plane_from(from, xz_left(xz_unit(xz_sub(to, from))));
}

enum { MAX_CONVEX_SIDES = 48 };

// Anticlockwise seen from above. Side i starts at corner i, and keeps the label of the cut that
// made it.
typedef struct Convex {
    int count;
    int labels[MAX_CONVEX_SIDES];
    PointXZ corners[MAX_CONVEX_SIDES];
} Convex;

static inline PointXZ convex_side_end(const Convex *convex, int side) {
    return convex->corners[side + 1 < convex->count ? side + 1 : 0];
}

static inline Plane convex_side(const Convex *convex, int side) {
    return plane_inside(convex->corners[side], convex_side_end(convex, side));
}

// Quicker than assigning, which copies the unused corners too.
void convex_copy(Convex *to, const Convex *from);

void convex_rectangle(Convex *convex, PointXZ low, PointXZ high, int label);

// Keeps where the plane is not negative, which may leave no corners. When there is no room for a
// new corner, the one that matters least is cut off too.
void convex_cut(Convex *convex, Plane keep, int label);

double convex_area(const Convex *convex);
bool convex_contains(const Convex *convex, PointXZ point);

// Whether some of the segment is further inside than `margin`.
bool convex_meets(const Convex *convex, PointXZ from, PointXZ to, double margin);

// The plane's greatest value on it.
double convex_reach(const Convex *convex, Plane plane);

// The side from which the farthest corner is nearest: a long side, for a rectangle.
int convex_base(const Convex *convex);
