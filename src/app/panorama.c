#include "app/panorama.h"

// How far a face reaches from its middle, where the cube's edge is at 1, and where it has faded.
static const double FACE_REACH = 1.25, FADED = 1.22;

int panorama_face_pixels(int width) {
    return max_int((int)ceil(width / PI * FACE_REACH), 16);
}

Camera panorama_face(const Lens *whole, int face) {
    const Vec3 axes[] = {whole->forward, whole->right, whole->up};
    // A lens that looks straight up or down would not turn with the others.
    Vec3 gaze = vec3_add(axes[face / 2], vec3_scale(whole->forward, face / 2 == 2 ? 1e-5 : 0));
    return (Camera){whole->eye, vec3_add(whole->eye, vec3_scale(gaze, face % 2 ? -100 : 100)),
                    atan(FACE_REACH) * 360 / PI};
}

static double latitude_at(const Lens *whole, double y) {
    return (whole->centre_y - y) / whole->focal;
}

Vec3 panorama_direction(const Lens *whole, double x, double y) {
    double longitude = (x - whole->centre_x) / whole->focal, latitude = latitude_at(whole, y);
    Vec3 level = vec3_add(vec3_scale(whole->forward, cos(longitude)),
                          vec3_scale(whole->right, sin(longitude)));
    return vec3_add(vec3_scale(level, cos(latitude)), vec3_scale(whole->up, sin(latitude)));
}

// The circle on the sphere that holds a part, in radians.
typedef struct SphereCap {
    double longitude, latitude, radius;
} SphereCap;

static SphereCap cap_round(const Lens *whole, const Lens *part) {
    Vec3 middle = vec3_unit(lens_ray(part, part->width / 2.0, part->height / 2.0));
    double least = 1;
    for (int i = 0; i < 4; i++) {
        Vec3 corner = lens_ray(part, i % 2 ? part->width + 1 : -1, i / 2 ? part->height + 1 : -1);
        least = min_real(least, vec3_dot(middle, vec3_unit(corner)));
    }
    return (SphereCap){atan2(vec3_dot(middle, whole->right), vec3_dot(middle, whole->forward)),
                       asin(clamp_real(middle.y, -1, 1)), acos(least)};
}

bool panorama_rows_show(const Lens *whole, RowRange rows, const Lens *part) {
    SphereCap cap = cap_round(whole, part);
    return cap.latitude - cap.radius < latitude_at(whole, rows.first) &&
           cap.latitude + cap.radius > latitude_at(whole, rows.end);
}

typedef struct CapWalk {
    const PanoramaWalk *walk;
    SphereCap cap;
} CapWalk;

static void take_sample(const PanoramaWalk *walk, size_t pixel, Vec3 direction) {
    const Lens *part = walk->part;
    double ahead = max_real(vec3_dot(direction, part->forward), 1e-6);
    double across = vec3_dot(direction, part->right) / ahead;
    double above = vec3_dot(direction, part->up) / ahead;
    PanoramaSample sample = {pixel, direction, part->centre_x + across * part->focal,
                             .y = part->centre_y + above * part->focal};
    if (sample.x > -0.5 && sample.y > -0.5 && sample.x < part->width + 0.5 &&
        sample.y < part->height + 0.5) {
        sample.weight = (float)((1 - smoothstep(1 / FADED, FADED, fabs(across))) *
                                (1 - smoothstep(1 / FADED, FADED, fabs(above))));
        sample.leading = max_real(fabs(across), fabs(above)) < 1.001;
        walk->visit(walk->context, &sample);
    }
}

// The spherical law of cosines gives the stretch of a row that lies in the cap.
static void walk_row(void *context, size_t row, int worker) {
    (void)worker;
    const PanoramaWalk *walk = ((const CapWalk *)context)->walk;
    SphereCap cap = ((const CapWalk *)context)->cap;
    const Lens *whole = walk->whole;
    int samples = walk->samples, round = whole->width * samples;
    for (int line = 0; line < samples; line++) {
        double y = walk->rows.first + (double)row + (line + 0.5) / samples;
        double latitude = latitude_at(whole, y);
        double cosine = (cos(cap.radius) - sin(latitude) * sin(cap.latitude)) /
                        max_real(cos(latitude) * cos(cap.latitude), 1e-12);
        double half = acos(clamp_real(cosine, -1, 1)) * whole->focal * samples;
        int first = (int)floor((whole->centre_x + cap.longitude * whole->focal) * samples - half);
        for (int i = 0, count = cosine < 1 ? min_int((int)(2 * half) + 2, round) : 0; i < count;
             i++) {
            int column = (first + i + round) % round;
            take_sample(walk, row * (size_t)whole->width + (size_t)(column / samples),
                        panorama_direction(whole, (column + 0.5) / samples, y));
        }
    }
}

void panorama_walk(const PanoramaWalk *walk, Pool *pool) {
    CapWalk context = {walk, cap_round(walk->whole, walk->part)};
    pool_for(pool, (size_t)(walk->rows.end - walk->rows.first), walk_row, &context);
}
