// The ground of blocks that have buildings.
#include "layout/entries.h"
#include "layout/metro/landscape.h"
#include "layout/metro/parcels.h"

enum { FOOTPATH_CM = 160, DRIVE_CM = 260, HEDGE_CM = 70 };

static void stand_box(Landscape *land, GroundRect area, int height, TintedMaterial tinted) {
    if (area.x0 >= area.x1 || area.z0 >= area.z1) {
        return;
    }
    GroundFace top = {.tinted = tinted};
    for (int side = 0; side < 4; side++) {
        PointCm a = area_corner(area, side), b = area_corner(area, side + 1);
        top.corners[side] = (GroundPoint){a.x, height, a.z};
        site_plan_face(
            land->plan,
            (GroundFace){{{a.x, 0, a.z}, {b.x, 0, b.z}, {b.x, height, b.z}, top.corners[side]},
                         tinted});
    }
    site_plan_face(land->plan, top);
}

// A strip of a plot, in centimetres: as FrontSpan, and it may reach beyond the plot.
static GroundRect area_from_front(GroundRect plot, Facing front, FrontSpan span) {
    CellRect part = rect_from_front(
        (CellRect){plot.x0, plot.z0, plot.x1 - plot.x0, plot.z1 - plot.z0}, front, span);
    return (GroundRect){part.x, part.z, part.x + part.width, part.z + part.depth};
}

// Where a building stands in its plot, in centimetres.
static FrontSpan span_in_plot(const Parcel *parcel, Facing front) {
    Lot lot = parcel->placed.lot;
    CellRect plot = parcel->plot, cells = {lot.x - plot.x, lot.z - plot.z, lot.width, lot.depth};
    int along = front >= FACING_POS_Z ? cells.x : cells.z;
    int away = front >= FACING_POS_Z ? cells.z : cells.x, depth = front_depth(cells, front);
    away = front == FACING_POS_X || front == FACING_POS_Z ? front_depth(plot, front) - away - depth
                                                          : away;
    return (FrontSpan){along * CELL_CM, (along + front_length(cells, front)) * CELL_CM,
                       away * CELL_CM, (away + depth) * CELL_CM};
}

static void plant_in_plot(Landscape *land, GroundRect plot, Facing front, int along, int away,
                          int radius, uint64_t random) {
    GroundRect foot = area_from_front(plot, front, (FrontSpan){along, along, away, away});
    plant_tree(land, foot.x0, foot.z0, radius, random);
}

// A drive from the pavement to the door, hedges along the front and one side, and a tree behind.
static void lay_garden(Landscape *land, GroundRect lawn, const Parcel *parcel,
                       const Building *house) {
    Facing front = (Facing)house->massing.entrance_facing;
    GroundRect plot = area_in_tile(land, parcel->plot);
    FrontSpan span = span_in_plot(parcel, front);
    int length = front_length(parcel->plot, front) * CELL_CM;
    int depth = front_depth(parcel->plot, front) * CELL_CM;
    int door =
        span.u0 + CELL_CM / 2 +
        CELL_CM * (front >= FACING_POS_Z ? house->massing.entrance_x : house->massing.entrance_z);
    const int verges[] = {lawn.x1 - plot.x1, plot.x0 - lawn.x0, lawn.z1 - plot.z1,
                          plot.z0 - lawn.z0};
    uint64_t random = cell_random(land->metro.options->seed, house->lot.x, house->lot.z);
    FrontSpan drive = {door - DRIVE_CM / 2, door + DRIVE_CM / 2, -verges[front], span.v0};
    site_plan_rect(land->plan, random % 3 ? METRO_DRIVE : METRO_PATH,
                   area_from_front(plot, front, drive));

    int room = min_int((depth - span.v1) * 2 / 3, 480);
    if (room >= 200 && pick(random >> 2, 0, 99) < 72) {
        plant_in_plot(land, plot, front, pick(random >> 23, 200, length - 200), span.v1 + room + 10,
                      room * pick(random >> 43, 75, 100) / 100, mix(random, 0));
    }
    if (land->plan->detail != GROUND_FINE) {
        return;
    }
    TintedMaterial hedge = untinted(MATERIAL_HEDGE);
    int height = pick(random >> 8, 80, 130);
    stand_box(land, area_from_front(plot, front, (FrontSpan){0, HEDGE_CM, HEDGE_CM, depth}), 150,
              hedge);
    stand_box(
        land,
        area_from_front(plot, front, (FrontSpan){HEDGE_CM, length, depth - HEDGE_CM / 2, depth}),
        170, hedge);
    if (random % 5 > 0) {
        stand_box(land, area_from_front(plot, front, (FrontSpan){0, drive.u0 - 30, 0, HEDGE_CM}),
                  height, hedge);
        stand_box(land,
                  area_from_front(plot, front, (FrontSpan){drive.u1 + 30, length, 0, HEDGE_CM}),
                  height, hedge);
    }
}

// Containers, stacked before a shed and clear of its door.
static void stack_containers(Landscape *land, const Parcel *parcel, Facing front) {
    static const int COLOURS_USED[] = {COLOUR_RED, COLOUR_NAVY, COLOUR_MUSTARD, COLOUR_FOREST};
    enum { WIDTH = 244, LENGTH = 606, HEIGHT = 259 };
    FrontSpan shed = span_in_plot(parcel, front);
    int end = shed.v0 >= LENGTH + 200 ? (shed.u0 + shed.u1) / 2 - 2 * CELL_CM : 0;
    for (int u = shed.u0; u + WIDTH < end; u += CELL_CM) {
        uint64_t random = mix(corner_id(parcel->plot.x, parcel->plot.z), (uint64_t)u);
        FrontSpan span = {u, u + WIDTH, 100, 100 + LENGTH};
        if (random % 3 > 0) {
            stand_box(land, area_from_front(area_in_tile(land, parcel->plot), front, span),
                      HEIGHT * pick(random >> 2, 1, 2),
                      coloured(MATERIAL_CORRUGATED, COLOURS_USED[random >> 62]));
        }
    }
}

static bool has_gardens(Zone zone) {
    return zone == ZONE_SUBURB || zone == ZONE_FRINGE;
}

static int yard_layer(const CityBlock *block) {
    return block->square || block->zone == ZONE_DOWNTOWN ? METRO_PLAZA
           : block->zone == ZONE_INDUSTRY                ? METRO_GRAVEL
                                                         : METRO_LAWN;
}

// Round a square, in a courtyard, and on a site that was too small to build on.
static void plant_block(Landscape *land, const CityBlock *block, int buildings) {
    CellRect site = block->site;
    GroundRect area = area_in_tile(land, site);
    for (int i = 0; block->square && buildings > 0 && i < 4; i++) {
        plant_tree(land, i % 2 ? area.x1 - 150 : area.x0 + 150,
                   i / 2 ? area.z1 - 150 : area.z0 + 150, 300, mix(block->random, (uint64_t)i));
    }
    if (buildings == 0) {
        scatter_trees(land, site, 4, 45, (GroundRect){0});
    } else if (!block->square && block->zone > ZONE_DOWNTOWN && block->zone <= ZONE_TERRACES &&
               land->metro.options->lot.min <= 3) {
        CellRect court = rect_grown(site, block->zone == ZONE_TERRACES ? -4 : -6);
        scatter_trees(
            land, (CellRect){court.x, court.z, max_int(court.width, 0), max_int(court.depth, 0)}, 3,
            block->zone == ZONE_TERRACES ? 22 : 40, (GroundRect){0});
    }
}

// What the river has left of a block beside its site is a garden.
static void lay_river_garden(Landscape *land, const CityBlock *block) {
    CellRect rest = rect_grown(block->lot, -1), site = block->site;
    int used = site.depth > 0 ? site.depth + 1 : 0;
    rest.z += site.z == rest.z ? used : 0;
    rest.depth -= used;
    if (rest.depth > 1) {
        site_plan_rect(land->plan, METRO_LAWN, area_in_tile(land, rest));
        scatter_trees(land, rest, 3, 40, (GroundRect){0});
    }
}

void lay_built_block(Landscape *land, const CityBlock *block) {
    GroundRect area = area_in_tile(land, block->ground);
    GroundRect yard =
        has_gardens(block->zone) ? area_grown(area, -FOOTPATH_CM) : area_in_tile(land, block->site);
    site_plan_rect(land->plan, yard_layer(block), yard);
    if (block->by_river && !has_gardens(block->zone) && block->zone != ZONE_INDUSTRY) {
        lay_river_garden(land, block);
    }
    if (land->plan->detail == GROUND_FAR) {
        return;
    }
    site_plan_rect(land->plan, METRO_PAVEMENT, area);
    Parcels parcels;
    block_parcels(&land->metro, block, &parcels);
    plant_block(land, block, parcels.count);
    bool fine = land->plan->detail == GROUND_FINE;
    const Entries *entries = land->query->entries;
    for (int i = 0; (fine || block->zone >= ZONE_INDUSTRY) && i < parcels.count; i++) {
        const Parcel *parcel = &parcels.items[i];
        Building building;
        land->source->rules->make_building(land->source, parcel->placed, &building);
        if (has_gardens(block->zone)) {
            lay_garden(land, yard, parcel, &building);
        } else if (block->zone == ZONE_INDUSTRY) {
            stack_containers(land, parcel, (Facing)building.massing.entrance_facing);
        }
        if (fine && !(entries && entries_displace(entries, land->source, parcel->placed))) {
            plan_ground_floor(land->plan, land->query, &building);
        }
    }
}
