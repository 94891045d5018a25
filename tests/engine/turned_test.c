// Buildings at any angle, under every roof that a plan can have.
#include "base/hash.h"
#include "building/space.h"
#include "engine/rig.h"
#include "frame/bounds.h"
#include "kit/vertex.h"

#include <criterion/criterion.h>

// The near one is a tile's corner, so most angles swing a building out of its tile.
enum { ANGLES = 20, NEAR_CELL = TILE_CELLS, FAR_CELL = 66700 }; // 200 km out

static Rig rig;
static Shot reference, shot;
static Entry entry;
static Massing massing;

static void open_rig(void) {
    rig_open(&rig, 1);
}

static void close_rig(void) {
    plan_free(&entry.plan);
    rig_close(&rig);
}

TestSuite(turned, .init = open_rig, .fini = close_rig);

// Alone in its city, so that nothing behind it can fill a crack.
static void take_building(int n, int cell) {
    CityOptions options = city_options_default();
    options.seed = (uint32_t)n;
    options.width = options.depth = 128;
    options.floors = (Range){2, 6};
    rig_set_city(&rig, &options);
    Building building = rig_large_building(&rig, 0);
    massing = building.massing;
    cr_assert(city_plan(rig.city, &building, &entry.plan));
    entry.x = entry.z = cell;
    entry.look = building.look;
    entry.look.roof_shape = (uint8_t)(n % PLAN_ROOF_SHAPES);
    entry.look.style = (uint8_t)(n % STYLE_COUNT);
    entry.look.ornate = n % 5 < 2;
    options.width = options.depth = cell + 100;
    options.empty = true;
    rig_set_city(&rig, &options);
}

// Stores it at this angle, and looks at it from a place that turns with it.
static void turn_and_look(double angle, uint64_t bits) {
    entry.angle = angle;
    cr_assert(city_store(rig.city, &entry, NULL));
    BuildingSpace space = entry_space(&entry);
    const Plan *plan = &entry.plan;
    Vec3 middle = vec3_scale((Vec3){plan->width, plan->floors, plan->depth}, CELL_METRES / 2.0);
    double bearing = pick(bits, 0, 6283) / 1000.0;
    double reach = hypot(middle.x, middle.z) + pick(bits >> 21, 2, 20);
    Vec3 eye = {middle.x + reach * cos(bearing), pick(bits >> 42, 10, 500) / 10.0,
                middle.z + reach * sin(bearing)};
    rig_look(&rig, point_to_world(&space, eye), point_to_world(&space, middle));
}

static double nth_angle(int n) {
    return pick(mix(12, (uint64_t)n), 1, 35999) / 100.0;
}

static int covered_pixels(const Shot *mask) {
    int count = 0;
    for (int i = 0; i < RIG_PIXELS; i++) {
        count += mask->rgb[3 * i] != 0;
    }
    return count;
}

Test(turned, a_camera_that_turns_with_it_sees_the_same_mask) {
    rig.step.settings.shade = SHADE_MASK;
    for (int n = 0; n < ANGLES; n++) {
        take_building(n, n % 2 ? FAR_CELL : NEAR_CELL);
        rig.step.settings.strategy.detail = n / 6 % 2 ? DETAIL_BOX : DETAIL_SHELL;
        turn_and_look(0, mix(1, (uint64_t)n));
        rig_shoot(&rig, &reference);
        turn_and_look(nth_angle(n), mix(1, (uint64_t)n));
        rig_shoot(&rig, &shot);
        cr_expect_gt(covered_pixels(&reference), RIG_PIXELS / 50);
        cr_expect_leq(differing_pixels(&reference, &shot), covered_pixels(&reference) / 200,
                      "view %d: %d pixels", n, differing_pixels(&reference, &shot));
    }
}

// From the eye in the building's own space. A pitched roof holds a smaller roof of its own shape.
static bool meets_solid(Vec3 eye, Vec3 ray) {
    ProxyBox boxes[MAX_PROXY_BOXES];
    Building upright = {.lot.floors = MAX_FLOORS, .look = entry.look, .massing = massing};
    upright.look.roof = (RoofStructure){0};
    int count = building_proxy(&upright, NO_STOREY_LIMIT, boxes);
    for (int i = 0; i < count; i++) {
        const ProxyBox *box = &boxes[i];
        Bounds walls = {{box->x, 0, box->z},
                        {box->x + box->width, box->solid_top, box->z + box->depth}};
        double inset = min_real(box->width, box->depth) / 4;
        Bounds attic = bounds_grown(&walls, -inset);
        attic.min.y = 0;
        attic.max.y = box->solid_top + (massing.block_count == 1 ? box->rise / 2 : 0);
        if (rig_ray_meets(eye, ray, bounds_grown(&walls, -0.01)) ||
            rig_ray_meets(eye, ray, attic)) {
            return true;
        }
    }
    return false;
}

static int leaks(void) {
    rig_shoot(&rig, &shot);
    BuildingSpace space = entry_space(&entry);
    Lens lens = lens_from(&rig.step.camera, RIG_WIDTH, RIG_HEIGHT);
    int count = 0;
    for (int i = 0; i < RIG_PIXELS; i++) {
        int row = RIG_HEIGHT - 1 - i / RIG_WIDTH;
        count += shot.rgb[3 * i] == 0 &&
                 meets_solid(
                     point_from_world(&space, lens.eye),
                     direction_from_world(&space, lens_ray(&lens, i % RIG_WIDTH + 0.5, row + 0.5)));
    }
    return count;
}

Test(turned, no_background_shows_through_walls_or_roofs_near_the_origin_or_200_km_out) {
    rig.step.settings.shade = SHADE_MASK;
    for (int view = 0; view < 2 * ANGLES; view++) {
        take_building(view, view % 2 ? FAR_CELL : NEAR_CELL);
        turn_and_look(nth_angle(view / 2), mix(2, (uint64_t)view));
        for (int set = 0; set <= MERGE_COUNT; set++) {
            rig.step.settings.strategy =
                (Strategy){.merge = set % MERGE_COUNT,
                           .batch = BATCH_BUILDING,
                           .cull = CULL_FRUSTUM,
                           .detail = set < MERGE_COUNT ? DETAIL_SHELL : DETAIL_BOX};
            int count = leaks();
            cr_expect_eq(count, 0, "view %d, set %d: %d pixels", view, set, count);
        }
    }
    // The check must be able to fail.
    city_unstore(rig.city, entry.x, entry.z);
    cr_expect_gt(leaks(), 0);
}

Test(turned, every_batch_mode_gives_the_same_pixels) {
    for (int view = 0; view < 2 * ANGLES; view++) {
        take_building(view, view % 2 ? FAR_CELL : NEAR_CELL);
        turn_and_look(nth_angle(view / 2), mix(3, (uint64_t)view));
        rig_expect_batches_agree(&rig, view / 3 % MERGE_COUNT,
                                 view % 4 == 3 ? DETAIL_BOX : DETAIL_SHELL);
    }
}

// The lens is long, so that anything left of it would cover many pixels. A line of them can show
// what has sunk into a reveal, or the sliver that a folded face is rounded to.
Test(turned, trim_shows_close_by_and_is_gone_beyond_its_range) {
    rig.step.settings.strategy.detail = DETAIL_SHELL;
    rig.step.camera.fov = 8;
    Lens lens = lens_from(&rig.step.camera, RIG_WIDTH, RIG_HEIGHT);
    for (int view = 0; view < 2 * STYLE_COUNT; view++) {
        bool distant = view % 2;
        take_building(view / 2, NEAR_CELL);
        for (int ornate = 0; ornate < 2; ornate++) {
            entry.look.ornate = ornate;
            turn_and_look(nth_angle(view), 0);
            BuildingSpace space = entry_space(&entry);
            Vec3 door = {(massing.entrance_x + 0.5) * CELL_METRES, 2.4,
                         (massing.entrance_z + 0.5) * CELL_METRES};
            Vec3 out = vec3_add(FACING_NORMALS[massing.entrance_facing], (Vec3){0.1, 0.1, 0.1});
            double distance = distant ? trim_range(&lens) + 15 : 6;
            rig_look(&rig, point_to_world(&space, vec3_add(door, vec3_scale(out, distance))),
                     point_to_world(&space, door));
            rig_shoot(&rig, ornate ? &shot : &reference);
        }
        int differing = differing_pixels(&reference, &shot);
        cr_expect(distant ? differing < RIG_PIXELS / 1000 : differing > RIG_PIXELS / 100,
                  "view %d: %d pixels", view, differing);
    }
}
