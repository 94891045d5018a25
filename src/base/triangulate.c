// Holes are first joined to the outer ring, which leaves one ring that touches itself. Corners that
// hold nothing else of it (ears) are then cut off until none is left.
#include "base/triangulate.h"

#include "base/numbers.h"

typedef struct RingNode {
    struct RingNode *previous, *next; // NULL once it is cut off
    PointCm at;
    uint32_t index;
    uint32_t refused_by; // the last hole that could not be bridged to it
} RingNode;

typedef struct EarClipper {
    RingNode *spare;
    RingNode **dents; // the corners that are not convex, by x: only they can lie in an ear
    size_t dent_count;
} EarClipper;

static int64_t bend(const RingNode *node) {
    return orientation(node->previous->at, node->at, node->next->at);
}

static void link_nodes(RingNode *from, RingNode *to) {
    from->next = to;
    to->previous = from;
}

static RingNode *insert_after(EarClipper *clipper, RingNode *before, PointCm at, uint32_t index) {
    RingNode *node = clipper->spare++;
    *node = (RingNode){node, node, at, index, 0};
    if (before) {
        link_nodes(node, before->next);
        link_nodes(before, node);
    }
    return node;
}

// Returns the ring's node of greatest x, or NULL if it has no area.
static RingNode *read_ring(EarClipper *clipper, const Polygon *polygon, uint32_t ring) {
    RingNode *last = NULL, *rightmost = NULL;
    for (uint32_t i = ring_start(polygon, ring); i < polygon->ring_ends[ring]; i++) {
        if (!points_equal(polygon->points[i], polygon->points[polygon_next(polygon, i)])) {
            last = insert_after(clipper, last, polygon->points[i], i);
            rightmost = !rightmost || last->at.x > rightmost->at.x ? last : rightmost;
        }
    }
    return last && last->next != last->previous ? rightmost : NULL;
}

// Whether a line from the corner to the point starts inside.
static bool opens_towards(const RingNode *node, PointCm point) {
    bool before = orientation(node->previous->at, node->at, point) > 0;
    bool after = orientation(node->at, node->next->at, point) > 0;
    return bend(node) > 0 ? before && after : before || after;
}

static bool strictly_between(PointCm a, PointCm b, PointCm point) {
    int64_t along = (int64_t)(point.x - a.x) * (point.x - b.x);
    return along + (int64_t)(point.z - a.z) * (point.z - b.z) < 0 && orientation(a, b, point) == 0;
}

static bool on_both_sides(PointCm a, PointCm b, PointCm c, PointCm d) {
    int64_t first = orientation(a, b, c), second = orientation(a, b, d);
    return (first > 0 && second < 0) || (first < 0 && second > 0);
}

static bool ring_blocks(const RingNode *ring, PointCm from, PointCm to) {
    const RingNode *node = ring;
    do {
        if (strictly_between(from, to, node->at) ||
            (on_both_sides(from, to, node->at, node->next->at) &&
             on_both_sides(node->at, node->next->at, from, to))) {
            return true;
        }
        node = node->next;
    } while (node != ring);
    return false;
}

// Makes one ring of two that have these nodes in the same place.
static void cross_over(RingNode *a, RingNode *b) {
    RingNode *after_a = a->next;
    link_nodes(a, b->next);
    link_nodes(b, after_a);
}

// Joins them where a corner of one lies on the other, if one does.
static bool join_at_touch(EarClipper *clipper, RingNode *corners, RingNode *edges) {
    RingNode *corner = corners;
    do {
        RingNode *edge = edges;
        do {
            if (strictly_between(edge->at, edge->next->at, corner->at) &&
                orientation(edge->at, edge->next->at, corner->next->at) > 0) {
                cross_over(insert_after(clipper, edge, corner->at, corner->index), corner);
                return true;
            }
            if (points_equal(edge->at, corner->at) && opens_towards(edge, corner->next->at)) {
                cross_over(edge, corner);
                return true;
            }
            edge = edge->next;
        } while (edge != edges);
        corner = corner->next;
    } while (corner != corners);
    return false;
}

// Holes come by falling x, so none that is still to come lies to the right of this one.
static RingNode *nearest_to_the_right(RingNode *ring, const RingNode *hole, uint32_t number) {
    RingNode *node = ring, *nearest = NULL;
    int64_t least = INT64_MAX;
    do {
        int64_t dx = node->at.x - hole->at.x, dz = node->at.z - hole->at.z;
        if (dx > 0 && dx * dx + dz * dz < least && node->refused_by != number &&
            opens_towards(node, hole->at)) {
            least = dx * dx + dz * dz;
            nearest = node;
        }
        node = node->next;
    } while (node != ring);
    return nearest;
}

static void join_hole(EarClipper *clipper, RingNode *ring, RingNode *hole, uint32_t number) {
    if (join_at_touch(clipper, hole, ring) || join_at_touch(clipper, ring, hole)) {
        return;
    }
    for (RingNode *end; (end = nearest_to_the_right(ring, hole, number));) {
        if (!ring_blocks(ring, hole->at, end->at)) {
            RingNode *tip = insert_after(clipper, end, hole->at, hole->index);
            insert_after(clipper, tip, end->at, end->index);
            cross_over(tip, hole);
            return;
        }
        end->refused_by = number;
    }
}

static int compare_x(const void *left, const void *right) {
    const RingNode *a = *(RingNode *const *)left, *b = *(RingNode *const *)right;
    return a->at.x != b->at.x ? (a->at.x > b->at.x) - (a->at.x < b->at.x) : (a > b) - (a < b);
}

static void find_dents(EarClipper *clipper, RingNode *ring) {
    clipper->dent_count = 0;
    RingNode *node = ring;
    do {
        if (bend(node) <= 0) {
            clipper->dents[clipper->dent_count++] = node;
        }
        node = node->next;
    } while (node != ring);
    qsort(clipper->dents, clipper->dent_count, sizeof *clipper->dents, compare_x);
}

static size_t first_dent_from(const EarClipper *clipper, int x) {
    size_t low = 0, high = clipper->dent_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (clipper->dents[middle]->at.x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Other corners may be up to `slack` inside its edges: -1 keeps them off the edges too.
static bool is_ear(const EarClipper *clipper, const RingNode *node, int64_t slack) {
    PointCm a = node->previous->at, b = node->at, c = node->next->at;
    if (orientation(a, b, c) <= 0) {
        return false;
    }
    int right = max_int(a.x, max_int(b.x, c.x));
    for (size_t i = first_dent_from(clipper, min_int(a.x, min_int(b.x, c.x)));
         i < clipper->dent_count && clipper->dents[i]->at.x <= right; i++) {
        const RingNode *dent = clipper->dents[i];
        PointCm at = dent->at;
        if (dent->next && orientation(c, a, at) > slack && orientation(a, b, at) > slack &&
            orientation(b, c, at) > slack && !points_equal(at, a) && !points_equal(at, b) &&
            !points_equal(at, c)) {
            return false;
        }
    }
    return true;
}

// A corner where the ring turns right round, as it does once both sides of a bridge are cut off.
static bool is_spike(const RingNode *node) {
    return bend(node) == 0 && !strictly_between(node->previous->at, node->next->at, node->at);
}

// Each round without an ear asks less of the next, which only rings that cross come to.
static void clip_ears(EarClipper *clipper, RingNode *node, IndexList *triangles) {
    static const int64_t SLACKS[] = {-1, -1, 0, INT64_MAX};
    size_t round = 0;
    find_dents(clipper, node);
    for (RingNode *stop = node; node->next != node->previous && round < COUNT_OF(SLACKS);) {
        bool spike = is_spike(node);
        if (!spike && !is_ear(clipper, node, SLACKS[round])) {
            node = node->next;
            if (node == stop) {
                round++;
                find_dents(clipper, node);
            }
            continue;
        }
        RingNode *before = node->previous, *after = node->next;
        if (!spike) {
            triangles->items[triangles->count++] = before->index;
            triangles->items[triangles->count++] = node->index;
            triangles->items[triangles->count++] = after->index;
        }
        link_nodes(before, after);
        node->previous = node->next = NULL;
        round = 0;
        // Skipping a corner avoids fans of slivers.
        stop = node = is_spike(before) ? before : is_spike(after) ? after : after->next;
        if (spike) {
            find_dents(clipper, node);
        }
    }
}

bool triangulate(const Polygon *polygon, IndexList *triangles) {
    size_t most = polygon_point_count(polygon) + 2 * (size_t)polygon->ring_count;
    if (most == 0) {
        return true;
    }
    RingNode *nodes = malloc(most * sizeof *nodes);
    RingNode **sorted = malloc(most * sizeof *sorted);
    bool ok = nodes && sorted && array_reserve(triangles, 3 * most);
    EarClipper clipper = {.spare = nodes, .dents = sorted};
    RingNode *outer = ok ? read_ring(&clipper, polygon, 0) : NULL;
    if (outer) {
        uint32_t holes = 0;
        for (uint32_t ring = 1; ring < polygon->ring_count; ring++) {
            sorted[holes] = read_ring(&clipper, polygon, ring);
            holes += sorted[holes] != NULL;
        }
        qsort(sorted, holes, sizeof *sorted, compare_x);
        for (; holes > 0; holes--) {
            join_hole(&clipper, outer, sorted[holes - 1], holes);
        }
        clip_ears(&clipper, outer, triangles);
    }
    free(nodes);
    free(sorted);
    return ok;
}
