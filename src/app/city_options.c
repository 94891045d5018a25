#include "app/option_groups.h"

#include <math.h>

static bool parse_size(const Option *option, const char *text, void *field, Error *error) {
    int sides[2];
    int count = read_ints(option, text, "xX", sides, 2);
    if (count == 0) {
        return fail_limits(option, "N or WxH, in cells", error);
    }
    CityOptions *city = field;
    city->width = sides[0];
    city->depth = sides[count - 1];
    return true;
}

static bool parse_seed(const Option *option, const char *text, void *field, Error *error) {
    double seed;
    if (!read_reals(option, text, "", &seed, 1) || seed != floor(seed)) {
        return fail_limits(option, "a whole number", error);
    }
    *(uint32_t *)field = (uint32_t)seed;
    return true;
}

static bool parse_range(const Option *option, const char *text, void *field, Error *error) {
    int ends[2];
    int count = read_ints(option, text, ":", ends, 2);
    if (count == 0 || ends[0] > ends[count - 1]) {
        return fail_limits(option, "MIN:MAX, the smaller first, with whole numbers", error);
    }
    *(Range *)field = (Range){ends[0], ends[count - 1]};
    return true;
}

static bool parse_millionths(const Option *option, const char *text, void *field, Error *error) {
    double share;
    if (!parse_real(option, text, &share, error)) {
        return false;
    }
    *(int *)field = (int)lround(share * PPM);
    return true;
}

#define CITY(member) FIELD(Arguments, city.member)

const Option CITY_OPTIONS[] = {
    {"layout", "NAME", "even blocks, or a downtown, suburbs and a river (grid)", parse_word,
     CITY(layout), WORDS(LAYOUT_NAMES)},
    {"size", "N|WxH", "the map's sides, in cells of 3 m (500), or a model's copies (1)", parse_size,
     FIELD(Arguments, city), .min = 1, .max = MAX_CITY_CELLS},
    {"seed", "N", "which city (1)", parse_seed, CITY(seed), .max = UINT32_MAX},
    {"district", "N", "a district's side in cells; 0 makes the map one district (100)", parse_int,
     CITY(district), .max = MAX_DISTRICT_CELLS},
    {"avenue", "N", "cells between districts (4)", parse_int, CITY(avenue), .max = MAX_CITY_CELLS},
    {"road", "N", "cells between lots (2)", parse_int, CITY(road), .min = 1, .max = MAX_ROAD},
    {"lot", "MIN:MAX", "a lot's sides, in cells (1:19; metro 1:24)", parse_range, CITY(lot),
     .min = 1, .max = MAX_LOT_CELLS},
    {"floors", "MIN:MAX", "a building's storeys (1:19; metro 1:80)", parse_range, CITY(floors),
     .min = 1, .max = MAX_FLOORS},
    {"rooms", "MIN:MAX", "rooms on a storey, where the lot allows (2:12)", parse_range, CITY(rooms),
     .min = 1, .max = MAX_ROOMS},
    {"windows", "RATIO", "the share of outer wall segments that are windows (0.5; metro 0.8)",
     parse_millionths, CITY(windows_ppm), .max = 1},
    {"hills", "METRES", "how high a metro's hills rise (0)", parse_int, CITY(hills),
     .max = MAX_HILLS},
    {"empty", NULL, "generate no buildings", parse_switch, CITY(empty)},
    {"threads", "N", "threads that generate (all cores)", parse_int, FIELD(Arguments, threads),
     .min = 1, .max = MAX_THREADS},
    {0},
};

// Starts again from other options, and reads the command line's over them. A change of layout
// brings that layout's own defaults.
static bool start_from(CityOptions options, Arguments *arguments, Error *error) {
    CityLayout layout =
        arguments_given(arguments, "layout") ? arguments->city.layout : options.layout;
    arguments->city = layout == options.layout ? options : city_options_for_layout(options, layout);
    for (const Option *option = CITY_OPTIONS; option->name; option++) {
        const char *text = arguments_given(arguments, option->name);
        if (text && !option->parse(option, text, (char *)arguments + option->offset, error)) {
            return false;
        }
    }
    return true;
}

static bool read_city_file(Arguments *arguments, Error *error) {
    return city_file_read(arguments->files[0], &arguments->city_file, error) &&
           start_from(arguments->city_file.options, arguments, error);
}

bool city_options_finish(Arguments *arguments, Error *error) {
    CityOptions usual = arguments->city;
    usual.layout = LAYOUT_GRID;
    if (arguments->city.layout != LAYOUT_GRID && !start_from(usual, arguments, error)) {
        return false;
    }
    if (arguments->files[0] && !arguments->model_path && !read_city_file(arguments, error)) {
        return false;
    }
    return city_options_check(&arguments->city, error) ||
           fail(error, STATUS_BAD_INPUT, "--%s", error->message);
}
