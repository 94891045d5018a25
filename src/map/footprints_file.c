#include "map/footprints_file.h"

#include "base/interrupt.h"
#include "map/form.h"

#include <jansson.h>

static void write_polygon(FILE *file, const Map *map, const MapPolygon *polygon) {
    for (uint32_t r = 0; r < polygon->ring_count; r++) {
        MapPath ring = map_path(map, polygon->first_ring + r);
        fputs(r ? ",[" : "[[", file);
        for (uint32_t i = 0; i <= ring.count; i++) {
            LonLat place = unproject(&map->projection, in_metres(ring.points[i % ring.count]));
            fprintf(file, "%s[%.9f,%.9f]", i ? "," : "", place.lon, place.lat);
        }
        fputc(']', file);
    }
    fputc(']', file);
}

// Frees the value. False if there was no memory for it.
static bool write_value(FILE *file, json_t *value) {
    if (value) {
        json_dumpf(value, file, JSON_ENCODE_ANY);
        json_decref(value);
    }
    return value != NULL;
}

static bool write_id_and_name(FILE *file, const Map *map, const MapBuilding *building) {
    bool written = write_value(file, building->id_kind == ID_NUMBER && building->id_rank == 0
                                         ? json_integer(building->id)
                                         : json_string(map_id_text(map, building).text));
    fputs(",\"name\":", file);
    return written &&
           write_value(file, building->name ? json_string(map->text.items + building->name)
                                            : json_null());
}

// A feature is `count` consecutive polygons.
static bool write_feature(FILE *file, const Map *map, const MapBuilding *first, size_t count,
                          uint32_t seed) {
    const MapBuilding *largest = first;
    double area = 0, x = 0, z = 0;
    for (const MapBuilding *piece = first; piece < first + count; piece++) {
        largest = piece->area > largest->area ? piece : largest;
        area += piece->area;
        x += in_metres(piece->centre).x * piece->area;
        z += in_metres(piece->centre).z * piece->area;
    }
    BuildingForm form = building_form(largest, seed);
    form.height = largest->shaped ? largest->parts_top : form.height;
    fputs("{\"type\":\"Feature\",\"properties\":{\"id\":", file);
    bool named = write_id_and_name(file, map, first);
    fprintf(file,
            ",\"part\":%s,\"guessed\":%s,\"height\":%.6g,\"min_height\":%.6g,\"roof\":\"%s\","
            "\"x\":%.3f,\"z\":%.3f},\"geometry\":{\"type\":\"%s\",\"coordinates\":%s",
            first->part ? "true" : "false", form.guessed ? "true" : "false", form.height,
            form.min_height, ROOF_SHAPE_NAMES[form.roof], x / area, z / area,
            count > 1 ? "MultiPolygon" : "Polygon", count > 1 ? "[" : "");
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : "", file);
        write_polygon(file, map, &first[i].polygon);
    }
    fputs(count > 1 ? "]}}" : "}}", file);
    return named;
}

bool footprints_write(FILE *file, const Map *map, uint32_t seed, Error *error) {
    fprintf(file, "{\"type\":\"FeatureCollection\",%s\"features\":[",
            map->credited ? "\"copyright\":\"" MAP_CREDIT "\"," : "");
    const MapBuilding *all = map->buildings.items;
    for (size_t i = 0, end; i < map->buildings.count && !all[i].remainder && !all[i].uncounted;
         i = end) {
        for (end = i + 1; end < map->buildings.count && all[end].continues; end++) {
        }
        fputs(i ? ",\n" : "\n", file);
        if (!write_feature(file, map, &all[i], end - i, seed)) {
            return fail_memory(error);
        }
        if (!keep_going(error)) {
            return false;
        }
    }
    fputs("\n]}\n", file);
    return true;
}
