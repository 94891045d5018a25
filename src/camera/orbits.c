#include "camera/built_in.h"

#include "building/proxy.h"
#include "camera/aim.h"
#include "layout/lot_layout.h"

enum { AERIAL_RADIUS = 200, AERIAL_HEIGHT = 150, AERIAL_CLEARANCE = 90, DEGREES_A_SECOND = 6 };
static const double OVERVIEW_OUT = 1.1; // for each metre up

// A circle that the eye goes round. Heights count from the terrain, here and for obstacles.
typedef struct EyeCircle {
    Vec3 centre; // on the ground
    double radius, height;
} EyeCircle;

typedef bool (*Obstacle)(const EyeCircle *circle, const Bounds *bounds);

typedef struct ObstacleSearch {
    const EyeCircle *circle;
    Obstacle is_obstacle;
    City *city;
    bool any_seed;
    double top; // of the highest so far
} ObstacleSearch;

static void search_square(ObstacleSearch *search, TileSquare square) {
    if (square_land(city_options(search->city), square) == 0) {
        return;
    }
    Bounds bounds = city_square_bounds(search->city, square);
    bounds.max.y = city_square_stature(search->city, square);
    if (bounds.max.y <= search->top || !search->is_obstacle(search->circle, &bounds)) {
        return;
    }
    for (int i = 0; square.side > 1 && i < 4; i++) {
        int half = square.side / 2;
        search_square(search, (TileSquare){square.x + i % 2 * half, square.z + i / 2 * half, half});
    }
    if (square.side > 1) {
        return;
    }
    const Tile *tile = search->any_seed ? NULL : city_tile(search->city, square.x, square.z);
    bool found = !tile;
    for (int i = 0; !found && i < tile->count; i++) {
        Bounds building = building_bounds(&tile->buildings[i]);
        building.max.y = building_stature(&tile->buildings[i]);
        found = search->is_obstacle(search->circle, &building);
    }
    if (found) {
        search->top = bounds.max.y;
    }
}

// A height above every obstacle, or 0 if there is none.
static double obstacles_top(City *city, uint32_t seed, const EyeCircle *circle, Obstacle obstacle) {
    enum { LARGEST_SEARCH = 512 }; // a larger district would take too long to lay out
    const CityOptions *options = city_options(city);
    bool any_seed =
        options->seed != seed || (!options->empty && district_grid(options).side > LARGEST_SEARCH);
    ObstacleSearch search = {circle, obstacle, city, any_seed, 0};
    search_square(&search, whole_city(options));
    return search.top;
}

static double farthest_corner(Vec3 from, const Bounds *bounds) {
    return hypot(max_real(from.x - bounds->min.x, bounds->max.x - from.x),
                 max_real(from.z - bounds->min.z, bounds->max.z - from.z));
}

static bool is_in_the_way(const EyeCircle *circle, const Bounds *bounds) {
    Vec3 nearest = {clamp_real(circle->centre.x, bounds->min.x, bounds->max.x), 0,
                    clamp_real(circle->centre.z, bounds->min.z, bounds->max.z)};
    return bounds->max.y >= circle->height &&
           ground_distance(circle->centre, nearest) <= circle->radius + 1 &&
           farthest_corner(circle->centre, bounds) >= circle->radius - 1;
}

// At the top of the picture, when it is on the far side.
static bool is_cropped(const EyeCircle *circle, const Bounds *bounds) {
    double top_edge = atan2(circle->height, circle->radius) - radians(DEFAULT_FOV / 2.0);
    double across = circle->radius + farthest_corner(circle->centre, bounds);
    return circle->height - bounds->max.y < across * tan(top_edge);
}

// The eye, and the way to the circle's centre.
typedef struct CirclePlace {
    Vec3 eye;
    double bearing;
} CirclePlace;

// It starts on the -x side or, among hills, on the lowest, so that they stand behind the city. It
// rises gently over those that it meets.
static CirclePlace place_on(const City *city, const EyeCircle *circle, double seconds) {
    enum { SAMPLES = 72 };
    static const double CLIMB = 0.35; // of the radius, a radian before a hill
    double lands[SAMPLES] = {0}, reach = PI * circle->radius / SAMPLES;
    PointXZ uphill = {0, 0};
    for (int i = 0; city_terrain(city)->hilly && i < SAMPLES; i++) {
        Vec3 at = step_towards(circle->centre, 2 * PI * i / SAMPLES, -circle->radius);
        lands[i] = terrain_range_along(city_terrain(city), (PointXZ){at.x - reach, at.z - reach},
                                       (PointXZ){at.x + reach, at.z + reach})
                       .high;
        uphill.x += lands[i] * (at.x - circle->centre.x);
        uphill.z += lands[i] * (at.z - circle->centre.z);
    }
    double bearing = atan2(uphill.z, uphill.x) + radians(DEGREES_A_SECOND * seconds);
    Vec3 eye = step_towards(circle->centre, bearing, -circle->radius);
    eye.y = land_under(city, circle->centre);
    for (int i = 0; city_terrain(city)->hilly && i < SAMPLES; i++) {
        double aside = remainder(bearing - 2 * PI * i / SAMPLES, 2 * PI);
        eye.y = max_real(eye.y, lands[i] - CLIMB * circle->radius * aside * aside);
    }
    eye.y += circle->height;
    return (CirclePlace){eye, bearing};
}

static Keyframe facing_centre(const City *city, const EyeCircle *circle, double up,
                              double seconds) {
    return (Keyframe){.eye = place_on(city, circle, seconds).eye,
                      .target = over_land(city, (Vec3){circle->centre.x, up, circle->centre.z})};
}

Keyframe aerial_pose(City *city, const Sights *sights, uint32_t seed, double seconds) {
    EyeCircle circle = {city_centre(city_options(city)), AERIAL_RADIUS, AERIAL_HEIGHT};
    double pitch = radians(-25);
    if (sights) {
        // Far enough out for the whole skyline, with the horizon behind it.
        double skyline = sights->heart.height;
        circle = (EyeCircle){on_ground(sights->heart.at), 220 + 1.5 * skyline,
                             max_real(110 + 0.6 * skyline, 1.05 * skyline)};
    }
    double top = obstacles_top(city, seed, &circle, is_in_the_way);
    circle.height = top > 0 ? top + AERIAL_CLEARANCE : circle.height;
    CirclePlace place = place_on(city, &circle, seconds);
    if (sights) {
        double above = place.eye.y - land_under(city, circle.centre);
        pitch =
            -clamp_real(atan2(above - 0.45 * sights->heart.height, circle.radius), 0, radians(40));
    }
    if (city_terrain(city)->hilly) { // part of the way up to the hills behind
        Vec3 behind = step_towards(circle.centre, place.bearing, 3 * circle.radius);
        pitch +=
            0.8 * atan2(max_real(land_under(city, behind) - land_under(city, circle.centre), 0),
                        3 * circle.radius);
    }
    return looking_along(place.eye, direction_of(place.bearing, pitch));
}

Keyframe overview_pose(City *city, const Sights *sights, uint32_t seed, double seconds) {
    const CityOptions *options = city_options(city);
    double side = max_int(options->width, options->depth) * CELL_METRES;
    if (sights) {
        side = max_real(sights->overview_side, city_square_stature(city, whole_city(options)) * 2);
        EyeCircle part = {on_ground(sights->overview_centre), OVERVIEW_OUT * side, side};
        return facing_centre(city, &part, 0, seconds);
    }
    EyeCircle circle = {city_centre(options), OVERVIEW_OUT * side, side};
    Vec3 target = circle.centre;
    double top = obstacles_top(city, seed, &circle, is_cropped);
    if (top > 0) {
        // From the same angle, a ball that holds the whole city just fits.
        target.y = top / 2;
        double distance = vec3_length(target) / sin(radians(DEFAULT_FOV / 2.0));
        double up = distance / hypot(1, OVERVIEW_OUT);
        circle = (EyeCircle){circle.centre, OVERVIEW_OUT * up, target.y + up};
    }
    return facing_centre(city, &circle, target.y, seconds);
}
