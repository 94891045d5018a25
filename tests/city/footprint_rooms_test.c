// The rooms of seeded footprints.
#include "../../bench/micro/reach.h"
#include "base/hash.h"
#include "base/sample_polygons.h"
#include "furniture/furniture_checker.h"
#include "map/entrance.h"

#include <criterion/criterion.h>
#include <string.h>

static SamplePolygon sample;
static Footprint footprint;
static Proxy proxy;
static Interior interior;
static Floor storey;

static void leave(void) {
    interior_free(&interior);
    floor_free(&storey);
}

TestSuite(footprint_rooms, .fini = leave);

static Footprint footprint_of(Polygon polygon, int storeys) {
    Footprint made = {polygon, .eaves = 320 * storeys + 60, .storeys = (uint8_t)storeys,
                      .windows = 0xFF};
    MapBuilding untagged = {0};
    place_entrance(&(Map){.buildings = {.items = &untagged, .count = 1}}, &untagged, NULL,
                   (MapPoint){0, 0}, &made);
    return made;
}

static Building building_of(const Footprint *own, int style, BuildingUse use) {
    proxy.bounds = footprint_bounds(own);
    return (Building){
        .look = {.style = (uint8_t)style, .ornate = true, .furnished = true, .use = use & 0x3FU},
        .footprint = own,
        .proxy = &proxy};
}

static void plan(int style, BuildingUse use) {
    Building building = building_of(&footprint, style, use);
    cr_assert(interior_from_footprint(&interior, &building, NULL, 0));
    cr_assert(interior_floor(&interior, 0, &storey));
}

static Polygon rectangle(int32_t width, int32_t depth) {
    const PointCm corners[] = {{0, 0}, {0, depth}, {width, depth}, {width, 0}};
    memcpy(sample.points, corners, sizeof corners);
    sample.ring_ends[0] = 4;
    return (Polygon){sample.points, sample.ring_ends, 1};
}

static int count_openings(OpeningKind kind, bool external) {
    int count = 0;
    for (size_t w = 0; w < storey.walls.count; w++) {
        const FloorWall *wall = &storey.walls.items[w];
        for (int i = 0; wall->external == external && i < wall->opening_count; i++) {
            count += wall_opening(&storey, wall, i)->kind == kind;
        }
    }
    return count;
}

static void expect_no_partition_at_a_window(int n) {
    for (size_t w = 0; w < storey.walls.count; w++) {
        const FloorWall *wall = &storey.walls.items[w];
        for (int i = 0; i < wall->opening_count; i++) {
            const WallOpening *opening = wall_opening(&storey, wall, i);
            cr_assert(opening->from > 0 && opening->to < wall->length, "sample %d", n);
        }
    }
}

Test(footprint_rooms, all_are_reached_and_none_stands_outside) {
    static const BuildingUse USES[] = {USE_FLATS, USE_OFFICE, USE_SHOP, USE_HOUSE};
    int rooms = 0;
    for (int n = 0; n < 12 * SAMPLE_CROSSING; n++) {
        sample_polygon(n % SAMPLE_CROSSING, (uint64_t)n, &sample);
        footprint = footprint_of(sample.polygon, 1 + n % 3);
        footprint.seed = (uint32_t)n;
        plan(n % STYLE_COUNT, USES[n % 4]);
        cr_expect_leq(rooms_overhang(&interior), 1, "sample %d", n);
        expect_no_partition_at_a_window(n);
        bool entered = count_openings(OPENING_DOOR, true) > 0;
        if (entered || storey.stairs.count > 0) {
            RoomsReached reach = flood_floor(&interior, &storey, entered ? FROM_THE_STREET : 0);
            cr_expect_eq(reach.reached, reach.rooms, "sample %d", n);
            cr_expect_eq(reach.stairs, (1U << storey.stairs.count) - 1, "sample %d", n);
            cr_expect(interior.storeys == 1 || storey.stairs.count > 0, "sample %d", n);
            rooms += reach.reached;
        }
    }
    cr_expect_gt(rooms, 300);
}

Test(footprint_rooms, furniture_of_any_use_stays_within_its_room) {
    FurnishedFloor furnished = {0};
    size_t pieces = 0;
    for (int n = 0; n < 300; n++) {
        sample_polygon(n % SAMPLE_CROSSING, (uint64_t)n, &sample);
        footprint = footprint_of(sample.polygon, 1 + n % 7);
        plan(n % STYLE_COUNT, (BuildingUse)(n / SAMPLE_CROSSING % USE_CANOPY));
        cr_assert(furnished_floor_make(&interior, 0, &furnished));
        const char *fault = misplaced_furniture(&furnished);
        cr_expect_null(fault, "sample %d: %s", n, fault);
        pieces += furnished.furnishing.pieces.count;
    }
    cr_expect_gt(pieces, 10000);
    furnished_floor_free(&furnished);
}

Test(footprint_rooms, outlines_that_cross_themselves_do_no_harm) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        sample_polygon(SAMPLE_CROSSING, seed, &sample);
        footprint = footprint_of(sample.polygon, 3);
        plan(STYLE_BRICK, USE_FLATS);
        cr_expect(isfinite(rooms_overhang(&interior)));
    }
}

Test(footprint_rooms, a_block_has_a_corridor_several_stairs_and_all_its_windows) {
    footprint = footprint_of(rectangle(9000, 1500), 5);
    plan(STYLE_BRICK, USE_FLATS);
    cr_expect_eq(interior.storeys, 5);
    cr_expect_eq(storey.rooms.items[0].kind, ROOM_CORRIDOR);
    cr_expect_geq(storey.stairs.count, 2);
    cr_expect_gt(storey.rooms.count, 20);
    cr_expect_eq(count_openings(OPENING_DOOR, true), 1);
    cr_expect_eq(count_openings(OPENING_WINDOW, true) + count_openings(OPENING_BLIND, true), 69);
    cr_expect_eq(count_openings(OPENING_DOOR, false), 2 * ((int)storey.rooms.count - 1));
}

Test(footprint_rooms, a_shed_or_a_church_is_one_room_and_a_sliver_or_a_canopy_has_none) {
    footprint = footprint_of(rectangle(3000, 1200), 4);
    for (BuildingUse use = USE_WORSHIP; use <= USE_SHED; use += USE_SHED - USE_WORSHIP) {
        plan(STYLE_CHURCH, use);
        cr_expect(interior.storeys == 1 && storey.rooms.count == 1 && storey.ceiling > 12);
    }
    footprint.canopy = true;
    plan(STYLE_BRICK, USE_CANOPY);
    cr_expect_eq(interior.storeys, 0);
    footprint = footprint_of(rectangle(3000, 70), 4);
    plan(STYLE_BRICK, USE_FLATS);
    cr_expect_eq(interior.storeys, 0);
}

Test(footprint_rooms, on_a_slope_steps_lead_up_to_a_floor_above_all_the_ground) {
    footprint = footprint_of(rectangle(2000, 1400), 4);
    footprint.ground_top = 190;
    plan(STYLE_BRICK, USE_FLATS);
    cr_expect_eq(interior.storeys, 3);
    cr_expect_float_eq(storey.level, 3.2, 0.05);
    cr_expect_float_eq(storey.stairs.items[0].rise, -storey.level, 1e-9);
    RoomsReached reach = flood_floor(&interior, &storey, FROM_THE_STREET);
    cr_expect_eq(reach.reached, reach.rooms);
}

Test(footprint_rooms, stairs_lead_from_a_podium_into_its_tower) {
    static const PointCm SHAFT[] = {{500, 500}, {500, 2000}, {2000, 2000}, {2000, 500}};
    Footprint podium = footprint_of(rectangle(4000, 3000), 3);
    Footprint tower = footprint_of((Polygon){SHAFT, (const uint32_t[]){4}, 1}, 20);
    tower.entrance_edge = NO_EDGE;
    tower.sunk = 950;
    const Building parts[] = {building_of(&tower, STYLE_GLASS, USE_OFFICE),
                              building_of(&podium, STYLE_STONE, USE_OFFICE)};
    cr_assert(interior_from_footprint(&interior, &parts[1], &parts[0], 1) &&
              interior_floor(&interior, 2, &storey));
    FloorStairs below = storey.stairs.items[0];
    double top = storey.level + below.rise;
    cr_assert(interior_from_footprint(&interior, &parts[0], &parts[1], 1) &&
              interior_floor(&interior, 0, &storey));
    cr_expect(below.up && storey.stairs.items[0].down);
    cr_expect_float_eq(top, storey.level, 1e-9);
    cr_expect_lt(xz_length(xz_sub(below.corner, storey.stairs.items[0].corner)), 1e-9);
}
