// GeoTIFF's tags and keys, by libtiff and libgeotiff.
#include "map/elevation/raster.h"

#include "map/elevation/tiff_pixels.h"
#include "map/reader/values.h"

#include <geo_normalize.h>
#include <geotiff.h>
#include <geovalues.h>
#include <math.h>
#include <proj.h>
#include <string.h>

enum { GDAL_METADATA = 42112, GDAL_NODATA = 42113 };

bool is_geotiff(const MapInput *input) {
    static const char MAGIC[][4] = {
        {'I', 'I', 42}, {'I', 'I', 43}, {'M', 'M', 0, 42}, {'M', 'M', 0, 43}};
    for (size_t i = 0; input->size >= 4 && i < COUNT_OF(MAGIC); i++) {
        if (memcmp(input->chunk, MAGIC[i], 4) == 0) {
            return true;
        }
    }
    return false;
}

// libtiff gives a count too for a tag that it does not know.
static void copy_text_tag(TIFF *tiff, uint32_t tag, char text[MAX_CRS_TEXT]) {
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ASCII);
    uint32_t count = MAX_CRS_TEXT;
    const char *value = NULL;
    if (field && TIFFFieldPassCount(field)) {
        TIFFGetField(tiff, tag, &count, &value);
    } else if (field) {
        TIFFGetField(tiff, tag, &value);
    }
    snprintf(text, MAX_CRS_TEXT, "%.*s", (int)(count & INT32_MAX), value ? value : "");
}

// Of the first <Item ... role="ROLE">TEXT</Item>.
static const char *find_item(const char *metadata, const char *role, size_t *length) {
    const char *item = strstr(metadata, role), *text = item ? strchr(item, '>') : NULL;
    *length = text ? strcspn(text + 1, "<") : 0;
    return text ? text + 1 : "";
}

static void take_gdal_tags(Raster *raster, TIFF *tiff) {
    char text[MAX_CRS_TEXT], unit[32];
    double value;
    size_t length;
    copy_text_tag(tiff, GDAL_NODATA, text);
    raster->missing = read_decimal(text, strlen(text), &value) ? value : NAN;
    copy_text_tag(tiff, GDAL_METADATA, text);
    const char *item = find_item(text, "role=\"scale\"", &length);
    raster->scale = read_decimal(item, length, &value) ? value : 1;
    item = find_item(text, "role=\"offset\"", &length);
    raster->offset = read_decimal(item, length, &value) ? value : 0;
    item = find_item(text, "role=\"unittype\"", &length);
    copy_printable(unit, sizeof unit, item, length);
    bool feet = strcasestr(unit, "ft") || strcasestr(unit, "foot") || strcasestr(unit, "feet");
    raster->unit = feet ? FOOT_METRES : one_of(unit, " cm ") ? 0.01 : 0;
}

// 0 if it is absent or the user's own.
static int key_code(GTIF *keys, geokey_t key) {
    unsigned short code = 0;
    GTIFKeyGetSHORT(keys, key, &code, 0, 1);
    return code == KvUserDefined ? 0 : code;
}

// GTIFGetProj4Defn prints these in full into a short buffer, which a vast one would overflow.
static bool has_earthly_numbers(const GTIFDefn *definition) {
    static const double LARGEST = 1e9;
    bool earthly = fabs(definition->SemiMajor) < LARGEST && fabs(definition->SemiMinor) < LARGEST &&
                   fabs(definition->UOMLengthInMeters) < LARGEST;
    for (int i = 0; i < MAX_GTIF_PROJPARMS; i++) {
        earthly &= fabs(definition->ProjParm[i]) < LARGEST;
    }
    return earthly;
}

static bool take_crs(Raster *raster, GTIF *keys, Error *error) {
    int unit = key_code(keys, VerticalUnitsGeoKey), vertical = key_code(keys, VerticalCSTypeGeoKey);
    int model = key_code(keys, GTModelTypeGeoKey),
        projected = key_code(keys, ProjectedCSTypeGeoKey);
    int code = model == ModelTypeGeographic ? key_code(keys, GeographicTypeGeoKey) : projected;
    if (unit == Linear_Foot || unit == Linear_Foot_US_Survey) {
        raster->unit = FOOT_METRES;
    }
    raster->vertical_epsg = unit ? 0 : vertical;
    char text[MAX_CRS_TEXT] = "";
    GTIFDefn definition = {0};
    proj_log_level(GTIFGetPROJContext(keys, true, NULL), PJ_LOG_NONE);
    if (code) {
        snprintf(text, sizeof text, "EPSG:%d", code);
    } else if (model && GTIFGetDefn(keys, &definition) && has_earthly_numbers(&definition)) {
        char *terms = GTIFGetProj4Defn(&definition);
        if (terms && strstr(terms, "+proj=")) {
            snprintf(text, sizeof text, "%s +type=crs", terms);
        }
        GTIFFreeMemory(terms);
    }
    // Esri's programs spell out in WKT what the keys cannot say.
    char citation[MAX_CRS_TEXT] = "";
    GTIFKeyGetASCII(keys, PCSCitationGeoKey, citation, sizeof citation);
    const char *wkt = strstr(citation, "PROJCS["), *found = wkt && !code ? wkt : text;
    return *found ? (raster->crs = strdup(found)) || fail_memory(error)
                  : raster_take_prj(raster, error);
}

static bool take_world_file(Raster *raster) {
    static const int PLACES[] = {1, 4, 2, 5, 0, 3};
    char text[MAX_CRS_TEXT];
    bool read = raster_sidecar(raster, ".tfw", text);
    const char *at = text;
    for (size_t i = 0; read && i < COUNT_OF(PLACES); i++) {
        at += strspn(at, " \t\r\n");
        size_t length = strcspn(at, " \t\r\n");
        read = read_decimal(at, length, &raster->place[PLACES[i]]);
        at += length;
    }
    return read;
}

static bool take_place(Raster *raster, GTIF *keys, Error *error) {
    double centre = key_code(keys, GTRasterTypeGeoKey) == RasterPixelIsPoint ? 0 : 0.5;
    double x[] = {centre, centre + raster->size[0], centre};
    double y[] = {centre, centre, centre + raster->size[1]};
    for (int i = 0; i < 3; i++) {
        if (!GTIFImageToPCS(keys, &x[i], &y[i])) {
            return take_world_file(raster) ||
                   fail(error, STATUS_BAD_INPUT,
                        "this TIFF has no coordinate system and no place on the earth; download "
                        "the GeoTIFF, or put its .tfw beside it");
        }
    }
    double place[] = {x[0], (x[1] - x[0]) / raster->size[0], (x[2] - x[0]) / raster->size[1],
                      y[0], (y[1] - y[0]) / raster->size[0], (y[2] - y[0]) / raster->size[1]};
    memcpy(raster->place, place, sizeof place);
    return true;
}

static bool check_heights(Raster *raster, const TiffLevel *level, Error *error) {
    bool bytes = level->bits <= 8 && level->format == SAMPLEFORMAT_UINT && raster->scale == 1;
    raster->picture = level->coloured || bytes;
    return !raster->picture ||
           fail(error, STATUS_BAD_INPUT,
                "this is a %s, not heights; download the elevation model (DEM or DTM) itself",
                level->coloured ? "colour picture" : "hillshade or another grey picture");
}

static void ignore_key_error(GTIF *keys, int level, const char *format, ...) {
    (void)keys;
    (void)level;
    (void)format;
}

bool geotiff_describe(Raster *raster, MapInput *input, Error *error) {
    TIFF *tiff = tiff_open(input, error);
    if (!tiff) {
        return false;
    }
    TiffLevel level = tiff_level(tiff);
    raster->size[0] = level.size[0];
    raster->size[1] = level.size[1];
    raster->read = tiff_read_windows;
    take_gdal_tags(raster, tiff);
    GTIF *keys = GTIFNewEx(tiff, ignore_key_error, NULL);
    bool described = check_heights(raster, &level, error) && tiff_check(tiff, &level, error) &&
                     (keys || fail_cut_short(error)) && take_place(raster, keys, error) &&
                     take_crs(raster, keys, error);
    GTIFFree(keys);
    TIFFClose(tiff);
    return described;
}
