// Everything that decides which city is generated. Only the size and the seed concern other
// sources, and only generators read the rest.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { GENERATOR_VERSION = 2, MAX_CITY_CELLS = 100000, MAX_DISTRICT_CELLS = 20000, MAX_ROAD = 16 };
enum { MAX_ROOMS = 4096, MAX_HILLS = 600, PPM = 1000000 };

typedef struct Range {
    int min, max; // inclusive
} Range;

typedef enum CityLayout { LAYOUT_GRID, LAYOUT_METRO, LAYOUT_COUNT } CityLayout;
extern const char *const LAYOUT_NAMES[LAYOUT_COUNT];

// The share of windows at which every kind of a metro's buildings has its usual ones.
enum { METRO_WINDOWS_PPM = PPM / 5 * 4 };

typedef struct CityOptions {
    int width, depth; // cells along x and z
    uint32_t seed;
    int district, avenue, road; // cells; district 0 makes the city one district
    Range lot, floors, rooms;
    int windows_ppm; // the share of external segments that are windows, in millionths
    bool empty;
    int generator; // from 1 to GENERATOR_VERSION: whose rules make the city
    CityLayout layout;
    int hills; // metres of relief, in a metro
} CityOptions;

// The last version that changed a layout's cities. Generator 2 gives a metro's churches naves.
static inline int newest_generator(CityLayout layout) {
    return layout == LAYOUT_METRO ? 2 : 1;
}

// Those of the grid.
CityOptions city_options_default(void);

// Changes the layout, and with it the options whose defaults are a layout's own.
CityOptions city_options_for_layout(CityOptions options, CityLayout layout);

// The message starts with the option's bare name, such as "lot: ", and says what would be valid.
bool city_options_check(const CityOptions *options, Error *error);
