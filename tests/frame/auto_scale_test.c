// The controller against made-up devices.
#include "base/hash.h"
#include "base/numbers.h"
#include "frame/auto_scale.h"

#include <criterion/criterion.h>
#include <math.h>

typedef struct MadeUpDevice {
    double fixed_ms, pixel_ms; // the second at the full resolution
    double vsync_ms;           // 0 for none
    double noise;              // a share of the time, either way
    int hitch_every;           // frames; 0 for never
    double quality_ms;         // more, at the higher quality
} MadeUpDevice;

typedef struct Flight {
    AutoScale control;
    double scale;
    uint64_t frame;
    int changes; // these two over the last stretch
    double fps;
} Flight;

static void fly(Flight *flight, MadeUpDevice device, double seconds, bool still) {
    int frames = flight->changes = 0;
    double elapsed = 0;
    for (; elapsed < seconds; frames++, flight->frame++) {
        double ms = device.fixed_ms + device.pixel_ms * flight->scale * flight->scale;
        ms += auto_scale_lowers_quality(&flight->control) ? 0 : device.quality_ms;
        ms *= 1 + device.noise * pick(mix(7, flight->frame), -100, 100) / 100;
        ms += device.hitch_every && flight->frame % (uint64_t)device.hitch_every == 0 ? 400 : 0;
        ms = device.vsync_ms > 0 ? ceil(ms / device.vsync_ms) * device.vsync_ms : ms;
        elapsed += ms / 1000;
        double scale = auto_scale_next(&flight->control, ms / 1000, still);
        cr_assert(scale >= 0.25 && scale <= 1);
        flight->changes += scale != flight->scale;
        flight->scale = scale;
    }
    flight->fps = frames / elapsed;
}

static const double HZ_60 = 1000 / 60.0;

Test(auto_scale, a_device_that_is_fast_enough_keeps_every_pixel_through_hitches) {
    const MadeUpDevice devices[] = {{2, 3, 0, 0.3, 40, 0},
                                    {5, 24, 0, 0.1, 25, 0},
                                    {5, 24, HZ_60, 0.1, 25, 0},
                                    {1, 1, 2 * HZ_60, 0, 0, 0}};
    for (size_t i = 0; i < sizeof devices / sizeof devices[0]; i++) {
        Flight flight = {.scale = 1};
        fly(&flight, devices[i], 120, false);
        cr_assert_eq(flight.changes, 0, "device %zu", i);
    }
}

Test(auto_scale, slow_devices_reach_30_frames_a_second_soon_and_then_stay_put) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        uint64_t bits = mix(1, seed);
        MadeUpDevice device = {pick(bits, 0, 14), pick(bits >> 21, 40, 220), seed % 2 ? HZ_60 : 0,
                               .noise = 0.1};
        Flight flight = {.scale = 1};
        fly(&flight, device, 4, false);
        fly(&flight, device, 120, false);
        cr_assert_gt(flight.fps, 27.5, "seed %d: %g", (int)seed, flight.fps);
        cr_assert_leq(flight.changes, 2, "seed %d", (int)seed);
        double best = sqrt((1000 / 30.0 - device.fixed_ms) / device.pixel_ms);
        cr_assert_gt(flight.scale, 0.7 * best, "seed %d gives up too much", (int)seed);
    }
}

Test(auto_scale, a_resting_picture_sharpens_and_moving_on_is_fast_at_once) {
    MadeUpDevice device = {5, 100, .noise = 0.05};
    Flight flight = {.scale = 1};
    fly(&flight, device, 5, false);
    double moving = flight.scale;
    fly(&flight, device, 0.1, true);
    cr_assert(moving < 0.6 && flight.scale == moving, "a pause between two key presses");
    fly(&flight, device, 0.3, true);
    cr_assert_eq(flight.scale, 1);
    fly(&flight, device, 30, true);
    cr_assert_eq(flight.changes, 0);
    fly(&flight, device, 0.001, false);
    cr_assert_eq(flight.scale, moving);
}

Test(auto_scale, the_pixels_come_back_when_the_load_goes) {
    for (int vsync = 0; vsync < 2; vsync++) {
        Flight flight = {.scale = 1};
        fly(&flight, (MadeUpDevice){4, 200, .vsync_ms = vsync * HZ_60}, 10, false);
        cr_assert_lt(flight.scale, 0.4);
        fly(&flight, (MadeUpDevice){2, 10, .vsync_ms = vsync * HZ_60}, 15, false);
        cr_assert_eq(flight.scale, 1);
    }
}

Test(auto_scale, a_load_that_comes_and_goes_is_followed_less_and_less) {
    Flight flight = {.scale = 1};
    int changes = 0;
    for (int lap = 0; lap < 40; lap++) {
        fly(&flight, (MadeUpDevice){4, .pixel_ms = lap % 2 ? 20 : 90}, 3, false);
        changes += lap >= 6 ? flight.changes : 0;
    }
    cr_assert_eq(changes, 0);
}

Test(auto_scale, the_picture_stays_sharp_where_fewer_pixels_do_not_help) {
    MadeUpDevice bound_by_draws = {90, 4, .noise = 0.05};
    Flight flight = {.scale = 1};
    fly(&flight, bound_by_draws, 5, false);
    fly(&flight, bound_by_draws, 120, false);
    cr_assert(flight.scale == 1 && flight.changes == 0);
    fly(&flight, (MadeUpDevice){5, .pixel_ms = 50}, 5, false);
    cr_assert_lt(flight.scale, 0.8);
}

Test(auto_scale, quality_goes_before_pixels_and_comes_back_at_rest_or_with_time_to_spare) {
    for (int vsync = 0; vsync < 2; vsync++) {
        MadeUpDevice device = {4, 20, vsync * HZ_60, .quality_ms = 150};
        Flight flight = {.control.has_quality_step = true, .scale = 1};
        fly(&flight, device, 20, false);
        cr_assert(auto_scale_lowers_quality(&flight.control) && flight.changes == 0);
        fly(&flight, device, 0.5, true);
        cr_assert_not(auto_scale_lowers_quality(&flight.control));
        device.pixel_ms = 60;
        fly(&flight, device, 5, false);
        cr_assert(auto_scale_lowers_quality(&flight.control) && flight.scale < 0.8);
        fly(&flight, (MadeUpDevice){2, 5, vsync * HZ_60, .quality_ms = 5}, 15, false);
        cr_assert(!auto_scale_lowers_quality(&flight.control) && flight.scale == 1);
    }
}

Test(auto_scale, a_fixed_scale_leaves_only_the_quality_to_give) {
    Flight flight = {.control = {.has_quality_step = true, .keeps_pixels = true}, .scale = 1};
    fly(&flight, (MadeUpDevice){4, 90, .quality_ms = 150}, 20, false);
    cr_assert(auto_scale_lowers_quality(&flight.control) && flight.changes == 0);
}
