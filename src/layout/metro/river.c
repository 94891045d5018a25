// A metro's rivers on the ground.
#include "layout/metro/landscape.h"

enum {
    STEP_CM = KNOT_CELLS * CELL_CM,
    WATER_CM = -KERB_CM, // nothing can lie below the roads, which have no depth
    PARAPET_CM = 100,
    PARAPET_THICKNESS_CM = 50,
    FOOTWAY_CM = 220,
};

bool is_bridged(const Metro *metro, int x0, int x1) {
    Bridges bridges = metro_bridges(metro);
    int start = (x1 - 1 - bridges.first) / bridges.pitch * bridges.pitch + bridges.first;
    return x1 > bridges.first && x0 < start + bridges.width &&
           start + bridges.width <= metro->options->width;
}

bool river_spot(const Metro *metro, int x, int z, GroundSpot *spot) {
    int away = abs(z - river_middle_cm(metro, river_near(metro, z / CELL_CM), x));
    if (metro->river_half == 0 || away >= river_corridor_cm(metro)) {
        return false;
    }
    bool wet = away < metro->river_half * CELL_CM;
    *spot =
        is_bridged(metro, x / CELL_CM, x / CELL_CM + 1)
            ? (GroundSpot){wet ? COVER_BRIDGE : COVER_STREET, bridge_height_cm(metro, away) / 100.0}
            : (GroundSpot){wet ? COVER_WATER : COVER_STREET, 0};
    return true;
}

// A length of river over which it is straight: x and the middle's z at both ends.
typedef struct RiverReach {
    int x[2], middle[2];
} RiverReach;

static int river_in_tile_cm(const Landscape *land, int x) {
    int river = river_near(&land->metro, land->tile.z);
    return river_middle_cm(&land->metro, river, x + land->tile.x * CELL_CM) -
           land->tile.z * CELL_CM;
}

static RiverReach reach_between(const Landscape *land, int x0, int x1) {
    return (RiverReach){{x0, x1}, {river_in_tile_cm(land, x0), river_in_tile_cm(land, x1)}};
}

// Between two lines along the reach, this far south of its middle.
static void lay_band(Landscape *land, RiverReach reach, int north, int south, int layer) {
    const PointCm corners[] = {{reach.x[0], reach.middle[0] + north},
                               {reach.x[0], reach.middle[0] + south},
                               {reach.x[1], reach.middle[1] + south},
                               {reach.x[1], reach.middle[1] + north}};
    site_plan_ring(land->plan, layer, corners, COUNT_OF(corners));
}

// A line along the reach: how far south of the middle, and how high.
typedef struct Rail {
    int offset, y;
} Rail;

// It faces up if `to` is south of `from`, and north if `to` is above it.
static void lay_between(Landscape *land, RiverReach reach, Rail from, Rail to,
                        TintedMaterial tinted) {
    site_plan_face(land->plan, (GroundFace){{{reach.x[0], from.y, reach.middle[0] + from.offset},
                                             {reach.x[0], to.y, reach.middle[0] + to.offset},
                                             {reach.x[1], to.y, reach.middle[1] + to.offset},
                                             {reach.x[1], from.y, reach.middle[1] + from.offset}},
                                            tinted});
}

static void lay_parapet(Landscape *land, RiverReach reach, int north) {
    TintedMaterial stone = coloured(MATERIAL_STONE, COLOUR_SILVER);
    int south = north + PARAPET_THICKNESS_CM;
    lay_between(land, reach, (Rail){north, WATER_CM}, (Rail){north, PARAPET_CM}, stone);
    lay_between(land, reach, (Rail){north, PARAPET_CM}, (Rail){south, PARAPET_CM}, stone);
    lay_between(land, reach, (Rail){south, PARAPET_CM}, (Rail){south, WATER_CM}, stone);
}

// In town a paved promenade with a wall, trees and lamps; in the country a grassy bank.
static void lay_bank(Landscape *land, RiverReach reach, int side) {
    const Metro *metro = &land->metro;
    int inner = metro->river_half * CELL_CM, outer = inner + PROMENADE_CELLS * CELL_CM;
    int x = (reach.x[0] + reach.x[1]) / 2, middle = (reach.middle[0] + reach.middle[1]) / 2;
    CityCell cell = {land->tile.x + reach.x[0] / CELL_CM,
                     land->tile.z + (middle + side * outer) / CELL_CM};
    Zone zone = metro_zone(metro, cell);
    bool walled = zone <= ZONE_INDUSTRY || zone == ZONE_PARK;
    lay_band(land, reach, min_int(side * outer, 0), max_int(side * outer, 0),
             walled ? METRO_PROMENADE : METRO_BANK);
    if (land->plan->detail == GROUND_FAR || is_bridged(metro, cell.x, cell.x + KNOT_CELLS)) {
        return;
    }
    if (walled) {
        lay_parapet(land, reach, side < 0 ? -inner : inner - PARAPET_THICKNESS_CM);
    }
    uint64_t random = cell_random(metro->options->seed, cell.x, side + 1);
    if (walled && cell.x / KNOT_CELLS % 2 == 0) {
        site_plan_lamp(land->plan, (PointCm){x, middle + side * (inner + 60)});
    }
    if (zone != ZONE_INDUSTRY && (walled || random % 3 > 0)) {
        plant_tree(land, x, middle + side * (outer - 200),
                   pick(random >> 40, 280, walled ? 340 : 450), random);
    }
}

// A cut across a bridge: where, and how high its deck and the arch below it are.
typedef struct Rib {
    int offset, deck, arch;
} Rib;

// An upright face along the bridge, which looks towards +x if `to` is south of `from`.
static void lay_side(Landscape *land, int x, Rib from, Rib to, bool down_to_arch,
                     TintedMaterial tinted) {
    int middle = river_in_tile_cm(land, x);
    site_plan_face(land->plan,
                   (GroundFace){{{x, down_to_arch ? from.arch : from.deck, middle + from.offset},
                                 {x, from.deck + PARAPET_CM, middle + from.offset},
                                 {x, to.deck + PARAPET_CM, middle + to.offset},
                                 {x, down_to_arch ? to.arch : to.deck, middle + to.offset}},
                                tinted});
}

static void lay_deck(Landscape *land, int x0, int x1, Rib from, Rib to, int above,
                     TintedMaterial tinted) {
    lay_between(land, reach_between(land, x0, x1), (Rail){from.offset, from.deck + above},
                (Rail){to.offset, to.deck + above}, tinted);
}

static int footway_cm(int bridge_cm) {
    return min_int(FOOTWAY_CM, bridge_cm / 4);
}

double bridge_roadway(const Metro *metro) {
    enum { TWO_LANES_CM = 540 }; // the footways are flush, and give way to this
    int width = metro_bridges(metro).width * CELL_CM;
    return max_int(width - 2 * footway_cm(width), min_int(width, TWO_LANES_CM)) / 100.0;
}

static void lay_bay(Landscape *land, int x0, int x1, Rib from, Rib to, TintedMaterial stone) {
    int footway = footway_cm(x1 - x0);
    lay_deck(land, x0, x0 + footway, from, to, 0, untinted(MATERIAL_PAVING));
    lay_deck(land, x0 + footway, x1 - footway, from, to, 0, untinted(MATERIAL_ASPHALT));
    lay_deck(land, x1 - footway, x1, from, to, 0, untinted(MATERIAL_PAVING));
    lay_deck(land, x0 - PARAPET_THICKNESS_CM, x0, from, to, PARAPET_CM, stone);
    lay_deck(land, x1, x1 + PARAPET_THICKNESS_CM, from, to, PARAPET_CM, stone);
    lay_side(land, x0, from, to, false, stone);
    lay_side(land, x1, to, from, false, stone);
    lay_side(land, x0 - PARAPET_THICKNESS_CM, to, from, true, stone);
    lay_side(land, x1 + PARAPET_THICKNESS_CM, from, to, true, stone);
    if (from.arch > WATER_CM || to.arch > WATER_CM) {
        lay_between(land, reach_between(land, x0 - PARAPET_THICKNESS_CM, x1 + PARAPET_THICKNESS_CM),
                    (Rail){to.offset, to.arch}, (Rail){from.offset, from.arch}, stone);
    }
}

static void lay_parapet_ends(Landscape *land, int x, int span, TintedMaterial stone) {
    RiverReach reach = reach_between(land, x, x + PARAPET_THICKNESS_CM);
    lay_between(land, reach, (Rail){-span, WATER_CM}, (Rail){-span, PARAPET_CM}, stone);
    lay_between(land, reach, (Rail){span, PARAPET_CM}, (Rail){span, WATER_CM}, stone);
}

// Stone arches over the water, and a ramp over each promenade.
static void lay_bridge(Landscape *land, int x0, int x1) {
    // Percent of the way along one arch, and of the room under the deck.
    static const int ARCH[][2] = {{7, 0},   {14, 58}, {30, 90}, {50, 100},
                                  {70, 90}, {86, 58}, {93, 0},  {100, 0}};
    static const int STONES[] = {COLOUR_IVORY, COLOUR_SAND, COLOUR_SILVER};
    const Metro *metro = &land->metro;
    int half = metro->river_half * CELL_CM, span = half + PROMENADE_CELLS * CELL_CM;
    int arches = metro->river_half / 6 | 1, points = (int)COUNT_OF(ARCH);
    TintedMaterial stone = coloured(MATERIAL_STONE, STONES[(land->tile.x + x0 / CELL_CM) % 3]);
    Rib from = {-span, 0, WATER_CM};
    for (int n = -1; n <= arches * points; n++) {
        Rib to = {n < 0 ? -half : span, 0, WATER_CM};
        if (n >= 0 && n < arches * points) {
            to.offset =
                -half + 2 * half * (n / points * 100 + ARCH[n % points][0]) / (100 * arches);
            to.arch +=
                max_int(bridge_height_cm(metro, to.offset) - 40, 0) * ARCH[n % points][1] / 100;
        }
        to.deck = bridge_height_cm(metro, to.offset);
        lay_bay(land, x0, x1, from, to, stone);
        from = to;
    }
    lay_parapet_ends(land, x0 - PARAPET_THICKNESS_CM, span, stone);
    lay_parapet_ends(land, x1, span, stone);
}

static void lay_bridges(Landscape *land) {
    Bridges bridges = metro_bridges(&land->metro);
    int end = min_int(land->tile.x + TILE_CELLS, land->metro.options->width - bridges.width);
    int first = max_int(land->tile.x - bridges.first - bridges.width - 1, 0) / bridges.pitch;
    for (int x = bridges.first + first * bridges.pitch; x <= end; x += bridges.pitch) {
        int x0 = (x - land->tile.x) * CELL_CM, x1 = x0 + bridges.width * CELL_CM;
        int half = land->metro.river_half * CELL_CM;
        if (land->plan->detail == GROUND_FAR) {
            lay_band(land, reach_between(land, x0, x1), -half, half, METRO_FAR_BRIDGE);
        } else if (land->plan->detail >= GROUND_COARSE && x1 >= -PARAPET_THICKNESS_CM) {
            lay_bridge(land, x0, x1);
        }
    }
}

// Hedges, containers and props that would stand in the river or on its roads.
static void clear_corridor(Landscape *land) {
    Ground *standing = &land->plan->standing;
    int corridor = river_corridor_cm(&land->metro);
    size_t faces = 0, props = 0;
    for (size_t i = 0; i < standing->faces.count; i++) {
        GroundRect area = face_bounds(&standing->faces.items[i]);
        RiverReach reach = reach_between(land, max_int(area.x0, 0), max_int(area.x1, 0));
        if (area.z1 <= min_int(reach.middle[0], reach.middle[1]) - corridor ||
            area.z0 >= max_int(reach.middle[0], reach.middle[1]) + corridor) {
            standing->faces.items[faces++] = standing->faces.items[i];
        }
    }
    for (size_t i = 0; i < standing->props.count; i++) {
        Prop prop = standing->props.items[i];
        if (abs(prop.z - river_in_tile_cm(land, prop.x)) > corridor + 100) {
            standing->props.items[props++] = prop;
        }
    }
    standing->faces.count = faces;
    standing->props.count = props;
}

void lay_river(Landscape *land) {
    const Metro *metro = &land->metro;
    int x = land->tile.x * CELL_CM, z = land->tile.z * CELL_CM, length = land->tile.width * CELL_CM;
    Range middles = river_middles_cm(metro, river_near(metro, land->tile.z), x, x + length);
    int corridor = river_corridor_cm(metro), half = metro->river_half * CELL_CM;
    if (half == 0 || middles.max + corridor + CELL_CM < z ||
        middles.min - corridor - CELL_CM > z + TILE_CM) {
        return;
    }
    clear_corridor(land);
    for (int from = 0; from < length; from += STEP_CM) {
        RiverReach reach = reach_between(land, from, min_int(from + STEP_CM, length));
        lay_band(land, reach, -corridor, corridor, METRO_QUAY_ROAD);
        lay_band(land, reach, -half, half, METRO_RIVER);
        lay_bank(land, reach, -1);
        lay_bank(land, reach, 1);
    }
    lay_bridges(land);
}
