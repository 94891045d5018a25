#include "building/massing.h"

#include "building/options.h"

// In the order of STYLES and COLOURS.
enum { BRICK, CONCRETE, PLASTER, STONE, GLASS, TILE, WAREHOUSE, BRUTALIST };
enum { WHITE, IVORY, CREAM, SAND, OCHRE, PEACH, ROSE, TERRACOTTA };
enum { UMBER = TERRACOTTA + 1, SAGE, TEAL, SKY, STEEL, SILVER, GREY, SLATE };

enum { CHOICES = 8, MID_RISE = 6, HIGH_RISE = 13, SKYSCRAPER = 30, RHYTHM_BITS = 8 };

static const uint8_t STYLES_BY_HEIGHT[][CHOICES] = {
    {BRICK, BRICK, PLASTER, PLASTER, PLASTER, WAREHOUSE, WAREHOUSE, STONE},
    {BRICK, BRICK, PLASTER, PLASTER, STONE, CONCRETE, TILE, BRUTALIST},
    {GLASS, GLASS, CONCRETE, CONCRETE, TILE, STONE, BRICK, BRUTALIST},
    {GLASS, GLASS, GLASS, GLASS, CONCRETE, CONCRETE, STONE, TILE},
};

static const uint8_t COLOURS_BY_STYLE[][CHOICES] = {
    [BRICK] = {WHITE, IVORY, CREAM, SAND, PEACH, ROSE, SILVER, UMBER},
    [CONCRETE] = {WHITE, WHITE, IVORY, IVORY, SAND, SILVER, SILVER, GREY},
    [PLASTER] = {WHITE, IVORY, CREAM, OCHRE, PEACH, ROSE, SAGE, SKY},
    [STONE] = {WHITE, IVORY, IVORY, CREAM, CREAM, SAND, SAND, SILVER},
    [GLASS] = {WHITE, SILVER, SKY, SKY, STEEL, STEEL, TEAL, SLATE},
    [TILE] = {WHITE, IVORY, CREAM, TERRACOTTA, SAGE, TEAL, SKY, SAND},
    [WAREHOUSE] = {WHITE, SAND, OCHRE, TERRACOTTA, UMBER, UMBER, GREY, ROSE},
    [BRUTALIST] = {IVORY, SAND, SAND, SILVER, SILVER, GREY, GREY, UMBER},
};

_Static_assert(sizeof COLOURS_BY_STYLE / CHOICES == GRID_STYLE_COUNT,
               "each style needs its colours");

// By the number of windows in eight cells: spread evenly, and gathered in groups.
static const uint8_t RHYTHMS[RHYTHM_BITS + 1][2] = {
    {0x00, 0x00}, {0x01, 0x01}, {0x11, 0x11}, {0x49, 0x49}, {0x55, 0x33},
    {0x6D, 0x6D}, {0x77, 0x77}, {0x7F, 0x7F}, {0xFF, 0xFF},
};

uint8_t roll_rhythm(RandomStream *random, int windows, bool grouped, int wall_cells) {
    unsigned rhythm = RHYTHMS[windows][grouped & (wall_cells >= 6)];
    return (uint8_t)((rhythm * 0x101U) >> roll(random, 0, RHYTHM_BITS - 1));
}

void generate_facade(RandomStream random, int windows_ppm, Building *building) {
    Lot lot = building->lot;
    int height = (lot.floors >= MID_RISE) + (lot.floors >= HIGH_RISE) + (lot.floors >= SKYSCRAPER);
    Look *look = &building->look;
    look->style = STYLES_BY_HEIGHT[height][roll(&random, 0, CHOICES - 1)];
    look->colour = COLOURS_BY_STYLE[look->style][roll(&random, 0, CHOICES - 1)];

    int windows = (windows_ppm * RHYTHM_BITS + roll(&random, 0, PPM - 1)) / PPM;
    bool grouped = roll_chance(&random, 40);
    building->massing.windows_x = roll_rhythm(&random, windows, grouped, lot.width);
    building->massing.windows_z = roll_rhythm(&random, windows, grouped, lot.depth);
}
