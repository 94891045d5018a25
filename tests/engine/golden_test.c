#include "engine/golden.h"

#include <criterion/criterion.h>

typedef struct Golden {
    const char *name;
    int size;
    Vec3 eye, target;
    double hour;
    Quality quality;
    CityLayout layout;
} Golden;

static void check_golden(Golden golden) {
    static Shot shot;
    Rig rig;
    rig_open(&rig, 1);
    CityOptions options = city_options_for_layout(city_options_default(), golden.layout);
    options.width = options.depth = golden.size;
    rig_set_city(&rig, &options);
    rig.step.settings.hour = golden.hour;
    rig.step.settings.quality = golden.quality;
    rig_look(&rig, golden.eye, golden.target);
    rig_shoot(&rig, &shot);
    rig_close(&rig);
    expect_golden(golden.name, &shot);
}

Test(golden, street) {
    check_golden(
        (Golden){"street", 500, {618, 1.7, 375}, {628, 14, 475}, 10.5, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, aerial) {
    check_golden((Golden){
        "aerial", 2000, {2800, 150, 3000}, {2890, 120, 3010}, 15.5, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, overview) {
    check_golden((Golden){
        "overview", 500, {-900, 1500, 750}, {750, 0, 750}, 15.5, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, night) {
    check_golden(
        (Golden){"night", 500, {618, 40, 375}, {640, 34, 475}, 22, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, interior) {
    check_golden(
        (Golden){"interior", 500, {45.5, 4.6, 34}, {56, 4.2, 31}, 15.5, QUALITY_LOW, LAYOUT_GRID});
}

Test(golden, rooms_leaves_and_glow) {
    check_golden(
        (Golden){"evening", 500, {616, 9, 375}, {600, 12, 400}, 20.2, QUALITY_HIGH, LAYOUT_GRID});
}

Test(golden, shadows) {
    check_golden(
        (Golden){"shadows", 200, {-30, 70, 10}, {40, 10, 60}, 17, QUALITY_HIGH, LAYOUT_GRID});
}

Test(golden, metro) {
    check_golden(
        (Golden){"metro", 500, {-150, 170, 1150}, {700, 40, 780}, 10, QUALITY_LOW, LAYOUT_METRO});
}
