// Which side of the road a map's traffic keeps to.
#include "map/reader/stages.h"

#include "base/numbers.h"
#include "map/reader/left_hand_lands.h"

#include <math.h>

static DrivingSide by_margin(double for_left, double least) {
    return for_left >= least ? DRIVE_LEFT : for_left <= -least ? DRIVE_RIGHT : DRIVE_UNSTATED;
}

// On a few streets among many, the tag marks an exception to the country's rule.
static DrivingSide by_streets(const Map *map) {
    int streets = 0, for_left = 0;
    for (size_t i = 0; i < map->lines.count; i++) {
        LineTraits traits = map->lines.items[i].traits;
        streets += traits.kind == LINE_STREET || traits.kind == LINE_MOTORWAY;
        for_left += (traits.driving_side == DRIVE_LEFT) - (traits.driving_side == DRIVE_RIGHT);
    }
    return by_margin(for_left, max_real(streets / 20.0, 1));
}

// They run clockwise where traffic keeps left.
static DrivingSide by_roundabouts(const Map *map) {
    double clockwise = 0; // radians
    for (size_t i = 0; i < map->lines.count; i++) {
        const MapLine *line = &map->lines.items[i];
        MapPath path = map_path(map, line->path);
        for (uint32_t p = 2; line->traits.roundabout && p < path.count; p++) {
            MapPoint a = path.points[p - 2], b = path.points[p - 1], c = path.points[p];
            double ux = b.x - a.x, uz = b.z - a.z, vx = c.x - b.x, vz = c.z - b.z;
            clockwise += line->traits.one_way * atan2(ux * vz - uz * vx, ux * vx + uz * vz);
        }
    }
    return by_margin(clockwise, PI / 2);
}

void choose_driving_side(MapDraft *draft) {
    Map *map = draft->map;
    const int *stated = draft->regions_driving;
    const DrivingSide opinions[] = {draft->options->drive,
                                    by_margin(stated[DRIVE_LEFT] - stated[DRIVE_RIGHT], 1),
                                    by_streets(map), by_roundabouts(map)};
    size_t first = 0;
    while (first < COUNT_OF(opinions) && opinions[first] == DRIVE_UNSTATED) {
        first++;
    }
    map->keeps_left = first < COUNT_OF(opinions) ? opinions[first] == DRIVE_LEFT
                                                 : land_keeps_left(map->frame.centre);
}
