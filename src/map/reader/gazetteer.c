// Gives the map's places their positions, and the buildings the fame of what they house.
#include "map/reader/stages.h"

#include "base/numbers.h"

bool draft_place(MapDraft *draft, FeatureLabel label, PlaceTraits traits,
                 const Geometry *geometry) {
    const LonLat *points = geometry->points.items;
    if (!traits.text || geometry->points.count == 0) {
        return true;
    }
    if (traits.class == PLACE_WAY && geometry->points.count == 1) { // a sign or a crossing
        traits.class = PLACE_NAMESAKE;
    }
    LonLat west = points[0], east = west, south = west, north = west;
    for (size_t i = 1; i < geometry->points.count; i++) {
        west = points[i].lon < west.lon ? points[i] : west;
        east = points[i].lon > east.lon ? points[i] : east;
        south = points[i].lat < south.lat ? points[i] : south;
        north = points[i].lat > north.lat ? points[i] : north;
    }
    DraftPlace place = {{.id = label.id, .traits = traits, .id_kind = (uint8_t)label.id_kind},
                        {points[geometry->points.count / 2], west, east, south, north}};
    return array_push(&draft->places, place);
}

static MapPoint onto_map(const Map *map, PointXZ point) {
    MapPoint end = map_box(map).max;
    return (MapPoint){(int32_t)clamp_real(point.x * MM, 0, end.x - 1),
                      (int32_t)clamp_real(point.z * MM, 0, end.z - 1)};
}

// False if it lies off the map.
static bool locate(MapDraft *draft, DraftPlace *drafted) {
    const Map *map = draft->map;
    MapPoint corners[PLACE_POINTS];
    crs_convert(&draft->crs, PJ_FWD, drafted->points, PLACE_POINTS);
    bool meets = false;
    for (int i = 0; i < PLACE_POINTS; i++) {
        PointXZ point = project(&map->projection, drafted->points[i]);
        meets |= map_holds(map, point);
        corners[i] = isfinite(point.x + point.z) ? onto_map(map, point) : (MapPoint){0, 0};
    }
    MapPlace *place = &drafted->place;
    place->box = path_box((MapPath){corners, PLACE_POINTS});
    place->at = place->traits.class == PLACE_WAY ? corners[0] : box_centre(place->box);
    return meets;
}

bool locate_places(MapDraft *draft) {
    bool kept = array_reserve(&draft->map->places, draft->places.count);
    for (size_t i = 0; kept && i < draft->places.count; i++) {
        DraftPlace *drafted = &draft->places.items[i];
        kept = !locate(draft, drafted) || array_push(&draft->map->places, drafted->place);
    }
    return kept;
}

void share_fame(Map *map) {
    MapBuilding *all = map->buildings.items;
    for (size_t i = 0; i < map->places.count; i++) {
        const MapPlace *place = &map->places.items[i];
        bool point = place->box.min.x == place->box.max.x && place->traits.class == PLACE_SITE;
        const MapBuilding *host =
            point && place->traits.fame >= WELL_KNOWN ? map_building_at(map, place->at) : NULL;
        if (host && host->traits.fame < place->traits.fame) {
            all[host - all].traits.fame = place->traits.fame;
        }
    }
    for (size_t i = 0; i < map->buildings.count; i++) {
        all[i].traits.fame = all[all[i].owner].traits.fame;
    }
}
