#include "camera/walker.h"

#include "base/numbers.h"
#include "city/edit.h"
#include "city/stairs.h"

// Metres and seconds. The body is an upright box.
static const double RADIUS = 0.25, HEIGHT = 1.8, EYE_HEIGHT = 1.7, STEP_UP = 0.35;
static const double WALK_SPEED = 3, RUN_SPEED = 8, GRAVITY = 9.81;
static const double STRIDE_SECONDS = 0.01; // so short that no stride or fall jumps a wall or floor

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

static bool meet(Walker *walker, const City *city, const Building *building) {
    Neighbour *spare = NULL;
    for (Neighbour *slot = walker->neighbours; slot < walker->neighbours + 4; slot++) {
        if (holds(slot, city, building)) {
            return slot->near = true;
        }
        spare = slot->near ? spare : slot;
    }
    if (spare) {
        spare->near = entry_of_building(&spare->entry, city, building);
        spare->epoch = spare->near ? city_epoch(city) : 0;
        spare->revision = building->revision;
    }
    return spare && spare->near;
}

static bool find_neighbours(Walker *walker, City *city) {
    for (int i = 0; i < 4; i++) {
        walker->neighbours[i].near = false;
    }
    int x = post_of(walker->feet.x), z = post_of(walker->feet.z);
    for (int i = 0; i < 4; i++) {
        Building building;
        if (city_building_at(city, x - i % 2, z - i / 2, &building) &&
            !meet(walker, city, &building)) {
            return false;
        }
    }
    return true;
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

typedef struct Footing {
    double height; // of the highest surface that the body can stand on
    bool blocked;
} Footing;

static void feel_storey(Footing *footing, const Entry *entry, int storey, Vec3 feet) {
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

static Footing feel(const Walker *walker, Vec3 feet) {
    Footing footing = {0};
    int level = cell_of(feet.y);
    for (const Neighbour *slot = walker->neighbours; slot < walker->neighbours + 4; slot++) {
        for (int storey = max_int(level - 1, 0); slot->near && storey <= level + 1; storey++) {
            feel_storey(&footing, &slot->entry, storey, feet);
        }
    }
    return footing;
}

// Each axis moves on its own, so the body slides along walls. One that a regeneration or an edit
// has walled in is let out.
static void stride(Walker *walker, Vec3 move, double seconds) {
    Footing footing = feel(walker, walker->feet);
    const Vec3 parts[] = {{move.x, 0, 0}, {0, 0, move.z}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Vec3 feet = vec3_add(walker->feet, parts[i]);
        Footing there = feel(walker, feet);
        if (there.height > feet.y && !there.blocked) { // a step up needs headroom too
            feet.y = there.height;
            there = feel(walker, feet);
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
        if (!find_neighbours(walker, city)) {
            return false;
        }
        stride(walker, move, seconds / strides);
    }
    return true;
}

static Vec3 middle_of(int x, int storey, int z) {
    return vec3_scale((Vec3){x + 0.5, storey, z + 0.5}, CELL_METRES);
}

// Searches outwards in the four directions; the map's edge ends the search at the latest.
static Vec3 nearest_free_ground(City *city, int x, int z) {
    for (int step = 1;; step++) {
        for (Facing side = FACING_POS_X; side <= FACING_NEG_Z; side++) {
            int there_x = x + step * facing_step_x(side), there_z = z + step * facing_step_z(side);
            Building building;
            if (!city_building_at(city, there_x, there_z, &building)) {
                return middle_of(there_x, 0, there_z);
            }
        }
    }
}

bool walker_place(Walker *walker, City *city, Vec3 point) {
    int x = cell_of(point.x), storey = max_int(cell_of(point.y), 0), z = cell_of(point.z);
    Building building;
    bool on_lot = city_building_at(city, x, z, &building);
    walker->fall_speed = 0;
    walker->feet = (Vec3){point.x, on_lot ? storey * CELL_METRES : 0, point.z};
    if (!find_neighbours(walker, city)) {
        return false;
    }
    bool in_room = false;
    for (const Neighbour *slot = walker->neighbours; slot < walker->neighbours + 4; slot++) {
        in_room |= slot->near && entry_cell(&slot->entry, storey, x, z) == CELL_FLOOR;
    }
    if (on_lot && !in_room) {
        walker->feet = nearest_free_ground(city, x, z);
    } else if (feel(walker, walker->feet).blocked) {
        walker->feet = middle_of(x, on_lot ? storey : 0, z);
    }
    return true;
}

Vec3 walker_eye(const Walker *walker) {
    return vec3_add(walker->feet, (Vec3){0, EYE_HEIGHT, 0});
}

void walker_free(Walker *walker) {
    for (int i = 0; i < 4; i++) {
        plan_free(&walker->neighbours[i].entry.plan);
    }
}
