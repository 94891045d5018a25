#include "map/map.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/polygon.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *const DRIVING_SIDE_NAMES[DRIVING_SIDES] = {"auto", "left", "right"};

Map *map_share(Map *map) {
    map->sharers++;
    return map;
}

void map_release(Map *map) {
    if (!map || map->sharers-- > 0) {
        return;
    }
    memory_claim(-(ptrdiff_t)map->claimed);
    array_free(&map->points);
    array_free(&map->path_ends);
    array_free(&map->text);
    free(map->path);
    free(map->height_key);
    text_list_free(&map->elevation);
    free(map->elevation_crs);
    terrain_free(&map->terrain);
    array_free(&map->buildings);
    array_free(&map->lines);
    array_free(&map->stations);
    array_free(&map->areas);
    array_free(&map->trees);
    array_free(&map->places);
    TileIndex indexes[] = {map->tile_buildings, map->tile_lines, map->tile_areas, map->tile_trees};
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        free(indexes[i].starts);
        free(indexes[i].items);
    }
    free(map->tile_extents);
    free(map);
}

TileList map_tile_list(const Map *map, const TileIndex *index, int tile_x, int tile_z) {
    if (!index->starts || tile_x < 0 || tile_z < 0 || tile_x >= map->tiles_x ||
        tile_z >= map->tiles_z) {
        return (TileList){0};
    }
    const uint32_t *start = &index->starts[tile_z * map->tiles_x + tile_x];
    return (TileList){index->items + start[0], start[1] - start[0]};
}

MapBox path_box(MapPath path) {
    MapBox box = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (uint32_t i = 0; i < path.count; i++) {
        MapPoint p = path.points[i];
        box.min = (MapPoint){min_int(box.min.x, p.x), min_int(box.min.z, p.z)};
        box.max = (MapPoint){max_int(box.max.x, p.x), max_int(box.max.z, p.z)};
    }
    return box;
}

bool map_ring_contains(MapPath ring, MapPoint point) {
    double x = point.x, z = point.z;
    bool inside = false;
    for (uint32_t i = 0, before = ring.count - 1; i < ring.count; before = i++) {
        MapPoint a = ring.points[before], b = ring.points[i];
        inside ^= edge_crosses_ray(a.x - x, a.z - z, b.x - x, b.z - z);
    }
    return inside;
}

bool map_polygon_contains(const Map *map, const MapPolygon *polygon, MapPoint point) {
    if (!boxes_meet(polygon->box, (MapBox){point, point})) {
        return false;
    }
    bool inside = false;
    for (uint32_t i = 0; i < polygon->ring_count; i++) {
        inside ^= map_ring_contains(map_path(map, polygon->first_ring + i), point);
    }
    return inside;
}

bool map_visit_buildings(const Map *map, MapBox box, MapVisitor visit, void *context) {
    MapBox centres = box_grown(box, map->reach);
    for (int z = centres.min.z / TILE_MM; z <= centres.max.z / TILE_MM; z++) {
        for (int x = centres.min.x / TILE_MM; x <= centres.max.x / TILE_MM; x++) {
            TileList list = map_tile_list(map, &map->tile_buildings, x, z);
            if (list.count == 0 || !boxes_meet(map->tile_extents[z * map->tiles_x + x], box)) {
                continue;
            }
            for (uint32_t i = 0; i < list.count; i++) {
                if (boxes_meet(map->buildings.items[list.items[i]].polygon.box, box) &&
                    !visit(context, list.items[i])) {
                    return false;
                }
            }
        }
    }
    return true;
}

MapIdText map_given_id(const Map *map, const MapBuilding *building) {
    static const char *const PREFIXES[] = {"node/", "way/", "relation/", "", ""};
    MapIdText id;
    if (building->id_kind == ID_TEXT) {
        snprintf(id.text, sizeof id.text, "%s", map->text.items + building->id);
    } else {
        snprintf(id.text, sizeof id.text, "%s%" PRId64, PREFIXES[building->id_kind], building->id);
    }
    return id;
}

// In whole numbers, which no locale changes.
static int print_degrees(char *to, char before, int32_t micro) {
    return sprintf(to, "%c%s%d.%06d", before, micro < 0 ? "-" : "", abs(micro) / 1000000,
                   abs(micro) % 1000000);
}

MapIdText map_placed_id(const Map *map, const MapBuilding *building) {
    enum { PLACE_BYTES = 48 };
    MapIdText id = building->id_kind == ID_TURN ? (MapIdText){""} : map_given_id(map, building);
    char *end = id.text + min_size(strlen(id.text), sizeof id.text - PLACE_BYTES);
    while ((*end & 0xC0) == 0x80) { // not within a character
        end--;
    }
    end += print_degrees(end, '@', building->micro_lat);
    end += print_degrees(end, ',', building->micro_lon);
    if (building->id_rank > 1) {
        sprintf(end, "~%" PRIu32, building->id_rank);
    }
    return id;
}

typedef struct PointOnMap {
    const Map *map;
    MapPoint point;
    uint32_t building; // the last that was tried
} PointOnMap;

static bool lies_outside(void *context, uint32_t index) {
    PointOnMap *at = context;
    at->building = index;
    return !map_polygon_contains(at->map, &at->map->buildings.items[index].polygon, at->point);
}

const MapBuilding *map_building_at(const Map *map, MapPoint point) {
    PointOnMap at = {map, point, 0};
    return map_visit_buildings(map, (MapBox){point, point}, lies_outside, &at)
               ? NULL
               : &map->buildings.items[map->buildings.items[at.building].owner];
}

MapIdText map_id_text(const Map *map, const MapBuilding *building) {
    return (building->id_rank > 0 ? map_placed_id : map_given_id)(map, building);
}
