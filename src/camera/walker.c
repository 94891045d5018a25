#include "camera/walker.h"

#include "base/numbers.h"
#include "building/footprint.h"
#include "building/seat.h"
#include "building/stairs.h"
#include "city/edit.h"

// Metres and seconds. The body is an upright box.
static const double RADIUS = 0.25, HEIGHT = 1.8, EYE_HEIGHT = 1.7, STEP_UP = 0.35;
static const double WALK_SPEED = 3, RUN_SPEED = 8, GRAVITY = 9.81;
static const double STRIDE_SECONDS = 0.01; // so short that no stride or fall jumps a wall or floor

static const double DOORSTEPS_REACH = 6;

static int cell_of(double metres) {
    return (int)floor(metres / CELL_METRES);
}

static int post_of(double metres) {
    return cell_of(metres + CELL_METRES / 2.0);
}

static bool holds(const Neighbour *neighbour, const City *city, const Building *building) {
    return neighbour->epoch == city_epoch(city) && neighbour->revision == building->revision &&
           neighbour->entry.x == building->lot.x && neighbour->entry.z == building->lot.z;
}

typedef struct WalkerCollision {
    Walker *walker;
    const City *city;
} WalkerCollision;

// A building with a footprint has no plan, and only pushes the walker out of its walls.
static void keep_out(Walker *walker, const Building *building) {
    // Beside its foundation the body counts as level with its ground floor.
    double level = min_real(building_base(building), walker->feet.y);
    Vec3 corner = {building->lot.x * CELL_METRES, level, building->lot.z * CELL_METRES};
    Vec3 feet = vec3_sub(walker->feet, corner);
    if (footprint_push_out(building->footprint, &feet, RADIUS, HEIGHT)) {
        walker->feet = vec3_add(feet, corner);
    }
}

static bool meet(void *context, const Building *building) {
    const WalkerCollision *collision = context;
    Walker *walker = collision->walker;
    if (building->footprint) {
        keep_out(walker, building);
        return true;
    }
    Neighbour *spare = NULL;
    for (Neighbour *slot = walker->neighbours; slot < walker->neighbours + MAX_NEIGHBOURS; slot++) {
        if (holds(slot, collision->city, building)) {
            return slot->near = true;
        }
        spare = slot->near || (spare && spare->epoch == 0) ? spare : slot;
    }
    if (spare) {
        spare->near = entry_of_building(&spare->entry, collision->city, building);
        spare->space = building_space(building);
        spare->doorsteps_count = building_doorsteps(building, spare->doorsteps);
        spare->epoch = spare->near ? city_epoch(collision->city) : 0;
        spare->revision = building->revision;
    }
    return !spare || spare->near;
}

static bool find_neighbours(Walker *walker, City *city) {
    for (int i = 0; i < MAX_NEIGHBOURS; i++) {
        walker->neighbours[i].near = false;
    }
    TurnedRect reach = rect_around((PointXZ){walker->feet.x, walker->feet.z},
                                   city_terrain(city)->hilly ? DOORSTEPS_REACH : 1);
    return city_visit_area(city, reach, meet, &(WalkerCollision){walker, city});
}

// An entry's cells count as if it were not turned or shifted, so places in the city must too.
static Vec3 as_if_unturned(const Neighbour *neighbour, Vec3 point) {
    Vec3 corner = {neighbour->entry.x * CELL_METRES, 0, neighbour->entry.z * CELL_METRES};
    return vec3_add(point_from_world(&neighbour->space, point), corner);
}

// The height of the floor, roof or flight that a storey has over a point; -infinity for none.
static double surface(const Entry *entry, int storey, double x, double z) {
    int cell_x = cell_of(x), cell_z = cell_of(z);
    Cell here = entry_cell(entry, storey, cell_x, cell_z);
    Cell below = entry_cell(entry, storey - 1, cell_x, cell_z);
    if (here != CELL_STAIRS && below != CELL_STAIRS) {
        return here || below ? (double)storey * CELL_METRES : -INFINITY;
    }
    Facing side = stairs_landing_side(&entry->plan, storey - (here != CELL_STAIRS),
                                      cell_x - entry->x, cell_z - entry->z);
    double height = stairs_height_cm(
        stairs_point(side, (x - cell_x * CELL_METRES) * 100, (z - cell_z * CELL_METRES) * 100));
    return here == CELL_STAIRS || height == 0 ? storey * CELL_METRES + height / 100 : -INFINITY;
}

// How high the edge stands above its storey's floor: a wall, the parapet round a roof, or nothing.
static double barrier_height(const Entry *entry, int storey, WallRun edge) {
    if (entry_edge(entry, storey, edge) != EDGE_NONE) {
        return CELL_METRES;
    }
    WallRun other = wall_run_shifted(edge, -1);
    bool open_air =
        !entry_cell(entry, storey, edge.x, edge.z) && !entry_cell(entry, storey, other.x, other.z);
    bool roof_ends = !entry_cell(entry, storey - 1, edge.x, edge.z) !=
                     !entry_cell(entry, storey - 1, other.x, other.z);
    return open_air && roof_ends ? STYLES[entry->look.style].parapet / 100.0 : 0;
}

// A wall may lie on either side of its line, so it counts as lying on both.
static bool hits_edge(const Entry *entry, int storey, WallRun edge, Vec3 feet) {
    double dx = feet.x - edge.x * CELL_METRES, dz = feet.z - edge.z * CELL_METRES;
    double across = fabs(edge.along_z ? dx : dz);
    double from_middle = fabs((edge.along_z ? dz : dx) - CELL_METRES / 2.0);
    double reach = RADIUS + WALL_CM / 100.0, above = feet.y - storey * CELL_METRES;
    if (across >= reach || from_middle >= CELL_METRES / 2.0 + reach) {
        return false;
    }
    double height = barrier_height(entry, storey, edge);
    bool in_doorway = entry_edge(entry, storey, edge) == EDGE_DOOR &&
                      from_middle + RADIUS <= DOOR_WIDTH_CM / 200.0 &&
                      above + HEIGHT <= DOOR_HEIGHT_CM / 100.0;
    return height > 0 && above + STEP_UP < height && above + HEIGHT > 0 && !in_doorway;
}

typedef struct Underfoot {
    double height; // of the highest surface that the body can stand on
    bool blocked;
} Underfoot;

static void feel_storey(Underfoot *footing, const Entry *entry, int storey, Vec3 feet) {
    int x = post_of(feet.x), z = post_of(feet.z);
    for (int i = 0; i < 4; i++) {
        double height = surface(entry, storey, feet.x + (i % 2 ? RADIUS : -RADIUS),
                                feet.z + (i / 2 ? RADIUS : -RADIUS));
        if (height <= feet.y + STEP_UP) {
            footing->height = max_real(footing->height, height);
        } else if (height - SLAB_CM / 100.0 < feet.y + HEIGHT) {
            footing->blocked = true;
        }
        WallRun edge = wall_run_edge((WallRun){x, z, 1, i / 2}, -(i % 2));
        footing->blocked |= hits_edge(entry, storey, edge, feet);
    }
}

static void feel_doorsteps(Underfoot *footing, const Doorsteps *flight, Vec3 feet) {
    PointXZ offset = {feet.x - flight->threshold.x, feet.z - flight->threshold.z};
    PointXZ outwards = {facing_step_x(flight->facing), facing_step_z(flight->facing)};
    double out = offset.x * outwards.x + offset.z * outwards.z;
    double aside = fabs(offset.x * outwards.z - offset.z * outwards.x);
    if (out >= 0 && out < flight->length && aside < DOORSTEPS_WIDTH_CM / 200.0 + RADIUS) {
        double height = -flight->slope * max_real(out - RADIUS, 0);
        footing->blocked |= height > feet.y + STEP_UP;
        footing->height =
            height > feet.y + STEP_UP ? footing->height : max_real(footing->height, height);
    }
}

// In the building's own heights. Its foundation is solid.
static Underfoot feel_building(const Neighbour *neighbour, Vec3 feet) {
    Underfoot footing = {-INFINITY, false};
    Vec3 own = as_if_unturned(neighbour, feet);
    int level = cell_of(own.y);
    for (int storey = max_int(level - 1, 0); storey <= level + 1; storey++) {
        feel_storey(&footing, &neighbour->entry, storey, own);
    }
    for (int i = 0; own.y < -STEP_UP && i < 4; i++) {
        footing.blocked |=
            entry_cell(&neighbour->entry, 0, cell_of(own.x + (i % 2 ? RADIUS : -RADIUS)),
                       cell_of(own.z + (i / 2 ? RADIUS : -RADIUS))) != CELL_OUTSIDE;
    }
    for (int i = 0; i < neighbour->doorsteps_count; i++) {
        feel_doorsteps(&footing, &neighbour->doorsteps[i],
                       point_from_world(&neighbour->space, feet));
    }
    return footing;
}

static GroundSpot ground_under(City *city, Vec3 point) {
    GroundSpot spot = city_ground_at(city, (PointXZ){point.x, point.z});
    double deck = city_deck_height(city, point);
    return deck > spot.height - STEP_UP ? (GroundSpot){COVER_BRIDGE, max_real(deck, spot.height)}
                                        : spot;
}

static Underfoot feel(const Walker *walker, City *city, Vec3 feet) {
    GroundSpot spot = ground_under(city, feet);
    Underfoot footing = {spot.height, spot.height > feet.y + STEP_UP};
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
    footing.blocked |= wet;
    return footing;
}

// The axes of the walls that are near.
static Rotation wall_axes(const Walker *walker) {
    for (int i = 0; i < MAX_NEIGHBOURS; i++) {
        if (walker->neighbours[i].near && walker->neighbours[i].entry.angle != 0) {
            return walker->neighbours[i].space.rotation;
        }
    }
    return (Rotation){1, 0};
}

// Each axis moves on its own, so the body slides along walls. One that a regeneration or an edit
// has walled in is let out.
static void stride(Walker *walker, City *city, Vec3 move, double seconds) {
    Underfoot footing = feel(walker, city, walker->feet);
    BuildingSpace axes = {.rotation = wall_axes(walker)};
    Vec3 own = direction_from_world(&axes, move);
    const Vec3 parts[] = {direction_to_world(&axes, (Vec3){own.x, 0, 0}),
                          direction_to_world(&axes, (Vec3){0, 0, own.z})};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Vec3 feet = vec3_add(walker->feet, parts[i]);
        Underfoot there = feel(walker, city, feet);
        if (there.height > feet.y && !there.blocked) { // a step up needs headroom too
            feet.y = there.height;
            there = feel(walker, city, feet);
        }
        if (!there.blocked || footing.blocked) {
            walker->feet = feet;
            footing = there;
        }
    }
    double gap = walker->feet.y - footing.height;
    bool on_foot = walker->fall_speed == 0 && gap <= STEP_UP;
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
            !posts_deflect(&walker->posts, city, walker->feet, RADIUS, &step)) {
            return false;
        }
        stride(walker, city, step, seconds / strides);
    }
    return true;
}

static Vec3 middle_of(int x, int storey, int z) {
    return vec3_scale((Vec3){x + 0.5, storey, z + 0.5}, CELL_METRES);
}

static bool is_free_ground(City *city, Vec3 point) {
    Building building;
    return ground_under(city, point).cover != COVER_WATER &&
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

// Lowers the feet to the floor of the cell that they are in, and gives its middle.
static bool find_room(Walker *walker, Vec3 *middle) {
    for (int i = 0; i < MAX_NEIGHBOURS; i++) {
        const Neighbour *slot = &walker->neighbours[i];
        Vec3 own = point_from_world(&slot->space, walker->feet);
        int x = cell_of(own.x), storey = max_int(cell_of(own.y), 0), z = cell_of(own.z);
        if (slot->near && plan_cell(&slot->entry.plan, storey, x, z) == CELL_FLOOR) {
            *middle = point_to_world(&slot->space, middle_of(x, storey, z));
            walker->feet.y = middle->y;
            return true;
        }
    }
    return false;
}

bool walker_place(Walker *walker, City *city, Vec3 point) {
    int x = cell_of(point.x), z = cell_of(point.z);
    bool outside = is_free_ground(city, point);
    double level = outside ? ground_under(city, point).height : point.y;
    walker->fall_speed = 0;
    walker->feet = (Vec3){point.x, level, point.z};
    if (!find_neighbours(walker, city)) {
        return false;
    }
    Vec3 middle = vec3_add(middle_of(x, 0, z), (Vec3){0, level, 0});
    if (!outside && !find_room(walker, &middle)) {
        walker->feet = nearest_free_ground(city, x, z);
    } else if (feel(walker, city, walker->feet).blocked) {
        walker->feet = middle;
    }
    return true;
}

Vec3 walker_eye(const Walker *walker) {
    return vec3_add(walker->feet, (Vec3){0, EYE_HEIGHT, 0});
}

void walker_free(Walker *walker) {
    posts_free(&walker->posts);
    for (int i = 0; i < MAX_NEIGHBOURS; i++) {
        plan_free(&walker->neighbours[i].entry.plan);
    }
}
