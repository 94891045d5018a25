#include "building/net.h"

#include "building/wings.h"
#include "kit/units.h"

static const double SNAP = 0.02;   // what comes this near to a corner meets it
static const double NARROWEST = 1; // between walls' lines, for a walker to pass

// As its distance along a line (x) and to the left of it (z).
static PointXZ beside_line(PointXZ origin, PointXZ along, PointXZ point) {
    PointXZ offset = xz_sub(point, origin);
    return (PointXZ){xz_dot(offset, along), xz_dot(offset, xz_left(along))};
}

bool strip_meets(const Strip *strip, PointXZ from, PointXZ to) {
    PointXZ a = beside_line(strip->origin, strip->along, from);
    PointXZ b = beside_line(strip->origin, strip->along, to);
    if (strip->first >= strip->last || max_real(a.x, b.x) <= strip->first ||
        min_real(a.x, b.x) >= strip->last || max_real(a.z, b.z) <= strip->right ||
        min_real(a.z, b.z) >= strip->left) {
        return false;
    }
    double shares[2] = {0, 1};
    keep_between(a.x, b.x, strip->first, strip->last, shares);
    keep_between(a.z, b.z, strip->right, strip->left, shares);
    return shares[0] < shares[1];
}

static bool sides_meet(const Strip *strip, const Strip *other) {
    const PointXZ corners[] = {strip_point(strip, strip->first, strip->right),
                               strip_point(strip, strip->last, strip->right),
                               strip_point(strip, strip->last, strip->left),
                               strip_point(strip, strip->first, strip->left)};
    bool meet = strip_meets(other, corners[0], corners[2]);
    for (int i = 0; i < 4; i++) {
        meet |= strip_meets(other, corners[i], corners[(i + 1) % 4]);
    }
    return meet;
}

bool strips_meet(const Strip *a, const Strip *b) {
    return sides_meet(a, b) || sides_meet(b, a);
}

static NetWall wall_between(PointXZ from, PointXZ to, int edge, int face) {
    return (NetWall){from,
                     to,
                     xz_unit(xz_sub(to, from)),
                     xz_length(xz_sub(to, from)),
                     (edge == NO_EDGE ? HALF_PARTITION_CM : WALL_CM) / 100.0,
                     .next = NO_WALL,
                     .twin = NO_WALL,
                     .face = face,
                     .edge = edge};
}

static void continue_ring(Net *net, size_t first, PointXZ from, PointXZ to, int edge) {
    NetWall wall = wall_between(from, to, edge, 0);
    wall.next = (int)first;
    net->faces = 1;
    if (wall.length == 0) {
        return;
    }
    if (!array_push(&net->walls, wall)) {
        net->out_of_memory = true;
    } else if (net->walls.count > first + 1) {
        net->walls.items[net->walls.count - 2].next = (int)net->walls.count - 1;
    }
}

void net_add_polygon(Net *net, const Polygon *polygon, PointXZ corner) {
    for (uint32_t ring = 0, i = 0; ring < polygon->ring_count; ring++) {
        for (size_t first = net->walls.count; i < polygon->ring_ends[ring]; i++) {
            PointXZ to = xz_of(polygon->points[polygon_next(polygon, i)]);
            continue_ring(net, first, xz_step(corner, xz_of(polygon->points[i]), 0.01),
                          xz_step(corner, to, 0.01), (int)i);
        }
    }
}

void net_add_ring(Net *net, const PointXZ *corners, int count) {
    size_t first = net->walls.count;
    for (int i = 0; i < count; i++) {
        continue_ring(net, first, corners[i], corners[(i + 1) % count], NO_EDGE);
    }
}

void net_clear(Net *net) {
    net->walls.count = net->near.count = 0;
    net->faces = 0;
}

void net_free(Net *net) {
    array_free(&net->walls);
    array_free(&net->near);
}

static bool may_come_within(const NetWall *wall, PointXZ point, double reach) {
    PointXZ at = beside_line(wall->from, wall->along, point);
    return fabs(at.z) < reach && at.x > -reach && at.x < wall->length + reach;
}

void net_focus(Net *net, int face, PointXZ centre, double reach) {
    net->near.count = 0;
    for (size_t i = 0; i < net->walls.count; i++) {
        if (net->walls.items[i].face == face &&
            may_come_within(&net->walls.items[i], centre, reach)) {
            net->out_of_memory |= !array_push(&net->near, (int)i);
        }
    }
}

bool net_meets(const Net *net, Strip strip, bool thick) {
    for (size_t i = 0; i < net->near.count; i++) {
        const NetWall *wall = &net->walls.items[net->near.items[i]];
        Strip grown = strip_grown(strip, thick ? wall->depth - 0.005 : 0);
        if (strip_meets(&grown, wall->from, wall->to)) {
            return true;
        }
    }
    return false;
}

static double snapped(const NetWall *wall, double along) {
    return along < SNAP ? 0 : along > wall->length - SNAP ? wall->length : along;
}

NetHit net_cast(const Net *net, PointXZ origin, PointXZ direction) {
    NetHit hit = {{NO_WALL, 0}, INFINITY};
    for (size_t i = 0; i < net->near.count; i++) {
        const NetWall *wall = &net->walls.items[net->near.items[i]];
        double closing = -xz_dot(direction, xz_left(wall->along));
        PointXZ at = beside_line(wall->from, wall->along, origin);
        if (closing < 0.01 || at.z < 0 || at.z >= hit.distance * closing) {
            continue;
        }
        double along = at.x + xz_dot(direction, wall->along) * at.z / closing;
        if (along > -SNAP && along < wall->length + SNAP) {
            hit = (NetHit){{net->near.items[i], snapped(wall, along)}, at.z / closing};
        }
    }
    return hit;
}

// The wall keeps its start, and a new one takes the rest. There must be room for it.
static int cut_wall(Net *net, int index, PointXZ point) {
    NetWall *wall = &net->walls.items[index], *rest = &net->walls.items[net->walls.count];
    *rest = *wall;
    rest->from = wall->to = point;
    wall->length = xz_length(xz_sub(point, wall->from));
    rest->length -= wall->length;
    return wall->next = (int)net->walls.count++;
}

// Returns the wall that starts at the point.
static int make_corner(Net *net, NetPoint at) {
    NetWall *walls = net->walls.items;
    if (at.along <= 0 || at.along >= walls[at.wall].length) {
        return at.along <= 0 ? at.wall : walls[at.wall].next;
    }
    PointXZ point = net_point(net, at);
    int twin = walls[at.wall].twin, rest = cut_wall(net, at.wall, point);
    if (twin != NO_WALL) {
        walls[at.wall].twin = cut_wall(net, twin, point);
        walls[twin].twin = rest;
    }
    return rest;
}

static int wall_before(const Net *net, int wall) {
    int before = wall;
    while (net->walls.items[before].next != wall) {
        before = net->walls.items[before].next;
    }
    return before;
}

static bool wall_crosses_ray(const NetWall *wall, PointXZ point) {
    return edge_crosses_ray(wall->from.x - point.x, wall->from.z - point.z, wall->to.x - point.x,
                            wall->to.z - point.z);
}

static double area_under(const NetWall *wall) {
    return xz_dot(xz_left(wall->from), wall->to) / 2;
}

// Negative for a hole, and for a ring that the other wall is in too.
static double enclosed_area(const Net *net, int first, int other) {
    const NetWall *walls = net->walls.items;
    double area = area_under(&walls[first]);
    for (int i = walls[first].next; i != first; i = walls[i].next) {
        area += i == other ? -INFINITY : area_under(&walls[i]);
    }
    return area;
}

static bool ring_contains(const Net *net, int first, PointXZ point) {
    bool inside = wall_crosses_ray(&net->walls.items[first], point);
    for (int i = net->walls.items[first].next; i != first; i = net->walls.items[i].next) {
        inside ^= wall_crosses_ray(&net->walls.items[i], point);
    }
    return inside;
}

static void give_ring(Net *net, int first, int face) {
    for (int i = first; net->walls.items[i].face != face; i = net->walls.items[i].next) {
        net->walls.items[i].face = face;
    }
}

// Both rings are in `face` so far. Any courtyard goes with the one that it lies in.
static int make_face(Net *net, int first, int other, int face) {
    enum { SET_ASIDE = -1 };
    int made = net->faces++;
    give_ring(net, first, made);
    give_ring(net, other, SET_ASIDE);
    for (size_t i = 0; i < net->walls.count; i++) {
        const NetWall *wall = &net->walls.items[i];
        if (wall->face == face) {
            PointXZ middle = xz_step(wall->from, wall->along, wall->length / 2);
            give_ring(net, (int)i, ring_contains(net, first, middle) ? made : SET_ASIDE);
        }
    }
    for (size_t i = 0; i < net->walls.count; i++) {
        NetWall *wall = &net->walls.items[i];
        wall->face = wall->face == SET_ASIDE ? face : wall->face;
    }
    return made;
}

// After a ring has been parted between these two walls. See net_split.
static int part_face(Net *net, int left, int right, bool leftwards) {
    double left_area = enclosed_area(net, left, right),
           right_area = enclosed_area(net, right, left);
    int face = net->walls.items[left].face;
    if (right_area > 0 && (left_area <= 0 || (!leftwards && right_area < left_area))) {
        return make_face(net, right, left, face);
    }
    return left_area > 0 ? make_face(net, left, right, face) : -1;
}

int net_split(Net *net, const Partition *partition, bool leftwards) {
    enum { MOST_NEW_WALLS = 10 };
    if (!array_reserve(&net->walls, MOST_NEW_WALLS)) {
        net->out_of_memory = true;
        return -1;
    }
    // Where both ends lie on one wall, the first is further along it, and so leaves the other be.
    NetWall *walls = net->walls.items;
    int face = walls[partition->from.wall].face, count = partition->bend_count + 1;
    int after_start = make_corner(net, partition->from),
        after_end = make_corner(net, partition->to);
    int before_start = wall_before(net, after_start), before_end = wall_before(net, after_end);
    int first = (int)net->walls.count;
    for (int i = 0, wall = first; i < count; i++, wall += 2) {
        PointXZ from = i == 0 ? walls[after_start].from : partition->bends[i - 1];
        PointXZ to = i + 1 == count ? walls[after_end].from : partition->bends[i];
        walls[wall] = wall_between(from, to, NO_EDGE, face);
        walls[wall + 1] = wall_between(to, from, NO_EDGE, face);
        walls[wall].twin = wall + 1;
        walls[wall + 1].twin = wall;
        walls[wall].next = i + 1 == count ? after_end : wall + 2;
        walls[wall + 1].next = i == 0 ? after_start : wall - 1;
    }
    net->walls.count += 2 * (size_t)count;
    walls[before_start].next = first;
    walls[before_end].next = first + 2 * count - 1;
    return part_face(net, first, first + 1, leftwards);
}

// Whether one place follows another within a distance along their ring.
static bool follows_within(const Net *net, NetPoint from, NetPoint to, double distance) {
    double gone = -from.along;
    for (int i = from.wall; gone <= distance; i = net->walls.items[i].next) {
        if (i == to.wall && gone + to.along >= 0) {
            return gone + to.along <= distance;
        }
        gone += net->walls.items[i].length;
    }
    return false;
}

// A neck is a short way across where the way round is long.
static void seal_neck_at(Net *net, const Polygon *polygon, int index) {
    static const double DETOUR = 3;
    NetPoint corner = {index, 0}, best = {NO_WALL, 0};
    PointXZ from = net->walls.items[index].from;
    double least = NARROWEST;
    net_focus(net, net->walls.items[index].face, from, NARROWEST);
    for (size_t i = 0; i < net->near.count; i++) {
        const NetWall *wall = &net->walls.items[net->near.items[i]];
        PointXZ seen = beside_line(wall->from, wall->along, from);
        NetPoint at = {net->near.items[i], snapped(wall, seen.x)};
        PointXZ across = xz_sub(net_point(net, at), from), middle = xz_step(from, across, 0.5);
        double width = xz_length(across);
        if (seen.z > 0 && width > SNAP && width < least && wall->edge != NO_EDGE &&
            !follows_within(net, corner, at, DETOUR * width) &&
            !follows_within(net, at, corner, DETOUR * width) &&
            !net_meets(net, (Strip){from, xz_unit(across), 0.005, width - 0.005, -1e-4, 1e-4},
                       false) &&
            polygon_contains(polygon, 100 * middle.x, 100 * middle.z)) {
            least = width;
            best = at;
        }
    }
    if (best.wall != NO_WALL) {
        net_split(net, &(Partition){best, corner, .bend_count = 0}, false);
    }
}

static bool leads_into_corner(const NetWall *before, const NetWall *after, PointXZ direction) {
    bool left_of_before = xz_dot(xz_left(before->along), direction) > 1e-9;
    bool left_of_after = xz_dot(xz_left(after->along), direction) > 1e-9;
    bool convex = xz_dot(xz_left(before->along), after->along) > 0;
    return convex ? left_of_before && left_of_after : left_of_before || left_of_after;
}

// Where a courtyard touches another wall, the two rings change over, and leave a wedge on each
// side.
static void part_at_touch(Net *net, int before) {
    int index = net->walls.items[before].next;
    PointXZ corner = net->walls.items[index].from;
    net_focus(net, net->walls.items[index].face, corner, SNAP);
    for (size_t i = 0; i < net->near.count; i++) {
        int other = net->near.items[i];
        const NetWall *walls = net->walls.items;
        NetPoint at = {
            other,
            snapped(&walls[other], beside_line(walls[other].from, walls[other].along, corner).x)};
        if (other == index || at.along == walls[other].length ||
            follows_within(net, at, (NetPoint){index, 0}, NARROWEST) ||
            follows_within(net, (NetPoint){index, 0}, at, NARROWEST) ||
            !leads_into_corner(&walls[before], &walls[index], walls[other].along)) {
            continue;
        }
        if (!array_reserve(&net->walls, 1)) {
            net->out_of_memory = true;
            return;
        }
        other = make_corner(net, at);
        net->walls.items[wall_before(net, other)].next = index;
        net->walls.items[before].next = other;
        part_face(net, index, other, false);
        return;
    }
}

void net_seal_necks(Net *net, const Polygon *polygon) {
    for (int i = 0; polygon->ring_count > 1 && i < (int)net->walls.count && !net->out_of_memory &&
                    i < 2 * MAX_FOOTPRINT_POINTS;
         i++) {
        part_at_touch(net, i);
    }
    for (int i = 0, corners = (int)net->walls.count; i < corners && !net->out_of_memory; i++) {
        seal_neck_at(net, polygon, i);
    }
}

bool net_contains(const Net *net, int face, PointXZ point) {
    bool inside = false;
    for (size_t i = 0; i < net->walls.count; i++) {
        inside ^= net->walls.items[i].face == face && wall_crosses_ray(&net->walls.items[i], point);
    }
    return inside;
}

FaceSize net_face_size(const Net *net, int face) {
    FaceSize size = {0, 0};
    for (size_t i = 0; i < net->walls.count; i++) {
        if (net->walls.items[i].face == face) {
            size.area += area_under(&net->walls.items[i]);
            size.perimeter += net->walls.items[i].length;
        }
    }
    return size;
}
