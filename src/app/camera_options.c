#include "app/option_groups.h"

#include "io/path_file.h"

enum { MAX_COORDINATE = 1000000 };

static bool parse_point(const Option *option, const char *text, void *field, Error *error) {
    double xyz[3];
    if (read_reals(option, text, ",", xyz, 3) != 3) {
        return fail_limits(option, "X,Y,Z, in metres", error);
    }
    *(Vec3 *)field = (Vec3){xyz[0], xyz[1], xyz[2]};
    return true;
}

#define DRAW(member) FIELD(Arguments, draw.member)

const Option CAMERA_OPTIONS[] = {
    {"camera", "NAME", "a built-in motion (tour in view and render, aerial in bench and stress)",
     parse_words, DRAW(cameras), .words = MOTION_NAMES, .word_count = BUILT_IN_MOTIONS},
    {"eye", "X,Y,Z", "where a fixed camera stands, in metres with y up", parse_point,
     DRAW(motion.eye), .min = -MAX_COORDINATE, .max = MAX_COORDINATE},
    {"target", "X,Y,Z", "what the fixed camera looks at", parse_point, DRAW(motion.target),
     .min = -MAX_COORDINATE, .max = MAX_COORDINATE},
    {"path", "F.json", "move the camera through keyframes", parse_file, DRAW(path_file)},
    {"fov", "DEGREES", "the vertical field of view (the path's, or 60)", parse_real,
     DRAW(motion.fov), .min = MIN_FOV, .max = MAX_FOV},
    {0},
};

bool camera_options_finish(Arguments *arguments, Error *error) {
    DrawOptions *draw = &arguments->draw;
    draw->motion.fixed_fov = arguments_given(arguments, "fov") != NULL;
    draw->motion.fixed_hours = arguments_given(arguments, "time") != NULL;
    bool fixed = arguments_given(arguments, "eye") != NULL;
    if (fixed != (arguments_given(arguments, "target") != NULL)) {
        return fail(error, STATUS_BAD_INPUT, "--eye and --target go together: add --%s X,Y,Z",
                    fixed ? "target" : "eye");
    }
    if (fixed + (draw->path_file != NULL) + (draw->cameras.count > 0) > 1) {
        return fail(error, STATUS_BAD_INPUT, "give only one of --camera, --path and --eye");
    }
    if (fixed) {
        draw->motion.kind = MOTION_FIXED;
        return vec3_length(vec3_sub(draw->motion.target, draw->motion.eye)) > 1e-6 ||
               fail(error, STATUS_BAD_INPUT,
                    "--eye and --target are the same point: move one, to give a direction");
    }
    if (draw->path_file) {
        draw->motion.kind = MOTION_PATH;
        draw->motion.path = &draw->path;
        return path_load(draw->path_file, &draw->path, error);
    }
    draw->motion.kind = (MotionKind)first_or(&draw->cameras, (int)draw->motion.kind);
    return true;
}
