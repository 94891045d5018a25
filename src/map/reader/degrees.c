#include "map/reader/stages.h"

#include <math.h>
#include <proj.h>
#include <stdio.h>

static bool transform(MapDraft *draft, Error *error) {
    PJ_CONTEXT *context = proj_context_create();
    if (!context) {
        return fail_memory(error);
    }
    proj_log_level(context, PJ_LOG_NONE);
    proj_context_set_enable_network(context, false);
    char name[32];
    snprintf(name, sizeof name, "EPSG:%d", draft->epsg);
    PJ *official = proj_create_crs_to_crs(context, name, "EPSG:4326", NULL);
    PJ *east_first = official ? proj_normalize_for_visualization(context, official) : NULL;
    LonLat *points = draft->geometry.points.items;
    size_t count = draft->geometry.points.count;
    if (east_first) {
        proj_trans_generic(east_first, PJ_FWD, &points->lon, sizeof *points, count, &points->lat,
                           sizeof *points, count, NULL, 0, 0, NULL, 0, 0);
    }
    bool known = east_first != NULL;
    proj_destroy(east_first);
    proj_destroy(official);
    proj_context_destroy(context);
    return known || fail(error, STATUS_BAD_INPUT,
                         "PROJ does not know its crs, %s; correct the code, or convert the file "
                         "with 'ogr2ogr -t_srs EPSG:4326'",
                         name);
}

bool convert_to_degrees(MapDraft *draft, Error *error) {
    bool projected = draft->epsg != 0 && draft->epsg != 4326;
    if (projected && !transform(draft, error)) {
        return false;
    }
    for (size_t i = 0; i < draft->geometry.points.count; i++) {
        LonLat point = draft->geometry.points.items[i];
        if (fabs(point.lon) <= 360 && fabs(point.lat) <= 90) {
            continue;
        }
        if (projected) {
            return fail(error, STATUS_BAD_INPUT,
                        "its coordinates lie outside its crs, EPSG:%d; correct the code",
                        draft->epsg);
        }
        if (fabs(point.lon) <= 90 && fabs(point.lat) <= 180) {
            return fail(error, STATUS_BAD_INPUT,
                        "[%.10g, %.10g] is not [longitude, latitude] in degrees; swap the two, or "
                        "if they are metres add a \"crs\" with their EPSG code",
                        point.lon, point.lat);
        }
        return fail(error, STATUS_BAD_INPUT,
                    "[%.10g, %.10g] looks like metres, not degrees; add a \"crs\" with their EPSG "
                    "code, or convert with 'ogr2ogr -s_srs EPSG:CODE -t_srs EPSG:4326'",
                    point.lon, point.lat);
    }
    return true;
}
