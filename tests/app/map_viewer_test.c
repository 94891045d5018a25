// A real map in the viewer: what the display says of it, and building in it.
#include "app/viewer/document.h"
#include "app/viewer/map_panels.h"
#include "app/viewer_fixture.h"
#include "base/utf8.h"
#include "map/map_city.h"

// A hall of two parts, turned by 30 degrees, and a house with no height 110 m east of it.
static const char TOWN[] =
    "<osm version='0.6'>"
    "<node id='1' lat='60.00000' lon='25.00000'/><node id='2' lat='60.00009' lon='25.000311'/>"
    "<node id='3' lat='60.00018' lon='25.000622'/><node id='4' lat='60.000335' lon='25.000443'/>"
    "<node id='5' lat='60.000245' lon='25.000132'/><node id='6' lat='60.000155' lon='24.999821'/>"
    "<node id='7' lat='60.0000' lon='25.0020'/><node id='8' lat='60.0000' lon='25.0022'/>"
    "<node id='9' lat='60.0001' lon='25.0022'/><node id='10' lat='60.0001' lon='25.0020'/>"
    "<way id='11'><nd ref='1'/><nd ref='3'/><nd ref='4'/><nd ref='6'/><nd ref='1'/>"
    "<tag k='building' v='yes'/><tag k='name' v='Säätytalo %s'/></way>"
    "<way id='12'><nd ref='1'/><nd ref='2'/><nd ref='5'/><nd ref='6'/><nd ref='1'/>"
    "<tag k='building:part' v='yes'/><tag k='height' v='12.5'/></way>"
    "<way id='13'><nd ref='2'/><nd ref='3'/><nd ref='4'/><nd ref='5'/><nd ref='2'/>"
    "<tag k='building:part' v='yes'/><tag k='height' v='20'/></way>"
    "<way id='14'><nd ref='7'/><nd ref='8'/><nd ref='9'/><nd ref='10'/><nd ref='7'/>"
    "<tag k='building' v='house'/></way></osm>";

static const LonLat LOW_PART = {25.000066, 60.000122}, HOUSE = {25.0021, 60.00005};

static void open_town(void) {
    scratch_enter();
    write_file("town.osm", TOWN);
    OPEN("town.osm", "--resolution", "64x48", "--animate", "none");
    viewer->hud.panels = PANELS_NONE;
}

TestSuite(map_viewer, .init = open_town, .fini = finish);

static const Spot MIDDLE = {32, 24};

static void look_down_on(LonLat place) {
    PointXZ at = project(&city_map(viewer->city)->projection, place);
    Motion fixed = {MOTION_FIXED, 60, {at.x, 60, at.z + 0.1}, .target = {at.x, 0, at.z}};
    rig_play(&viewer->rig, fixed, 0);
    headless_viewer_frame(&app, 0);
}

static void drag_across(double x0, double y0, double x1, double y1) {
    viewer_input(viewer, &(Input){INPUT_PRESS, BUTTON_LEFT, .x = x0, .y = y0});
    viewer_input(viewer, &(Input){INPUT_RELEASE, BUTTON_LEFT, .x = x1, .y = y1});
}

// Each part counts.
static int buildings_in(City *city) {
    int count = 0;
    for (int z = 0; z < tiles_across(city_options(city)->depth); z++) {
        for (int x = 0; x < tiles_across(city_options(city)->width); x++) {
            count += city_tile(city, x, z)->count;
        }
    }
    return count;
}

Test(map_viewer, the_display_gives_the_place_the_credit_and_the_building_under_the_pointer) {
    BuildingCard card;
    look_down_on(HOUSE);
    cr_assert_str_eq(camera_coordinates(viewer).text, "60.00005, 25.00210");
    cr_assert_gt(viewer->hud.overlay.vertices.count, 6 * strlen("OpenStreetMap"), "no credit");
    cr_assert(building_card_at(viewer, MIDDLE, &card));
    cr_assert(!card.lines[0].text[0] && strstr(card.lines[1].text, "guessed"));
    cr_assert_str_eq(card.lines[2].text, "way/14");
    cr_assert_not(building_card_at(viewer, (Spot){1, 1}, &card));
    look_down_on(LOW_PART);
    cr_assert(building_card_at(viewer, MIDDLE, &card));
    cr_assert_str_eq(card.lines[0].text, "Säätytalo %s");
    cr_assert_str_eq(card.lines[1].text, "12.5 m high, as mapped");
}

Test(map_viewer, a_design_takes_a_mapped_buildings_place_and_is_saved_beside_the_map) {
    look_down_on(LOW_PART);
    tap(KEY_TAB);
    drag_across(MIDDLE.x, MIDDLE.y, MIDDLE.x, MIDDLE.y);
    tap('C');
    cr_assert(viewer->hud.notice_is_bad && !document_unsaved(viewer), "it has no plan to edit");
    cr_assert_eq(buildings_in(viewer->city), 3);
    tap(KEY_DELETE);
    cr_assert_eq(buildings_in(viewer->city), 1, "both parts go");
    headless_viewer_tap(&app, 'Z', true);
    cr_assert_eq(buildings_in(viewer->city), 3);
    tap(KEY_DELETE);
    drag_across(MIDDLE.x - 3, MIDDLE.y, MIDDLE.x + 5, MIDDLE.y + 1);
    cr_assert_float_eq(viewer->editor.building.angle, 30, 0.5, "%s", viewer->hud.notice);

    headless_viewer_tap(&app, 'S', true);
    cr_assert_str_eq(read_file("town.osm").text, TOWN);
    cr_assert_not_null(strstr(read_file("city-001.json").text, "\"way/11\""));
    Error error;
    City *saved = city_file_load("city-001.json", &error);
    cr_assert(saved, "%s", error.message);
    const Entry *design =
        city_find_entry(saved, viewer->editor.building.x, viewer->editor.building.z);
    cr_assert(buildings_in(saved) == 2 && design && design->angle == viewer->editor.building.angle);
    city_destroy(saved);
}

Test(map_viewer, the_search_box_takes_the_keys_and_flies_to_what_is_chosen) {
    look_down_on(HOUSE);
    Camera start = viewer->rig.camera;
    headless_viewer_tap(&app, 'F', true);
    for (const char *text = "SÄÄTä"; *text;) {
        viewer_input(viewer, &(Input){INPUT_TEXT, .character = utf8_next(&text)});
    }
    tap(KEY_BACKSPACE);
    tap(KEY_TAB);
    headless_viewer_frame(&app, 0);
    cr_assert_str_eq(viewer->search.typed.text, "SÄÄT");
    cr_assert(!viewer->editing && viewer->search.found.count == 1);
    tap(KEY_ENTER);
    Vec3 first = motion_camera(&viewer->rig.motion, viewer->city, 1, 0).eye;
    cr_assert_lt(vec3_length(vec3_sub(first, start.eye)), 1e-6, "it sets off with no jump");
    viewer->rig.motion_seconds = 10;
    headless_viewer_frame(&app, 0);
    BuildingCard card;
    cr_assert(building_card_at(viewer, MIDDLE, &card));
    cr_assert_str_eq(card.lines[2].text, "way/11");

    tap('K');
    cr_assert(strstr(read_file("path-001.json").text, "\"eye\": \"geo:"));
}
