#include "io/city_file_additions.h"

#include "base/system/files.h"
#include "io/city_file_names.h"
#include "map/excerpt.h"
#include "map/formats.h"
#include "map/geo.h"
#include "map/load.h"
#include "map/map_city.h"

#include <stdarg.h>

enum { MAX_DEGREES = 3600, FURTHEST_METRES = 10000000 };

void warn_that(Warner warner, const char *format, ...) {
    Error warning;
    char text[sizeof warning.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_set(&warning, STATUS_BAD_INPUT, "%s", text);
    if (warner.warn) {
        warner.warn(warner.context, warning.message);
    }
}

static bool read_optional(const JsonNode *object, const char *key, double min, double max,
                          double *value, Error *error) {
    JsonNode node = json_member(object, key);
    return !node.json || json_read_real(&node, min, max, value, error);
}

static bool read_metres(const JsonNode *list, double *x, double *z, Error *error) {
    JsonNode first = json_item(list, 0), second = json_item(list, 1);
    return (json_array_size(list->json) == 2 || json_expected(list, "[x, z] in metres", error)) &&
           json_read_real(&first, -FURTHEST_METRES, FURTHEST_METRES, x, error) &&
           json_read_real(&second, -FURTHEST_METRES, FURTHEST_METRES, z, error);
}

static bool read_place(const JsonNode *item, AdditionRequest *request, Error *error) {
    JsonNode at = json_member(item, "at");
    JsonNode latitude = json_member(item, "latitude"), longitude = json_member(item, "longitude");
    double *place = request->place;
    if (latitude.json || longitude.json) {
        request->place_kind = PLACE_DEGREES;
        return (!at.json || json_fail(&at, error, "give this or a latitude, not both")) &&
               json_read_real(&latitude, -90, 90, &place[0], error) &&
               json_read_real(&longitude, -180, 180, &place[1], error);
    }
    request->place_kind = at.json ? PLACE_METRES : PLACE_UNSTATED;
    return !at.json || read_metres(&at, &place[0], &place[1], error);
}

static bool read_request(const JsonNode *item, const char *city_path, AdditionRequest *request,
                         Error *error) {
    static const char *const keys[] = {"file",  "at",    "latitude", "longitude", "shift",
                                       "angle", "raise", "scale",    "unit",      "up"};
    if (json_is_string(item->json)) {
        return json_read_path(item, city_path, &request->path, error);
    }
    JsonNode file = json_member(item, "file"), shift = json_member(item, "shift");
    JsonNode unit = json_member(item, "unit"), up = json_member(item, "up");
    Stance *stance = &request->stance;
    int unit_index = MODEL_UNIT_AUTO, up_index = UP_AUTO;
    bool valid = json_read_object(item, keys, COUNT_OF(keys), error) &&
                 json_read_path(&file, city_path, &request->path, error) &&
                 read_place(item, request, error) &&
                 (!shift.json || read_metres(&shift, &stance->shift.x, &stance->shift.z, error)) &&
                 read_optional(item, "angle", -MAX_DEGREES, MAX_DEGREES, &stance->angle, error) &&
                 read_optional(item, "raise", -MOST_RAISE, MOST_RAISE, &stance->raise, error) &&
                 read_optional(item, "scale", LEAST_SCALE, MOST_SCALE, &stance->scale, error) &&
                 (!unit.json ||
                  json_read_word(&unit, MODEL_UNIT_NAMES, MODEL_UNIT_COUNT, &unit_index, error)) &&
                 (!up.json || json_read_word(&up, UP_AXIS_NAMES, UP_AXIS_COUNT, &up_index, error));
    request->hints = (ModelHints){(ModelUnit)unit_index, (UpAxis)up_index};
    return valid;
}

bool additions_read(const JsonNode *member, const char *city_path, AdditionRequests *requests,
                    Error *error) {
    size_t count;
    bool valid = json_read_array(member, &count, error);
    for (size_t i = 0; valid && i < count; i++) {
        JsonNode item = json_item(member, i);
        valid = (array_push(requests, (AdditionRequest){.saved = true, .stance.scale = 1}) ||
                 fail_memory(error)) &&
                read_request(&item, city_path, &requests->items[requests->count - 1], error);
    }
    return valid;
}

void additions_free(AdditionRequests *requests) {
    for (size_t i = 0; i < requests->count; i++) {
        free(requests->items[i].path);
    }
    array_free(requests);
}

typedef struct AdditionOpener {
    City *city;
    const Map *map; // NULL if the city is generated
    Warner warner;
    Error *error;
} AdditionOpener;

static bool read_model(const AdditionOpener *opener, const AdditionRequest *request,
                       Scheme *scheme) {
    ModelFile file;
    if (!model_read(request->path, request->hints, &file, opener->error)) {
        return false;
    }
    for (int i = 0; i < file.warning_count; i++) {
        warn_that(opener->warner, "%s", file.warnings[i].message);
    }
    scheme->model = file.set;
    scheme->bounds = file.set.bounds;
    scheme->digest = file.digest;
    scheme->missing = false;
    scheme->has_place = file.exported && file.located == (opener->map != NULL);
    if (scheme->has_place && opener->map) {
        scheme->origin = project(&opener->map->projection, file.location);
    }
    return find_model_sites(&scheme->model, &scheme->sites) || fail_memory(opener->error);
}

static bool read_footprints(const AdditionOpener *opener, const char *path, Scheme *scheme) {
    if (!map_file_recognised(path)) {
        return fail(opener->error, STATUS_BAD_INPUT,
                    "%.200s cannot be added: it is not a model (glTF, GLB, OBJ, FBX, COLLADA or "
                    "IFC), nor GeoJSON or OpenStreetMap",
                    path);
    }
    if (!opener->map) {
        return fail(opener->error, STATUS_BAD_INPUT,
                    "the footprints in %.200s can only be added to a map, as a generated city lies "
                    "nowhere",
                    path);
    }
    Map *footprints = map_load(&(MapOptions){.path = path}, opener->error);
    if (footprints) {
        scheme_take_footprints(scheme, footprints, opener->map);
    }
    map_release(footprints);
    return footprints != NULL;
}

// A file that stands in several places is read once.
static Scheme *open_scheme(const AdditionOpener *opener, const AdditionRequest *request) {
    char *path = absolute_path(request->path);
    for (size_t i = 0; path && i < city_addition_count(opener->city); i++) {
        Scheme *known = city_addition(opener->city, i)->scheme;
        if (strcmp(known->path, path) == 0 && known->unit == (int)request->hints.unit &&
            known->up == (int)request->hints.up) {
            free(path);
            known->sharers++;
            return known;
        }
    }
    Scheme *scheme = path ? scheme_create(path) : NULL;
    free(path);
    if (!scheme) {
        fail_memory(opener->error);
        return NULL;
    }
    scheme->unit = (int)request->hints.unit;
    scheme->up = (int)request->hints.up;
    bool absent = file_stamp(request->path).kind == FILE_ABSENT;
    if (absent && request->saved) {
        warn_that(opener->warner,
                  "the addition %.200s is missing, so the city is shown without it; put it back, "
                  "or correct \"additions\" in the city file",
                  request->path);
        return scheme;
    }
    if (absent ? fail(opener->error, STATUS_BAD_INPUT, "cannot add %.200s: there is no such file",
                      request->path)
        : model_file_recognised(request->path) ? read_model(opener, request, scheme)
                                               : read_footprints(opener, request->path, scheme)) {
        return scheme;
    }
    scheme_release(scheme);
    return NULL;
}

// Where the built-in cameras look.
static PointXZ city_heart(const AdditionOpener *opener) {
    const CityOptions *options = city_options(opener->city);
    return opener->map
               ? opener->map->densest
               : (PointXZ){options->width * CELL_METRES / 2.0, options->depth * CELL_METRES / 2.0};
}

static bool choose_origin(const AdditionOpener *opener, const AdditionRequest *request,
                          const Scheme *scheme, Stance *stance) {
    const double *place = request->place;
    PlaceKind kind = request->place_kind;
    if (kind == PLACE_UNSTATED && (scheme->has_place || scheme->missing)) {
        stance->own_place = true;
        stance->origin = scheme->origin;
    } else if (kind == PLACE_UNSTATED) {
        Vec3 middle = vec3_lerp(scheme->bounds.min, scheme->bounds.max, 0.5);
        stance->origin = xz_sub(city_heart(opener), (PointXZ){middle.x, middle.z});
        warn_that(opener->warner,
                  "%.200s does not know its place, and stands in the middle of the city; %s, or "
                  "slide it in the editor",
                  request->path,
                  request->saved ? (opener->map ? "give it a \"latitude\" and a \"longitude\""
                                                : "give it \"at\"")
                  : opener->map  ? "follow it with --add-at LAT,LON"
                                 : "follow it with --add-at X,Z");
    } else if (scheme->footprints) {
        return fail(opener->error, STATUS_BAD_INPUT,
                    "the footprints in %.200s know their own place; give one only to a model",
                    request->path);
    } else if (kind == PLACE_METRES || (kind == PLACE_EITHER && !opener->map)) {
        stance->origin = (PointXZ){place[0], place[1]};
    } else if (!opener->map) {
        return fail(opener->error, STATUS_BAD_INPUT,
                    "%.200s has a latitude, but a generated city lies nowhere; use \"at\": [x, z]",
                    request->path);
    } else if (fabs(place[0]) > 90 || fabs(place[1]) > 180) {
        return fail(opener->error, STATUS_BAD_INPUT,
                    "on a map, --add-at takes LAT,LON in degrees, such as %.5f,%.5f",
                    opener->map->frame.centre.lat, opener->map->frame.centre.lon);
    } else {
        stance->origin = project(&opener->map->projection, (LonLat){place[1], place[0]});
    }
    return true;
}

static void explain_misfit(const AdditionOpener *opener, const char *path, const Addition *addition,
                           Error *reason) {
    Vec3 size = vec3_sub(addition->bounds.max, addition->bounds.min);
    Vec3 middle = vec3_lerp(addition->bounds.min, addition->bounds.max, 0.5);
    PointXZ at = {middle.x, middle.z};
    double across = max_real(max_real(size.x, size.z), size.y);
    double away = xz_length(xz_sub(at, addition->stance.origin));
    const CityOptions *options = city_options(opener->city);
    Error place;
    if (across > MAX_ADDITION_METRES) {
        error_set(&place, STATUS_BAD_INPUT, "it is %.0f km across, and the limit is %d km",
                  across / 1000, MAX_ADDITION_METRES / 1000);
    } else if (!addition->stance.own_place && away > max_real(across, 100)) {
        error_set(&place, STATUS_BAD_INPUT,
                  "it lies %.0f m from its own origin, which puts it outside the city; move it to "
                  "its origin in the program that made it",
                  away);
    } else if (opener->map) {
        fail_off_map(opener->map, unproject(&opener->map->projection, at), &place);
    } else {
        error_set(&place, STATUS_BAD_INPUT, "%.0f,%.0f is outside the city, which is %d by %d m",
                  at.x, at.z, options->width * CELL_METRES, options->depth * CELL_METRES);
    }
    error_set(reason, STATUS_BAD_INPUT, "cannot add %.200s: %.250s", path, place.message);
}

static bool stand(const AdditionOpener *opener, const AdditionRequest *request, Scheme *scheme) {
    Stance stance = request->stance;
    stance.angle = degrees_wrapped(stance.angle);
    if (!choose_origin(opener, request, scheme, &stance)) {
        return false;
    }
    Addition tried = city_try_addition(opener->city, scheme, stance);
    if (!tried.stands && !scheme->missing) {
        Error reason;
        explain_misfit(opener, request->path, &tried, &reason);
        if (!request->saved) {
            return fail(opener->error, reason.status, "%s", reason.message);
        }
        warn_that(opener->warner, "%s", reason.message);
    }
    return city_add(opener->city, scheme, stance) || fail_memory(opener->error);
}

bool additions_open(const AdditionRequests *requests, City *city, Warner warner, Error *error) {
    if (requests->count > MAX_ADDITIONS) {
        return fail(error, STATUS_BAD_INPUT,
                    "there are %zu additions, and the limit is %d; join some in one file",
                    requests->count, MAX_ADDITIONS);
    }
    AdditionOpener opener = {city, city_map(city), warner, error};
    bool opened = true;
    for (size_t i = 0; opened && i < requests->count; i++) {
        Scheme *scheme = open_scheme(&opener, &requests->items[i]);
        opened = scheme && stand(&opener, &requests->items[i], scheme);
        scheme_release(scheme);
    }
    return opened;
}

// NULL for the usual value, which is left out.
static json_t *real_unless(double value, double usual) {
    return value == usual ? NULL : json_real(value);
}

static double rounded(double value, double steps) {
    return round(value * steps) / steps;
}

// To the hundredth of a millimetre, so that it opens as it was drawn.
static json_t *metres_json(PointXZ point) {
    return json_pack("[ff]", rounded(point.x, 1e5), rounded(point.z, 1e5));
}

static json_t *addition_json(const Addition *addition, const Map *map, json_t *file) {
    const Scheme *scheme = addition->scheme;
    Stance stance = addition->stance;
    PointXZ origin = xz_step(stance.origin, stance.shift, 1);
    bool shifted = stance.own_place && (stance.shift.x != 0 || stance.shift.z != 0);
    bool by_degrees = map && !stance.own_place;
    LonLat position = by_degrees ? unproject(&map->projection, origin) : (LonLat){0};
    return json_pack("{so so* so* so* so* so* so* so* ss* ss*}", "file", file, "latitude",
                     by_degrees ? json_real(rounded(position.lat, 1e10)) : NULL, "longitude",
                     by_degrees ? json_real(rounded(position.lon, 1e10)) : NULL, "at",
                     map || stance.own_place ? NULL : metres_json(origin), "shift",
                     shifted ? metres_json(stance.shift) : NULL, "angle",
                     real_unless(stance.angle, 0), "raise", real_unless(stance.raise, 0), "scale",
                     real_unless(stance.scale, 1), "unit",
                     scheme->unit ? MODEL_UNIT_NAMES[scheme->unit] : NULL, "up",
                     scheme->up ? UP_AXIS_NAMES[scheme->up] : NULL);
}

// One to a line.
static bool print_addition(FILE *text, const City *city, const Addition *addition,
                           const char *city_path, Error *error) {
    json_t *file = json_relative_path(addition->scheme->path, city_path);
    if (!file) {
        return fail_unsaveable_name(addition->scheme->path, error);
    }
    json_t *item = addition_json(addition, city_map(city), file);
    fputs(ftell(text) > 0 ? ",\n    " : "[\n    ", text);
    bool printed = item && json_dumpf(item, text, JSON_REAL_PRECISION(15)) == 0;
    json_decref(item);
    return printed || fail_memory(error);
}

char *additions_text(const City *city, const char *city_path, Error *error) {
    MemoryFile memory;
    if (!memory_file_open(&memory)) {
        fail_memory(error);
        return NULL;
    }
    bool printed = true;
    for (size_t i = 0; printed && i < city_addition_count(city); i++) {
        const Addition *addition = city_addition(city, i);
        printed = addition->stance.removed ||
                  print_addition(memory.file, city, addition, city_path, error);
    }
    fputs(ftell(memory.file) > 0 ? "\n  ]" : "", memory.file);
    fputc('\0', memory.file);
    if (!(memory_file_close(&memory) || fail_memory(error)) || !printed) {
        free(memory.bytes);
        return NULL;
    }
    return memory.bytes;
}
