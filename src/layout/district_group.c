#include "layout/district_group.h"

#include "base/clock.h"
#include "base/numbers.h"

#include <string.h>

// Lots are sorted into buckets, one for each part of a district within a tile. Along an axis,
// district + tile rises at every boundary of either, so it numbers the parts.
typedef struct GroupAxis {
    int first, last; // districts
    int first_part, parts;
} GroupAxis;

struct DistrictGroup {
    CacheItem item;
    GroupAxis x, z;
    const PlacedLot *lots;
    uint32_t starts[]; // of each bucket, and the end of the last
};

static GroupAxis group_axis(DistrictGrid grid, int tile, int city_cells) {
    int first = (tile * TILE_CELLS + grid.pitch - 1) / grid.pitch;
    int last = (min_int((tile + 1) * TILE_CELLS, city_cells) - 1) / grid.pitch;
    int last_tile = (min_int(last * grid.pitch + grid.side, city_cells) - 1) / TILE_CELLS;
    return (GroupAxis){first, last, first + tile, last + last_tile - first - tile + 1};
}

static size_t bucket_of(const DistrictGroup *group, int i, int j, int tile_x, int tile_z) {
    return (size_t)(j + tile_z - group->z.first_part) * (size_t)group->x.parts +
           (size_t)(i + tile_x - group->x.first_part);
}

// Divides by multiplying with 2^40 / pitch, rounded up, which is exact for every city cell.
static size_t lot_bucket(const DistrictGroup *group, Lot lot, uint64_t per_pitch) {
    int i = (int)((uint64_t)lot.x * per_pitch >> 40), j = (int)((uint64_t)lot.z * per_pitch >> 40);
    return bucket_of(group, i, j, lot.x / TILE_CELLS, lot.z / TILE_CELLS);
}

// A counting sort, which keeps the placement order.
static DistrictGroup *sort_into_group(const LotList *lots, GroupAxis x, GroupAxis z, int pitch) {
    size_t buckets = (size_t)x.parts * (size_t)z.parts;
    size_t starts_bytes = (buckets + 2) * sizeof(uint32_t);
    size_t bytes = sizeof(DistrictGroup) + starts_bytes + lots->count * sizeof(PlacedLot);
    DistrictGroup *group = malloc(bytes);
    if (!group) {
        return NULL;
    }
    PlacedLot *sorted = (PlacedLot *)&group->starts[buckets + 2];
    *group = (DistrictGroup){.item.bytes = bytes, .x = x, .z = z, .lots = sorted};
    memset(group->starts, 0, starts_bytes);
    uint64_t per_pitch = (UINT64_C(1) << 40) / (uint64_t)pitch + 1;
    for (size_t n = 0; n < lots->count; n++) {
        group->starts[lot_bucket(group, lots->items[n].lot, per_pitch) + 2]++;
    }
    for (size_t bucket = 2; bucket < buckets + 2; bucket++) {
        group->starts[bucket] += group->starts[bucket - 1];
    }
    for (size_t n = 0; n < lots->count; n++) {
        size_t bucket = lot_bucket(group, lots->items[n].lot, per_pitch);
        sorted[group->starts[bucket + 1]++] = lots->items[n];
    }
    return group;
}

static CacheItem *make_group(void *context) {
    enum { USUAL_LOTS = 256 };
    const GroupRequest *request = context;
    CitySource *source = request->source;
    double start_ms = clock_ms();
    DistrictGrid grid = district_grid(&source->options);
    GroupAxis x = group_axis(grid, request->tile_x, source->options.width);
    GroupAxis z = group_axis(grid, request->tile_z, source->options.depth);
    LotList lots = {0};
    bool placed = array_reserve(&lots, USUAL_LOTS);
    for (int j = z.first; j <= z.last; j++) {
        for (int i = x.first; placed && i <= x.last; i++) {
            placed = request->place(&source->options, i, j, &lots);
        }
    }
    DistrictGroup *group = placed ? sort_into_group(&lots, x, z, grid.pitch) : NULL;
    if (group) {
        int whole_tiles = grid.side / TILE_CELLS;
        group->item.grace = (unsigned)(whole_tiles * whole_tiles);
        source->districts += (uint64_t)(x.last - x.first + 1) * (uint64_t)(z.last - z.first + 1);
        source->lots += lots.count;
        source->layout_ns += (uint64_t)((clock_ms() - start_ms) * 1e6);
    }
    array_free(&lots);
    return (CacheItem *)group;
}

const DistrictGroup *district_group_get(GroupRequest request, bool wait) {
    size_t place = tile_place(&request.source->options, request.tile_x, request.tile_z);
    return (const DistrictGroup *)cache_get(&request.source->cache, CACHE_DISTRICTS, place, wait,
                                            make_group, &request);
}

LotSpan district_group_lots(const DistrictGroup *group, int i, int j, int tile_x, int tile_z) {
    const uint32_t *start = &group->starts[bucket_of(group, i, j, tile_x, tile_z)];
    return (LotSpan){group->lots + start[0], group->lots + start[1]};
}
