#include "camera/flights.h"

#include "camera/aim.h"
#include "camera/clearance.h"

// Raises the eyes as far as they must be, over `reach` keys for the first metre.
static bool lift_clear(City *city, Keyframe *keys, int count, bool closed, double reach) {
    Profile lifts = {calloc((size_t)count, sizeof(double)), count, closed};
    if (!lifts.values) {
        return false;
    }
    for (int i = 0; i < count - !closed; i++) {
        int next = (i + 1) % count;
        double safe = safe_altitude(city, keys[i].eye, keys[next].eye);
        lifts.values[i] = max_real(lifts.values[i], safe - keys[i].eye.y);
        lifts.values[next] = max_real(lifts.values[next], safe - keys[next].eye.y);
    }
    bool lifted = profile_cover(lifts, reach);
    for (int i = 0; i < count; i++) {
        keys[i].eye.y += lifts.values[i];
    }
    free(lifts.values);
    return lifted;
}

static bool make_room(Path *path, int count) {
    path->count = 0;
    if (!array_reserve(path, (size_t)count)) {
        return false;
    }
    path->count = (size_t)count;
    return true;
}

// Better with hills behind it than in front, and from the west, where the usual sun is.
static double appeal_of(const FlightPlan *plan, const Motif *motif, double bearing, Vantage view) {
    Vec3 centre = motif_centre(motif);
    double rise = land_under(plan->city, step_towards(centre, bearing, 400)) -
                  land_under(plan->city, step_towards(centre, bearing, -400));
    return view.merit + 0.1 * tanh(rise / 100) + 0.03 * cos(bearing);
}

bool plan_circle(const FlightPlan *plan, const Motif *motif, Path *path) {
    enum { KEYS = 144, KEYS_A_SURVEY = 4, OVERLAP = 2 };
    double dips[KEYS], best_appeal = -INFINITY;
    int first = 0;
    for (int i = 0; i < KEYS; i += KEYS_A_SURVEY) {
        Vantage view = find_vantage(plan->city, motif, plan->shape, 2 * PI * i / KEYS);
        double appeal = appeal_of(plan, motif, 2 * PI * i / KEYS, view);
        first = appeal > best_appeal ? i : first;
        best_appeal = max_real(appeal, best_appeal);
        for (int k = 0; k < KEYS_A_SURVEY; k++) {
            dips[i + k] = view.dip / radians(1);
        }
    }
    if (!profile_cover((Profile){dips, KEYS, true}, 5)) {
        return false;
    }
    Keyframe lap[KEYS];
    for (int i = 0; i < KEYS; i++) {
        lap[i] =
            (Keyframe){.eye = framing_eye(motif, plan->shape, 2 * PI * i / KEYS, radians(dips[i])),
                       .target = motif_centre(motif)};
    }
    if (!lift_clear(plan->city, lap, KEYS, true, 2) || !make_room(path, KEYS + 1 + 2 * OVERLAP)) {
        return false;
    }
    for (int i = -OVERLAP; i <= KEYS + OVERLAP; i++) {
        path->items[i + OVERLAP] = lap[(first + KEYS + i) % KEYS];
        path->items[i + OVERLAP].time = plan->seconds * i / KEYS;
    }
    return true;
}

typedef struct Shot {
    Vec3 eye, target;
    double appeal;
} Shot;

// The best view that looks a little or much to one side of a heading.
static Shot shot_beside(const FlightPlan *plan, const Motif *motif, double heading, int side) {
    Shot best = {.appeal = -INFINITY};
    for (int degrees = 25; degrees <= 70; degrees += 15) {
        double bearing = heading + side * radians(degrees);
        Vantage view = find_vantage(plan->city, motif, plan->shape, bearing);
        double appeal = appeal_of(plan, motif, bearing, view);
        if (appeal > best.appeal) {
            best = (Shot){framing_eye(motif, plan->shape, bearing, view.dip), motif_centre(motif),
                          appeal};
        }
    }
    return best;
}

static double pitch_towards(Vec3 eye, Vec3 target) {
    return atan2(target.y - eye.y, ground_distance(eye, target));
}

// The share of the way at a share of the time. The logistic curve makes the speed follow the
// distance from the nearer end, so that both ends are seen for as long, however far apart they are.
static double progress_at(double share, double length, double nearness) {
    double steepness = log(2 + 8 * length / nearness) / 2;
    return 0.5 + 0.5 * tanh(steepness * (2 * share - 1)) / tanh(steepness);
}

// An arch, which bows `aside` too. The gaze lingers on the first target, then pans to the second.
static bool fly_between(const FlightPlan *plan, Shot from, Shot to, Vec3 aside, Path *path) {
    enum { KEYS = 161 };
    double length = vec3_length(vec3_sub(to.eye, from.eye));
    double nearness = max_real(vec3_length(vec3_sub(from.target, from.eye)), 30);
    Vec3 bow = vec3_add(aside, (Vec3){0, 0.08 * length, 0});
    if (!make_room(path, KEYS)) {
        return false;
    }
    Keyframe *keys = path->items;
    for (int i = 0; i < KEYS; i++) {
        double share = i / (KEYS - 1.0), progress = progress_at(share, length, nearness);
        keys[i] = (Keyframe){.time = share * plan->seconds,
                             .eye = vec3_add(vec3_lerp(from.eye, to.eye, progress),
                                             vec3_scale(bow, 4 * progress * (1 - progress)))};
    }
    if (!lift_clear(plan->city, keys, KEYS, false, 3)) {
        return false;
    }
    double turn = 0;
    for (int i = 0; i < KEYS; i++) {
        // The first target is followed from an eye that falls behind, or it would whip past.
        Vec3 gone = vec3_sub(keys[i].eye, keys[0].eye);
        double ratio = max_real(vec3_length(gone) / (0.5 * nearness), 1e-9);
        Vec3 lagging = vec3_add(keys[0].eye, vec3_scale(gone, tanh(ratio) / ratio));
        double bearing = bearing_between(lagging, from.target);
        double pan = smoothstep(0.15, 0.55, i / (KEYS - 1.0));
        turn += remainder(bearing_between(keys[i].eye, to.target) - bearing - turn, 2 * PI);
        double pitch =
            lerp(pitch_towards(lagging, from.target), pitch_towards(keys[i].eye, to.target), pan);
        keys[i].target =
            looking_along(keys[i].eye, direction_of(bearing + pan * turn, pitch)).target;
    }
    return true;
}

// It flies along one side of both, and looks in at what lies between them.
bool plan_journey(const FlightPlan *plan, const Motif *from, const Motif *to, Path *path) {
    double heading = bearing_between(motif_centre(from), motif_centre(to));
    Shot left[] = {shot_beside(plan, from, heading, -1), shot_beside(plan, to, heading, -1)};
    Shot right[] = {shot_beside(plan, from, heading, 1), shot_beside(plan, to, heading, 1)};
    int side = right[0].appeal + right[1].appeal > left[0].appeal + left[1].appeal ? 1 : -1;
    const Shot *shots = side > 0 ? right : left;
    Vec3 aside = step_towards((Vec3){0}, heading - side * PI / 2,
                              0.12 * ground_distance(shots[0].eye, shots[1].eye));
    return fly_between(plan, shots[0], shots[1], aside, path);
}

bool plan_visit(const FlightPlan *plan, const Camera *from, const Motif *to, Path *path) {
    enum { TAKE_OFF_KEYS = 30 };
    double heading = bearing_between(from->eye, motif_centre(to));
    Shot left = shot_beside(plan, to, heading, -1), right = shot_beside(plan, to, heading, 1);
    Shot start = {from->eye, looking_along(from->eye, vec3_sub(from->target, from->eye)).target, 0};
    if (!fly_between(plan, start, left.appeal > right.appeal ? left : right, (Vec3){0}, path)) {
        return false;
    }
    double eye_lift = path->items[0].eye.y - start.eye.y;
    double target_lift = path->items[0].target.y - start.target.y;
    for (int i = 0; i < TAKE_OFF_KEYS; i++) {
        path->items[i].eye.y -= eye_lift * smoothstep(TAKE_OFF_KEYS, 0, i);
        path->items[i].target.y -= target_lift * smoothstep(TAKE_OFF_KEYS, 0, i);
    }
    return true;
}

static double step_length(const PointXZ *from) {
    return hypot(from[1].x - from[0].x, from[1].z - from[0].z);
}

double thin_track(GroundTrack *track) {
    enum { WANDERING_METRES = 12 };
    size_t last = 0;
    double length = 0;
    for (size_t i = 1; i < track->count; i++) {
        track->items[last + 1] = track->items[i];
        double step = step_length(track->items + last);
        if (step >= WANDERING_METRES) {
            length += step;
            last++;
        }
    }
    track->count = min_size(track->count, last + 1);
    return length;
}

typedef struct TrackProfiles {
    Profile x, z, land, bearing;
} TrackProfiles;

// Returns the metres between samples.
static double sample_track(const GroundTrack *track, const TrackProfiles *samples) {
    double length = 0, behind = 0;
    const PointXZ *from = track->items, *last = from + track->count - 1;
    for (const PointXZ *point = from; point < last; point++) {
        length += step_length(point);
    }
    double spacing = length / (samples->x.count - 1);
    for (int i = 0; i < samples->x.count; i++) {
        for (; from + 1 < last && behind + step_length(from) < i * spacing; from++) {
            behind += step_length(from);
        }
        double share = (i * spacing - behind) / step_length(from);
        samples->x.values[i] = lerp(from[0].x, from[1].x, share);
        samples->z.values[i] = lerp(from[0].z, from[1].z, share);
    }
    return spacing;
}

static Vec3 sampled_point(const TrackProfiles *samples, int index) {
    index = clamp_int(index, 0, samples->x.count - 1);
    return (Vec3){samples->x.values[index], 0, samples->z.values[index]};
}

// The gaze is smoothed more than the track, so that a hairpin becomes a slow pan.
static bool follow_samples(const FlightPlan *plan, const TrackProfiles *samples, double spacing,
                           Keyframe *keys) {
    enum { ROUNDING_METRES = 30, LEAST_HEIGHT = 35, DIP = 22 };
    int count = samples->x.count;
    double key_seconds = plan->seconds / (count - 1);
    int rounding = (int)clamp_real(max_real(ROUNDING_METRES / spacing, 1 / key_seconds), 1, 60);
    if (!profile_blur(samples->x, rounding) || !profile_blur(samples->z, rounding)) {
        return false;
    }
    double bearing = 0;
    for (int i = 0; i < count; i++) {
        double ahead =
            bearing_between(sampled_point(samples, i - 1), sampled_point(samples, i + 1));
        bearing += remainder(ahead - bearing, 2 * PI);
        samples->bearing.values[i] = bearing;
        samples->land.values[i] = land_under(plan->city, sampled_point(samples, i));
    }
    if (!profile_blur(samples->bearing, 4 * rounding) ||
        !profile_blur(samples->land, 2 * rounding)) {
        return false;
    }
    double height = clamp_real(1.2 * spacing / key_seconds, LEAST_HEIGHT, 1000);
    for (int i = 0; i < count; i++) {
        keys[i] = (Keyframe){.time = i * key_seconds, .eye = sampled_point(samples, i)};
        keys[i].eye.y = samples->land.values[i] + height;
    }
    if (!lift_clear(plan->city, keys, count, false, 0.4 * rounding)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        Vec3 gaze = direction_of(samples->bearing.values[i], radians(-DIP));
        keys[i].target = looking_along(keys[i].eye, gaze).target;
    }
    return true;
}

bool plan_following(const FlightPlan *plan, const GroundTrack *track, Path *path) {
    enum { KEYS_A_SECOND = 6, LEAST_KEYS = 100, MOST_KEYS = 20000 };
    int count = (int)clamp_real(KEYS_A_SECOND * plan->seconds, LEAST_KEYS, MOST_KEYS);
    size_t size = (size_t)count;
    double *values = calloc(4 * size, sizeof *values);
    if (!values) {
        return false;
    }
    TrackProfiles samples = {{values, count, false},
                             {values + size, count, false},
                             {values + 2 * size, count, false},
                             {values + 3 * size, count, false}};
    bool planned = make_room(path, count) &&
                   follow_samples(plan, &samples, sample_track(track, &samples), path->items);
    free(values);
    return planned;
}
