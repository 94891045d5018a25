#include "far/box_cast.h"

static void store(float to[3], Vec3 from, double scale) {
    to[0] = (float)(from.x * scale);
    to[1] = (float)(from.y * scale);
    to[2] = (float)(from.z * scale);
}

Canvas canvas_from(FarLayer *layer, const Lens *lens, PixelRect clip) {
    Canvas canvas = {
        .layer = layer,
        .clip = clip,
        .centre = {(float)lens->centre_x, (float)lens->centre_y},
    };
    store(canvas.right, lens->right, lens->focal);
    store(canvas.up, lens->up, lens->focal);
    store(canvas.forward, lens->forward, 1);
    store(canvas.rays.corner, lens_ray(lens, 0.5, 0.5), 1);
    store(canvas.rays.per_x, lens->right, 1 / lens->focal);
    store(canvas.rays.per_y, lens->up, 1 / lens->focal);
    return canvas;
}

static void unturn(float way[3], const ProxyBox *box) {
    float x = way[0];
    way[0] = x * box->cos - way[2] * box->sin;
    way[2] = x * box->sin + way[2] * box->cos;
}

PixelRays canvas_rays_in(const Canvas *canvas, const ProxyBox *box) {
    PixelRays rays = canvas->rays;
    unturn(rays.corner, box);
    unturn(rays.per_x, box);
    unturn(rays.per_y, box);
    return rays;
}

static Ints first_pixel_from(Floats coordinate, int low, int high) {
    Floats clamped =
        floats_min(floats_max(coordinate, floats_all((float)low)), floats_all((float)high));
    return __builtin_convertvector(clamped + 0.5F, Ints);
}

static Floats along(const float direction[3], const Floats point[3]) {
    return point[0] * direction[0] + point[1] * direction[1] + point[2] * direction[2];
}

// How far a box reaches from its centre along `direction` less `lean` times `forward`.
static Floats reach(const Canvas *canvas, const float direction[3], Floats lean,
                    const Floats half[3]) {
    Floats sum = {0};
    for (int axis = 0; axis < 3; axis++) {
        Floats component = direction[axis] - lean * canvas->forward[axis];
        sum += floats_max(component, -component) * half[axis];
    }
    return sum;
}

// A point at offset d from a centre that shows at c shows at c + (right - c * forward) . d / depth.
// Taking the least depth for all points bounds a box with one projection instead of eight.
RectLanes canvas_rects(const Canvas *canvas, const BoxLanes *boxes) {
    Floats centre[3];
    Floats half[3];
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = (boxes->max[axis] + boxes->min[axis]) * 0.5F;
        half[axis] = boxes->max[axis] - centre[axis];
    }
    Floats depth = along(canvas->forward, centre);
    Floats nearest = depth - reach(canvas, canvas->forward, floats_all(0), half);
    Floats across = along(canvas->right, centre) / depth;
    Floats above = along(canvas->up, centre) / depth;
    Floats half_width = reach(canvas, canvas->right, across, half) / nearest;
    Floats half_height = reach(canvas, canvas->up, above, half) / nearest;
    across += canvas->centre[0];
    above += canvas->centre[1];

    // A box that reaches behind the eye may cover anything.
    const PixelRect *clip = &canvas->clip;
    Ints behind = nearest <= 0;
    RectLanes rects = {
        .x0 = first_pixel_from(across - half_width, clip->x0, clip->x1),
        .y0 = first_pixel_from(above - half_height, clip->y0, clip->y1),
        .x1 = first_pixel_from(across + half_width, clip->x0, clip->x1),
        .y1 = first_pixel_from(above + half_height, clip->y0, clip->y1),
        .nearest = nearest,
        .farthest = 2 * depth - nearest,
    };
    rects.x0 = ints_select(behind, ints_all(clip->x0), rects.x0);
    rects.y0 = ints_select(behind, ints_all(clip->y0), rects.y0);
    rects.x1 = ints_select(behind, ints_all(clip->x1), rects.x1);
    rects.y1 = ints_select(behind, ints_all(clip->y1), rects.y1);
    rects.any = (rects.x0 < rects.x1) & (rects.y0 < rects.y1);
    return rects;
}

static Ints lane_columns(int first) {
    return first + (Ints){0, 1, 2, 3};
}

PixelRect canvas_open_part(const Canvas *canvas, PixelRect pixels, float distance) {
    const FarLayer *layer = canvas->layer;
    for (; distance > 0 && pixels.y0 < pixels.y1; pixels.y0++) {
        const float *row = layer->inverse_depth.items + (size_t)pixels.y0 * (size_t)layer->stride;
        for (int x = pixels.x0 & -LANES; x < pixels.x1; x += LANES) {
            Ints columns = lane_columns(x);
            if (ints_any((floats_load(row + x) * distance <= 1) & (columns >= pixels.x0) &
                         (columns < pixels.x1))) {
                return pixels;
            }
        }
    }
    return pixels;
}

// What LANES rays find of one solid: they are inside it from one inverse depth to another.
typedef struct LaneHits {
    Floats enter, leave;
    Ints surface, rhythm;
} LaneHits;

static inline void keep_nearer(const FarLayer *layer, int x, int y, LaneHits hits) {
    size_t pixel = (size_t)y * (size_t)layer->stride + (size_t)x;
    float *inverse_depth = layer->inverse_depth.items + pixel;
    uint32_t *surface = layer->surface.items + pixel;
    Floats before = floats_load(inverse_depth);
    Ints hit = (hits.enter >= hits.leave) & (hits.enter > before) & (hits.enter < INFINITY);
    Ints marked = ((Ints)hits.enter & ~UINT8_MAX) | hits.rhythm;
    ints_store(inverse_depth, ints_select(hit, marked, (Ints)before));
    ints_store(surface, ints_select(hit, hits.surface, ints_load(surface)));
}

// The inverse depth at which a ray meets a plane is the ray's component times a constant, so the
// usual slab test needs no division for each pixel.
typedef struct AxisPlanes {
    float enter, enter_bias; // the ray is between the two planes from `enter` on,
    float leave[2];          // until the nearer of these
    int32_t surface;
} AxisPlanes;

static AxisPlanes axis_planes(const CastBox *box, int axis) {
    // The nudges keep an eye exactly on a plane from dividing by zero.
    float low = 1 / (box->min[axis] - 1e-6F);
    float high = 1 / (box->max[axis] + 1e-6F);
    if (low > 0) {
        return (AxisPlanes){low, 0, {high, high}, (int32_t)box->surfaces[axis][0]};
    }
    if (high < 0) {
        return (AxisPlanes){high, 0, {low, low}, (int32_t)box->surfaces[axis][1]};
    }
    return (AxisPlanes){0, INFINITY, {low, high}, 0};
}

static Floats entering(const AxisPlanes *planes, Floats ray) {
    return ray * planes->enter + planes->enter_bias;
}

static Floats leaving(const AxisPlanes *planes, Floats ray) {
    return floats_max(ray * planes->leave[0], ray * planes->leave[1]);
}

// The camera never rolls, so all the rays of a row rise alike.
void canvas_cast_box(const Canvas *canvas, const PixelRays *rays, const CastBox *box,
                     PixelRect pixels) {
    const FarLayer layer = *canvas->layer;
    const AxisPlanes planes[3] = {axis_planes(box, 0), axis_planes(box, 1), axis_planes(box, 2)};
    const Ints rhythm_x = ints_all(box->rhythms[0]), rhythm_z = ints_all(box->rhythms[2]);
    for (int y = pixels.y0; y < pixels.y1; y++) {
        float row_ray[3];
        for (int axis = 0; axis < 3; axis++) {
            row_ray[axis] = rays->corner[axis] + (float)y * rays->per_y[axis];
        }
        Floats enter_y = entering(&planes[1], floats_all(row_ray[1]));
        Floats leave_y = leaving(&planes[1], floats_all(row_ray[1]));
        if (enter_y[0] * box->farthest < 1 || leave_y[0] * box->nearest > 1) {
            continue; // the row passes over or under it
        }
        for (int x = pixels.x0 & -LANES; x < pixels.x1; x += LANES) {
            Floats column = __builtin_convertvector(lane_columns(x), Floats);
            Floats ray_x = row_ray[0] + column * rays->per_x[0];
            Floats ray_z = row_ray[2] + column * rays->per_x[2];
            Floats enter_x = entering(&planes[0], ray_x);
            Floats enter = floats_min(floats_min(enter_x, entering(&planes[2], ray_z)), enter_y);
            Floats leave = floats_max(
                floats_max(leaving(&planes[0], ray_x), leaving(&planes[2], ray_z)), leave_y);
            Ints across_x = enter == enter_x;
            Ints wall =
                ints_select(across_x, ints_all(planes[0].surface), ints_all(planes[2].surface));
            keep_nearer(&layer, x, y,
                        (LaneHits){enter, leave,
                                   ints_select(enter == enter_y, ints_all(planes[1].surface), wall),
                                   ints_select(across_x, rhythm_x, rhythm_z)});
        }
    }
}

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void canvas_cast_hull(const Canvas *canvas, const PixelRays *rays, const CastPlane planes[6],
                      PixelRect pixels) {
    float inverse_depths[6][3]; // at the corner pixel, and the change for each column and row
    for (int i = 0; i < 6; i++) {
        float scale = 1 / (planes[i].offset + (planes[i].offset < 0 ? -1e-6F : 1e-6F));
        inverse_depths[i][0] = dot(planes[i].normal, rays->corner) * scale;
        inverse_depths[i][1] = dot(planes[i].normal, rays->per_x) * scale;
        inverse_depths[i][2] = dot(planes[i].normal, rays->per_y) * scale;
    }
    for (int y = pixels.y0; y < pixels.y1; y++) {
        for (int x = pixels.x0 & -LANES; x < pixels.x1; x += LANES) {
            Floats column = __builtin_convertvector(lane_columns(x), Floats);
            LaneHits hits = {.enter = floats_all(INFINITY)};
            for (int i = 0; i < 6; i++) {
                const float *terms = inverse_depths[i];
                Floats met = terms[0] + (float)y * terms[2] + column * terms[1];
                if (planes[i].offset >= 0) {
                    hits.leave = floats_max(hits.leave, met);
                    continue;
                }
                hits.surface = ints_select(met < hits.enter, ints_all((int32_t)planes[i].surface),
                                           hits.surface);
                hits.enter = floats_min(hits.enter, met);
            }
            keep_nearer(canvas->layer, x, y, hits);
        }
    }
}
