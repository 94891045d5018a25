// Judges `--detail auto` from seeded poses at all heights, and prints a line of JSON for each.
//
//     poses-bench time|shell|box SIZE|CITY POSES [WIDTH HEIGHT QUALITY]
//
// `time` gives the warm frame's cost, and the others how far its pictures are from that detail's.
#include "base/hash.h"
#include "base/numbers.h"
#include "bench/micro/rig.h"
#include "render/fill_floor.h"

enum { POSE_STREAM = 5, TIMED_FRAMES = 3, GPU_TIMED_FRAMES = 9, REDUCTION = 4 };
static const double EYE_LEVEL = 1.7;

static double chance(int pose, int which) {
    return (double)(mix(mix(POSE_STREAM, (uint64_t)pose), (uint64_t)which) >> 11) * 0x1p-53;
}

static double roof_level(const City *city) {
    return building_top_cm(city_max_floors(city)) / 100.0;
}

// From anywhere over the map to anywhere in the city. Heights are even on a logarithmic scale,
// from a pedestrian's up to the map's side.
static Camera seeded_pose(const City *city, int pose) {
    double side = city_options(city)->width * CELL_METRES;
    double depth = city_options(city)->depth * CELL_METRES;
    double height = EYE_LEVEL * pow(side / EYE_LEVEL, chance(pose, 0));
    return (Camera){
        .eye = {side * chance(pose, 1), height, depth * chance(pose, 2)},
        .target = {side * chance(pose, 3), roof_level(city) * chance(pose, 4),
                   depth * chance(pose, 5)},
    };
}

static void aim(Workload *workload, Camera camera) {
    workload->motion.eye = camera.eye;
    workload->motion.target = camera.target;
}

static void begin_line(const char *name, const Motion *motion) {
    printf("{\"pose\": \"%s\", \"eye\": \"%.1f,%.1f,%.1f\", \"target\": \"%.1f,%.1f,%.1f\", ", name,
           motion->eye.x, motion->eye.y, motion->eye.z, motion->target.x, motion->target.y,
           motion->target.z);
}

static void time_poses(const BenchRig *rig, Workload *workload, int count) {
    Error error;
    FillFloor *layer =
        fill_floor_create(workload->settings.width, workload->settings.height, &error);
    need(layer, &error);
    Player player = rig_player(rig, workload);
    size_t timed = renderer_device(rig->renderer)->software ? TIMED_FRAMES : GPU_TIMED_FRAMES;
    for (int pose = 0; pose < count; pose++) {
        aim(workload, seeded_pose(workload->city, pose));
        rig_frame(&player); // builds what the pose calls for
        double frames[GPU_TIMED_FRAMES];
        double floors[GPU_TIMED_FRAMES];
        Sample sample = {0};
        for (size_t i = 0; i < timed; i++) {
            need(player_round(&player, 0, 1, &sample, &error), &error);
            frames[i] = sample.values[MEASURE_FRAME];
            floors[i] = fill_floor_time(layer);
        }
        double ms = median_of(frames, timed);
        begin_line("seeded", &workload->motion);
        printf("\"ms\": %.4f, \"fills\": %.3f, \"triangles\": %.0f}\n", ms,
               ms / median_of(floors, timed), sample.values[MEASURE_TRIANGLES]);
    }
    player_unload(&player);
    fill_floor_destroy(layer);
}

// The mean difference, as a share of full scale, after both are reduced by a box filter.
static double reduced_difference(const uint8_t *a, const uint8_t *b, int width, int height) {
    double total = 0;
    for (int y = 0; y < height; y += REDUCTION) {
        for (int x = 0; x < width; x += REDUCTION) {
            int sums[3] = {0};
            for (int i = 0; i < REDUCTION * REDUCTION * 3; i++) {
                int at = ((y + i / (REDUCTION * 3)) * width + x) * 3 + i % (REDUCTION * 3);
                sums[i % 3] += a[at] - b[at];
            }
            total += abs(sums[0]) + abs(sums[1]) + abs(sums[2]);
        }
    }
    return total / (255.0 * width * height * 3);
}

typedef struct Pair {
    Workload *workload;
    Player players[2];
    uint8_t *pictures[2];
} Pair;

static double pair_difference(Pair *pair, Shade shade) {
    DrawSettings *settings = &pair->workload->settings;
    settings->shade = shade;
    for (int i = 0; i < 2; i++) {
        Error error;
        need(player_still(&pair->players[i], 0, pair->pictures[i], &error), &error);
    }
    return reduced_difference(pair->pictures[0], pair->pictures[1], settings->width,
                              settings->height);
}

static void compare_pose(Pair *pair, const char *name, Camera camera) {
    aim(pair->workload, camera);
    double lit = pair_difference(pair, SHADE_LIT);
    double mask = pair_difference(pair, SHADE_MASK);
    begin_line(name, &pair->workload->motion);
    printf("\"above_roofs\": %s, \"lit\": %.5f, \"mask\": %.5f}\n",
           camera.eye.y > roof_level(pair->workload->city) ? "true" : "false", lit, mask);
}

static bool indoors(City *city, Vec3 eye) {
    Building building;
    return city_building_at(city, (int)(eye.x / CELL_METRES), (int)(eye.z / CELL_METRES),
                            &building) &&
           eye.y * 100 < building_top_cm(building.lot.floors);
}

static void compare_poses(const BenchRig *rig, Workload *workload, Detail reference, int count) {
    Pair pair = {workload, .players = {rig_player(rig, workload), rig_player(rig, workload)}};
    pair.players[1].subject.strategy.detail = reference;
    for (int i = 0; i < 2; i++) {
        pair.pictures[i] =
            calloc((size_t)workload->settings.width * 3, (size_t)workload->settings.height);
        need_memory(pair.pictures[i]);
    }
    City *city = pair.players[0].city;
    for (int kind = 0; kind < BUILT_IN_MOTIONS; kind++) {
        Motion motion = {(MotionKind)kind, .fov = DEFAULT_FOV};
        for (int seconds = 0; seconds <= ROUND_SECONDS; seconds += ROUND_SECONDS) {
            compare_pose(&pair, MOTION_NAMES[kind],
                         motion_camera(&motion, city, city_options(city)->seed, seconds));
        }
    }
    // Indoors `auto` shows rooms, which neither reference has.
    for (int pose = 0, compared = 0; compared < count; pose++) {
        Camera camera = seeded_pose(city, pose);
        if (!indoors(city, camera.eye)) {
            compare_pose(&pair, "seeded", camera);
            compared++;
        }
    }
    for (int i = 0; i < 2; i++) {
        player_unload(&pair.players[i]);
        free(pair.pictures[i]);
    }
}

int main(int argc, char **argv) {
    static const char *const MODES[] = {[DETAIL_BOX] = "box", [DETAIL_SHELL] = "shell", "time"};
    if (argc != 4 && argc != 7) {
        fputs("usage: poses-bench time|shell|box SIZE|CITY POSES [WIDTH HEIGHT QUALITY]\n", stderr);
        return STATUS_BAD_INPUT;
    }
    int mode = word_argument(argv[1], MODES, COUNT_OF(MODES));
    Workload workload = rig_workload(city_argument(argv[2]));
    int poses = count_argument(argv[3]);
    if (argc == 7) {
        workload.settings.width = count_argument(argv[4]);
        workload.settings.height = count_argument(argv[5]);
        workload.settings.quality = (Quality)word_argument(argv[6], QUALITY_NAMES, QUALITY_AUTO);
    }
    BenchRig rig = rig_open();
    if (mode <= DETAIL_SHELL) {
        compare_poses(&rig, &workload, (Detail)mode, poses);
    } else {
        time_poses(&rig, &workload, poses);
    }
    return 0;
}
