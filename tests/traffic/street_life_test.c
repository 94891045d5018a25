#include "traffic/street_life.h"

#include "base/hash.h"
#include "map/small_maps.h"
#include "traffic/occupants.h"

#include <criterion/criterion.h>

TestSuite(street_life, .init = maps_enter, .fini = maps_leave);

static City *generated(CityLayout layout, int side) {
    CityOptions options = city_options_for_layout(city_options_default(), layout);
    options.width = options.depth = side;
    Error error;
    return city_create(&options, &error);
}

// Sixteen blocks between streets, with a car park to the west, and a lake with a pier to the east.
static City *lakeside_town(void) {
    const char *features = textf(
        "%s,%s,%s", polygon_feature("\"amenity\":\"parking\"", ring("-70,20 -15,10 -15,90 -60,95")),
        polygon_feature("\"natural\":\"water\"", box_ring(300, 0, 200, 280)),
        line_feature("\"man_made\":\"pier\"", "295,140 400,150"));
    for (int i = 0; i < 16; i++) {
        int x = i % 4 * 70 + 9, z = i / 4 * 70 + 9;
        features = textf("%s,%s", features,
                         polygon_feature("\"building\":\"yes\"", box_ring(x, z, 52, 52)));
    }
    for (int at = 0; at <= 280; at += 70) {
        const char *tags = "\"highway\":\"residential\"";
        features = textf("%s,%s,%s", features, line_feature(tags, textf("%d,0 %d,280", at, at)),
                         line_feature(tags, textf("0,%d 280,%d", at, at)));
    }
    return city_of_map(read_features(features));
}

static HauntList all_haunts(const City *city, HauntKind kind) {
    enum { SIDE = TILE_CELLS / 2 };
    const CityOptions *options = city_options(city);
    HauntList haunts = {0};
    for (int z = 0; z < options->depth; z += SIDE) {
        for (int x = 0; x < options->width; x += SIDE) {
            CellRect cells = {x, z, min_int(SIDE, options->width - x),
                              min_int(SIDE, options->depth - z)};
            cr_assert(city_haunts(city, kind, cells, &haunts));
        }
    }
    return haunts;
}

static TurnedRect strip_of(const Haunt *haunt, double share) {
    PointXZ middle = haunt_middle(haunt), half = xz_sub(haunt->to, middle);
    return rect_along(xz_step(middle, half, -share), xz_step(middle, half, share),
                      share * haunt->width / 2);
}

static void expect_haunts_in_their_places(City *city) {
    for (HauntKind kind = 0; kind < HAUNT_KINDS; kind++) {
        HauntList haunts = all_haunts(city, kind);
        cr_assert_geq(haunts.count, 10, "kind %d", kind);
        for (const Haunt *haunt = haunts.items; haunt < haunts.items + haunts.count; haunt++) {
            PointXZ at = haunt_middle(haunt);
            bool wet = city_ground_at(city, at).cover == COVER_WATER;
            cr_assert(wet == (kind == HAUNT_MOORING) && !city_obstructs(city, strip_of(haunt, 1)),
                      "kind %d at %g,%g", kind, at.x, at.z);
            for (const Haunt *other = haunts.items; kind != HAUNT_WALK && other < haunt; other++) {
                cr_assert_not(fabs(other->from.x - at.x) < 50 && fabs(other->from.z - at.z) < 50 &&
                                  turned_rects_overlap(strip_of(haunt, 0.9), strip_of(other, 0.9)),
                              "kind %d at %g,%g", kind, at.x, at.z);
            }
        }
        array_free(&haunts);
    }
}

Test(street_life, boats_are_afloat_and_the_rest_on_open_land_and_none_share_a_place) {
    City *metro = generated(LAYOUT_METRO, 400);
    expect_haunts_in_their_places(metro);
    city_destroy(metro);
    expect_haunts_in_their_places(lakeside_town());
}

static void expect_bays_off_the_lanes(const City *city) {
    const CityOptions *options = city_options(city);
    HauntList bays = all_haunts(city, HAUNT_PARKING);
    RoadList roads = {0};
    cr_assert(city_roads(city, (CellRect){0, 0, options->width, options->depth}, &roads) &&
              roads.count > 0);
    for (const Road *road = roads.items; road < roads.items + roads.count; road++) {
        TurnedRect lanes = rect_along((PointXZ){road->from.x, road->from.z},
                                      (PointXZ){road->to.x, road->to.z}, road->width / 2);
        for (size_t i = 0; i < bays.count; i++) {
            cr_assert_not(turned_rects_overlap(lanes, strip_of(&bays.items[i], 0.9)), "at %g,%g",
                          bays.items[i].from.x, bays.items[i].from.z);
        }
    }
    array_free(&bays);
    array_free(&roads);
}

Test(street_life, no_car_is_parked_in_the_way_of_traffic) {
    City *metro = generated(LAYOUT_METRO, 400);
    expect_bays_off_the_lanes(metro);
    city_destroy(metro);
    expect_bays_off_the_lanes(lakeside_town());
}

Test(street_life, people_walk_smoothly_keep_to_the_pavement_and_do_not_meet) {
    Terrain flat = {0};
    for (uint32_t seed = 0; seed < 12; seed++) {
        Haunt haunt = {{0, 0}, {5 + 4 * seed, 0}, 0.9 + seed % 3, .busy = 1};
        Occupant walk = occupant_of(&haunt, HAUNT_WALK, &flat, seed);
        int count = occupant_count(&walk, HAUNT_WALK, 1);
        cr_assert_gt(count, 0);
        for (int i = 0; i < 400 * count; i++) {
            int person = i % count, tick = i / count;
            PointXZ at = stroller_at(&walk, person, tick / 10.0).at;
            double step = xz_length(xz_sub(stroller_at(&walk, person, (tick + 1) / 10.0).at, at));
            cr_assert(step > 0.03 && step < 0.18, "%g m", step);
            cr_assert(at.x >= 0 && at.x <= haunt.to.x && fabs(at.z) <= haunt.width / 2);
            for (int other = 0; other < person; other++) {
                cr_assert_gt(xz_length(xz_sub(stroller_at(&walk, other, tick / 10.0).at, at)), 0.5);
            }
        }
    }
}

typedef struct LifeSeen {
    size_t count;
    uint64_t digest;
} LifeSeen;

static LifeSeen look(StreetLife *life, const City *city, double x, double density, double seconds) {
    Frame frame = {.settings = draw_settings_default(),
                   .lens = lens_from(&(Camera){{x, 60, 450}, {x, 0, 600}, 60}, 1280, 720),
                   .terrain = city_terrain(city)};
    frame.cull_frustum = frustum_from(&frame.lens);
    frame.settings.traffic = density;
    frame.settings.traffic_time = seconds;
    uint64_t pending = 0;
    cr_assert(street_life_select(life, &(TrafficView){.city = city}, &frame, &pending) &&
              pending == 0);
    LifeSeen seen = {frame.models.offered.count, 0};
    for (size_t i = 0; i < seen.count; i++) {
        seen.digest =
            hash_bytes(seen.digest, &frame.models.offered.items[i].drawn, sizeof(DrawnModel));
    }
    frame_free(&frame);
    return seen;
}

static void expect_pure_frames(City *city) {
    StreetLife travelled = {0}, fresh = {0};
    LifeSeen first = look(&fresh, city, 500, 1, 77);
    cr_expect_neq(look(&travelled, city, 500, 1, 78).digest, first.digest);
    size_t few = look(&travelled, city, 500, 0.1, 77).count;
    cr_expect(few > 0 && 2 * few < first.count);
    cr_expect_eq(look(&travelled, city, 500, 0, 77).count, 0);
    city_reseed(city, 2);
    uint64_t reseeded = look(&travelled, city, 500, 1, 77).digest;
    street_life_free(&fresh);
    cr_expect(reseeded != first.digest && reseeded == look(&fresh, city, 500, 1, 77).digest);
    city_reseed(city, 1);
    look(&travelled, city, 900, 1, 5);
    cr_expect_eq(look(&travelled, city, 500, 1, 77).digest, first.digest);
    street_life_free(&travelled);
    street_life_free(&fresh);
}

Test(street_life, depends_on_the_seed_the_density_and_the_time_and_not_on_earlier_frames) {
    City *metro = generated(LAYOUT_METRO, 400);
    expect_pure_frames(metro);
    city_destroy(metro);
    expect_pure_frames(lakeside_town());
}

Test(street_life, the_grid_has_none) {
    City *city = generated(LAYOUT_GRID, 400);
    StreetLife life = {0};
    cr_expect_eq(look(&life, city, 500, 1, 0).count, 0);
    street_life_free(&life);
    city_destroy(city);
}
