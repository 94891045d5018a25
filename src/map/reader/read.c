#include "map/module.h"

#include "base/text.h"
#include "map/reader/geojson.h"
#include "map/reader/osm_assemble.h"
#include "map/reader/osm_xml.h"
#include "map/reader/stages.h"

#include <sys/stat.h>

static bool starts_with(const MapInput *input, size_t at, const char *bytes, size_t size) {
    return input->size >= at + size && memcmp(input->chunk + at, bytes, size) == 0;
}

static bool read_pbf(OsmStore *store, const MapInput *input, Error *error) {
    // An absolute name, because libosmium would fetch one that starts like a URL.
    char *path = realpath(input->options->path, NULL), cause[120] = "";
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || input_is_packed(input)) {
        free(path);
        return fail(error, STATUS_BAD_INPUT,
                    "a PBF must be a plain file; unpack it, or save it first");
    }
    PbfResult result = pbf_read(path, store, cause, sizeof cause);
    free(path);
    if (result == PBF_DAMAGED) {
        return fail(error, STATUS_BAD_INPUT,
                    "the file is cut short or damaged (%s); download it again", cause);
    }
    return result == PBF_READ || (result == PBF_NO_MEMORY && fail_memory(error));
}

static bool read_osm(MapDraft *draft, MapInput *input, bool pbf, Error *error) {
    OsmStore store = {.draft = draft, .error = error};
    draft->map->credited = true;
    bool read = (pbf ? read_pbf(&store, input, error) : osm_xml_read(&store, input, error)) &&
                osm_assemble(&store, error);
    osm_free(&store);
    return read;
}

// By what is in the file, as names mislead.
static bool read_by_content(MapDraft *draft, MapInput *input, Error *error) {
    const char *path = draft->options->path;
    bool wide = starts_with(input, 0, "\xFF\xFE", 2) || starts_with(input, 0, "\xFE\xFF", 2);
    size_t at = wide ? 2 : starts_with(input, 0, "\xEF\xBB\xBF", 3) ? 3 : 0;
    while (at < input->size && (unsigned char)input->chunk[at] <= ' ') {
        at++;
    }
    bool pbf = starts_with(input, 6, "OSMHeader", 9),
         json = at < input->size && strchr("{[/", input->chunk[at]);
    if (pbf || starts_with(input, at, "<", 1)) {
        return read_osm(draft, input, pbf, error);
    }
    if (json) {
        return wide ? fail(error, STATUS_BAD_INPUT, "it is saved as UTF-16; save it as UTF-8")
                    : geojson_read(draft, input, error);
    }
    bool shapefile = starts_with(input, 0, "\0\0\x27\x0A", 4) || ends_with(path, ".shp");
    if (shapefile || starts_with(input, 0, "SQLite", 6) || ends_with(path, ".gpkg")) {
        return fail(error, STATUS_BAD_INPUT,
                    "this is a %s; convert it with 'ogr2ogr -t_srs EPSG:4326 OUT.geojson IN'",
                    shapefile ? "Shapefile" : "GeoPackage");
    }
    if (starts_with(input, 0, "PK\3\4", 4)) {
        return fail(error, STATUS_BAD_INPUT,
                    "this is a zip archive; unpack it, and convert any Shapefile with ogr2ogr");
    }
    return fail(error, STATUS_BAD_INPUT, "%s",
                at == input->size ? "the file is empty; download it again"
                                  : "this is not OpenStreetMap's PBF or XML, nor GeoJSON; 'osmium "
                                    "cat' or ogr2ogr may convert it");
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
    MapInput input;
    bool read = input_open(&input, draft->options, error) && read_by_content(draft, &input, error);
    input_close(&input);
    return read && check_buildings(draft->map, error) &&
           (!draft->tags.height_key || draft->tags.height_key_seen ||
            fail(error, STATUS_BAD_INPUT,
                 "nothing in it has '%.60s', which --height-key names; check the spelling",
                 draft->tags.height_key));
}

static bool make_map(MapDraft *draft, Geos geos, Error *error) {
    Map *map = draft->map;
    bool placed = (array_push(&map->text, '\0') || fail_memory(error)) &&
                  read_draft(draft, error) && convert_to_degrees(draft, error) &&
                  choose_frame(draft, error) && place_features(draft, geos, error) &&
                  check_buildings(map, error);
    geometry_free(&draft->geometry);
    array_free(&draft->structures);
    if (placed) {
        choose_driving_side(draft);
    }
    return placed && ((index_buildings(map) && index_lines(map) && survey_neighbourhoods(map) &&
                       infer_forms(map) && fit_parts(map, geos) && cut_passages(map, geos) &&
                       add_sea(map, geos) && cut_vast_areas(map, geos) && index_ground(map)) ||
                      fail_memory(error));
}

static Map *read_map(const MapOptions *options, Error *error) {
    MapDraft draft = {
        .options = options, .tags.height_key = options->height_key, .map = calloc(1, sizeof(Map))};
    Geos geos = GEOS_init_r();
    bool made = draft.map && geos ? make_map(&draft, geos, error) : fail_memory(error);
    GEOS_finish_r(geos);
    if (!made) {
        map_release(draft.map);
    }
    return made ? draft.map : NULL;
}

__attribute__((visibility("default"))) const MapModule citymark_map_module = {
    .version = CITYMARK_VERSION,
    .read = read_map,
};
