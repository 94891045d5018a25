// Seeded footprints, drawn through a source of their own.
#include "base/hash.h"
#include "base/sample_polygons.h"
#include "building/interior.h"
#include "engine/rig.h"
#include "layout/district_group.h"

#include <criterion/criterion.h>

enum { SAMPLES = SAMPLE_CROSSING * ROOF_SHAPE_COUNT, SAMPLE_CELLS = SAMPLE_SIDE_CM / CELL_CM };

static Rig rig;
static Shot shot;
static SamplePolygon sample;
static Footprint footprint;
static ProxyBox boxes[MAX_FOOTPRINT_BOXES];
static Proxy proxy;
static Building lone;

static bool lone_lots(CitySource *source, int tile_x, int tile_z, LotList *lots) {
    (void)source;
    return tile_x != lone.lot.x / TILE_CELLS || tile_z != lone.lot.z / TILE_CELLS ||
           array_push(lots, (PlacedLot){.lot = lone.lot});
}

static void lone_building(const CitySource *source, PlacedLot placed, Building *building) {
    (void)source, (void)placed;
    *building = lone;
}

static SourceLimits lone_limits(const CitySource *source) {
    (void)source;
    return (SourceLimits){lone.lot.floors, SAMPLE_CELLS, .pavement_cm = 0};
}

static BuiltUp lone_extent(const CitySource *source, TileSquare square) {
    CellRect cells = square_cells(&source->options, square);
    return rects_overlap(cells, (CellRect){lone.lot.x, lone.lot.z, 1, 1}) ? built_up_of(&lone)
                                                                          : (BuiltUp){0};
}

static SquareSummary lone_summary(const CitySource *source, TileSquare square) {
    return (SquareSummary){.built = lone_extent(source, square)};
}

static void no_ground(CitySource *source, const GroundQuery *query, SitePlan *plan) {
    (void)source, (void)query, (void)plan;
}

static const GroundLayer ONLY_STREETS[] = {STREET_GRID_LAYERS};

static const SourceRules LONE_RULES = {
    .tile_lots = lone_lots,
    .make_building = lone_building,
    .limits = lone_limits,
    .extent = lone_extent,
    .summary = lone_summary,
    .plan_site = no_ground,
    .layers = ONLY_STREETS,
    .street_grid = districts_street_grid,
};

static Vec3 lot_corner(void) {
    return (Vec3){lone.lot.x * CELL_METRES, 0, lone.lot.z * CELL_METRES};
}

// Every other one stands 200 km out.
static void show_sample(int n) {
    uint64_t bits = mix(16, (uint64_t)n);
    RoofShape shape = n / SAMPLE_CROSSING;
    int storeys = pick(bits, 1, 5), cell = n % 2 ? 66700 : 40;
    sample_polygon(n % SAMPLE_CROSSING, (uint64_t)n, &sample);
    footprint =
        (Footprint){.polygon = sample.polygon,
                    .eaves = storeys * pick(bits >> 21, 260, 400),
                    .roof_height = usual_roof_height(&sample.polygon, shape),
                    .roof_direction = ANY_DIRECTION,
                    .roof_material = shape == ROOF_FLAT ? MATERIAL_ROOFING : MATERIAL_PANTILE,
                    .storeys = (uint8_t)storeys,
                    .roof_shape = (uint8_t)shape,
                    .windows = 0xFF,
                    .wall_tint = {250, 230, 200},
                    .roof_tint = {200, 120, 90}};
    lone = (Building){.lot = {cell, cell, SAMPLE_CELLS, SAMPLE_CELLS, 30},
                      .look.style = (uint8_t)(n % STYLE_COUNT),
                      .footprint = &footprint,
                      .proxy = &proxy};
    Bounds own = footprint_bounds(&footprint);
    proxy = (Proxy){boxes,
                    footprint_proxy(&footprint, &lone.look, boxes),
                    {vec3_add(own.min, lot_corner()), vec3_add(own.max, lot_corner())},
                    SOURCE_ID};
    CityOptions options = city_options_default();
    options.width = options.depth = cell + 100;
    rig_take_city(&rig, city_create_from(&options, &LONE_RULES, NULL, NULL));

    Vec3 middle = vec3_lerp(proxy.bounds.min, proxy.bounds.max, 0.5);
    double bearing = pick(bits >> 42, 0, 6283) / 1000.0;
    double reach = 0.6 * vec3_length(vec3_sub(own.max, own.min)) + 2;
    rig_look(&rig,
             (Vec3){middle.x + reach * cos(bearing), n % 3 ? 0.7 * reach : 1.7,
                    middle.z + reach * sin(bearing)},
             middle);
}

// The black pixels of a mask whose rays pass more than a little way into the walls' solid.
static int leaks(void) {
    rig_shoot(&rig, &shot);
    Lens lens = lens_from(&rig.step.camera, RIG_WIDTH, RIG_HEIGHT);
    Footprint walls = footprint;
    walls.roof_height = 0;
    walls.eaves -= 80; // below any parapet
    static Floor solid;
    cr_assert(solid_floor(&(Building){.footprint = &walls}, 0, &solid));
    Vec3 eye = vec3_sub(lens.eye, lot_corner());
    int count = 0;
    for (int i = 0; i < RIG_PIXELS; i++) {
        int row = RIG_HEIGHT - 1 - i / RIG_WIDTH;
        Vec3 ray = vec3_unit(lens_ray(&lens, i % RIG_WIDTH + 0.5, row + 0.5));
        if (shot.rgb[3 * i] == 0 && rig_ray_meets(lens.eye, ray, proxy.bounds)) {
            double distance = floor_solid_distance(&solid, eye, ray) + 0.1;
            Vec3 cm = vec3_scale(vec3_add(eye, vec3_scale(ray, distance)), 100);
            count += isfinite(distance) && cm.y > 1 &&
                     polygon_clearance(&footprint.polygon, (PointXZ){cm.x, cm.z}) > 2;
        }
    }
    return count;
}

Test(footprints, no_background_shows_through_them) {
    rig_open(&rig, 1);
    rig.step.settings.shade = SHADE_MASK;
    for (int n = 0; n < SAMPLES; n++) {
        show_sample(n);
        for (int set = 0; set <= MERGE_COUNT; set++) {
            rig.step.settings.strategy =
                (Strategy){.merge = set % MERGE_COUNT,
                           .batch = BATCH_BUILDING,
                           .cull = CULL_FRUSTUM,
                           .detail = set < MERGE_COUNT ? DETAIL_SHELL : DETAIL_BOX};
            int count = leaks();
            cr_expect_eq(count, 0, "sample %d, set %d: %d pixels", n, set, count);
        }
    }
    // The check must be able to fail.
    show_sample(1);
    rig_shoot(&rig, &shot);
    footprint.eaves *= 2;
    cr_expect_gt(leaks(), 0);
    rig_close(&rig);
}

Test(footprints, every_batch_mode_gives_the_same_pixels) {
    rig_open(&rig, 1);
    for (int n = 0; n < SAMPLES; n += 2) {
        show_sample(n);
        rig_expect_batches_agree(&rig, n % MERGE_COUNT, n % 8 == 6 ? DETAIL_BOX : DETAIL_SHELL);
    }
    rig_close(&rig);
}
