// Rooms are carved along the footprint's walls, from pier to pier, so that each follows its own
// wall's direction and no partition meets a window. None may narrow what is left below a corridor's
// width. So that stays in one piece, and runs round any courtyard.
#include "building/footprint_rooms.h"

// In metres.
static const double CORRIDOR = 1.9, NARROWEST_CORRIDOR = 1.3, LEAST_SIDE = 2.3, DEPTH_STEP = 0.15;
static const double NICHE = 2; // a room takes in what is narrower than this, up to the next wall
static const double END_SLACK = 0.7; // where a partition meets a wall, that may slant towards it
static const double LEAST_AREA = 32, HOUSE_AREA = 150; // square metres

enum { MOST_ROOM_CORNERS = 48, LIFT_LOBBY_STOREYS = 5 };

typedef struct RoomSizes {
    double width, depth; // the usual, and the most
    double share;        // of the floor that may be carved
} RoomSizes;

typedef struct Carver {
    RoomPlanner *planner;
    Net *net;
    const Footprint *footprint;
    RoomSizes sizes;
    double area_left;
    bool encloses_stairs;
    double last_depth; // of the room before, along this wall
    Net room;          // scratch
} Carver;

// A room to try: from one place on an edge to another, and this deep.
typedef struct RoomDraft {
    Strip strip;
    int base; // the wall that it starts on
    Partition partition;
    PointXZ path[4]; // the partition's corners
    PointXZ corners[MOST_ROOM_CORNERS];
    int corner_count;
    double area;
    uint32_t shafts; // a bit for each that it holds
} RoomDraft;

static RoomSizes sizes_for(BuildingUse use, double area) {
    switch (use) {
    case USE_SHOP:
    case USE_INDUSTRY:
        return (RoomSizes){5, 5, 0.2};
    case USE_OFFICE:
    case USE_CIVIC:
        return (RoomSizes){6.5, 9, 1};
    default:
        return (RoomSizes){area < HOUSE_AREA ? 3.6 : 4.6, area < HOUSE_AREA ? 5 : 7.5, 1};
    }
}

// Not at a window, nor so as to leave a partition no room for a door.
static bool can_join(const Carver *carver, NetPoint at) {
    const NetWall *wall = &carver->net->walls.items[at.wall];
    double nearer = min_real(at.along, wall->length - at.along);
    if (wall->edge == NO_EDGE) {
        return nearer == 0 || (nearer > 0.25 && wall->length - nearer > 1.3);
    }
    double along = distance_along_edge(carver->footprint, wall->edge, net_point(carver->net, at));
    return count_openings(carver->planner->layout, carver->planner->building, wall->edge,
                          along - HALF_PARTITION_CM / 100.0,
                          along + HALF_PARTITION_CM / 100.0) == 0;
}

// The back wall runs on to a wall that is near, or else turns towards the facade.
static bool find_end(const Carver *carver, RoomDraft *draft, double sign, NetPoint *end) {
    const Strip *strip = &draft->strip;
    double half = (strip->last - strip->first) / 2;
    PointXZ middle = strip_point(strip, strip->first + half, strip->left);
    PointXZ way = {sign * strip->along.x, sign * strip->along.z};
    NetHit hit = net_cast(carver->net, middle, way);
    bool fits = hit.distance > LEAST_SIDE / 2 - 0.2;
    if (hit.distance > half + NICHE) {
        PointXZ bend = xz_step(middle, way, half);
        draft->partition.bends[draft->partition.bend_count++] = bend;
        hit = net_cast(carver->net, bend, (PointXZ){-strip->along.z, strip->along.x});
        fits = hit.distance > 0.3 && hit.distance < strip->left + NICHE;
    }
    *end = hit.at;
    return fits && can_join(carver, hit.at);
}

// Round from the partition's end to its start, and back along it.
static bool trace_room(const Carver *carver, RoomDraft *draft) {
    const Partition *partition = &draft->partition;
    const NetWall *walls = carver->net->walls.items;
    int count = 0, wall = partition->to.wall;
    bool on_base = wall == draft->base;
    if (wall == partition->from.wall && partition->from.along <= partition->to.along) {
        return false;
    }
    draft->corners[count++] = net_point(carver->net, partition->to);
    while (wall != partition->from.wall && count < MOST_ROOM_CORNERS - 3) {
        wall = walls[wall].next;
        on_base |= wall == draft->base;
        draft->corners[count++] = walls[wall].from;
    }
    draft->path[0] = net_point(carver->net, partition->from);
    for (int i = 0; i <= partition->bend_count; i++) {
        draft->corners[count++] = draft->path[i];
        draft->path[i + 1] = i < partition->bend_count ? partition->bends[i] : draft->corners[0];
    }
    draft->corner_count = count;
    draft->area = 0;
    for (int i = 0; i < count; i++) {
        draft->area += xz_dot(xz_left(draft->corners[i]), draft->corners[(i + 1) % count]) / 2;
    }
    const Strip *strip = &draft->strip;
    return wall == partition->from.wall && on_base && draft->area > LEAST_SIDE * LEAST_SIDE &&
           draft->area < (strip->last - strip->first + 2 * NICHE) * (strip->left + NICHE);
}

static bool room_holds(const RoomDraft *draft, PointXZ point) {
    bool inside = false;
    for (int i = 0, before = draft->corner_count - 1; i < draft->corner_count; before = i++) {
        PointXZ a = xz_sub(draft->corners[before], point), b = xz_sub(draft->corners[i], point);
        inside ^= edge_crosses_ray(a.x, a.z, b.x, b.z);
    }
    return inside;
}

// What must stay free to the right of a stretch of the partition, or to its left.
static Strip way_beside(const RoomDraft *draft, int index, bool outside) {
    PointXZ step = xz_sub(draft->path[index + 1], draft->path[index]);
    double round_bend = outside ? -0.7 * NARROWEST_CORRIDOR : 0.1;
    return (Strip){draft->path[index],
                   xz_unit(step),
                   index == 0 ? END_SLACK : round_bend,
                   xz_length(step) -
                       (index == draft->partition.bend_count ? END_SLACK : round_bend),
                   outside ? -NARROWEST_CORRIDOR : 0.03,
                   outside ? -0.03 : 1.1};
}

static bool leaves_ways(const Carver *carver, const RoomDraft *draft) {
    for (int i = 0; i <= draft->partition.bend_count; i++) {
        if (net_meets(carver->net, way_beside(draft, i, true), false) ||
            net_meets(carver->net, way_beside(draft, i, false), false)) {
            return false;
        }
    }
    return true;
}

static bool holds_courtyard(const Carver *carver, const RoomDraft *draft) {
    for (size_t i = 0; i < carver->net->near.count; i++) {
        const NetWall *wall = &carver->net->walls.items[carver->net->near.items[i]];
        PointXZ middle = xz_step(wall->from, wall->along, wall->length / 2);
        if (room_holds(draft, xz_step(middle, xz_left(wall->along), -0.05))) {
            return true;
        }
    }
    return false;
}

static bool can_enclose(Carver *carver, const RoomDraft *draft, const FloorStairs *stairs) {
    net_clear(&carver->room);
    net_add_ring(&carver->room, draft->corners, draft->corner_count);
    net_focus(&carver->room, 0, stairs->corner, INFINITY);
    return carver->encloses_stairs && stairs_leave_ways(&carver->room, stairs);
}

// Stairs are either well inside it or well outside.
static bool respects_stairs(Carver *carver, RoomDraft *draft) {
    const RoomPlanner *planner = carver->planner;
    draft->shafts = 0;
    for (size_t n = 0; n < planner->layout->shafts.count; n++) {
        const FloorStairs *stairs = &planner->layout->shafts.items[n].stairs;
        if (planner->sites[n].face != planner->face ||
            xz_length(xz_sub(stairs->corner, draft->path[0])) > 40) {
            continue;
        }
        Strip whole = strip_grown(stairs_strip(stairs, 0), HALF_PARTITION_CM / 100.0);
        bool inside = room_holds(draft, stairs_place(stairs, stairs->landing, stairs->width / 2));
        for (int i = 0; i <= draft->partition.bend_count; i++) {
            Strip way = way_beside(draft, i, true);
            way.right += 0.3;
            if (strip_meets(&whole, draft->path[i], draft->path[i + 1]) ||
                (!inside && way.first < way.last && strips_meet(&whole, &way))) {
                return false;
            }
        }
        if (inside && !can_enclose(carver, draft, stairs)) {
            return false;
        }
        draft->shafts |= (uint32_t)inside << n;
    }
    return true;
}

// A room that spans several short walls may start beyond the end of the building.
static bool lies_within(const Carver *carver, const RoomDraft *draft) {
    const Strip *strip = &draft->strip;
    PointXZ back = strip_point(strip, (strip->first + strip->last) / 2, strip->left);
    return polygon_contains(&carver->footprint->polygon, 100 * back.x, 100 * back.z);
}

static bool try_depth(Carver *carver, RoomDraft *draft, double depth) {
    draft->strip.left = depth;
    draft->partition.bend_count = 0;
    if (!find_end(carver, draft, 1, &draft->partition.from) ||
        !find_end(carver, draft, -1, &draft->partition.to) || !trace_room(carver, draft) ||
        !leaves_ways(carver, draft) || !respects_stairs(carver, draft) ||
        holds_courtyard(carver, draft) || !lies_within(carver, draft)) {
        return false;
    }
    int face = net_split(carver->net, &draft->partition, true);
    for (int n = 0; n < MOST_SHAFTS; n++) {
        if (draft->shafts >> n & 1) {
            carver->planner->sites[n].face = face;
        }
    }
    carver->area_left -= draft->area;
    carver->last_depth = depth;
    return true;
}

// Half of what the corridor leaves, or all of it where no second row would fit or there is one.
static double usual_depth(const Carver *carver, NetHit across) {
    static const double LEAST_DOUBLE_ROW = 3.6;
    double room = across.distance - CORRIDOR;
    bool shared =
        across.at.wall == NO_WALL || carver->net->walls.items[across.at.wall].edge != NO_EDGE;
    return min_real(shared && room >= 2 * LEAST_DOUBLE_ROW ? room / 2 : room, carver->sizes.depth);
}

// Tries the depth of the room before, then the usual one and those ever further from it.
static bool try_room(Carver *carver, int base, double from, double to, double least_depth) {
    static const double MOST_EXTRA = 1.6;
    const NetWall *wall = &carver->net->walls.items[base];
    double start = distance_along_edge(carver->footprint, wall->edge, wall->from);
    RoomDraft draft;
    draft.base = base;
    draft.strip = (Strip){wall->from, wall->along, from - start, to - start, 0, 0};
    PointXZ middle = strip_point(&draft.strip, (from + to) / 2 - start, 0.01);
    net_focus(carver->net, carver->planner->face, middle,
              max_real(2 * carver->sizes.depth, least_depth + MOST_EXTRA) + 2 * CORRIDOR);
    NetHit across = net_cast(carver->net, middle, xz_left(wall->along));
    double usual = max_real(usual_depth(carver, across), least_depth);
    double most = min_real(across.distance - NARROWEST_CORRIDOR, usual + MOST_EXTRA);
    double last = carver->last_depth;
    if (last >= max_real(least_depth, usual - MOST_EXTRA) && last <= most &&
        try_depth(carver, &draft, last)) {
        return true;
    }
    for (int step = 0; step * DEPTH_STEP <= max_real(usual - least_depth, most - usual); step++) {
        double less = usual - step * DEPTH_STEP, more = usual + step * DEPTH_STEP;
        if ((less >= least_depth && less <= most && try_depth(carver, &draft, less)) ||
            (step > 0 && more <= most && try_depth(carver, &draft, more))) {
            return true;
        }
    }
    return false;
}

// The wall at a place on an edge, if no room has it yet.
static int free_wall_at(const Carver *carver, int edge, double along, double *end) {
    for (size_t i = 0; i < carver->net->walls.count; i++) {
        const NetWall *wall = &carver->net->walls.items[i];
        if (wall->edge == edge && wall->face == carver->planner->face) {
            *end = distance_along_edge(carver->footprint, edge, wall->to);
            if (*end > along && *end - wall->length <= along) {
                return (int)i;
            }
        }
    }
    return NO_WALL;
}

// As narrow as can be, but in a tall building with room for a lift beside the stairs.
static void carve_stairwell(Carver *carver, size_t index) {
    static const double LIFT_ROOM = 2.3;
    static const int WIDER[][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 2}, {2, 0}};
    const RoomLayout *layout = carver->planner->layout;
    const FloorStairs *stairs = &layout->shafts.items[index].stairs;
    StairSite site = carver->planner->sites[index];
    double end = 0, bay = edge_bay_width(carver->footprint, site.edge);
    int base = free_wall_at(carver, site.edge, (site.from + site.to) / 2, &end);
    bool lift = layout->levels.storeys >= LIFT_LOBBY_STOREYS && stairs->rise > 0;
    bool sideways = site.to - site.from > stairs->width + 0.01;
    for (size_t i = 0; base != NO_WALL && i < COUNT_OF(WIDER); i++) {
        double from = max_real((floor(site.from / bay) - WIDER[i][0]) * bay,
                               end - carver->net->walls.items[base].length);
        double to = min_real((ceil(site.to / bay) + WIDER[i][1]) * bay, end);
        carver->last_depth = 0;
        if (to - from >= site.to - site.from + (lift ? LIFT_ROOM : 0) &&
            try_room(carver, base, from, to,
                     (sideways ? stairs->width + 1 : stairs->length) + 0.3)) {
            return;
        }
    }
}

static void carve_along(Carver *carver, int edge) {
    static const int EXTRA_BAYS[] = {0, 1, -1};
    double bay = edge_bay_width(carver->footprint, edge), end = 0;
    int bays = edge_bays(&carver->footprint->polygon, (uint32_t)edge);
    carver->last_depth = 0;
    for (int pier = 0; pier < bays && carver->area_left > 0; pier++) {
        int base = free_wall_at(carver, edge, pier * bay + 0.05, &end);
        double width = carver->sizes.width * roll(&carver->planner->random, 60, 140) / 100;
        int wanted = max_int((int)lround(width / bay), 1);
        for (size_t i = 0; base != NO_WALL && i < COUNT_OF(EXTRA_BAYS); i++) {
            // On a curve of short walls, a room spans several.
            double from = pier * bay, to = (pier + wanted + EXTRA_BAYS[i]) * bay;
            bool curved = bay < LEAST_SIDE && bays == 1;
            to = !curved && to > end - NICHE ? end : to;
            if ((to - from >= LEAST_SIDE && try_room(carver, base, from, to, LEAST_SIDE)) ||
                curved) {
                break;
            }
        }
    }
}

typedef struct EdgeWorth {
    double worth;
    int edge;
} EdgeWorth;

static int by_worth(const void *a, const void *b) {
    const EdgeWorth *first = a, *second = b;
    return first->worth != second->worth ? (first->worth < second->worth ? 1 : -1)
                                         : first->edge - second->edge;
}

// Long walls with many windows have the first choice.
static void carve_rows(Carver *carver) {
    const RoomPlanner *planner = carver->planner;
    const Polygon *polygon = &carver->footprint->polygon;
    uint32_t count = polygon_point_count(polygon);
    EdgeWorth *edges = malloc((count + 1) * sizeof *edges);
    carver->net->out_of_memory |= !edges;
    if (!edges) {
        return;
    }
    for (int edge = 0; edge < (int)count; edge++) {
        double length = xz_length(edge_step(polygon, (uint32_t)edge)) / 100;
        int openings =
            length > 0 ? count_openings(planner->layout, planner->building, edge, 0, length) : 0;
        // A shop or a works keeps its front for the main room.
        double glazed = carver->sizes.share < 1 && edge == carver->footprint->entrance_edge
                            ? -length
                            : 6 * openings;
        edges[edge] = (EdgeWorth){length + glazed, edge};
    }
    qsort(edges, count, sizeof *edges, by_worth);
    for (uint32_t i = 0; i < count; i++) {
        carve_along(carver, edges[i].edge);
    }
    free(edges);
}

void carve_rooms(RoomPlanner *planner) {
    double area = net_face_size(&planner->net, planner->face).area;
    RoomSizes sizes = sizes_for(planner->building->look.use, area);
    Carver carver = {planner, &planner->net,      planner->building->footprint,
                     sizes,   sizes.share * area, .encloses_stairs = area >= HOUSE_AREA};
    for (size_t i = 0; carver.encloses_stairs && i < planner->layout->shafts.count; i++) {
        if (planner->sites[i].edge != NO_EDGE) {
            carve_stairwell(&carver, i);
        }
    }
    if (area >= LEAST_AREA) {
        carve_rows(&carver);
    }
    planner->net.out_of_memory |= carver.room.out_of_memory;
    net_free(&carver.room);
}
