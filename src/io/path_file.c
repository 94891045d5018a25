#include "io/path_file.h"

#include "base/date.h"
#include "base/output.h"
#include "io/json_read.h"
#include "map/geo.h"

#include <assert.h>

enum { METRES_FORMAT = 2, GEO_FORMAT = 3 }; // a path is saved in the oldest that holds it
static const double MAX_SECONDS = 1e9;
static const double MAX_METRES = 1e7;
static const double MIN_KEY_SECONDS = 1e-6; // between keys, so that speeds stay finite

static bool read_point(const JsonNode *key, const char *name, const Map *map, Vec3 *point,
                       Error *error) {
    JsonNode node = json_member(key, name);
    GeoPoint geo;
    if (json_is_string(node.json) && read_geo_point(json_string_value(node.json), &geo)) {
        Error cause;
        return geo_to_metres(map, geo, point, &cause) ||
               json_fail(&node, error, "%s", cause.message);
    }
    if (json_array_size(node.json) != 3) {
        return json_expected(&node, "[x, y, z] in metres, or \"" GEO_FORM "\"", error);
    }
    double *coordinates[3] = {&point->x, &point->y, &point->z};
    for (size_t i = 0; i < 3; i++) {
        JsonNode item = json_item(&node, i);
        if (!json_read_real(&item, -MAX_METRES, MAX_METRES, coordinates[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_fov(const JsonNode *node, Keyframe *key, Error *error) {
    JsonNode fov = json_member(node, "fov");
    return !fov.json || json_read_real(&fov, MIN_FOV, MAX_FOV, &key->fov, error);
}

static bool read_hour(const JsonNode *node, Keyframe *key, Error *error) {
    JsonNode hour = json_member(node, "hour");
    const char *text = json_string_value(hour.json);
    const char *end = text ? read_day_time(text, &key->hour) : NULL;
    key->has_hour = end && !*end;
    return !hour.json || key->has_hour ||
           json_expected(&hour, "\"HH:MM\", from \"00:00\" to \"24:00\"", error);
}

static bool append_key(const JsonNode *node, const Map *map, Path *path, Error *error) {
    static const char *const NAMES[] = {"time", "eye", "target", "fov", "hour"};
    Keyframe key = {0};
    JsonNode time = json_member(node, "time");
    if (!json_read_object(node, NAMES, COUNT_OF(NAMES), error) ||
        !json_read_real(&time, -MAX_SECONDS, MAX_SECONDS, &key.time, error) ||
        !read_point(node, "eye", map, &key.eye, error) ||
        !read_point(node, "target", map, &key.target, error) || !read_fov(node, &key, error) ||
        !read_hour(node, &key, error)) {
        return false;
    }
    if (path->count > 0 && key.time < path->items[path->count - 1].time + MIN_KEY_SECONDS) {
        return json_fail(&time, error, "must be later than the key before, which is at %.12g",
                         path->items[path->count - 1].time);
    }
    return array_push(path, key) || fail_memory(error);
}

static bool read_path(const JsonNode *root, const Map *map, Path *path, Error *error) {
    static const char *const NAMES[] = {"format", "keys"};
    JsonNode keys = json_member(root, "keys");
    size_t count = 0;
    if (!json_read_version(root, "format", GEO_FORMAT, error) ||
        !json_read_object(root, NAMES, COUNT_OF(NAMES), error) ||
        !json_read_array(&keys, &count, error)) {
        return false;
    }
    if (count == 0 || count > MAX_PATH_KEYS) {
        return json_fail(&keys, error, "a path has 1 to %d keys, not %zu", MAX_PATH_KEYS, count);
    }
    for (size_t i = 0; i < count; i++) {
        JsonNode key = json_item(&keys, i);
        if (!append_key(&key, map, path, error)) {
            return false;
        }
    }
    return true;
}

bool path_load(const char *file_name, const Map *map, Path *path, Error *error) {
    JsonNode root;
    if (!json_read_file(file_name, &root, error)) {
        return false;
    }
    Path loaded = {0};
    bool ok = read_path(&root, map, &loaded, error);
    json_decref(root.json);
    if (!ok) {
        array_free(&loaded);
        return false;
    }
    array_free(path);
    *path = loaded;
    return true;
}

static double thousandths(double value) {
    return round(value * 1000) / 1000;
}

static json_t *point_json(const Map *map, Vec3 point) {
    GeoText geo = geo_text(map, point);
    if (geo.text[0]) {
        return json_string(geo.text);
    }
    return json_pack("[fff]", thousandths(point.x), thousandths(point.y), thousandths(point.z));
}

static json_t *key_json(const Map *map, const Keyframe *key, double time) {
    json_t *json = json_pack("{sfsoso}", "time", time, "eye", point_json(map, key->eye), "target",
                             point_json(map, key->target));
    if ((key->fov > 0 && json_object_set_new(json, "fov", json_real(thousandths(key->fov))) != 0) ||
        (key->has_hour &&
         json_object_set_new(json, "hour", json_string(day_time_text(key->hour).text)) != 0)) {
        json_decref(json);
        return NULL;
    }
    return json;
}

// One key to a line, for those who edit the file.
static bool write_keys(FILE *file, const Map *map, const Path *path) {
    double time = -INFINITY;
    for (size_t i = 0; i < path->count; i++) {
        Keyframe key = path->items[i];
        time = thousandths(fmax(key.time, time + 0.001)); // still rising once it is rounded
        json_t *json = key_json(map, &key, time);
        char *line = json_dumps(json, JSON_REAL_PRECISION(13));
        json_decref(json);
        if (!line) {
            return false;
        }
        fprintf(file, "    %s%s\n", line, i + 1 < path->count ? "," : "");
        free(line);
    }
    return true;
}

bool path_save(const char *file_name, const Map *map, const Path *path, Error *error) {
    assert(path->count > 0);
    Output output;
    if (!output_open(&output, file_name, error)) {
        return false;
    }
    fprintf(output.file, "{\n  \"format\": %d,\n  \"keys\": [\n", map ? GEO_FORMAT : METRES_FORMAT);
    if (!write_keys(output.file, map, path)) {
        output_discard(&output);
        return fail_memory(error);
    }
    fputs("  ]\n}\n", output.file);
    return output_commit(&output, error);
}
