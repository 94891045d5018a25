// A wing grows from a seed. Every edge that faces the seed and reaches into the wing cuts it along
// its own line, nearest first. What is left is convex, and no ray from the seed leaves the polygon
// within it.
#include "building/wings.h"

#include "base/array.h"
#include "base/numbers.h"

#include <assert.h>

// An edge that reaches no further in than this lies along the wing's side, but for rounding.
static const double GRAZE_CM = 0.25;
static const double SEED_DEPTH_CM = 8;

typedef struct RankedEdge {
    double rank;
    uint32_t edge;
} RankedEdge;

static int compare_ranks(const void *left, const void *right) {
    const RankedEdge *a = left, *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank)
                              : (a->edge > b->edge) - (a->edge < b->edge);
}

static PointXZ edge_start(const Polygon *polygon, uint32_t edge) {
    return xz_of(polygon->points[edge]);
}

static PointXZ edge_end(const Polygon *polygon, uint32_t edge) {
    return xz_of(polygon->points[polygon_next(polygon, edge)]);
}

void polygon_extent(const Polygon *polygon, PointXZ *low, PointXZ *high) {
    *low = *high = xz_of(polygon->points[0]);
    for (uint32_t i = 1; i < polygon_point_count(polygon); i++) {
        *low = xz_min(*low, xz_of(polygon->points[i]));
        *high = xz_max(*high, xz_of(polygon->points[i]));
    }
}

static void cut_along(Convex *wing, const Polygon *polygon, uint32_t edge) {
    convex_cut(wing, plane_inside(edge_start(polygon, edge), edge_end(polygon, edge)), (int)edge);
}

static bool intrudes(const Convex *wing, const Polygon *polygon, uint32_t edge) {
    return convex_meets(wing, edge_start(polygon, edge), edge_end(polygon, edge), GRAZE_CM);
}

static double area_after_cut(const Convex *wing, const Polygon *polygon, uint32_t edge) {
    Convex rest = *wing;
    cut_along(&rest, polygon, edge);
    return convex_area(&rest);
}

static void grow_wing(const Polygon *polygon, PointXZ seed, Convex *wing) {
    RankedEdge facing[MAX_FOOTPRINT_POINTS];
    size_t count = 0;
    for (uint32_t edge = 0; edge < polygon_point_count(polygon); edge++) {
        PointXZ from = edge_start(polygon, edge), to = edge_end(polygon, edge);
        if (xz_dot(xz_left(xz_sub(to, from)), xz_sub(seed, from)) > 0) {
            PointXZ gap = xz_sub(nearest_on_segment(from, to, seed), seed);
            facing[count++] = (RankedEdge){xz_dot(gap, gap), edge};
        }
    }
    qsort(facing, count, sizeof *facing, compare_ranks);
    PointXZ low, high;
    polygon_extent(polygon, &low, &high);
    convex_rectangle(wing, (PointXZ){low.x - 1, low.z - 1}, (PointXZ){high.x + 1, high.z + 1},
                     NO_EDGE);
    for (size_t i = 0; i < count; i++) {
        uint32_t edge = facing[i].edge;
        if (!intrudes(wing, polygon, edge)) {
            continue;
        }
        // Either edge of a corner that juts in can keep it out, so the one that costs less goes
        // first.
        if (i + 1 < count && facing[i + 1].rank == facing[i].rank &&
            intrudes(wing, polygon, facing[i + 1].edge) &&
            area_after_cut(wing, polygon, facing[i + 1].edge) >
                area_after_cut(wing, polygon, edge)) {
            cut_along(wing, polygon, facing[i + 1].edge);
        }
        if (intrudes(wing, polygon, edge)) {
            cut_along(wing, polygon, edge);
        }
    }
}

// Most footprints are their own only wing. Up to four left turns cannot wind round twice.
static bool take_whole(const Polygon *polygon, Convex *wing) {
    int count = (int)polygon_point_count(polygon);
    if (polygon->ring_count > 1 || count > 4) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const PointCm *points = polygon->points;
        if (orientation(points[i], points[(i + 1) % count], points[(i + 2) % count]) <= 0) {
            return false;
        }
        wing->corners[i] = xz_of(points[i]);
        wing->labels[i] = i;
    }
    wing->count = count;
    return true;
}

static bool is_covered(const Wings *wings, PointXZ point) {
    for (int i = 0; i < wings->count; i++) {
        if (convex_contains(&wings->items[i], point)) {
            return true;
        }
    }
    return false;
}

static void insert_by_area(Wings *wings, const Convex *wing) {
    double area = convex_area(wing);
    int place = wings->count++;
    for (; place > 0 && convex_area(&wings->items[place - 1]) < area; place--) {
        wings->items[place] = wings->items[place - 1];
    }
    wings->items[place] = *wing;
}

void find_wings(const Polygon *polygon, int most, Wings *wings) {
    static const double SEED_SHARES[] = {0.5, 0.04, 0.96};
    uint32_t count = polygon_point_count(polygon);
    assert(3 <= count && count <= MAX_FOOTPRINT_POINTS && 1 <= most && most <= MAX_WINGS);
    wings->count = take_whole(polygon, &wings->items[0]);
    if (wings->count == 1) {
        return;
    }
    RankedEdge longest[MAX_FOOTPRINT_POINTS];
    for (uint32_t edge = 0; edge < count; edge++) {
        PointXZ step = xz_sub(edge_end(polygon, edge), edge_start(polygon, edge));
        longest[edge] = (RankedEdge){-xz_dot(step, step), edge};
    }
    qsort(longest, count, sizeof *longest, compare_ranks);
    int tries = 2 * most; // rings that cross can leave every seed outside its own wing
    for (size_t pass = 0; pass < COUNT_OF(SEED_SHARES); pass++) {
        for (uint32_t i = 0; i < count && wings->count < most && tries > 0; i++) {
            PointXZ from = edge_start(polygon, longest[i].edge);
            PointXZ step = xz_sub(edge_end(polygon, longest[i].edge), from);
            PointXZ seed = xz_step(xz_step(from, step, SEED_SHARES[pass]), xz_left(xz_unit(step)),
                                   SEED_DEPTH_CM);
            if (!is_covered(wings, seed) && polygon_contains(polygon, seed.x, seed.z)) {
                Convex wing;
                grow_wing(polygon, seed, &wing);
                tries--;
                if (convex_contains(&wing, seed)) {
                    insert_by_area(wings, &wing);
                }
            }
        }
    }
}
