#include "frame/cascades.h"

static const double RADII[CASCADE_COUNT] = {96, 480, 2400};

Cascades cascades_around(Vec3 eye, Vec3 to_light, double ceiling) {
    Cascades cascades = {
        .slide_x = -to_light.x / to_light.y,
        .slide_z = -to_light.z / to_light.y,
        .ceiling = ceiling,
    };
    double focus_height = clamp_real(eye.y, 0, ceiling / 3);
    for (int i = 0; i < CASCADE_COUNT; i++) {
        double texel = 2 * RADII[i] / CASCADE_TEXELS;
        cascades.maps[i] = (Cascade){
            .x = floor((eye.x + focus_height * cascades.slide_x) / texel) * texel,
            .z = floor((eye.z + focus_height * cascades.slide_z) / texel) * texel,
            .radius = RADII[i],
        };
        cascades.first += eye.y - ceiling > 3 * RADII[i];
    }
    return cascades;
}

static bool span_touches(double min, double max, double slide, double centre, double radius) {
    return min + min_real(slide, 0) < centre + radius && max + max_real(slide, 0) > centre - radius;
}

bool cascade_touches(const Cascades *cascades, int index, const Bounds *caster) {
    if (index < cascades->first || index >= CASCADE_COUNT) {
        return false;
    }
    const Cascade *map = &cascades->maps[index];
    return span_touches(caster->min.x, caster->max.x, caster->max.y * cascades->slide_x, map->x,
                        map->radius) &&
           span_touches(caster->min.z, caster->max.z, caster->max.y * cascades->slide_z, map->z,
                        map->radius);
}
