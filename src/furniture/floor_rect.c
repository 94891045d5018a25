// The simple point test of digital topology, made exact. A body goes once round the new rectangle.
// If it is stopped along one stretch at most, any way that led across can go round instead.
#include "furniture/floor_rect.h"

enum { MOST_STRETCHES = 64 };

// Of the way round, on which each side counts 1. It is empty unless from < to.
typedef struct RingStretch {
    double from, to;
} RingStretch;

static RingStretch joined(RingStretch a, RingStretch b) {
    return b.from >= b.to ? a : (RingStretch){min_real(a.from, b.from), max_real(a.to, b.to)};
}

static RingStretch within_box(PointXZ from, PointXZ to, double x, double z) {
    double shares[2] = {0, 1};
    keep_between(from.x, to.x, -x, x, shares);
    keep_between(from.z, to.z, -z, z, shares);
    return (RingStretch){shares[0], shares[1]};
}

static RingStretch within_circle(PointXZ from, PointXZ to, PointXZ centre, double radius) {
    PointXZ way = xz_sub(to, from), offset = xz_sub(centre, from);
    double square = xz_dot(way, way), nearest = xz_dot(offset, way) / square;
    double half = nearest * nearest + (radius * radius - xz_dot(offset, offset)) / square;
    half = sqrt(max_real(half, 0));
    return (RingStretch){max_real(nearest - half, 0), min_real(nearest + half, 1)};
}

// A rectangle grown by a radius is two boxes and four circles, and convex.
static RingStretch stopped_by(const FloorRect *rect, double radius, PointXZ from, PointXZ to) {
    RingStretch all = {INFINITY, -INFINITY};
    double x = rect->half_width, z = rect->half_depth;
    from = floor_rect_own(rect, from);
    to = floor_rect_own(rect, to);
    RingStretch bounds = within_box(from, to, x + radius, z + radius);
    if (bounds.from >= bounds.to) {
        return all;
    }
    all = joined(joined(all, within_box(from, to, x + radius, z)),
                 within_box(from, to, x, z + radius));
    for (int i = 0; i < 4; i++) {
        all =
            joined(all, within_circle(from, to, (PointXZ){i % 2 ? x : -x, i / 2 ? z : -z}, radius));
    }
    return all;
}

// They are sorted by their starts. The first and the last gap are one, as the way is a ring.
static int count_gaps(const RingStretch *stretches, int count) {
    int gaps = 0;
    double reached = 0;
    for (int i = 0; i < count; i++) {
        gaps += i > 0 && stretches[i].from > reached;
        reached = max_real(reached, stretches[i].to);
    }
    return gaps + (count == 0 || stretches[0].from > 0 || reached < 4);
}

bool floor_rect_leaves_ways(const FloorRect *added, const FloorRect *others, size_t count,
                            double radius) {
    double x = added->half_width + radius, z = added->half_depth + radius;
    const PointXZ corners[] = {floor_rect_point(added, -x, -z), floor_rect_point(added, x, -z),
                               floor_rect_point(added, x, z), floor_rect_point(added, -x, z)};
    RingStretch stretches[MOST_STRETCHES];
    int found = 0;
    for (int side = 0; side < 4; side++) {
        for (size_t i = 0; i < count; i++) {
            RingStretch stop =
                stopped_by(&others[i], radius, corners[side], corners[(side + 1) % 4]);
            if (stop.from >= stop.to) {
                continue;
            }
            if (found == MOST_STRETCHES) {
                return false;
            }
            int at = found++;
            for (; at > 0 && stretches[at - 1].from > side + stop.from; at--) {
                stretches[at] = stretches[at - 1];
            }
            stretches[at] = (RingStretch){side + stop.from, side + stop.to};
        }
    }
    return count_gaps(stretches, found) == 1;
}
