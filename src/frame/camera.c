#include "frame/camera.h"

#include "base/numbers.h"
#include "frame/settings.h"
#include "kit/units.h"

Lens lens_from(const Camera *camera, int width, int height) {
    Vec3 gaze = vec3_sub(camera->target, camera->eye);
    Vec3 forward = vec3_length(gaze) > 1e-9 ? vec3_unit(gaze) : (Vec3){0, 0, 1};
    bool vertical = hypot(forward.x, forward.z) < 1e-9;
    Vec3 right = vec3_unit(vec3_cross(forward, vertical ? (Vec3){0, 0, -1} : (Vec3){0, 1, 0}));
    return (Lens){
        .eye = camera->eye,
        .right = right,
        .up = vec3_cross(right, forward),
        .forward = forward,
        .focal = height / (2 * tan(radians(camera->fov) / 2)),
        .half_height = tan(radians(camera->fov) / 2),
        .width = width,
        .height = height,
        .centre_x = width / 2.0,
        .centre_y = height / 2.0,
        .range_gain = 1,
    };
}

Lens lens_orthographic(Lens lens, double span, const Bounds *scene) {
    static const double LEAST_DIP = 0.1, STAND_OFF_IN_SIZES = 8;
    double half_high = span * lens.height / lens.width / 2, dip = -lens.forward.y;
    double start = 0, size = 2 * max_real(span / 2, half_high);
    double floor = scene->min.y, ceiling = scene->max.y;
    Vec3 last = {lens.forward.x > 0 ? scene->max.x : scene->min.x, lens.eye.y,
                 lens.forward.z > 0 ? scene->max.z : scene->min.z};
    lens.depth_range = max_real(vec3_dot(vec3_sub(last, lens.eye), lens.forward), 0) + size;
    if (dip > LEAST_DIP) {
        start = (lens.eye.y - half_high * lens.up.y - ceiling) / dip;
        lens.depth_range = (ceiling - floor + 2 * half_high * lens.up.y) / dip;
        size = max_real(size, lens.depth_range / 2);
    }
    lens.stand_off = STAND_OFF_IN_SIZES * size;
    lens.eye = vec3_add(lens.eye, vec3_scale(lens.forward, start - lens.stand_off));
    lens.focal = lens.stand_off * lens.width / span;
    lens.half_height = half_high / lens.stand_off;
    lens.range_gain = INFINITY; // its pixels alone bound how much is near
    return lens;
}

Lens lens_part(Lens lens, PicturePart part) {
    int across = max_int(part.across, 1);
    double longest = max_int(lens.width, lens.height) * (double)across / max_int(part.samples, 1);
    lens.range_gain *= longest > MAX_RESOLUTION ? 2 * longest / MAX_RESOLUTION : 1;
    lens.focal *= across;
    lens.centre_x = lens.centre_x * across - part.column * lens.width;
    lens.centre_y = lens.centre_y * across - part.row * lens.height;
    return lens;
}

double lens_zoom(const Lens *lens) {
    return max_real(tan(radians(DEFAULT_FOV) / 2) / lens->half_height, 1);
}

Vec3 lens_ray(const Lens *lens, double x, double y) {
    Vec3 across = vec3_scale(lens->right, (x - lens->centre_x) / lens->focal);
    Vec3 above = vec3_scale(lens->up, (y - lens->centre_y) / lens->focal);
    return vec3_add(lens->forward, vec3_add(across, above));
}

Vec3 lens_project(const Lens *lens, Vec3 point) {
    Vec3 offset = vec3_sub(point, lens->eye);
    double depth = vec3_dot(offset, lens->forward);
    return (Vec3){lens->centre_x + vec3_dot(offset, lens->right) * lens->focal / depth,
                  lens->centre_y + vec3_dot(offset, lens->up) * lens->focal / depth, depth};
}
