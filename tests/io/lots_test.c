#include "base/hash.h"
#include "base/scratch.h"
#include "building/interior.h"
#include "city/helpers.h"
#include "io/lots.h"
#include "io/plan_text.h"

#include <criterion/criterion.h>
#include <stb_image.h>
#include <string.h>

static Contents take_contents(FILE *file) {
    rewind(file);
    Contents contents = read_stream(file);
    fclose(file);
    return contents;
}

typedef bool (*CityWriter)(FILE *file, City *city, Pool *pool, Error *error);

static Contents written(CityWriter write, City *city) {
    FILE *file = tmpfile();
    cr_assert(write(file, city, NULL, NULL));
    city_destroy(city);
    return take_contents(file);
}

static void expect_table(CityOptions options, const char *start, uint64_t digest) {
    Contents csv = written(lots_csv_write, make_city(options));
    cr_assert_eq(strstr(csv.text, start), csv.text + strlen("x,z,width,depth,floors"));
    cr_assert_eq(hash_bytes(0, csv.text, csv.size), digest);
}

// The digests are of reference tables that this code did not write.
Test(lots, tables_match_the_reference_layouts) {
    CityOptions one_district = options_of_size(100);
    one_district.district = 0;
    one_district.road = 1;
    expect_table(one_district, "\n1,1,16,14,15\n18,1,8,17,5\n", 0xFF8649DA31C11256U);
    expect_table(city_options_default(), "\n2,2,16,14,15\n20,2,8,17,5\n", 0xE2EEED2F3BE8A3BCU);
    CityOptions clipped = options_of_size(130);
    clipped.depth = 75;
    clipped.seed = UINT32_MAX;
    clipped.district = 48;
    clipped.avenue = clipped.road = 3;
    clipped.lot = (Range){2, 9};
    clipped.floors = (Range){4, 40};
    expect_table(clipped, "\n3,3,2,8,4\n8,3,7,5,4\n", 0x9E76BD793E235D91U);
}

static City *three_boxes(void) {
    CityOptions options = options_of_size(6);
    options.depth = 3;
    options.empty = true;
    City *city = make_city(options);
    cr_assert(store_box(city, 1, 0, 2, 2, 9, NULL) && store_box(city, 4, 1, 1, 1, 10, NULL) &&
              store_box(city, 5, 2, 1, 1, 200, NULL));
    return city;
}

Test(lots, maps_show_each_cell) {
    cr_assert_str_eq(written(lots_text_write, three_boxes()).text, ".99...\n.99.A.\n.....#\n");
    Contents png = written(lots_png_write, three_boxes());
    int width, height, channels;
    uint8_t *grey = stbi_load_from_memory((const uint8_t *)png.text, (int)png.size, &width, &height,
                                          &channels, 1);
    cr_assert(grey && width == 6 && height == 3);
    cr_assert(grey[0] == grey[3] && grey[0] < grey[1] && grey[1] == grey[8] && grey[1] < grey[17]);
    stbi_image_free(grey);
}

Test(lots, a_map_past_the_limit_is_refused) {
    City *city = make_city(options_of_size(8193));
    Error error;
    cr_assert_not(lots_png_write(NULL, city, NULL, &error));
    cr_assert(error.status == STATUS_BAD_INPUT && strstr(error.message, "8192x8192"));
    city_destroy(city);
}

Test(plan_drawing, text_lists_the_storeys) {
    Plan plan = plan_from_text("+w+-+/|^d.|/+d+w+\n+-+/w.|/+-+");
    FILE *file = tmpfile();
    plan_text_write(file, &plan);
    cr_assert_str_eq(take_contents(file).text,
                     "storey 0\n+w+-+\n|^d.|\n+d+w+\n\nstorey 1\n+-+  \nw.|  \n+-+  \n");
    plan_free(&plan);
}

Test(plan_drawing, svg_has_a_colour_a_room) {
    Plan plan = plan_from_text("+w+/w.w/+d+w+/w.|.w/+ +w+/w.w/+d+");
    FILE *file = tmpfile();
    Interior interior = {.plan = plan};
    interior_from_plan(&interior, &(Building){0});
    cr_assert(plan_svg_write(file, &interior, 1, "5,7<", NULL));
    const char *svg = take_contents(file).text, *room = svg, *colours[4];
    int rooms = 0;
    for (; rooms < 4 && (room = strstr(room + 1, "class=\"room\" fill=")); rooms++) {
        colours[rooms] = strchr(room, '#');
        for (int earlier = 0; earlier < rooms; earlier++) {
            cr_assert_neq(strncmp(colours[earlier], colours[rooms], 7), 0);
        }
    }
    cr_assert_eq(rooms, 3);
    cr_assert(strstr(svg, "Building 5,7&#60;") &&
              strstr(svg, "Room 3: 9 square metres, unreachable"));
    cr_assert(strstr(svg, "class=\"door\" d=\"M95 900L205 900M205 300L95 300\""));
    plan_free(&plan);
}

// An L with a house in its notch, and a bar that is turned upwards from its corner.
static City *turned_and_nested(void) {
    CityOptions options = options_of_size(6);
    options.depth = 3;
    options.empty = true;
    City *city = make_city(options);
    static const struct {
        Lot lot;
        double angle;
        int floor_cells;
    } BUILDINGS[] = {{{1, 1, 1, 1, 3}, 0, 1}, {{0, 0, 2, 2, 1}, 0, 3}, {{4, 2, 2, 1, 2}, 90, 2}};
    for (size_t i = 0; i < COUNT_OF(BUILDINGS); i++) {
        Lot lot = BUILDINGS[i].lot;
        Entry entry = {.x = lot.x, .z = lot.z, .angle = BUILDINGS[i].angle};
        cr_assert(plan_reset(&entry.plan, lot.width, lot.depth, lot.floors));
        for (int cell = 0; cell < BUILDINGS[i].floor_cells; cell++) {
            *plan_at(&entry.plan, 0, cell % lot.width * 2 + 1, cell / lot.width * 2 + 1) =
                CELL_FLOOR;
        }
        cr_assert(city_store(city, &entry, NULL));
        plan_free(&entry.plan);
    }
    return city;
}

Test(lots, turned_and_nested_lots_are_shown_where_they_stand) {
    cr_assert_str_eq(written(lots_text_write, turned_and_nested()).text,
                     "11..2.\n13..2.\n......\n");
    cr_assert_str_eq(written(lots_csv_write, turned_and_nested()).text,
                     "x,z,width,depth,floors,angle,shift_x,shift_z\n"
                     "1,1,1,1,3,0,0,0\n0,0,2,2,1,0,0,0\n4,2,2,1,2,90,0,0\n");
}
