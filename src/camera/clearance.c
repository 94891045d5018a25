#include "camera/clearance.h"

#include "building/proxy.h"
#include "camera/aim.h"

#include <string.h>

typedef struct StripSearch {
    TurnedRect strip;
    double top;
} StripSearch;

static bool note_top(void *context, const Building *building) {
    StripSearch *search = context;
    if (building_meets(building, search->strip)) {
        search->top = max_real(search->top, building_bounds(building).max.y);
    }
    return true;
}

double roofs_along(City *city, Vec3 from, Vec3 to, double margin) {
    StripSearch search = {strip_between(from, to, margin), -INFINITY};
    city_visit_area(city, search.strip, note_top, &search);
    return search.top;
}

double safe_altitude(City *city, Vec3 from, Vec3 to) {
    enum { MARGIN = 12, OVER_ROOFS = 10, OVER_GROUND = 24 }; // metres
    PointXZ low = {min_real(from.x, to.x) - MARGIN, min_real(from.z, to.z) - MARGIN};
    PointXZ high = {max_real(from.x, to.x) + MARGIN, max_real(from.z, to.z) + MARGIN};
    double ground = max_real(terrain_range(city_terrain(city), low, high).high,
                             city_ground_at(city, (PointXZ){from.x, from.z}).height);
    return max_real(ground + OVER_GROUND, roofs_along(city, from, to, MARGIN) + OVER_ROOFS);
}

// Beyond an open end, the end's value goes on.
static int sample_at(Profile profile, int index) {
    return profile.closed ? (index % profile.count + profile.count) % profile.count
                          : clamp_int(index, 0, profile.count - 1);
}

static double *copy_values(Profile profile) {
    size_t size = (size_t)profile.count * sizeof *profile.values;
    double *copy = malloc(size);
    return copy ? memcpy(copy, profile.values, size) : NULL;
}

bool profile_blur(Profile profile, int reach) {
    double *before = copy_values(profile);
    for (int i = 0; before && i < profile.count; i++) {
        double sum = 0;
        for (int away = -reach; away <= reach; away++) { // the weights add up to reach + 1
            sum += before[sample_at(profile, i + away)] * smoothstep(reach + 1, 0, abs(away));
        }
        profile.values[i] = sum / (reach + 1);
    }
    bool done = before != NULL;
    free(before);
    return done;
}

// Each peak is given a plateau as wide as the blur, which then cannot lower it.
bool profile_cover(Profile profile, double reach) {
    int plateau = (int)ceil(3 * reach);
    double *before = copy_values(profile);
    for (int i = 0; before && i < profile.count; i++) {
        double slope = reach * sqrt(max_real(before[i], 0)) + 1;
        for (int away = -plateau - (int)slope; away <= plateau + (int)slope; away++) {
            double *value = &profile.values[sample_at(profile, i + away)];
            *value = max_real(*value, before[i] * smoothstep(plateau + slope, plateau, abs(away)));
        }
    }
    bool done = before && profile_blur(profile, plateau);
    free(before);
    return done;
}
