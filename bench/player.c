#include "bench/player.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "render/pass_timer.h"

#include <signal.h>
#include <string.h>

bool player_load(Player *player, Error *error) {
    const City *original = player->workload->city;
    CityOptions options = case_city(player->workload, &player->subject);
    player->city =
        player->subject.trial ? city_create(&options, error) : city_create_again(original, error);
    if (!player->city || !city_copy_changes(player->city, original, false, error)) {
        return false;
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
        .settings = case_settings(player->workload, &player->subject),
        .camera = motion_camera(&motion, player->city, first_seed(player), seconds),
        .city_age = city_age,
    };
    step.settings.hour = motion_hour(&motion, step.settings.hour, seconds);
    step.settings.traffic_time += seconds;
    return step;
}

static bool submit(Player *player, const Step *step, FrameStats *stats, Error *error) {
    if (!keep_going(error) || !engine_step(player->engine, step, stats, error)) {
        return false;
    }
    if (stats->gpu_bytes > player->device.bytes) {
        player->device.bytes = stats->gpu_bytes;
        player->device.estimated_bytes = stats->gpu_bytes_estimated;
    }
    if (stats->gpu_bytes + stats->city_bytes > player->held_bytes) {
        player->held_bytes = stats->gpu_bytes + stats->city_bytes;
    }
    return true;
}

static bool draw_still(Player *player, double seconds, Shade shade, uint8_t *rgb, Error *error) {
    take_seed(player, first_seed(player), false);
    Step step = step_at(player, seconds, STILL_CITY_AGE);
    step.settings.shade = shade;
    FrameStats stats = {0};
    if (!submit(player, &step, &stats, error)) {
        return false;
    }
    renderer_finish(player->rig->renderer);
    return !rgb || renderer_read_pixels(player->rig->renderer, rgb, error);
}

bool player_still(Player *player, double seconds, uint8_t *rgb, Error *error) {
    Shade shade = player->workload->settings.shade == SHADE_MASK ? SHADE_MASK : SHADE_LIT;
    return draw_still(player, seconds, shade, rgb, error);
}

bool player_show_draws(Player *player, uint8_t *rgb, Error *error) {
    return draw_still(player, 0, SHADE_BATCH, rgb, error);
}

// Closing the window, or Esc, stops the run as Ctrl-C does.
static void show_in_window(const BenchRig *rig) {
    // The frames keep their size, whatever a window manager makes of the window's.
    WindowSize size = window_size(rig->window);
    renderer_present(rig->renderer, size.width, size.height);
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
    values[MEASURE_UNIFORM_UPDATES] = (double)stats->uniform_updates;
    values[MEASURE_TEXTURE_BINDS] = (double)stats->texture_binds;
    values[MEASURE_PROGRAM_SWITCHES] = (double)stats->program_switches;
    values[MEASURE_BUFFER_SWITCHES] = (double)stats->buffer_switches;
    values[MEASURE_RANGE_BINDS] = (double)stats->range_binds;
}

// Once the device has finished that frame.
static void record_drawn(const Player *player, int frames_ago, Sample *sample) {
    uint64_t triangles = renderer_triangles_drawn(player->rig->renderer, frames_ago);
    sample->values[MEASURE_TRIANGLES_DRAWN] =
        triangles > 0 || sample->values[MEASURE_TRIANGLES] == 0 ? (double)triangles : NAN;
}

// One frame of a round.
typedef struct Played {
    int64_t number; // in the run, which chooses the seed
    double seconds; // of the camera's motion
    FrameStats stats;
    Sample sample; // with a timer, its GPU time arrives some frames later
} Played;

// Frames before the round's first take its last poses.
static Played frame_of_round(int round, int frames, int frame) {
    int pose = (frame % frames + frames) % frames;
    return (Played){.number = (int64_t)round * frames + (frame < 0 ? frame : pose),
                    .seconds = (double)ROUND_SECONDS * pose / frames};
}

static bool play_frame(Player *player, Played *played, Error *error) {
    const BenchRig *rig = player->rig;
    Regen regen = case_regen(player->workload, &player->subject);
    Generation generation = regen_at(regen, (uint64_t)played->number, played->seconds);
    Sample *sample = &played->sample;
    *sample = (Sample){.start_ms = clock_ms(), .values[MEASURE_GPU] = NAN};
    if (rig->timer) {
        bool trusted = renderer_device(rig->renderer)->timer_queries;
        timer_begin(rig->timer, trusted ? &sample->values[MEASURE_GPU] : NULL);
    }
    take_seed(player, first_seed(player) + generation.number, regen.kind == REGEN_FRAME);
    Step step = step_at(player, played->seconds, generation.age);
    bool drawn = submit(player, &step, &played->stats, error);
    // The frame's end would wait for the driver's thread anyway, and seem to wait for the device.
    double queued = clock_ms();
    wait_for_driver();
    played->stats.ms[STAGE_SUBMIT] += clock_ms() - queued;
    if (drawn && rig->window) {
        show_in_window(rig);
    }
    if (rig->timer) {
        timer_end(rig->timer);
    } else {
        renderer_finish(rig->renderer);
    }
    sample->values[MEASURE_FRAME] = clock_ms() - sample->start_ms;
    record(&played->stats, sample->values);
    return drawn;
}

static void time_floors(Player *player, int first, int end) {
    for (int i = first; player->rig->fill_floor && i < end; i++) {
        player->floors_ms[i] = fill_floor_time(player->rig->fill_floor);
    }
}

static bool play_one_by_one(Player *player, int round, int frames, Sample *samples, Error *error) {
    for (int frame = 0; frame < frames; frame++) {
        Played played = frame_of_round(round, frames, frame);
        bool drawn = play_frame(player, &played, error);
        if (player->rig->timer) {
            timer_drain(player->rig->timer);
        }
        if (!drawn) {
            return false;
        }
        if (samples) {
            record_drawn(player, 0, &played.sample);
            samples[frame] = played.sample;
            player->device.frames++;
            int floors = player->rig->floors_a_turn;
            // Spread among the frames, the floors meet the same ups and downs of the machine.
            time_floors(player, floors * frame / frames, floors * (frame + 1) / frames);
        }
    }
    return true;
}

// Into an empty pipeline, the first frames would seem to cost the device nothing. So these go
// ahead untimed, and each timed frame then waits for one other.
enum { AHEAD = FRAMES_IN_FLIGHT - 1 };

static void add_landed(Player *player, const Played *played, int frame, Sample *sum) {
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        sum->values[measure] += played->sample.values[measure];
    }
    // A frame brings the passes of an earlier one, which at first is another case's.
    if (played->stats.has_pass_ms && frame + AHEAD >= TIMED_FRAMES) {
        player->device.pass_frames++;
        for (int pass = 0; pass < GPU_PASS_COUNT; pass++) {
            player->device.pass_ms[pass] += played->stats.pass_ms[pass];
        }
    }
}

// The means are laid end to end, as if the turn had been one pass.
static void take_means(Sample *sums, int frames, int repeats, double start_ms) {
    for (int frame = 0; frame < frames; frame++) {
        for (int measure = 0; measure < MEASURE_COUNT; measure++) {
            sums[frame].values[measure] /= repeats;
        }
        sums[frame].start_ms = start_ms;
        start_ms += sums[frame].values[MEASURE_FRAME];
    }
}

static bool play_in_flight(Player *player, int round, int frames, Sample *samples, Error *error) {
    Played ring[FRAMES_IN_FLIGHT];
    memset(samples, 0, (size_t)frames * sizeof *samples);
    double start_ms = 0;
    bool drawn = true;
    int next = -AHEAD;
    int landed = 0;
    for (; drawn && (next < frames || next % frames ||
                     clock_ms() - start_ms < player->rig->shortest_turn_ms);
         next++) {
        start_ms = next == 0 ? clock_ms() : start_ms;
        Played *played = &ring[(next + FRAMES_IN_FLIGHT) % FRAMES_IN_FLIGHT];
        *played = frame_of_round(round, frames, next);
        drawn = play_frame(player, played, error);
        for (; landed <= next - AHEAD; landed++) {
            record_drawn(player, next - landed, &ring[landed % FRAMES_IN_FLIGHT].sample);
            add_landed(player, &ring[landed % FRAMES_IN_FLIGHT], landed, &samples[landed % frames]);
        }
    }
    timer_drain(player->rig->timer);
    if (!drawn) {
        return false;
    }
    for (; landed < next; landed++) {
        record_drawn(player, next - 1 - landed, &ring[landed % FRAMES_IN_FLIGHT].sample);
        add_landed(player, &ring[landed % FRAMES_IN_FLIGHT], landed, &samples[landed % frames]);
    }
    take_means(samples, frames, next / frames, start_ms);
    player->device.frames += (uint64_t)next;

    // Among the frames, each of these would have emptied the pipeline.
    time_floors(player, 0, player->rig->floors_a_turn);
    for (int i = 0; player->rig->fill_floor && i < player->rig->layers_a_turn; i++) {
        player->layers_ms[i] = fill_layer_time(player->rig->fill_floor);
    }
    return true;
}

bool player_round(Player *player, int round, int frames, Sample *samples, Error *error) {
    if (player->subject.trial && round > 0) {
        round = 0; // however many rounds a machine has time for, it builds the same cities
    }
    return (player->rig->timer && samples ? play_in_flight : play_one_by_one)(player, round, frames,
                                                                              samples, error);
}
