#include "traffic/occupants.h"

#include "base/hash.h"
#include "kit/life_models.h"

#include <string.h>

typedef uint8_t Tint[3];

static double share_of(uint64_t random, uint64_t which) {
    return pick(mix(random, which), 0, 9999) / 10000.0;
}

static Vec3 on_terrain(const Terrain *terrain, PointXZ place, double level) {
    return (Vec3){place.x, terrain_height(terrain, place) + level, place.z};
}

// A car leans with the ground under its wheels, and is seldom quite straight in its bay.
static Affine parked_pose(const Haunt *bay, const Terrain *terrain, uint64_t random) {
    PointXZ middle = haunt_middle(bay), along = xz_unit(xz_sub(bay->to, bay->from));
    middle = xz_step(middle, along, 0.4 * (share_of(random, 1) - 0.5));
    along = xz_unit(xz_step(along, xz_left(along), 0.05 * (share_of(random, 2) - 0.5)));
    Vec3 front = on_terrain(terrain, xz_step(middle, along, 1.4), bay->level);
    Vec3 back = on_terrain(terrain, xz_step(middle, along, -1.4), bay->level);
    Vec3 right = vec3_sub(on_terrain(terrain, xz_step(middle, xz_left(along), -0.8), 0),
                          on_terrain(terrain, xz_step(middle, xz_left(along), 0.8), 0));
    Vec3 forward = vec3_unit(vec3_sub(front, back)), up = vec3_unit(vec3_cross(right, forward));
    return (Affine){forward, up, vec3_cross(forward, up), vec3_lerp(front, back, 0.5)};
}

// Boats are shorter than their berths, and keep their sterns to the quay.
static Affine moored_pose(const Haunt *berth, const Terrain *terrain, uint64_t random) {
    PointXZ run = xz_sub(berth->to, berth->from);
    double share = lerp(0.6, 0.95, share_of(random, 1));
    double length = min_real(share * xz_length(run), berth->width / 0.25);
    Vec3 middle = on_terrain(terrain, xz_step(berth->from, xz_unit(run), length / 2), berth->level);
    return affine_upright(middle, atan2(run.z, run.x), length);
}

Occupant occupant_of(const Haunt *haunt, HauntKind kind, const Terrain *terrain, uint32_t seed) {
    PointCm place = nearest_cm((PointXZ){100 * haunt->from.x, 100 * haunt->from.z});
    Occupant occupant = {*haunt, .random = mix(mix(seed, (uint64_t)place.x), (uint64_t)place.z)};
    PointXZ low = xz_step(xz_min(haunt->from, haunt->to), (PointXZ){1, 1}, -haunt->width / 2);
    PointXZ high = xz_step(xz_max(haunt->from, haunt->to), (PointXZ){1, 1}, haunt->width / 2);
    HeightRange land = terrain_range_along(terrain, haunt->from, haunt->to);
    double top = kind == HAUNT_MOORING ? 1.2 * min_real(xz_length(xz_sub(high, low)), 16) : 2.5;
    occupant.bounds = (Bounds){{low.x, land.low + haunt->level, low.z},
                               {high.x, land.high + haunt->level + top, high.z}};
    if (kind != HAUNT_WALK) {
        occupant.pose =
            (kind == HAUNT_PARKING ? parked_pose : moored_pose)(haunt, terrain, occupant.random);
    }
    return occupant;
}

int occupant_count(const Occupant *occupant, HauntKind kind, double density) {
    static const double PEOPLE_A_METRE = 0.36;
    const Haunt *haunt = &occupant->haunt;
    double most = kind == HAUNT_WALK
                      ? density * PEOPLE_A_METRE * xz_length(xz_sub(haunt->to, haunt->from))
                      : sqrt(density);
    int count = (int)(most * haunt->busy + share_of(occupant->random, 0));
    return kind == HAUNT_WALK ? count : min_int(count, 1);
}

// By how far off one metre covers one pixel, but the work stops growing with the picture.
double occupant_range(const Frame *frame, HauntKind kind) {
    static const struct {
        double metres, farthest;
    } SIZES[HAUNT_KINDS] = {
        [HAUNT_PARKING] = {0.75, 900}, [HAUNT_MOORING] = {2.5, 2500}, [HAUNT_WALK] = {0.3, 400}};
    return min_real(SIZES[kind].metres * sharp_distance(frame),
                    SIZES[kind].farthest * frame->lens.range_gain);
}

// Up one side of the walk and back down the other, with a half circle at each end. Those on a walk
// are spread round it by the golden ratio, and gain and lose only a little on each other, so
// however many there are, none meet.
Stroller stroller_at(const Occupant *walk, int person, double seconds) {
    static const double TWO_PACES = 1.45, GOLDEN = 0.6180339887, LEEWAY = 0.45, HALF_BODY = 0.3;
    const Haunt *haunt = &walk->haunt;
    uint64_t random = mix(walk->random, 10 + (uint64_t)person);
    PointXZ run = xz_sub(haunt->to, haunt->from), along = xz_unit(run);
    double radius = haunt->width / 2, straight = max_real(xz_length(run) - 2 * radius, 0);
    double half_lap = straight + PI * radius;
    double gone =
        2 * half_lap * (share_of(walk->random, 4) + person * GOLDEN) +
        lerp(1.05, 1.45, share_of(walk->random, 3)) * seconds +
        LEEWAY * sin(lerp(0.2, 0.5, share_of(random, 1)) * seconds + 2 * PI * share_of(random, 2));
    double in_lap = gone - 2 * half_lap * floor(gone / (2 * half_lap));
    double in_half = in_lap < half_lap ? in_lap : in_lap - half_lap;
    along = in_lap < half_lap ? along : (PointXZ){-along.x, -along.z};
    double turn = max_real(in_half - straight, 0) / radius;
    PointXZ forward =
        xz_step(xz_step((PointXZ){0, 0}, along, cos(turn)), xz_left(along), sin(turn));
    PointXZ hub = xz_step(haunt_middle(haunt), along, min_real(in_half, straight) - straight / 2);
    double aside = lerp(max_real(HALF_BODY, radius / 2), radius, share_of(random, 0));
    return (Stroller){xz_step(hub, xz_left(forward), -aside), forward,
                      sin(2 * PI * gone / TWO_PACES)};
}

static ModelInstance life_instance(LifeMesh mesh, Affine pose, const Tint tint) {
    return (ModelInstance){life_models(), mesh, pose, .tint = {tint[0], tint[1], tint[2]}};
}

// It swings by a shear about the height from which it hangs.
static Affine limb_pose(Affine pose, double joint, double aside, double swing) {
    pose.origin = affine_point(&pose, (Vec3){swing * joint, 0, aside});
    pose.y = vec3_sub(pose.y, vec3_scale(pose.x, swing));
    return pose;
}

static bool show_person(Frame *frame, const Occupant *walk, int person) {
    static const Tint TOPS[] = {{232, 232, 228}, {40, 44, 54},   {44, 64, 110},   {176, 48, 44},
                                {214, 196, 160}, {96, 136, 176}, {70, 100, 76},   {220, 176, 64},
                                {120, 122, 128}, {30, 30, 32},   {206, 130, 140}, {236, 236, 240}};
    static const Tint TROUSERS[] = {
        {36, 38, 44}, {48, 62, 92}, {62, 80, 112}, {70, 66, 62}, {132, 120, 100}};
    static const Tint SKINS[] = {{232, 190, 164}, {214, 168, 134}, {184, 134, 100}, {122, 84, 62}};
    static const double LIMBS_SHOW = 0.07; // of the distance at which a metre is a pixel
    Stroller stroller = stroller_at(walk, person, frame->settings.traffic_time);
    uint64_t random = mix(walk->random, 1000 + (uint64_t)person);
    Vec3 feet = on_terrain(frame->terrain, stroller.at, walk->haunt.level);
    double distance = vec3_length(vec3_sub(feet, frame->lens.eye));
    double size =
        fading(distance, occupant_range(frame, HAUNT_WALK)) * lerp(0.9, 1.07, share_of(random, 0));
    PointXZ ahead = xz_step((PointXZ){0, 0}, stroller.forward, size);
    Affine pose = {{ahead.x, 0, ahead.z}, {0, size, 0}, {-ahead.z, 0, ahead.x}, feet};
    const uint8_t *top = TOPS[pick(random, 0, COUNT_OF(TOPS) - 1)];
    if (distance > LIMBS_SHOW * sharp_distance(frame)) {
        ModelInstance whole = life_instance(PERSON_DISTANT, pose, top);
        return size == 0 || frame_add_model(frame, &whole, SHADOW_PASSING);
    }
    const uint8_t *trousers = TROUSERS[pick(random >> 21, 0, COUNT_OF(TROUSERS) - 1)];
    double swing = 0.34 * stroller.stride;
    Affine trunk = pose;
    trunk.origin.y -= 0.25 * swing * swing;
    const ModelInstance parts[] = {
        life_instance(PERSON_HEAD, trunk, SKINS[pick(random >> 42, 0, COUNT_OF(SKINS) - 1)]),
        life_instance(PERSON_TORSO, trunk, top),
        life_instance(PERSON_ARM, limb_pose(trunk, SHOULDER_HEIGHT, -0.24, -swing), top),
        life_instance(PERSON_ARM, limb_pose(trunk, SHOULDER_HEIGHT, 0.24, swing), top),
        life_instance(PERSON_LEG, limb_pose(pose, HIP_HEIGHT, -0.09, swing), trousers),
        life_instance(PERSON_LEG, limb_pose(pose, HIP_HEIGHT, 0.09, -swing), trousers)};
    bool shown = true;
    for (size_t i = 0; shown && i < COUNT_OF(parts); i++) {
        shown = frame_add_model(frame, &parts[i], SHADOW_PASSING);
    }
    return shown;
}

// It rolls a little, and a small one more.
static bool show_boat(Frame *frame, const Occupant *boat) {
    static const Tint HULLS[] = {{30, 44, 80},    {40, 84, 70},    {150, 46, 40},   {34, 34, 38},
                                 {238, 238, 234}, {238, 238, 234}, {238, 238, 234}, {238, 238, 234},
                                 {238, 238, 234}, {238, 238, 234}, {228, 222, 204}, {30, 44, 80}};
    enum { DARK_HULLS = 4, LONGEST_LAUNCH = 9, LONGEST_SAILING = 15 };
    Affine pose = boat->pose;
    double length = pose.y.y;
    bool inland = boat->haunt.inland;
    LifeMesh mesh = inland ? (length > LONGEST_LAUNCH ? BOAT_BARGE : BOAT_LAUNCH)
                    : length > LONGEST_SAILING         ? BOAT_YACHT
                    : share_of(boat->random, 2) < 0.45 ? BOAT_SAILING
                                                       : BOAT_LAUNCH;
    int hull = pick(boat->random, inland ? 0 : DARK_HULLS, COUNT_OF(HULLS) - 1);
    double phase = frame->settings.traffic_time * lerp(1, 1.6, share_of(boat->random, 3)) +
                   2 * PI * share_of(boat->random, 4);
    double roll = 0.2 / length * sin(phase);
    double size = fading(vec3_length(vec3_sub(pose.origin, frame->lens.eye)),
                         occupant_range(frame, HAUNT_MOORING));
    Affine rolling = {{size, 0, 0}, {0, size, size * roll}, {0, -size * roll, size}, {0, 0, 0}};
    ModelInstance instance = life_instance(mesh, affine_product(&pose, &rolling), HULLS[hull]);
    return frame_add_model(frame, &instance, SHADOW_PASSING);
}

bool show_occupant(Frame *frame, const Occupant *occupant, HauntKind kind, int count) {
    if (kind == HAUNT_PARKING) {
        double chance = share_of(occupant->random, 3);
        VehicleKind car = chance < 0.45   ? VEHICLE_SALOON
                          : chance < 0.94 ? VEHICLE_HATCHBACK
                                          : VEHICLE_VAN;
        return show_parked(frame, car, occupant->random, &occupant->pose,
                           occupant_range(frame, kind));
    }
    bool shown = life_models() != NULL;
    for (int i = 0; shown && i < count; i++) {
        shown = kind == HAUNT_WALK ? show_person(frame, occupant, i) : show_boat(frame, occupant);
    }
    return shown;
}
