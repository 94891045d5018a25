#include "bench/runner.h"

#include "base/interrupt.h"
#include "bench/micro/support.h"
#include "kit/texture_set.h"

#include <criterion/criterion.h>
#include <signal.h>

enum { FRAMES = 4 };

static Headless *headless;
static BenchRig rig;
static Workload workload;

static void open_rig(void) {
    headless = headless_create(NULL);
    cr_assert_not_null(headless);
    TextureSet *textures = calloc(1, sizeof *textures);
    rig.renderer = renderer_create(&(RendererDesc){headless_load, textures, .debug = true}, NULL);
    free(textures);
    cr_assert_not_null(rig.renderer);
    workload = (Workload){square_city(40), draw_settings_default(), .motion.fov = DEFAULT_FOV,
                          .frames = FRAMES, .rounds = 3};
    workload.settings.width = workload.settings.height = 64;
    workload.settings.quality = QUALITY_LOW;
}

static void close_rig(void) {
    const char *complaint = NULL;
    cr_expect_eq(renderer_debug_messages(rig.renderer, &complaint), 0, "%s", complaint);
    city_destroy((City *)workload.city);
    renderer_destroy(rig.renderer);
    headless_destroy(headless);
}

TestSuite(runner, .init = open_rig, .fini = close_rig);

static Case CASES[] = {
    {{.merge = MERGE_RUNS, .batch = BATCH_WALL, .detail = DETAIL_SHELL, .cull = CULL_NONE},
     MOTION_OVERVIEW,
     .suite = SUITE_NONE},
    {{.merge = MERGE_RUNS, .batch = BATCH_BUILDING, .detail = DETAIL_SHELL, .cull = CULL_NONE},
     MOTION_OVERVIEW,
     .suite = SUITE_NONE},
};

typedef struct Turns {
    char order[16];
    size_t interrupt_at;
} Turns;

static void note_turn(void *context, const Case *next, double share_done) {
    (void)share_done;
    Turns *turns = context;
    size_t turn = strlen(turns->order);
    turns->order[turn] = BATCH_NAMES[next->strategy.batch][0];
    if (turn == turns->interrupt_at) {
        interrupt_request(SIGINT);
    }
}

static bool run_turns(Turns *turns, Results *results) {
    RunDesc desc = {workload, &(CaseList){CASES, 2, 2}, .renderer = rig.renderer,
                    .progress = note_turn, .context = turns};
    Error error;
    bool done = bench_run(&desc, results, &error);
    interrupt_request(0);
    return done;
}

Test(runner, the_workload_covers_the_terrain) {
    uint64_t digests[2];
    for (int i = 0; i < 2; i++) {
        CityOptions options = city_options_for_layout(city_options_default(), LAYOUT_METRO);
        options.hills = 80 * i;
        Workload other = workload;
        other.city = city_create(&options, NULL);
        digests[i] = workload_digest(&other, &(CaseList){CASES, 2, 2});
        city_destroy((City *)other.city);
    }
    cr_assert_eq(digests[0], workload_digest(&workload, &(CaseList){CASES, 2, 2}));
    cr_assert_neq(digests[0], digests[1]);
}

Test(runner, cases_take_turns_there_and_back) {
    Turns turns = {.interrupt_at = SIZE_MAX};
    Results results;
    cr_assert(run_turns(&turns, &results));
    cr_assert_str_eq(turns.order, "wbbwwb");
    cr_assert_eq(results.rounds.count, 3);
    cr_assert_gt(results.fill_floor_ms, 0);
    cr_assert_not(results.interrupted);
    results_free(&results);
}

Test(runner, an_interruption_keeps_the_finished_rounds) {
    static const size_t FINISHED[][2] = {{0, 0}, {1, 0}, {1, 1}, {1, 2}};
    for (size_t turn = 0; turn < COUNT_OF(FINISHED); turn++) {
        Results results;
        cr_assert_eq(run_turns(&(Turns){.interrupt_at = turn}, &results), turn > 0);
        for (int i = 0; i < 2; i++) {
            cr_assert_eq(results.cases.items[i].samples.count, FINISHED[turn][i] * FRAMES);
            cr_assert_eq(case_ran(&results.cases.items[i]), FINISHED[turn][i] > 0);
        }
        cr_assert_eq(results.interrupted, turn > 0);
        results_free(&results);
    }
}

// A software renderer's queries give wrong times, but they are delivered like a GPU's.
Test(runner, the_timer_delivers_each_frame_late_and_all_when_drained) {
    FrameTimer *timer = frame_timer_create(NULL);
    double times[2 * FRAMES_IN_FLIGHT];
    for (int frame = 0; frame < (int)COUNT_OF(times); frame++) {
        times[frame] = NAN;
        timer_begin(timer, &times[frame]);
        timer_end(timer);
        for (int earlier = 0; earlier <= frame; earlier++) {
            cr_assert_eq(!isnan(times[earlier]), earlier <= frame - FRAMES_IN_FLIGHT + 1);
        }
    }
    timer_drain(timer);
    cr_assert_geq(times[COUNT_OF(times) - 1], 0);
    timer_destroy(timer);
}

Test(runner, frames_in_flight_are_the_same_frames) {
    Sample finished[FRAMES], in_flight[FRAMES];
    Player player = {&rig, &workload, .subject = CASES[0]};
    workload.regen.kind = REGEN_FRAME;
    cr_assert(player_load(&player, NULL) && player_round(&player, 1, FRAMES, finished, NULL));
    rig.timer = frame_timer_create(NULL);
    rig.shortest_turn_ms = 100;
    cr_assert(player_round(&player, 1, FRAMES, in_flight, NULL));
    for (int i = 0; i < FRAMES; i++) {
        cr_assert_eq(finished[i].values[MEASURE_TRIANGLES], in_flight[i].values[MEASURE_TRIANGLES]);
    }
    cr_assert_neq(finished[0].values[MEASURE_TRIANGLES], finished[1].values[MEASURE_TRIANGLES]);
    cr_assert_eq(city_options(player.city)->seed, 2 * FRAMES);

    // Whole passes over the poses, whose means are laid end to end.
    uint64_t timed = player.device.frames - FRAMES;
    cr_assert(timed > 0 && timed % FRAMES == 0);
    double pass_ms = in_flight[FRAMES - 1].start_ms + in_flight[FRAMES - 1].values[MEASURE_FRAME] -
                     in_flight[0].start_ms;
    cr_assert_gt(pass_ms * (double)timed / FRAMES, rig.shortest_turn_ms / 2);
    timer_destroy(rig.timer);
    player_unload(&player);
}
