#include "map/index.h"

#include "base/numbers.h"

#include <math.h>

// Each item is offered twice: once to count, once to fill.
typedef struct Indexer {
    const Map *map;
    TileIndex *index;
    uint32_t *latest; // 1 + the item that each tile was last offered
    size_t total;
} Indexer;

static void offer(Indexer *indexer, uint32_t item, MapBox box) {
    const Map *map = indexer->map;
    int last_x = min_int(box.max.x / TILE_MM, map->tiles_x - 1);
    int last_z = min_int(box.max.z / TILE_MM, map->tiles_z - 1);
    for (int z = max_int(box.min.z / TILE_MM, 0); z <= last_z; z++) {
        for (int x = max_int(box.min.x / TILE_MM, 0); x <= last_x; x++) {
            int tile = z * map->tiles_x + x;
            if (indexer->latest[tile] != item + 1) {
                indexer->latest[tile] = item + 1;
                uint32_t place = indexer->index->starts[tile + 1]++;
                indexer->total++;
                if (indexer->index->items) {
                    indexer->index->items[place] = item;
                }
            }
        }
    }
}

static void offer_building(Indexer *indexer, uint32_t item) {
    const MapBuilding *building = &indexer->map->buildings.items[item];
    if (!building->hidden) {
        offer(indexer, item, (MapBox){building->centre, building->centre});
    }
}

// In short steps, or a long slanting line would be in every tile of its box.
static void offer_line(Indexer *indexer, uint32_t item) {
    const MapLine *line = &indexer->map->lines.items[item];
    MapPath path = map_path(indexer->map, line->path);
    int32_t reach = (int32_t)(line->traits.width / 2 * MM) + GROUND_REACH_MM;
    for (uint32_t i = 1; i < path.count; i++) {
        MapPoint a = path.points[i - 1], b = path.points[i], ends[2] = {a, a};
        int steps = 1 + max_int(abs(b.x - a.x), abs(b.z - a.z)) / TILE_MM;
        for (int step = 1; step <= steps; step++) {
            double share = (double)step / steps;
            ends[step % 2] =
                (MapPoint){(int32_t)lerp(a.x, b.x, share), (int32_t)lerp(a.z, b.z, share)};
            offer(indexer, item, box_grown(path_box((MapPath){ends, 2}), reach));
        }
    }
}

static void offer_area(Indexer *indexer, uint32_t item) {
    offer(indexer, item, box_grown(indexer->map->areas.items[item].polygon.box, GROUND_REACH_MM));
}

static void offer_tree(Indexer *indexer, uint32_t item) {
    MapPoint tree = indexer->map->trees.items[item];
    offer(indexer, item, (MapBox){tree, tree});
}

static bool build_index(Map *map, TileIndex *index, size_t count,
                        void (*offer_item)(Indexer *, uint32_t)) {
    enum { MAX_ENTRIES = 200000000 };
    map->tiles_x = tiles_across(map->frame.width);
    map->tiles_z = tiles_across(map->frame.depth);
    size_t tiles = (size_t)map->tiles_x * (size_t)map->tiles_z;
    free(index->starts);
    free(index->items);
    *index = (TileIndex){calloc(tiles + 1, sizeof(uint32_t)), NULL};
    Indexer indexer = {map, index, calloc(tiles, sizeof(uint32_t)), 0};
    if (index->starts && indexer.latest) {
        for (uint32_t i = 0; i < count && indexer.total < MAX_ENTRIES; i++) {
            offer_item(&indexer, i);
        }
        for (uint32_t tile = 0, start = 0; tile < tiles; tile++) {
            uint32_t size = index->starts[tile + 1];
            index->starts[tile + 1] = start;
            start += size;
            indexer.latest[tile] = 0;
        }
        index->items =
            indexer.total < MAX_ENTRIES ? calloc(indexer.total + 1, sizeof(uint32_t)) : NULL;
    }
    for (uint32_t i = 0; index->items && i < count; i++) {
        offer_item(&indexer, i);
    }
    free(indexer.latest);
    return index->items != NULL;
}

static bool measure_tiles(Map *map) {
    int tiles = map->tiles_x * map->tiles_z;
    free(map->tile_extents);
    map->tile_extents = calloc((size_t)tiles, sizeof *map->tile_extents);
    for (int tile = 0; map->tile_extents && tile < tiles; tile++) {
        TileList list =
            map_tile_list(map, &map->tile_buildings, tile % map->tiles_x, tile / map->tiles_x);
        MapBox *extent = &map->tile_extents[tile];
        for (uint32_t i = 0; i < list.count; i++) {
            MapBox box = map->buildings.items[list.items[i]].polygon.box;
            *extent = path_box(
                (MapPath){(MapPoint[]){box.min, box.max, extent->min, extent->max}, i ? 4 : 2});
        }
    }
    return map->tile_extents != NULL;
}

bool index_buildings(Map *map) {
    for (size_t i = 0; i < map->buildings.count; i++) {
        MapBox box = map->buildings.items[i].polygon.box;
        MapPoint centre = map->buildings.items[i].centre;
        map->reach = max_int(map->reach, max_int(centre.x - box.min.x, box.max.x - centre.x));
        map->reach = max_int(map->reach, max_int(centre.z - box.min.z, box.max.z - centre.z));
    }
    return build_index(map, &map->tile_buildings, map->buildings.count, offer_building) &&
           measure_tiles(map);
}

bool index_lines(Map *map) {
    return build_index(map, &map->tile_lines, map->lines.count, offer_line);
}

bool index_ground(Map *map) {
    return build_index(map, &map->tile_areas, map->areas.count, offer_area) &&
           build_index(map, &map->tile_trees, map->trees.count, offer_tree);
}
