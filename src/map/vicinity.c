#include "map/vicinity.h"

#include "map/form.h"

static bool note_building(void *context, uint32_t index) {
    Vicinity *near = context;
    const MapBuilding *building = &near->map->buildings.items[index];
    return array_push(&near->buildings, (Neighbouring){building->polygon.box, building});
}

bool vicinity_gather(Vicinity *near, MapBox box) {
    near->ways.count = near->buildings.count = 0;
    return gather_ways(near->map, box, &near->ways) &&
           map_visit_buildings(near->map, box, note_building, near);
}

bool vicinity_narrow(Vicinity *near, const Vicinity *wider, MapBox box) {
    near->ways.count = near->buildings.count = 0;
    for (size_t i = 0; i < wider->ways.count; i++) {
        if (boxes_meet(wider->ways.items[i].box, box) &&
            !array_push(&near->ways, wider->ways.items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < wider->buildings.count; i++) {
        if (boxes_meet(wider->buildings.items[i].box, box) &&
            !array_push(&near->buildings, wider->buildings.items[i])) {
            return false;
        }
    }
    return true;
}

void vicinity_free(Vicinity *near) {
    array_free(&near->ways);
    array_free(&near->buildings);
}

bool vicinity_built_on(const Vicinity *near, MapPoint point) {
    for (size_t i = 0; i < near->buildings.count; i++) {
        const Neighbouring *other = &near->buildings.items[i];
        if (boxes_meet(other->box, (MapBox){point, point}) &&
            map_polygon_contains(near->map, &other->building->polygon, point)) {
            return true;
        }
    }
    return false;
}

double vicinity_bustle(const Vicinity *near) {
    enum { BUSIEST_DENSITY = 45 };
    double most = 0;
    for (size_t i = 0; i < near->buildings.count; i++) {
        const MapBuilding *building = near->buildings.items[i].building;
        most = max_real(most, in_town(building) ? (double)building->density / BUSIEST_DENSITY : 0);
    }
    return min_real(most, 1);
}
