#include "map/reader/geos.h"

#include "map/reader/rings.h"

#include <math.h>

void geos_free(Geos geos, GEOSGeometry *geometry) {
    if (geometry) {
        GEOSGeom_destroy_r(geos, geometry);
    }
}

bool geos_push(Geos geos, GeosList *list, GEOSGeometry *geometry) {
    if (geometry && array_push(list, geometry)) {
        return true;
    }
    geos_free(geos, geometry);
    return false;
}

void geos_free_list(Geos geos, GeosList *list) {
    for (size_t i = 0; i < list->count; i++) {
        geos_free(geos, list->items[i]);
    }
    array_free(list);
}

static GEOSCoordSequence *sequence_of(Geos geos, MapPath path, bool closed) {
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos, path.count + closed, 2);
    for (uint32_t i = 0; sequence && i < path.count + closed; i++) {
        MapPoint point = path.points[i < path.count ? i : 0];
        GEOSCoordSeq_setXY_r(geos, sequence, i, point.x, point.z);
    }
    return sequence;
}

GEOSGeometry *geos_line(Geos geos, MapPath path) {
    GEOSCoordSequence *sequence = sequence_of(geos, path, false);
    return sequence ? GEOSGeom_createLineString_r(geos, sequence) : NULL;
}

GEOSGeometry *geos_filled(Geos geos, MapPath ring) {
    GEOSCoordSequence *sequence = sequence_of(geos, ring, true);
    GEOSGeometry *shell = sequence ? GEOSGeom_createLinearRing_r(geos, sequence) : NULL;
    return shell ? GEOSGeom_createPolygon_r(geos, shell, NULL, 0) : NULL;
}

GEOSGeometry *geos_rectangle(Geos geos, MapBox box) {
    return GEOSGeom_createRectangle_r(geos, box.min.x, box.min.z, box.max.x, box.max.z);
}

GEOSGeometry *geos_box_edges(Geos geos, MapBox box) {
    MapPoint ring[] = {box.min, {box.max.x, box.min.z}, box.max, {box.min.x, box.max.z}, box.min};
    return geos_line(geos, (MapPath){ring, COUNT_OF(ring)});
}

GEOSGeometry *geos_polygon(Geos geos, const Map *map, const MapPolygon *polygon) {
    GeosList rings = {0};
    for (uint32_t i = 0; i < polygon->ring_count; i++) {
        GEOSCoordSequence *ring = sequence_of(geos, map_path(map, polygon->first_ring + i), true);
        if (!ring || !geos_push(geos, &rings, GEOSGeom_createLinearRing_r(geos, ring))) {
            geos_free_list(geos, &rings);
            return NULL;
        }
    }
    GEOSGeometry *made = rings.count
                             ? GEOSGeom_createPolygon_r(geos, rings.items[0], rings.items + 1,
                                                        polygon->ring_count - 1)
                             : NULL;
    array_free(&rings);
    return made;
}

GEOSGeometry *geos_union(Geos geos, GeosList *list) {
    GEOSGeometry *all = GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, list->items,
                                                    (unsigned)list->count);
    array_free(list);
    GEOSGeometry *joined = all ? GEOSUnaryUnion_r(geos, all) : NULL;
    geos_free(geos, all);
    return joined;
}

GEOSGeometry *geos_faces(Geos geos, GeosList *lines) {
    GEOSGeometry *noded = geos_union(geos, lines);
    GEOSGeometry *faces =
        noded ? GEOSPolygonize_r(geos, (const GEOSGeometry *const[]){noded}, 1) : NULL;
    geos_free(geos, noded);
    return faces;
}

GEOSGeometry *geos_repair(Geos geos, GEOSGeometry *geometry) {
    GEOSMakeValidParams *method = geometry ? GEOSMakeValidParams_create_r(geos) : NULL;
    GEOSGeometry *repaired = NULL;
    if (method) {
        GEOSMakeValidParams_setMethod_r(geos, method, GEOS_MAKE_VALID_STRUCTURE);
        GEOSMakeValidParams_setKeepCollapsed_r(geos, method, false);
        repaired = GEOSMakeValidWithParams_r(geos, geometry, method);
        GEOSMakeValidParams_destroy_r(geos, method);
    }
    geos_free(geos, geometry);
    return repaired;
}

bool geos_visit_polygons(Geos geos, const GEOSGeometry *geometry, GeosVisitor visit,
                         void *context) {
    int type = GEOSGeomTypeId_r(geos, geometry);
    if (type == GEOS_POLYGON) {
        return GEOSisEmpty_r(geos, geometry) || visit(context, geometry);
    }
    int count = type >= GEOS_MULTIPOLYGON ? GEOSGetNumGeometries_r(geos, geometry) : 0;
    for (int i = 0; i < count; i++) {
        if (!geos_visit_polygons(geos, GEOSGetGeometryN_r(geos, geometry, i), visit, context)) {
            return false;
        }
    }
    return true;
}

typedef struct GeosStore {
    Geos geos;
    Map *map;
    MapPolygons *stored;
} GeosStore;

static bool store_polygon(void *context, const GEOSGeometry *polygon) {
    const GeosStore *store = context;
    Geos geos = store->geos;
    MapPolygon kept = {0};
    int holes = GEOSGetNumInteriorRings_r(geos, polygon);
    for (int r = -1; r < holes && (r < 0 || kept.ring_count > 0); r++) {
        const GEOSCoordSequence *ring =
            GEOSGeom_getCoordSeq_r(geos, r < 0 ? GEOSGetExteriorRing_r(geos, polygon)
                                               : GEOSGetInteriorRingN_r(geos, polygon, r));
        unsigned count = 0;
        GEOSCoordSeq_getSize_r(geos, ring, &count);
        for (unsigned i = 0; i < count; i++) {
            double x, z;
            GEOSCoordSeq_getXY_r(geos, ring, i, &x, &z);
            if (!add_point(store->map, (MapPoint){(int32_t)lrint(x), (int32_t)lrint(z)})) {
                return false;
            }
        }
        if (!end_ring(store->map, &kept)) {
            return false;
        }
    }
    return kept.ring_count == 0 || array_push(store->stored, kept);
}

bool geos_store(Geos geos, const GEOSGeometry *geometry, Map *map, MapPolygons *stored) {
    return geometry &&
           geos_visit_polygons(geos, geometry, store_polygon, &(GeosStore){geos, map, stored});
}
