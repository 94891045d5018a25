#include "city/raycast.h"
#include "library/library.h"
#include "map/map_city.h"

#include <assert.h>
#include <stdio.h>

static_assert(sizeof(((citymark_hit *)NULL)->id) == MAX_MAP_TEXT, "any id fits");

// Further than from any allowed origin to any city.
static const double MAX_ORIGIN_METRES = 1e9, MAX_REACH_METRES = 1e10;

static double longest_part(const double vector[3]) {
    return isnan(vector[0]) || isnan(vector[1]) || isnan(vector[2])
               ? INFINITY
               : max_real(fabs(vector[0]), max_real(fabs(vector[1]), fabs(vector[2])));
}

static bool check_ray(const double origin[3], double length, double reach, Error *error) {
    if (longest_part(origin) > MAX_ORIGIN_METRES) {
        return fail(error, STATUS_BAD_INPUT, "origin: must be within a million kilometres");
    }
    if (length == 0 || isinf(length)) {
        return fail(error, STATUS_BAD_INPUT, "direction: must be finite, and not zero");
    }
    return reach >= 0 || fail(error, STATUS_BAD_INPUT, "reach: must be 0 or more");
}

double citymark_city_height(const citymark_city *city, double x, double z) {
    return terrain_height(city_terrain(city_of(city)), (PointXZ){x, z});
}

bool citymark_city_raycast(const citymark_city *city, const double origin[3],
                           const double direction[3], double reach, citymark_hit *hit,
                           citymark_error *error) {
    Error cause = {0};
    double length = longest_part(direction);
    *hit = (citymark_hit){CITYMARK_HIT_NOTHING, .storey = 0};
    if (!check_ray(origin, length, reach, &cause)) {
        return report(false, &cause, error);
    }
    Ray ray = {
        {origin[0], origin[1], origin[2]},
        vec3_unit((Vec3){direction[0] / length, direction[1] / length, direction[2] / length})};
    RayHit found =
        city_raycast(city_of(city), &(RayQuery){ray, .reach = min_real(reach, MAX_REACH_METRES)});
    if (found.kind != HIT_NOTHING) {
        *hit = (citymark_hit){CITYMARK_HIT_GROUND, found.distance,
                              .point = {found.point.x, found.point.y, found.point.z}};
    }
    if (found.kind == HIT_MODEL) {
        hit->kind = CITYMARK_HIT_BUILDING;
        snprintf(hit->id, sizeof hit->id, "addition_%zu", found.addition);
    }
    if (found.kind == HIT_BUILDING) {
        MappedBuilding about = city_about_building(city_of(city), &found.building);
        hit->kind = CITYMARK_HIT_BUILDING;
        hit->lot = public_lot(found.building.lot);
        hit->storey = found.storey;
        memcpy(hit->id, about.id.text, strlen(about.id.text));
    }
    return true;
}
