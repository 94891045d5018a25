#include "building/seat.h"

#include "building/plan.h"
#include "building/space.h"

#include <math.h>

void building_seat_at(Building *building, double base, double lowest) {
    enum { FOOTING_DM = 6, DEEPEST_DM = (1 << 11) - 1, BASE_MASK = (1 << 21) - 1 };
    building->base_bits = (unsigned)(int)ceil(base * 100 - 0.01) & BASE_MASK;
    // Coarse ground may lie lower than the true one.
    int depth = (int)ceil((base - lowest) * 10) + FOOTING_DM;
    building->foundation_dm = (unsigned)min_int(depth, DEEPEST_DM) & DEEPEST_DM;
}

void building_seat(Building *building, const Terrain *terrain) {
    building->base_bits = 0;
    building->foundation_dm = 0;
    if (!terrain->hilly) {
        return;
    }
    BuildingSpace space = building_space(building);
    double width = building->lot.width * CELL_METRES, depth = building->lot.depth * CELL_METRES;
    PointXZ corners[4], low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        Vec3 at =
            point_to_world(&space, (Vec3){i == 1 || i == 2 ? width : 0, 0, i >= 2 ? depth : 0});
        corners[i] = (PointXZ){at.x, at.z};
        low = (PointXZ){min_real(low.x, at.x), min_real(low.z, at.z)};
        high = (PointXZ){max_real(high.x, at.x), max_real(high.z, at.z)};
    }
    HeightRange ground = {INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        ground = height_range_union(ground,
                                    terrain_range_along(terrain, corners[i], corners[(i + 1) % 4]));
    }
    double step = terrain->inner.grid.step;
    for (int z = (int)ceil(low.z / step); z * step < high.z; z++) {
        for (int x = (int)ceil(low.x / step); x * step < high.x; x++) {
            Vec3 own = point_from_world(&space, (Vec3){x * step, 0, z * step});
            if (own.x > 0 && own.z > 0 && own.x < width && own.z < depth) {
                float post = (float)terrain_height(terrain, (PointXZ){x * step, z * step});
                ground = height_range_union(ground, (HeightRange){post, post});
            }
        }
    }
    if (ground.low == 0 && ground.high == 0) {
        return;
    }
    // The ground may go on falling in front of a door. Only a long flight can end above it.
    enum { ROUNDS = 2, SHORT_FLIGHT_DM = 15, MOST_EXTRA_FALL = SEAT_MARGIN - 1 };
    building_seat_at(building, ground.high, ground.low);
    for (int round = 0; round < ROUNDS && building->foundation_dm > SHORT_FLIGHT_DM; round++) {
        Doorsteps flights[MOST_DOORSTEPS];
        double lowest = ground.low;
        for (int i = building_doorsteps(building, flights); i-- > 0;) {
            Vec3 foot = point_to_world(
                &space,
                (Vec3){
                    flights[i].threshold.x + flights[i].length * facing_step_x(flights[i].facing),
                    0,
                    flights[i].threshold.z + flights[i].length * facing_step_z(flights[i].facing)});
            lowest = min_real(lowest, terrain_height(terrain, (PointXZ){foot.x, foot.z}));
        }
        building_seat_at(building, ground.high, max_real(lowest, ground.low - MOST_EXTRA_FALL));
    }
}

// The steeper, the further it has to go, so that it keeps to the pavement.
static Doorsteps flight_at(const Building *building, int x, int z, Facing facing) {
    static const double USUAL_SLOPE = 0.65, STEEPEST_SLOPE = 1.1, USUAL_LENGTH = 2.6;
    double drop = building_foundation(building);
    double slope = clamp_real(drop / USUAL_LENGTH, USUAL_SLOPE, STEEPEST_SLOPE);
    return (Doorsteps){{(x + 0.5 + 0.5 * facing_step_x(facing)) * CELL_METRES,
                        (z + 0.5 + 0.5 * facing_step_z(facing)) * CELL_METRES},
                       facing,
                       drop / slope,
                       slope};
}

int building_doorsteps(const Building *building, Doorsteps flights[MOST_DOORSTEPS]) {
    const Massing *massing = &building->massing;
    const Plan *plan = building->edited;
    if (building->foundation_dm == 0 || building->footprint) {
        return 0;
    }
    if (!plan) {
        flights[0] =
            flight_at(building, massing->entrance_x, massing->entrance_z, massing->entrance_facing);
        return 1;
    }
    int count = 0;
    for (int i = 0; i < plan->width * plan->depth * FACING_UP && count < MOST_DOORSTEPS; i++) {
        Facing side = (Facing)(i % FACING_UP);
        int x = i / FACING_UP % plan->width, z = i / FACING_UP / plan->width;
        int dx = facing_step_x(side), dz = facing_step_z(side);
        if (*plan_at(plan, 0, 2 * x + 1 + dx, 2 * z + 1 + dz) == EDGE_DOOR &&
            plan_cell(plan, 0, x, z) != CELL_OUTSIDE &&
            plan_cell(plan, 0, x + dx, z + dz) == CELL_OUTSIDE) {
            flights[count++] = flight_at(building, x, z, side);
        }
    }
    return count;
}
