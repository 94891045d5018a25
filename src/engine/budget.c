#include "engine/budget.h"

#include "base/memory.h"
#include "engine/engine.h"
#include "stream/request.h"
#include "view/scene_batches.h"

static const size_t MOST_TILE_BYTES = 640 * MIB;

size_t fixed_bytes(const DrawSettings *settings) {
    const QualitySwitches *quality = &QUALITIES[settings->quality];
    size_t shadow_copies = !quality->shadows ? 0 : settings->traffic > 0 ? 2 : 1;
    // Colour and depth for each sample, or the G-buffer, and the far layer twice.
    int pixel = quality->multisampled ? 38 : quality->effects ? 34 : 24;
    pixel += settings->channels == CHANNELS_DISPLAY ? 0 : 20;
    double drawn = (pixel + 16) * settings->scale * settings->scale;
    // The finished picture in a pixel buffer and a copy, and the picture itself if it is enlarged.
    double finished = settings->scale < 1 ? 12 : 8;
    return (120 + shadow_copies * 30) * MIB +
           (size_t)((double)settings->width * settings->height * (drawn + finished));
}

static Building typical_building(const CityProfile *city) {
    uint8_t side = (uint8_t)city->usual_lot, floors = (uint8_t)city->usual_floors;
    return (Building){
        .lot = {.width = side, .depth = side, .floors = floors},
        .massing = {.block_count = side < 4 ? 1 : 2, .windows_x = 0x55, .windows_z = 0x55},
    };
}

static size_t typical_building_bytes(const CityProfile *city, const DrawSettings *settings) {
    const Strategy *strategy = &settings->strategy;
    Building building = typical_building(city);
    MeshOptions mesh = {.merge = strategy->merge,
                        .detail = strategy->detail == DETAIL_AUTO ? DETAIL_SHELL : strategy->detail,
                        .storey_limit = settings->cutaway + 1};
    // A building also has its place in the layout and in the frame's lists.
    return building_estimate(&(Member){&building, mesh}, strategy->batch, city) + 512;
}

Budget budget_for(const CityProfile *city, const DrawSettings *settings) {
    Budget budget = {
        .total = memory_budget(settings),
        .fixed = fixed_bytes(settings),
        .districts = city->layout_bytes + city->scene.parts * SCENE_BYTES_A_PART,
        .claimed = memory_claimed(),
        .typical_building = typical_building_bytes(city, settings),
    };
    size_t left = budget.total - min_size(budget.fixed + budget.districts, budget.total);
    budget.tiles = city->scene.parts ? 0 : min_size(left / 4, MOST_TILE_BYTES);
    budget.meshes = left - budget.tiles;
    return budget;
}

size_t engine_estimate_bytes(const CityProfile *city, const DrawSettings *settings) {
    enum { CELLS_IN_SHELL_RANGE = 40000, MOST_GROUND_TILES = 64 };
    double cells = (double)city->width * city->depth;
    double meshed_cells =
        settings->strategy.detail == DETAIL_AUTO ? min_real(cells, CELLS_IN_SHELL_RANGE) : cells;
    double meshes =
        city->buildings_a_cell * meshed_cells * (double)typical_building_bytes(city, settings);
    double tiles = city->buildings_a_cell * cells * (sizeof(Building) + sizeof(PlacedLot));
    int ground_tiles =
        min_int(tiles_across(city->width) * tiles_across(city->depth), MOST_GROUND_TILES);
    size_t scene = city->scene.parts * SCENE_BYTES_A_PART +
                   scene_estimate(&city->scene, settings->strategy.batch);
    return fixed_bytes(settings) + city->layout_bytes + min_size((size_t)tiles, MOST_TILE_BYTES) +
           (size_t)meshes + (size_t)ground_tiles * GROUND_BYTES + scene;
}

static const char *way_out(const Budget *budget, const Strategy *strategy) {
    if (strategy->of_model) {
        return strategy->batch == BATCH_INSTANCED || budget->claimed >= budget->meshes
                   ? "a smaller model or --size, a lower --resolution"
                   : "--batch instanced, --detail auto";
    }
    if (budget->meshes == 0) {
        return budget->districts > budget->fixed ? "a smaller --district" : "a lower --resolution";
    }
    if (budget->claimed > budget->meshes / 2) {
        return "a lower --resolution, a smaller city file";
    }
    return strategy->cull == CULL_NONE       ? "--detail auto, --cull occlusion, a smaller --size"
           : strategy->detail != DETAIL_AUTO ? "--detail auto, a smaller --size"
           : strategy->merge != MERGE_FULL   ? "--merge full, --batch building"
                                             : "a smaller --size, a lower --resolution";
}

bool budget_refuse(const Budget *budget, const DrawSettings *settings, size_t needed,
                   const char *qualifier, Error *error) {
    bool at_ceiling = budget->total >= memory_ceiling();
    error_set(error, STATUS_FAILED, "this view needs %s %s of memory and %s %s; try %s%s",
              qualifier, memory_text(needed).text,
              at_ceiling ? "there is room for" : "the budget is", memory_text(budget->total).text,
              way_out(budget, &settings->strategy), at_ceiling ? "" : " or a larger --max-memory");
    return blame_memory(error);
}
