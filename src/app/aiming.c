#include "app/aiming.h"

#include "app/messages.h"
#include "base/text.h"
#include "building/proxy.h"
#include "camera/aim.h"
#include "city/raycast.h"
#include "io/path_file.h"
#include "map/geo.h"
#include "map/id_index.h"
#include "map/module.h"

enum { FLIGHT_SECONDS = 20, TRACK_SPEED = 15 }; // the second in metres a second

static bool blame_option(const char *name, const char *text, Error *error) {
    return error->status == STATUS_BAD_INPUT
               ? fail(error, STATUS_BAD_INPUT, "--%s '%.80s': %s", name, text, error->message)
               : false;
}

static bool resolve_place(const Arguments *arguments, const Map *map, const char *option,
                          Place *place, Error *error) {
    const char *text = arguments_given(arguments, option);
    if (text && !map) {
        return fail(error, STATUS_BAD_INPUT,
                    "--%s is for maps; name one, as in 'citymark COMMAND town.osm.pbf'", option);
    }
    return !text || map_place_named(map, text, place, error) || blame_option(option, text, error);
}

static bool resolve_at(Arguments *arguments, Map *map, Error *error) {
    const char *text = arguments_given(arguments, "at");
    Place place = {0};
    if (!text || !resolve_place(arguments, map, "at", &place, error)) {
        return !text;
    }
    if (!read_lat_lon(text, &arguments->at)) {
        arguments->at = unproject(&map->projection, place.at);
    }
    map->densest = place.at;
    map->pinned = true;
    return true;
}

// True if it did.
static bool hint_at_degrees(const Map *map, const char *what, Vec3 point) {
    GeoPoint meant;
    if (!map || !looks_like_degrees(map, point, &meant)) {
        return false;
    }
    tell_user("warning: %s is in metres from the map's corner; for a latitude and a longitude, "
              "write geo:%.10g,%.10g,%.10g",
              what, meant.position.lat, meant.position.lon, meant.height);
    return true;
}

static bool resolve_point(const Arguments *arguments, const Map *map, const char *option,
                          Vec3 *point, Error *error) {
    const char *text = arguments_given(arguments, option);
    GeoPoint geo;
    if (read_geo_point(text, &geo)) {
        return geo_to_metres(map, geo, point, error) || blame_option(option, text, error);
    }
    char what[16];
    snprintf(what, sizeof what, "--%s", option);
    hint_at_degrees(map, what, *point);
    return true;
}

static bool resolve_fixed(Arguments *arguments, const Map *map, Error *error) {
    Motion *motion = &arguments->draw.motion;
    return resolve_point(arguments, map, "eye", &motion->eye, error) &&
           resolve_point(arguments, map, "target", &motion->target, error) &&
           (vec3_length(vec3_sub(motion->target, motion->eye)) > 1e-6 ||
            fail(error, STATUS_BAD_INPUT,
                 "--eye and --target are the same point: move one, to give a direction"));
}

// A receiver with no fix may give any position, so stray points are no reason to refuse a track.
static bool keep_on_map(DrawOptions *draw, const Map *map, const LonLatList *points, Error *error) {
    GroundTrack *track = &draw->aim.track;
    for (size_t i = 0; i < points->count; i++) {
        PointXZ point = project(&map->projection, points->items[i]);
        if (map_holds(map, point) && !array_push(track, point)) {
            return fail_memory(error);
        }
    }
    size_t strays = points->count - track->count;
    if (track->count == 0) {
        return fail_off_map(map, points->items[0], error);
    }
    double length = thin_track(track);
    if (length == 0) {
        return fail(error, STATUS_BAD_INPUT, "its points%s are all at one spot; use --look-at",
                    strays > 0 ? " on the map" : "");
    }
    if (strays > 0) {
        tell_user("warning: %s: left out %zu point%s of %zu, off the map", draw->path_file, strays,
                  PLURAL(strays), points->count);
    }
    Motion *motion = &draw->motion;
    motion->duration = motion->duration > 0 ? motion->duration : ceil(length / TRACK_SPEED);
    return true;
}

static bool load_track(DrawOptions *draw, const Map *map, Error *error) {
    if (!map) {
        return fail(error, STATUS_BAD_INPUT, "a GPX track is for maps; name one");
    }
    const MapModule *module = map_module(error);
    LonLatList points = {0};
    bool loaded = module && module->read_track(draw->path_file, &points, error) &&
                  keep_on_map(draw, map, &points, error);
    array_free(&points);
    return loaded;
}

// Better than a complaint about its JSON.
static bool blame_track_format(const char *name, Error *error) {
    static const char *const ENDINGS[] = {".fit", ".geojson", ".kml", ".kmz", ".tcx", ".xml"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (ends_with(name, ENDINGS[i])) {
            error_set(error, STATUS_BAD_INPUT,
                      "a track must be GPX, named .gpx; convert it, as gpsbabel does");
            return blame_option("path", name, error);
        }
    }
    return false;
}

static bool load_path(DrawOptions *draw, const Map *map, Error *error) {
    if (ends_with(draw->path_file, ".gpx") || ends_with(draw->path_file, ".gpx.gz")) {
        return load_track(draw, map, error) || blame_option("path", draw->path_file, error);
    }
    if (!path_load(draw->path_file, map, &draw->path, error)) {
        return blame_track_format(draw->path_file, error);
    }
    draw->motion.path = &draw->path;
    if (!hint_at_degrees(map, "the path's first eye", draw->path.items[0].eye)) {
        hint_at_degrees(map, "the path's first target", draw->path.items[0].target);
    }
    return true;
}

bool aiming_resolve(Arguments *arguments, Map *map, Error *error) {
    DrawOptions *draw = &arguments->draw;
    Aim *aim = &draw->aim;
    if (!resolve_at(arguments, map, error) ||
        !resolve_place(arguments, map, "look-at", &aim->to, error) ||
        !resolve_place(arguments, map, "from", &aim->from, error) ||
        !resolve_place(arguments, map, "to", &aim->to, error)) {
        return false;
    }
    if (aim->from.exact && strcmp(aim->from.id.text, aim->to.id.text) == 0) {
        return fail(error, STATUS_BAD_INPUT,
                    "--from and --to are the same place; --look-at circles one");
    }
    return draw->path_file
               ? load_path(draw, map, error)
               : !arguments_given(arguments, "eye") || resolve_fixed(arguments, map, error);
}

typedef struct PlaceExtent {
    City *city;
    Bounds bounds;
} PlaceExtent;

static bool add_piece(void *context, int x, int z) {
    PlaceExtent *search = context;
    Building piece;
    if (city_building_named(search->city, x, z, &piece)) {
        Bounds bounds = building_bounds(&piece);
        search->bounds = bounds_union(&search->bounds, &bounds);
    }
    return true;
}

// With room for what stands on it. A point gets its surroundings.
static Bounds ground_bounds(const City *city, const Place *place) {
    enum { POINT_REACH = 15, DISTRICT_REACH = 250, ROOM = 8 }; // metres
    MapPoint middle = box_centre(place->box);
    MapBox least = box_grown((MapBox){middle, middle},
                             (place->class == PLACE_DISTRICT ? DISTRICT_REACH : POINT_REACH) * MM);
    MapBox box = box_union(place->box, least);
    PointXZ low = in_metres(box.min), high = in_metres(box.max);
    HeightRange land = terrain_range(city_terrain(city), low, high);
    return (Bounds){{low.x, land.low, low.z}, {high.x, land.high + ROOM, high.z}};
}

Motif place_motif(City *city, const Place *place) {
    PlaceExtent search = {city,
                          {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    if (place->building) {
        city_pieces_with_id(city, map_id_text(city_map(city), place->building).text, add_piece,
                            &search);
    }
    Motif motif = {search.bounds, on_ground(place->at)};
    if (search.bounds.min.x == INFINITY) {
        motif.bounds = ground_bounds(city, place);
    }
    Ray down = {{place->at.x, motif.bounds.max.y, place->at.z}, {0, -1, 0}};
    motif.heart = city_raycast(city, &(RayQuery){down, .reach = HIGHEST_GROUND}).point;
    return motif;
}

bool aiming_plan(Arguments *arguments, City *city, Error *error) {
    DrawOptions *draw = &arguments->draw;
    Motion *motion = &draw->motion;
    Aim *aim = &draw->aim;
    if (!aim->to.exact && aim->track.count == 0) {
        return true;
    }
    motion->duration = motion->duration > 0 ? motion->duration : FLIGHT_SECONDS;
    motion->path = &aim->flight;
    FlightPlan plan = {city,
                       picture_shape(motion->fov, draw->settings.width, draw->settings.height),
                       motion->duration};
    if (aim->track.count > 0) {
        return plan_following(&plan, &aim->track, &aim->flight) || fail_memory(error);
    }
    Motif to = place_motif(city, &aim->to);
    if (aim->from.exact) {
        Motif from = place_motif(city, &aim->from);
        return plan_journey(&plan, &from, &to, &aim->flight) || fail_memory(error);
    }
    plan.seconds = motion->lap = max_real(motion->duration, FLIGHT_SECONDS);
    return plan_circle(&plan, &to, &aim->flight) || fail_memory(error);
}
