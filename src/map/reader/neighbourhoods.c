#include "map/reader/stages.h"

#include "base/numbers.h"
#include "map/form.h"

#include <math.h>

enum { BLOCKS = 4, BLOCK_MM = TILE_MM / BLOCKS, TELLING_AREA = 50 }; // blocks of 96 m

// Of the footprints whose centres are in a square.
typedef struct BlockSums {
    float area, count;
    float large_area, large_count; // without the sheds
    float known, log_heights;      // large ones whose heights are tagged
    float old, modern;             // those that are dated
} BlockSums;

typedef struct BlockSurvey {
    const Map *map;
    uint32_t *slots; // for each tile, 1 + its first block; 0 where nothing stands
    ARRAY(BlockSums) blocks;
} BlockSurvey;

static BlockSums *block_at(const BlockSurvey *survey, int x, int z) {
    const Map *map = survey->map;
    if (x < 0 || z < 0 || x >= map->tiles_x * BLOCKS || z >= map->tiles_z * BLOCKS) {
        return NULL;
    }
    uint32_t slot = survey->slots[z / BLOCKS * map->tiles_x + x / BLOCKS];
    return slot ? &survey->blocks.items[slot - 1] + z % BLOCKS * BLOCKS + x % BLOCKS : NULL;
}

static bool add_footprint(BlockSurvey *survey, const MapBuilding *building) {
    MapPoint at = building->centre;
    uint32_t *slot = &survey->slots[at.z / TILE_MM * survey->map->tiles_x + at.x / TILE_MM];
    if (!*slot) {
        *slot = (uint32_t)survey->blocks.count + 1;
        for (int i = 0; i < BLOCKS * BLOCKS; i++) {
            if (!array_push(&survey->blocks, (BlockSums){0})) {
                return false;
            }
        }
    }
    BlockSums *block = block_at(survey, at.x / BLOCK_MM, at.z / BLOCK_MM);
    const BuildingTraits *traits = &building->traits;
    block->area += building->area;
    block->count++;
    block->old += traits->year > 0 && traits->year < FIRST_MODERN_YEAR ? 1 : 0;
    block->modern += traits->year >= FIRST_MODERN_YEAR ? 1 : 0;
    if (building->area >= TELLING_AREA && traits->use < USE_SHED) {
        block->large_area += building->area;
        block->large_count++;
        if (height_known(traits) && traits->use != USE_WORSHIP) {
            block->known++;
            block->log_heights +=
                logf(traits->height > 0 ? traits->height : traits->levels * CELL_METRES);
        }
    }
    return true;
}

// Returns how many of the blocks within `radius` are built on.
static int sum_around(const BlockSurvey *survey, MapPoint at, int radius, BlockSums *sums) {
    int built = 0;
    *sums = (BlockSums){0};
    for (int z = -radius; z <= radius; z++) {
        for (int x = -radius; x <= radius; x++) {
            const BlockSums *block = block_at(survey, at.x / BLOCK_MM + x, at.z / BLOCK_MM + z);
            if (block && block->count > 0) {
                built++;
                *sums = (BlockSums){sums->area + block->area,
                                    sums->count + block->count,
                                    sums->large_area + block->large_area,
                                    sums->large_count + block->large_count,
                                    sums->known + block->known,
                                    sums->log_heights + block->log_heights,
                                    sums->old + block->old,
                                    sums->modern + block->modern};
            }
        }
    }
    return built;
}

// Returns how thickly the place is built, in area, in number and in height.
static double describe(const BlockSurvey *survey, MapBuilding *building) {
    BlockSums near;
    int built = sum_around(survey, building->centre, 1, &near);
    // Water and the map's edge do not thin a town, but one block alone is no town.
    double ground = max_int(built, 4) * pow((double)BLOCK_MM / MM, 2);
    building->density = (uint8_t)min_real(100 * near.area / ground, 100);
    building->usual_area = near.large_count > 0 ? near.large_area / near.large_count : 0;
    // Mappers measure the tall ones first, so a few heights among many say little.
    bool telling = near.known >= 2 && near.known * 10 >= near.large_count;
    building->usual_height = telling ? expf(near.log_heights / near.known) : 0;
    building->new_quarter =
        near.modern >= 3 && near.modern > 2 * near.old && near.modern * 10 >= near.large_count;
    return sqrt((double)near.area * near.count * max_real(building->usual_height, 12));
}

bool survey_neighbourhoods(Map *map) {
    BlockSurvey survey = {
        map, calloc((size_t)map->tiles_x * (size_t)map->tiles_z, sizeof(uint32_t)), {0}};
    WorldRegion region = region_at(map->frame.centre);
    bool added = survey.slots != NULL;
    for (size_t i = 0; added && i < map->buildings.count; i++) {
        MapBuilding *building = &map->buildings.items[i];
        building->region = (uint8_t)region;
        added = building->part || building->hidden || add_footprint(&survey, building);
    }
    double most = -1;
    for (size_t i = 0; added && i < map->buildings.count; i++) {
        MapBuilding *building = &map->buildings.items[i];
        PointXZ at = in_metres(building->centre), middle = map->projection.offset;
        // Where all is equally dense, the middle is best.
        double off = fabs(at.x - middle.x) / middle.x + fabs(at.z - middle.z) / middle.z;
        double weight = describe(&survey, building) * (1 - 0.2 * off);
        if (weight > most) {
            most = weight;
            map->densest = at;
        }
    }
    free(survey.slots);
    array_free(&survey.blocks);
    return added;
}
