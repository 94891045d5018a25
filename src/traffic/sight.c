#include "traffic/sight.h"

#include "base/hash.h"

bool is_in_sight(const TrafficView *view, const Frame *frame, const Bounds *bounds, double range) {
    return bounds_distance(bounds, frame->lens.eye) < range &&
           frustum_touches(&frame->cull_frustum, bounds) &&
           !(view->horizon && horizon_hides(view->horizon, bounds));
}

bool may_show(const TrafficView *view, const Frame *frame, Bounds bounds, double margin,
              double range) {
    static const double TOP = 4;
    const Terrain *terrain = city_terrain(view->city);
    if (terrain->hilly) {
        HeightRange land =
            terrain_range(terrain, (PointXZ){bounds.min.x - margin, bounds.min.z - margin},
                          (PointXZ){bounds.max.x + margin, bounds.max.z + margin});
        bounds.min.y += land.low;
        bounds.max.y += land.high;
    }
    bounds.min = vec3_sub(bounds.min, (Vec3){margin, 0, margin});
    bounds.max = vec3_add(bounds.max, (Vec3){margin, TOP, margin});
    return is_in_sight(view, frame, &bounds, range);
}

// Stored buildings are known by the tiles of their corners, so those round the cells count too.
uint64_t traffic_revision(const City *city, uint64_t epoch, CellRect cells) {
    const CityOptions *options = city_options(city);
    uint64_t revision = epoch;
    CellRect near = rect_grown(cells, TILE_CELLS);
    for (int z = max_int(near.z, 0);
         city_has_changes(city) && z < min_int(near.z + near.depth, options->depth);
         z += TILE_CELLS) {
        for (int x = max_int(near.x, 0); x < min_int(near.x + near.width, options->width);
             x += TILE_CELLS) {
            uint64_t own =
                city_square_revision(city, (TileSquare){x / TILE_CELLS, z / TILE_CELLS, 1});
            revision = own ? mix(revision, own) : revision;
        }
    }
    return revision;
}
