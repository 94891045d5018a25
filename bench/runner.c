#include "bench/runner.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "bench/cost_fit.h"
#include "bench/heats.h"
#include "bench/pictures.h"
#include "engine/budget.h"
#include "map/map_city.h"

#include <string.h>

enum { DRAWS_PICTURE_WIDTH = 640, MANY_CASES = 16 };

typedef struct Runner {
    const RunDesc *desc;
    Results *results;
    BenchRig rig;
    Player *players; // one for each case
    Heat heat;
    Times floors_ms, layers_ms;
    bool counted; // the city's census is taken
} Runner;

// Each case may use the whole budget. Where they cannot all stay loaded, they take turns. Counting
// their meshes is not enough: each has scratch of its own, and the driver keeps what it compiled
// for them. Nor is resident memory, which leaves out a GPU's.
static void make_room(Runner *runner, const Player *next) {
    CityOptions options = case_city(next->workload, &next->subject);
    CityProfile city =
        next->subject.trial ? generated_profile(&options) : *city_profile(next->workload->city);
    DrawSettings settings = case_settings(next->workload, &next->subject);
    Budget budget = budget_for(&city, &settings);
    size_t own = next->held_bytes ? next->held_bytes
                                  : engine_estimate_bytes(&city, &settings) - budget.fixed;
    size_t counted = budget.fixed + budget.claimed + own, coming = next->engine ? 0 : own;
    for (size_t i = 0; i < runner->results->cases.count; i++) {
        Player *other = &runner->players[i];
        if (other == next || !other->engine) {
            continue;
        }
        if (counted + other->held_bytes <= budget.total &&
            resident_bytes() + coming <= budget.total) {
            counted += other->held_bytes;
        } else {
            player_unload(other);
            memory_give_back();
        }
    }
}

static bool time_first_frame(Player *player, CaseResult *result, Error *error) {
    double start = clock_ms();
    bool drawn = player_load(player, error) && player_still(player, 0, NULL, error);
    result->first_frame_ms = clock_ms() - start;
    return drawn;
}

static bool take_pictures(const Results *results, Player *player, CaseResult *result,
                          Error *error) {
    result->pictures = claimed_alloc(CHECK_POSES * picture_bytes(results));
    if (!result->pictures) {
        return fail_memory(error);
    }
    for (int pose = 0; pose < CHECK_POSES; pose++) {
        uint8_t *rgb = result->pictures + (size_t)pose * picture_bytes(results);
        if (!player_still(player, (double)ROUND_SECONDS * pose / CHECK_POSES, rgb, error)) {
            return false;
        }
    }
    pictures_share(results, result);
    return true;
}

static bool picture_draws(const Results *results, Player *player, CaseResult *result,
                          Error *error) {
    const DrawSettings *settings = &results->workload.settings;
    uint8_t *rgb = malloc(picture_bytes(results));
    bool taken = rgb ? player_show_draws(player, rgb, error) : fail_memory(error);
    if (taken) {
        RgbImage picture = {rgb, settings->width, settings->height};
        result->draws_picture = picture_reduced(picture, DRAWS_PICTURE_WIDTH);
        taken = result->draws_picture.rgb || fail_memory(error);
    }
    free(rgb);
    return taken;
}

// Not before a case has drawn: work that cannot fit is refused without laying out the whole map.
static bool take_census(Runner *runner, Error *error) {
    Results *results = runner->results;
    if (!runner->counted) {
        double start = clock_ms();
        runner->counted =
            city_census(results->workload.city, runner->rig.pool, &results->census, error);
        results->census_ms = clock_ms() - start;
    }
    return runner->counted;
}

static bool get_ready(Runner *runner, Player *player, CaseResult *result, Error *error) {
    const Workload *workload = player->workload;
    make_room(runner, player);
    if (!result->pictures) {
        return time_first_frame(player, result, error) && take_census(runner, error) &&
               take_pictures(runner->results, player, result, error) &&
               (!runner->desc->shows_draws || fixed_suite(runner->results) != SUITE_NONE ||
                picture_draws(runner->results, player, result, error)) &&
               player_round(player, -1, workload->warmup, NULL, error);
    }
    // One that had to make room replays a round, to be as warm as those that stayed.
    return player->engine ||
           (player_load(player, error) && player_round(player, -1, workload->frames, NULL, error));
}

static bool add_times(Times *times, const double *ms, size_t count) {
    if (!array_reserve(times, count)) {
        return false;
    }
    memcpy(times->items + times->count, ms, count * sizeof *ms);
    times->count += count;
    return true;
}

// A software renderer's floor has no wait for a device in it, so it is the layer's time already.
static bool keep_floors(Runner *runner, const Player *player) {
    size_t floors = (size_t)runner->rig.floors_a_turn;
    size_t layers = (size_t)runner->rig.layers_a_turn;
    return add_times(&runner->floors_ms, player->floors_ms, floors) &&
           (runner->rig.timer ? add_times(&runner->layers_ms, player->layers_ms, layers)
                              : add_times(&runner->layers_ms, player->floors_ms, floors));
}

static double median_from(Times *times, size_t first) {
    return median_of(times->items + first, times->count - first);
}

static bool play_turn(Runner *runner, size_t index, int round, Error *error) {
    Player *player = &runner->players[index];
    CaseResult *result = &runner->results->cases.items[index];
    int frames = player->workload->frames;
    double start = clock_ms();
    if (!array_reserve(&result->samples, (size_t)frames)) {
        return fail_memory(error);
    }
    if (!get_ready(runner, player, result, error) ||
        !player_round(player, round, frames, result->samples.items + result->samples.count,
                      error)) {
        return false;
    }
    result->samples.count += (size_t)frames;
    result->spent_ms += round < player->workload->rounds ? clock_ms() - start : 0;
    result->device = player->device;
    return keep_floors(runner, player) || fail_memory(error);
}

static double elapsed_ms(const Runner *runner) {
    return clock_ms() - runner->results->start_ms;
}

static bool play_turns(Runner *runner, int round, Error *error) {
    const RunDesc *desc = runner->desc;
    size_t count = runner->heat.end - runner->heat.first;
    for (size_t turn = 0; turn < count; turn++) {
        // There and back, so that a steady drift cancels.
        size_t index = runner->heat.first + (round % 2 ? count - 1 - turn : turn);
        CaseResult *result = &runner->results->cases.items[index];
        if (result->refusal.status != STATUS_OK) {
            continue;
        }
        if (desc->progress) {
            double rounds_done = round + (double)turn / (double)count;
            desc->progress(
                desc->context, &result->subject,
                heat_progress(runner->results, runner->heat, rounds_done, elapsed_ms(runner)));
        }
        if (!play_turn(runner, index, round, error)) {
            if (!error->out_of_memory) {
                return false;
            }
            result->refusal = *error;
            player_unload(&runner->players[index]);
        }
    }
    return true;
}

static bool play_round(Runner *runner, int round, Error *error) {
    size_t floors = runner->floors_ms.count;
    size_t layers = runner->layers_ms.count;
    bool played = play_turns(runner, round, error);
    if (runner->layers_ms.count > layers) {
        Round figures = {median_from(&runner->floors_ms, floors),
                         median_from(&runner->layers_ms, layers), resident_mb()};
        if (!array_push(&runner->results->rounds, figures)) {
            return fail_memory(error);
        }
    }
    return played;
}

static bool play_heat(Runner *runner, Error *error) {
    Results *results = runner->results;
    Heat heat = runner->heat;
    heat_leave_out_slow(results, heat);
    size_t first_round = results->rounds.count;
    bool played = true;
    bool going = true; // some case is
    for (int round = 0; played && going && heat_has_round(results, heat, round, elapsed_ms(runner));
         round++) {
        played = play_round(runner, round, error);
        going = results->rounds.count > first_round + (size_t)round;
    }
    for (size_t i = heat.first; i < heat.end; i++) {
        results->cases.items[i].first_round = first_round;
        player_unload(&runner->players[i]);
    }
    memory_give_back();
    return played;
}

static bool enter_cases(Runner *runner, Error *error) {
    const CaseList *cases = runner->desc->cases;
    Results *results = runner->results;
    runner->players = calloc(cases->count, sizeof *runner->players);
    if (!runner->players || !array_reserve(&results->cases, cases->count)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < cases->count; i++) {
        Case subject = cases->items[i];
        CaseResult result = {.subject = subject};
        const char *refusal = renderer_refusal(runner->rig.renderer, subject.strategy.batch);
        if (strategy_check(&subject.strategy, &result.refusal) && refusal) {
            error_set(&result.refusal, STATUS_FAILED, "%s", refusal);
        }
        results->cases.items[results->cases.count++] = result;
        runner->players[i] = (Player){&runner->rig, &results->workload, .subject = subject};
    }
    return true;
}

static bool open_runner(Runner *runner, Error *error) {
    const DrawSettings *settings = &runner->results->workload.settings;
    if (!renderer_device(runner->rig.renderer)->software) {
        runner->rig.timer = frame_timer_create(error);
        if (!runner->rig.timer) {
            return false;
        }
    }
    // A round's floor is the median over all of its turns, so with many each needs fewer. And a
    // machine's slow seconds fall more evenly on many short turns than on a few long ones.
    size_t count = runner->desc->cases->count;
    runner->rig.floors_a_turn = MOST_FLOORS_A_TURN / (count > 3 ? 2 : 1);
    runner->rig.layers_a_turn = count > MANY_CASES ? 1 : MOST_LAYERS_A_TURN;
    runner->rig.shortest_turn_ms = count > MANY_CASES ? 40 : 100;
    runner->rig.fill_floor = fill_floor_create(settings->width, settings->height, error);
    return runner->rig.fill_floor && enter_cases(runner, error);
}

static void close_runner(Runner *runner) {
    free(runner->players);
    fill_floor_destroy(runner->rig.fill_floor);
    timer_destroy(runner->rig.timer);
    array_free(&runner->floors_ms);
    array_free(&runner->layers_ms);
}

// False when nothing ran, unless the device is the only reason: that is a finding to report.
static bool settle_cases(Results *results, Error *error) {
    bool any_ran = false;
    bool stopped = false;
    for (size_t i = 0; i < results->cases.count; i++) {
        CaseResult *result = &results->cases.items[i];
        bool unreached = result->refusal.status == STATUS_OK && !case_ran(result);
        if (unreached) {
            error_set(&result->refusal, STATUS_FAILED, "interrupted before its first round ended");
        }
        if (!stopped && (unreached || result->refusal.out_of_memory)) {
            stopped = true;
            *error = result->refusal;
        }
        any_ran |= case_ran(result);
    }
    return any_ran || !stopped;
}

static bool conclude(Runner *runner, Error *error) {
    Results *results = runner->results;
    if (!settle_cases(results, error) || !take_census(runner, error)) {
        return false;
    }
    bool timed = runner->layers_ms.count > 0;
    FillFloor *layer = runner->rig.fill_floor;
    results->fill_floor_ms = timed ? median_from(&runner->floors_ms, 0) : fill_floor_time(layer);
    results->fill_layer_ms = timed ? median_from(&runner->layers_ms, 0) : fill_layer_time(layer);
    results->peak_rss_mb = peak_rss_mb();
    pictures_check(results);
    return results_summarise(results, error) && costs_fit(results, error);
}

bool bench_run(const RunDesc *desc, Results *results, Error *error) {
    const DeviceInfo *device = renderer_device(desc->renderer);
    *results = (Results){.workload = desc->workload,
                         .start_ms = clock_ms(),
                         .software = device->software,
                         .persistent_mapping = device->persistent_mapping};
    Workload *workload = &results->workload;
    workload->settings.quality = renderer_quality(desc->renderer, workload->settings.quality);
    workload->settings.forward |= cases_need_forward(desc->cases);
    workload->windowed = desc->window != NULL;
    results->provenance = (Provenance){
        .arguments = desc->arguments,
        .system = system_describe(device->renderer, device->version, pool_threads(desc->pool)),
        .workload = workload_digest(workload, desc->cases),
        .credit = city_credit(workload->city),
        .model = city_scene(workload->city) ? scene_census(city_scene(workload->city)->set)
                                            : (SceneCensus){0},
    };

    Runner runner = {desc, results, .rig = {desc->renderer, desc->pool, .window = desc->window},
                     .counted = desc->skips_census};
    bool played = open_runner(&runner, error);
    while (played && runner.heat.end < results->cases.count) {
        runner.heat = heat_after(results, runner.heat, elapsed_ms(&runner));
        played = play_heat(&runner, error);
    }
    results->interrupted = !played && runner.counted && interrupted();
    bool done = (played || interrupted()) && runner.players && conclude(&runner, error);
    close_runner(&runner);
    return done;
}
