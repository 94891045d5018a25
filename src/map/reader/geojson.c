#include "map/reader/parsers.h"

#include "base/numbers.h"
#include "map/reader/geojson_feature.h"
#include "map/reader/limits.h"
#include "map/reader/values.h"

#include <string.h>
#include <yajl/yajl_parse.h>

// What a value is, by where it stands.
typedef enum JsonRole {
    IGNORED,
    ROOT, // a collection, a feature or a bare geometry
    FEATURES,
    FEATURE,
    FEATURE_ID,
    GEOMETRIES,
    GEOMETRY,
    GEOMETRY_TYPE,
    COORDINATES,
    PROPERTIES,
    PROPERTY,
    NAMES, // these three are Overture's
    TRANSLATIONS,
    BUILDING_ID,
    CRS,
    CRS_CODE,
} JsonRole;

typedef struct JsonLevel {
    JsonRole role;
    JsonRole child;     // of the next value within
    int height;         // of an array of coordinates: 1 for a position, 2 for a ring
    int numbers;        // in a position
    size_t first_path;  // when it began
    PathRole path_role; // of a geometry's paths
    bool typed, holds_feature;
} JsonLevel;

typedef struct GeoJsonReader {
    MapDraft *draft;
    Error *error;
    JsonLevel levels[MAX_NESTING + 1];
    int depth;
    GeoFeature feature;
    TagSlots slots; // of the property that comes next
    double position[2];
    bool moved; // on, since the last chunk
} GeoJsonReader;

static bool same(const unsigned char *text, size_t length, const char *word) {
    return strlen(word) == length && strncasecmp((const char *)text, word, length) == 0;
}

static JsonRole member_role(JsonRole parent, const unsigned char *key, size_t length) {
    static const struct {
        const char *key;
        JsonRole role;
        unsigned parents;
    } MEMBERS[] = {
        {"type", GEOMETRY_TYPE, 1 << ROOT | 1 << FEATURE | 1 << GEOMETRY},
        {"coordinates", COORDINATES, 1 << ROOT | 1 << FEATURE | 1 << GEOMETRY},
        {"geometries", GEOMETRIES, 1 << ROOT | 1 << GEOMETRY},
        {"geometry", GEOMETRY, 1 << ROOT | 1 << FEATURE},
        {"properties", PROPERTIES, 1 << ROOT | 1 << FEATURE | 1 << PROPERTIES},
        {"tags", PROPERTIES, 1 << PROPERTIES},
        {"names", NAMES, 1 << PROPERTIES},
        {"common", TRANSLATIONS, 1 << NAMES},
        {"building_id", BUILDING_ID, 1 << PROPERTIES},
        {"id", FEATURE_ID, 1 << ROOT | 1 << FEATURE},
        {"features", FEATURES, 1 << ROOT},
        {"crs", CRS, 1 << ROOT | 1 << FEATURE | 1 << GEOMETRY},
        {"properties", CRS, 1 << CRS},
        {"name", CRS_CODE, 1 << CRS},
        {"code", CRS_CODE, 1 << CRS},
    };
    for (size_t i = 0; i < COUNT_OF(MEMBERS); i++) {
        if (MEMBERS[i].parents >> parent & 1 && same(key, length, MEMBERS[i].key)) {
            return MEMBERS[i].role;
        }
    }
    return IGNORED;
}

static int on_key(void *context, const unsigned char *key, size_t length) {
    GeoJsonReader *reader = context;
    JsonLevel *level = &reader->levels[reader->depth];
    Tags *tags = &reader->draft->tags;
    reader->moved = true;
    level->child = member_role(level->role, key, length);
    if (level->role == PROPERTIES && level->child == IGNORED) {
        level->child = PROPERTY;
        reader->slots = tag_slots(tags, (const char *)key, length);
        reader->feature.columns.has_parts |= same(key, length, "has_parts");
        reader->feature.columns.source_tags |= same(key, length, "source_tags");
    } else if (level->role == NAMES && same(key, length, "primary")) {
        level->child = PROPERTY;
        reader->slots = tag_slots(tags, "name", 4);
    } else if (level->role == TRANSLATIONS) {
        level->child = PROPERTY;
        reader->slots = tag_slots(tags, "alt_name", 8);
    } else if (level->role == ROOT && same(key, length, "elements")) {
        return fail(reader->error, STATUS_BAD_INPUT,
                    "this is Overpass's own JSON; ask for [out:xml], or export as GeoJSON");
    } else if (level->role == ROOT &&
               (same(key, length, "arcs") || same(key, length, "spatialReference"))) {
        return fail(reader->error, STATUS_BAD_INPUT,
                    "this is TopoJSON or Esri's JSON; 'ogr2ogr OUT.geojson IN' converts it");
    }
    level->holds_feature |=
        level->child == GEOMETRY || level->child == GEOMETRIES || level->child == COORDINATES;
    return true;
}

static bool choose_crs(MapDraft *draft, int epsg, Error *error) {
    char name[32];
    snprintf(name, sizeof name, "EPSG:%d", epsg);
    bool changed = epsg != (draft->epsg ? draft->epsg : 4326);
    draft->epsg = epsg;
    return !changed || crs_choose(&draft->crs, name) ||
           fail(error, STATUS_BAD_INPUT,
                "PROJ does not know its crs, %s; correct the code, or convert the file with "
                "'ogr2ogr -t_srs EPSG:4326'",
                name);
}

// From "EPSG:3067", "urn:ogc:def:crs:EPSG::3067" or the bare code. PROJ sees only the number.
static bool take_crs(GeoJsonReader *reader, const char *text, size_t length) {
    char name[MAX_MAP_TEXT];
    copy_printable(name, sizeof name, text, length);
    char *authority = strcasestr(name, "EPSG");
    if (authority) { // a compound system names the horizontal one first
        authority[strcspn(authority, ",+&")] = '\0';
    }
    size_t start = strlen(name);
    while (start > 0 && name[start - 1] >= '0' && name[start - 1] <= '9') {
        start--;
    }
    size_t digits = strlen(name + start);
    if (strcasestr(name, "CRS84") || strcasestr(name, "CRS:84")) {
        return true;
    }
    if (digits == 0 || digits > 6 || (start > 0 && !authority)) {
        return fail(reader->error, STATUS_BAD_INPUT,
                    "its crs '%s' is not an EPSG code; convert it with 'ogr2ogr -t_srs EPSG:4326'",
                    name);
    }
    return choose_crs(reader->draft, (int)strtol(name + start, NULL, 10), reader->error);
}

static int on_scalar(GeoJsonReader *reader, const char *text, size_t length, bool number) {
    JsonLevel *level = &reader->levels[reader->depth];
    GeoFeature *feature = &reader->feature;
    reader->moved = true;
    if (level->role == COORDINATES) {
        if (level->numbers < 2) {
            feature->damaged |= !read_decimal(text, length, &reader->position[level->numbers++]);
        }
    } else if (level->child == PROPERTY) {
        tags_put(&reader->draft->tags, reader->slots, text, length);
    } else if (level->child == FEATURE_ID) {
        copy_printable(feature->id, sizeof feature->id, text, length);
        feature->id_is_number = number;
    } else if (level->child == BUILDING_ID) {
        copy_printable(feature->columns.building_id, MAX_MAP_TEXT, text, length);
    } else if (level->child == GEOMETRY_TYPE) {
        char type[24];
        copy_printable(type, sizeof type, text, length);
        level->path_role = one_of(type, " Polygon MultiPolygon ")         ? PATH_OUTER
                           : one_of(type, " LineString MultiLineString ") ? PATH_LINE
                                                                          : PATH_POINTS;
        level->typed = level->path_role != PATH_POINTS || one_of(type, " Point MultiPoint ");
    } else if ((level->child == CRS_CODE || level->child == CRS) && length > 0) {
        return take_crs(reader, text, length);
    } else if (!number && length >= strlen("OpenStreetMap")) { // in a copyright or a source
        Map *map = reader->draft->map;
        map->credited = map->credited || memmem(text, length, "OpenStreetMap", 13) ||
                        memmem(text, length, "openstreetmap", 13);
    }
    return true;
}

static int on_null(void *context) {
    return on_scalar(context, "", 0, false);
}

static int on_boolean(void *context, int value) {
    return on_scalar(context, value ? "yes" : "no", value ? 3 : 2, false);
}

static int on_number(void *context, const char *text, size_t length) {
    return on_scalar(context, text, length, true);
}

static int on_string(void *context, const unsigned char *text, size_t length) {
    return on_scalar(context, (const char *)text, length, false);
}

static int open_level(GeoJsonReader *reader, bool array) {
    if (reader->depth == MAX_NESTING) {
        return fail(reader->error, STATUS_BAD_INPUT,
                    "it is nested more than %d deep, which no GeoJSON is", MAX_NESTING);
    }
    reader->moved = true;
    JsonRole role = reader->levels[reader->depth].child;
    role = role == ROOT && array ? FEATURES : role;
    JsonRole child = role == FEATURES      ? FEATURE
                     : role == GEOMETRIES  ? GEOMETRY
                     : role == COORDINATES ? COORDINATES
                                           : IGNORED;
    if (array != (child != IGNORED)) {
        role = child = IGNORED;
    }
    if (role == FEATURES) { // the collection's own id and properties are no feature's
        reader->feature.id[0] = '\0';
        reader->feature.columns = (OvertureColumns){0};
        reader->draft->tags.present = 0;
    }
    reader->levels[++reader->depth] =
        (JsonLevel){role, child, .first_path = reader->feature.geometry.paths.count};
    return true;
}

static int on_object(void *context) {
    return open_level(context, false);
}

static int on_array(void *context) {
    return open_level(context, true);
}

// Every list of positions is taken for a ring, until the geometry's type says otherwise.
static bool close_coordinates(GeoJsonReader *reader, const JsonLevel *level, JsonLevel *parent) {
    Geometry *geometry = &reader->feature.geometry;
    int height = level->numbers > 0 ? 1 : level->height;
    parent->height = height > 0 ? max_int(parent->height, height + 1) : parent->height;
    if (geometry->points.count >= MAX_FEATURE_POINTS) {
        return fail(
            reader->error, STATUS_BAD_INPUT,
            "one feature has more than %d corners; simplify it, as 'ogr2ogr -simplify' does",
            MAX_FEATURE_POINTS);
    }
    bool kept = true;
    if (height == 1) {
        reader->feature.damaged |= level->numbers < 2;
        kept = array_push(&geometry->points, (LonLat){reader->position[0], reader->position[1]});
    }
    if (height == 2 || (height == 1 && parent->role != COORDINATES)) {
        bool first = geometry->paths.count == parent->first_path;
        kept = kept && geometry_end_path(geometry, first ? PATH_OUTER : PATH_HOLE);
    }
    return kept || fail_memory(reader->error);
}

static int on_close(void *context) {
    GeoJsonReader *reader = context;
    const JsonLevel *level = &reader->levels[reader->depth--];
    Geometry *geometry = &reader->feature.geometry;
    reader->moved = true;
    if (level->role == COORDINATES) {
        return close_coordinates(reader, level, &reader->levels[reader->depth]);
    }
    if (level->typed && level->path_role != PATH_OUTER) {
        for (size_t i = level->first_path; i < geometry->paths.count; i++) {
            geometry->paths.items[i].role = level->path_role;
        }
    }
    bool feature = level->role == FEATURE || (level->role == ROOT && level->holds_feature);
    return !feature || feature_finish(&reader->feature, reader->draft, reader->error);
}

static size_t count_lines(const char *text, size_t size) {
    size_t lines = 0;
    for (size_t i = 0; i < size; i++) {
        lines += text[i] == '\n';
    }
    return lines;
}

static bool fail_syntax(yajl_handle parser, size_t line, Error *error) {
    char *cause = (char *)yajl_get_error(parser, 0, NULL, 0);
    error_set(error, STATUS_BAD_INPUT,
              "line %zu is not valid JSON (%.*s); mend it or export it again", line,
              cause ? (int)strcspn(cause, ".\n") : 0, cause ? cause : "");
    yajl_free_error(parser, (unsigned char *)cause);
    return false;
}

static bool parse_all(GeoJsonReader *reader, yajl_handle parser, MapInput *input, Error *error) {
    size_t line = 1, stuck = 0;
    size_t skip = input->size >= 3 && memcmp(input->chunk, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (; input->size > 0; skip = 0) {
        char *text = input->chunk + skip, *end = input->chunk + input->size;
        for (char *at = text; (at = memchr(at, '\x1E', (size_t)(end - at)));) {
            *at = ' '; // RFC 8142 puts this before each feature
        }
        reader->moved = false;
        yajl_status status = yajl_parse(parser, (unsigned char *)text, (size_t)(end - text));
        line += count_lines(text, min_size(yajl_get_bytes_consumed(parser), (size_t)(end - text)));
        if (status != yajl_status_ok) {
            return status == yajl_status_error && fail_syntax(parser, line, error);
        }
        stuck = reader->moved ? 0 : stuck + input->size;
        if (stuck > (size_t)MAX_TOKEN_MIB << 20) {
            return fail(error, STATUS_BAD_INPUT, "line %zu has a value of over %d MiB; remove it",
                        line, MAX_TOKEN_MIB);
        }
        if (!input_next(input, error)) {
            return false;
        }
    }
    return (yajl_complete_parse(parser) == yajl_status_ok && reader->depth == 0) ||
           fail(error, STATUS_BAD_INPUT, "the file is cut short at line %zu; download it again",
                line);
}

bool geojson_read(MapDraft *draft, MapInput *input, Error *error) {
    static const yajl_callbacks CALLBACKS = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_close,
        .yajl_start_array = on_array,
        .yajl_end_array = on_close,
    };
    GeoJsonReader reader = {draft, error, .levels[0].child = ROOT};
    yajl_handle parser = yajl_alloc(&CALLBACKS, NULL, &reader);
    yajl_config(parser, yajl_allow_multiple_values, 1);
    yajl_config(parser, yajl_allow_comments, 1);
    yajl_config(parser, yajl_dont_validate_strings, 1); // names are made printable when kept
    bool read = parse_all(&reader, parser, input, error) &&
                untagged_settle(&reader.feature.untagged, draft, error);
    yajl_free(parser);
    feature_free(&reader.feature);
    return read;
}
