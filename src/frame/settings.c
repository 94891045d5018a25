#include "frame/settings.h"

#include <sys/resource.h>
#include <unistd.h>

const char *const QUALITY_NAMES[QUALITY_COUNT] = {"low", "high", "auto"};
const char *const SHADE_NAMES[SHADE_COUNT] = {"lit", "mask", "batch", "wire"};
const char *const ANIMATE_NAMES[ANIMATE_COUNT] = {"none", "rise", "drop"};
const char *const EASE_NAMES[EASE_COUNT] = {"smooth", "linear", "bounce"};

DrawSettings draw_settings_default(void) {
    return (DrawSettings){
        .strategy = {MERGE_FULL, BATCH_BUILDING, DETAIL_AUTO, CULL_OCCLUSION},
        .width = 1280,
        .height = 720,
        .quality = QUALITY_AUTO,
        .hour = 15.5,
        .cutaway = NO_CUTAWAY,
    };
}

size_t memory_budget(const DrawSettings *settings) {
    if (settings->max_memory) {
        return settings->max_memory;
    }
    size_t budget = (size_t)sysconf(_SC_PHYS_PAGES) / 2 * (size_t)sysconf(_SC_PAGESIZE);
    // The driver and the threads' heaps reserve addresses that they never use.
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur / 2 < budget) {
        return addresses.rlim_cur / 2;
    }
    return budget;
}
