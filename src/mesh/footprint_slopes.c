// The roofs of a footprint that have ridges. Each is the lowest of some planes over each wing: one
// from the foot of each slope, or several where the slope is bent.
#include "mesh/footprint.h"

// A gable's side runs up the slope. One that is within about 45 degrees of that counts.
static const double GABLE_COS = 0.7;

// A wing that runs into a larger one is hipped there, so its gable does not come out beyond.
static bool ends_in_larger_wing(const Wings *wings, int index, int side) {
    const Convex *wing = &wings->items[index];
    PointXZ from = wing->corners[side], step = xz_sub(convex_side_end(wing, side), from);
    PointXZ inside =
        xz_step(xz_step(from, step, 0.5), convex_side(wing, side).gradient, CELL_CM / 3.0);
    for (int i = 0; i < index; i++) {
        if (convex_contains(&wings->items[i], inside)) {
            return true;
        }
    }
    return false;
}

// A slope that has a direction runs across all of the wings.
static Plane distance_across_all(const Wings *wings, PointXZ direction) {
    Plane distance = {direction, -INFINITY};
    for (int i = 0; i < wings->count; i++) {
        distance.offset =
            max_real(distance.offset, distance_across(&wings->items[i], direction).offset);
    }
    return distance;
}

static bool meets_neighbour(const Footprint *footprint, const Convex *wing, int side) {
    int edge = wing->labels[side];
    return edge != NO_EDGE && footprint->party_heights &&
           footprint->party_heights[edge] > footprint->eaves - CELL_CM / 3;
}

// The sides of a hipped roof that have no slope, a bit for each. A mansard or a side-hipped roof
// runs on to its neighbours. With none, the latter's direction is that of its one hip.
static uint64_t unhipped_sides(const Footprint *footprint, RoofShape shape, const Convex *wing,
                               bool main_wing) {
    PointXZ inward = xz_left(convex_side(wing, convex_base(wing)).gradient);
    if (footprint->roof_direction != ANY_DIRECTION) {
        inward = rotated(rotation_of(-footprint->roof_direction), (PointXZ){0, -1});
    }
    uint64_t shared = 0, far_end = 0;
    for (int side = 0; side < wing->count && shape != ROOF_HIPPED; side++) {
        shared |= (uint64_t)meets_neighbour(footprint, wing, side) << side;
        far_end |= (uint64_t)(xz_dot(convex_side(wing, side).gradient, inward) > GABLE_COS) << side;
    }
    uint64_t sides = shared || shape != ROOF_SIDE_HIPPED || !main_wing ? shared : far_end;
    return wing->count - __builtin_popcountll(sides) >= 2 ? sides : 0;
}

// The distances from the feet of a wing's slopes.
static void find_feet(const Footprint *footprint, RoofShape shape, const Wings *wings, int index,
                      Slopes *feet) {
    const Convex *wing = &wings->items[index];
    feet->count = 0;
    if (!roof_has_gables(shape) && shape != ROOF_SKILLION) {
        uint64_t unhipped = unhipped_sides(footprint, shape, wing, index == 0);
        for (int side = 0; side < wing->count; side++) {
            if (!bit_at(unhipped, side)) {
                slopes_add(feet, convex_side(wing, side), 1);
            }
        }
        return;
    }
    bool one_way = footprint_slopes_one_way(footprint);
    PointXZ up = one_way || index == 0 ? footprint_uphill(footprint, &wings->items[0])
                                       : convex_side(wing, convex_base(wing)).gradient;
    PointXZ down = {-up.x, -up.z};
    slopes_add(feet, one_way ? distance_across_all(wings, up) : distance_across(wing, up), 1);
    if (shape == ROOF_SKILLION) {
        return;
    }
    slopes_add(feet, one_way ? distance_across_all(wings, down) : distance_across(wing, down), 1);
    double span = feet->planes[0].offset + feet->planes[1].offset;
    for (int side = 0; side < wing->count; side++) {
        Plane inside = convex_side(wing, side);
        if (fabs(xz_dot(inside.gradient, up)) >= GABLE_COS) {
            continue;
        }
        if (ends_in_larger_wing(wings, index, side)) {
            if (!one_way) {
                slopes_add(feet, inside, 1);
            }
        } else if (shape == ROOF_HALF_HIPPED && !meets_neighbour(footprint, wing, side)) {
            inside.offset += span / 4; // so that the hip starts half way up the gable
            slopes_add(feet, inside, 1);
        }
    }
}

// A slope seen from its side: shares of its run and of its rise, from its foot to its top.
typedef struct SlopeProfile {
    int count;
    struct {
        double run, rise;
    } knuckles[7];
} SlopeProfile;

static SlopeProfile profile_of(RoofShape shape, double pitch, bool rough) {
    switch (shape) {
    case ROOF_ROUND: {
        SlopeProfile arc = {.count = rough ? 4 : 7};
        for (int i = 0; i < arc.count; i++) {
            Rotation spoke = rotation_of(90.0 * i / (arc.count - 1));
            arc.knuckles[i].run = 1 - spoke.cos;
            arc.knuckles[i].rise = spoke.sin;
        }
        return arc;
    }
    case ROOF_GAMBREL:
        return (SlopeProfile){3, {{0, 0}, {0.35 * min_real(pitch, 1), 0.65}, {1, 1}}};
    case ROOF_MANSARD:
        return (SlopeProfile){3, {{0, 0}, {0.28 * min_real(pitch, 1), 0.75}, {1, 1}}};
    default:
        return (SlopeProfile){2, {{0, 0}, {1, 1}}};
    }
}

static void raise_slopes(const Slopes *feet, const SlopeProfile *profile, double run, double rise,
                         Slopes *slopes) {
    slopes->count = 0;
    for (int i = 0; i < feet->count && slopes->count + profile->count - 1 <= MAX_SLOPES; i++) {
        for (int k = 1; k < profile->count; k++) {
            double from = run * profile->knuckles[k - 1].run, to = run * profile->knuckles[k].run;
            double low = rise * profile->knuckles[k - 1].rise;
            double pitch = (rise * profile->knuckles[k].rise - low) / (to - from);
            slopes_add(slopes, feet->planes[i], pitch);
            slopes->planes[slopes->count - 1].offset += low - pitch * from;
        }
    }
}

// Not over a neighbour, and not where a lone slope would go on above the roof's height.
static uint64_t free_sides(const Footprint *footprint, const Convex *wing, const Slopes *feet) {
    uint64_t sides = 0;
    for (int side = 0; side < wing->count; side++) {
        bool climbs = feet->count == 1 &&
                      xz_dot(convex_side(wing, side).gradient, feet->planes[0].gradient) < -0.01;
        sides |= (uint64_t) !(meets_neighbour(footprint, wing, side) || climbs) << side;
    }
    return sides;
}

void add_wing_slopes(Builder *builder, const Footprint *footprint, RoofShape shape,
                     const Wings *wings, const Roof *roof) {
    Slopes feet, slopes;
    double run = 1, rise = footprint->roof_height - roof->knee;
    for (int i = 0; i < wings->count; i++) {
        find_feet(footprint, shape, wings, i, &feet);
        run = max_real(run, slopes_peak(&feet, &wings->items[i]));
    }
    SlopeProfile profile = profile_of(shape, rise / run, roof->rough);
    // The eaves of a steep roof would hang down before the windows.
    bool overhangs = rise / run < 1.5 && profile.count == 2;
    for (int i = 0; i < wings->count; i++) {
        find_feet(footprint, shape, wings, i, &feet);
        raise_slopes(&feet, &profile, run, rise, &slopes);
        const Convex *wing = &wings->items[i];
        uint64_t eaves = overhangs ? free_sides(footprint, wing, &feet) : 0;
        eaves &=
            shape == ROOF_SIDE_HIPPED ? ~unhipped_sides(footprint, shape, wing, i == 0) : eaves;
        add_slopes(builder, roof, wing, &slopes, eaves);
    }
}
