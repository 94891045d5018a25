#include "map/map_source.h"

#include "base/numbers.h"
#include "map/form.h"
#include "map/occupancy.h"

#include <math.h>

// Metres.
enum { HEART_REACH = 350, LANDMARK_REACH = 800, LANDMARKS_APART = 200, WIDEST_OVERVIEW = 6000 };

typedef struct LandmarkSearch {
    const Map *map;
    const Sights *sights;
    PointXZ near;
    Attraction best;
    double appeal;
} LandmarkSearch;

// Height counts most, then being near, and a church more than an office.
static bool weigh_building(void *context, uint32_t index) {
    LandmarkSearch *search = context;
    const MapBuilding *building = &search->map->buildings.items[index];
    BuildingForm form = building_form(building, 0);
    PointXZ at = {(double)building->centre.x / MM, (double)building->centre.z / MM};
    for (int i = 0; i < search->sights->landmark_count; i++) {
        PointXZ taken = search->sights->landmarks[i].at;
        if (hypot(taken.x - at.x, taken.z - at.z) < LANDMARKS_APART) {
            return true;
        }
    }
    double astray = hypot(search->near.x - at.x, search->near.z - at.z) / LANDMARK_REACH;
    double appeal = form.height * (form.use == USE_WORSHIP ? 1.5 : 1) / (1 + astray * astray);
    if (appeal > search->appeal) {
        search->appeal = appeal;
        search->best = (Attraction){at, form.height};
    }
    return true;
}

static Attraction landmark_near(const Map *map, const Sights *sights, PointXZ place, double reach) {
    LandmarkSearch search = {map, sights, place, {place, 0}, 0};
    map_visit_buildings(map, box_about(place, reach), weigh_building, &search);
    return search.best;
}

bool map_find_sights(const Map *map, Sights *sights) {
    PointXZ heart = {map->densest.x, map->densest.z};
    *sights = (Sights){.overview_centre = heart};
    sights->heart = (Attraction){heart, landmark_near(map, sights, heart, HEART_REACH).height};
    double width = map->frame.width * CELL_METRES, depth = map->frame.depth * CELL_METRES;
    double span = max_real(max_real(width, depth) - 2 * MAP_MARGIN_METRES, 0);
    sights->overview_side = min_real(0.62 * span + 80, WIDEST_OVERVIEW);
    if (!map->pinned && sights->overview_side < WIDEST_OVERVIEW) {
        sights->overview_centre = (PointXZ){width / 2, depth / 2};
    }
    if (!find_drives(map, sights)) {
        return false;
    }
    for (int i = 0; i < sights->way_count; i++) {
        Attraction landmark =
            landmark_near(map, sights, sights->ways[i].points[WAY_POINTS - 1], LANDMARK_REACH);
        sights->landmarks[sights->landmark_count++] =
            landmark.height > 0 ? landmark : sights->heart;
    }
    return true;
}
