#include "building/options.h"

#include "base/numbers.h"
#include "kit/units.h"

const char *const LAYOUT_NAMES[LAYOUT_COUNT] = {"grid", "metro"};

CityOptions city_options_default(void) {
    return (CityOptions){
        .generator = newest_generator(LAYOUT_GRID),
        .width = 500,
        .depth = 500,
        .seed = 1,
        .district = 100,
        .avenue = 4,
        .road = 2,
        .lot = {1, 19},
        .floors = {1, 19},
        .rooms = {2, 12},
        .windows_ppm = PPM / 2,
    };
}

CityOptions city_options_for_layout(CityOptions options, CityLayout layout) {
    CityOptions grid = city_options_default();
    bool metro = layout == LAYOUT_METRO;
    options.layout = layout;
    options.generator = newest_generator(layout);
    options.hills = metro ? options.hills : 0;
    options.lot = metro ? (Range){1, 24} : grid.lot;
    options.floors = metro ? (Range){1, 80} : grid.floors;
    options.windows_ppm = metro ? METRO_WINDOWS_PPM : grid.windows_ppm;
    return options;
}

static bool check_number(const char *name, int value, int min, int max, Error *error) {
    return (value >= min && value <= max) ||
           fail(error, STATUS_BAD_INPUT, "%s: %d is not from %d to %d", name, value, min, max);
}

static bool check_range(const char *name, Range range, int limit, Error *error) {
    if (!check_number(name, range.min, 1, limit, error) ||
        !check_number(name, range.max, 1, limit, error)) {
        return false;
    }
    return range.min <= range.max ||
           fail(error, STATUS_BAD_INPUT, "%s: %d:%d is reversed; the smaller number comes first",
                name, range.min, range.max);
}

static bool check_district(const CityOptions *options, Error *error) {
    if (options->district == 0 && max_int(options->width, options->depth) > MAX_DISTRICT_CELLS) {
        return fail(error, STATUS_BAD_INPUT,
                    "district: 0 makes the %dx%d map one district, but a district has at most %d "
                    "cells a side",
                    options->width, options->depth, MAX_DISTRICT_CELLS);
    }
    return check_number("district", options->district, 0, MAX_DISTRICT_CELLS, error);
}

bool city_options_check(const CityOptions *options, Error *error) {
    if (options->windows_ppm < 0 || options->windows_ppm > PPM) {
        return fail(error, STATUS_BAD_INPUT, "windows: the share must be from 0 to 1");
    }
    if (options->hills != 0 && options->layout != LAYOUT_METRO) {
        return fail(error, STATUS_BAD_INPUT,
                    "hills: only a metro has them; add the layout \"metro\"");
    }
    return check_number("generator", options->generator, 1, GENERATOR_VERSION, error) &&
           check_number("layout", (int)options->layout, 0, LAYOUT_COUNT - 1, error) &&
           check_number("size", options->width, 1, MAX_CITY_CELLS, error) &&
           check_number("size", options->depth, 1, MAX_CITY_CELLS, error) &&
           check_district(options, error) &&
           check_number("hills", options->hills, 0, MAX_HILLS, error) &&
           check_number("avenue", options->avenue, 0, MAX_CITY_CELLS, error) &&
           check_number("road", options->road, 1, MAX_ROAD, error) &&
           check_range("lot", options->lot, MAX_LOT_CELLS, error) &&
           check_range("floors", options->floors, MAX_FLOORS, error) &&
           check_range("rooms", options->rooms, MAX_ROOMS, error);
}
