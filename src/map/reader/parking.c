// Parking lanes. A street's width is guessed from its moving lanes, so one that has cars at its
// kerbs is wider than that.
#include "map/reader/stages.h"

#include "map/vicinity.h"

// In metres.
static const double SAMPLE_PITCH = 20, LEAST_FOOTWAY = 1.4, FRONTAGE = 10;

// Of the samples along a line.
typedef struct Kerbside {
    uint32_t samples, cramped, in_town;
} Kerbside;

static bool may_have_parking(LineTraits traits) {
    return traits.kind == LINE_STREET && !traits.bridge && !traits.passage && !traits.roundabout &&
           !traits.measured && traits.layer == 0 && traits.bare_sides != BOTH_SIDES &&
           traits.no_parking != BOTH_SIDES && (traits.parking || traits.lanes <= 2);
}

static bool survey_step(const Vicinity *wider, Vicinity *near, MapBox tile, const WayStep *step,
                        Kerbside *kerbs) {
    enum { IN_THE_WAY = 1 << LINE_STREET | 1 << LINE_MOTORWAY | 1 << LINE_RAIL };
    StraightRun stretch = stretch_between(step->from, step->to);
    double edge = (half_width(step->traits, false) + PARKING_LANE_MM) / MM + LEAST_FOOTWAY;
    double first = SAMPLE_PITCH - fmod(step->before / MM + SAMPLE_PITCH / 2, SAMPLE_PITCH);
    for (int n = 0; first + n * SAMPLE_PITCH < stretch.length; n++) {
        PointXZ middle = stretch_point(&stretch, first + n * SAMPLE_PITCH, 0);
        if (!boxes_meet(tile, box_round(middle, 0))) {
            continue;
        }
        if (!vicinity_narrow(near, wider, box_round(middle, edge + FRONTAGE))) {
            return false;
        }
        bool cramped = false;
        for (int side = -1; side <= 1; side += 2) {
            MapPoint at = on_map(xz_step(middle, xz_left(stretch.along), side * edge));
            cramped |= vicinity_built_on(near, at) || way_at(&near->ways, IN_THE_WAY, at, 0);
        }
        kerbs->samples++;
        kerbs->cramped += cramped;
        kerbs->in_town += vicinity_bustle(near) > 0;
    }
    return true;
}

// Where no tag says so, a street has them if it is in town and has the room.
static uint8_t parked_sides(LineTraits traits, Kerbside kerbs) {
    bool wanted = traits.parking
                      ? may_have_parking(traits) && 2 * kerbs.cramped <= kerbs.samples
                      : 4 * kerbs.cramped <= kerbs.samples && 2 * kerbs.in_town > kerbs.samples;
    return wanted ? (traits.parking ? traits.parking : BOTH_SIDES) & ~traits.no_parking : 0;
}

bool add_parking_lanes(Map *map) {
    Vicinity wider = {.map = map}, near = {.map = map};
    Kerbside *kerbs = calloc(map->lines.count + 1, sizeof *kerbs);
    bool surveyed = kerbs != NULL;
    for (int i = 0; surveyed && i < map->tiles_x * map->tiles_z; i++) {
        int x = i % map->tiles_x, z = i / map->tiles_x;
        MapBox tile = {{x * TILE_MM, z * TILE_MM}, {(x + 1) * TILE_MM - 1, (z + 1) * TILE_MM - 1}};
        if (map_tile_list(map, &map->tile_lines, x, z).count == 0 ||
            is_scribbled_on(map, tile.min)) {
            continue;
        }
        surveyed = vicinity_gather(&wider, box_grown(tile, GROUND_REACH_MM - MM));
        for (size_t n = 0; surveyed && n < wider.ways.count; n++) {
            const WayStep *step = &wider.ways.items[n];
            surveyed = !may_have_parking(step->traits) ||
                       survey_step(&wider, &near, tile, step, &kerbs[step->line]);
        }
    }
    for (size_t i = 0; surveyed && i < map->lines.count; i++) {
        LineTraits *traits = &map->lines.items[i].traits;
        traits->parking = parked_sides(*traits, kerbs[i]);
        traits->width += traits->parking ? 2.0F * PARKING_LANE_MM / MM : 0;
    }
    free(kerbs);
    vicinity_free(&wider);
    vicinity_free(&near);
    return surveyed;
}
