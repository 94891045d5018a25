#include "engine/budget.h"

#include "engine/engine.h"
#include "stream/order.h"
#include "view/extents.h"

static const size_t MEGABYTE = 1 << 20;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t fixed_bytes(const DrawSettings *settings) {
    bool high = settings->quality == QUALITY_HIGH;
    // Colour and depth for each sample, the far layer twice, and a copy of the picture.
    size_t per_pixel = (high ? 36 : 16) + 16 + 3;
    return (high ? 150 : 120) * MEGABYTE +
           (size_t)settings->width * (size_t)settings->height * per_pixel;
}

static Building typical_building(const CityOptions *options) {
    uint8_t side = (uint8_t)((options->lot.min + options->lot.max + 1) / 2);
    uint8_t floors = (uint8_t)((options->floors.min + options->floors.max + 1) / 2);
    return (Building){
        .lot = {.width = side, .depth = side, .floors = floors},
        .massing = {.blocks = {{0, 0, side, side, floors}},
                    .block_count = 1,
                    .windows_x = 0x55,
                    .windows_z = 0x55},
    };
}

static size_t typical_building_bytes(const CityOptions *options, const DrawSettings *settings) {
    const Strategy *strategy = &settings->strategy;
    Building building = typical_building(options);
    MeshOptions mesh = {.merge = strategy->merge,
                        .detail = strategy->detail == DETAIL_AUTO ? DETAIL_SHELL : strategy->detail,
                        .storey_limit = settings->cutaway + 1};
    // A building also has its place in the layout and in the frame's lists.
    return building_estimate(&building, &mesh, strategy->batch) + 512;
}

Budget budget_for(const CityOptions *options, const DrawSettings *settings) {
    Budget budget = {
        .total = memory_budget(settings),
        .fixed = fixed_bytes(settings),
        .typical_building = typical_building_bytes(options, settings),
    };
    size_t left = budget.total - smaller(budget.fixed, budget.total);
    budget.city = smaller(left / 4, 640 * MEGABYTE);
    budget.meshes = left - budget.city;
    return budget;
}

size_t engine_estimate_bytes(const CityOptions *options, const DrawSettings *settings) {
    // First fit covers about three quarters of a map with lots and their roads.
    double plot = typical_building(options).lot.width + options->road;
    double buildings = options->empty ? 0 : 0.75 * options->width * options->depth / (plot * plot);
    if (settings->strategy.detail != DETAIL_AUTO) {
        return fixed_bytes(settings) +
               (size_t)(buildings * (double)typical_building_bytes(options, settings));
    }
    double with_meshes = min_real(buildings, 40000 / (plot * plot));
    return fixed_bytes(settings) + smaller((size_t)(buildings * 80), 640 * MEGABYTE) +
           (size_t)(with_meshes * (double)typical_building_bytes(options, settings));
}

bool budget_refuse(const Budget *budget, const DrawSettings *settings, size_t needed,
                   const char *qualifier, Error *error) {
    const Strategy *strategy = &settings->strategy;
    const char *way_out =
        budget->meshes == 0               ? "a lower --resolution"
        : strategy->cull == CULL_NONE     ? "--detail auto, --cull occlusion, a smaller --size"
        : strategy->detail != DETAIL_AUTO ? "--detail auto, a smaller --size"
                                          : "--merge full, --batch building, smaller buildings";
    bool huge = needed >= 10240 * MEGABYTE;
    error_set(error, STATUS_FAILED,
              "this view needs %s %zu %s of memory and the budget is %zu MB; try %s or a larger "
              "--max-memory",
              qualifier, needed / (huge ? 1024 * MEGABYTE : MEGABYTE) + 1, huge ? "GB" : "MB",
              budget->total / MEGABYTE, way_out);
    return blame_memory(error);
}
