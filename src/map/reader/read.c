#include "map/module.h"

#include "base/system/shared_object.h"
#include "base/text.h"
#include "map/elevation/elevation.h"
#include "map/formats.h"
#include "map/reader/gpx.h"
#include "map/reader/limits.h"
#include "map/reader/names.h"
#include "map/reader/osm_read.h"
#include "map/reader/parsers.h"
#include "map/reader/stages.h"
#include "map/reader/tag_keys.h"

static bool starts_with(const MapInput *input, size_t at, const char *bytes, size_t size) {
    return input->size >= at + size && memcmp(input->chunk + at, bytes, size) == 0;
}

// By what is in the file, as names mislead.
static bool read_by_content(MapDraft *draft, MapInput *input, Error *error) {
    const char *name = input->source.member ? input->source.member : input->source.path;
    if (!check_map_format((FileStart){name, input->chunk, input->size}, error)) {
        return false;
    }
    bool wide = starts_with(input, 0, "\xFF\xFE", 2) || starts_with(input, 0, "\xFE\xFF", 2);
    size_t at = wide ? 2 : starts_with(input, 0, "\xEF\xBB\xBF", 3) ? 3 : 0;
    while (at < input->size && (unsigned char)input->chunk[at] <= ' ') {
        at++;
    }
    bool pbf = starts_with(input, 6, "OSMHeader", 9),
         json = at < input->size && strchr("{[/", input->chunk[at]);
    if (pbf || starts_with(input, at, "<", 1)) {
        return osm_read(draft, input, pbf, error);
    }
    if (json) {
        return wide ? fail(error, STATUS_BAD_INPUT, "it is saved as UTF-16; save it as UTF-8")
                    : geojson_read(draft, input, error);
    }
    if (starts_with(input, 0, "PK", 2) || starts_with(input, 0, "\x1F\x8B", 2) ||
        starts_with(input, 0, "BZh", 3)) {
        return fail(error, STATUS_BAD_INPUT, "this is an empty or a nested archive; unpack it");
    }
    return fail(error, STATUS_BAD_INPUT, "%s",
                at == input->size ? "the file is empty; download it again"
                                  : "this is not OpenStreetMap's PBF or XML, nor GeoJSON; 'osmium "
                                    "cat' or ogr2ogr may convert it");
}

// A Shapefile comes with notes in XML, and any download may come with notes in JSON.
static int likeness_to_map(const char *name) {
    bool foreign = !check_map_format((FileStart){name, "", 0}, NULL);
    if (ends_with(name, ".xml") || ends_with(name, ".json") || ends_with(name, ".ndjson")) {
        return 2;
    }
    return named_as_map(name) ? 4 : ends_with(name, ".shp") ? 3 : foreign || !strchr(name, '.');
}

// Stays NULL if there are no members.
static bool choose_member(const TextList *members, const char **chosen, Error *error) {
    const char *rival = NULL;
    int best = -1;
    for (size_t i = 0; i < members->count; i++) {
        int likeness = likeness_to_map(members->items[i]);
        rival = likeness > best ? NULL : likeness == best ? members->items[i] : rival;
        *chosen = likeness > best ? members->items[i] : *chosen;
        best = likeness > best ? likeness : best;
    }
    return !rival || !check_map_format((FileStart){*chosen, "", 0}, NULL) ||
           fail(error, STATUS_BAD_INPUT,
                "the archive holds %.80s and %.80s; unpack it, and name the map that you want",
                *chosen, rival);
}

static bool read_file(MapDraft *draft, Error *error) {
    const MapOptions *options = draft->options;
    InputSource source = {options->path, .too_large = draft->sieve.on ? NULL : CUT_OUT_ADVICE,
                          .progress = {0, PARSED}};
    TextList members = {0};
    bool read =
        list_zip(source.path, &members, error) && choose_member(&members, &source.member, error);
    if (read) {
        MapInput input;
        read = input_open(&input, options, source, error) && read_by_content(draft, &input, error);
        input_close(&input);
    }
    text_list_free(&members);
    return read;
}

static bool check_buildings(const Map *map, Error *error) {
    if (map->buildings.count == 0 && map->counts.skipped > 0) {
        return fail(error, STATUS_BAD_INPUT,
                    "no buildings are whole (%llu lack nodes or area); download it with its nodes, "
                    "as Overpass's '(._;>;);' does",
                    (unsigned long long)map->counts.skipped);
    }
    return map->buildings.count > 0 ||
           fail(error, STATUS_BAD_INPUT,
                "it has no buildings; a map needs ways tagged 'building', or GeoJSON polygons");
}

static bool read_draft(MapDraft *draft, Error *error) {
    // With a sieve, choose_frame says where the buildings are.
    return read_file(draft, error) &&
           (draft->sieve.seen.min.lat < INFINITY || check_buildings(draft->map, error)) &&
           (!draft->tags.height_key || draft->tags.height_key_seen ||
            fail(error, STATUS_BAD_INPUT,
                 "nothing in it has '%.60s', which --height-key names; check the spelling",
                 draft->tags.height_key));
}

static bool make_map(MapDraft *draft, Geos geos, Error *error) {
    Map *map = draft->map;
    bool placed = (array_push(&map->text, '\0') || fail_memory(error)) &&
                  read_draft(draft, error) && convert_to_degrees(draft, error) &&
                  (draft->ids_unique || settle_ids(draft) || fail_memory(error)) &&
                  choose_frame(draft, error) && place_features(draft, geos, error) &&
                  check_buildings(map, error) && (locate_places(draft) || fail_memory(error));
    array_free(&draft->places);
    geometry_free(&draft->geometry);
    array_free(&draft->structures);
    if (placed) {
        choose_driving_side(draft);
    }
    return placed &&
           ((index_buildings(map) && index_lines(map) && open_underpasses(map) &&
             survey_neighbourhoods(map) && infer_forms(map) && fit_parts(map, geos) &&
             shape_landmarks(map, geos) && cut_passages(map, geos) && add_parking_lanes(map) &&
             add_sea(map, geos) && cut_vast_areas(map, geos) && index_ground(map)) ||
            fail_memory(error));
}

// As in height_ft, "Height (feet)" or HEIGHTFT.
static bool heights_in_feet(const MapOptions *options) {
    const char *key = options->height_key;
    if (options->height_unit != UNIT_UNSTATED || !key) {
        return options->height_unit == UNIT_FEET;
    }
    size_t end = strlen(key);
    while (end > 0 && strchr(")]._ ", key[end - 1])) {
        end--;
    }
    return (end >= 2 && strncasecmp(key + end - 2, "ft", 2) == 0) ||
           (end >= 4 && strncasecmp(key + end - 4, "feet", 4) == 0);
}

// GEOS gives NULL both for a shape that it cannot make, which is passed over, and for want of
// memory.
static void note_geos_failure(const char *message, void *out_of_memory) {
    *(bool *)out_of_memory |= strstr(message, "bad_alloc") != NULL;
}

static Map *read_map(const MapOptions *options, Error *error) {
    MapDraft draft = {.options = options,
                      .tags = {options->height_key, .in_feet = heights_in_feet(options)},
                      .sieve = sieve_for(options),
                      .map = calloc(1, sizeof(Map))};
    Geos geos = GEOS_init_r();
    bool out_of_memory = !draft.map || !geos, made = false;
    if (draft.map && geos) {
        GEOSContext_setErrorMessageHandler_r(geos, note_geos_failure, &out_of_memory);
        made = make_map(&draft, geos, error);
    }
    made = out_of_memory ? fail_memory(error) : made;
    if (made) {
        find_buildings_in_water(draft.map);
        share_fame(draft.map);
    }
    GEOS_finish_r(geos);
    crs_free(&draft.crs);
    if (!made) {
        map_release(draft.map);
    }
    return made ? draft.map : NULL;
}

static bool read_heights(Map *map, const MapOptions *options, HeightGrid *const grids[2],
                         Error *error) {
    if (!read_elevation(map, options, grids, error)) {
        return false;
    }
    Geos geos = GEOS_init_r();
    bool out_of_memory = !geos;
    if (geos) {
        GEOSContext_setErrorMessageHandler_r(geos, note_geos_failure, &out_of_memory);
        bool added = add_surveyed_sea(map, grids[0], geos);
        out_of_memory |= !added;
        GEOS_finish_r(geos);
    }
    return !out_of_memory || fail_memory(error);
}

static BuildingTraits read_building_tag(const char *key, const char *value) {
    Tags tags = {0};
    tags_put(&tags, tag_slots(&tags, key, strlen(key)), value, strlen(value));
    return building_traits(&tags);
}

MODULE_EXPORT const MapModule citymark_map_module = {
    .version = CITYMARK_VERSION,
    .read = read_map,
    .read_elevation = read_heights,
    .read_building_tag = read_building_tag,
    .read_track = gpx_read,
    .fold_name = fold_name,
};
