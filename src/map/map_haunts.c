// Cars park in a map's parking lanes and car parks, people walk on the pavements and squares of its
// towns, and boats lie at its piers and sheltered quays.
#include "map/map_source.h"

#include "map/vernacular.h"
#include "map/vicinity.h"

typedef struct HauntSearch {
    const Map *map;
    MapBox box; // the middles that are wanted
    Vicinity wider, near;
    HauntList found;
    bool out_of_memory;
} HauntSearch;

static bool is_wanted(const HauntSearch *search, PointXZ place) {
    return boxes_meet(search->box, box_round(place, 0));
}

static void look_round(HauntSearch *search, PointXZ place, double reach) {
    search->out_of_memory |=
        !vicinity_narrow(&search->near, &search->wider, box_round(place, reach));
}

static void offer(HauntSearch *search, Haunt haunt, double level, double busy) {
    haunt.level = level;
    haunt.busy = busy;
    search->out_of_memory |= !array_push(&search->found, haunt);
}

static PointXZ scaled(PointXZ direction, double by) {
    return (PointXZ){direction.x * by, direction.z * by};
}

// Corners 0 to 3, and then the middle.
static MapPoint haunt_point(const Haunt *haunt, int point) {
    PointXZ left = xz_left(xz_unit(xz_sub(haunt->to, haunt->from)));
    return on_map(point == 4 ? haunt_middle(haunt)
                             : xz_step(point & 1 ? haunt->to : haunt->from, left,
                                       (point & 2 ? 0.5 : -0.5) * haunt->width));
}

// Whether it lies wholly in an area of this kind, and on no way or building.
static bool lies_in(HauntSearch *search, const Haunt *haunt, AreaKind kind) {
    look_round(search, haunt_middle(haunt),
               xz_length(xz_sub(haunt->to, haunt->from)) / 2 + haunt->width);
    for (int point = 4; point >= 0; point--) {
        MapPoint at = haunt_point(haunt, point);
        if (way_at(&search->near.ways, HARD_WAYS, at, 0) || vicinity_built_on(&search->near, at) ||
            area_at(search->map, at) != kind) {
            return false;
        }
    }
    return true;
}

// Clear of the moving lanes of its own street, and well clear of all that crosses it.
static bool is_free_bay(HauntSearch *search, const Haunt *bay, PointXZ along) {
    static const double JUNCTION_MM = 6000, HALF_CAR_MM = 900;
    look_round(search, haunt_middle(bay), 8);
    for (size_t i = 0; i < search->near.ways.count; i++) {
        const WayStep *step = &search->near.ways.items[i];
        LineKind kind = step->traits.kind;
        if (!is_travelled(kind) || kind == LINE_FOOTWAY) {
            continue;
        }
        bool crosses = fabs(xz_dot(stretch_between(step->from, step->to).along, along)) < 0.9;
        double margin = !crosses              ? HALF_CAR_MM
                        : kind == LINE_STREET ? JUNCTION_MM
                                              : JUNCTION_MM / 2;
        if (step_distance(step, haunt_point(bay, 4), NULL) <
            driven_width(step->traits) * MM / 2 + margin) {
            return false;
        }
    }
    for (int point = 0; point < 4; point++) {
        if (vicinity_built_on(&search->near, haunt_point(bay, point))) {
            return false;
        }
    }
    return true;
}

static void park_at_kerbs(HauntSearch *search, const WayStep *step) {
    StraightRun street = stretch_between(step->from, step->to);
    LineTraits traits = step->traits;
    int bays = (int)(street.length / PARKING_BAY_METRES);
    for (int i = 0; i < 2 * bays; i++) {
        int bay = i / 2, left = i % 2 ? -1 : 1;
        int way = traits.one_way ? traits.one_way : search->map->keeps_left ? left : -left;
        PointXZ middle = stretch_point(&street, (bay + 0.5) * street.length / bays,
                                       left * (traits.width - (double)PARKING_LANE_MM / MM) / 2);
        Haunt haunt = haunt_about(middle, scaled(street.along, way), PARKING_BAY_METRES, 1.8);
        if (traits.parking & (i % 2 ? RIGHT_SIDE : LEFT_SIDE) && is_wanted(search, middle) &&
            is_free_bay(search, &haunt, street.along)) {
            offer(search, haunt, -KERB_CM / 100.0, 0.95);
        }
    }
}

static const double BAY_WIDTH = 2.6, BAY_DEPTH = 5.2, AISLE = 6;

static void try_bay(HauntSearch *search, PointXZ middle, PointXZ forward) {
    Haunt bay = haunt_about(middle, forward, BAY_DEPTH - 0.6, 2);
    if (is_wanted(search, middle) && area_at(search->map, on_map(middle)) == AREA_PARKING &&
        lies_in(search, &bay, AREA_PARKING)) {
        offer(search, bay, 0, 0.8);
    }
}

static void park_along_aisle(HauntSearch *search, const WayStep *step) {
    StraightRun aisle = stretch_between(step->from, step->to);
    for (int bay = 0; (bay + 1) * BAY_WIDTH <= aisle.length; bay++) {
        for (int left = -1; left <= 1; left += 2) {
            double out = left * (step->traits.width / 2 + BAY_DEPTH / 2 + 0.3);
            try_bay(search, stretch_point(&aisle, (bay + 0.5) * BAY_WIDTH, out),
                    scaled(xz_left(aisle.along), left));
        }
    }
}

// The longest edge of an area, and the columns and rows of a lattice on it that may be wanted.
typedef struct AreaLattice {
    StraightRun edge;
    Range columns, rows;
} AreaLattice;

static AreaLattice lattice_on(const HauntSearch *search, const MapArea *area, PointXZ pitch) {
    MapPath ring = map_path(search->map, area->polygon.first_ring);
    AreaLattice lattice = {.columns = {INT32_MAX, INT32_MIN}, .rows = {INT32_MAX, INT32_MIN}};
    for (uint32_t i = 0; i < ring.count; i++) {
        StraightRun edge = stretch_between(ring.points[i], ring.points[(i + 1) % ring.count]);
        lattice.edge = edge.length > lattice.edge.length ? edge : lattice.edge;
    }
    MapBox a = area->polygon.box, b = search->box;
    for (int corner = 0; corner < 4; corner++) {
        MapPoint at = {corner & 1 ? min_int(a.max.x, b.max.x) : max_int(a.min.x, b.min.x),
                       corner & 2 ? min_int(a.max.z, b.max.z) : max_int(a.min.z, b.min.z)};
        PointXZ away = xz_sub(in_metres(at), lattice.edge.from);
        int column = (int)floor(xz_dot(away, lattice.edge.along) / pitch.x);
        int row = (int)floor(xz_dot(away, xz_left(lattice.edge.along)) / pitch.z);
        lattice.columns =
            (Range){min_int(lattice.columns.min, column), max_int(lattice.columns.max, column)};
        lattice.rows = (Range){min_int(lattice.rows.min, row), max_int(lattice.rows.max, row)};
    }
    return lattice;
}

// Pairs of rows, with an aisle between them. A strip that is too narrow has its cars lengthways.
static void fill_car_park(HauntSearch *search, const MapArea *area) {
    PointXZ pitch = {BAY_WIDTH, 2 * BAY_DEPTH + AISLE};
    AreaLattice lattice = lattice_on(search, area, pitch);
    const StraightRun *edge = &lattice.edge;
    size_t before = search->found.count;
    for (int row = lattice.rows.min; row <= lattice.rows.max; row++) {
        for (int i = 2 * lattice.columns.min; i < 2 * (lattice.columns.max + 1); i++) {
            int column = i >> 1;
            double left = row * pitch.z + (i & 1 ? pitch.z - BAY_DEPTH / 2 : BAY_DEPTH / 2);
            PointXZ middle = stretch_point(edge, (column + 0.5) * BAY_WIDTH, left);
            if (map_polygon_contains(search->map, &area->polygon, on_map(middle))) {
                try_bay(search, middle, scaled(xz_left(edge->along), i & 1 ? 1 : -1));
            }
        }
    }
    bool narrow = search->found.count == before &&
                  !map_polygon_contains(search->map, &area->polygon,
                                        on_map(stretch_point(edge, edge->length / 2, BAY_DEPTH)));
    for (int bay = 0; narrow && (bay + 1) * PARKING_BAY_METRES < edge->length; bay++) {
        try_bay(search, stretch_point(edge, (bay + 0.5) * PARKING_BAY_METRES, 1.1), edge->along);
    }
}

// The unbroken lengths of a line, which is no longer than LONGEST_WALK.
static void walk_along(HauntSearch *search, StraightRun line, double width, double busy) {
    enum { SURROUNDINGS = 25, LEAST_SAMPLES = 4, TRAFFIC = ROADS | 1 << LINE_RAIL };
    static const double PACE = 1.5;
    PointXZ middle = stretch_point(&line, line.length / 2, 0);
    if (!is_wanted(search, middle)) {
        return;
    }
    look_round(search, middle, line.length / 2 + SURROUNDINGS);
    busy *= vicinity_bustle(&search->near);
    int samples = busy > 0 ? (int)(line.length / PACE) + 1 : 0;
    for (int i = 0, first = 0; i <= samples; i++) {
        MapPoint at = on_map(stretch_point(&line, i * PACE, 0));
        bool clear = i < samples && !way_at(&search->near.ways, TRAFFIC, at, width * MM / 2) &&
                     area_at(search->map, at) != AREA_WATER;
        for (int left = -1; clear && left <= 1; left += 2) {
            at = on_map(stretch_point(&line, i * PACE, left * (width / 2 + 0.2)));
            clear = !vicinity_built_on(&search->near, at);
        }
        if (!clear && i - first >= LEAST_SAMPLES) {
            offer(search,
                  (Haunt){stretch_point(&line, first * PACE, 0),
                          stretch_point(&line, (i - 1) * PACE, 0), .width = width},
                  0, busy);
        }
        first = clear ? first : i + 1;
    }
}

static void walk_way(HauntSearch *search, const WayStep *step) {
    LineTraits traits = step->traits;
    StraightRun way = stretch_between(step->from, step->to);
    int parts = (int)ceil(way.length / LONGEST_WALK);
    for (int i = 0; i < parts; i++) {
        double along = i * way.length / parts;
        StraightRun part = {stretch_point(&way, along, 0), way.along, way.length / parts};
        if (traits.kind == LINE_FOOTWAY) {
            bool precinct = traits.width > 4;
            walk_along(search, part, traits.width / 2, precinct ? 1 : 0.3);
        }
        for (int side = 0; traits.kind == LINE_STREET && side < 2; side++) {
            part.from = stretch_point(&way, along, (side ? -1 : 1) * (traits.width / 2 + 1.4));
            if (!(traits.bare_sides >> side & 1)) {
                walk_along(search, part, 0.9, traits.lanes > 1 ? 0.7 : 0.35);
            }
        }
    }
}

// People cross it every way.
static void cross_square(HauntSearch *search, const MapArea *area) {
    static const double PITCH = 11, REACH = 12;
    AreaLattice lattice = lattice_on(search, area, (PointXZ){PITCH, PITCH});
    for (int row = lattice.rows.min; row <= lattice.rows.max; row++) {
        for (int column = lattice.columns.min; column <= lattice.columns.max; column++) {
            PointXZ middle =
                stretch_point(&lattice.edge, (column + 0.5) * PITCH, (row + 0.5) * PITCH);
            MapPoint at = on_map(middle);
            PointXZ along =
                rotated(rotation_of(pick(cell_random(0, at.x, at.z), 0, 179)), lattice.edge.along);
            StraightRun line = {xz_step(middle, along, -REACH), along, 2 * REACH};
            if (map_polygon_contains(search->map, &area->polygon, at) &&
                area_at(search->map, at) == AREA_SQUARE) {
                walk_along(search, line, 2, 0.6);
            }
        }
    }
}

enum { OPEN_WATER = 450 }; // metres

// How far water reaches from a place, to land or, nearby, a pier.
static double water_ahead(const HauntSearch *search, PointXZ from, PointXZ direction) {
    int metres = 3;
    for (; metres < OPEN_WATER; metres += metres < 45 ? 3 : 15) {
        MapPoint at = on_map(xz_step(from, direction, metres));
        if (!boxes_meet(map_box(search->map), (MapBox){at, at})) {
            return OPEN_WATER;
        }
        if (area_at(search->map, at) != AREA_WATER ||
            (metres < 45 && way_at(&search->wider.ways, HARD_WAYS, at, MM))) {
            break;
        }
    }
    return metres;
}

typedef enum Berthing { AT_PIER, AT_QUAY, AT_RIVERSIDE } Berthing;

// The water is to the edge's left. Boats are as long as there is room for, and lie stern to, except
// in a river.
static void moor_along(HauntSearch *search, StraightRun edge, Berthing berthing) {
    enum { NARROWEST = 15, NAVIGABLE = 40, INLAND = 25, HIGHEST_QUAY = 8 };
    PointXZ out = xz_left(edge.along), middle = stretch_point(&edge, edge.length / 2, 0);
    if (!boxes_meet(search->box, box_round(middle, edge.length / 2 + 25)) ||
        area_at(search->map, on_map(xz_step(middle, out, 2))) != AREA_WATER ||
        (berthing != AT_PIER &&
         area_at(search->map, on_map(xz_step(middle, out, -2))) == AREA_WATER)) {
        return;
    }
    double room = water_ahead(search, middle, out);
    bool sheltered = room < OPEN_WATER;
    if (berthing != AT_PIER) {
        look_round(search, middle, 60);
        sheltered &=
            berthing == AT_RIVERSIDE ||
            water_ahead(search, middle, xz_unit(xz_step(out, edge.along, 0.5))) < OPEN_WATER ||
            water_ahead(search, middle, xz_unit(xz_step(out, edge.along, -0.5))) < OPEN_WATER;
        const Terrain *terrain = &search->map->terrain;
        bool cliff = terrain_height(terrain, xz_step(middle, out, -INLAND)) >
                     terrain_height(terrain, middle) + HIGHEST_QUAY;
        if (!sheltered || cliff || search->near.buildings.count == 0 || room < NAVIGABLE) {
            return;
        }
    }
    bool riviera = search->map->buildings.items->region == REGION_MEDITERRANEAN;
    bool alongside = berthing == AT_RIVERSIDE;
    double length = alongside ? min_real(edge.length - 2, 17)
                              : clamp_real(0.25 * room, 5,
                                           riviera               ? 42
                                           : berthing == AT_PIER ? 12
                                                                 : 15);
    double beam = 0.2 * length + 1.2, pitch = alongside ? length + 2 : beam + 0.8;
    int count = room < NARROWEST || length < 5 ? 0 : (int)(edge.length / pitch);
    for (int i = 0; i < count; i++) {
        PointXZ at = stretch_point(&edge, (i + 0.5) * edge.length / count,
                                   (alongside ? beam : length) / 2 + 0.8);
        Haunt berth = haunt_about(at, alongside ? edge.along : out, length, beam);
        berth.inland = alongside;
        if (is_wanted(search, at) && lies_in(search, &berth, AREA_WATER)) {
            offer(search, berth, WATER_CM / 100.0,
                  alongside                                       ? 0.35
                  : sheltered && (riviera || berthing == AT_PIER) ? 1.3
                                                                  : 0.3);
        }
    }
}

static void moor_along_edge(HauntSearch *search, MapPoint from, MapPoint to, double left,
                            Berthing berthing) {
    enum { SHORTEST = 4, LONGEST = 45 };
    StraightRun edge = stretch_between(from, to);
    int parts = edge.length < SHORTEST ? 0 : (int)ceil(edge.length / LONGEST);
    for (int i = 0; i < parts; i++) {
        PointXZ start = stretch_point(&edge, i * edge.length / parts, left);
        moor_along(search, (StraightRun){start, edge.along, edge.length / parts}, berthing);
    }
}

// Ponds and lakes have boats only at piers.
static void moor_round(HauntSearch *search, const MapArea *area) {
    bool deck = area->kind == AREA_DECK;
    Berthing berthing = deck ? AT_PIER : area->water == WATER_SEA ? AT_QUAY : AT_RIVERSIDE;
    for (uint32_t r = 0; (deck || area->water != WATER_STILL) && r < area->polygon.ring_count;
         r++) {
        MapPath ring = map_path(search->map, area->polygon.first_ring + r);
        for (uint32_t i = 0; i < ring.count; i++) {
            moor_along_edge(search, ring.points[(i + deck) % ring.count],
                            ring.points[(i + !deck) % ring.count], 0, berthing);
        }
    }
}

static void search_way(HauntSearch *search, HauntKind kind, const WayStep *step) {
    LineTraits traits = step->traits;
    if (kind == HAUNT_MOORING && traits.pier) {
        moor_along_edge(search, step->from, step->to, half_width(traits, true) / MM, AT_PIER);
        moor_along_edge(search, step->to, step->from, half_width(traits, true) / MM, AT_PIER);
    } else if (step->stations || traits.bridge) {
        return;
    } else if (kind == HAUNT_WALK) {
        walk_way(search, step);
    } else if (kind == HAUNT_PARKING && traits.parking) {
        park_at_kerbs(search, step);
    } else if (kind == HAUNT_PARKING && traits.kind == LINE_LANE) {
        park_along_aisle(search, step);
    }
}

static void search_area(HauntSearch *search, HauntKind kind, const MapArea *area) {
    if (kind == HAUNT_MOORING && (area->kind == AREA_WATER || area->kind == AREA_DECK)) {
        moor_round(search, area);
    } else if (kind == HAUNT_PARKING && area->kind == AREA_PARKING) {
        fill_car_park(search, area);
    } else if (kind == HAUNT_WALK && area->kind == AREA_SQUARE) {
        cross_square(search, area);
    }
}

static bool haunts_overlap(const Haunt *a, const Haunt *b) {
    double reach = xz_length(xz_sub(a->to, a->from)) + xz_length(xz_sub(b->to, b->from));
    return fabs(a->from.x - b->from.x) < reach && fabs(a->from.z - b->from.z) < reach &&
           turned_rects_overlap(rect_along(a->from, a->to, a->width / 2),
                                rect_along(b->from, b->to, b->width / 2));
}

// Of two that overlap, the first found is kept. All that could overlap one in the cells are found,
// and in the same order, so the cells next door agree.
bool map_haunts(const Map *map, HauntKind kind, CellRect cells, HauntList *haunts) {
    static const int MARGINS[HAUNT_KINDS] = {[HAUNT_PARKING] = 6 * MM, [HAUNT_MOORING] = 45 * MM};
    enum { LOOKING_MM = 110 * MM };
    MapBox own = box_of_cells(cells);
    if (is_scribbled_on(map, own.min)) {
        return true;
    }
    HauntSearch search = {map, box_grown(own, MARGINS[kind]), .wider.map = map, .near.map = map};
    MapBox looked = box_grown(
        search.box, kind == HAUNT_PARKING ? 10 * MM : LOOKING_MM / (kind == HAUNT_WALK ? 2 : 1));
    search.out_of_memory = !vicinity_gather(&search.wider, looked);
    for (size_t i = 0; i < search.wider.ways.count; i++) {
        search_way(&search, kind, &search.wider.ways.items[i]);
    }
    TileList areas = map_tile_list(map, &map->tile_areas, own.min.x / TILE_MM, own.min.z / TILE_MM);
    for (uint32_t i = 0; i < areas.count; i++) {
        const MapArea *area = &map->areas.items[areas.items[i]];
        if (boxes_meet(area->polygon.box, box_grown(search.box, MARGINS[kind]))) {
            search_area(&search, kind, area);
        }
    }
    for (size_t i = 0; !search.out_of_memory && i < search.found.count; i++) {
        const Haunt *haunt = &search.found.items[i];
        size_t other = kind == HAUNT_WALK ? i : 0;
        while (other < i && !haunts_overlap(haunt, &search.found.items[other])) {
            other++;
        }
        search.out_of_memory = other == i && !array_push(haunts, *haunt);
    }
    vicinity_free(&search.wider);
    vicinity_free(&search.near);
    array_free(&search.found);
    return !search.out_of_memory;
}
