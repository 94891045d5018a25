#include "map/elevation/elevation.h"

#include "map/elevation/catalogue.h"
#include "map/elevation/inpaint.h"
#include "map/elevation/mosaic.h"

#include <string.h>

static const double SURROUNDINGS_BUDGET = 192 << 20; // bytes decoded, of all the files together
static const double SAME_FINENESS = 1.1;

typedef struct NeededRaster {
    const Raster *raster;
    RasterFit fit;
    RasterWindow windows[RASTER_WINDOWS];
} NeededRaster;

typedef struct ElevationReader {
    Map *map;
    const MapOptions *options;
    Mosaic mosaics[RASTER_WINDOWS];
    Crs crs;
    const char *chosen; // the crs that the mosaics are set to
    double crs_unit;    // of its heights
    ARRAY(NeededRaster) needed;
    Error *error;
} ElevationReader;

static bool try_crs(ElevationReader *reader, const char *definition) {
    if (!definition || (reader->chosen && strcmp(definition, reader->chosen) == 0)) {
        return definition != NULL;
    }
    reader->chosen = crs_choose(&reader->crs, definition) ? definition : NULL;
    for (int i = 0; reader->chosen && i < RASTER_WINDOWS; i++) {
        mosaic_set_crs(&reader->mosaics[i], &reader->map->projection, &reader->crs);
    }
    reader->crs_unit = crs_height_unit(&reader->crs, definition);
    return reader->chosen != NULL;
}

static bool choose_crs(ElevationReader *reader, const Raster *raster) {
    const char *given = reader->options->elevation.crs;
    if (try_crs(reader, raster->crs) || try_crs(reader, given)) {
        return true;
    }
    if (given) {
        return fail(reader->error, STATUS_BAD_INPUT,
                    "PROJ does not know --elevation-crs %.40s; correct the code", given);
    }
    error_set(
        reader->error, STATUS_BAD_INPUT,
        "it names no coordinate system%s; put its .prj beside it, or give --elevation-crs EPSG:N",
        raster->crs ? " that PROJ knows" : "");
    return blame_raster(raster, reader->error);
}

static bool consider(ElevationReader *reader, Raster *raster) {
    if (!choose_crs(reader, raster)) {
        return false;
    }
    char vertical[24];
    snprintf(vertical, sizeof vertical, "EPSG:%d", raster->vertical_epsg);
    if (raster->unit == 0) {
        raster->unit =
            raster->vertical_epsg ? crs_height_unit(&reader->crs, vertical) : reader->crs_unit;
    }
    NeededRaster needed = {.raster = raster};
    bool fits = raster_fit(&needed.fit, raster, &reader->map->projection, &reader->crs);
    for (int i = 0; fits && i < RASTER_WINDOWS; i++) {
        needed.windows[i] = mosaic_window(&reader->mosaics[i], raster, &needed.fit, i == 0 ? 2 : 1);
    }
    return needed.windows[1].stride == 0 || array_push(&reader->needed, needed) ||
           fail_memory(reader->error);
}

static int finest_first(const void *first, const void *second) {
    const NeededRaster *a = first, *b = second;
    double difference =
        round(100 * log(a->fit.pixel_metres)) - round(100 * log(b->fit.pixel_metres));
    return difference != 0 ? (difference > 0 ? 1 : -1)
                           : (a->raster > b->raster) - (a->raster < b->raster);
}

static bool add_raster(ElevationReader *reader, NeededRaster *needed) {
    bool read = choose_crs(reader, needed->raster) &&
                raster_read(needed->raster, reader->options, needed->windows, reader->error);
    for (int i = 0; i < RASTER_WINDOWS; i++) {
        if (read) {
            mosaic_add(&reader->mosaics[i], needed->raster, &needed->fit, &needed->windows[i]);
        }
        free(needed->windows[i].heights);
    }
    return read;
}

static ElevationSurvey survey_town(const Map *map, const HeightGrid *grid) {
    ElevationSurvey survey = {.low = INFINITY, .high = -INFINITY};
    double buildings = 0;
    for (const MapBuilding *building = map->buildings.items;
         building < map->buildings.items + map->buildings.count; building++) {
        if (!building->part && !building->continues && !building->remainder) {
            float height =
                height_grid_at(grid, in_metres(building->centre).x, in_metres(building->centre).z);
            buildings++;
            survey.covered += !isnan(height);
            survey.low = fminf(survey.low, height);
            survey.high = fmaxf(survey.high, height);
        }
    }
    survey.covered /= max_real(buildings, 1);
    return survey;
}

static double window_pixels(const RasterWindow *window) {
    return (window->high[0] - window->low[0] + 1) * (window->high[1] - window->low[1] + 1);
}

static bool lay_all(ElevationReader *reader) {
    NeededRaster *needed = reader->needed.items;
    ElevationSurvey *survey = &reader->map->survey;
    size_t count = reader->needed.count;
    double most = 0, pixels = 0;
    for (size_t i = 0; i < count; i++) {
        pixels += window_pixels(&needed[i].windows[1]);
    }
    for (size_t i = 0, first = 0; i < count; i++) {
        double fineness = needed[first].fit.pixel_metres;
        // A small file is read well, whatever is read beside it.
        needed[i].windows[1].budget =
            SURROUNDINGS_BUDGET *
            max_real(window_pixels(&needed[i].windows[1]) / pixels, 0.5 / (double)count);
        if (!add_raster(reader, &needed[i])) {
            return false;
        }
        if (i + 1 < count && needed[i + 1].fit.pixel_metres < SAME_FINENESS * fineness) {
            continue;
        }
        if (!mosaic_lay(&reader->mosaics[0], fineness) ||
            !mosaic_lay(&reader->mosaics[1], fineness)) {
            return fail_memory(reader->error);
        }
        ElevationSurvey before = *survey;
        *survey = survey_town(reader->map, reader->mosaics[0].grid);
        survey->pixel_metres =
            survey->covered - before.covered > most ? fineness : before.pixel_metres;
        most = max_real(most, survey->covered - before.covered);
        first = i + 1;
    }
    return true;
}

static DegreeBox degrees_of(const Map *map, PointXZ low, PointXZ high) {
    DegreeBox box = NOWHERE;
    for (int j = 0; j <= 2; j++) {
        for (int i = 0; i <= 2; i++) {
            LonLat place = unproject(&map->projection, (PointXZ){lerp(low.x, high.x, i / 2.0),
                                                                 lerp(low.z, high.z, j / 2.0)});
            degree_box_extend(
                &box, (LonLat){unwrap_longitude(place.lon, map->frame.centre.lon), place.lat});
        }
    }
    return box;
}

static bool fail_town(const Map *map, Error *error) {
    enum { MOST_NAMED = 6 };
    MapBox built = box_grown(map_box(map), -MAP_MARGIN_METRES * MM);
    DegreeBox box = degrees_of(map, in_metres(built.min), in_metres(built.max));
    char names[MOST_NAMED * 32] = "";
    int count = 0, length = 0;
    for (int lat = (int)floor(box.min.lat); lat <= box.max.lat; lat++) {
        for (int east = (int)floor(box.min.lon); east <= box.max.lon && count < MOST_NAMED;
             east++) {
            int lon = (east + 540) % 360 - 180;
            length += sprintf(names + length, "%s%c%02d%c%03d", count++ ? ", " : "",
                              lat < 0 ? 'S' : 'N', abs(lat), lon < 0 ? 'W' : 'E', abs(lon));
        }
    }
    return fail(
        error, STATUS_BAD_INPUT,
        "--elevation has no heights for this town, at %.4f,%.4f; it needs the SRTM tile%s %s, "
        "or another file that covers it",
        map->frame.centre.lat, map->frame.centre.lon, count > 1 ? "s" : "", names);
}

bool read_elevation(Map *map, const MapOptions *options, HeightGrid *const grids[2], Error *error) {
    ElevationReader reader = {map, options, .error = error};
    const HeightGrid *outer = grids[1];
    PointXZ end = {outer->x + outer->columns * outer->step, outer->z + outer->rows * outer->step};
    Rasters rasters = {0};
    bool read =
        rasters_find(&rasters, options, degrees_of(map, (PointXZ){outer->x, outer->z}, end),
                     error) &&
        ((mosaic_init(&reader.mosaics[0], grids[0]) && mosaic_init(&reader.mosaics[1], grids[1])) ||
         fail_memory(error));
    for (size_t i = 0; read && i < rasters.count; i++) {
        read = consider(&reader, &rasters.items[i]);
    }
    if (reader.needed.count > 0) {
        qsort(reader.needed.items, reader.needed.count, sizeof(NeededRaster), finest_first);
    }
    read = read && lay_all(&reader) && (map->survey.covered > 0 || fail_town(map, error)) &&
           (fill_open_sea(grids[1], reader.mosaics[1].within) || fail_memory(error));
    mosaic_free(&reader.mosaics[0]);
    mosaic_free(&reader.mosaics[1]);
    crs_free(&reader.crs);
    array_free(&reader.needed);
    rasters_free(&rasters);
    return read && (inpaint_grids(grids[0], grids[1]) || fail_memory(error));
}
