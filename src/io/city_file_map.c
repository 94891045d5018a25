#include "io/city_file_map.h"
#include "base/system/files.h"

#include "io/city_file_names.h"
#include "io/city_file_tags.h"
#include "map/load.h"
#include "map/map_city.h"

#include <inttypes.h>

// Longitudes and latitudes in turn.
static bool read_degrees(const JsonNode *list, const char *form, size_t count, double *values,
                         Error *error) {
    bool valid = json_array_size(list->json) == count || json_expected(list, form, error);
    for (size_t i = 0; valid && i < count; i++) {
        JsonNode item = json_item(list, i);
        valid = json_read_real(&item, i % 2 ? -90 : -180, i % 2 ? 90 : 180, &values[i], error);
    }
    return valid;
}

static bool read_bbox(const JsonNode *list, MapBbox *bbox, Error *error) {
    static const char FORM[] = "[west, south, east, north]";
    double sides[4];
    if (!read_degrees(list, FORM, 4, sides, error)) {
        return false;
    }
    *bbox = (MapBbox){true, sides[0], sides[1], sides[2], sides[3]};
    return bbox_valid(bbox) || json_expected(list, FORM, error);
}

static bool read_cells(const JsonNode *list, const char *form, int least, int *x, int *z,
                       Error *error) {
    JsonNode first = json_item(list, 0), second = json_item(list, 1);
    return (json_array_size(list->json) == 2 || json_expected(list, form, error)) &&
           json_read_int(&first, least, MAX_CITY_CELLS, x, error) &&
           json_read_int(&second, least, MAX_CITY_CELLS, z, error);
}

static bool read_frame(const JsonNode *member, MapFrame *frame, Error *error) {
    JsonNode centre = json_member(member, "centre"), size = json_member(member, "size");
    JsonNode offset = json_member(member, "offset");
    double place[2];
    if (!centre.json && !size.json && !offset.json) {
        return true;
    }
    if (!read_degrees(&centre, "[longitude, latitude]", 2, place, error)) {
        return false;
    }
    frame->centre = (LonLat){place[0], place[1]};
    return read_cells(&size, "[width, depth]", 1, &frame->width, &frame->depth, error) &&
           (!offset.json || read_cells(&offset, "[x, z]", -MAX_CITY_CELLS, &frame->offset_x,
                                       &frame->offset_z, error));
}

static bool read_digest(const JsonNode *node, MapLink *link, Error *error) {
    const char *text = json_string_value(node->json);
    link->has_digest = text && strlen(text) == 16 && strspn(text, "0123456789abcdefABCDEF") == 16;
    link->digest = link->has_digest ? strtoull(text, NULL, 16) : 0;
    return link->has_digest || json_expected(node, "16 hex digits in quotes", error);
}

static bool read_removed(const JsonNode *list, MapLink *link, Error *error) {
    size_t count;
    bool valid = json_read_array(list, &count, error) &&
                 (array_reserve(&link->removed, count) || fail_memory(error));
    for (size_t i = 0; valid && i < count; i++) {
        JsonNode item = json_item(list, i);
        char **id = &link->removed.items[i];
        int64_t number;
        valid =
            json_is_number(item.json)
                ? json_read_whole(&item, -(INT64_C(1) << 53), INT64_C(1) << 53, &number, error) &&
                      (asprintf(id, "%" PRId64, number) > 0 || fail_memory(error))
                : json_read_name(&item, id, error);
        link->removed.count += valid;
    }
    return valid;
}

// One name, or a list of them.
static bool read_elevation_names(const JsonNode *member, const char *city_path, MapLink *link,
                                 Error *error) {
    JsonNode names = json_member(member, "elevation"), crs = json_member(member, "elevation_crs");
    bool list = json_is_array(names.json), valid = true;
    for (size_t i = 0; valid && i < (list ? json_array_size(names.json) : names.json != NULL);
         i++) {
        JsonNode name = list ? json_item(&names, i) : names;
        valid = (array_push(&link->elevation, NULL) || fail_memory(error)) &&
                json_read_path(&name, city_path, &link->elevation.items[i], error);
    }
    valid = valid && (!crs.json || (json_read_name(&crs, &link->elevation_crs, error) &&
                                    (is_epsg_code(link->elevation_crs) ||
                                     json_expected(&crs, "a code such as \"EPSG:27700\"", error))));
    link->options.elevation = (ElevationOptions){(const char *const *)link->elevation.items,
                                                 link->elevation.count, link->elevation_crs, true};
    return valid;
}

bool map_link_read(const JsonNode *member, const char *city_path, MapLink *link, Error *error) {
    static const char *const keys[] = {
        "file",   "bbox",    "height_key", "centre",    "height_unit",   "size", "offset",
        "digest", "removed", "drive",      "elevation", "elevation_crs", "tags"};
    link->named = true;
    if (json_is_string(member->json)) {
        bool valid = json_read_path(member, city_path, &link->path, error);
        link->options.path = link->path;
        return valid;
    }
    JsonNode file = json_member(member, "file"), bbox = json_member(member, "bbox");
    JsonNode key = json_member(member, "height_key"), digest = json_member(member, "digest");
    JsonNode removed = json_member(member, "removed"), drive = json_member(member, "drive");
    JsonNode unit = json_member(member, "height_unit"), tags = json_member(member, "tags");
    int side = DRIVE_UNSTATED, height_unit = UNIT_UNSTATED;
    bool valid =
        json_read_object(member, keys, COUNT_OF(keys), error) &&
        json_read_path(&file, city_path, &link->path, error) &&
        (!bbox.json || read_bbox(&bbox, &link->options.bbox, error)) &&
        (!key.json || json_read_name(&key, &link->height_key, error)) &&
        (!drive.json || json_read_word(&drive, DRIVING_SIDE_NAMES, DRIVING_SIDES, &side, error)) &&
        (!unit.json ||
         json_read_word(&unit, HEIGHT_UNIT_NAMES, HEIGHT_UNITS, &height_unit, error)) &&
        read_elevation_names(member, city_path, link, error) &&
        read_frame(member, &link->options.frame, error) &&
        (!digest.json || read_digest(&digest, link, error)) &&
        (!tags.json || corrections_read(&tags, &link->corrections, error)) &&
        (!removed.json || read_removed(&removed, link, error));
    link->options.path = link->path;
    link->options.height_unit = (HeightUnit)height_unit;
    link->options.drive = (DrivingSide)side;
    link->options.height_key = link->height_key;
    return valid;
}

void map_link_free(MapLink *link) {
    text_list_free(&link->removed);
    array_free(&link->corrections);
    text_list_free(&link->elevation);
    free(link->elevation_crs);
    free(link->path);
    free(link->height_key);
    map_release(link->map);
    *link = (MapLink){0};
}

static void note_changes(MapLink *link, Error *warning) {
    const MapOptions *options = &link->options;
    if (options->frame.width > 0) {
        PointXZ was = frame_projection(&options->frame).offset, is = link->map->projection.offset;
        link->moved_x = (int)lround((is.x - was.x) / CELL_METRES);
        link->moved_z = (int)lround((is.z - was.z) / CELL_METRES);
    }
    if (link->moved_x || link->moved_z) {
        error_set(
            warning, STATUS_BAD_INPUT,
            "the map %.200s has changed since the city was saved, and grown past its origin; "
            "your buildings keep their places, but add %d m to x and %d m to z in camera paths",
            options->path, link->moved_x * CELL_METRES, link->moved_z * CELL_METRES);
    } else if (link->has_digest && link->map->digest != link->digest) {
        error_set(
            warning, STATUS_BAD_INPUT,
            "the map %.200s has changed since the city was saved; your buildings keep their places",
            options->path);
    }
}

static void note_missing_elevation(const ElevationOptions *elevation, Error *warning) {
    for (size_t i = 0; i < elevation->count; i++) {
        if (file_stamp(elevation->paths[i]).kind == FILE_ABSENT) {
            Error before = *warning;
            error_set(warning, STATUS_BAD_INPUT,
                      "the elevation %.160s is missing, so the ground is shaped without it; put it "
                      "back, or correct \"elevation\" in the city file%s%s",
                      elevation->paths[i], *before.message ? "; and " : "", before.message);
            return;
        }
    }
}

bool map_link_load(MapLink *link, Error *warning, Error *error) {
    MapOptions options = link->options;
    Error cause;
    bool lost =
        link->named && options.frame.width > 0 && file_stamp(options.path).kind == FILE_ABSENT;
    *warning = (Error){.status = STATUS_OK};
    options.elsewhere = &lost;
    if (lost) {
        error_set(&cause, STATUS_BAD_INPUT, "%.200s is missing", options.path);
    } else if ((link->map = map_load(&options, &cause))) {
        note_changes(link, warning);
        note_missing_elevation(&options.elevation, warning);
        return true;
    }
    if (!lost) {
        error_set(error, cause.status, "%s", cause.message);
        return cause.out_of_memory && blame_memory(error);
    }
    error_set(warning, STATUS_BAD_INPUT,
              "the map %s, so your buildings stand alone; put the right one back, or correct "
              "\"file\" in the city file",
              cause.message);
    link->map = map_blank(&options, link->digest, error);
    return link->map != NULL;
}

bool map_link_apply(const MapLink *link, City *city, Warner warner, Error *error) {
    const char *unknown = NULL;
    bool applied = map_city_remove(city, link->removed.items, link->removed.count, error) &&
                   map_city_correct(city, &link->corrections, &unknown, error);
    if (applied && unknown && link->map->buildings.count > 0) {
        warn_that(warner, "the map has no building '%.100s', so its \"tags\" change nothing",
                  unknown);
    }
    return applied;
}

static bool add_id(void *context, const char *id) {
    return json_object_set_new(context, id, json_null()) == 0;
}

static json_t *removed_ids(const City *city) {
    json_t *set = json_object(), *list = json_array(), *value;
    bool made = set && list && city_removed_ids(city, add_id, set);
    const char *id;
    json_object_foreach(set, id, value) {
        made = made && json_array_append_new(list, json_string(id)) == 0;
    }
    json_decref(set);
    if (!made) {
        json_decref(list);
    }
    return made ? list : NULL;
}

// Sets `culprit` to any that is not UTF-8.
static json_t *relative_paths(const TextList *paths, const char *city_path, const char **culprit) {
    json_t *list = json_array();
    for (size_t i = 0; list && i < paths->count; i++) {
        if (json_array_append_new(list, json_relative_path(paths->items[i], city_path)) != 0) {
            *culprit = paths->items[i];
        }
    }
    return list;
}

char *map_link_text(const City *city, const char *city_path, Error *error) {
    const Map *map = city_map(city);
    json_t *file = json_relative_path(map->path, city_path);
    json_t *key = map->height_key ? json_string(map->height_key) : NULL;
    const char *culprit = !file ? map->path : !key ? map->height_key : NULL;
    json_t *elevation =
        map->elevation.count > 0 ? relative_paths(&map->elevation, city_path, &culprit) : NULL;
    if (culprit || (map->elevation.count > 0 && !elevation)) {
        json_decref(file);
        json_decref(key);
        json_decref(elevation);
        (void)(culprit ? fail_unsaveable_name(culprit, error) : fail_memory(error));
        return NULL;
    }
    const MapBbox *box = &map->bbox;
    const MapFrame *frame = &map->frame;
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, map->digest);
    json_t *member = json_pack(
        "{so so* ss* so* so* ss* ss* s[ff] s[ii] so* ss so}", "file", file, "elevation", elevation,
        "elevation_crs", map->elevation_crs, "bbox",
        box->given ? json_pack("[ffff]", box->west, box->south, box->east, box->north) : NULL,
        "height_key", key, "height_unit",
        map->height_unit ? HEIGHT_UNIT_NAMES[map->height_unit] : NULL, "drive",
        map->drive ? DRIVING_SIDE_NAMES[map->drive] : NULL, "centre", frame->centre.lon,
        frame->centre.lat, "size", frame->width, frame->depth, "offset",
        frame->offset_x || frame->offset_z ? json_pack("[ii]", frame->offset_x, frame->offset_z)
                                           : NULL,
        "digest", digest, "removed", removed_ids(city));
    json_t *tags = corrections_json(city);
    bool whole = member && tags &&
                 (json_object_size(tags) == 0 || json_object_set(member, "tags", tags) == 0);
    json_decref(tags);
    char *text = whole ? json_dumps(member, JSON_REAL_PRECISION(15)) : NULL;
    json_decref(member);
    if (!text) {
        fail_memory(error);
    }
    return text;
}
