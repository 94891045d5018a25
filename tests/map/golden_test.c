#include "engine/golden.h"
#include "map/small_maps.h"

#include <criterion/criterion.h>

enum { BLOCKS = 6, BLOCK_METRES = 80, PARK_COLUMN = 2, PARK_ROW = 3 };

static const char *block(int column, int row) {
    static const char *const ROOFS[] = {"flat", "gabled", "hipped"};
    int x = column * BLOCK_METRES + 12, z = row * BLOCK_METRES + 12;
    if (column == PARK_COLUMN && row == PARK_ROW) {
        return textf(
            "%s,%s,", polygon_feature("\"leisure\":\"park\"", box_ring(x, z, 56, 56)),
            line_feature("\"highway\":\"footway\"",
                         textf("%d,%d %d,%d %d,%d", x, z, x + 35, z + 20, x + 56, z + 56)));
    }
    const char *text = "";
    for (int i = 0; i < 4; i++) {
        int kind = column * 5 + row * 3 + i;
        const char *tags =
            textf("\"building\":\"yes\",\"building:levels\":%d,\"roof:shape\":\"%s\"", 2 + kind % 5,
                  ROOFS[kind % 3]);
        text = textf("%s%s,", text,
                     polygon_feature(tags, box_ring(x + i % 2 * 32, z + (i & 2) * 19, 24, 18)));
    }
    return text;
}

// Blocks of houses round a park, with a lake to the east and a wood to the north.
static Map *read_town(void) {
    const char *features = "";
    for (int i = 0; i < BLOCKS * BLOCKS; i++) {
        features = textf("%s%s", features, block(i % BLOCKS, i / BLOCKS));
    }
    for (int i = 0, end = BLOCKS * BLOCK_METRES; i <= BLOCKS; i++) {
        const char *tags = textf("\"highway\":\"%s\"", i == 3 ? "primary" : "residential");
        int at = i * BLOCK_METRES;
        features = textf("%s%s,%s,", features, line_feature(tags, textf("%d,0 %d,%d", at, at, end)),
                         line_feature(tags, textf("0,%d %d,%d", at, end, at)));
    }
    return read_features(textf(
        "%s%s,%s", features,
        polygon_feature("\"natural\":\"water\"", ring("495,60 560,20 600,240 550,440 500,400")),
        polygon_feature("\"natural\":\"wood\"", ring("20,-15 400,-15 300,-90 60,-70"))));
}

// Returns the town's corner.
static Vec3 open_town(Rig *rig) {
    maps_enter();
    rig_open(rig, 1);
    Map *map = read_town();
    CityOptions options = map_city_options(map, 1);
    Error error;
    rig_take_city(rig, map_city_create(map, &options, &error));
    PointXZ corner = in_city(map, 0, 0);
    return (Vec3){corner.x, 0, corner.z};
}

static void check_town(const char *view, Vec3 eye, Vec3 target) {
    static Shot shot;
    Rig rig;
    Vec3 origin = open_town(&rig);
    rig_look(&rig, vec3_add(origin, eye), vec3_add(origin, target));
    for (int night = 0; night < 2; night++) {
        rig.step.settings.hour = night ? 23.5 : 13;
        rig_shoot(&rig, &shot);
        expect_golden(textf("map-%s-%s", view, night ? "night" : "day"), &shot);
    }
    rig_close(&rig);
    maps_leave();
}

Test(map_reseed, builds_the_buildings_again_and_keeps_the_ground) {
    static Shot first, again;
    Rig rig;
    Vec3 origin = open_town(&rig);
    rig_look(&rig, vec3_add(origin, (Vec3){110, 40, 420}), vec3_add(origin, (Vec3){300, 0, 230}));
    rig_shoot(&rig, &first);
    city_reseed(rig.city, 2);
    rig_shoot(&rig, &again);
    cr_expect_gt(differing_pixels(&first, &again), 0);
    city_reseed(rig.city, 1);
    rig_shoot(&rig, &again);
    cr_expect(again.stats.meshes_built > 0 && again.stats.meshes_built < first.stats.meshes_built);
    cr_expect_eq(differing_pixels(&first, &again), 0);
    rig_close(&rig);
    maps_leave();
}

Test(golden, map_street) {
    check_town("street", (Vec3){242, 1.7, 345}, (Vec3){215, 6, 240});
}

Test(golden, map_aerial) {
    check_town("aerial", (Vec3){110, 110, 420}, (Vec3){300, 0, 230});
}

Test(golden, map_overview) {
    check_town("overview", (Vec3){100, 700, 950}, (Vec3){280, 0, 220});
}

enum { BLOCK_PIXELS = 30, BLOCKS_ACROSS = RIG_WIDTH / BLOCK_PIXELS };
enum { PICTURE_BLOCKS = BLOCKS_ACROSS * (RIG_HEIGHT / BLOCK_PIXELS) };

static double block_change(const Shot *a, const Shot *b, int block) {
    int first = (block / BLOCKS_ACROSS * RIG_WIDTH + block % BLOCKS_ACROSS) * BLOCK_PIXELS, sum = 0;
    for (int i = 0; i < 3 * BLOCK_PIXELS * BLOCK_PIXELS; i++) {
        int at = 3 * (first + i / (3 * BLOCK_PIXELS) * RIG_WIDTH) + i % (3 * BLOCK_PIXELS);
        sum += abs(a->rgb[at] - b->rgb[at]);
    }
    return sum / (3.0 * BLOCK_PIXELS * BLOCK_PIXELS);
}

// It passes from the far city's ground to coarse, and from that to fine. The view is askew, or
// whole streets would step from one row of pixels to the next together.
Test(map_descent, nothing_pops) {
    enum { FRAMES = 290, TOP = 320 };
    static Shot shots[2];
    static double changes[FRAMES][PICTURE_BLOCKS];
    Rig rig;
    Vec3 park = vec3_add(open_town(&rig), (Vec3){200, 0, 280});
    for (int frame = 0; frame < FRAMES; frame++) {
        rig_look(&rig, vec3_add(park, (Vec3){0.4, TOP - frame, 0.9}), park);
        rig_shoot(&rig, &shots[frame % 2]);
        for (int block = 0; block < PICTURE_BLOCKS; block++) {
            changes[frame][block] = block_change(&shots[0], &shots[1], block);
        }
    }
    for (int i = 2 * PICTURE_BLOCKS; i < (FRAMES - 1) * PICTURE_BLOCKS; i++) {
        int frame = i / PICTURE_BLOCKS, block = i % PICTURE_BLOCKS;
        cr_expect_leq(
            changes[frame][block], changes[frame - 1][block] + changes[frame + 1][block] + 5,
            "block %d at %d m changes by %.1f", block, TOP - frame, changes[frame][block]);
    }
    rig_close(&rig);
    maps_leave();
}
