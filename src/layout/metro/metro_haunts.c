// Cars park in a metro's side streets, people walk round the blocks of its centres and along the
// river, and boats lie at the river's walls.
#include "layout/metro/answers.h"

#include "layout/metro/landscape.h"

typedef struct HauntSurvey {
    Metro metro;
    HauntKind kind;
    HauntList *haunts;
} HauntSurvey;

static const double BUSY[HAUNT_KINDS][ZONE_COUNT] = {
    [HAUNT_PARKING] = {0.6, 0.5, 0.8, 0.8, 0.25, 0.25, 0.15},
    [HAUNT_MOORING] = {0.45, 0.6, 0.35, 0.25, 0.15, [ZONE_PARK] = 0.3},
    [HAUNT_WALK] = {1, 1, 0.45, 0.15, [ZONE_PARK] = 0.6},
};

static bool by_the_river(const Metro *metro, PointXZ place) {
    GroundSpot spot;
    return river_spot(metro, (int)(place.x * 100), (int)(place.z * 100), &spot);
}

// Equal lengths of a block's side, `inset` from its kerb and clear of its corners.
static bool line_side(HauntSurvey *survey, const CityBlock *block, int side, double inset) {
    bool walk = survey->kind == HAUNT_WALK;
    CellRect cells = block->ground;
    GroundRect area = area_of_cells(cells.x, cells.z, cells.x + cells.width, cells.z + cells.depth);
    PointXZ from = xz_of(area_corner(area, side));
    PointXZ run = xz_sub(xz_of(area_corner(area, side + 1)), from), along = xz_unit(run);
    double corner = walk ? inset : 3, length = xz_length(run) / 100 - 2 * corner;
    int count = (int)(walk ? ceil(length / LONGEST_WALK) : length / PARKING_BAY_METRES);
    from = xz_step((PointXZ){from.x / 100, from.z / 100}, xz_left(along), inset);
    for (int i = 0; i < count; i++) {
        // Anticlockwise round a block is against the traffic.
        Haunt haunt = haunt_about(xz_step(from, along, corner + (i + 0.5) * length / count),
                                  (PointXZ){-along.x, -along.z}, length / count, walk ? 1.2 : 2);
        haunt.level = walk ? 0 : -KERB_CM / 100.0;
        haunt.busy = BUSY[survey->kind][block->zone];
        bool wet = by_the_river(&survey->metro, haunt.from) ||
                   by_the_river(&survey->metro, haunt_middle(&haunt)) ||
                   by_the_river(&survey->metro, haunt.to);
        if (!wet && !array_push(survey->haunts, haunt)) {
            return false;
        }
    }
    return true;
}

// Avenues have no room for parked cars, and a street of one cell has it on one side.
static bool line_block(void *context, const District *district, const CityBlock *block) {
    HauntSurvey *survey = context;
    CellRect own = block->ground, all = district->cells;
    const int gaps[] = {own.x - all.x, all.z + all.depth - own.z - own.depth,
                        all.x + all.width - own.x - own.width, own.z - all.z};
    if (zone_is_open(block->zone) || BUSY[survey->kind][block->zone] == 0) {
        return true;
    }
    bool lined = true;
    for (int side = 0; lined && side < 4; side++) {
        if (survey->kind == HAUNT_WALK) {
            lined = line_side(survey, block, side, 1.5);
        } else if (district->road > side / 2 && gaps[side] >= district->road) {
            lined = line_side(survey, block, side, -1.1);
        }
    }
    return lined;
}

static bool line_bank(HauntSurvey *survey, int river, int x, int side) {
    enum { REACH_CM = KNOT_CELLS * CELL_CM };
    const Metro *metro = &survey->metro;
    bool walk = survey->kind == HAUNT_WALK;
    double out = side * (metro->river_half * CELL_METRES + (walk ? 3.6 : -2.8));
    Haunt haunt = {.width = walk ? 4 : 3.6, .level = walk ? 0 : -KERB_CM / 100.0, .inland = true};
    for (int end = 0; end < 2; end++) {
        int at = x * CELL_CM + end * REACH_CM;
        *(end ? &haunt.to : &haunt.from) =
            (PointXZ){at / 100.0, river_middle_cm(metro, river, at) / 100.0 + out};
    }
    int shore = (int)(haunt.from.z / CELL_METRES) + side * PROMENADE_CELLS;
    haunt.busy = BUSY[survey->kind][metro_zone(metro, (CityCell){x, shore})];
    return is_bridged(metro, x - 1, x + KNOT_CELLS + 1) || array_push(survey->haunts, haunt);
}

bool metro_haunts(const CitySource *source, HauntKind kind, CellRect cells, HauntList *haunts) {
    HauntSurvey survey = {metro_of(&source->options), kind, haunts};
    const Metro *metro = &survey.metro;
    bool listed = kind == HAUNT_MOORING ||
                  metro_visit_blocks(metro, rect_grown(cells, 1), line_block, &survey);
    int river = river_near(metro, cells.z);
    Range course = river_course(metro, river);
    bool near = metro->river_half > 1 && cells.z <= course.max + PROMENADE_CELLS &&
                cells.z + cells.depth >= course.min - PROMENADE_CELLS;
    for (int x = cells.x / KNOT_CELLS * KNOT_CELLS;
         listed && near && kind != HAUNT_PARKING && x + KNOT_CELLS <= cells.x + cells.width;
         x += KNOT_CELLS) {
        listed = line_bank(&survey, river, x, -1) && line_bank(&survey, river, x, 1);
    }
    return listed;
}
