#include "traffic/looks.h"

#include "base/hash.h"

#include <string.h>

double sharp_distance(const Frame *frame) {
    return frame->lens.focal * (QUALITIES[frame->settings.quality].multisampled ? 1.5 : 1);
}

TrafficRanges traffic_ranges(const Frame *frame) {
    static const double FARTHEST_BODY = 2500, FARTHEST_LAMP = 7000;
    bool night = frame->daylight.night > 0;
    double focal = frame->lens.focal, gain = frame->lens.range_gain;
    double sharp = sharp_distance(frame);
    TrafficRanges ranges = {.bodies = min_real(1.7 * sharp, FARTHEST_BODY * gain),
                            .lamps = night ? min_real(8 * focal, FARTHEST_LAMP * gain) : 0};
    ranges.marks = min_real(sharp, ranges.bodies);
    ranges.any = max_real(ranges.bodies, ranges.lamps);
    return ranges;
}

static const uint8_t *paint_of(VehicleKind kind, uint64_t random) {
    // Buses have the first few, and vans more.
    enum { FOR_BUSES = 4, FOR_VANS = 9 };
    static const uint8_t PAINTS[][3] = {
        {176, 34, 30},   {226, 170, 36},  {30, 84, 156},   {36, 116, 84},   {228, 228, 224},
        {232, 230, 222}, {222, 224, 228}, {236, 236, 236}, {168, 172, 178}, {150, 154, 160},
        {88, 92, 98},    {64, 68, 74},    {26, 27, 30},    {32, 32, 36},    {28, 44, 84},
        {110, 26, 32},   {176, 162, 136}, {96, 136, 168},  {196, 88, 32},   {186, 190, 194}};
    int count = kind == VEHICLE_BUS   ? FOR_BUSES
                : kind == VEHICLE_VAN ? FOR_VANS
                                      : (int)COUNT_OF(PAINTS);
    return PAINTS[pick(random, 0, count - 1)];
}

static uint8_t level_of(double share) {
    return (uint8_t)(clamp_real(share, 0, 1) * UINT8_MAX + 0.5);
}

static bool add_glow(Frame *frame, Vec3 place, double radius, Vec3 colour) {
    GlowCorner corner = {{(float)place.x, (float)place.y, (float)place.z},
                         (float)radius,
                         {level_of(colour.x), level_of(colour.y), level_of(colour.z)}};
    if (!array_reserve(&frame->glows, 3)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        frame->glows.items[frame->glows.count++] = corner;
    }
    return true;
}

// A pair of lamps draws together with distance, and is then one glow. However far away that is,
// it stays wide enough not to twinkle as it crosses the pixels, and grows dim instead.
static bool add_lamps(Frame *frame, const Vehicle *vehicle, Vec3 middle, double distance,
                      double strength) {
    static const double GLOW_METRES = 0.42, LEAST_PIXELS = 1.7, LEAST_SHARE = 1 / 430.0;
    static const Vec3 HEAD = {1, 0.93, 0.74}, TAIL = {0.9, 0.07, 0.04};
    const VehicleSize *size = &VEHICLE_SIZES[vehicle->kind];
    const Lens *lens = &frame->lens;
    Vec3 forward = vehicle->pose.forward;
    double least = max_real(LEAST_PIXELS, 2 * lens->half_height * lens->focal * LEAST_SHARE);
    double pixels = lens->focal / max_real(distance, 1);
    double apart = smoothstep(0.25 * least, 0.6 * least, size->lamp_offset * pixels);
    strength *= 0.45 + 0.55 / (1 + 0.3 * least / pixels);
    for (int end = -1; end <= 1; end += 2) {
        Vec3 lamp = vec3_add(middle, vec3_scale(forward, end * size->length / 2));
        lamp.y += size->lamp_height;
        double facing = -end * vec3_dot(forward, lamp) / max_real(vec3_length(lamp), 1e-3);
        double shown = strength * smoothstep(-0.25, 0.45, facing);
        // Two that lie on each other must add up to one.
        shown = apart > 0 ? lerp(1 - sqrt(1 - 0.8 * shown), shown, apart) : 0.8 * shown;
        Vec3 colour = vec3_scale(end > 0 ? HEAD : TAIL, shown);
        double radius = least + GLOW_METRES * pixels * (end > 0 ? 1 : 0.7 + 0.4 * vehicle->braking);
        Vec3 aside = vec3_scale((Vec3){-forward.z, 0, forward.x}, size->lamp_offset * apart);
        if (shown > 0.004 &&
            (!add_glow(frame, vec3_add(lamp, aside), radius, colour) ||
             (apart > 0 && !add_glow(frame, vec3_sub(lamp, aside), radius, colour)))) {
            return false;
        }
    }
    return true;
}

// It shrinks away at the end of its range, and its marks on the road fade before that.
static bool add_car(Frame *frame, ModelInstance body, uint32_t marks_mesh, double range,
                    double marks_range) {
    double distance = vec3_length(vec3_sub(body.transform.origin, frame->lens.eye));
    if (distance >= range) {
        return true;
    }
    double scale = fading(distance, range);
    Affine *pose = &body.transform;
    *pose = (Affine){vec3_scale(pose->x, scale), vec3_scale(pose->y, scale),
                     vec3_scale(pose->z, scale), pose->origin};
    ModelInstance marks = body;
    marks.mesh = marks_mesh;
    marks.signal = (float)fading(distance, marks_range);
    // Clear of a map's markings, and further off of its roads, which then have no kerbs.
    marks.transform.origin.y += 0.05 + min_real(0.002 * distance, KERB_CM / 100.0);
    return body.set && frame_add_model(frame, &body, SHADOW_PASSING) &&
           (distance >= marks_range || frame_add_model(frame, &marks, SHADOW_NONE));
}

static bool add_body(Frame *frame, const TrafficRanges *ranges, const Vehicle *vehicle) {
    Vec3 forward = vehicle->pose.forward;
    Vec3 right = vec3_unit((Vec3){-forward.z, vehicle->roll, forward.x});
    Vec3 up = vec3_unit(vec3_cross(right, forward));
    ModelInstance body = {vehicle_models(),
                          VEHICLE_BODY + vehicle->kind,
                          {forward, up, vec3_cross(forward, up), vehicle->pose.middle},
                          .signal = (float)vehicle->braking};
    memcpy(body.tint, paint_of(vehicle->kind, vehicle->random), sizeof body.tint);
    uint32_t marks = frame->daylight.night > 0 ? VEHICLE_SHADOW_AND_BEAMS : VEHICLE_SHADOW;
    return add_car(frame, body, marks + vehicle->kind, ranges->bodies, ranges->marks);
}

bool show_parked(Frame *frame, VehicleKind kind, uint64_t random, const Affine *pose,
                 double range) {
    ModelInstance body = {vehicle_models(), VEHICLE_PARKED + kind, .transform = *pose};
    memcpy(body.tint, paint_of(kind, random), sizeof body.tint);
    return add_car(frame, body, VEHICLE_SHADOW + kind, range, range / 3);
}

bool show_vehicle(Frame *frame, const TrafficRanges *ranges, const Vehicle *vehicle) {
    Vec3 middle = vec3_sub(vehicle->pose.middle, frame->lens.eye);
    double distance = vec3_length(middle);
    if (!add_body(frame, ranges, vehicle)) {
        return false;
    }
    // Drivers light up one after another at dusk.
    double dusk = pick(vehicle->random >> 21, 0, 50) / 100.0;
    return distance >= ranges->lamps ||
           add_lamps(frame, vehicle, middle, distance,
                     smoothstep(dusk, dusk + 0.3, frame->daylight.night) *
                         fading(distance, ranges->lamps));
}
