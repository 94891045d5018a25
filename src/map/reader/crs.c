#include "map/reader/crs.h"

bool crs_choose(Crs *crs, const char *definition) {
    crs->context = crs->context ? crs->context : proj_context_create();
    crs->to_degrees = proj_destroy(crs->to_degrees);
    if (!crs->context) {
        return false;
    }
    proj_log_level(crs->context, PJ_LOG_NONE);
    proj_context_set_enable_network(crs->context, false);
    PJ *official = proj_create_crs_to_crs(crs->context, definition, "EPSG:4326", NULL);
    crs->to_degrees = official ? proj_normalize_for_visualization(crs->context, official) : NULL;
    proj_destroy(official);
    return crs->to_degrees != NULL;
}

void crs_free(Crs *crs) {
    proj_destroy(crs->to_degrees);
    proj_context_destroy(crs->context);
    *crs = (Crs){0};
}

double crs_height_unit(const Crs *crs, const char *definition) {
    PJ *whole = proj_create(crs->context, definition);
    bool compound = whole && proj_get_type(whole) == PJ_TYPE_COMPOUND_CRS;
    PJ *part = compound ? proj_crs_get_sub_crs(crs->context, whole, 1) : NULL;
    const PJ *vertical = compound ? part : whole;
    PJ *axes = vertical && proj_get_type(vertical) == PJ_TYPE_VERTICAL_CRS
                   ? proj_crs_get_coordinate_system(crs->context, vertical)
                   : NULL;
    double metres = 1;
    if (axes) {
        proj_cs_get_axis_info(crs->context, axes, 0, NULL, NULL, NULL, &metres, NULL, NULL, NULL);
    }
    proj_destroy(axes);
    proj_destroy(part);
    proj_destroy(whole);
    return metres;
}

void crs_convert(const Crs *crs, PJ_DIRECTION direction, LonLat *points, size_t count) {
    if (crs->to_degrees && count > 0) {
        proj_trans_generic(crs->to_degrees, direction, &points->lon, sizeof *points, count,
                           &points->lat, sizeof *points, count, NULL, 0, 0, NULL, 0, 0);
    }
}
