#include "map/elevation/catalogue.h"

#include "base/folder.h"
#include "base/system/files.h"
#include "base/text.h"

#include <errno.h>

enum { MAX_FOLDER_DEPTH = 6, MAX_ELEVATION_FILES = 100000 };

typedef struct RasterSearch {
    Rasters *rasters;
    const MapOptions *options;
    DegreeBox reach;
    size_t files; // that hold elevation, near or not
    Error *error;
} RasterSearch;

static void raster_free(Raster *raster) {
    free(raster->path);
    free(raster->member);
    free(raster->crs);
}

void rasters_free(Rasters *rasters) {
    for (size_t i = 0; i < rasters->count; i++) {
        raster_free(&rasters->items[i]);
    }
    array_free(rasters);
}

static bool blame_file(const char *path, const char *member, Error *error) {
    Error cause = *error;
    error_set(error, cause.status, "--elevation %.120s%s%.60s: %s", path, member ? ", " : "",
              member ? member : "", cause.message);
    return cause.out_of_memory && blame_memory(error);
}

bool blame_raster(const Raster *raster, Error *error) {
    return blame_file(raster->path, raster->member, error);
}

static bool open_raster(const Raster *raster, const MapOptions *options, MapInput *input,
                        Error *error) {
    InputSource source = {raster->path, raster->member, .progress = {PLACED, PLACED}};
    bool opened = input_open(input, options, source, error);
    // A TIFF is read in place, and any other file only as far as is needed.
    input->source.too_large = opened && is_geotiff(input) ? "unpack it first" : NULL;
    return opened;
}

bool raster_read(const Raster *raster, const MapOptions *options,
                 RasterWindow windows[RASTER_WINDOWS], Error *error) {
    MapInput input;
    bool read =
        open_raster(raster, options, &input, error) && raster->read(raster, &input, windows, error);
    input_close(&input);
    return read || blame_raster(raster, error);
}

static bool named_as_elevation(const char *name) {
    static const char *const KINDS[] = {".tif", ".tiff", ".hgt", ".asc"};
    static const char *const PACKINGS[] = {"", ".gz", ".bz2"};
    for (size_t i = 0; i < COUNT_OF(KINDS) * COUNT_OF(PACKINGS); i++) {
        char ending[16];
        snprintf(ending, sizeof ending, "%s%s", KINDS[i % COUNT_OF(KINDS)],
                 PACKINGS[i / COUNT_OF(KINDS)]);
        if (ends_with(name, ending)) {
            return true;
        }
    }
    return false;
}

static bool describe(Raster *raster, MapInput *input, Error *error) {
    const char *name = raster->member ? raster->member : raster->path;
    LonLat corner;
    if (is_geotiff(input)) {
        return geotiff_describe(raster, input, error);
    }
    if (is_ascii_grid(input)) {
        return ascii_grid_describe(raster, input, error);
    }
    if (strcasestr(base_name(name), ".hgt")) {
        return srtm_corner(name, &corner) || srtm_corner(raster->path, &corner)
                   ? srtm_describe(raster, input, corner, error)
                   : fail(error, STATUS_BAD_INPUT,
                          "only an SRTM tile's name says where it lies; name it as it was "
                          "downloaded, such as N43E007.hgt");
    }
    if (input->size < 8) {
        return fail_cut_short(error);
    }
    bool picture =
        memcmp(input->chunk, "\x89PNG", 4) == 0 || memcmp(input->chunk, "\xFF\xD8", 2) == 0;
    return fail(error, STATUS_BAD_INPUT, "%s",
                picture
                    ? "this is a picture, not heights; download the elevation model as a GeoTIFF"
                    : "this is no GeoTIFF, SRTM .hgt or Esri .asc; 'gdal_translate IN OUT.tif' "
                      "may convert it");
}

static bool is_far_tile(const char *name, DegreeBox reach) {
    LonLat corner;
    if (!strcasestr(base_name(name), ".hgt") || !srtm_corner(name, &corner)) {
        return false;
    }
    double west = unwrap_longitude(corner.lon, reach.min.lon);
    return west > reach.max.lon || west + 1 < reach.min.lon || corner.lat > reach.max.lat ||
           corner.lat + 1 < reach.min.lat;
}

// Downloads hold masks and previews too, so a picture that was not asked for by name is passed
// over.
static bool add_file(RasterSearch *search, const char *path, const char *member, bool by_name) {
    Error *error = search->error;
    if (is_far_tile(member ? member : path, search->reach)) {
        search->files++;
        return true;
    }
    Raster raster = {strdup(path), member ? strdup(member) : NULL, .missing = NAN, .scale = 1};
    MapInput input = {.descriptor = -1};
    bool described = ((raster.path && (raster.member || !member)) || fail_memory(error)) &&
                     open_raster(&raster, search->options, &input, error) &&
                     describe(&raster, &input, error);
    input_close(&input);
    if (described && (raster.size[0] > MAX_RASTER_SIDE || raster.size[1] > MAX_RASTER_SIDE)) {
        described = fail(error, STATUS_BAD_INPUT,
                         "it is over %d pixels across; cut it with 'gdal_translate -projwin'",
                         MAX_RASTER_SIDE);
    }
    if (described && (array_push(search->rasters, raster) || fail_memory(error))) {
        search->files++;
        return true;
    }
    raster_free(&raster);
    return (raster.picture && !by_name) || blame_file(path, member, error);
}

static bool add_packed(RasterSearch *search, const char *path, bool by_name) {
    TextList members = {0};
    bool added = list_zip(path, &members, search->error) || blame_file(path, NULL, search->error);
    for (size_t i = 0; added && i < members.count; i++) {
        bool alone = by_name && members.count == 1;
        added = !(alone || named_as_elevation(members.items[i])) ||
                add_file(search, path, members.items[i], alone);
    }
    added = added && (members.count > 0 || add_file(search, path, NULL, by_name));
    text_list_free(&members);
    return added;
}

// Adds the paths of what it holds, in the order of their names.
static bool list_folder(const char *folder, TextList *paths, Error *error) {
    FolderListing names;
    if (!folder_list(folder, &names)) {
        return fail(error, STATUS_BAD_INPUT, "cannot open it: %s", strerror(errno));
    }
    bool listed = true;
    for (size_t i = 0; listed && i < names.count; i++) {
        char *path;
        listed = names.items[i][0] == '.' ||
                 (array_reserve(paths, 1) && asprintf(&path, "%s/%s", folder, names.items[i]) > 0 &&
                  array_push(paths, path));
    }
    folder_listing_free(&names);
    return listed || fail_memory(error);
}

// Breadth first, and only so deep, as links may lead in a circle.
static bool add_folder(RasterSearch *search, const char *folder) {
    TextList paths = {0};
    Error *error = search->error;
    bool added = list_folder(folder, &paths, error) || blame_file(folder, NULL, error);
    for (size_t i = 0, depth = 1, deeper = paths.count; added && i < paths.count; i++) {
        depth += i == deeper;
        deeper = i == deeper ? paths.count : deeper;
        const char *path = paths.items[i];
        FileKind kind = file_stamp(path).kind;
        if (paths.count > MAX_ELEVATION_FILES) {
            error_set(error, STATUS_BAD_INPUT, "it holds over %d files; name a folder with fewer",
                      MAX_ELEVATION_FILES);
            added = blame_file(folder, NULL, error);
        } else if (kind == FILE_FOLDER && depth < MAX_FOLDER_DEPTH) {
            added = list_folder(path, &paths, error) || blame_file(path, NULL, error);
        } else if (kind == FILE_REGULAR && (named_as_elevation(path) || ends_with(path, ".zip"))) {
            added = add_packed(search, path, false);
        }
    }
    text_list_free(&paths);
    return added;
}

bool rasters_find(Rasters *rasters, const MapOptions *options, DegreeBox reach, Error *error) {
    for (size_t i = 0; i < options->elevation.count; i++) {
        RasterSearch search = {rasters, options, reach, .error = error};
        const char *path = options->elevation.paths[i];
        FileKind kind = file_stamp(path).kind;
        if (kind == FILE_ABSENT && options->elevation.may_be_missing) {
            continue;
        }
        if (kind == FILE_STREAM) {
            error_set(error, STATUS_BAD_INPUT, "it cannot be read from a pipe; save it first");
            return blame_file(path, NULL, error);
        }
        if (!(kind == FILE_FOLDER ? add_folder(&search, path) : add_packed(&search, path, true))) {
            return false;
        }
        if (search.files == 0) {
            error_set(error, STATUS_BAD_INPUT,
                      "it holds no heights as GeoTIFF, SRTM .hgt or Esri .asc; pictures and "
                      "hillshades will not do, and archives within an archive must be unpacked");
            return blame_file(path, NULL, error);
        }
    }
    return true;
}
