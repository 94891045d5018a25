// Everything that decides which city is generated.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { GENERATOR_VERSION = 1, MAX_MAP_CELLS = 100000, MAX_DISTRICT_CELLS = 20000, MAX_ROAD = 16 };
enum { MAX_ROOMS = 4096, PPM = 1000000 };

typedef struct Range {
    int min, max; // inclusive
} Range;

typedef enum CityLayout { LAYOUT_GRID, LAYOUT_COUNT } CityLayout;

typedef struct CityOptions {
    int width, depth; // cells along x and z
    uint32_t seed;
    int district, avenue, road; // cells; district 0 makes the map one district
    Range lot, floors, rooms;
    int windows_ppm; // the share of external segments that are windows, in millionths
    bool empty;
    int generator; // from 1 to GENERATOR_VERSION: whose rules make the city
    CityLayout layout;
    bool mapped; // the city is a real map, which all but the size and the seed only resemble
} CityOptions;

CityOptions city_options_default(void);

// The message starts with the option's bare name, such as "lot: ", and says what would be valid.
bool city_options_check(const CityOptions *options, Error *error);
