#include "app/option_groups.h"

#include "map/geo.h"

enum { MAX_COORDINATE = 1000000 };

// A geo: point waits for the map.
static bool parse_point(const Option *option, const char *text, void *field, Error *error) {
    double xyz[3] = {0};
    if (!read_geo_point(text, &(GeoPoint){0}) && read_reals(option, text, ",", xyz, 3) != 3) {
        return fail_limits(option, GEO_FORM " on a map, or X,Y,Z, in metres", error);
    }
    *(Vec3 *)field = (Vec3){xyz[0], xyz[1], xyz[2]};
    return true;
}

#define DRAW(member) FIELD(Arguments, draw.member)

const Option CAMERA_OPTIONS[] = {
    {"camera", "NAME", "a built-in motion (tour in view and render, aerial in bench and stress)",
     parse_words, DRAW(cameras), .words = MOTION_NAMES, .word_count = BUILT_IN_MOTIONS},
    {"eye", "X,Y,Z", "where a fixed camera stands, in metres with y up, or " GEO_FORM, parse_point,
     DRAW(motion.eye), .min = -MAX_COORDINATE, .max = MAX_COORDINATE},
    {"target", "X,Y,Z", "what the fixed camera looks at", parse_point, DRAW(motion.target),
     .min = -MAX_COORDINATE, .max = MAX_COORDINATE},
    {"path", "F.json|F.gpx", "move the camera through keyframes, or along a recorded track",
     parse_file, DRAW(path_file)},
    {"look-at", "PLACE", "circle a place on a map: a name, an address, an id or LAT,LON",
     FREE_TEXT},
    {"from", "PLACE", "fly from this place, over --duration", FREE_TEXT},
    {"to", "PLACE", "where that flight ends", FREE_TEXT},
    {"fov", "DEGREES", "the vertical field of view (the path's, or 60)", parse_real,
     DRAW(motion.fov), .min = MIN_FOV, .max = MAX_FOV},
    {0},
};

int cameras_given(const Arguments *arguments) {
    static const char *const CAMERAS[] = {"camera", "path", "eye", "look-at", "from"};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(CAMERAS); i++) {
        count += arguments_given(arguments, CAMERAS[i]) != NULL;
    }
    return count;
}

static bool check_pair(const Arguments *arguments, const char *first, const char *second,
                       const char *value, Error *error) {
    bool given = arguments_given(arguments, first) != NULL;
    return given == (arguments_given(arguments, second) != NULL) ||
           fail(error, STATUS_BAD_INPUT, "--%s and --%s go together: add --%s %s", first, second,
                given ? second : first, value);
}

bool camera_options_finish(Arguments *arguments, Error *error) {
    DrawOptions *draw = &arguments->draw;
    draw->motion.fixed_fov = arguments_given(arguments, "fov") != NULL;
    draw->motion.fixed_hours = arguments_given(arguments, "time") != NULL;
    if (!check_pair(arguments, "eye", "target", "X,Y,Z", error) ||
        !check_pair(arguments, "from", "to", "PLACE", error)) {
        return false;
    }
    if (cameras_given(arguments) > 1) {
        return fail(error, STATUS_BAD_INPUT,
                    "give only one of --camera, --path, --eye, --look-at and --from");
    }
    draw->motion.kind = arguments_given(arguments, "eye") ? MOTION_FIXED
                        : cameras_given(arguments) > 0    ? MOTION_PATH
                                                          : draw->motion.kind;
    draw->motion.kind = (MotionKind)first_or(&draw->cameras, (int)draw->motion.kind);
    return true;
}
