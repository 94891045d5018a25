#include "base/scratch.h"
#include "city/helpers.h"
#include "io/city_file.h"
#include "io/json_read.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define FIXTURE SOURCE_FOLDER "/tests/io/fixtures/format1.json"

TestSuite(city_file, .init = scratch_enter, .fini = scratch_leave);

static City *load(const char *path) {
    Error error = {0};
    City *city = city_file_load(path, &error);
    cr_assert(city, "%s", error.message);
    return city;
}

// Apostrophes stand for quotation marks.
static void write_json(const char *text) {
    char json[1024];
    snprintf(json, sizeof json, "%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    write_file("c.json", json);
}

// If this fails, users' saved cities have changed: that needs a new GENERATOR_VERSION.
Test(city_file, format_1_always_gives_the_same_plans) {
    City *city = load(FIXTURE);
    cr_expect_eq(tiles_digest(city), 0xCAC1788C424A80E8U, "%" PRIX64, tiles_digest(city));
    cr_assert(city_file_save("saved.json", city, NULL));
    cr_assert_str_eq(strchr(read_file("saved.json").text, ','),
                     strchr(read_file(FIXTURE).text, ','));
    city_destroy(city);
}

Test(city_file, a_baked_city_is_the_same_city) {
    CityOptions options = options_of_size(230);
    options.seed = UINT32_MAX;
    options.windows_ppm = 300001;
    City *city = make_city(options);
    cr_assert(store_box(city, 120, 120, 20, 9, 2, NULL) && store_box(city, 2, 2, 0, 0, 0, NULL));
    cr_assert(city_file_bake("baked.json", city, NULL, NULL));
    City *baked = load("baked.json");
    CityCensus census;
    cr_assert(city_census(city, NULL, &census, NULL) && census.buildings > 200);
    cr_assert_eq(city_entry_count(baked), census.buildings + 1, "every building and the removal");
    cr_assert_eq(tiles_digest(baked), tiles_digest(city));
    cr_assert(city_file_save("again.json", baked, NULL) && files_equal("again.json", "baked.json"));
    city_destroy(baked);
    city_destroy(city);
}

Test(city_file, files_as_people_type_them_give_the_same_city) {
    static const char *const variants[] = {
        "{'format': 1, 'city': {'size': [40, 40], 'lot': [3, 3]}, 'buildings': [{'x': 5, 'z': 5, "
        "'style': 'tile', 'storeys': [['+w+  ', '|.w  ', '+d+-+', 'w. .|', '+d+w+']]}]}",
        "\xEF\xBB\xBF{\r\n'buildings': [{\r\n\t'storeys': [['+w+', '|.w', '+d+-+', 'w. .|', "
        "'+d+w+']],\r\n'z': 5.0, 'x': 5e0, 'style': 'Tile'}],\r\n'city': {'lot': 3, 'size': 40.0},"
        "'generator': 1.0}\r\n",
        "{'city': {'size': 40, 'lot': 3, 'threads': 2}, 'buildings': [{'x': 5, 'z': 5, 'style': "
        "'tile', 'storeys': [['┌w┐', '-.w', '├d┴|┐', 'w. .| ', ' d#w']]}, "
        "{'x': 5, 'z': 5, 'storeys': []}]}",
    };
    uint64_t first = 0;
    for (size_t n = 0; n < COUNT_OF(variants); n++) {
        write_json(variants[n]);
        City *city = load("c.json");
        first = n == 0 ? tiles_digest(city) : first;
        cr_assert_eq(tiles_digest(city), first, "variant %zu", n);
        cr_assert_eq(*plan_edge_along_x(&city_entry(city, 0)->plan, 0, 1, 2), EDGE_WINDOW);
        city_destroy(city);
    }
}

static void expect_refusal(const char *path, const char *message) {
    Error error;
    cr_assert_null(city_file_load(path, &error), "%s", message);
    cr_expect(error.status == STATUS_BAD_INPUT && strstr(error.message, message), "%s",
              error.message);
}

#define BUILDING(members) "{'buildings': [{'x': 1, 'z': 1, " members "}]}"
#define HUT "'storeys': [['+d+', '|.|', '+-+']]"

Test(city_file, mistakes_are_named_with_their_place) {
    static const char *const cases[][2] = {
        {"", "c.json:1:0: unexpected token near end of file"},
        {"{\n'city': {'seed': 1 'size': 9}}", "c.json:2:25: '}' expected"},
        {"{'city': {}, 'city': {}}", "c.json:1:19: duplicate object key"},
        {"{'city': {},}", "c.json:1:13: string or '}' expected near '}'; JSON allows no comma"},
        {"{'buildings': [{},]}", "JSON allows no comma after the last item"},
        {"{'city': {} // mine\n}", "c.json:1:13: '}' expected near '/'; JSON allows no comments"},
        {"{“city”: {}}", "JSON needs plain double quotes"},
        {"{'format': '1'}", "c.json: format: expected a whole number from 1 to 3, not the text"},
        {"[1]", "c.json: expected an object in { }, not a list of 1"},
        {"{'format': 4, 'trees': 1}", "c.json: format: 4 is newer than this citymark"},
        {"{'generator': 3}", "c.json: generator: 3 is newer"},
        {"{'city': {'sede': 1}}", "c.json: city: unknown key 'sede'; did you mean 'seed'?"},
        {"{'city': {'seed': 4294967296}}",
         "city.seed: expected a whole number from 0 to 4294967295"},
        {"{'city': {'road': 1.5}}", "city.road: expected a whole number from 1 to 16, not 1.5"},
        {"{'city': {'size': [5, '5']}}", "city.size[1]: expected a whole number"},
        {"{'city': {'lot': [9, 2]}}", "c.json: city.lot: 9:2 is reversed"},
        {"{'city': {'windows': 1e999}}", "real number overflow"},
        {"{'city': {'empty': 1}}", "city.empty: expected true or false, not 1"},
        {"{'buildings': [{'x': 1, " HUT "}]}", "c.json: buildings[0].z: missing"},
        {BUILDING("'color': 'red', " HUT),
         "buildings[0]: unknown key 'color'; did you mean 'colour'"},
        {BUILDING("'style': 'brik', " HUT), "buildings[0].style: unknown name 'brik'; did you"},
        {BUILDING("'roof': [0, 0, 2, 1], " HUT), "buildings[0].roof[2]: expected the number 1"},
        {BUILDING("'storeys': [['+d+', '|é|', '+-+']]"),
         "storeys[0][1]: column 2: 'é' is not a cell"},
        {BUILDING("'storeys': [['+.+', '|.|', '+-+']]"),
         "storeys[0][0]: column 2: '.' is not an edge"},
        {BUILDING("'storeys': [['+d+', '|.|']]"), "buildings[0].storeys[0]: has 2 rows"},
        {BUILDING("'storeys': ['+d+', '|.|', '+-+']"), "storeys[0]: expected a list"},
        {BUILDING("'storeys': [['+d+']]"), "buildings[0].storeys: too small"},
        {BUILDING(HUT "}, {'x': 1, 'z': 1, " HUT), "buildings[1]: the building at 1,1 overlaps"},
        {BUILDING(HUT "}, {'x': 0, 'z': 1, 'storeys': [['', ' . .', '']]"),
         "c.json: buildings[1]: the building at 0,1 overlaps the one at 1,1"},
        {BUILDING(HUT "}, {'x': 500, 'z': 1, " HUT), "leaves the 500x500 map"},
    };
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        write_json(cases[n][0]);
        expect_refusal("c.json", cases[n][1]);
    }
}

Test(city_file, unreadable_files_are_explained) {
    expect_refusal("none.json", "cannot read none.json: No such file");
    expect_refusal(".", "cannot read .: Is a directory");
    write_file("c.json", "\xFF\xFE{");
    cr_assert_eq(truncate("c.json", 6), 0);
    expect_refusal("c.json", "c.json: not UTF-8 text");
    cr_assert_eq(truncate("c.json", MAX_JSON_BYTES + 1), 0);
    expect_refusal("c.json", "c.json: larger than the limit of 512 MiB");
}

Test(city_file, options_can_be_overridden_before_the_city_is_made) {
    CityFile file;
    cr_assert(city_file_read(FIXTURE, &file, NULL));
    CityOptions options = file.options;
    options.seed = 8;
    City *city = city_file_create(&file, &options, NULL);
    cr_assert(city_options(city)->seed == 8 && city_find_entry(city, 5, 25));
    options.width = 6;
    Error error;
    cr_assert_null(city_file_create(&file, &options, &error));
    cr_assert(strstr(error.message, "buildings[0]: the 2x3 building at 5,25 leaves the 6x90 map"));
    city_file_free(&file);
    city_destroy(city);
}

Test(city_file, a_bake_too_large_to_read_back_is_refused) {
    City *city = make_city(options_of_size(MAX_CITY_CELLS));
    Error error = {0};
    cr_assert_not(city_file_bake("huge.json", city, NULL, &error));
    cr_expect(error.status == STATUS_BAD_INPUT && strstr(error.message, "512 MiB"));
    cr_expect_eq(count_files("."), 0);
    city_destroy(city);
}

Test(city_file, a_full_disk_stops_a_bake) {
    City *city = make_city(options_of_size(3000));
    Error error;
    cr_assert_not(city_file_bake("/dev/full", city, NULL, &error));
    cr_assert(error.status == STATUS_FAILED && strstr(error.message, "/dev/full"));
    city_destroy(city);
}

static void expect_saved_whole(const char *buildings) {
    char text[900];
    snprintf(text, sizeof text, "{'city': {'size': 40}, 'buildings': [%s]}", buildings);
    write_json(text);
    City *city = load("c.json");
    cr_assert(city_file_save("saved.json", city, NULL));
    City *again = load("saved.json");
    CityCensus first, second;
    cr_assert(city_census(city, NULL, &first, NULL) && city_census(again, NULL, &second, NULL));
    cr_expect_eq(first.digest, second.digest, "%s", buildings);
    city_destroy(city);
    city_destroy(again);
    cr_expect(strstr(read_file("saved.json").text, "\"format\": 3,"));
}

#define SHED(more) "{'x': 9, 'z': 9, " more "'storeys': [['+w+', '|.|', '+d+']]}"
#define NOTCHED(x)                                                                                 \
    "{'x': " #x ", 'z': 9, 'storeys': [['     ', '   . ', '     ', ' . . ', '     ']]}"

Test(city_file, is_saved_whole_in_the_current_format) {
    static const char *const BUILDINGS[] = {
        SHED(""),
        NOTCHED(10) "," SHED(""),
        SHED("'angle': -33.3333333333, "),
        SHED("'shift': [-0.05, 3], "),
        SHED("'roof_shape': 'hipped', "),
        SHED("'roof_orientation': 'across', "),
        SHED("'style': 'cottage', "),
        SHED("'colour': 'navy', "),
        SHED("'ornate': true, "),
        SHED("'roof': [0, 0, 1, 1], 'crown': 'spire', "),
        NOTCHED(9) "," SHED(""),
    };
    for (size_t i = 0; i < COUNT_OF(BUILDINGS); i++) {
        expect_saved_whole(BUILDINGS[i]);
    }
}

Test(city_file, keeps_a_buildings_use_and_its_wish_for_furniture) {
    write_json("{'buildings': [" SHED("'furnished': true, 'use': 'Shop', ") "]}");
    City *city = load("c.json");
    cr_assert(city_file_save("saved.json", city, NULL));
    City *again = load("saved.json");
    Look look = city_entry_building(again, 0)->look;
    cr_expect(look.furnished && look.use == USE_SHOP && !look.ornate);
    city_destroy(city);
    city_destroy(again);
}

Test(city_file, an_opening_on_a_post_gives_a_warning) {
    write_json("{'buildings': [{'x': 5, 'z': 5, 'storeys': [['┌-w-┐', '|. .|', '+-d-+']]}]}");
    CityFile file;
    cr_assert(city_file_read("c.json", &file, NULL));
    cr_expect_eq(file.warnings, 2);
    cr_expect_str_eq(file.warning.message,
                     "c.json: buildings[0].storeys[0][2]: column 3: 'd' is on a post between two "
                     "walls, and is ignored; a door belongs on a cell's edge, such as column 2");
    city_file_free(&file);
    cr_assert(city_file_read(FIXTURE, &file, NULL) && file.warnings == 0);
    city_file_free(&file);
}

Test(city_file, a_bake_keeps_its_massings_under_another_seed) {
    City *city = make_city(options_of_size(100));
    cr_assert(city_file_bake("baked.json", city, NULL, NULL));
    city_destroy(city);
    CityFile file;
    cr_assert(city_file_read("baked.json", &file, NULL));
    CityOptions options = file.options;
    options.seed = 77;
    city = city_file_create(&file, &options, NULL);
    cr_assert(city && city_options(city)->seed == 77 && city_entry_count(city) > 20);
    for (size_t i = 0; i < city_entry_count(city); i++) {
        cr_assert_null(city_entry_building(city, i)->edited);
    }
    city_file_free(&file);
    city_destroy(city);
}

Test(city_file, a_metro_has_its_own_defaults_and_bakes_whole) {
    write_json("{'city': {'layout': 'Metro', 'size': 200}}");
    City *city = load("c.json");
    cr_expect(city_options(city)->floors.max == 80 && city_options(city)->windows_ppm == 800000);
    cr_assert(city_file_bake("baked.json", city, NULL, NULL));
    City *baked = load("baked.json");
    cr_expect(city_entry_count(baked) > 100 && tiles_digest(baked) == tiles_digest(city));
    city_destroy(baked);
    city_destroy(city);
}
