// The tour is a chain of acts of equal length, each made from its number alone. An act dives into
// an avenue, takes a corner, climbs out, circles a tower and lines up for the next avenue. It gives
// one mark for each beat, and the camera follows the B-spline of the marks.
#include "camera/built_in.h"

#include "base/hash.h"
#include "camera/aim.h"
#include "camera/spline.h"
#include "camera/tour_sights.h"
#include "camera/track.h"
#include "layout/avenues.h"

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
    ACT_STRIDE = 900, // between one act's crossing and the next
    SMALLEST_CITY = 560,
    LONGEST_ROAM = 4000,
};
static const double BEAT_SECONDS = 1.8;

typedef struct TourSetting {
    const City *city;
    const CityOptions *options;
    uint32_t seed;
    double clear, scale;
} TourSetting;

typedef struct AvenueRun {
    Vec3 crossing; // at street level
    double bearing, turn;
    uint64_t random;
} AvenueRun;

typedef struct Mark {
    Vec3 eye, gaze;
} Mark;

// Where an act takes place, and the way that the tour is drifting there. Acts go round the middle
// of the city, by a step that never brings them back to the same spot.
static TrackPose act_place(const TourSetting *stage, double act, double hand) {
    Vec3 centre = city_centre(stage->options);
    double stride = ACT_STRIDE * stage->scale;
    // Crossings that are too far apart leave only the central one.
    bool can_roam =
        avenue_count(stage->options, max_int(stage->options->width, stage->options->depth)) == 0 ||
        district_grid(stage->options).pitch * CELL_METRES < stride;
    double reach_x = can_roam ? min_real(0.44 * centre.x, LONGEST_ROAM) : 0;
    double reach_z = can_roam ? min_real(0.44 * centre.z, LONGEST_ROAM) : 0;
    double step = min_real(stride / (1 + max_real(reach_x, reach_z)), 2.4);
    double angle = radians(pick(mix(stage->seed, 0), 0, 359)) + hand * step * act;
    Vec3 at = {centre.x + reach_x * cos(angle), 0, centre.z + reach_z * sin(angle)};
    return (TrackPose){
        at, atan2(hand * (1 + reach_z) * cos(angle), -hand * (1 + reach_x) * sin(angle))};
}

static double run_distance(const TourSetting *stage, int beat) {
    return RUN[beat].along * stage->scale;
}

static TrackPose run_heading(const AvenueRun *run, double along) {
    double bearing = run->bearing + (along > 0 ? run->turn : 0);
    return (TrackPose){step_towards(run->crossing, bearing, along), bearing};
}

// Stored buildings may stand in an avenue, and then the run stays above them.
static double street_level(const TourSetting *stage, const AvenueRun *run, double level) {
    double margin = 1.4 + (run->turn == 0 ? 0 : CORNER_CUT * stage->scale);
    Vec3 start = run_heading(run, run_distance(stage, 0)).at;
    Vec3 end = run_heading(run, run_distance(stage, RUN_BEATS - 1)).at;
    return max_real(level, max_real(height_over_stored(stage->city, start, run->crossing, margin),
                                    height_over_stored(stage->city, run->crossing, end, margin)));
}

// The bearing nearest to `wanted` among those a whole number of steps from `base`.
static double snap(double wanted, double base, double step) {
    return base + round((wanted - base) / step) * step;
}

static AvenueRun plan_run(const TourSetting *stage, double act) {
    const CityOptions *options = stage->options;
    uint64_t random = mix(mix(stage->seed, 1), (uint64_t)act);
    double hand = mix(stage->seed, 2) & 1 ? 1 : -1;
    TrackPose place = act_place(stage, act, hand);
    AvenueRun run = {place.at, snap(place.bearing, 0, PI / 2), 0, random};
    bool along_z = avenue_count(options, options->width) > 0;
    bool along_x = avenue_count(options, options->depth) > 0;
    if (along_z) {
        run.crossing.x = nearest_avenue(options, options->width, place.at.x);
    }
    if (along_x) {
        run.crossing.z = nearest_avenue(options, options->depth, place.at.z);
    }
    double room = options->avenue * (CELL_METRES / 2.0) - MAX_OVERHANG_CM / 100.0;
    if (along_x != along_z) {
        run.bearing = snap(place.bearing, along_z ? PI / 2 : 0, PI);
    } else if (along_x && CORNER_CUT * stage->scale < room) {
        // Turning the way that the tour goes round keeps it over a small map.
        bool has_space = ground_distance(place.at, city_centre(options)) > ACT_STRIDE;
        run.turn = (has_space && random & 1 ? -hand : hand) * PI / 2;
        run.bearing = snap(place.bearing - run.turn / 2, 0, PI / 2);
    }
    if (act == 0 && along_x == along_z) {
        // The opening shot faces the middle of the city, so that it is full of city.
        run.bearing = snap(place.bearing + hand * PI / 2, 0, PI / 2);
        run.turn = -hand * fabs(run.turn);
    }
    run.crossing.y =
        along_x || along_z ? street_level(stage, &run, pick(random >> 8, 4, 9)) : stage->clear;
    return run;
}

static double run_height(const TourSetting *stage, const AvenueRun *run, int beat) {
    double sunk = RUN[beat].sunk;
    return sunk > 0 ? lerp(stage->clear, run->crossing.y, sunk)
                    : stage->clear - sunk * USUAL_HEIGHT * stage->scale;
}

static Mark run_mark(const TourSetting *stage, const AvenueRun *run, int beat) {
    Vec3 eye = run_heading(run, run_distance(stage, beat)).at;
    eye.y = run_height(stage, run, beat);
    // There is nothing to look up at from above the roofs.
    double pitch = lerp(RUN[beat].pitch, -16, smoothstep(0.2, 1, run->crossing.y / stage->clear));
    return (Mark){eye, direction_of(run->bearing + run->turn * RUN[beat].turned, radians(pitch))};
}

// The flight from one run to the next.
typedef struct Flight {
    Track track;
    Vec3 tower;
    double first_height, last_height, lift;
} Flight;

static Flight plan_flight(const TourSetting *stage, const AvenueRun *run, const AvenueRun *next) {
    TrackPose from = run_heading(run, run_distance(stage, RUN_BEATS - 1));
    TrackPose to = run_heading(next, run_distance(stage, 0));
    double radius = TURN_RADIUS * stage->scale;
    Vec3 place =
        step_towards(vec3_lerp(from.at, to.at, 0.5), pick(run->random >> 16, 0, 43), radius);
    Flight flight = {.first_height = run_height(stage, run, RUN_BEATS - 1),
                     .last_height = run_height(stage, next, 0),
                     .lift = pick(run->random >> 40, 25, 80) * stage->scale};
    // The tower that needs the least turning makes the calmest flight.
    Towers towers = towers_near(stage->options, stage->seed, place);
    for (int i = 0; i < towers.count; i++) {
        Track track = track_round(from, towers.roofs[i], to, (TrackShape){radius, PI, radius});
        if (i == 0 || track_time(&track) < track_time(&flight.track)) {
            flight.track = track;
            flight.tower = towers.roofs[i];
        }
    }
    return flight;
}

static double air_share(int beat) {
    return clamp_real((beat + 1.0) / (AIR_BEATS + 1), 0, 1);
}

// Averaged over some beats, as an operator would ease into a pan and out of it.
static double air_bearing(const Flight *flight, int beat) {
    int window = min_int(min_int(beat + 1, AIR_BEATS - beat), 3);
    double sum = 0;
    for (int i = -window; i <= window; i++) {
        TrackPoint point = track_point(&flight->track, air_share(beat + i));
        double aside = bearing_between(point.heading.at, flight->tower) - point.heading.bearing;
        double bearing = point.heading.bearing + remainder(aside, 2 * PI) * track_interest(point);
        sum += bearing * (window + 1 - abs(i));
    }
    return sum / ((window + 1) * (window + 1));
}

// Skims the roofs as far as the tower, then winds upwards for a wide view before the dive.
static Mark air_mark(const Flight *flight, int beat) {
    double share = air_share(beat);
    TrackPoint point = track_point(&flight->track, share);
    Vec3 eye = point.heading.at;
    eye.y = lerp(flight->first_height, flight->last_height, smoothstep(0.4, 1, share)) +
            flight->lift * pow(sin(PI * share * share), 2);
    double down = atan2(0.8 * flight->tower.y - eye.y, ground_distance(eye, flight->tower));
    double pitch = lerp(radians(lerp(RUN[RUN_BEATS - 1].pitch, RUN[0].pitch, share)),
                        clamp_real(down, radians(-26), radians(-12)), track_interest(point));
    return (Mark){eye, direction_of(air_bearing(flight, beat), pitch)};
}

static Keyframe act_pose(const TourSetting *stage, double seconds) {
    // It gathers speed from a slow start, to stay above the roofs while the buildings rise.
    seconds -= 3.5 * (1 - exp(-seconds / 5));
    double beats = seconds / (BEAT_SECONDS * stage->scale);
    uint64_t whole_beats = (uint64_t)beats;
    uint64_t act = whole_beats / ACT_BEATS;
    int first = (int)(whole_beats % ACT_BEATS);
    AvenueRun run = plan_run(stage, (double)act);
    AvenueRun next = {0};
    Flight flight = {0};
    if (first + 3 >= RUN_BEATS) {
        next = plan_run(stage, (double)act + 1);
        flight = plan_flight(stage, &run, &next);
    }
    Vec3 eyes[4];
    Vec3 gazes[4];
    for (int i = 0; i < 4; i++) {
        int beat = first + i;
        Mark mark = beat < RUN_BEATS   ? run_mark(stage, &run, beat)
                    : beat < ACT_BEATS ? air_mark(&flight, beat - RUN_BEATS)
                                       : run_mark(stage, &next, beat - ACT_BEATS);
        eyes[i] = mark.eye;
        gazes[i] = mark.gaze;
    }
    double share = beats - floor(beats);
    return looking_along(b_spline(eyes, share), b_spline(gazes, share));
}

// A town too small for acts is circled instead: from over the roofs, out and down towards the
// ground, and back.
static Keyframe circling_pose(Town town, uint32_t seed, double seconds) {
    double size = max_real(town.radius, 0.7 * town.height);
    double pace = clamp_real(sqrt(100 / size), 0.2, 1.5);
    double bearing = radians(pick(mix(seed, 0), 0, 359) + 7 * pace * seconds);
    double risen = (1 + cos(0.5 + 2 * PI * pace * seconds / 43)) / 2;
    double outside = town.radius + 14;
    double out = lerp(outside + 0.5 * town.height, 0.75 * outside + 0.3 * town.height,
                      smoothstep(0.5, 1, risen));
    Vec3 eye = step_towards(town.centre, bearing, -out);
    // From half risen it is above the town's height, and only then does it move in.
    eye.y = lerp(height_clear_of(0), max_real(2 * town.height, 22), risen);
    Vec3 target = {town.centre.x, town.height * lerp(0.45, 0.25, risen), town.centre.z};
    return (Keyframe){.eye = eye, .target = target};
}

Keyframe tour_pose(const City *city, uint32_t seed, double seconds) {
    // Far beyond any film, and still a number of acts that an integer holds.
    seconds = clamp_real(seconds, 0, 1e12);
    TourSetting stage = {city, city_options(city), seed, height_clear_of(city_max_floors(city)), 0};
    stage.scale = max_real(sqrt(stage.clear / USUAL_HEIGHT), 0.7);
    int longer = max_int(stage.options->width, stage.options->depth);
    if (stage.options->empty || longer * CELL_METRES < SMALLEST_CITY * stage.scale) {
        Keyframe pose = circling_pose(town_bounds(city), seed, seconds);
        return (Keyframe){.eye = over_land(city, pose.eye), .target = over_land(city, pose.target)};
    }
    return act_pose(&stage, seconds);
}
