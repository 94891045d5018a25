// A sea with its islands may have a million corners, and whatever asks about a tile would walk them
// all. Such areas are cut along the tiles' edges.
#include "map/reader/stages.h"

#include "base/numbers.h"

enum { MOST_CORNERS = 400 };

// Tiles x0 <= x < x1 and z0 <= z < z1.
typedef struct TileSpan {
    int x0, z0, x1, z1;
} TileSpan;

static bool store_in_pieces(Map *map, Geos geos, const GEOSGeometry *shape, TileSpan tiles,
                            MapPolygons *pieces) {
    int width = tiles.x1 - tiles.x0, depth = tiles.z1 - tiles.z0;
    if (width * depth == 1 || GEOSGetNumCoordinates_r(geos, shape) <= MOST_CORNERS) {
        return geos_store(geos, shape, map, pieces);
    }
    TileSpan halves[2] = {tiles, tiles};
    if (width > depth) {
        halves[0].x1 = halves[1].x0 = tiles.x0 + width / 2;
    } else {
        halves[0].z1 = halves[1].z0 = tiles.z0 + depth / 2;
    }
    bool stored = true;
    for (const TileSpan *half = halves; stored && half < halves + 2; half++) {
        GEOSGeometry *part =
            GEOSClipByRect_r(geos, shape, (double)half->x0 * TILE_MM, (double)half->z0 * TILE_MM,
                             (double)half->x1 * TILE_MM, (double)half->z1 * TILE_MM);
        stored = !part || store_in_pieces(map, geos, part, *half, pieces);
        geos_free(geos, part);
    }
    return stored;
}

bool cut_vast_areas(Map *map, Geos geos) {
    MapPolygons pieces = {0};
    bool cut = true;
    for (size_t i = 0, count = map->areas.count; cut && i < count; i++) {
        MapArea area = map->areas.items[i];
        if (polygon_corners(map, &area.polygon) <= MOST_CORNERS) {
            continue;
        }
        MapBox box = area.polygon.box;
        TileSpan tiles = {box.min.x / TILE_MM, box.min.z / TILE_MM, box.max.x / TILE_MM + 1,
                          box.max.z / TILE_MM + 1};
        GEOSGeometry *shape = geos_polygon(geos, map, &area.polygon);
        pieces.count = 0;
        cut = shape && store_in_pieces(map, geos, shape, tiles, &pieces);
        geos_free(geos, shape);
        for (size_t p = 0; cut && p < pieces.count; p++) {
            area.polygon = pieces.items[p];
            if (p == 0) {
                map->areas.items[i] = area;
            } else {
                cut = array_push(&map->areas, area);
            }
        }
    }
    array_free(&pieces);
    return cut;
}
