#include "base/scratch.h"
#include "base/system/files.h"
#include "io/city_file.h"
#include "map/cover.h"
#include "map/elevation_files.h"
#include "map/module.h"

#include <criterion/criterion.h>
#include <unistd.h>

enum { POSTS = 161 };

static Map *map;
static float heights[2][POSTS * POSTS];
static HeightGrid grids[2];
static Error error;

// Where UTM zone 32 has its central meridian on the equator, so that its metres are plain to see.
static const LonLat UTM_ORIGIN = {9, 0};
static const double EASTING = 500000, UTM_SCALE = 0.9996;

static void build_town(LonLat place) {
    site = place;
    map = read_features(polygon_feature("", box_ring(-5, -5, 10, 10)));
    PointXZ centre = in_city(map, 0, 0);
    for (int i = 0; i < 2; i++) {
        double step = i ? 96 : 6, half = step * (POSTS - 1) / 2;
        grids[i] = (HeightGrid){heights[i], POSTS, POSTS, centre.x - half, centre.z - half, step};
    }
}

static void enter(void) {
    maps_enter();
    build_town(UTM_ORIGIN);
}

TestSuite(map_elevation, .init = enter, .fini = maps_leave);

static bool read_files(const char *first, const char *second, const char *crs) {
    MapOptions options = {
        .elevation = {(const char *[]){first, second}, second ? 2 : 1, .crs = crs}};
    map->survey = (ElevationSurvey){0};
    return map_module(NULL)->read_elevation(map, &options, (HeightGrid *[]){&grids[0], &grids[1]},
                                            &error);
}

static void expect_refused(const char *path, const char *part) {
    cr_assert_not(read_files(path, NULL, NULL), "%s", path);
    cr_expect(error.status == STATUS_BAD_INPUT && strstr(error.message, part), "%s", error.message);
}

static double height_at(int grid, double x, double z) {
    return height_grid_at(&grids[grid], in_city(map, x, z).x, in_city(map, x, z).z);
}

// So steep that half a pixel shows.
static double slope(double x, double z) {
    return 2000 + 0.2 * x - 0.1 * z;
}

static double slope_in_utm(double east, double north) {
    return slope((east - EASTING) / UTM_SCALE, -north / UTM_SCALE);
}

static double slope_in_feet(double east, double north) {
    return slope_in_utm(east, north) / 0.3048;
}

static double slope_in_degrees(double lon, double lat) {
    LonLat metre = site_place(1, 1);
    double east = remainder(lon - site.lon, 360) / remainder(metre.lon - site.lon, 360);
    return fmin(fmax(slope(east, (lat - site.lat) / (metre.lat - site.lat)), 0), 8000);
}

static void expect_slope(int grid, int reach, double within) {
    double worst = 0;
    for (int z = -reach; z <= reach; z += 1 + reach / 40) {
        for (int x = -reach; x <= reach; x += 1 + reach / 40) {
            double miss = fabs(height_at(grid, x, z) - slope(x, z));
            worst = miss <= worst ? worst : miss;
        }
    }
    cr_expect_leq(worst, within, "%g m off", worst);
}

static TiffRecipe utm_tiff(HeightAt height, int side, double step) {
    return (TiffRecipe){height,          side, side,         EASTING - side * step / 2,
                        side * step / 2, step, .epsg = 32632};
}

Test(map_elevation, a_geotiff_lies_where_it_says_in_any_layout) {
    for (int form = 0; form < 6; form++) {
        TiffRecipe recipe = utm_tiff(form == 4 ? slope_in_feet : slope_in_utm, 100, 30);
        recipe = form == 5
                     ? (TiffRecipe){slope_in_degrees, 100, 100, 8.985, 0.015, 0.0003, .epsg = 4326}
                     : recipe;
        recipe.tile = form % 2 * 32;
        recipe.points = form == 1 || form == 5;
        recipe.big_endian = form == 2;
        recipe.bits = form == 3 ? 16 : 32;
        recipe.feet = form == 4;
        write_tiff("a", recipe);
        cr_assert(read_files("a", NULL, NULL), "%s", error.message);
        expect_slope(0, 470, form == 3 ? 0.5 : 0.02);
        expect_slope(1, 1300, form == 3 ? 0.5 : 0.02);
        cr_expect(map->survey.covered == 1 && fabs(map->survey.pixel_metres - 31.5) < 2);
        cr_expect_float_eq(map->survey.low, 2000, 0.5);
    }
}

Test(map_elevation, srtm_tiles_meet_without_a_seam_on_the_180th_meridian_too) {
    build_town((LonLat){179.9995, -16.5});
    write_hgt("s17e179.SRTMGL3.hgt", (LonLat){179, -17}, slope_in_degrees);
    write_hgt("S17W180.HGT", (LonLat){-180, -17}, slope_in_degrees);
    write_file("N00E000.hgt", "far away, and so never opened");
    cr_assert(read_files(".", NULL, NULL), "%s", error.message);
    expect_slope(0, 470, 0.5);
    expect_slope(1, 3000, 1);
}

Test(map_elevation, ascii_tiles_meet_without_a_seam_and_need_a_crs) {
    cr_assert(folder_make_one("tiles", false) && folder_make_one("tiles/more", false));
    for (int i = 0; i < 4; i++) {
        write_asc(textf("tiles/%s%d.asc", i % 2 ? "more/" : "", i), 20, EASTING - 1000 * (i & 1),
                  -1000 * (i >> 1), 50, slope_in_feet);
    }
    TiffRecipe shade = utm_tiff(slope_in_utm, 20, 10);
    shade.bits = 8;
    write_tiff("tiles/hillshade.tif", shade);
    expect_refused("tiles", "--elevation-crs");
    cr_assert(read_files("tiles", NULL, "EPSG:32632+8228"), "%s", error.message);
    expect_slope(0, 470, 0.02);

    write_asc("a.asc", 30, 8.985, -0.015, 0.001, slope_in_degrees);
    write_file("a.PRJ",
               "GEOGCS[\"GCS_WGS_1984\",DATUM[\"D_WGS_1984\",SPHEROID[\"WGS_1984\",6378137.0,"
               "298.257223563]],PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]]");
    cr_assert(read_files("a.asc", NULL, NULL), "%s", error.message);
    expect_slope(0, 470, 0.02);
}

static double mark;

static double slope_with_hole(double east, double north) {
    return hypot(east - EASTING - 200, north) < 45 ? mark : slope_in_utm(east, north);
}

Test(map_elevation, holes_are_filled_from_around_however_they_are_marked) {
    static const double MARKS[] = {-32768, -9999, -999999, 3.4e38, -3.4e38, NAN, 1234};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        TiffRecipe recipe = utm_tiff(slope_with_hole, 150, 10);
        mark = MARKS[i];
        recipe.missing = mark == 1234 ? "1234" : NULL;
        write_tiff("a.tif", recipe);
        cr_assert(read_files("a.tif", NULL, NULL), "%s", error.message);
        expect_slope(0, 470, 2.5);
    }
}

static double coast(double east, double north) {
    (void)north;
    return east < EASTING - 600 ? NAN : mark + (east - EASTING + 600) / 100;
}

Test(map_elevation, a_great_hole_by_a_low_shore_is_sea_out_to_the_horizon) {
    for (int inland = 0; inland < 2; inland++) {
        mark = inland ? 9 : 0.5;
        write_tiff("a.tif", utm_tiff(coast, 200, 25));
        cr_assert(read_files("a.tif", NULL, NULL));
        cr_expect_eq(height_at(1, -1500, 0) == 0 && height_at(1, -7000, 6000) == 0, !inland);
        cr_expect_gt(height_at(1, 7000, 0), 5);
    }
}

static double steepest(const HeightGrid *grid) {
    double most = 0;
    for (int i = POSTS; i < POSTS * POSTS; i++) {
        const float *post = &grid->heights[i];
        double rise = fabsf(*post - post[-POSTS]) + (i % POSTS ? fabsf(*post - post[-1]) : 0);
        most = rise <= most ? most : rise;
    }
    return most / grid->step;
}

static double canopy(double east, double north) {
    return slope_in_utm(east, north) + 20;
}

Test(map_elevation, the_finest_wins_and_the_ground_carries_on_without_a_cliff) {
    write_tiff("fine.tif", utm_tiff(slope_in_utm, 200, 2));
    write_tiff("coarse.tif", utm_tiff(canopy, 50, 30));
    for (int order = 0; order < 2; order++) {
        cr_assert(
            read_files(order ? "fine.tif" : "coarse.tif", order ? "coarse.tif" : "fine.tif", NULL));
        expect_slope(0, 190, 0.02);
        cr_expect_float_eq(height_at(0, 450, 0), slope(450, 0) + 20, 0.02);
        cr_expect_float_eq(map->survey.pixel_metres, 2, 0.01);
        cr_expect(steepest(&grids[0]) < 0.8 && steepest(&grids[1]) < 0.8);
    }
    write_tiff("tiny.tif", utm_tiff(slope_in_utm, 20, 2));
    grids[1].x += 48;
    cr_assert(read_files("tiny.tif", NULL, NULL));
    cr_expect(steepest(&grids[0]) < 0.8 && fabs(height_at(1, 5000, 0) - 2000) < 8);
}

Test(map_elevation, what_will_not_do_gets_its_cause_and_a_way_out) {
    TiffRecipe recipe = utm_tiff(slope_in_utm, 20, 10);
    recipe.west += 9000;
    write_tiff("elsewhere.tif", recipe);
    recipe.epsg = 0;
    write_tiff("nowhere.tif", recipe);
    recipe.bits = 8;
    write_tiff("shade.tif", recipe);
    recipe.rgb = true;
    write_tiff("colour.tif", recipe);
    build_town((LonLat){-8.6, 41.1});
    expect_refused("elsewhere.tif", "SRTM tile N41W009,");
    expect_refused("nowhere.tif", "no coordinate system");
    expect_refused("shade.tif", "hillshade");
    expect_refused("colour.tif", "colour picture");
    expect_refused("absent.tif", "cannot open");
    expect_refused("small.geojson", "no GeoTIFF");
    cr_assert(truncate("elsewhere.tif", 900) == 0 && folder_make_one("empty", false));
    expect_refused("elsewhere.tif", "cut short");
    expect_refused("empty", "no heights");
    write_file("N41W009.hgt", "0123456789");
    expect_refused("N41W009.hgt", "cut short");
    write_file("porto.hgt", "0123456789");
    expect_refused("porto.hgt", "N43E007.hgt");
    write_file("a.asc", "ncols 20000000 nrows 1 xllcorner 0 yllcorner 0 cellsize 1 0");
    expect_refused("a.asc", "pixels across");
    write_file("a.asc", "ncols 2 nrows 2 xllcorner -9 yllcorner 41 cellsize 1 0 0 0");
    cr_expect(!read_files("a.asc", NULL, "EPSG:4326") && strstr(error.message, "cut short"));
}

Test(map_elevation, a_design_keeps_its_elevation_even_while_that_is_missing) {
    cr_assert(folder_make_one("designs", false));
    write_file("a.json", "{\"map\": {\"file\": \"small.geojson\", \"elevation\": \"a.asc\", "
                         "\"elevation_crs\": \"EPSG:32632\"}}");
    for (int there = 0; there < 2; there++) {
        CityFile file;
        Error warning;
        cr_assert(city_file_read(there ? "designs/b.json" : "a.json", &file, &error) &&
                      city_file_load_map(&file, &warning, &error),
                  "%s", error.message);
        cr_expect_eq(strstr(warning.message, "a.asc is missing") == NULL, there, "%s",
                     warning.message);
        cr_expect_eq(file.link.map->survey.covered, there);
        City *city = city_file_create(&file, &file.options, NULL);
        cr_assert(city && city_file_save("designs/b.json", city, NULL));
        city_destroy(city);
        city_file_free(&file);
        write_asc("a.asc", 20, EASTING - 500, -500, 50, slope_in_utm);
    }
}

static double shore_in_utm(double east, double north) {
    (void)north;
    return fmax(0.1 * (EASTING + 150 - east), 0);
}

static bool is_wet(double x, double z) {
    PointXZ at = in_city(map, x, z);
    return area_at(map, (MapPoint){(int32_t)(at.x * MM), (int32_t)(at.z * MM)}) == AREA_WATER;
}

Test(map_elevation, the_sea_in_the_files_comes_in_over_the_maps_rim) {
    write_asc("shore.asc", 40, EASTING - 1000, -1000, 50, shore_in_utm);
    cr_assert(read_files("shore.asc", NULL, "EPSG:32632"), "%s", error.message);
    cr_expect(is_wet(200, 0) && is_wet(470, 470) && is_wet(300, -470));
    cr_expect_not(is_wet(80, 0) || is_wet(0, 470) || is_wet(-470, 0));
}
