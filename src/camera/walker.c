#include "camera/walker.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "city/additions.h"

// Metres and seconds.
static const Body BODY = {.radius = 0.25, .height = 1.8, .step = 0.35, .stoop = 1.4};
static const double EYE_HEIGHT = 1.7, WALK_SPEED = 3, RUN_SPEED = 8, GRAVITY = 9.81;
static const double STRIDE_SECONDS = 0.01; // so short that no stride or fall jumps a wall or floor

// A footprint is found by its proxy, which may lie well within it.
static const double REACH = 1, DOORSTEPS_REACH = 6, SEARCH_REACH = 12;

static int cell_of(double metres) {
    return (int)floor(metres / CELL_METRES);
}

static bool holds(const Neighbour *neighbour, const City *city, const Building *building) {
    const Building *held = &neighbour->interior.building;
    return neighbour->epoch == city_epoch(city) && held->revision == building->revision &&
           held->lot.x == building->lot.x && held->lot.z == building->lot.z;
}

static int storey_of(const Neighbour *neighbour, Vec3 feet) {
    return max_int(interior_storey_at(&neighbour->interior, feet.y - neighbour->space.base), 0);
}

static bool derive_floors(Neighbour *neighbour, int storey) {
    bool derived = true;
    neighbour->storey = storey;
    for (int i = 0; derived && i < NEAR_STOREYS; i++) {
        derived = interior_floor(&neighbour->interior, storey - 1 + i, &neighbour->floors[i]);
    }
    return derived;
}

typedef struct WalkerCollision {
    Walker *walker;
    const City *city;
} WalkerCollision;

static bool take_neighbour(Neighbour *slot, const City *city, const Building *building, Vec3 feet) {
    slot->space = building_space(building);
    slot->doorsteps_count = building_doorsteps(building, slot->doorsteps);
    return city_interior(city, building, &slot->interior) &&
           derive_floors(slot, storey_of(slot, feet));
}

// Stairs from a part below may lead well above its roof.
static bool is_within_reach(const Building *building, Vec3 feet) {
    const Footprint *footprint = building->footprint;
    BuildingSpace space = building_space(building);
    Vec3 own = point_from_world(&space, feet);
    if (!footprint) {
        double beyond = max_real(max_real(-own.x, own.x - building->lot.width * CELL_METRES),
                                 max_real(-own.z, own.z - building->lot.depth * CELL_METRES));
        return beyond < (building->foundation_dm > 0 ? DOORSTEPS_REACH : REACH);
    }
    return (footprint->underside == 0 ||
            own.y + BODY.height + REACH > footprint->underside / 100.0) &&
           own.y < footprint->eaves / 100.0 + SEARCH_REACH &&
           polygon_clearance(&footprint->polygon, (PointXZ){100 * own.x, 100 * own.z}) >
               -100 * REACH;
}

static bool meet(void *context, const Building *building) {
    const WalkerCollision *collision = context;
    Walker *walker = collision->walker;
    if (!is_within_reach(building, walker->feet)) {
        return true;
    }
    Neighbour *slot = NULL, *spare = NULL;
    for (Neighbour *at = walker->neighbours; !slot && at < walker->neighbours + MAX_NEIGHBOURS;
         at++) {
        slot = holds(at, collision->city, building) ? at : NULL;
        spare = at->near || (spare && spare->epoch == 0) ? spare : at;
    }
    if (slot) {
        int storey = storey_of(slot, walker->feet);
        slot->interior.building = *building;
        slot->near = storey == slot->storey || derive_floors(slot, storey);
    } else if (spare) {
        slot = spare;
        slot->near = take_neighbour(slot, collision->city, building, walker->feet);
    } else {
        return true;
    }
    slot->epoch = slot->near ? city_epoch(collision->city) : 0;
    return slot->near;
}

// Furniture keeps clear of stairs, so it matters only near a floor's own level.
static bool visit_storey(Walker *walker) {
    static const double NEAR_THE_FLOOR = 1;
    walker->visit.interior = NULL;
    for (const Neighbour *slot = walker->neighbours; slot < walker->neighbours + MAX_NEIGHBOURS;
         slot++) {
        const Building *building = &slot->interior.building;
        Vec3 own = point_from_world(&slot->space, walker->feet);
        for (int i = 0; slot->near && building->look.furnished && i < NEAR_STOREYS; i++) {
            const Floor *floor = &slot->floors[i];
            if (fabs(own.y - floor->level) < NEAR_THE_FLOOR &&
                floor_room_at(floor, (PointXZ){own.x, own.z}) != NO_ROOM) {
                uint64_t key = mix(mix(slot->epoch, building->revision),
                                   corner_id(building->lot.x, building->lot.z));
                return visit_enter(&walker->visit, &slot->interior, key | 1, floor->storey);
            }
        }
    }
    return true;
}

static bool find_neighbours(Walker *walker, City *city) {
    for (int i = 0; i < MAX_NEIGHBOURS; i++) {
        walker->neighbours[i].near = false;
    }
    TurnedRect reach = rect_around((PointXZ){walker->feet.x, walker->feet.z}, SEARCH_REACH);
    return city_visit_area(city, reach, meet, &(WalkerCollision){walker, city}) &&
           visit_storey(walker);
}

static bool push_out_once(const Walker *walker, Vec3 *feet) {
    bool pushed = visit_push_out(&walker->visit, BODY.radius, feet);
    for (const Neighbour *slot = walker->neighbours; slot < walker->neighbours + MAX_NEIGHBOURS;
         slot++) {
        Vec3 own = point_from_world(&slot->space, *feet);
        for (int i = 0; slot->near && i < NEAR_STOREYS; i++) {
            if (floor_push_out(&slot->floors[i], &BODY, &own)) {
                Vec3 moved = point_to_world(&slot->space, own);
                *feet = (Vec3){moved.x, feet->y, moved.z};
                pushed = true;
            }
        }
    }
    return pushed;
}

// In a corner each wall pushes towards the other. False if the body does not fit.
static bool push_out(const Walker *walker, Vec3 *feet) {
    enum { MOST_PUSHES = 6 };
    int pushes = 0;
    while (pushes < MOST_PUSHES && push_out_once(walker, feet)) {
        pushes++;
    }
    return pushes < MOST_PUSHES;
}

static void feel_doorsteps(Underfoot *footing, const Doorsteps *flight, Vec3 feet) {
    PointXZ offset = {feet.x - flight->threshold.x, feet.z - flight->threshold.z};
    PointXZ outwards = {facing_step_x(flight->facing), facing_step_z(flight->facing)};
    double out = offset.x * outwards.x + offset.z * outwards.z;
    double aside = fabs(offset.x * outwards.z - offset.z * outwards.x);
    if (out >= 0 && out < flight->length && aside < DOORSTEPS_WIDTH_CM / 200.0 + BODY.radius) {
        double height = -flight->slope * max_real(out - BODY.radius, 0);
        footing->blocked |= height > feet.y + BODY.step;
        footing->height =
            height > feet.y + BODY.step ? footing->height : max_real(footing->height, height);
    }
}

// In the building's own heights.
static Underfoot feel_building(const Neighbour *neighbour, Vec3 feet) {
    Underfoot footing = {-INFINITY, false};
    Vec3 own = point_from_world(&neighbour->space, feet);
    for (int i = 0; i < NEAR_STOREYS; i++) {
        floor_feel(&neighbour->floors[i], &BODY, own, &footing);
    }
    for (int i = 0; i < neighbour->doorsteps_count; i++) {
        feel_doorsteps(&footing, &neighbour->doorsteps[i], own);
    }
    return footing;
}

static GroundSpot ground_under(City *city, Vec3 point) {
    GroundSpot spot = city_ground_at(city, (PointXZ){point.x, point.z});
    double deck = city_deck_height(city, point);
    return deck > spot.height - BODY.step ? (GroundSpot){COVER_BRIDGE, max_real(deck, spot.height)}
                                          : spot;
}

static Underfoot feel(const Walker *walker, City *city, Vec3 feet) {
    GroundSpot spot = ground_under(city, feet);
    Underfoot footing = {spot.height, spot.height > feet.y + BODY.step};
    bool wet = spot.cover == COVER_WATER;
    for (int i = 0; i < MAX_NEIGHBOURS; i++) {
        const Neighbour *slot = &walker->neighbours[i];
        if (slot->near) {
            Underfoot own = feel_building(slot, feet);
            footing.height = max_real(footing.height, slot->space.base + own.height);
            footing.blocked |= own.blocked;
        }
        wet &= !slot->near;
    }
    Bounds body = {vec3_sub(feet, (Vec3){BODY.radius, 0, BODY.radius}),
                   vec3_add(feet, (Vec3){BODY.radius, BODY.height, BODY.radius})};
    ModelContact model = city_model_contact(city, body, feet.y + BODY.step);
    footing.height = max_real(footing.height, model.height);
    footing.blocked |= model.blocked || (wet && model.height < spot.height);
    return footing;
}

// Those of any stairs that are near, or else the city's.
static PointXZ sliding_axis(const Walker *walker) {
    for (const Neighbour *slot = walker->neighbours; slot < walker->neighbours + MAX_NEIGHBOURS;
         slot++) {
        Vec3 own = point_from_world(&slot->space, walker->feet);
        const FloorStairs *stairs =
            slot->near ? floor_stairs_at(&slot->floors[1], (PointXZ){own.x, own.z}, 2 * BODY.radius)
                       : NULL;
        if (stairs) {
            return rotated(slot->space.rotation, stairs->in);
        }
    }
    return (PointXZ){1, 0};
}

// One that a regeneration or an edit has walled in is let out.
static bool try_move(Walker *walker, City *city, PointXZ move, Underfoot *footing) {
    Vec3 feet = vec3_add(walker->feet, (Vec3){move.x, 0, move.z}), start = walker->feet;
    bool fits = push_out(walker, &feet) || !push_out(walker, &start);
    Underfoot there = feel(walker, city, feet);
    if (there.height > feet.y && !there.blocked) { // a step up needs headroom too
        feet.y = there.height;
        there = feel(walker, city, feet);
    }
    if (!fits || (there.blocked && !footing->blocked)) {
        return false;
    }
    walker->feet = feet;
    *footing = there;
    return true;
}

// Walls push the body along themselves. Past all else it slides by moving along each axis alone.
static void stride(Walker *walker, City *city, Vec3 step, double seconds) {
    Underfoot footing = feel(walker, city, walker->feet);
    PointXZ move = {step.x, step.z};
    if (!try_move(walker, city, move, &footing)) {
        PointXZ axis = sliding_axis(walker);
        for (int i = 0; i < 2; i++, axis = xz_left(axis)) {
            try_move(walker, city, xz_step((PointXZ){0, 0}, axis, xz_dot(move, axis)), &footing);
        }
    }
    double gap = walker->feet.y - footing.height;
    bool on_foot = walker->fall_speed == 0 && gap <= BODY.step;
    walker->fall_speed += GRAVITY * seconds;
    double fall = min_real(walker->fall_speed * seconds, 1);
    if (on_foot || fall >= gap) {
        walker->fall_speed = 0;
    }
    walker->feet.y = walker->fall_speed == 0 ? footing.height : walker->feet.y - fall;
}

bool walker_advance(Walker *walker, City *city, Heading heading, Steering steering,
                    double seconds) {
    double distance = (steering.fast ? RUN_SPEED : WALK_SPEED) * seconds;
    int strides = max_int((int)ceil(seconds / STRIDE_SECONDS), 1);
    Vec3 move = vec3_scale(heading_travel(heading, steering), distance / strides);
    for (int i = 0; i < strides; i++) {
        Vec3 step = move;
        if (!find_neighbours(walker, city) ||
            !posts_deflect(&walker->posts, city, walker->feet, BODY.radius, &step)) {
            return false;
        }
        stride(walker, city, step, seconds / strides);
    }
    walker->turn = 0;
    return visit_ride_lift(&walker->visit, steering, seconds, &walker->feet, &walker->turn);
}

static Vec3 middle_of(int x, int storey, int z) {
    return vec3_scale((Vec3){x + 0.5, storey, z + 0.5}, CELL_METRES);
}

static bool is_free_ground(City *city, Vec3 point) {
    Building building;
    return ground_under(city, point).cover != COVER_WATER &&
           !city_addition_covers(city, (PointXZ){point.x, point.z}) &&
           !city_building_at_place(city, (PointXZ){point.x, point.z}, &building);
}

// Searches outwards in the four directions; the city's edge ends the search at the latest.
static Vec3 nearest_free_ground(City *city, int x, int z) {
    for (int step = 1;; step++) {
        for (Facing side = FACING_POS_X; side <= FACING_NEG_Z; side++) {
            Vec3 there =
                middle_of(x + step * facing_step_x(side), 0, z + step * facing_step_z(side));
            if (is_free_ground(city, there)) {
                return (Vec3){there.x, ground_under(city, there).height, there.z};
            }
        }
    }
}

// Lowers the feet to the floor of the room that they are in, and gives its middle.
static bool find_room(Walker *walker, Vec3 *middle) {
    static const double ON_THE_FLOOR = 0.5;
    for (const Neighbour *slot = walker->neighbours; slot < walker->neighbours + MAX_NEIGHBOURS;
         slot++) {
        const Floor *floor = &slot->floors[1];
        Vec3 own = point_from_world(&slot->space, walker->feet);
        int room = slot->near ? floor_room_at(floor, (PointXZ){own.x, own.z}) : NO_ROOM;
        if (room != NO_ROOM && own.y < floor->level + floor->height &&
            own.y > floor->level - floor->footing - ON_THE_FLOOR) {
            PointXZ place = floor->rooms.items[room].middle;
            *middle = point_to_world(&slot->space, (Vec3){place.x, floor->level, place.z});
            walker->feet.y = middle->y;
            return true;
        }
    }
    return false;
}

bool walker_place(Walker *walker, City *city, Vec3 point) {
    int x = cell_of(point.x), z = cell_of(point.z);
    walker->fall_speed = 0;
    walker->feet = point;
    if (!find_neighbours(walker, city)) {
        return false;
    }
    Vec3 middle;
    if (!find_room(walker, &middle)) {
        bool free = is_free_ground(city, point);
        walker->feet = free ? (Vec3){point.x, ground_under(city, point).height, point.z}
                            : nearest_free_ground(city, x, z);
        middle = free ? vec3_add(middle_of(x, 0, z), (Vec3){0, walker->feet.y, 0}) : walker->feet;
        if (!find_neighbours(walker, city)) {
            return false;
        }
    }
    if (!visit_storey(walker)) {
        return false;
    }
    if (!push_out(walker, &walker->feet) || feel(walker, city, walker->feet).blocked) {
        walker->feet = middle;
    }
    return true;
}

Vec3 walker_eye(const Walker *walker) {
    return vec3_add(walker->feet, (Vec3){0, EYE_HEIGHT, 0});
}

void walker_free(Walker *walker) {
    posts_free(&walker->posts);
    furnished_floor_free(&walker->visit.storey);
    for (int i = 0; i < MAX_NEIGHBOURS; i++) {
        interior_free(&walker->neighbours[i].interior);
        for (int n = 0; n < NEAR_STOREYS; n++) {
            floor_free(&walker->neighbours[i].floors[n]);
        }
    }
}
