#include "layout/entries.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

// An entry is listed in every bucket that its cells touch.
enum { BUCKET_CELLS = 16, BUCKETS = TILE_CELLS / BUCKET_CELLS };

struct TileEntries {
    StoredList own;
    StoredList *buckets; // BUCKETS * BUCKETS, or NULL
};

static TileRange squares_under(const CityOptions *options, CellRect cells, int side) {
    return (TileRange){clamp_int(cells.x, 0, options->width - 1) / side,
                       clamp_int(cells.z, 0, options->depth - 1) / side,
                       clamp_int(cells.x + cells.width - 1, 0, options->width - 1) / side,
                       clamp_int(cells.z + cells.depth - 1, 0, options->depth - 1) / side};
}

TileRange tiles_under(const CityOptions *options, CellRect cells) {
    return squares_under(options, cells, TILE_CELLS);
}

static TileEntries *tile_entries(const Entries *entries, int tile_x, int tile_z) {
    return entries->tiles ? entries->tiles[tile_place(entries->options, tile_x, tile_z)] : NULL;
}

static TileEntries *own_tile(const Entries *entries, const Stored *stored) {
    return tile_entries(entries, stored->entry.x / TILE_CELLS, stored->entry.z / TILE_CELLS);
}

static StoredList *bucket_at(const Entries *entries, int x, int z) {
    TileEntries *tile = tile_entries(entries, x / BUCKETS, z / BUCKETS);
    return tile && tile->buckets ? &tile->buckets[z % BUCKETS * BUCKETS + x % BUCKETS] : NULL;
}

static bool reserve_tiles(Entries *entries, TileRange range) {
    const CityOptions *options = entries->options;
    if (!entries->built.nodes && !pyramid_init(&entries->built, tiles_across(options->width),
                                               tiles_across(options->depth))) {
        return false;
    }
    if (!entries->tiles) {
        entries->tiles = calloc(tile_count(options), sizeof *entries->tiles);
    }
    for (int z = range.z0; entries->tiles && z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            TileEntries **tile = &entries->tiles[tile_place(options, x, z)];
            *tile = *tile ? *tile : calloc(1, sizeof **tile);
            if (!*tile) {
                return false;
            }
        }
    }
    return entries->tiles != NULL;
}

bool entries_reserve(Entries *entries, const Stored *stored) {
    if (!reserve_tiles(entries, tiles_under(entries->options, stored->cells))) {
        return false;
    }
    TileRange range = squares_under(entries->options, stored->cells, BUCKET_CELLS);
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            TileEntries *tile = tile_entries(entries, x / BUCKETS, z / BUCKETS);
            if (!tile->buckets) {
                tile->buckets = calloc((size_t)BUCKETS * BUCKETS, sizeof *tile->buckets);
            }
            StoredList *bucket = bucket_at(entries, x, z);
            if (!bucket || !array_reserve(bucket, 1)) {
                return false;
            }
        }
    }
    StoredList *own = &own_tile(entries, stored)->own;
    return array_reserve(own, 1) && array_reserve(&entries->all, 1);
}

// The list has room.
static void list_insert(StoredList *list, Stored *stored) {
    size_t at = list->count++;
    for (; at > 0 && list->items[at - 1]->serial > stored->serial; at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = stored;
}

static void list_remove(StoredList *list, const Stored *stored) {
    size_t at = --list->count;
    while (list->items[at] != stored) {
        at--;
    }
    memmove(&list->items[at], &list->items[at + 1], (list->count - at) * sizeof *list->items);
}

static int greatest_in_use(const uint32_t *counts, int limit) {
    while (limit > 0 && counts[limit] == 0) {
        limit--;
    }
    return limit;
}

static int reach_from_corner(const Stored *stored) {
    CellRect cells = stored->cells;
    int x = stored->entry.x - cells.x, z = stored->entry.z - cells.z;
    int reach = max_int(max_int(x, cells.width - x), max_int(z, cells.depth - z));
    return stored->building.lot.floors > 0 ? reach : 0;
}

static ptrdiff_t stored_bytes(const Stored *stored) {
    return (ptrdiff_t)(sizeof *stored + array_bytes(&stored->entry.plan.grid) +
                       (stored->proxy ? sizeof *stored->proxy : 0));
}

// `change` is 1 or -1.
static void tally(Entries *entries, const Stored *stored, int change) {
    int floors = stored->building.lot.floors, side = reach_from_corner(stored);
    memory_claim(change * stored_bytes(stored));
    entries->with_floors[floors] += (uint32_t)change;
    entries->with_side[side] += (uint32_t)change;
    entries->max_floors =
        greatest_in_use(entries->with_floors, max_int(floors, entries->max_floors));
    entries->max_lot = greatest_in_use(entries->with_side, max_int(side, entries->max_lot));
    uint64_t stamp = mix(corner_id(stored->entry.x, stored->entry.z), stored->building.revision);
    TileRange range = tiles_under(entries->options, rect_grown(stored->cells, entries->reach));
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            BuiltUp built = pyramid_get(&entries->built, (TileSquare){x, z, 1});
            built.revision += stamp * (uint64_t)change;
            pyramid_set(&entries->built, x, z, built);
        }
    }
}

// Sums the tile's entries from `first` on, always in their order, so that undoing restores the
// bits.
static void sum_tile(Entries *entries, const Stored *member, size_t first) {
    TileSquare square = {member->entry.x / TILE_CELLS, member->entry.z / TILE_CELLS, 1};
    const StoredList *own = &own_tile(entries, member)->own;
    BuiltUp built = pyramid_get(&entries->built, square);
    built = first > 0 ? built : (BuiltUp){.revision = built.revision};
    for (size_t i = first; i < own->count; i++) {
        built = built_up_sum(built, built_up_of(&own->items[i]->building));
    }
    pyramid_set(&entries->built, square.x, square.z, built);
}

void entries_add(Entries *entries, Stored *stored) {
    TileRange range = squares_under(entries->options, stored->cells, BUCKET_CELLS);
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            list_insert(bucket_at(entries, x, z), stored);
        }
    }
    if (!stored->addition) {
        list_insert(&entries->all, stored);
    }
    tally(entries, stored, 1);
    if (stored->building.lot.floors > 0) {
        StoredList *own = &own_tile(entries, stored)->own;
        list_insert(own, stored);
        sum_tile(entries, stored, own->items[own->count - 1] == stored ? own->count - 1 : 0);
    }
}

void entries_remove(Entries *entries, const Stored *stored) {
    TileRange range = squares_under(entries->options, stored->cells, BUCKET_CELLS);
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            list_remove(bucket_at(entries, x, z), stored);
        }
    }
    if (!stored->addition) {
        list_remove(&entries->all, stored);
    }
    tally(entries, stored, -1);
    if (stored->building.lot.floors > 0) {
        list_remove(&own_tile(entries, stored)->own, stored);
        sum_tile(entries, stored, 0);
    }
}

void stored_free(Stored *stored) {
    if (stored) {
        plan_free(&stored->entry.plan);
        free(stored->proxy);
        free(stored->block);
        free(stored);
    }
}

static void free_tile(TileEntries *tile) {
    for (int i = 0; tile->buckets && i < BUCKETS * BUCKETS; i++) {
        free(tile->buckets[i].items);
    }
    free(tile->buckets);
    free(tile->own.items);
    free(tile);
}

void entries_free(Entries *entries) {
    for (size_t i = 0; i < entries->all.count; i++) {
        memory_claim(-stored_bytes(entries->all.items[i]));
        stored_free(entries->all.items[i]);
    }
    for (size_t i = 0; entries->tiles && i < tile_count(entries->options); i++) {
        if (entries->tiles[i]) {
            free_tile(entries->tiles[i]);
        }
    }
    free(entries->tiles);
    pyramid_free(&entries->built);
    array_free(&entries->all);
}

Stored *entries_find(const Entries *entries, int x, int z) {
    if (x < 0 || z < 0 || x >= entries->options->width || z >= entries->options->depth) {
        return NULL;
    }
    const StoredList *bucket = bucket_at(entries, x / BUCKET_CELLS, z / BUCKET_CELLS);
    for (size_t i = 0; bucket && i < bucket->count; i++) {
        const Stored *stored = bucket->items[i];
        if (!stored->addition && stored->entry.x == x && stored->entry.z == z) {
            return bucket->items[i];
        }
    }
    return NULL;
}

const StoredList *entries_in_tile(const Entries *entries, int tile_x, int tile_z) {
    static const StoredList none;
    const TileEntries *tile = tile_entries(entries, tile_x, tile_z);
    return tile ? &tile->own : &none;
}

uint64_t entries_revision(const Entries *entries, int tile_x, int tile_z) {
    return pyramid_get(&entries->built, (TileSquare){tile_x, tile_z, 1}).revision;
}

const Stored *entries_search(const Entries *entries, CellRect cells, StoredTest matches,
                             void *context) {
    TileRange range = squares_under(entries->options, cells, BUCKET_CELLS);
    for (int z = range.z0; entries->tiles && z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            const StoredList *bucket = bucket_at(entries, x, z);
            for (size_t i = 0; bucket && i < bucket->count; i++) {
                const Stored *stored = bucket->items[i];
                bool first_met = (x == range.x0 || stored->cells.x >= x * BUCKET_CELLS) &&
                                 (z == range.z0 || stored->cells.z >= z * BUCKET_CELLS);
                if (first_met && rects_overlap(stored->cells, cells) && matches(context, stored)) {
                    return stored;
                }
            }
        }
    }
    return NULL;
}

typedef struct Displacing {
    const CitySource *source;
    PlacedLot placed;
} Displacing;

static bool displaces(void *context, const Stored *stored) {
    const Displacing *displacing = context;
    Lot lot = displacing->placed.lot;
    bool same_corner = stored->entry.x == lot.x && stored->entry.z == lot.z;
    if (same_corner || stored->kind != STORED_PLAN) {
        return same_corner && (!stored->addition || stored->kind == STORED_REMOVAL);
    }
    Building building;
    displacing->source->rules->make_building(displacing->source, displacing->placed, &building);
    return building_meets(&building, lot_rect(&stored->building));
}

bool entries_displace(const Entries *entries, const CitySource *source, PlacedLot placed) {
    Lot lot = placed.lot;
    return entries->tiles && entries_search(entries, (CellRect){lot.x, lot.z, lot.width, lot.depth},
                                            displaces, &(Displacing){source, placed});
}

static bool hides(void *context, const Stored *stored) {
    const Building *building = context;
    return stored->kind == STORED_PLAN
               ? building_meets(building, lot_rect(&stored->building))
               : stored->kind == STORED_REMOVAL && stored->entry.x == building->lot.x &&
                     stored->entry.z == building->lot.z;
}

bool entries_hide(const Entries *entries, const Stored *stored) {
    return stored->kind == STORED_FOOTPRINT && !stored->addition &&
           entries_search(entries, stored->cells, hides, (void *)&stored->building);
}

bool stored_takes(const Stored *stored, TurnedRect rect) {
    return stored->kind == STORED_SITE
               ? turned_rects_overlap(stored->site, rect)
               : stored->kind == STORED_PLAN && building_meets(&stored->building, rect);
}
