// What is guessed of a town that is mapped only as outlines.
#include "building/proxy.h"
#include "map/dress.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

TestSuite(map_town, .init = maps_enter, .fini = maps_leave);

static const LonLat SIENA = {11.33, 43.32}, CAIRO = {31.24, 30.05}, CHICAGO = {-87.63, 41.88},
                    MUNICH = {11.58, 48.14};

// Courtyard blocks, `pitch` metres apart.
static const Map *quarter(LonLat place, int pitch, const char *tags) {
    site = place;
    const char *features = "";
    for (int i = 0; i < 64; i++) {
        int x = i % 8 * pitch, z = i / 8 * pitch;
        const char *rings =
            textf("%s,%s", box_ring(x, z, 40, 40), box_ring(x + 11, z + 11, 18, 18));
        features = textf(
            "%s%s%s", features, i ? "," : "",
            polygon_feature(textf("\"building\":\"yes\",\"building:levels\":5%s", tags), rings));
    }
    return read_features(features);
}

static double tiled_share(const Map *map) {
    double tiled = 0;
    for (size_t i = 0; i < map->buildings.count; i++) {
        const MapBuilding *building = &map->buildings.items[i];
        BuildingForm form = building_form(building, 1);
        tiled += form.roof != ROOF_FLAT &&
                 building_dress(map, building, &form, 1).roof.material == MATERIAL_PANTILE;
    }
    return tiled / (double)map->buildings.count;
}

Test(map_town, roofs_go_by_region_age_and_density) {
    cr_expect_gt(tiled_share(quarter(SIENA, 48, "")), 0.7);
    cr_expect_eq(tiled_share(quarter(CAIRO, 48, "")), 0);
    cr_expect_eq(tiled_share(quarter(CHICAGO, 48, "")), 0);
    cr_expect_eq(tiled_share(quarter(SIENA, 48, ",\"start_date\":\"1975\"")), 0);
    cr_expect_eq(tiled_share(quarter(SIENA, 150, "")), 0);
    cr_expect_gt(tiled_share(quarter(SIENA, 150, ",\"start_date\":\"C18\"")), 0.7);
    cr_expect_eq(tiled_share(quarter(SIENA, 48, ",\"roof:shape\":\"flat\"")), 0);
}

Test(map_town, the_digest_in_city_files_does_not_go_by_what_is_guessed) {
    cr_expect_eq(quarter(SIENA, 48, "")->digest,
                 quarter(SIENA, 48, ",\"start_date\":\"1975\"")->digest);
}

static int plant_on(const char *tags, double side) {
    City *city = city_of_map(read_features(polygon_feature(tags, box_ring(0, 0, side, side))));
    Building building = building_there(city, side / 2, side / 2);
    int count = 0;
    for (int i = 0; i < building.proxy->count; i++) {
        const ProxyBox *box = &building.proxy->boxes[i];
        count += box->on_roof;
        cr_expect_leq(box->top, building.proxy->bounds.max.y);
    }
    return count;
}

Test(map_town, only_large_flat_roofs_carry_plant) {
    const char *offices = "\"building\":\"office\",\"building:levels\":9";
    cr_expect_geq(plant_on(offices, 50), 4);
    cr_expect_eq(plant_on(offices, 10), 0);
    cr_expect_eq(plant_on(textf("%s,\"roof:shape\":\"hipped\"", offices), 50), 0);
}

static Map *landmark(const char *tags, double length, double width) {
    site = MUNICH;
    return read_features(polygon_feature(tags, box_ring(0, 0, length, width)));
}

// The form of the highest piece over a place. Its height is 0 if there is none.
static BuildingForm top_at(const Map *map, double x, double z) {
    PointXZ place = in_city(map, x, z);
    MapPoint point = {(int32_t)(place.x * MM), (int32_t)(place.z * MM)};
    BuildingForm top = {0};
    for (size_t i = 0; i < map->buildings.count; i++) {
        const MapBuilding *piece = &map->buildings.items[i];
        BuildingForm form = building_form(piece, 1);
        if (!piece->hidden && form.height > top.height &&
            map_polygon_contains(map, &piece->polygon, point)) {
            top = form;
        }
    }
    return top;
}

Test(map_town, a_church_has_a_nave_and_a_west_tower_and_is_still_one_building) {
    const Map *map = landmark("\"building\":\"church\"", 40, 14);
    BuildingForm nave = top_at(map, 30, 7), tower = top_at(map, 2.5, 7);
    cr_expect(nave.roof == ROOF_GABLED && tower.roof == ROOF_PYRAMIDAL);
    cr_expect_gt(tower.height, 1.5 * nave.height);
    cr_expect_eq(map->counts.buildings, 1);
}

Test(map_town, a_cathedral_has_two_towers_and_aisles) {
    const Map *map = landmark("\"building\":\"cathedral\"", 90, 32);
    double nave = top_at(map, 30, 16).height;
    cr_expect(top_at(map, 4, 4).height > nave && top_at(map, 4, 28).height > nave);
    cr_expect_lt(top_at(map, 30, 2).height, nave - 5);
}

Test(map_town, a_mosque_has_a_dome_and_a_minaret) {
    const Map *map = landmark(
        "\"building\":\"yes\",\"amenity\":\"place_of_worship\",\"religion\":\"muslim\"", 22, 20);
    BuildingForm dome = top_at(map, 14, 10);
    double minaret = 0;
    for (int corner = 0; corner < 4; corner++) {
        minaret = max_real(minaret, top_at(map, corner & 1 ? 21 : 1, corner & 2 ? 19 : 1).height);
    }
    cr_expect(dome.roof == ROOF_DOME && minaret > dome.height);
}

Test(map_town, a_station_has_a_train_shed_and_a_stadium_stands_round_its_pitch) {
    cr_expect_eq(top_at(landmark("\"building\":\"train_station\"", 120, 40), 60, 20).roof,
                 ROOF_ROUND);
    const Map *map = landmark("\"building\":\"stadium\"", 190, 150);
    cr_expect_eq(top_at(map, 95, 75).height, 0);
    double front = top_at(map, 95, 28).height;
    cr_expect(front > 0 && top_at(map, 95, 3).height > 2 * front);
}

Test(map_town, what_tags_say_of_a_landmark_holds) {
    const Map *measured = landmark("\"building\":\"church\",\"height\":35", 40, 14);
    cr_expect_float_eq(top_at(measured, 2.5, 7).height, 35, 0.02);
    cr_expect_eq(
        landmark("\"building\":\"church\",\"roof:shape\":\"flat\"", 40, 14)->buildings.count, 1);
}

static int floodlights_of(const char *tags) {
    City *city = city_of_map(landmark(tags, 40, 14));
    PropList props = {0};
    int count = 0;
    cr_assert(city_props(city, 1, 1, GROUND_LAMPS, &props));
    for (size_t i = 0; i < props.count; i++) {
        count += props.items[i].kind == PROP_FLOODLIGHT;
    }
    array_free(&props);
    return count;
}

Test(map_town, only_landmarks_are_floodlit) {
    cr_expect_gt(floodlights_of("\"building\":\"church\""), 0);
    cr_expect_gt(floodlights_of("\"building\":\"yes\",\"amenity\":\"townhall\""), 0);
    cr_expect_gt(
        floodlights_of("\"building\":\"yes\",\"tourism\":\"attraction\",\"wikidata\":\"Q1\""), 0);
    cr_expect_eq(floodlights_of("\"building\":\"yes\""), 0);
}
