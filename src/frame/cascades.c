#include "frame/cascades.h"

// Metres from the eye at the default field of view; zooming in stretches them all.
static const double SHORTEST_REACH = 2400, GROUND_REACH = 3000, LONGEST_REACH = 6000;
static const double SPLITS_START = 24;
static const double REACH_IN_BUILDINGS = 200; // keeps the number of casters in bounds

// Under a low sun a tall city covers each texel dozens of times, and leaves few shadow edges to
// see. Past this many layers the maps get fewer rows, so that they cost no more.
static const double MOST_LAYERS = 8;
enum { ROW_STEP = 128, FEWEST_ROWS = 256 };

// A map moves by this share of its side, which is a whole number of texels.
enum { STEPS_A_SIDE = 16 };

// The cone round the view, and the distances between which it meets anything that takes a shadow.
typedef struct ViewCone {
    const Lens *lens;
    double half_angle, start, end;
} ViewCone;

typedef struct Sphere {
    double ahead, radius; // its centre lies on the gaze
} Sphere;

static double farthest_corner(const Bounds *bounds, Vec3 eye) {
    return vec3_length((Vec3){max_real(eye.x - bounds->min.x, bounds->max.x - eye.x),
                              max_real(eye.y - bounds->min.y, bounds->max.y - eye.y),
                              max_real(eye.z - bounds->min.z, bounds->max.z - eye.z)});
}

static ViewCone view_cone(const Lens *lens, const Cascades *cascades, Bounds receivers) {
    Vec3 cast = vec3_scale((Vec3){cascades->along_x, 0, cascades->along_z},
                           cascades->slide * cascades->ceiling);
    receivers = bounds_swept(&receivers, cast);
    ViewCone cone = {lens, atan(hypot(lens->width, lens->height) / (2 * lens->focal)),
                     max_real(bounds_distance(&receivers, lens->eye), lens->stand_off),
                     min_real(cascades->reach, farthest_corner(&receivers, lens->eye))};
    double dip = asin(clamp_real(-lens->forward.y, -1, 1));
    double height = lens->eye.y - cascades->floor, above = height - cascades->ceiling;
    if (above > 0) {
        double steepest = clamp_real(dip + cone.half_angle, 1e-9, PI / 2);
        cone.start = max_real(cone.start, above / sin(steepest));
    }
    if (dip > cone.half_angle) {
        cone.end = min_real(cone.end, (fabs(height) + 1) / sin(dip - cone.half_angle));
    }
    return cone;
}

// A ball, unlike a box, keeps its size as the camera turns.
static Sphere ball_round(const ViewCone *cone, double start, double end) {
    double level = cos(cone->half_angle);
    double ahead = min_real((start + end) / (2 * level), end * level);
    double to_start = sqrt(max_real(ahead * (ahead - 2 * start * level) + start * start, 0));
    double to_end = sqrt(ahead * (ahead - 2 * end * level) + end * end);
    // The shader keeps clear of a map's rim, and sizes come in steps so that they seldom change.
    double radius = max_real(max_real(to_start, to_end) * 1.03, 8);
    return (Sphere){ahead, exp2(ceil(log2(radius) * 4) / 4)};
}

static Cascade cascade_round(const Cascades *cascades, const Lens *lens, Sphere sphere) {
    Vec3 centre = vec3_add(lens->eye, vec3_scale(lens->forward, sphere.ahead));
    Cascade map = {.half = {sphere.radius}};
    cascades_foot(cascades, centre, map.centre);
    // The ball's own shadow, less what lies under the ground or over the ceiling.
    double first = map.centre[1] - (centre.y - cascades->floor) * cascades->slide - sphere.radius;
    double length = 2 * sphere.radius + cascades->ceiling * cascades->slide;
    map.half[1] = min_real(sphere.radius * hypot(1, cascades->slide), length / 2);
    map.centre[1] = clamp_real(map.centre[1], first + map.half[1], first + length - map.half[1]);
    for (int axis = 0; axis < 2; axis++) {
        map.half[axis] *= STEPS_A_SIDE / (STEPS_A_SIDE - 1.0); // half a step to spare at each end
        double step = 2 * map.half[axis] / STEPS_A_SIDE;
        map.centre[axis] = round(map.centre[axis] / step) * step;
    }
    return map;
}

static int rows_for(double layers) {
    double rows = CASCADE_TEXELS * MOST_LAYERS / max_real(layers, MOST_LAYERS);
    return max_int((int)(rows / ROW_STEP) * ROW_STEP, FEWEST_ROWS);
}

Cascades cascades_for(const Lens *lens, Vec3 to_light, const ShadowScene *scene) {
    double level = hypot(to_light.x, to_light.z);
    double zoom = lens_zoom(lens);
    double reach = min_real(GROUND_REACH + 2 * fabs(lens->eye.y - scene->floor), LONGEST_REACH);
    Cascades cascades = {
        .along_x = level > 0 ? -to_light.x / level : 1,
        .along_z = level > 0 ? -to_light.z / level : 0,
        .slide = level / to_light.y,
        .floor = scene->floor,
        .ceiling = scene->city.max.y - scene->floor,
        .reach =
            zoom * clamp_real(REACH_IN_BUILDINGS * scene->building_width, SHORTEST_REACH, reach),
    };
    cascades.rows = rows_for(scene->wall_density * cascades.slide);
    ViewCone cone = view_cone(lens, &cascades, scene->city);
    if (cone.start >= cone.end) {
        return cascades;
    }
    double first = max_real(min_real(SPLITS_START * zoom, cone.end / 2), cone.start);
    double growth = pow(cone.end / first, 1.0 / CASCADE_COUNT);
    bool one_will_do = ball_round(&cone, cone.start, cone.end).radius <
                       1.7 * ball_round(&cone, cone.start, first * growth).radius;
    cascades.count = one_will_do ? 1 : CASCADE_COUNT;
    for (int i = 0; i < cascades.count; i++) {
        double end = i + 1 == cascades.count ? cone.end : first * pow(growth, i + 1);
        cascades.maps[i] = cascade_round(&cascades, lens, ball_round(&cone, cone.start, end));
        cone.start = end;
    }
    return cascades;
}

Vec3 cascade_middle(const Cascades *cascades, int index) {
    const double *centre = cascades->maps[index].centre;
    return (Vec3){centre[0] * cascades->along_z + centre[1] * cascades->along_x, 0,
                  centre[1] * cascades->along_z - centre[0] * cascades->along_x};
}

bool cascade_touches(const Cascades *cascades, int index, const Bounds *caster) {
    const Cascade *map = &cascades->maps[index];
    Vec3 half = vec3_scale(vec3_sub(caster->max, caster->min), 0.5);
    double foot[2];
    cascades_foot(cascades, vec3_add(caster->min, half), foot);
    double x = fabs(cascades->along_x), z = fabs(cascades->along_z);
    return fabs(foot[0] - map->centre[0]) < map->half[0] + half.x * z + half.z * x &&
           fabs(foot[1] - map->centre[1]) <
               map->half[1] + half.x * x + half.z * z + half.y * cascades->slide;
}
