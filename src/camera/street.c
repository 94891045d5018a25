#include "camera/built_in.h"

#include "camera/aim.h"
#include "layout/avenues.h"

static const double EYE_HEIGHT = 1.7, SPEED = 10, TURN_SECONDS = 10;

// Bridges lift it.
static double eye_height(City *city, Vec3 place) {
    return EYE_HEIGHT + city_ground_at(city, (PointXZ){place.x, place.z}).height;
}

// Partly up or down a slope, as a driver looks.
static double pitch_ahead(const City *city, Vec3 eye, double bearing) {
    enum { REACH = 25 };
    double rise = land_under(city, step_towards(eye, bearing, REACH)) -
                  land_under(city, step_towards(eye, bearing, -REACH));
    return 0.6 * atan(rise / (2 * REACH));
}

static Keyframe avenue_pose(City *city, double seconds) {
    const CityOptions *options = city_options(city);
    Vec3 eye = {options->road * (CELL_METRES / 2.0), 0,
                options->depth * (CELL_METRES / 4.0) + SPEED * seconds};
    Vec3 gaze = direction_of(radians(90 - 20), 0);
    if (avenue_count(options, options->width) > 0) {
        eye.x = nearest_avenue(options, options->width, city_centre(options).x);
        gaze = (Vec3){0, 0, 1};
    }
    eye.y = eye_height(city, eye);
    return looking_along(eye, gaze);
}

// The mean of the way's points within `reach` metres, which rounds its corners.
static Vec3 mean_point(const Way *way, double metres, double reach) {
    enum { SAMPLES = 9 };
    Vec3 sum = {0};
    for (int i = 0; i < SAMPLES; i++) {
        PointXZ point = way_point(way, metres + lerp(-reach, reach, i / (SAMPLES - 1.0)));
        sum = vec3_add(sum, (Vec3){point.x, 0, point.z});
    }
    return vec3_scale(sum, 1.0 / SAMPLES);
}

// At each end it brakes, turns round where it stands, and sets off again.
static Keyframe way_pose(City *city, const Way *way, double seconds) {
    double braking = min_real(SPEED * TURN_SECONDS / 4, way->length / 4); // metres
    double speed = braking * 4 / TURN_SECONDS;
    double driving = (way->length - 2 * braking) / speed; // seconds
    double laps = floor(seconds / (driving + TURN_SECONDS));
    double time = clamp_real(seconds - laps * (driving + TURN_SECONDS), 0, driving + TURN_SECONDS);
    double turned = max_real(time - driving, 0) / TURN_SECONDS;
    double along = braking + speed * min_real(time, driving) + 4 * braking * turned * (1 - turned);
    bool returning = fmod(laps, 2) != 0;
    along = returning ? way->length - along : along;
    Vec3 eye = mean_point(way, along, 4);
    eye.y = eye_height(city, eye);
    double bearing =
        bearing_between(mean_point(way, along - 15, 15), mean_point(way, along + 15, 15));
    bearing += PI * (returning + smoothstep(0, 1, turned));
    return looking_along(eye, direction_of(bearing, pitch_ahead(city, eye, bearing)));
}

Keyframe street_pose(City *city, const Sights *sights, double seconds) {
    for (int i = 0; sights && i < sights->way_count; i++) {
        if (!sights->ways[i].on_water && sights->ways[i].altitude == 0) {
            return way_pose(city, &sights->ways[i], seconds);
        }
    }
    return avenue_pose(city, seconds);
}
