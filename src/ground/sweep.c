// A line sweeps from north to south. It stops at every corner and crossing, finds the borders that
// lie ahead of it, and makes a corner wherever those differ from the ones behind.
#include "ground/sweep.h"

#include "base/convex.h"

// Places along the line that are this near are one place, and slopes this near are parallel.
static const double SAME_PLACE = 1e-3, SAME_SLOPE = 1e-8;

typedef struct SweptEdge {
    double x, slope; // where it meets the line, and how that moves with z
    PointXZ start, end;
    int layer, winding;
} SweptEdge;

// The corners of a region that the line has passed and that still lack triangles to the south,
// linked from west to east. They hang down towards the latest.
typedef struct FrontCorner {
    PointXZ at;
    uint32_t beside[2]; // 0 for none
} FrontCorner;

enum { WEST, EAST };

typedef struct Front {
    uint32_t region, ends[2], latest;
} Front;

// An edge between two regions, with the front to its east.
typedef struct SweptBorder {
    const SweptEdge *edge;
    PointXZ from;
    Front front;
} SweptBorder;

typedef ARRAY(SweptBorder) SweptBorders;

typedef struct LayerSweep {
    const SweepSink *sink;
    ARRAY(SweptEdge) edges;    // by their starts
    ARRAY(SweptEdge *) active; // from west to east
    SweptBorders behind, ahead;
    ARRAY(FrontCorner) corners;
} LayerSweep;

// There is room for it.
static uint32_t new_corner(LayerSweep *sweep, PointXZ at) {
    sweep->corners.items[sweep->corners.count] = (FrontCorner){at, {0, 0}};
    return (uint32_t)sweep->corners.count++;
}

static void link_corners(LayerSweep *sweep, uint32_t inner, uint32_t outer, int side) {
    sweep->corners.items[inner].beside[side] = outer;
    sweep->corners.items[outer].beside[!side] = inner;
}

static Front start_front(LayerSweep *sweep, uint32_t region, PointXZ at) {
    uint32_t corner = new_corner(sweep, at);
    return (Front){region, {corner, corner}, corner};
}

// Adds a corner at one end, and cuts off the triangles that it can see. That is all as far as the
// latest corner, or all of them if it `closes` the region.
static void extend_front(LayerSweep *sweep, Front *front, int side, PointXZ at, bool closes) {
    if (!(front->region & FILLED)) {
        return;
    }
    const FrontCorner *corners = sweep->corners.items;
    uint32_t end = front->ends[side];
    bool sure = true;
    for (uint32_t inner; (inner = corners[end].beside[!side]); end = inner) {
        PointXZ west = corners[side == EAST ? inner : end].at;
        PointXZ east = corners[side == EAST ? end : inner].at, base = xz_sub(east, west);
        sure &= closes || end != front->latest;
        if (!sure && xz_dot(xz_left(xz_sub(at, west)), base) <= SAME_PLACE &&
            xz_dot(base, base) > SAME_PLACE) {
            break;
        }
        sweep->sink->triangle(sweep->sink->context, front->region, (PointXZ[]){west, at, east});
    }
    front->latest = front->ends[side] = new_corner(sweep, at);
    link_corners(sweep, end, front->latest, side);
}

// Parts a front at its latest corner, which every later one can see, and returns the eastern part.
static Front split_front(LayerSweep *sweep, Front *front) {
    if (!(front->region & FILLED)) {
        return *front;
    }
    FrontCorner *latest = &sweep->corners.items[front->latest];
    Front east = start_front(sweep, front->region, latest->at);
    if (latest->beside[EAST]) {
        link_corners(sweep, east.latest, latest->beside[EAST], EAST);
        east.ends[EAST] = front->ends[EAST];
    }
    latest->beside[EAST] = 0;
    front->ends[EAST] = front->latest;
    return east;
}

// Both have just been extended to one place.
static void merge_fronts(LayerSweep *sweep, Front *west, const Front *east) {
    if (west->region & FILLED) {
        link_corners(sweep, west->latest, sweep->corners.items[east->latest].beside[EAST], EAST);
        west->ends[EAST] = east->ends[EAST];
    }
}

// How far a pass along the line has come. A border that runs along the line parts the region behind
// from the one ahead; otherwise both have the front that `ahead` points to.
typedef struct LinePass {
    const SweptBorder *ending; // the next of those behind
    SweptBorder *starting;     // and of those ahead
    Front *ahead, behind;
    bool parted;
    PointXZ last;
} LinePass;

// Ends some borders at a place, and starts others there.
static void make_corner(LayerSweep *sweep, LinePass *pass, PointXZ at, size_t ended,
                        size_t started) {
    const SweepSink *sink = sweep->sink;
    Front *west = pass->ahead;
    Front east = pass->parted ? pass->behind : ended == 0 ? split_front(sweep, west) : *west;
    if (pass->parted) {
        sink->border(sink->context, pass->last, at, east.region, west->region);
    }
    extend_front(sweep, west, EAST, at, false);
    for (size_t i = 0; i < ended; i++, pass->ending++) {
        sink->border(sink->context, pass->ending->from, at, pass->ending->front.region,
                     east.region);
        if (i > 0 || pass->parted) {
            extend_front(sweep, &east, EAST, at, true);
        }
        east = pass->ending->front;
    }
    extend_front(sweep, &east, WEST, at, false);
    for (size_t i = 0; i < started; i++, pass->starting++) {
        pass->starting->from = at;
        pass->ahead = &pass->starting->front;
        *pass->ahead = start_front(sweep, pass->ahead->region, at);
    }
    pass->parted = pass->ahead->region != east.region;
    pass->behind = east;
    pass->last = at;
    if (!pass->parted && started > 0) {
        *pass->ahead = east;
    } else if (!pass->parted) {
        merge_fronts(sweep, west, &east);
    }
}

static bool are_parallel(const SweptEdge *a, const SweptEdge *b) {
    return fabs(a->slope - b->slope) <= SAME_SLOPE * (1 + fabs(a->slope));
}

static size_t borders_at(const SweptBorder *first, const SweptBorder *end, double x) {
    const SweptBorder *next = first;
    while (next < end && next->edge->x <= x + 2 * SAME_PLACE) {
        next++;
    }
    return (size_t)(next - first);
}

static void cross_line(LayerSweep *sweep, double z) {
    Front outside = {.region = NO_REGION};
    LinePass pass = {sweep->behind.items, sweep->ahead.items, .ahead = &outside};
    const SweptBorder *behind_end = pass.ending + sweep->behind.count;
    const SweptBorder *ahead_end = pass.starting + sweep->ahead.count;
    while (pass.ending < behind_end || pass.starting < ahead_end) {
        double x = min_real(pass.ending < behind_end ? pass.ending->edge->x : INFINITY,
                            pass.starting < ahead_end ? pass.starting->edge->x : INFINITY);
        size_t ended = borders_at(pass.ending, behind_end, x);
        size_t started = borders_at(pass.starting, ahead_end, x);
        if (ended == 1 && started == 1 && !pass.parted &&
            pass.ending->front.region == pass.starting->front.region &&
            are_parallel(pass.ending->edge, pass.starting->edge)) {
            pass.starting->from = pass.ending->from;
            pass.starting->front = pass.ending++->front;
            pass.ahead = &pass.starting++->front;
        } else {
            make_corner(sweep, &pass, (PointXZ){x, z}, ended, started);
        }
    }
}

static bool lies_east_of(const SweptEdge *a, const SweptEdge *b) {
    return fabs(a->x - b->x) > SAME_PLACE ? a->x > b->x : a->slope > b->slope;
}

// An insertion sort, as few edges change places at a stop.
static void keep_active(LayerSweep *sweep, SweptEdge *edge) {
    size_t place = sweep->active.count++;
    for (; place > 0 && lies_east_of(sweep->active.items[place - 1], edge); place--) {
        sweep->active.items[place] = sweep->active.items[place - 1];
    }
    sweep->active.items[place] = edge;
}

static void move_line(LayerSweep *sweep, double z) {
    size_t count = sweep->active.count;
    sweep->active.count = 0;
    for (size_t i = 0; i < count; i++) {
        SweptEdge *edge = sweep->active.items[i];
        edge->x = edge->start.x + (z - edge->start.z) * edge->slope;
        if (edge->end.z > z) {
            keep_active(sweep, edge);
        }
    }
}

// Returns where the line must stop next, as far as the active edges tell.
static double find_borders(LayerSweep *sweep, double z) {
    int windings[32] = {0};
    uint32_t layers = 0, named = 0, region = NO_REGION;
    double stop = INFINITY;
    sweep->ahead.count = 0;
    for (size_t i = 0; i < sweep->active.count; i++) {
        const SweptEdge *edge = sweep->active.items[i];
        const SweptEdge *next = i + 1 < sweep->active.count ? sweep->active.items[i + 1] : NULL;
        windings[edge->layer] += edge->winding;
        layers = (layers & ~(1U << edge->layer)) | (uint32_t)(windings[edge->layer] > 0)
                                                       << edge->layer;
        stop = min_real(stop, edge->end.z);
        double gap = next ? next->x - edge->x : 0, closing = next ? edge->slope - next->slope : 0;
        if (closing > 0 && gap < closing * (stop - z)) {
            stop = max_real(z + gap / closing, nextafter(z, INFINITY));
        }
        if (layers == named || (next && gap <= SAME_PLACE && are_parallel(edge, next))) {
            continue;
        }
        named = layers;
        uint32_t beyond = sweep->sink->region(sweep->sink->context, layers);
        if (beyond != region) {
            region = beyond;
            sweep->ahead.items[sweep->ahead.count++] = (SweptBorder){edge, .front.region = region};
        }
    }
    return stop;
}

static int by_start(const void *first, const void *second) {
    const SweptEdge *a = first, *b = second;
    return (a->start.z > b->start.z) - (a->start.z < b->start.z);
}

// Level edges change no winding along the line.
static bool add_edges(LayerSweep *sweep, const PointXZ *points, LayerRing ring) {
    if (!array_reserve(&sweep->edges, ring.count)) {
        return false;
    }
    for (size_t i = 0, before = ring.count - 1; i < ring.count; before = i++) {
        PointXZ a = points[ring.first + before], b = points[ring.first + i];
        if (a.z != b.z) {
            bool south = a.z < b.z;
            sweep->edges.items[sweep->edges.count++] =
                (SweptEdge){south ? a.x : b.x, (b.x - a.x) / (b.z - a.z),
                            south ? a : b,     south ? b : a,
                            ring.layer,        south ? 1 : -1};
        }
    }
    return true;
}

static bool sweep_edges(LayerSweep *sweep) {
    enum { CORNERS_A_BORDER = 4 };
    SweptEdge *next = sweep->edges.items, *end = next + sweep->edges.count;
    qsort(next, sweep->edges.count, sizeof *next, by_start);
    if (!array_reserve(&sweep->active, sweep->edges.count) ||
        !array_reserve(&sweep->behind, sweep->edges.count) ||
        !array_reserve(&sweep->ahead, sweep->edges.count) ||
        !array_push(&sweep->corners, (FrontCorner){0})) {
        return false;
    }
    for (double z = next->start.z; z < INFINITY;) {
        move_line(sweep, z);
        for (; next < end && next->start.z <= z; next++) {
            keep_active(sweep, next);
        }
        double stop = find_borders(sweep, z);
        if (!array_reserve(&sweep->corners,
                           CORNERS_A_BORDER * (sweep->behind.count + sweep->ahead.count))) {
            return false;
        }
        cross_line(sweep, z);
        SweptBorders passed = sweep->behind;
        sweep->behind = sweep->ahead;
        sweep->ahead = passed;
        z = next < end ? min_real(stop, next->start.z) : stop;
    }
    return true;
}

bool sweep_rings(const PointXZ *points, const LayerRing *rings, size_t ring_count,
                 const SweepSink *sink) {
    LayerSweep sweep = {.sink = sink};
    bool swept = true;
    for (size_t i = 0; swept && i < ring_count; i++) {
        swept = add_edges(&sweep, points, rings[i]);
    }
    swept = swept && (sweep.edges.count == 0 || sweep_edges(&sweep));
    array_free(&sweep.edges);
    array_free(&sweep.active);
    array_free(&sweep.behind);
    array_free(&sweep.ahead);
    array_free(&sweep.corners);
    return swept;
}
