#include "map/formats.h"

#include "base/array.h"
#include "base/numbers.h"
#include "base/system/files.h"
#include "base/text.h"

enum { START_BYTES = 16384 };

typedef struct ForeignFormat {
    const char *name, *way_out;
    const char *endings; // each followed by a space
    const char *magic;   // what a file starts with, if that tells
    const char *sign;    // or what it has near its start
} ForeignFormat;

static const char BY_OGR[] = "convert it with 'ogr2ogr -t_srs EPSG:4326 OUT.geojson IN'";
static const char BY_OSMIUM[] = "convert it with 'osmium cat IN -o OUT.osm.pbf'";
static const char BY_COLUMN[] =
    "if a column holds outlines as WKT, convert it with 'ogr2ogr -oo GEOM_POSSIBLE_NAMES=COLUMN "
    "OUT.geojson IN'";
static const char AS_ELEVATION[] = "name a map, and give elevation with --elevation";
static const char AS_MODEL[] = "view, render, bench and stress take one in place of a city";
static const char AS_GLB[] = "export it as .glb, .obj, .fbx, .dae or .ifc";
static const char UNPACK[] = "unpack it first";
static const char NO_MAP[] = "name a city file, or a map from OpenStreetMap or in GeoJSON";

static const ForeignFormat FOREIGN[] = {
    {"a Shapefile", BY_OGR, ".shp .shx .dbf .prj .shz ", NULL, NULL},
    {"a GeoPackage or SQLite database", BY_OGR, ".gpkg .sqlite .mbtiles ", "SQLite format", NULL},
    {"a File Geodatabase", BY_OGR, ".gdb .gdb/ .gdbtable ", NULL, NULL},
    {"FlatGeobuf", BY_OGR, ".fgb ", "fgb\3", NULL},
    {"GeoParquet", BY_OGR, ".parquet .geoparquet ", "PAR1", NULL},
    {"KML", BY_OGR, ".kml .kmz ", NULL, "<kml"},
    {"GML", BY_OGR, ".gml .citygml ", NULL, "opengis.net/gml"},
    {"TopoJSON", BY_OGR, ".topojson ", NULL, "\"Topology\""},
    {"a MapInfo table", BY_OGR, ".tab .mif ", NULL, NULL},
    {"a CAD drawing", BY_OGR, ".dxf .dwg .dgn ", NULL, NULL},
    {"vector tiles", BY_OGR, ".mvt .pmtiles ", "PMTiles", NULL},
    {"a CSV table", BY_COLUMN, ".csv .csv.gz .tsv ", NULL, NULL},
    {"a spreadsheet", BY_COLUMN, ".xlsx .xls .ods ", NULL, NULL},
    {"OpenStreetMap's O5M or OPL", BY_OSMIUM, ".o5m .opl ", "\xFF\xE0\4o5m", NULL},
    {"a GeoTIFF or another raster", AS_ELEVATION, ".tif .tiff .hgt .hgt.gz .asc ", "II*", NULL},
    {"a glTF model", AS_MODEL, ".glb .gltf ", "glTF", "\"asset\""},
    {"a CityJSON model", NO_MAP, ".cityjson ", NULL, "\"CityJSON\""},
    {"a 3D model", AS_MODEL, ".obj .fbx .dae .ifc ", NULL, NULL},
    {"a 3D model", AS_GLB, ".stl .ply .blend .usdz .skp .3dm .rvt .3ds ", NULL, NULL},
    {"a point cloud", NO_MAP, ".las .laz ", "LASF", NULL},
    {"a GPX track", NO_MAP, ".gpx ", NULL, "<gpx"},
    {"a picture", NO_MAP, ".png .jpg .jpeg .svg .pdf ", "\x89PNG", NULL},
    {"packed by xz", UNPACK, ".xz ", "\3757zXZ", NULL},
    {"packed by zstd", UNPACK, ".zst ", "\x28\xB5\x2F\xFD", NULL},
    {"a 7z, RAR or tar archive", UNPACK, ".7z .rar .tar .tgz .tar.gz .tar.bz2 ", "7z\xBC\xAF",
     NULL},
};

static bool has_ending(const char *name, const char *endings) {
    size_t length = strlen(name);
    for (size_t size; *endings; endings += size + 1) {
        size = strcspn(endings, " ");
        if (length >= size && strncasecmp(name + length - size, endings, size) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_sign(FileStart file, const char *sign) {
    return sign && memmem(file.bytes, min_size(file.size, START_BYTES), sign, strlen(sign));
}

static bool has_magic(FileStart file, const char *magic) {
    return magic && file.size >= strlen(magic) && memcmp(file.bytes, magic, strlen(magic)) == 0;
}

static bool looks_like_map(FileStart file) {
    static const char *const SIGNS[] = {"\"FeatureCollection\"", "\"features\"", "\"Feature\"",
                                        "\"elements\"",          "<osm",         "OSMHeader"};
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (has_sign(file, SIGNS[i])) {
            return true;
        }
    }
    return false;
}

bool named_as_map(const char *name) {
    return has_ending(name, ".pbf .osm .xml .geojson .geojsonl .geojsons .geojsonseq ");
}

// The contents decide before the name does, and JSON of any name may be a city file.
static const ForeignFormat *foreign_format(FileStart file) {
    const ForeignFormat *named = NULL;
    bool map = looks_like_map(file);
    for (const ForeignFormat *format = FOREIGN; format < FOREIGN + COUNT_OF(FOREIGN); format++) {
        if (has_magic(file, format->magic) || (!map && has_sign(file, format->sign))) {
            return format;
        }
        named = has_ending(file.name, format->endings) ? format : named;
    }
    return map || has_magic(file, "{") ? NULL : named;
}

bool check_map_format(FileStart file, Error *error) {
    const ForeignFormat *format = foreign_format(file);
    return !format || fail(error, STATUS_BAD_INPUT, "this is %s, which is not read as a map; %s",
                           format->name, format->way_out);
}

bool map_file_recognised(const char *path) {
    char bytes[START_BYTES];
    FileStart start = {path, bytes, 0};
    // What is read from a pipe would be lost.
    FILE *file = file_stamp(path).kind == FILE_REGULAR ? fopen(path, "rb") : NULL;
    if (file) {
        start.size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
    }
    bool packed = has_ending(path, ".gz .bz2 .zip ") || has_magic(start, "PK\3\4") ||
                  has_magic(start, "\x1F\x8B") || has_magic(start, "BZh");
    return packed || named_as_map(path) || looks_like_map(start) || foreign_format(start);
}
