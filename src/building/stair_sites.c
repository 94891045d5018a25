// Where a footprint's stairs stand: against a wall, from one of its piers.
#include "building/footprint_rooms.h"

// In metres.
static const double LANE = 0.8;   // that someone can pass along
static const double REACH = 16;   // from a pier, of all that matters to stairs there
static const double SPACING = 26; // between stairs
static const double WINDOW_COST = 7, SIDEWAYS_COST = 4, SIZE_COST = 30; // as so much further to go

typedef struct StairSize {
    double width, landing, half_landing, slope;
} StairSize;

// The last may narrow a way, and so is only for buildings in which nothing else fits.
static const StairSize SIZES[] = {
    {2.3, 1.1, 1.05, 0.78}, {1.8, 0.9, 0.8, 1.1}, {1.6, 0.75, 0.7, 1.4}};
enum { ROOMY, COMPACT, CRAMPED };

typedef enum Flank { FLANK_OPEN, FLANK_WALLED, FLANK_MIXED } Flank;

// The side from one corner to the next, with the stairs to its right.
static Flank flank_of(const Net *net, PointXZ from, PointXZ to) {
    Strip lane = {from, xz_unit(xz_sub(to, from)),
                  0.25, xz_length(xz_sub(to, from)) - 0.25,
                  0.25, LANE - 0.1};
    if (!net_meets(net, lane, true)) {
        return FLANK_OPEN;
    }
    for (int i = 0; i <= 2; i++) {
        PointXZ start = strip_point(&lane, lerp(lane.first, lane.last, i / 2.0), 0);
        if (net_cast(net, start, xz_left(lane.along)).distance > LANE + 0.15) {
            return FLANK_MIXED;
        }
    }
    return FLANK_WALLED;
}

bool stairs_leave_ways(const Net *net, const FloorStairs *stairs) {
    const PointXZ corners[] = {stairs_place(stairs, 0, 0), stairs_place(stairs, stairs->length, 0),
                               stairs_place(stairs, stairs->length, stairs->width),
                               stairs_place(stairs, 0, stairs->width)};
    Flank left = flank_of(net, corners[0], corners[1]);
    Flank right = left == FLANK_MIXED ? left : flank_of(net, corners[2], corners[3]);
    if (right == FLANK_MIXED) {
        return false;
    }
    Flank back = stairs->rise < 0 ? FLANK_WALLED : flank_of(net, corners[1], corners[2]);
    return left == FLANK_OPEN || right == FLANK_OPEN
               ? back != FLANK_MIXED
               : back == FLANK_WALLED && flank_of(net, corners[3], corners[0]) == FLANK_OPEN;
}

// `in` leads from the landing to the flights.
static FloorStairs stairs_about(PointXZ middle, PointXZ in, FloorStairs stairs) {
    stairs.in = in;
    stairs.across = (PointXZ){-in.z, in.x};
    stairs.corner =
        xz_step(xz_step(middle, in, -stairs.length / 2), stairs.across, -stairs.width / 2);
    stairs.margin = 0.01;
    return stairs;
}

static PointXZ stairs_middle(const FloorStairs *stairs) {
    return stairs_place(stairs, stairs->length / 2, stairs->width / 2);
}

// How far the door's sill is below the first floor.
static double entrance_drop(const Building *building) {
    RoomLevels levels = room_levels(building);
    return levels.first_floor - stack_level(&levels.stack, building->footprint->entrance_storey);
}

static const double FOOT_LANDING = 1.3, STEPS_SLOPE = 0.85, LEAST_DROP = 0.12;

// What is kept clear behind an entrance, in a space in which the lot's corner lies at `corner`.
static Strip entrance_way(const Building *building, PointXZ corner) {
    const Footprint *footprint = building->footprint;
    if (footprint->entrance_edge == NO_EDGE) {
        return (Strip){.along = {1, 0}, .origin = {-1e6, 0}};
    }
    double drop = entrance_drop(building);
    return (Strip){xz_step(entrance_point(footprint), corner, 1),
                   xz_unit(edge_step(&footprint->polygon, (uint32_t)footprint->entrance_edge)),
                   -0.7,
                   0.7,
                   0,
                   drop > LEAST_DROP ? FOOT_LANDING + drop / STEPS_SLOPE + LANE : 1.2};
}

static void add_shaft(RoomPlanner *planner, StairShaft shaft, StairSite site) {
    RoomLayout *layout = planner->layout;
    if (layout->shafts.count < MOST_SHAFTS) {
        site.face = planner->face;
        planner->sites[layout->shafts.count] = site;
        layout->shafts.items[layout->shafts.count++] = shaft;
    }
}

void site_entrance_steps(RoomPlanner *planner) {
    static const double SLOPES[] = {STEPS_SLOPE, 1.35};
    const Footprint *footprint = planner->building->footprint;
    int edge = footprint->entrance_edge;
    double drop = edge == NO_EDGE ? 0 : entrance_drop(planner->building);
    for (size_t i = 0; drop > LEAST_DROP && i < COUNT_OF(SLOPES); i++) {
        Strip way = entrance_way(planner->building, (PointXZ){0, 0});
        FloorStairs steps = {.width =
                                 edge_bay_width(footprint, edge) * DOOR_WIDTH_CM / CELL_CM + 0.2,
                             .landing = LANE,
                             .run = drop / SLOPES[i],
                             .rise = -drop};
        steps.length = steps.landing + steps.run + (i == 0 ? FOOT_LANDING : LANE);
        steps = stairs_about(strip_point(&way, 0, steps.length / 2),
                             (PointXZ){-way.along.z, way.along.x}, steps);
        Strip within = stairs_strip(&steps, 0);
        within.last -= WALL_CM / 100.0;
        net_focus(&planner->net, planner->face, way.origin, steps.length + 2);
        if (!net_meets(&planner->net, within, true) &&
            net_contains(&planner->net, planner->face, stairs_middle(&steps))) {
            double along = distance_along_edge(footprint, edge, way.origin);
            add_shaft(planner, (StairShaft){steps, 0, 0, 0},
                      (StairSite){0, edge, along - steps.width / 2, along + steps.width / 2});
            return;
        }
    }
}

typedef struct SiteSearch {
    Net *net,
        *other_net; // they stand against a wall of the first, and within the second if there is one
    int face;
    const Footprint *footprint; // of the first
    PointXZ corner;             // of its lot
    const RoomPlanner *planner; // whose windows and stairs count, or NULL
    Strip entrance;
    PointXZ goal; // near which the first stairs stand
    double rise;
    int first_size;
    size_t first_spaced; // further stairs keep away from the shafts from this one on

    double cost;
    FloorStairs best;
    StairSite site;
} SiteSearch;

static double cost_of_place(const SiteSearch *search, PointXZ place) {
    const RoomLayout *layout = search->planner ? search->planner->layout : NULL;
    if (!layout || layout->shafts.count == search->first_spaced) {
        return xz_length(xz_sub(place, search->goal));
    }
    double nearest = INFINITY;
    for (size_t i = search->first_spaced; i < layout->shafts.count; i++) {
        nearest =
            min_real(nearest, xz_length(xz_sub(place, layout->shafts.items[i].stairs.corner)));
    }
    return nearest < SPACING ? INFINITY : nearest;
}

static bool fits_in(const Net *net, const FloorStairs *stairs, int size) {
    return !net_meets(net, stairs_strip(stairs, 0), true) &&
           (size == CRAMPED || stairs_leave_ways(net, stairs));
}

static bool stairs_fit(const SiteSearch *search, const FloorStairs *stairs, int size) {
    Strip own = stairs_strip(stairs, size == CRAMPED ? stairs->landing : 0);
    Strip spaced = strip_grown(own, LANE);
    const RoomLayout *layout = search->planner ? search->planner->layout : NULL;
    if (!fits_in(search->net, stairs, size) || strips_meet(&own, &search->entrance)) {
        return false;
    }
    for (size_t i = 0; layout && i < layout->shafts.count; i++) {
        const FloorStairs *placed = &layout->shafts.items[i].stairs;
        Strip other = stairs_strip(placed, size == CRAMPED ? placed->landing : 0);
        if (strips_meet(size == CRAMPED ? &own : &spaced, &other)) {
            return false;
        }
    }
    return !search->other_net || (fits_in(search->other_net, stairs, size) &&
                                  net_contains(search->other_net, 0, stairs_middle(stairs)));
}

// With their back to the wall, or a side. `pier` counts along the wall, and `onwards` says on which
// side of it they stand.
static void try_at_pier(SiteSearch *search, const NetWall *wall, double pier, bool onwards,
                        double place_cost) {
    bool corner = pier < 0.01 || pier > wall->length - 0.01;
    double inset = (corner ? WALL_CM : HALF_PARTITION_CM) / 100.0 + 0.02;
    double start =
        distance_along_edge(search->footprint, wall->edge, xz_sub(wall->from, search->corner));
    for (int i = 3 * search->first_size; i < 3 * (int)COUNT_OF(SIZES); i++) {
        int size = i / 3, turn = i % 3;
        FloorStairs stairs = {.width = SIZES[size].width,
                              .landing = SIZES[size].landing,
                              .run = search->rise / 2 / SIZES[size].slope,
                              .rise = search->rise};
        stairs.length = stairs.landing + stairs.run + SIZES[size].half_landing;
        double along = turn ? stairs.length : stairs.width,
               out = turn ? stairs.width : stairs.length;
        double from = onwards ? pier + inset : pier - inset - along;
        double cost = place_cost + (turn ? SIDEWAYS_COST : 0) +
                      SIZE_COST * (size - search->first_size) * (size == CRAMPED ? 1000 : 1);
        if (from < 0 || from + along > wall->length || cost >= search->cost) {
            continue;
        }
        StairSite site = {0, wall->edge, start + from, start + from + along};
        if (search->planner) {
            cost += WINDOW_COST * count_openings(search->planner->layout, search->planner->building,
                                                 wall->edge, site.from, site.to);
        }
        PointXZ middle =
            xz_step(xz_step(wall->from, wall->along, from + along / 2), xz_left(wall->along),
                    wall->depth + out / 2 + (search->other_net ? 0.02 : 0));
        PointXZ in = turn == 0   ? (PointXZ){-wall->along.z, wall->along.x}
                     : turn == 1 ? wall->along
                                 : (PointXZ){-wall->along.x, -wall->along.z};
        stairs = stairs_about(middle, in, stairs);
        if (cost < search->cost && stairs_fit(search, &stairs, size)) {
            search->cost = cost;
            search->best = stairs;
            search->site = site;
        }
    }
}

static bool search_sites(SiteSearch *search) {
    search->cost = INFINITY;
    for (size_t i = 0; i < search->net->walls.count; i++) {
        const NetWall *wall = &search->net->walls.items[i];
        if (wall->face != search->face || wall->edge == NO_EDGE ||
            wall->length < SIZES[CRAMPED].width) {
            continue;
        }
        int bays =
            max_int((int)lround(wall->length / edge_bay_width(search->footprint, wall->edge)), 1);
        for (int pier = 0; pier <= bays; pier++) {
            double along = wall->length * pier / bays;
            PointXZ place = xz_step(wall->from, wall->along, along);
            double cost = cost_of_place(search, place);
            if (cost >= search->cost) {
                continue;
            }
            net_focus(search->net, search->face, place, REACH);
            if (search->other_net) {
                net_focus(search->other_net, 0, place, REACH);
            }
            try_at_pier(search, wall, along, true, cost);
            try_at_pier(search, wall, along, false, cost);
        }
    }
    return search->cost < INFINITY;
}

// In a round building, say, where no wall is long enough: as near to its middle as can be.
static bool search_open_floor(SiteSearch *search) {
    enum { ACROSS = 8 };
    PointXZ low, high;
    polygon_extent(&search->footprint->polygon, &low, &high);
    for (int i = 0; i < ACROSS * ACROSS * 2 * (int)COUNT_OF(SIZES); i++) {
        int column = i % ACROSS, row = i / ACROSS % ACROSS, turn = i / (ACROSS * ACROSS) % 2;
        int size = i / (2 * ACROSS * ACROSS);
        PointXZ share = {(column + 1.0) / ACROSS, (row + 1.0) / ACROSS};
        PointXZ middle = {search->corner.x + lerp(low.x, high.x, share.x) / 100,
                          search->corner.z + lerp(low.z, high.z, share.z) / 100};
        double cost = size + fabs(share.x - 0.5) + fabs(share.z - 0.5);
        FloorStairs stairs = {.width = SIZES[size].width,
                              .landing = SIZES[size].landing,
                              .run = search->rise / 2 / SIZES[size].slope,
                              .rise = search->rise};
        stairs.length = stairs.landing + stairs.run + SIZES[size].half_landing;
        PointXZ along = search->net->walls.items[0].along;
        stairs = stairs_about(middle, turn ? along : xz_left(along), stairs);
        if (cost >= search->cost || !net_contains(search->net, search->face, middle)) {
            continue;
        }
        net_focus(search->net, search->face, middle, REACH);
        if (search->other_net) {
            net_focus(search->other_net, 0, middle, REACH);
        }
        if (stairs_fit(search, &stairs, size)) {
            search->cost = cost;
            search->best = stairs;
            search->site = (StairSite){.edge = NO_EDGE};
        }
    }
    return search->cost < INFINITY;
}

bool site_stairs(RoomPlanner *planner) {
    static const double HOUSE_AREA = 150, AREA_EACH = 450;
    const RoomLevels *levels = &planner->layout->levels;
    double area = net_face_size(&planner->net, planner->face).area;
    SiteSearch search = {&planner->net,
                         .face = planner->face,
                         .footprint = planner->building->footprint,
                         .planner = planner,
                         .entrance = entrance_way(planner->building, (PointXZ){0, 0}),
                         .rise = levels->stack.storey_cm / 100,
                         .first_size = area < HOUSE_AREA ? COMPACT : ROOMY,
                         .first_spaced = planner->layout->shafts.count};
    search.goal = search.footprint->entrance_edge != NO_EDGE ? search.entrance.origin
                                                             : planner->net.walls.items[0].from;
    bool found = search_sites(&search) || search_open_floor(&search), any = found;
    for (int count = 1; found; count++) {
        add_shaft(planner, (StairShaft){search.best, 0, levels->storeys - 1, 0}, search.site);
        found = (count + 0.5) * AREA_EACH < area && count < MOST_SHAFTS / 2 &&
                search_sites(&search) && search.best.width > SIZES[CRAMPED].width;
    }
    return any;
}

// From the floor of the lower part's top storey; 0 if no stairs should join the two.
static double link_rise(const Building *lower, const Building *upper) {
    static const double MOST_GAP = 10;
    const Bounds *a = &lower->proxy->bounds, *b = &upper->proxy->bounds;
    if (upper->footprint->entrance_edge != NO_EDGE || a->min.x > b->max.x || b->min.x > a->max.x ||
        a->min.z > b->max.z || b->min.z > a->max.z) {
        return 0;
    }
    RoomLevels below = room_levels(lower), above = room_levels(upper);
    double top = stack_level(&below.stack, below.stack.storeys.end);
    double floor = below.storeys > 1 ? top - below.stack.storey_cm / 100 : below.first_floor;
    double gap = building_base(upper) + above.first_floor - building_base(lower) - top;
    bool joined = below.storeys > 0 && above.storeys > 0 && !below.hall && !above.hall &&
                  gap > -SLAB_CM / 100.0 && gap < MOST_GAP;
    return joined ? top + gap - floor : 0;
}

// The search is made in the lower part's space.
static void site_link(RoomPlanner *planner, const Building *lower, const Building *upper,
                      double rise) {
    const Building *parts[] = {lower, upper};
    const PointXZ corners[] = {
        {0, 0},
        {(upper->lot.x - lower->lot.x) * CELL_METRES, (upper->lot.z - lower->lot.z) * CELL_METRES}};
    Net nets[2] = {0};
    for (int i = 0; i < 2; i++) {
        net_add_polygon(&nets[i], &parts[i]->footprint->polygon, corners[i]);
    }
    int smaller =
        polygon_area(&upper->footprint->polygon) < polygon_area(&lower->footprint->polygon);
    SiteSearch search = {&nets[smaller],
                         &nets[!smaller],
                         0,
                         parts[smaller]->footprint,
                         corners[smaller],
                         .entrance = entrance_way(lower, corners[0]),
                         .rise = rise};
    // Those to and from a part of one storey go to different corners.
    int corner = (int)(room_levels(upper).first_floor / CELL_METRES + 0.5) % 4;
    PointXZ low, high;
    polygon_extent(&search.footprint->polygon, &low, &high);
    search.goal = xz_step(
        search.corner, (PointXZ){corner % 2 ? high.x : low.x, corner / 2 ? high.z : low.z}, 0.01);
    bool from_below = planner->building == upper;
    if (!nets[0].out_of_memory && !nets[1].out_of_memory &&
        (search_sites(&search) || search_open_floor(&search))) {
        int storey = from_below ? -1 : planner->layout->levels.storeys - 1;
        search.best.corner = xz_sub(search.best.corner, corners[from_below]);
        search.site.edge = smaller == from_below ? search.site.edge : NO_EDGE;
        add_shaft(planner, (StairShaft){search.best, storey, storey + 1, rise}, search.site);
    }
    for (int i = 0; i < 2; i++) {
        planner->net.out_of_memory |= nets[i].out_of_memory;
        net_free(&nets[i]);
    }
}

// Such a part's own stairs join the two.
static bool has_part_between(const Building *lower, const Building *upper, const Building *parts,
                             size_t part_count) {
    for (const Building *part = parts; part < parts + part_count; part++) {
        if (part->footprint->underside > lower->footprint->underside &&
            part->footprint->underside < upper->footprint->underside &&
            link_rise(lower, part) > 0 && link_rise(part, upper) > 0) {
            return true;
        }
    }
    return false;
}

void site_links(RoomPlanner *planner, const Building *parts, size_t part_count) {
    for (size_t i = 0; i < 2 * part_count; i++) {
        const Building *lower = i % 2 ? &parts[i / 2] : planner->building;
        const Building *upper = i % 2 ? planner->building : &parts[i / 2];
        double rise = link_rise(lower, upper);
        if (rise > 0 && !has_part_between(lower, upper, parts, part_count)) {
            site_link(planner, lower, upper, rise);
        }
    }
}
