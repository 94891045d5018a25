// The built-in cameras in cities that have sights.
#include "base/scratch.h"
#include "building/proxy.h"
#include "camera/motion.h"
#include "camera/sample_town.h"
#include "city/raycast.h"
#include "city/sample_cities.h"
#include "io/city_file.h"
#include "map/map_city.h"
#include "map/module.h"

TestSuite(sights, .init = scratch_enter, .fini = scratch_leave);

static Camera camera_at(City *city, MotionKind kind, double seconds) {
    return motion_camera(&(Motion){.kind = kind, .fov = 60}, city, city_options(city)->seed,
                         seconds);
}

static bool is_below(void *eye, const Building *building) {
    return building_bounds(building).max.y < ((const Vec3 *)eye)->y;
}

static bool is_clear(City *city, Vec3 eye) {
    PointXZ place = {eye.x, eye.z};
    return eye.y > city_ground_at(city, place).height + 1 &&
           city_visit_area(city, rect_around(place, 0.5), is_below, &eye);
}

// The share of the picture that buildings fill.
static double built_share(City *city, Camera camera) {
    Lens lens = lens_from(&camera, 16, 9);
    int hits = 0;
    for (int i = 0; i < 16 * 9; i++) {
        int row = i / 16;
        Ray ray = {lens.eye, vec3_unit(lens_ray(&lens, i % 16 + 0.5, row + 0.5))};
        hits += city_raycast(city, &(RayQuery){ray, .reach = 1500}).kind == HIT_BUILDING;
    }
    return hits / (16.0 * 9);
}

// Shares of the time.
typedef struct Whereabouts {
    double in_streets, over_water;
} Whereabouts;

static Whereabouts expect_safe_and_smooth(City *city, MotionKind kind, const char *name) {
    enum { RATE = 5 };
    int frames = RATE * (kind == MOTION_TOUR ? 500 : kind == MOTION_STREET ? 150 : 60);
    Whereabouts where = {0};
    Lens past[2] = {0};
    for (int frame = 0; frame < frames; frame++) {
        Camera camera = camera_at(city, kind, (double)frame / RATE);
        Lens now = lens_from(&camera, 16, 9);
        double push =
            vec3_length(vec3_sub(vec3_add(now.eye, past[0].eye), vec3_scale(past[1].eye, 2))) *
            RATE * RATE;
        double turn = vec3_length(vec3_sub(now.forward, past[1].forward)) * RATE;
        if (!is_clear(city, now.eye) || (frame > 1 && (push > 30 || turn > radians(45)))) {
            cr_assert_fail("%s, %s, seed %u, %g s: at %g,%g,%g, %g m/s², %g rad/s", name,
                           MOTION_NAMES[kind], city_options(city)->seed, (double)frame / RATE,
                           now.eye.x, now.eye.y, now.eye.z, push, turn);
        }
        bool wet = city_ground_at(city, (PointXZ){now.eye.x, now.eye.z}).cover == COVER_WATER;
        where.in_streets += (!wet && now.eye.y < 15) / (double)frames;
        where.over_water += (wet && now.eye.y < 30) / (double)frames;
        past[0] = past[1];
        past[1] = now;
    }
    return where;
}

static CityOptions metro_options(int size, uint32_t seed) {
    CityOptions options = city_options_for_layout(city_options_default(), LAYOUT_METRO);
    options.width = options.depth = size;
    options.seed = seed;
    return options;
}

Test(sights, a_metro_s_cameras_start_on_something_and_its_tour_takes_river_and_streets) {
    for (uint32_t seed = 1; seed <= 8; seed++) {
        CityOptions options = metro_options(seed % 2 ? 500 : 3000, seed);
        City *city = city_create(&options, NULL);
        for (MotionKind kind = MOTION_TOUR; kind <= MOTION_AERIAL; kind++) {
            Whereabouts where = expect_safe_and_smooth(city, kind, "metro");
            cr_expect(kind != MOTION_TOUR || (where.in_streets > 0.05 && where.over_water > 0.03),
                      "seed %u: %g, %g", seed, where.in_streets, where.over_water);
            double share = built_share(city, camera_at(city, kind, 0));
            cr_expect_gt(share, 0.05, "%s, seed %u: %g", MOTION_NAMES[kind], seed, share);
        }
        city_destroy(city);
    }
}

Test(sights, they_are_safe_in_a_metro_of_any_options) {
    for (uint32_t i = 0; i < COUNT_OF(SAMPLE_CITIES); i++) {
        SampleCity sample = SAMPLE_CITIES[i];
        CityOptions options = metro_options(sample.width, i);
        options.depth = sample.depth;
        options.district = sample.district;
        options.avenue = sample.avenue;
        options.road = sample.road;
        options.floors = (Range){i % 4 == 3 ? sample.max_floors : 1, sample.max_floors};
        options.empty = sample.empty;
        City *city = city_create(&options, NULL);
        cr_assert_not_null(city, "%s", sample.name);
        for (MotionKind kind = MOTION_TOUR; kind <= MOTION_AERIAL; kind++) {
            expect_safe_and_smooth(city, kind, sample.name);
        }
        city_destroy(city);
    }
}

Test(sights, the_tour_rises_over_a_building_that_is_put_in_its_way) {
    CityOptions options = metro_options(500, 1);
    City *city = city_create(&options, NULL);
    Vec3 eye = camera_at(city, MOTION_TOUR, 20).eye;
    store_block(city, (Lot){(int)eye.x / CELL_METRES - 2, (int)eye.z / CELL_METRES - 2, 5, 5, 40});
    cr_assert_not(is_clear(city, eye));
    expect_safe_and_smooth(city, MOTION_TOUR, "stored");
    city_destroy(city);
}

Test(sights, on_a_map_they_keep_to_its_streets_or_else_to_its_gaps) {
    if (!map_module(NULL)) {
        cr_skip_test("built without maps");
    }
    for (int with_streets = 0; with_streets < 2; with_streets++) {
        write_sample_town("town.osm", with_streets);
        Error error;
        City *city = city_file_load("town.osm", &error);
        cr_assert_not_null(city, "%s", error.message);
        for (MotionKind kind = MOTION_TOUR; kind <= MOTION_AERIAL; kind++) {
            Whereabouts where = expect_safe_and_smooth(city, kind, "town");
            cr_expect(kind != MOTION_TOUR || where.in_streets > 0.03);
            cr_expect_gt(built_share(city, camera_at(city, kind, 0)), 0.05, "%s",
                         MOTION_NAMES[kind]);
        }
        PointXZ crossing = project(&city_map(city)->projection, (LonLat){0, 0});
        for (int seconds = 0; with_streets && seconds < 200; seconds++) {
            Vec3 eye = camera_at(city, MOTION_STREET, seconds).eye;
            cr_assert_lt(min_real(fabs(eye.x - crossing.x), fabs(eye.z - crossing.z)), 0.1);
        }
        city_destroy(city);
    }
}
