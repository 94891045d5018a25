#include "bench/player.h"

#include "base/clock.h"
#include "base/interrupt.h"

#include <signal.h>

bool player_load(Player *player, Error *error) {
    const City *original = player->workload->city;
    player->city = city_create(city_options(original), error);
    if (!player->city) {
        return false;
    }
    for (size_t i = 0; i < city_entry_count(original); i++) {
        if (!city_store(player->city, city_entry(original, i), error)) {
            return false;
        }
    }
    const BenchRig *rig = player->rig;
    player->engine = engine_create(&(EngineDesc){player->city, rig->renderer, rig->pool}, error);
    return player->engine != NULL;
}

void player_unload(Player *player) {
    if (player->engine) {
        engine_destroy(player->engine);
    }
    if (player->city) {
        city_destroy(player->city);
    }
    player->engine = NULL;
    player->city = NULL;
}

static uint32_t first_seed(const Player *player) {
    return city_options(player->workload->city)->seed;
}

static void take_seed(Player *player, uint32_t seed, bool even_if_same) {
    if (even_if_same || city_options(player->city)->seed != seed) {
        city_reseed(player->city, seed);
    }
}

static Step step_at(const Player *player, double seconds, double city_age) {
    Motion motion = player->workload->motion;
    motion.kind = player->subject.camera;
    Step step = {
        .settings = player->workload->settings,
        .camera = motion_camera(&motion, player->city, first_seed(player), seconds),
        .city_age = city_age,
    };
    step.settings.hour = motion_hour(&motion, step.settings.hour, seconds);
    step.settings.strategy = player->subject.strategy;
    return step;
}

static bool submit(Player *player, const Step *step, FrameStats *stats, Error *error) {
    if (!keep_going(error) || !engine_step(player->engine, step, stats, error)) {
        return false;
    }
    if (stats->gpu_bytes > player->gpu_bytes) {
        player->gpu_bytes = stats->gpu_bytes;
    }
    if (stats->gpu_bytes + stats->city_bytes > player->held_bytes) {
        player->held_bytes = stats->gpu_bytes + stats->city_bytes;
    }
    return true;
}

bool player_still(Player *player, double seconds, uint8_t *rgb, Error *error) {
    take_seed(player, first_seed(player), false);
    Step step = step_at(player, seconds, STILL_CITY_AGE);
    if (step.settings.shade == SHADE_BATCH || step.settings.shade == SHADE_WIRE) {
        step.settings.shade = SHADE_LIT;
    }
    FrameStats stats = {0};
    if (!submit(player, &step, &stats, error)) {
        return false;
    }
    renderer_finish(player->rig->renderer);
    if (rgb) {
        renderer_read_pixels(player->rig->renderer, rgb);
    }
    return true;
}

// Closing the window, or Esc, stops the run as Ctrl-C does.
static void show_in_window(const BenchRig *rig) {
    renderer_present(rig->renderer);
    window_swap(rig->window);
    window_poll(rig->window, 0);
    for (Input input; window_next_input(rig->window, &input);) {
        if (input.kind == INPUT_CLOSE || (input.kind == INPUT_PRESS && input.key == KEY_ESCAPE)) {
            interrupt_request(SIGINT);
        }
    }
}

static void record(const FrameStats *stats, double *values) {
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        values[stage] = stats->ms[stage];
    }
    values[MEASURE_DRAWS] = (double)stats->draws;
    values[MEASURE_TRIANGLES] = (double)stats->triangles;
    values[MEASURE_BUILDINGS] = (double)stats->buildings;
    values[MEASURE_FAR_BUILDINGS] = (double)stats->far_buildings;
    values[MEASURE_DISTRICTS_BUILT] = (double)stats->districts_built;
    values[MEASURE_LOTS_BUILT] = (double)stats->lots_built;
    values[MEASURE_MESHES_BUILT] = (double)stats->meshes_built;
    values[MEASURE_BYTES_UPLOADED] = (double)stats->bytes_uploaded;
}

// With a timer, the sample's GPU time arrives some frames later.
static bool play_frame(Player *player, int64_t number, double seconds, Sample *sample,
                       Error *error) {
    const BenchRig *rig = player->rig;
    Regen regen = player->workload->regen;
    Generation generation = regen_at(regen, (uint64_t)number, seconds);
    *sample = (Sample){.start_ms = clock_ms(), .values[MEASURE_GPU] = NAN};
    if (rig->timer) {
        bool trusted = renderer_device(rig->renderer)->timer_queries;
        timer_begin(rig->timer, trusted ? &sample->values[MEASURE_GPU] : NULL);
    }
    take_seed(player, first_seed(player) + generation.number, regen.kind == REGEN_FRAME);
    Step step = step_at(player, seconds, generation.age);
    FrameStats stats = {0};
    bool drawn = submit(player, &step, &stats, error);
    if (drawn && rig->window) {
        show_in_window(rig);
    }
    if (rig->timer) {
        timer_end(rig->timer);
    } else {
        renderer_finish(rig->renderer);
    }
    sample->values[MEASURE_FRAME] = clock_ms() - sample->start_ms;
    record(&stats, sample->values);
    return drawn;
}

static void time_floors(Player *player, int first, int end) {
    for (int i = first; player->rig->fill_floor && i < end; i++) {
        player->floors_ms[i] = fill_floor_time(player->rig->fill_floor);
    }
}

bool player_round(Player *player, int round, int frames, Sample *samples, Error *error) {
    // Into an empty pipeline, the first frames would seem to cost the device nothing. So the
    // round's last poses go ahead untimed, and each timed frame then waits for one other.
    int lead_in = player->rig->timer && samples ? FRAMES_IN_FLIGHT - 1 : 0;
    Sample untimed;
    bool drawn = true;
    for (int frame = -lead_in; drawn && frame < frames; frame++) {
        double seconds = (double)ROUND_SECONDS * ((frame + lead_in * frames) % frames) / frames;
        Sample *sample = samples && frame >= 0 ? &samples[frame] : &untimed;
        drawn = play_frame(player, (int64_t)round * frames + frame, seconds, sample, error);
        // Spread among the frames, the floors meet the same ups and downs of the machine.
        if (samples && !player->rig->timer) {
            time_floors(player, FLOORS_A_ROUND * frame / frames,
                        FLOORS_A_ROUND * (frame + 1) / frames);
        }
    }
    if (player->rig->timer) {
        timer_drain(player->rig->timer);
        time_floors(player, 0,
                    samples ? FLOORS_A_ROUND : 0); // each would have emptied the pipeline
    }
    return drawn;
}
