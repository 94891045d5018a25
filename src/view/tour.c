// The tour is a chain of acts of equal length, each made from its number alone. An act dives into
// an avenue, takes a corner, climbs out, circles a tower and lines up for the next avenue. It gives
// one mark for each beat, and the camera follows the B-spline of the marks.
#include "view/tour.h"

#include "base/hash.h"
#include "city/avenues.h"
#include "city/greens.h"
#include "view/aim.h"
#include "view/spline.h"
#include "view/tour_sights.h"
#include "view/track.h"

// The run through an avenue. The spline blends four marks, so the first and last three are above
// the roofs: no blend mixes a low mark with one that is off the avenue.
typedef struct Cue {
    double along;  // metres from the crossing
    double sunk;   // 0 at the clear height and 1 at street level
    double turned; // how much of the corner the gaze has taken; it leads the camera
    double pitch;  // degrees
} Cue;

static const Cue RUN[] = {
    {-345, -0.95, 0, -21}, {-296, -0.62, 0, -20}, {-248, -0.24, 0, -18}, {-202, 0.20, 0, -13},
    {-159, 0.60, 0, -6},   {-121, 0.87, 0, 2},    {-88, 1, 0, 7},        {-60, 1, 0.03, 9},
    {-37, 1, 0.14, 10},    {-17, 0.97, 0.38, 11}, {0, 0.94, 0.68, 10},   {17, 0.96, 0.93, 8},
    {39, 1, 1, 7},         {67, 1, 1, 8},         {100, 0.90, 1, 9},     {136, 0.66, 1, 5},
    {174, 0.33, 1, -3},    {213, 0, 1, -10},      {252, -0.2, 1, -14},   {291, -0.3, 1, -16},
};

enum {
    RUN_BEATS = COUNT_OF(RUN),
    AIR_BEATS = 22,
    ACT_BEATS = RUN_BEATS + AIR_BEATS,
    // Lengths are in metres for a city of this clear height, and scale with the root of the height.
    USUAL_HEIGHT = 64,
    CORNER_CUT = 3, // how far the spline strays from the avenues' middles at a corner
    TURN_RADIUS = 85,
    ACT_STRIDE = 520, // between one act's crossing and the next
    SMALLEST_MAP = 450,
    LONGEST_ROAM = 6000,
};
static const double BEAT_SECONDS = 1.7;

typedef struct Stage {
    City *city;
    const CityOptions *options;
    uint32_t seed;
    double clear, scale;
} Stage;

typedef struct Run {
    Vec3 crossing; // at street level
    double bearing, turn;
} Run;

typedef struct Mark {
    Vec3 eye, gaze;
} Mark;

// One coordinate of an act's crossing: a slow swing about the map's middle.
static double roam(const Stage *stage, int size, double act, uint64_t random) {
    double stride = ACT_STRIDE * stage->scale * pick(random, 55, 100) / 100;
    double reach = min_real(0.22 * size * CELL_METRES, LONGEST_ROAM);
    double swing = sin(act * min_real(stride / reach, 1.1 + pick(random >> 21, 0, 100) / 100.0));
    double middle = size * (CELL_METRES / 2.0);
    double place = middle + (random >> 63 ? reach : -reach) * swing;
    if (avenue_count(stage->options, size) == 0) {
        return place;
    }
    bool within_stride = district_grid(stage->options).pitch * CELL_METRES < 2 * stride;
    return nearest_avenue(stage->options, size, within_stride ? place : middle);
}

static double run_distance(const Stage *stage, int beat) {
    return RUN[beat].along * stage->scale;
}

static Heading run_heading(const Run *run, double along) {
    double bearing = run->bearing + (along > 0 ? run->turn : 0);
    return (Heading){step_towards(run->crossing, bearing, along), bearing};
}

// Stored buildings may stand in an avenue, and then the run stays above them.
static double street_level(const Stage *stage, const Run *run, double level) {
    if (city_entry_count(stage->city) == 0) {
        return level;
    }
    int steps = (int)((run_distance(stage, RUN_BEATS - 1) - run_distance(stage, 0)) / CELL_METRES);
    for (int step = 0; step <= steps; step++) {
        Heading heading = run_heading(run, run_distance(stage, 0) + step * CELL_METRES);
        // An avenue's middle may be a cell's edge, and a corner is cut: look to both sides.
        bool at_corner = ground_distance(heading.at, run->crossing) < 20 * stage->scale;
        int sideways = run->turn != 0 && at_corner ? stage->options->avenue : 1;
        for (int side = -sideways; side <= sideways; side++) {
            Vec3 point = step_towards(heading.at, heading.bearing + PI / 2, side * 1.4);
            Building building;
            if (city_building_at(stage->city, (int)floor(point.x / CELL_METRES),
                                 (int)floor(point.z / CELL_METRES), &building)) {
                level = max_real(level, height_clear_of(building.lot.floors));
            }
        }
    }
    return level;
}

// Whether the map goes on far enough in a direction to fill the picture.
static bool leads_inwards(const Stage *stage, Vec3 from, double bearing) {
    Vec3 centre = map_centre(stage->options);
    Vec3 end = vec3_sub(step_towards(from, bearing, 2 * run_distance(stage, RUN_BEATS - 1)), centre);
    return (fabs(end.x) < centre.x && fabs(end.z) < centre.z) ||
           vec3_dot(direction_of(bearing, 0), vec3_sub(centre, from)) >= 0;
}

static Run plan_run(const Stage *stage, double act) {
    const CityOptions *options = stage->options;
    uint64_t random = mix(mix(stage->seed, 2), (uint64_t)act);
    bool along_z = avenue_count(options, options->width) > 0;
    bool along_x = avenue_count(options, options->depth) > 0;
    Run run = {.crossing = {roam(stage, options->width, act, mix(stage->seed, 0)), 0,
                            roam(stage, options->depth, act, mix(stage->seed, 1))}};
    double leaving = (along_x == along_z ? random & 1 : along_z) ? PI / 2 : 0;
    leaving += random & 2 ? PI : 0;
    leaving += leads_inwards(stage, run.crossing, leaving) ? 0 : PI;
    double room = options->avenue * (CELL_METRES / 2.0) - MAX_OVERHANG_CM / 100.0;
    if (along_x && along_z && CORNER_CUT * stage->scale < room) {
        run.turn = random & 4 ? PI / 2 : -PI / 2;
        run.turn *= leads_inwards(stage, run.crossing, leaving - run.turn) ? 1 : -1;
    }
    run.bearing = leaving - run.turn;
    run.crossing.y = along_x || along_z ? street_level(stage, &run, pick(random >> 8, 4, 9))
                                        : stage->clear;
    return run;
}

static double run_height(const Stage *stage, const Run *run, int beat) {
    double sunk = RUN[beat].sunk;
    return sunk > 0 ? lerp(stage->clear, run->crossing.y, sunk)
                    : stage->clear - sunk * USUAL_HEIGHT * stage->scale;
}

static Mark run_mark(const Stage *stage, const Run *run, int beat) {
    Vec3 eye = run_heading(run, run_distance(stage, beat)).at;
    eye.y = run_height(stage, run, beat);
    // There is nothing to look up at from above the roofs.
    double pitch = lerp(RUN[beat].pitch, -16, smoothstep(0.2, 1, run->crossing.y / stage->clear));
    return (Mark){eye, direction_of(run->bearing + run->turn * RUN[beat].turned, radians(pitch))};
}

static Mark air_mark(const Stage *stage, const Run *run, const Run *next, int beat) {
    Heading from = run_heading(run, run_distance(stage, RUN_BEATS - 1));
    Heading to = run_heading(next, run_distance(stage, 0));
    // Leaning towards the crossings keeps the tower within the town.
    Vec3 between = vec3_lerp(vec3_lerp(from.at, to.at, 0.5),
                             vec3_lerp(run->crossing, next->crossing, 0.5), 0.3);
    Vec3 tower = tower_near(stage->options, stage->seed, between);
    Track track = track_round(from, tower, to, TURN_RADIUS * stage->scale);
    double share = (beat + 1.0) / (AIR_BEATS + 1);
    TrackPoint point = track_point(&track, share);

    // Skims the roofs as far as the tower, then winds upwards for a wide view before the dive.
    Vec3 eye = point.heading.at;
    double wide = 0.6 * USUAL_HEIGHT * stage->scale * pow(sin(PI * share * share), 2);
    eye.y = wide + lerp(run_height(stage, run, RUN_BEATS - 1), run_height(stage, next, 0),
                        smoothstep(0.4, 1, share));

    // The gaze finds the tower on the approach, and lets go as the camera comes round to leave.
    double interest = smoothstep(TRACK_ORBIT - 1, TRACK_ORBIT + 0.15, point.progress) *
                      smoothstep(TRACK_ORBIT + 1.1, TRACK_ORBIT + 0.55, point.progress);
    double aside = remainder(bearing_between(eye, tower) - point.heading.bearing, 2 * PI);
    double down = max_real(atan2(tower.y - eye.y, ground_distance(eye, tower)), radians(-26));
    double level = radians(lerp(RUN[RUN_BEATS - 1].pitch, RUN[0].pitch, share));
    return (Mark){eye, direction_of(point.heading.bearing + aside * interest,
                                    lerp(level, down, interest))};
}

static Keyframe act_pose(const Stage *stage, double seconds) {
    double beats = seconds / (BEAT_SECONDS * stage->scale);
    double act = floor(beats / ACT_BEATS);
    double within = beats - act * ACT_BEATS;
    Run run = plan_run(stage, act);
    Run next = plan_run(stage, act + 1);
    Vec3 eyes[4];
    Vec3 gazes[4];
    for (int i = 0; i < 4; i++) {
        int beat = clamp_int((int)within, 0, ACT_BEATS) + i;
        Mark mark = beat < RUN_BEATS   ? run_mark(stage, &run, beat)
                    : beat < ACT_BEATS ? air_mark(stage, &run, &next, beat - RUN_BEATS)
                                       : run_mark(stage, &next, beat - ACT_BEATS);
        eyes[i] = mark.eye;
        gazes[i] = mark.gaze;
    }
    double share = within - floor(within);
    return looking_along(b_spline(eyes, share), b_spline(gazes, share));
}

// A town too small for acts is circled instead: down to the street outside it, then up and in over
// the roofs.
static Keyframe circling_pose(Town town, uint32_t seed, double seconds) {
    double size = max_real(town.radius, 0.7 * town.height);
    double pace = clamp_real(sqrt(100 / size), 0.2, 1.5);
    double bearing = radians(pick(mix(seed, 0), 0, 359) + 7 * pace * seconds);
    double risen = (1 - sin(2 * PI * pace * seconds / 43)) / 2;
    double outside = town.radius + 0.25 * size + 12;
    double out = lerp(outside + 0.5 * town.height, 0.75 * outside, smoothstep(0.5, 1, risen));
    Vec3 eye = step_towards(town.centre, bearing, -out);
    // From half risen it is above the town's height, and only then does it move in.
    eye.y = lerp(height_clear_of(0), 2 * town.height, risen);
    Vec3 target = {town.centre.x, town.height * lerp(0.45, 0.25, risen), town.centre.z};
    return (Keyframe){.eye = eye, .target = target};
}

Keyframe tour_pose(City *city, uint32_t seed, double seconds) {
    // Far beyond any film, and still a number of acts that an integer holds.
    seconds = clamp_real(seconds, 0, 1e12);
    Stage stage = {city, city_options(city), seed, height_clear_of(city_max_floors(city)), 0};
    stage.scale = max_real(sqrt(stage.clear / USUAL_HEIGHT), 0.7);
    int longer = max_int(stage.options->width, stage.options->depth);
    if (stage.options->empty || longer * CELL_METRES < SMALLEST_MAP * stage.scale) {
        return circling_pose(town_bounds(city), seed, seconds);
    }
    return act_pose(&stage, seconds);
}
