#include "traffic/course.h"

// Where a vehicle leaves one lane and enters the next, in metres along each.
typedef struct LaneJoin {
    double leaves, enters;
} LaneJoin;

typedef ARRAY(Vec3) PointList;

static Vec3 lane_point(const Lane *lane, double along) {
    PointXZ ahead = lane->direction;
    return (Vec3){lane->from.x + ahead.x * along - ahead.z * lane->offset,
                  lerp(lane->from.y, lane->to.y, clamp_real(along / lane->length, 0, 1)),
                  lane->from.z + ahead.z * along + ahead.x * lane->offset};
}

// Where their lines cross, if that is near. Else a short link leads from one to the other.
static LaneJoin join_lanes(const Lane *a, const Lane *b) {
    static const double LEAST_ROOM = 2.5, MOST_ROOM = 24, METRES_PER_ASIDE = 4;
    Vec3 gap = vec3_sub(lane_point(b, 0), lane_point(a, a->length));
    PointXZ u = a->direction, v = b->direction;
    double sine = u.x * v.z - u.z * v.x, cosine = u.x * v.x + u.z * v.z;
    if (cosine < -0.85) {
        double stagger = gap.x * u.x + gap.z * u.z;
        // On one road it turns round well short of the end, which may be a junction.
        bool one_road = a->from.x == b->to.x && a->from.z == b->to.z;
        double room = clamp_real(one_road ? a->length / 4 : 0, LEAST_ROOM, MOST_ROOM);
        return (LaneJoin){a->length - room + min_real(stagger, 0), room + max_real(stagger, 0)};
    }
    if (fabs(sine) > 1e-6) {
        double beyond = (gap.x * v.z - gap.z * v.x) / sine,
               into = (gap.x * u.z - gap.z * u.x) / sine;
        if (max_real(fabs(beyond), fabs(into)) < 1 + 20 * fabs(sine)) {
            return (LaneJoin){a->length + beyond, into};
        }
    }
    double run = METRES_PER_ASIDE * fabs(gap.z * u.x - gap.x * u.z);
    return (LaneJoin){a->length - min_real(run, 0.45 * a->length), min_real(run, 0.45 * b->length)};
}

// On the inside of a corner, a short lane may be left before it is entered. It is passed over.
static size_t drop_swallowed(Lane *lanes, size_t count) {
    for (size_t before = count + 1; count < before && count >= 2;) {
        before = count;
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const Lane *previous = &lanes[kept > 0 ? kept - 1 : count - 1];
            const Lane *next = &lanes[i + 1 < count ? i + 1 : 0];
            if (join_lanes(previous, &lanes[i]).enters < join_lanes(&lanes[i], next).leaves) {
                lanes[kept++] = lanes[i];
            }
        }
        count = kept;
    }
    return count;
}

static double level_gap(Vec3 a, Vec3 b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
}

static double turn_at(Vec3 before, Vec3 at, Vec3 after) {
    return turn_between((PointXZ){at.x - before.x, at.z - before.z},
                        (PointXZ){after.x - at.x, after.z - at.z});
}

static const double SAME_PLACE = 0.02;

static bool add_place(PointList *points, Vec3 point) {
    return (points->count > 0 && level_gap(points->items[points->count - 1], point) < SAME_PLACE) ||
           array_push(points, point);
}

static void close_ring(PointList *points) {
    while (points->count > 1 &&
           level_gap(points->items[points->count - 1], points->items[0]) < SAME_PLACE) {
        points->count--;
    }
}

static bool find_corners(const Lane *given, size_t count, PointList *corners) {
    ARRAY(Lane) lanes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = array_push(&lanes, given[i]);
    }
    count = ok ? drop_swallowed(lanes.items, count) : 0;
    for (size_t i = 0; ok && count >= 2 && i < count; i++) {
        const Lane *lane = &lanes.items[i], *next = &lanes.items[(i + 1) % count];
        LaneJoin join = join_lanes(lane, next);
        ok = add_place(corners, lane_point(lane, join.leaves)) &&
             add_place(corners, lane_point(next, join.enters));
    }
    close_ring(corners);
    array_free(&lanes);
    return ok;
}

// A curve round the kerb is kept tight.
static bool round_corner(PointList *points, Vec3 before, Vec3 at, Vec3 after, int kerb) {
    static const double TIGHT_CUT = 2.5, WIDE_CUT = 6, RADIANS_A_STEP = 0.13;
    double turn = turn_at(before, at, after);
    int steps = (int)(fabs(turn) / RADIANS_A_STEP + 0.5);
    if (steps == 0) {
        return add_place(points, at);
    }
    double in = level_gap(before, at), out = level_gap(at, after);
    double cut = min_real(kerb * turn > PI / 4 ? TIGHT_CUT : WIDE_CUT, min_real(in, out) / 2);
    Vec3 from = vec3_lerp(at, before, cut / in), to = vec3_lerp(at, after, cut / out);
    for (int i = 0; i <= steps; i++) {
        double share = (double)i / steps;
        if (!add_place(points,
                       vec3_lerp(vec3_lerp(from, at, share), vec3_lerp(at, to, share), share))) {
            return false;
        }
    }
    return true;
}

// Waypoints are close together near a curve, where the speed changes.
static bool add_leg(Course *course, Vec3 from, Vec3 to, const bool curved[2]) {
    enum { SHORT_STEP = 3, LONG_STEP = 30, NEAR = 18 };
    double length = level_gap(from, to), fine_from = curved[1] ? length - NEAR : length;
    for (double along = 0; along == 0 || along < length - 1;) {
        if (!array_push(course, (Waypoint){.at = vec3_lerp(from, to, along / length)})) {
            return false;
        }
        bool fine = (curved[0] && along < NEAR) || along >= fine_from - 1;
        along += fine ? SHORT_STEP : min_real(LONG_STEP, fine_from - along);
    }
    return true;
}

static bool add_waypoints(Course *course, const PointList *points) {
    static const double SHORT_CHORD = 2.9;
    const Vec3 *at = points->items;
    size_t count = points->count;
    for (size_t i = 0; i < count; i++) {
        Vec3 from = at[i], to = at[(i + 1) % count];
        const bool curved[2] = {level_gap(at[(i + count - 1) % count], from) < SHORT_CHORD,
                                level_gap(to, at[(i + 2) % count]) < SHORT_CHORD};
        if (!add_leg(course, from, to, curved)) {
            return false;
        }
    }
    return array_push(course, (Waypoint){.at = at[0]});
}

static void measure(Course *course) {
    Waypoint *point = course->items;
    size_t legs = course->count - 1;
    for (size_t i = 0; i < legs; i++) {
        double turn = turn_at(point[(i + legs - 1) % legs].at, point[i].at, point[i + 1].at);
        point[i + 1].metres = point[i].metres + level_gap(point[i].at, point[i + 1].at);
        point[i + 1].turning = point[i].turning + fabs(turn);
        point[i + 1].heading = point[i].heading + course->kerb * turn;
    }
}

// `seconds` holds speeds until the last loop.
static void set_pace(Course *course) {
    static const double GRIP = 6, PULL = 3, WINDOW = 8; // m/s² sideways and along; metres
    Waypoint *point = course->items;
    size_t legs = course->count - 1;
    for (size_t i = 0; i < legs; i++) {
        double at = point[i].metres;
        double turning = course_bend(course, at - WINDOW / 2, at + WINDOW / 2).turning;
        point[i].seconds =
            clamp_real(sqrt(GRIP * WINDOW / max_real(turning, 1e-3)), BEND_SPEED, CRUISE_SPEED);
    }
    for (size_t n = 0; n < 4 * legs; n++) { // twice round, and twice back
        bool back = n >= 2 * legs;
        size_t leg = back ? legs - 1 - n % legs : n % legs, end = (leg + 1) % legs;
        double known = point[back ? end : leg].seconds, *next = &point[back ? leg : end].seconds;
        *next = min_real(
            *next, sqrt(known * known + 2 * PULL * (point[leg + 1].metres - point[leg].metres)));
    }
    double speed = point[legs].seconds = point[0].seconds;
    point[0].seconds = 0;
    for (size_t i = 1; i <= legs; i++) {
        double next = point[i].seconds;
        point[i].seconds =
            point[i - 1].seconds + 2 * (point[i].metres - point[i - 1].metres) / (speed + next);
        speed = next;
    }
}

// Whether a van can follow it: its ends must never come close together.
static bool is_drivable(const Course *course) {
    static const double LEAST_CHORD = 2;
    double length = VEHICLE_SIZES[VEHICLE_VAN].length;
    for (const Waypoint *point = course->items; point < course_lap(course); point++) {
        double from = point->metres - length / 2, to = from + length;
        if (level_gap(course_point(course, from), course_point(course, to)) < LEAST_CHORD) {
            return false;
        }
    }
    return true;
}

bool course_lay(Course *course, const Lane *lanes, size_t count) {
    *course = (Course){.kerb = lanes->kerb};
    PointList corners = {0}, points = {0};
    bool ok = find_corners(lanes, count, &corners);
    for (size_t i = 0, n = corners.count; ok && n >= 3 && i < n; i++) {
        ok = round_corner(&points, corners.items[(i + n - 1) % n], corners.items[i],
                          corners.items[(i + 1) % n], course->kerb);
    }
    close_ring(&points);
    if (ok && points.count >= 3 && (ok = add_waypoints(course, &points))) {
        measure(course);
        set_pace(course);
        course->count = is_drivable(course) ? course->count : 0;
    }
    array_free(&corners);
    array_free(&points);
    return ok;
}

// A place on a course: so many laps, and a share of the way from one waypoint to the next.
typedef struct CoursePlace {
    double laps;
    const Waypoint *from;
    double share;
} CoursePlace;

static inline double key_of(const Waypoint *point, bool by_time) {
    return by_time ? point->seconds : point->metres;
}

static inline CoursePlace find_place(const Course *course, double value, bool by_time) {
    double lap = key_of(course_lap(course), by_time);
    double laps = value >= 0 && value < lap ? 0 : floor(value / lap);
    value -= laps * lap;
    const Waypoint *from = course->items;
    for (size_t count = course->count - 1; count > 1; count -= count / 2) {
        from += key_of(from + count / 2, by_time) <= value ? count / 2 : 0;
    }
    double start = key_of(from, by_time);
    return (CoursePlace){laps, from, (value - start) / (key_of(from + 1, by_time) - start)};
}

double course_seconds(const Course *course, double metres) {
    CoursePlace place = find_place(course, metres, false);
    return place.laps * course_lap(course)->seconds +
           lerp(place.from[0].seconds, place.from[1].seconds, place.share);
}

double course_metres(const Course *course, double seconds) {
    CoursePlace place = find_place(course, seconds, true);
    return place.laps * course_lap(course)->metres +
           lerp(place.from[0].metres, place.from[1].metres, place.share);
}

Vec3 course_point(const Course *course, double metres) {
    CoursePlace place = find_place(course, metres, false);
    return vec3_lerp(place.from[0].at, place.from[1].at, place.share);
}

CourseBend course_bend(const Course *course, double from_metres, double to_metres) {
    CoursePlace a = find_place(course, from_metres, false),
                b = find_place(course, to_metres, false);
    const Waypoint *lap = course_lap(course);
    return (CourseBend){(b.laps - a.laps) * lap->turning + b.from[1].turning - a.from[1].turning,
                        (b.laps - a.laps) * lap->heading + b.from[1].heading - a.from[1].heading};
}

VehiclePose course_pose(const Course *course, double front_metres, VehicleKind kind) {
    static const double SWING = 0.5;
    double length = VEHICLE_SIZES[kind].length;
    Vec3 front = course_point(course, front_metres);
    Vec3 back = course_point(course, front_metres - length);
    VehiclePose pose = {vec3_lerp(front, back, 0.5), vec3_unit(vec3_sub(front, back))};
    if (level_gap(front, back) < length - 1e-6) {
        Vec3 bow = vec3_sub(course_point(course, front_metres - length / 2), pose.middle);
        bool round_kerb = course->kerb * (bow.x * pose.forward.z - bow.z * pose.forward.x) > 0;
        pose.middle.x += round_kerb ? SWING * bow.x : 0;
        pose.middle.z += round_kerb ? SWING * bow.z : 0;
    }
    return pose;
}

TurnedRect vehicle_footprint(VehiclePose pose, VehicleKind kind) {
    Vec3 half = vec3_scale(pose.forward, VEHICLE_SIZES[kind].length / 2);
    return rect_along((PointXZ){pose.middle.x - half.x, pose.middle.z - half.z},
                      (PointXZ){pose.middle.x + half.x, pose.middle.z + half.z},
                      VEHICLE_SIZES[kind].width / 2);
}

double course_sweep(const Course *course, double from_metres, double to_metres, VehicleKind kind) {
    static const double MARGIN = 0.05;
    const VehicleSize *size = &VEHICLE_SIZES[kind];
    double turning =
        course_bend(course, from_metres - size->length, to_metres + size->length).turning;
    return size->width / 2 + MARGIN + size->length / 2 * sin(min_real(turning, PI) / 2);
}
