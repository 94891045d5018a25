#include "frame/bounds.h"

Frustum frustum_from(const Lens *lens) {
    // A pixel of margin covers the rasteriser's rounding.
    Vec3 ahead = vec3_scale(lens->forward, 1 / lens->focal);
    return (Frustum){lens->eye,
                     {vec3_add(vec3_scale(ahead, lens->centre_x + 1), lens->right),
                      vec3_sub(vec3_scale(ahead, lens->width - lens->centre_x + 1), lens->right),
                      vec3_add(vec3_scale(ahead, lens->centre_y + 1), lens->up),
                      vec3_sub(vec3_scale(ahead, lens->height - lens->centre_y + 1), lens->up)}};
}

bool frustum_touches_swept(const Frustum *frustum, const Bounds *bounds, Vec3 sweep) {
    for (int side = 0; side < 4; side++) {
        Vec3 inward = frustum->inward[side];
        Vec3 deepest = {inward.x > 0 ? bounds->max.x : bounds->min.x,
                        inward.y > 0 ? bounds->max.y : bounds->min.y,
                        inward.z > 0 ? bounds->max.z : bounds->min.z};
        if (vec3_dot(inward, vec3_sub(deepest, frustum->eye)) +
                max_real(vec3_dot(inward, sweep), 0) <
            0) {
            return false;
        }
    }
    return true;
}

bool frustum_touches(const Frustum *frustum, const Bounds *bounds) {
    return frustum_touches_swept(frustum, bounds, (Vec3){0});
}

bool frustum_contains(const Frustum *frustum, const Bounds *bounds) {
    // With its corners swapped, the deepest corner of a box is its shallowest.
    return frustum_touches(frustum, &(Bounds){bounds->max, bounds->min});
}

static int first_pixel_from(double coordinate, int size) {
    return (int)(clamp_real(coordinate, 0, size) + 0.5);
}

PixelRect bounds_on_screen(const Bounds *bounds, const Lens *lens, double *nearest,
                           double *farthest) {
    Bounds seen = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int corner = 0; corner < 8; corner++) {
        Vec3 point = lens_project(lens, (Vec3){corner & 1 ? bounds->max.x : bounds->min.x,
                                               corner & 2 ? bounds->max.y : bounds->min.y,
                                               corner & 4 ? bounds->max.z : bounds->min.z});
        seen = bounds_union(&seen, &(Bounds){point, point});
    }
    *nearest = seen.min.z;
    *farthest = seen.max.z;
    if (seen.min.z <= 0) {
        return (PixelRect){0, 0, seen.max.z > 0 ? lens->width : 0, lens->height};
    }
    return (PixelRect){
        first_pixel_from(seen.min.x, lens->width), first_pixel_from(seen.min.y, lens->height),
        first_pixel_from(seen.max.x, lens->width), first_pixel_from(seen.max.y, lens->height)};
}
