#include "map/reader/draft.h"

#include "map/reader/limits.h"

#include <string.h>

bool geometry_end_path(Geometry *geometry, PathRole role) {
    return array_push(&geometry->paths, (DraftPath){(uint32_t)geometry->points.count, role});
}

void geometry_free(Geometry *geometry) {
    array_free(&geometry->points);
    array_free(&geometry->paths);
}

bool draft_text(MapDraft *draft, const char *text, uint32_t *place) {
    size_t size = strlen(text) + 1;
    *place = *text ? (uint32_t)draft->map->text.count : 0;
    if (*text && array_reserve(&draft->map->text, size)) {
        memcpy(draft->map->text.items + *place, text, size);
        draft->map->text.count += size;
        return true;
    }
    return !*text;
}

DegreeBox draft_box(const MapDraft *draft, const MapPolygon *rings, double near) {
    const Geometry *geometry = &draft->geometry;
    uint32_t end = path_start(geometry, rings->first_ring + rings->ring_count);
    DegreeBox box = NOWHERE;
    for (uint32_t i = path_start(geometry, rings->first_ring); i < end; i++) {
        LonLat point = geometry->points.items[i];
        degree_box_extend(&box, (LonLat){unwrap_longitude(point.lon, near), point.lat});
    }
    return box;
}

bool geometry_copy_path(Geometry *to, const Geometry *from, size_t path) {
    uint32_t start = path_start(from, path), count = from->paths.items[path].end - start;
    if (!array_reserve(&to->points, count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        to->points.items[to->points.count++] = from->points.items[start + i];
    }
    return geometry_end_path(to, from->paths.items[path].role);
}

static bool add_polygons(MapDraft *draft, FeatureLabel label, const Meaning *meaning,
                         const Geometry *geometry, Error *error) {
    Map *map = draft->map;
    MapPolygon rings = {.first_ring = (uint32_t)draft->geometry.paths.count};
    for (size_t i = 0; i < geometry->paths.count; i++) {
        if (geometry->paths.items[i].role >= PATH_OUTER) {
            rings.ring_count++;
            if (!geometry_copy_path(&draft->geometry, geometry, i)) {
                return fail_memory(error);
            }
        }
    }
    if (rings.ring_count == 0) {
        return true;
    }
    if (!meaning->footprint && !meaning->part) {
        return array_push(&map->areas, (MapArea){rings, meaning->area, meaning->water}) ||
               fail_memory(error);
    }
    MapBuilding building = {.id = label.id,
                            .id_kind = (uint8_t)label.id_kind,
                            .name = label.name,
                            .polygon = rings,
                            .traits = meaning->building,
                            .part = !meaning->footprint,
                            .own_part = meaning->footprint && meaning->part};
    if (map->buildings.count == MAX_MAP_BUILDINGS) {
        return fail(error, STATUS_BAD_INPUT, "a map may have up to %d buildings; " CUT_OUT_ADVICE,
                    MAX_MAP_BUILDINGS);
    }
    return array_push(&map->buildings, building) || fail_memory(error);
}

// A closed wall may come as a ring, which is then its line.
static bool add_structure(MapDraft *draft, FeatureLabel label, const Meaning *meaning,
                          const Geometry *geometry) {
    DraftStructure structure = {{.id = label.id,
                                 .id_kind = (uint8_t)label.id_kind,
                                 .name = label.name,
                                 .polygon.first_ring = (uint32_t)draft->geometry.paths.count,
                                 .traits = meaning->building,
                                 .hidden = meaning->building.structure == STRUCTURE_STADIUM,
                                 .uncounted = true},
                                meaning->thickness};
    for (size_t i = 0; i < geometry->paths.count; i++) {
        PathRole role = geometry->paths.items[i].role;
        if (role == (meaning->linear ? PATH_POINTS : PATH_LINE)) {
            continue;
        }
        if (!geometry_copy_path(&draft->geometry, geometry, i)) {
            return false;
        }
        draft->geometry.paths.items[draft->geometry.paths.count - 1].role =
            meaning->linear ? PATH_LINE : role;
        structure.building.polygon.ring_count++;
    }
    return structure.building.polygon.ring_count == 0 || array_push(&draft->structures, structure);
}

bool draft_add(MapDraft *draft, FeatureLabel label, const Meaning *meaning,
               const Geometry *geometry, Error *error) {
    if (draft->geometry.points.count + geometry->points.count > MAX_MAP_POINTS) {
        return fail(error, STATUS_BAD_INPUT, "a map may have up to %d points; " CUT_OUT_ADVICE,
                    MAX_MAP_POINTS);
    }
    bool spot = geometry->paths.count > 0 && geometry->paths.items[0].role == PATH_POINTS;
    if (meaning->structure && (spot || !means_building(meaning))) {
        return add_structure(draft, label, meaning, geometry) || fail_memory(error);
    }
    for (size_t i = 0; i < geometry->paths.count; i++) {
        PathRole role = geometry->paths.items[i].role;
        MapLine line = {(uint32_t)draft->geometry.paths.count, .traits = meaning->line};
        bool kept = true;
        if (role == PATH_POINTS && meaning->tree) {
            kept = geometry_copy_path(&draft->geometry, geometry, i);
        } else if (role == PATH_LINE && meaning->line.kind != LINE_NONE) {
            kept = geometry_copy_path(&draft->geometry, geometry, i) &&
                   array_push(&draft->map->lines, line);
        }
        if (!kept) {
            return fail_memory(error);
        }
    }
    return !means_polygon(meaning) || add_polygons(draft, label, meaning, geometry, error);
}
