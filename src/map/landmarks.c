#include "map/landmarks.h"

#include "map/cover.h"
#include "map/form.h"
#include "map/occupancy.h"

#include <math.h>

enum { LANDMARKS_APART = 200 }; // metres

static double metres_between(PointXZ a, PointXZ b) {
    return hypot(b.x - a.x, b.z - a.z);
}

static PointXZ moved(PointXZ from, double bearing, double metres) {
    return (PointXZ){from.x + metres * cos(bearing), from.z + metres * sin(bearing)};
}

typedef struct LandmarkSearch LandmarkSearch;

struct LandmarkSearch {
    const LandmarkQuery *query;
    double (*appeal_of)(const Map *map, const MapBuilding *building, const BuildingForm *form);
    Attraction best;
    double appeal;
};

static void offer(LandmarkSearch *search, Attraction candidate, double appeal) {
    const LandmarkQuery *query = search->query;
    double astray = metres_between(query->near, candidate.at) / query->reach;
    appeal /= 1 + astray * astray;
    for (int i = 0; appeal > search->appeal && i < query->sights->landmark_count; i++) {
        appeal *= metres_between(query->sights->landmarks[i].at, candidate.at) >= LANDMARKS_APART;
    }
    if (appeal > search->appeal && astray < 2) {
        search->appeal = appeal;
        search->best = candidate;
    }
}

static bool offer_building(void *context, uint32_t index) {
    LandmarkSearch *search = context;
    const Map *map = search->query->map;
    const MapBuilding *building = &map->buildings.items[index];
    const MapBuilding *whole = &map->buildings.items[building->owner];
    BuildingForm form = building_form(building, 0);
    offer(search, (Attraction){in_metres(whole->centre), max_real(form.height, whole->parts_top)},
          search->appeal_of(map, whole, &form));
    return true;
}

static LandmarkSearch search_buildings(LandmarkSearch search) {
    const LandmarkQuery *query = search.query;
    search.best = (Attraction){query->near, 0};
    map_visit_buildings(query->map, box_about(query->near, 2 * query->reach), offer_building,
                        &search);
    return search;
}

static double appeal_of_height(const Map *map, const MapBuilding *building,
                               const BuildingForm *form) {
    (void)map;
    return form->height * (form->use == USE_WORSHIP ? 1.5 : 1) *
           (is_unmanned(&building->traits) ? 0.3 : 1);
}

Attraction find_tallest(const LandmarkQuery *query) {
    return search_buildings((LandmarkSearch){query, .appeal_of = appeal_of_height}).best;
}

// A cube of 30 m counts once.
static double appeal_of_fame(const Map *map, const MapBuilding *building,
                             const BuildingForm *form) {
    (void)map;
    int fame = building->traits.fame;
    return fame < WELL_KNOWN ? 0 : fame * sqrt(cbrt(building->area * form->height) / 30);
}

// A bridge, a stadium or a square will do too.
Attraction find_best_known(const LandmarkQuery *query) {
    enum { LEAST_SITE = 80, LARGEST_SITE = 500, SITE_HEIGHT = 15 }; // metres
    LandmarkSearch search = search_buildings((LandmarkSearch){query, .appeal_of = appeal_of_fame});
    for (size_t i = 0; i < query->map->places.count; i++) {
        const MapPlace *place = &query->map->places.items[i];
        if (place->traits.class != PLACE_SITE || place->traits.fame < WELL_KNOWN) {
            continue;
        }
        double size = metres_between(in_metres(place->box.min), in_metres(place->box.max));
        if (size > LEAST_SITE && size < LARGEST_SITE) {
            offer(&search, (Attraction){in_metres(place->at), SITE_HEIGHT},
                  0.8 * place->traits.fame);
        }
    }
    return search.best;
}

static bool is_monument(const MapBuilding *building) {
    return building->traits.fame > 0 || building->traits.use == USE_WORSHIP;
}

typedef struct MonumentCount {
    const Map *map;
    double monuments, houses;
} MonumentCount;

static bool count_monuments(void *context, uint32_t index) {
    MonumentCount *count = context;
    const MapBuilding *building = &count->map->buildings.items[index];
    if (!building->part && !building->remainder) {
        count->monuments += is_monument(building) + (building->traits.use == USE_WORSHIP);
        count->houses += building->area < 400;
    }
    return true;
}

// Churches and monuments close together, among small plots.
static double appeal_of_age(const Map *map, const MapBuilding *building, const BuildingForm *form) {
    enum { QUARTER_REACH = 150 };
    (void)form;
    if (building->traits.use != USE_WORSHIP || !in_town(building)) {
        return 0;
    }
    MonumentCount count = {map, 0, 0};
    map_visit_buildings(map, box_about(in_metres(building->centre), QUARTER_REACH), count_monuments,
                        &count);
    return count.monuments * sqrt(count.houses);
}

Attraction find_old_centre(const LandmarkQuery *query) {
    return search_buildings((LandmarkSearch){query, .appeal_of = appeal_of_age}).best;
}

// The water at the map's rim carries on beyond it.
static bool is_wet(const Map *map, PointXZ place) {
    MapPoint end = map_box(map).max;
    return area_at(map, (MapPoint){(int32_t)clamp_real(place.x * MM, MM, end.x - MM),
                                   (int32_t)clamp_real(place.z * MM, MM, end.z - MM)}) ==
           AREA_WATER;
}

// The tallest by the nearest water that is more than a pond or a ditch.
Attraction find_waterfront(const LandmarkQuery *query) {
    enum { BEARINGS = 32, STEP = 60, BREADTH = 20, SHORE_REACH = 150 };
    for (int out = STEP; out < query->reach; out += STEP) {
        for (int i = 0; i < BEARINGS; i++) {
            PointXZ place = moved(query->near, 2 * PI * i / BEARINGS, out);
            bool broad = true;
            for (int side = 0; broad && side < 4; side++) {
                broad = is_wet(query->map, moved(place, side * PI / 2, BREADTH));
            }
            if (broad) {
                return find_tallest(
                    &(LandmarkQuery){query->map, query->sights, place, SHORE_REACH});
            }
        }
    }
    return (Attraction){query->near, 0};
}

static double appeal_of_ground(const Map *map, const MapBuilding *building,
                               const BuildingForm *form) {
    (void)form;
    return terrain_height(&map->terrain, in_metres(building->centre)) - map->survey.low;
}

bool find_lookout(const LandmarkQuery *query, PointXZ *lookout) {
    enum { LEAST_DROP = 30 };
    const Map *map = query->map;
    if (!map->terrain.hilly) {
        return false;
    }
    LandmarkSearch search =
        search_buildings((LandmarkSearch){query, .appeal_of = appeal_of_ground});
    for (size_t i = 0; i < map->places.count; i++) {
        PointXZ at = in_metres(map->places.items[i].at);
        if (map->places.items[i].traits.class == PLACE_VIEWPOINT) {
            offer(&search, (Attraction){at, 0},
                  1.5 * (terrain_height(&map->terrain, at) - map->survey.low));
        }
    }
    *lookout = search.best.at;
    return terrain_height(&map->terrain, *lookout) >
           terrain_height(&map->terrain, query->near) + LEAST_DROP;
}

typedef struct RoofSearch {
    const Map *map;
    double height;
} RoofSearch;

static bool note_roof(void *context, uint32_t index) {
    RoofSearch *search = context;
    search->height =
        max_real(search->height, building_form(&search->map->buildings.items[index], 0).height);
    return true;
}

static double roof_height_at(const Map *map, PointXZ place) {
    RoofSearch search = {map, 0};
    map_visit_buildings(map, box_about(place, 15), note_roof, &search);
    return search.height;
}

// How far a bearing leads from one place to another, from -1 to 1; little if they are close.
static double heads_for(double bearing, PointXZ from, PointXZ to) {
    return ((to.x - from.x) * cos(bearing) + (to.z - from.z) * sin(bearing)) /
           (metres_between(from, to) + 200);
}

Approach find_approach(const Map *map, const Sights *sights, Attraction landmark) {
    enum { BEARINGS = 36, SAMPLES = 16, OPENING_LENGTH = 300, LENGTH = 120 };
    const Terrain *terrain = &map->terrain;
    int before = sights->landmark_count - 1;
    // From twice the radius, one bend leads onto the circle.
    double end = 2 * circling_radius(landmark),
           start = end + (before < 0 ? OPENING_LENGTH : LENGTH);
    double altitude = 65 + 0.3 * landmark.height, best_appeal = -INFINITY;
    double aim = terrain_height(terrain, landmark.at) + 0.6 * landmark.height;
    Approach best = {.wet = 0};
    for (int i = 0; i < BEARINGS; i++) {
        double bearing = 2 * PI * i / BEARINGS, wet = 0, built = 0, hiding = 0;
        PointXZ ends[] = {moved(landmark.at, bearing, -start), moved(landmark.at, bearing, -end)};
        double eye = terrain_height(terrain, ends[1]) + altitude;
        for (int k = 2; k < 2 + SAMPLES; k++) {
            double out = start * k / (2 + SAMPLES);
            PointXZ place = moved(landmark.at, bearing, -out);
            wet += is_wet(map, place) / (double)SAMPLES;
            double roof = roof_height_at(map, place);
            built += (roof > 0) / (double)SAMPLES;
            hiding = max_real(hiding, terrain_height(terrain, place) + roof -
                                          lerp(aim, eye, min_real(out / end, 1)));
        }
        double rise = terrain_height(terrain, moved(landmark.at, bearing, 2 * start)) -
                      terrain_height(terrain, ends[0]);
        double appeal = 1.5 * sqrt(wet) - sqrt(hiding / 60) + 0.5 * tanh(rise / 100) +
                        0.6 * heads_for(bearing, landmark.at, sights->heart.at) +
                        0.1 * cos(bearing);
        appeal += before < 0
                      ? 0
                      : 2 * (built + heads_for(bearing, sights->landmarks[before].at, landmark.at));
        if (appeal > best_appeal) {
            best_appeal = appeal;
            ends[0] = wet > 0 ? ends[0] : moved(ends[1], bearing, -LENGTH); // it has less to show
            best = (Approach){way_along(ends, 2, false), wet};
        }
    }
    best.way.altitude = altitude;
    return best;
}
