#include "map/reader/stages.h"

#include <math.h>

bool convert_to_degrees(MapDraft *draft, Error *error) {
    bool projected = draft->crs.to_degrees != NULL;
    crs_convert(&draft->crs, PJ_FWD, draft->geometry.points.items, draft->geometry.points.count);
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
