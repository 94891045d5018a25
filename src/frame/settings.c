#include "frame/settings.h"

#include "base/memory.h"
#include "base/numbers.h"

const QualitySwitches QUALITIES[QUALITY_COUNT] = {
    [QUALITY_MEDIUM] = {.shadows = true, .fine_shading = true, .effects = true},
    [QUALITY_HIGH] = {.shadows = true, .fine_shading = true, .effects = true, .multisampled = true},
};

const char *const QUALITY_NAMES[QUALITY_COUNT] = {"low", "medium", "high", "auto"};
const char *const SHADE_NAMES[SHADE_COUNT] = {"lit", "mask", "batch", "wire"};
const char *const ANIMATE_NAMES[ANIMATE_COUNT] = {"none", "rise", "drop"};
const char *const EASE_NAMES[EASE_COUNT] = {"smooth", "linear", "bounce"};

DrawSettings draw_settings_default(void) {
    return (DrawSettings){
        .strategy = {.merge = MERGE_FULL,
                     .batch = BATCH_BUILDING,
                     .detail = DETAIL_AUTO,
                     .cull = CULL_OCCLUSION},
        .width = 1280,
        .height = 720,
        .scale = 1,
        .quality = QUALITY_AUTO,
        .haze = 1,
        .hour = 15.5,
        .cutaway = NO_CUTAWAY,
    };
}

int scaled_pixels(const DrawSettings *settings, int pixels) {
    return max_int((int)(pixels * settings->scale + 0.5), 1);
}

size_t memory_budget(const DrawSettings *settings) {
    return settings->max_memory ? min_size(settings->max_memory, memory_ceiling()) : memory_share();
}
