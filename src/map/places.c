#include "map/places.h"

#include "base/numbers.h"
#include "base/text.h"
#include "map/geo.h"
#include "map/place_matches.h"

static MapIdText position_text(const Map *map, PointXZ at) {
    MapIdText text;
    LonLat position = unproject(&map->projection, at);
    snprintf(text.text, sizeof text.text, "%.6f,%.6f", position.lat, position.lon);
    return text;
}

static MapIdText id_of(const Map *map, const MapPlace *place) {
    return place->id_kind == ID_TURN
               ? position_text(map, in_metres(place->at))
               : map_given_id(map, &(MapBuilding){.id = place->id, .id_kind = place->id_kind});
}

typedef struct FootprintSearch {
    const Map *map;
    const MapPlace *place;
    const MapBuilding *found;
} FootprintSearch;

// GeoJSON's features may share an id, and so their places count too.
static bool is_another(void *context, uint32_t index) {
    FootprintSearch *search = context;
    const MapBuilding *all = search->map->buildings.items, *owner = &all[all[index].owner];
    const MapBuilding *same = all[index].id == search->place->id ? &all[index] : owner;
    if (same->id == search->place->id && same->id_kind == search->place->id_kind &&
        boxes_meet(search->place->box, (MapBox){same->centre, same->centre})) {
        search->found = owner;
    }
    return !search->found;
}

static const MapBuilding *footprint_of(const Map *map, const MapPlace *place) {
    FootprintSearch search = {map, place, NULL};
    map_visit_buildings(map, place->box, is_another, &search);
    bool point = place->box.min.x == place->box.max.x && place->traits.class != PLACE_DISTRICT;
    return !search.found && point ? map_building_at(map, place->at) : search.found;
}

static Place place_from(const Map *map, const MapPlace *stored) {
    Place place = {place_text(map, stored), id_of(map, stored), footprint_of(map, stored),
                   in_metres(stored->at),   stored->box,        stored->traits.class,
                   stored->traits.fame,     .exact = true};
    if (place.building && place.building->id == stored->id) {
        place.id = map_id_text(map, place.building);
    }
    return place;
}

// The gap that two things of one name may have between them, and still be one place.
static int32_t greatest_gap(PlaceClass a, PlaceClass b) {
    if (a == b && a == PLACE_BUILDING) {
        return MM;
    }
    if (a == b && a == PLACE_WAY) {
        return 250 * MM;
    }
    return (a == PLACE_NAMESAKE && b == a ? 60 : 30) * MM;
}

static bool is_alike(const Map *map, const PlaceMatch *a, const PlaceMatch *b) {
    PlaceText p = place_text(map, a->place), q = place_text(map, b->place);
    return a->misfit + b->misfit == 0 ||
           (*p.name ? strcmp(p.name, q.name) : strcmp(p.address, q.address)) == 0;
}

// The first match with all the others that are the same place. Only its own class enlarges it.
static Place gather_place(const Map *map, PlaceMatch *matches, size_t count) {
    Place place = place_from(map, matches->place);
    place.exact = matches->misfit == 0;
    for (bool grown = true; grown;) {
        grown = false;
        for (PlaceMatch *other = matches + 1; other < matches + count; other++) {
            PlaceClass class = other->place->traits.class;
            if (!other->taken &&
                boxes_meet(box_grown(place.box, greatest_gap(place.class, class)),
                           other->place->box) &&
                is_alike(map, matches, other)) {
                other->taken = true;
                grown |= class == place.class;
                place.box =
                    class == place.class ? box_union(place.box, other->place->box) : place.box;
            }
        }
    }
    return place;
}

// A way's own point moves to the stretch that is nearest its middle.
static void centre_way(Place *way, const PlaceMatches *matches, const Map *map) {
    PointXZ middle = in_metres(box_centre(way->box));
    for (size_t i = 0; i < matches->count; i++) {
        const MapPlace *stretch = matches->items[i].place;
        PointXZ at = in_metres(stretch->at);
        if (stretch->traits.class == PLACE_WAY &&
            hypot(at.x - middle.x, at.z - middle.z) <
                hypot(way->at.x - middle.x, way->at.z - middle.z) &&
            strcmp(place_text(map, stretch).name, way->text.name) == 0) {
            way->at = at;
        }
    }
}

static bool list_by_name(const Map *map, const char *text, bool loosely, size_t limit,
                         PlaceList *found) {
    PlaceMatches matches = {0};
    bool listed = match_places(map, text, loosely, &matches);
    for (size_t i = 0; listed && i < matches.count && found->count < limit; i++) {
        if (!matches.items[i].taken) {
            Place place = gather_place(map, matches.items + i, matches.count - i);
            if (place.class == PLACE_WAY) {
                centre_way(&place, &matches, map);
            }
            listed = array_push(found, place);
        }
    }
    array_free(&matches);
    return listed;
}

// A stretch stands for its whole street.
static bool list_stored(const Map *map, const MapPlace *stored, PlaceList *found) {
    Place place = place_from(map, stored);
    PlaceList namesakes = {0};
    bool listed =
        place.class != PLACE_WAY || list_by_name(map, place.text.name, false, 50, &namesakes);
    for (size_t i = namesakes.count; i-- > 0;) {
        const Place *street = &namesakes.items[i];
        if (street->exact && street->class == PLACE_WAY && boxes_meet(street->box, stored->box)) {
            place = *street;
        }
    }
    array_free(&namesakes);
    return listed && array_push(found, place);
}

static bool list_by_id(const Map *map, const char *text, PlaceList *found) {
    static const char SITE[] = "openstreetmap.org/";
    const char *id = strstr(text, SITE) ? strstr(text, SITE) + strlen(SITE) : text;
    // Only ids with this number are worth writing out.
    int64_t number = strtoll(strchr(id, '/') ? strchr(id, '/') + 1 : id, NULL, 10);
    for (size_t i = 0; i < map->places.count; i++) {
        const MapPlace *place = &map->places.items[i];
        if ((place->id == number || place->id_kind == ID_TEXT) &&
            strcasecmp(id_of(map, place).text, id) == 0 && !list_stored(map, place, found)) {
            return false;
        }
    }
    bool placed = strchr(id, '@') != NULL, known = found->count > 0;
    for (size_t i = 0; !known && i < map->buildings.count; i++) {
        const MapBuilding *building = &map->buildings.items[i];
        if ((placed || building->id == number || building->id_kind == ID_TEXT) &&
            !building->continues && !building->remainder &&
            (strcasecmp(map_id_text(map, building).text, id) == 0 ||
             (building->id_kind != ID_TURN && strcmp(map_given_id(map, building).text, id) == 0)) &&
            !array_push(found, (Place){{map->text.items + building->name, "", "building", ""},
                                       map_id_text(map, building),
                                       &map->buildings.items[building->owner],
                                       in_metres(building->centre),
                                       building->polygon.box,
                                       .exact = true})) {
            return false;
        }
    }
    return true;
}

static bool list_position(const Map *map, PointXZ at, PlaceList *found) {
    MapPoint point = {(int32_t)(at.x * MM), (int32_t)(at.z * MM)};
    return array_push(found, (Place){{"", "", "position", ""},
                                     position_text(map, at),
                                     map_building_at(map, point),
                                     at,
                                     {point, point},
                                     PLACE_SITE,
                                     .exact = true});
}

bool map_find_places(const Map *map, const char *text, size_t limit, PlaceList *found) {
    found->count = 0;
    LonLat position;
    if (read_lat_lon(text, &position)) {
        PointXZ at = project(&map->projection, position);
        return !map_holds(map, at) || list_position(map, at, found);
    }
    char id[MAX_MAP_TEXT];
    snprintf(id, sizeof id, "%s", skip_spaces(text));
    for (char *end = strchr(id, '\0'); end > id && !*skip_spaces(end - 1);) {
        *--end = '\0';
    }
    bool listed = list_by_id(map, id, found) &&
                  (found->count > 0 || list_by_name(map, text, false, limit, found));
    found->count = min_size(found->count, limit);
    return listed;
}

bool map_guess_places(const Map *map, const char *text, size_t limit, PlaceList *found) {
    found->count = 0;
    return list_by_name(map, text, true, limit, found);
}

const char *place_title(const Place *place) {
    const PlaceText *text = &place->text;
    return *text->name ? text->name : *text->address ? text->address : place->id.text;
}

// Whether an unknown shop or stop has a part of a famous thing's name for its own.
static bool borrows_name(const Place *place, const Place *famous) {
    return (place->class == PLACE_SITE || place->class == PLACE_NAMESAKE) && place->fame == 0 &&
           famous->fame >= WELL_KNOWN && *place->text.name &&
           strcasestr(famous->text.name, place->text.name);
}

// Whether it would be a guess to take the first rather than the second.
static bool is_rival(const Place *first, const Place *second) {
    if (first->building && first->building == second->building) {
        return false;
    }
    return !second->exact ? borrows_name(first, second)
                          : (second->class != PLACE_NAMESAKE || first->class == PLACE_NAMESAKE) &&
                                (first->fame < WELL_KNOWN || second->fame > 0);
}

// As many as fit the line whole.
static bool fail_with_list(const char *trouble, const PlaceList *places, Error *error) {
    char list[340] = "";
    for (size_t i = 0; i < places->count; i++) {
        const Place *place = &places->items[i];
        size_t used = strlen(list);
        int length = snprintf(list + used, sizeof list - used, "%s'%s' (%s, %s)", i ? ", " : "",
                              place_title(place), place->text.kind, place->id.text);
        if (used + (size_t)length >= sizeof list) {
            snprintf(list + used, sizeof list - used, "%s", used + 5 < sizeof list ? " ..." : "");
            break;
        }
    }
    return fail(error, STATUS_BAD_INPUT, "%s%s", trouble, list);
}

// Such as 43°44′21″N 7°25′39″E.
static bool looks_like_position(const char *text) {
    return strlen(text) > 8 && !text[strspn(text, "0123456789.,;+-() NSEW°'\"′″")];
}

static bool choose_place(const Map *map, const char *text, PlaceList *found, Error *error) {
    enum { MOST_LISTED = 5, MOST_WEIGHED = 100 };
    if (!map_find_places(map, text, MOST_WEIGHED, found) ||
        (found->count == 0 && !map_guess_places(map, text, MOST_LISTED, found))) {
        return fail_memory(error);
    }
    if ((found->count == 0 || !found->items[0].exact) && looks_like_position(text)) {
        return fail(error, STATUS_BAD_INPUT,
                    "write a position as LAT,LON in decimal degrees, as in 43.7393,-7.4275");
    }
    if (found->count == 0) {
        return fail(error, STATUS_BAD_INPUT, "%s",
                    map->places.count > 0
                        ? "nothing on the map is called so; 'generate MAP --find TEXT' lists names"
                        : "the map has no names or addresses; give an id or LAT,LON");
    }
    if (!found->items[0].exact) {
        return fail_with_list("nothing on the map is called so; the nearest: ", found, error);
    }
    size_t rivals = 1;
    for (size_t i = 1; i < found->count; i++) {
        if (is_rival(found->items, &found->items[i])) {
            found->items[rivals++] = found->items[i];
        }
    }
    found->count = rivals;
    if (rivals == 2 && found->items[0].class == PLACE_NAMESAKE && !found->items[1].exact) {
        found->items[0] = found->items[1]; // which it is named after
        return true;
    }
    return rivals == 1 || fail_with_list("it is ambiguous; give one of the ids: ", found, error);
}

bool map_place_named(const Map *map, const char *text, Place *place, Error *error) {
    LonLat position;
    if (read_lat_lon(text, &position) && !map_holds(map, project(&map->projection, position))) {
        return fail_off_map(map, position, error);
    }
    PlaceList found = {0};
    bool chosen = choose_place(map, text, &found, error);
    if (chosen) {
        *place = found.items[0];
    }
    array_free(&found);
    return chosen;
}
