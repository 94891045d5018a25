#include "base/convex.h"

#include "base/clip.h"

#include <float.h>
#include <string.h>

// A cut passes through a corner that is this near to it, so it leaves no side of next to no length.
static const double ON_LINE = 1e-4;

PointXZ nearest_on_segment(PointXZ from, PointXZ to, PointXZ point) {
    PointXZ step = xz_sub(to, from);
    double share = xz_dot(xz_sub(point, from), step) / max_real(xz_dot(step, step), 1e-12);
    return xz_step(from, step, clamp_real(share, 0, 1));
}

double polygon_clearance(const Polygon *polygon, PointXZ point) {
    double least = INFINITY;
    for (uint32_t i = 0; i < polygon_point_count(polygon); i++) {
        PointXZ nearest = nearest_on_segment(
            xz_of(polygon->points[i]), xz_of(polygon->points[polygon_next(polygon, i)]), point);
        least = min_real(least, xz_length(xz_sub(nearest, point)));
    }
    return polygon_contains(polygon, point.x, point.z) ? least : -least;
}

void convex_copy(Convex *to, const Convex *from) {
    to->count = from->count;
    for (int i = 0; i < from->count; i++) {
        to->corners[i] = from->corners[i];
        to->labels[i] = from->labels[i];
    }
}

void convex_rectangle(Convex *convex, PointXZ low, PointXZ high, int label) {
    const PointXZ corners[] = {low, {low.x, high.z}, high, {high.x, low.z}};
    convex->count = 4;
    for (int i = 0; i < 4; i++) {
        convex->corners[i] = corners[i];
        convex->labels[i] = label;
    }
}

static double triangle_area(PointXZ a, PointXZ b, PointXZ c) {
    return xz_dot(xz_left(xz_sub(b, a)), xz_sub(c, a)) / 2;
}

static void drop_flattest_corner(Convex *convex) {
    int flattest = 1;
    double least = INFINITY;
    for (int i = 1; i < convex->count; i++) {
        double area =
            triangle_area(convex->corners[i - 1], convex->corners[i], convex_side_end(convex, i));
        if (area < least) {
            least = area;
            flattest = i;
        }
    }
    size_t after = (size_t)(--convex->count - flattest);
    memmove(convex->corners + flattest, convex->corners + flattest + 1, after * sizeof(PointXZ));
    memmove(convex->labels + flattest, convex->labels + flattest + 1, after * sizeof(int));
}

static void append_corner(Convex *convex, PointXZ corner, int label) {
    if (convex->count == MAX_CONVEX_SIDES) {
        drop_flattest_corner(convex);
    }
    convex->corners[convex->count] = corner;
    convex->labels[convex->count++] = label;
}

void convex_cut(Convex *convex, Plane keep, int label) {
    double inside[MAX_CONVEX_SIDES];
    bool untouched = convex->count >= 3;
    for (int i = 0; i < convex->count; i++) {
        double distance = plane_at(keep, convex->corners[i]);
        inside[i] = fabs(distance) > ON_LINE ? distance : 0;
        untouched &= distance > ON_LINE;
    }
    if (untouched) {
        return;
    }
    Convex given;
    convex_copy(&given, convex);
    ClippedCorner kept[2 * MAX_CONVEX_SIDES];
    size_t count = clip_polygon(inside, (size_t)given.count, kept);
    convex->count = 0;
    for (const ClippedCorner *at = kept; count >= 3 && at < kept + count; at++) {
        PointXZ from = given.corners[at->from], to = given.corners[at->to];
        bool leaves = inside[at->to] < 0 && (at->share > 0 || inside[at->from] == 0);
        append_corner(convex, xz_step(from, xz_sub(to, from), at->share),
                      leaves ? label : given.labels[at->from]);
    }
}

double convex_area(const Convex *convex) {
    double area = 0;
    for (int i = 2; i < convex->count; i++) {
        area += triangle_area(convex->corners[0], convex->corners[i - 1], convex->corners[i]);
    }
    return area;
}

bool convex_contains(const Convex *convex, PointXZ point) {
    for (int i = 0; i < convex->count; i++) {
        if (triangle_area(convex->corners[i], convex_side_end(convex, i), point) < 0) {
            return false;
        }
    }
    return convex->count > 0;
}

bool convex_meets(const Convex *convex, PointXZ from, PointXZ to, double margin) {
    // Most segments lie wholly beyond one side, and that takes no square root to see.
    for (int i = 0, before = convex->count - 1; i < convex->count; before = i++) {
        PointXZ a = convex->corners[before], b = convex->corners[i];
        if (triangle_area(a, b, from) <= 0 && triangle_area(a, b, to) <= 0) {
            return false;
        }
    }
    double shares[2] = {0, 1};
    for (int i = 0; i < convex->count && shares[0] < shares[1]; i++) {
        Plane side = convex_side(convex, i);
        keep_between(plane_at(side, from) - margin, plane_at(side, to) - margin, DBL_MIN, INFINITY,
                     shares);
    }
    return convex->count > 0 && shares[0] < shares[1];
}

double convex_reach(const Convex *convex, Plane plane) {
    double reach = -INFINITY;
    for (int i = 0; i < convex->count; i++) {
        reach = max_real(reach, plane_at(plane, convex->corners[i]));
    }
    return reach;
}

int convex_base(const Convex *convex) {
    int base = 0;
    double least = INFINITY;
    for (int i = 0; i < convex->count; i++) {
        double reach = convex_reach(convex, convex_side(convex, i));
        if (reach < least) {
            least = reach;
            base = i;
        }
    }
    return base;
}
