// A map's tour opens on the best-known building, from the water if it can. Then come the other
// things that the town is known for, the view over it, and its best streets.
#include "map/map_source.h"

#include "map/landmarks.h"

#include <math.h>

// Metres.
enum { HEART_REACH = 200, STREET_REACH = 400, TOWN_REACH = 2000, PINNED_REACH = 300 };
enum { WIDEST_OVERVIEW = 6000 };

static void add_sight(Sights *sights, Way way, Attraction landmark) {
    sights->ways[sights->way_count++] = way;
    sights->landmarks[sights->landmark_count++] = landmark.height > 0 ? landmark : sights->heart;
}

// Returns the share of the approach that is over water.
static double visit(const Map *map, Sights *sights, Attraction landmark) {
    if (landmark.height == 0) {
        return 0;
    }
    Approach approach = find_approach(map, sights, landmark);
    add_sight(sights, approach.way, landmark);
    return approach.wet;
}

static void add_landmarks(const LandmarkQuery *town, Sights *sights) {
    static const double WET_ENOUGH = 0.15;
    const Map *map = town->map;
    Attraction known = find_best_known(town);
    double wet = visit(map, sights, known.height > 0 ? known : find_tallest(town));
    if (wet < WET_ENOUGH) {
        visit(map, sights, find_waterfront(town));
    }
    visit(map, sights, find_best_known(town));
    visit(map, sights, find_tallest(town));
    visit(map, sights, find_old_centre(town));
}

// From a hill, or else from high on the side of the last landmark, towards the heart.
static void add_view(const LandmarkQuery *town, Sights *sights) {
    enum { LENGTH = 250, STAND_OFF = 600, OVER_A_HILL = 70, OVER_A_PLAIN = 200 };
    PointXZ from, to = sights->heart.at;
    bool hill = find_lookout(town, &from);
    from = hill ? from : sights->landmarks[sights->landmark_count - 1].at;
    double bearing = atan2(to.z - from.z, to.x - from.x);
    if (!hill) {
        from = (PointXZ){to.x - STAND_OFF * cos(bearing), to.z - STAND_OFF * sin(bearing)};
    }
    PointXZ ends[] = {from, {from.x + LENGTH * cos(bearing), from.z + LENGTH * sin(bearing)}};
    Way way = way_along(ends, 2, false);
    way.altitude = hill ? OVER_A_HILL : OVER_A_PLAIN;
    add_sight(sights, way, sights->heart);
}

bool map_find_sights(const Map *map, Sights *sights) {
    PointXZ heart = {map->densest.x, map->densest.z};
    *sights = (Sights){.overview_centre = heart};
    sights->heart =
        (Attraction){heart, find_tallest(&(LandmarkQuery){map, sights, heart, HEART_REACH}).height};
    double width = map->frame.width * CELL_METRES, depth = map->frame.depth * CELL_METRES;
    double span = max_real(max_real(width, depth) - 2 * MAP_MARGIN_METRES, 0);
    sights->overview_side = min_real(0.62 * span + 80, WIDEST_OVERVIEW);
    if (!map->pinned && sights->overview_side < WIDEST_OVERVIEW) {
        sights->overview_centre = (PointXZ){width / 2, depth / 2};
    }
    Sights streets = {.heart = sights->heart};
    if (!find_drives(map, &streets)) {
        return false;
    }
    LandmarkQuery town = {map, sights, heart, map->pinned ? PINNED_REACH : TOWN_REACH};
    if (map->pinned) {
        visit(map, sights, sights->heart);
    }
    add_landmarks(&town, sights);
    if (sights->landmark_count > 0) {
        add_view(&town, sights);
    }
    for (int i = 0; i < streets.way_count && sights->way_count < MAX_WAYS; i++) {
        PointXZ end = streets.ways[i].points[WAY_POINTS - 1];
        add_sight(sights, streets.ways[i],
                  find_tallest(&(LandmarkQuery){map, sights, end, STREET_REACH}));
    }
    return true;
}
