#include "city/metro/yards.h"

#include "city/entries.h"
#include "city/metro/buildings.h"
#include "city/metro/parcels.h"
#include "city/metro/parks.h"

enum { FOOTPATH_CM = 160, DRIVE_CM = 260, HEDGE_CM = 70 };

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
    lay_sheet(land, area_from_front(plot, front, drive), LAYER_CM,
              untinted(random % 3 ? MATERIAL_PAVING : MATERIAL_GRAVEL));

    int room = min_int((depth - span.v1) * 2 / 3, 480);
    if (room >= 200 && pick(random >> 2, 0, 99) < 72) {
        plant_in_plot(land, plot, front, pick(random >> 23, 200, length - 200), span.v1 + room + 10,
                      room * pick(random >> 43, 75, 100) / 100, mix(random, 0));
    }
    if (!land->fine) {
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

static Material yard_material(const CityBlock *block) {
    return block->square || block->zone == ZONE_DOWNTOWN ? MATERIAL_PLAZA
           : block->zone == ZONE_INDUSTRY                ? MATERIAL_GRAVEL
                                                         : MATERIAL_GRASS;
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

// What the river has left of a block beside its site is a garden, or a quay.
static void lay_pavement(Landscape *land, const CityBlock *block, GroundRect yard) {
    GroundRect area = area_in_tile(land, block->ground), holes[2] = {yard};
    size_t count = 1;
    if (block->by_river && !has_gardens(block->zone) && block->zone != ZONE_INDUSTRY) {
        CellRect rest = rect_grown(block->lot, -1), site = block->site;
        int used = site.depth > 0 ? site.depth + 1 : 0;
        rest.z += site.z == rest.z ? used : 0;
        rest.depth -= used;
        if (rest.depth > 1) {
            holes[count++] = area_in_tile(land, rest);
            lay_sheet(land, holes[1], 0, untinted(MATERIAL_GRASS));
            scatter_trees(land, rest, 3, 40, (GroundRect){0});
        }
    }
    if (!land->far) {
        lay_round(land, area, untinted(MATERIAL_PAVING), holes, count);
    }
    if (land->fine) { // this hides the road until the buildings have risen
        lay_sheet(land, area, -KERB_CM, untinted(MATERIAL_PAVING));
    }
}

void lay_built_block(Landscape *land, const CitySource *source, const Entries *entries,
                     const CityBlock *block) {
    GroundRect yard = has_gardens(block->zone)
                          ? area_grown(area_in_tile(land, block->ground), -FOOTPATH_CM)
                          : area_in_tile(land, block->site);
    yard = yard.x0 < yard.x1 && yard.z0 < yard.z1 ? yard : (GroundRect){0};
    lay_pavement(land, block, yard);
    Parcels parcels;
    parcels.count = 0;
    if (!land->far) {
        block_parcels(&land->metro, block, &parcels);
        plant_block(land, block, parcels.count);
    }
    // From afar no ground floor can be seen, so only fine ground is cut round them.
    GroundRect floors[MAX_PARCELS * MAX_BLOCKS];
    size_t count = 0;
    for (int i = 0; (land->fine || block->zone >= ZONE_INDUSTRY) && i < parcels.count; i++) {
        const Parcel *parcel = &parcels.items[i];
        Building building;
        metro_building(&source->options, parcel->placed, &building);
        if (has_gardens(block->zone)) {
            lay_garden(land, yard, parcel, &building);
        } else if (block->zone == ZONE_INDUSTRY) {
            stack_containers(land, parcel, (Facing)building.massing.entrance_facing);
        }
        bool stands = land->fine && !(entries && entries_displace(entries, source, parcel->placed));
        for (int k = 0; stands && k < building.massing.block_count; k++) {
            Block part = building.massing.blocks[k];
            floors[count++] =
                area_in_tile(land, (CellRect){building.lot.x + part.x0, building.lot.z + part.z0,
                                              part.x1 - part.x0, part.z1 - part.z0});
        }
    }
    lay_round(land, yard, untinted(yard_material(block)), floors, count);
}
