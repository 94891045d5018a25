// Tiles: the lots of up to four patches made into buildings, then the stored buildings.
#include "base/clock.h"
#include "base/hash.h"
#include "base/numbers.h"
#include "city/massing.h"
#include "city/patch.h"

typedef struct CachedTile {
    CacheItem item;
    Tile tile;
    Building buildings[];
} CachedTile;

// The districts that reach a tile along one axis. Only the first can start in an earlier tile.
typedef struct Reach {
    int first, last;
    int first_tile;
} Reach;

typedef struct TileJob {
    City *city;
    int x, z;
    Reach along_x, along_z;
    const Patch *patches[2][2]; // by whether a district is not the first along z, and along x
} TileJob;

static Reach districts_reaching(DistrictGrid grid, int tile, int map_cells) {
    int first = (tile * TILE_CELLS + grid.pitch - grid.side) / grid.pitch;
    int last = (min_int((tile + 1) * TILE_CELLS, map_cells) - 1) / grid.pitch;
    return (Reach){first, last, first * grid.pitch / TILE_CELLS};
}

// The first pass skips patches that other threads are busy with, so that the work is shared.
static bool gather_patches(TileJob *job) {
    int columns = min_int(job->along_x.last - job->along_x.first + 1, 2);
    int rows = min_int(job->along_z.last - job->along_z.first + 1, 2);
    for (int wait = 0; wait <= 1; wait++) {
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                const Patch *patch =
                    city_patch(job->city, column ? job->x : job->along_x.first_tile,
                               row ? job->z : job->along_z.first_tile, wait);
                if (!patch && wait) {
                    return false;
                }
                job->patches[row][column] = patch;
            }
        }
    }
    return true;
}

static LotSpan district_lots(const TileJob *job, int i, int j) {
    const Patch *patch = job->patches[j > job->along_z.first][i > job->along_x.first];
    return patch_lots(patch, i, j, job->x, job->z);
}

static size_t count_lots(const TileJob *job) {
    size_t count = 0;
    for (int j = job->along_z.first; j <= job->along_z.last; j++) {
        for (int i = job->along_x.first; i <= job->along_x.last; i++) {
            LotSpan span = district_lots(job, i, j);
            count += (size_t)(span.end - span.begin);
        }
    }
    return count;
}

// The revision sums up how the tile differs from the generated one, so it changes only if that
// does.
static void note_change(Tile *tile, Lot lot, uint32_t revision) {
    tile->revision += mix((uint64_t)lot.z << 32 | (uint64_t)lot.x, revision);
}

static Building *add_building(CachedTile *cached, Lot lot) {
    Tile *tile = &cached->tile;
    tile->top_floors = max_int(tile->top_floors, lot.floors);
    tile->end_x = max_int(tile->end_x, lot.x + lot.width);
    tile->end_z = max_int(tile->end_z, lot.z + lot.depth);
    return &cached->buildings[tile->count++];
}

static void add_generated(const City *city, LotSpan span, const StoredList *near,
                          CachedTile *cached) {
    for (const PlacedLot *placed = span.begin; placed < span.end; placed++) {
        if (near->count > 0 && entries_displace(near, placed->lot)) {
            note_change(&cached->tile, placed->lot, 0);
            continue;
        }
        Building *building = add_building(cached, placed->lot);
        generate_building(&city->options, placed->lot, building);
        building->order = placed->order;
    }
}

static void add_stored(const TileJob *job, const StoredList *near, CachedTile *cached) {
    for (size_t i = 0; i < near->count; i++) {
        const Building *building = &near->items[i]->building;
        Lot lot = building->lot;
        if (lot.floors > 0 && lot.x / TILE_CELLS == job->x && lot.z / TILE_CELLS == job->z) {
            *add_building(cached, lot) = *building;
            note_change(&cached->tile, lot, building->revision);
        }
    }
}

static CacheItem *make_tile(void *context) {
    TileJob *job = context;
    City *city = job->city;
    job->along_x = job->along_z = (Reach){.last = -1};
    if (placement_has_lots(&city->options)) {
        DistrictGrid grid = district_grid(&city->options);
        job->along_x = districts_reaching(grid, job->x, city->options.width);
        job->along_z = districts_reaching(grid, job->z, city->options.depth);
    }
    if (!gather_patches(job)) {
        return NULL;
    }
    double start_ms = clock_ms();
    const StoredList *near = entries_near(city, job->x, job->z);
    size_t bytes = sizeof(CachedTile) + (count_lots(job) + near->count) * sizeof(Building);
    CachedTile *cached = malloc(bytes);
    if (!cached) {
        return NULL;
    }
    *cached = (CachedTile){
        .item.bytes = bytes,
        .tile = {cached->buildings, .end_x = job->x * TILE_CELLS, .end_z = job->z * TILE_CELLS},
    };
    for (int j = job->along_z.first; j <= job->along_z.last; j++) {
        for (int i = job->along_x.first; i <= job->along_x.last; i++) {
            add_generated(city, district_lots(job, i, j), near, cached);
        }
    }
    add_stored(job, near, cached);
    city->layout_ns += (uint64_t)((clock_ms() - start_ms) * 1e6);
    return &cached->item;
}

const Tile *city_tile_if_ready(City *city, int tile_x, int tile_z) {
    static const Tile off_the_map;
    if (tile_x < 0 || tile_x >= tiles_across(city->options.width) || tile_z < 0 ||
        tile_z >= tiles_across(city->options.depth)) {
        return &off_the_map;
    }
    const CacheItem *item = cache_find(&city->cache, CACHE_TILE, tile_place(city, tile_x, tile_z));
    return item ? &((const CachedTile *)item)->tile : NULL;
}

const Tile *city_tile(City *city, int tile_x, int tile_z) {
    const Tile *ready = city_tile_if_ready(city, tile_x, tile_z);
    if (ready) {
        return ready;
    }
    TileJob job = {.city = city, .x = tile_x, .z = tile_z};
    const CacheItem *item = cache_get(&city->cache, CACHE_TILE, tile_place(city, tile_x, tile_z),
                                      true, make_tile, &job);
    return item ? &((const CachedTile *)item)->tile : NULL;
}

// A tile that was ready stays ready, so that an edit shows in the very next frame.
void refresh_tiles(City *city, Lot lot) {
    TileRange range = tiles_near(lot);
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            CacheItem *item = cache_find(&city->cache, CACHE_TILE, tile_place(city, x, z));
            if (item) {
                cache_drop(&city->cache, item);
                city_tile(city, x, z);
            }
        }
    }
}

bool city_building_at(City *city, int x, int z, Building *building) {
    if (x < 0 || z < 0 || x >= city->options.width || z >= city->options.depth) {
        return false;
    }
    int reach = city_max_lot(city) - 1;
    for (int tile_z = z / TILE_CELLS; tile_z >= max_int(z - reach, 0) / TILE_CELLS; tile_z--) {
        for (int tile_x = x / TILE_CELLS; tile_x >= max_int(x - reach, 0) / TILE_CELLS; tile_x--) {
            const Tile *tile = city_tile(city, tile_x, tile_z);
            for (int i = 0; tile && i < tile->count; i++) {
                Lot lot = tile->buildings[i].lot;
                if (x >= lot.x && x < lot.x + lot.width && z >= lot.z && z < lot.z + lot.depth) {
                    *building = tile->buildings[i];
                    return true;
                }
            }
        }
    }
    return false;
}
