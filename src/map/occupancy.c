#include "map/occupancy.h"

#include "base/numbers.h"

#include <math.h>

enum { CELL_SIZE = 2, SIDE = 2 * OCCUPANCY_REACH / CELL_SIZE };
enum { BUILT = 1, TRUNK = 2, CROSSING = 4 }; // the last only while a polygon is being filled

typedef struct Rastering {
    Occupancy *occupancy;
    const Map *map;
} Rastering;

MapBox box_about(PointXZ centre, double reach) {
    MapPoint middle = {(int32_t)(centre.x * MM), (int32_t)(centre.z * MM)};
    return box_grown((MapBox){middle, middle}, (int32_t)(reach * MM));
}

static PointXZ in_cells(const Occupancy *occupancy, MapPoint point) {
    return (PointXZ){((double)point.x / MM - occupancy->corner.x) / CELL_SIZE,
                     ((double)point.z / MM - occupancy->corner.z) / CELL_SIZE};
}

static void mark(Occupancy *occupancy, PointXZ cell, uint8_t what) {
    if (cell.x >= 0 && cell.z >= 0 && cell.x < SIDE && cell.z < SIDE) {
        occupancy->cells[(int)cell.z * SIDE + (int)cell.x] |= what;
    }
}

static int nearest_line(double cells) {
    return (int)clamp_real(cells + 0.5, 0, SIDE - 1);
}

// Marks the wall itself, however thin the building, and where it crosses the middle of each row.
static void raster_wall(Occupancy *occupancy, PointXZ from, PointXZ to) {
    int steps = 1 + (int)(2 * hypot(to.x - from.x, to.z - from.z));
    for (int i = 0; i < steps; i++) {
        double share = (double)i / steps;
        mark(occupancy, (PointXZ){lerp(from.x, to.x, share), lerp(from.z, to.z, share)}, BUILT);
    }
    int end = nearest_line(max_real(from.z, to.z));
    for (int row = nearest_line(min_real(from.z, to.z)); row < end; row++) {
        double x = lerp(from.x, to.x, (row + 0.5 - from.z) / (to.z - from.z));
        occupancy->cells[row * SIDE + nearest_line(x)] ^= CROSSING;
    }
}

static bool raster_building(void *context, uint32_t building) {
    const Rastering *job = context;
    Occupancy *occupancy = job->occupancy;
    const MapPolygon *polygon = &job->map->buildings.items[building].polygon;
    for (uint32_t ring = 0; ring < polygon->ring_count; ring++) {
        MapPath path = map_path(job->map, polygon->first_ring + ring);
        for (uint32_t i = 0; i < path.count; i++) {
            raster_wall(occupancy, in_cells(occupancy, path.points[i]),
                        in_cells(occupancy, path.points[(i + 1) % path.count]));
        }
    }
    PointXZ low = in_cells(occupancy, polygon->box.min),
            high = in_cells(occupancy, polygon->box.max);
    for (int row = nearest_line(low.z); row < nearest_line(high.z); row++) {
        bool inside = false;
        for (int x = nearest_line(low.x - 1); x <= nearest_line(high.x + 1); x++) {
            uint8_t *cell = &occupancy->cells[row * SIDE + x];
            inside ^= (*cell & CROSSING) != 0;
            *cell = (uint8_t)((*cell & ~CROSSING) | (inside ? BUILT : 0));
        }
    }
    return true;
}

bool occupancy_make(Occupancy *occupancy, const Map *map, PointXZ centre) {
    *occupancy = (Occupancy){{centre.x - OCCUPANCY_REACH, centre.z - OCCUPANCY_REACH},
                             calloc((size_t)SIDE * SIDE, 1)};
    if (!occupancy->cells) {
        return false;
    }
    map_visit_buildings(map, box_about(centre, OCCUPANCY_REACH), raster_building,
                        &(Rastering){occupancy, map});
    for (size_t i = 0; i < map->trees.count; i++) {
        mark(occupancy, in_cells(occupancy, map->trees.items[i]), TRUNK);
    }
    return true;
}

// NULL on the square's rim and beyond it.
static const uint8_t *cell_at(const Occupancy *occupancy, PointXZ place) {
    double x = (place.x - occupancy->corner.x) / CELL_SIZE;
    double z = (place.z - occupancy->corner.z) / CELL_SIZE;
    bool within = x >= 1 && z >= 1 && x < SIDE - 1 && z < SIDE - 1;
    return within ? &occupancy->cells[(int)z * SIDE + (int)x] : NULL;
}

bool is_built_on(const Occupancy *occupancy, PointXZ place) {
    const uint8_t *cell = cell_at(occupancy, place);
    return cell && (*cell & BUILT);
}

bool is_open(const Occupancy *occupancy, PointXZ place) {
    const uint8_t *cell = cell_at(occupancy, place);
    int found = !cell;
    for (int i = 0; cell && i < 9; i++) {
        found |= cell[(i / 3 - 1) * SIDE + i % 3 - 1];
    }
    return found == 0;
}
