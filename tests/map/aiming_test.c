// The cameras that go by places, from the command line on.
#include "app/aiming.h"
#include "app/command_line.h"
#include "app/option_groups.h"
#include "app/program.h"
#include "app/session.h"
#include "building/proxy.h"
#include "city/raycast.h"
#include "map/named_town.h"

#include <criterion/criterion.h>

static Arguments arguments;
static Session session;

static void write_town(void) {
    maps_enter();
    read_named_town();
}

static void close_film(void) {
    session_close(&session);
    arguments_free(&arguments);
    arguments = (Arguments){0};
}

static void leave(void) {
    close_film();
    maps_leave();
}

TestSuite(aiming, .init = write_town, .fini = leave);

#define RENDER(...) ARGV(CITYMARK, "render", "small.osm", "-o", "f.png", __VA_ARGS__)

static void open_film(const char *const *argv) {
    close_film();
    int argc = 0;
    while (argv[argc]) {
        argc++;
    }
    Error error;
    cr_assert(arguments_parse(&arguments, argc, argv, &error) &&
                  map_options_open(&arguments, &error) &&
                  session_open(&session, &arguments, &error),
              "%s", error.message);
}

static Lens lens_at(double seconds) {
    Camera camera = motion_camera(&arguments.draw.motion, session.city, 1, seconds);
    return lens_from(&camera, arguments.draw.settings.width, arguments.draw.settings.height);
}

// Whole, not tiny, and with nothing before the middle of its roof.
static void expect_shown(double seconds, double x, double z) {
    Building building = building_there(session.city, x, z);
    Bounds box = building_bounds(&building);
    Lens lens = lens_at(seconds);
    double reach = 0;
    for (int i = 0; i < 8; i++) {
        Vec3 pixel =
            lens_project(&lens, (Vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                       i & 4 ? box.max.z : box.min.z});
        double out = fmax(fabs(pixel.x / lens.centre_x - 1), fabs(pixel.y / lens.centre_y - 1));
        cr_assert(pixel.z > 0 && out < 1, "a corner is cut off at %g s", seconds);
        reach = fmax(reach, out);
    }
    cr_assert_gt(reach, 0.25, "at %g s", seconds);
    Vec3 roof = vec3_lerp(box.min, box.max, 0.5);
    roof.y = box.max.y - 3;
    Ray ray = {lens.eye, vec3_unit(vec3_sub(roof, lens.eye))};
    RayHit hit = city_raycast(session.city, &(RayQuery){ray, .reach = 2000});
    cr_assert(hit.kind == HIT_BUILDING && hit.building.lot.x == building.lot.x, "at %g s", seconds);
}

static bool is_below(void *eye, const Building *building) {
    return building_bounds(building).max.y + 5 < ((const Vec3 *)eye)->y;
}

static void expect_clear_and_smooth(double seconds) {
    enum { RATE = 20 };
    for (int frame = 0; frame < seconds * RATE; frame++) {
        Lens now = lens_at((double)frame / RATE), next = lens_at((frame + 1.0) / RATE);
        cr_assert(now.eye.y > 10 &&
                      city_visit_area(session.city, rect_around((PointXZ){now.eye.x, now.eye.z}, 5),
                                      is_below, &now.eye),
                  "frame %d", frame);
        cr_assert_lt(vec3_length(vec3_sub(next.forward, now.forward)) * RATE, radians(60),
                     "frame %d", frame);
    }
}

Test(aiming, look_at_goes_right_round_with_the_place_in_view) {
    static const char *const SHAPES[] = {"640x360", "200x600"};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        open_film(RENDER("--look-at", "Sacred Heart", "--resolution", SHAPES[i]));
        for (int step = 0; step < 80; step++) {
            expect_shown(step / 4.0, 20, 20);
        }
        expect_clear_and_smooth(25);
        cr_expect_lt(lens_at(0).forward.x * lens_at(10).forward.x +
                         lens_at(0).forward.z * lens_at(10).forward.z,
                     0);
        cr_expect_lt(vec3_length(vec3_sub(lens_at(23).eye, lens_at(3).eye)), 1e-6);
    }
}

Test(aiming, a_flight_opens_on_one_place_and_closes_on_the_other) {
    open_film(RENDER("--from", "Sacred Heart", "--to", "Museum", "--duration", "12"));
    expect_shown(0, 20, 20);
    expect_shown(12, 815, 15);
    expect_clear_and_smooth(12);
    open_film(RENDER("--from", "Rua Nova 12", "--to", "way/3"));
    expect_clear_and_smooth(20);
}

static const char *gpx_point(const char *element, double x, double z) {
    LonLat place = site_place(x, z);
    return textf("<%s lon='%.7f' lat='%.7f'><ele>-5</ele></%s>", element, place.lon, place.lat,
                 element);
}

// There and back along z = -100, through the highest building, with a zigzag of 4 m.
static void write_track(const char *element) {
    const char *points = "";
    for (int i = 0; i <= 160; i++) {
        points =
            textf("%s%s", points, gpx_point(element, 800 - abs(i - 80) * 10, -102 + i % 2 * 4));
    }
    write_file("t.gpx", textf("<gpx><wpt lat='1' lon='1'/><trk><trkseg><%s lat='0' lon='0'/>%s"
                              "</trkseg></trk></gpx>",
                              element, points));
}

Test(aiming, a_track_is_followed_without_its_noise) {
    static const char *const ELEMENTS[] = {"trkpt", "rtept", "g:trkpt"};
    for (size_t i = 0; i < COUNT_OF(ELEMENTS); i++) {
        write_track(ELEMENTS[i]);
        open_film(RENDER("--path", "t.gpx", "--duration", "60"));
        PointXZ start = in_city(city_map(session.city), 0, -100);
        for (int seconds = 2; seconds < 28; seconds++) {
            Lens lens = lens_at(seconds);
            cr_assert_lt(fabs(lens.eye.z - start.z), 2.1);
            cr_assert_lt(fabs(lens.eye.x - start.x - seconds * 800 / 30.0), 15, "%d s", seconds);
            cr_assert(lens.forward.x > 0 && lens_at(60 - seconds).forward.x < 0);
        }
        expect_clear_and_smooth(60);
    }
}

Test(aiming, a_broken_track_gets_one_line) {
    const char *const cases[][2] = {
        {"", "empty"},
        {"<gpx><trk><trkpt lat='60' lon='2", "cut short"},
        {"<kml/>", "<kml>"},
        {"<gpx><wpt lat='60' lon='25'/></gpx>", "no track"},
        {"<gpx>\n<trkpt lat='60,1' lon='25'/></gpx>", "line 2: '60,1' is no valid lat"},
        {"<gpx><trkpt lat='60'/></gpx>", "valid lon"},
        {"<gpx><trkpt lat='25' lon='60'/></gpx>", "off the map"},
        {textf("<gpx>%s</gpx>", gpx_point("trkpt", 0, 0)), "one spot"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("t.gpx", cases[i][0]);
        expect_refusal(program_run(&(Launch){.argv = RENDER("--path", "t.gpx")}), 2, cases[i][1]);
    }
}

Test(aiming, geo_points_are_degrees_and_degrees_typed_as_metres_get_a_hint) {
    LonLat place = site_place(100, 50);
    const char *degrees = textf("%.7f,%.7f,40", place.lat, place.lon);
    open_film(RENDER("--eye", textf("geo:%s", degrees), "--target", "0,0,0"));
    PointXZ wanted = in_city(city_map(session.city), 100, 50);
    cr_expect_lt(vec3_length(vec3_sub(lens_at(0).eye, (Vec3){wanted.x, 40, wanted.z})), 0.05);
    Run run = expect_success(citymark("export", "small.osm", "--detail", "box", "-o", "a.glb",
                                      "--eye", degrees, "--target", "0,0,0"));
    cr_expect(strstr(run.err, "warning: --eye is in metres") && !strstr(run.err, "--target"));
}

Test(aiming, mistakes_are_refused) {
    const struct {
        const char *const *argv, *part;
    } cases[] = {
        {RENDER("--look-at", "Twin Hall"), "way/8"},
        {RENDER("--at", "Musem"), "'Museum'"},
        {RENDER("--path", "ride.KML"), "must be GPX"},
        {RENDER("--at", " "), "empty"},
        {RENDER("--at", "nan,nan"), "called so"},
        {RENDER("--at", "1e999,0"), "off the map"},
        {RENDER("--from", "Museum"), "add --to"},
        {RENDER("--from", "Museum", "--to", "museum"), "same place"},
        {RENDER("--look-at", "Museum", "--camera", "aerial"), "only one"},
        {RENDER("--eye", "geo:25,60,9", "--target", "0,0,0"), "latitude first"},
        {RENDER("--eye", "60,25", "--target", "0,0,0"), "geo:LAT,LON,HEIGHT"},
        {ARGV(CITYMARK, "render", "-o", "f.png", "--look-at", "Museum"), "for maps"},
        {ARGV(CITYMARK, "render", "-o", "f.png", "--path", "t.gpx"), "for maps"},
        {ARGV(CITYMARK, "generate", "--find", "Museum"), "for maps"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refusal(program_run(&(Launch){.argv = cases[i].argv}), 2, cases[i].part);
    }
}

Test(aiming, names_are_listed_as_text) {
    LonLat place = site_place(75, -5);
    cr_expect_str_eq(
        expect_success(citymark("generate", "small.osm", "--find", "TURM")).out,
        textf("way/2\t%.6f,%.6f\tbuilding\tGroße \"Turm\" %%s\t\n", place.lat, place.lon));
    const char *placed = expect_success(citymark("generate", "small.osm", "--footprints", "-")).out;
    cr_expect(strstr(placed, "\"name\":\"Große \\\"Turm\\\" %s\"") &&
              strstr(placed, "\"name\":null"));
}

Test(aiming, a_part_of_a_flight_has_the_frames_of_the_whole) {
    static const char *const RUNS[][2] = {{"0:4", "whole/"}, {"2:3", "part/"}};
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        expect_success(citymark("render", "small.osm", "--from", "way/1", "--to", "way/3", "--fps",
                                "0.2", "--resolution", "64x36", "--quality", "low", "--frames",
                                RUNS[i][0], "-o", RUNS[i][1]));
    }
    expect_success(
        program_run(&(Launch){.argv = ARGV("cmp", "whole/000002.png", "part/000002.png")}));
}
