// Tiles: the source's lots made into buildings, then the stored buildings.
#include "base/clock.h"
#include "base/hash.h"
#include "city/state.h"

typedef struct CachedTile {
    CacheItem item;
    Tile tile;
    Building buildings[];
} CachedTile;

typedef struct TileOrder {
    City *city;
    int x, z;
} TileOrder;

// The revision sums up how the tile differs from the generated one, so it changes only if that
// does.
static void note_change(Tile *tile, Lot lot, uint32_t revision) {
    tile->revision += mix(corner_id(lot.x, lot.z), revision);
}

// Takes in the building that has been put after the last.
static void note_building(Tile *tile) {
    const Building *building = &tile->buildings[tile->count];
    Lot lot = building->lot;
    Bounds bounds = building_bounds(building);
    tile->bounds = tile->count++ > 0 ? bounds_union(&tile->bounds, &bounds) : bounds;
    tile->top_floors = max_int(tile->top_floors, lot.floors);
    tile->end_x = max_int(tile->end_x, lot.x + lot.width);
    tile->end_z = max_int(tile->end_z, lot.z + lot.depth);
}

static CachedTile *fill_tile(const TileOrder *order, const LotList *lots) {
    const CitySource *source = &order->city->source;
    const Entries *entries = &order->city->entries;
    const StoredList *own = entries_in_tile(entries, order->x, order->z);
    size_t bytes = sizeof(CachedTile) + (lots->count + own->count) * sizeof(Building);
    CachedTile *cached = malloc(bytes);
    if (!cached) {
        return NULL;
    }
    *cached = (CachedTile){
        .item.bytes = bytes,
        .tile = {cached->buildings, .end_x = order->x * TILE_CELLS, .end_z = order->z * TILE_CELLS},
    };
    Tile *tile = &cached->tile;
    bool near_entries = entries_revision(entries, order->x, order->z) != 0;
    for (size_t i = 0; i < lots->count; i++) {
        if (near_entries && entries_displace(entries, source, lots->items[i])) {
            note_change(tile, lots->items[i].lot, 0);
        } else {
            source->rules->make_building(source, lots->items[i], &cached->buildings[tile->count]);
            note_building(tile);
        }
    }
    for (size_t i = 0; i < own->count; i++) {
        const Building *building = &own->items[i]->building;
        if (!entries_hide(entries, own->items[i])) {
            cached->buildings[tile->count] = *building;
            note_building(tile);
            note_change(tile, building->lot, building->revision);
        }
    }
    return cached;
}

static CacheItem *make_tile(void *context) {
    enum { USUAL_LOTS = 256 };
    const TileOrder *order = context;
    CitySource *source = &order->city->source;
    LotList lots = {0};
    CachedTile *cached = NULL;
    if (array_reserve(&lots, USUAL_LOTS) &&
        source->rules->tile_lots(source, order->x, order->z, &lots)) {
        double start_ms = clock_ms();
        cached = fill_tile(order, &lots);
        source->layout_ns += (uint64_t)((clock_ms() - start_ms) * 1e6);
    }
    array_free(&lots);
    return (CacheItem *)cached;
}

static CacheItem *find_tile(const CitySource *source, int tile_x, int tile_z) {
    return cache_find(&source->cache, CACHE_TILE, tile_place(&source->options, tile_x, tile_z));
}

const Tile *city_tile_if_ready(City *city, int tile_x, int tile_z) {
    static const Tile outside_the_city;
    const CityOptions *options = &city->source.options;
    if (tile_x < 0 || tile_x >= tiles_across(options->width) || tile_z < 0 ||
        tile_z >= tiles_across(options->depth)) {
        return &outside_the_city;
    }
    const CacheItem *item = find_tile(&city->source, tile_x, tile_z);
    return item ? &((const CachedTile *)item)->tile : NULL;
}

const Tile *city_tile(City *city, int tile_x, int tile_z) {
    const Tile *ready = city_tile_if_ready(city, tile_x, tile_z);
    if (ready) {
        return ready;
    }
    const CacheItem *item = cache_get(&city->source.cache, CACHE_TILE,
                                      tile_place(&city->source.options, tile_x, tile_z), true,
                                      make_tile, &(TileOrder){city, tile_x, tile_z});
    return item ? &((const CachedTile *)item)->tile : NULL;
}

TileRange tiles_reaching(const City *city, CellRect cells) {
    int reach = city->limits.lot;
    return tiles_under(&city->source.options, (CellRect){cells.x - reach, cells.z - reach,
                                                         cells.width + reach, cells.depth + reach});
}

// A tile that was ready stays ready, so that an edit shows in the very next frame.
void refresh_tiles(City *city, CellRect cells) {
    TileRange range = tiles_reaching(city, cells);
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            CacheItem *item = find_tile(&city->source, x, z);
            if (item) {
                cache_drop(&city->source.cache, item);
                city_tile(city, x, z);
            }
        }
    }
}

typedef struct AreaVisit {
    const Entries *entries;
    TurnedRect area;
    BuildingVisitor visit;
    void *context;
} AreaVisit;

static bool stops_visit(void *context, const Stored *stored) {
    const AreaVisit *visit = context;
    const Building *building = &stored->building;
    return building->lot.floors > 0 && building_meets(building, visit->area) &&
           !entries_hide(visit->entries, stored) && !visit->visit(visit->context, building);
}

bool city_visit_area(City *city, TurnedRect area, BuildingVisitor visit, void *context) {
    CellRect cells = turned_rect_cells(area);
    if (entries_search(&city->entries, cells, stops_visit,
                       &(AreaVisit){&city->entries, area, visit, context})) {
        return false;
    }
    TileRange range = tiles_reaching(city, cells);
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            const Tile *tile = city_tile(city, x, z);
            if (!tile) {
                return false;
            }
            for (int i = 0; i < tile->count && tile->buildings[i].revision == 0; i++) {
                const Building *building = &tile->buildings[i];
                Lot lot = building->lot;
                if (rects_overlap((CellRect){lot.x, lot.z, lot.width, lot.depth}, cells) &&
                    building_meets(building, area) && !visit(context, building)) {
                    return false;
                }
            }
        }
    }
    return true;
}

typedef struct PlaceSearch {
    PointXZ place;
    Building *found;
    bool any;
} PlaceSearch;

static bool prefer_floor(void *context, const Building *building) {
    PlaceSearch *search = context;
    bool covers = building_covers(building, search->place);
    if (covers || !search->any) {
        *search->found = *building;
        search->any = true;
    }
    return !covers;
}

bool city_building_at_place(City *city, PointXZ place, Building *building) {
    const CityOptions *options = &city->source.options;
    if (!(place.x >= 0 && place.z >= 0 && place.x < options->width * CELL_METRES &&
          place.z < options->depth * CELL_METRES)) {
        return false;
    }
    PlaceSearch search = {place, building, false};
    city_visit_area(city, rect_around(place, 0), prefer_floor, &search);
    return search.any;
}

bool city_building_at(City *city, int x, int z, Building *building) {
    return city_building_at_place(city, (PointXZ){(x + 0.5) * CELL_METRES, (z + 0.5) * CELL_METRES},
                                  building);
}
