#include "far/proxy_cast.h"

#include "far/roof_tiers.h"

// A box's corner from the eye, along its own axes, and how its walls and roof look.
typedef struct PlacedBox {
    const ProxyBox *box;
    PixelRays rays;
    float x, z, ground, base;
    FarColour wall, roof;
} PlacedBox;

static uint32_t turned_normal(const ProxyBox *box, const float own[3]) {
    return far_normal(own[0] * box->cos + own[2] * box->sin, own[1],
                      own[2] * box->cos - own[0] * box->sin);
}

// The side that faces the low or the high end of x (0) or z (1).
static CastPlane tier_side(const PlacedBox *placed, const RoofTier *tier, int axis, bool high) {
    float sign = high ? 1 : -1;
    float eaves = tier->lower[axis + 2 * high];
    float inset = sign * (eaves - tier->upper[axis + 2 * high]);
    CastPlane plane = {.normal = {[1] = inset}};
    plane.normal[2 * (size_t)axis] = sign * (tier->top - tier->bottom);
    plane.offset = plane.normal[2 * (size_t)axis] * ((axis ? placed->z : placed->x) + eaves) +
                   inset * (placed->base + tier->bottom);
    plane.surface = far_surface(inset > 1e-3F ? placed->roof : placed->wall, 0) |
                    turned_normal(placed->box, plane.normal);
    return plane;
}

static void cast_roof(const Canvas *canvas, const PlacedBox *placed, PixelRect pixels) {
    RoofTier tiers[MAX_ROOF_TIERS];
    int count = roof_tiers(placed->box, tiers);
    uint32_t level = far_surface(placed->roof, 0) | far_normal(0, 1, 0);
    for (const RoofTier *tier = tiers; tier < tiers + count; tier++) {
        const CastPlane planes[6] = {
            tier_side(placed, tier, 0, false),
            tier_side(placed, tier, 0, true),
            tier_side(placed, tier, 1, false),
            tier_side(placed, tier, 1, true),
            {{0, 1, 0}, placed->base + tier->top, level},
            {{0, -1, 0}, -fmaxf(placed->base + tier->bottom, placed->ground), level},
        };
        canvas_cast_hull(canvas, &placed->rays, planes, pixels);
    }
}

static void cast_walls(const Canvas *canvas, const PlacedBox *placed, const Footing *footing,
                       float glass, PixelRect pixels) {
    const ProxyBox *box = placed->box;
    float bottom = placed->base + (box->bottom > 0 ? box->bottom : -footing->foundation);
    uint32_t wall = far_surface(placed->wall, glass);
    uint32_t roof = far_surface(placed->roof, 0) | far_normal(0, 1, 0);
    uint32_t to_x =
        box->sin == 0 && box->cos > 0 ? far_normal(1, 0, 0) : far_normal(box->cos, 0, -box->sin);
    CastBox cast = {
        .min = {placed->x, bottom > placed->ground ? bottom : placed->ground, placed->z},
        .max = {placed->x + box->width, placed->base + box->top, placed->z + box->depth},
        .surfaces = {{wall | far_normal_turned(to_x, 2), wall | to_x},
                     {roof, roof},
                     {wall | far_normal_turned(to_x, 1), wall | far_normal_turned(to_x, 3)}},
        .rhythms = {rhythm_from(box->windows_z, -footing->cell_z - (int)(box->z / CELL_METRES)), 0,
                    rhythm_from(box->windows_x, -footing->cell_x - (int)(box->x / CELL_METRES))},
        .nearest = footing->nearest,
        .farthest = footing->farthest,
    };
    if (cast.max[1] > cast.min[1]) {
        canvas_cast_box(canvas, &placed->rays, &cast, pixels);
    }
}

void cast_proxy_box(const Canvas *canvas, const FarPalette *palette, const Footing *footing,
                    const ProxyBox *box, PixelRect pixels) {
    float x = footing->x + box->x, z = footing->z + box->z;
    const PlacedBox placed = {
        .box = box,
        .rays = box->sin == 0 && box->cos > 0 ? canvas->rays : canvas_rays_in(canvas, box),
        .x = x * box->cos - z * box->sin,
        .z = x * box->sin + z * box->cos,
        .ground = footing->ground,
        .base = footing->base,
        .wall = far_tinted(palette, box->wall, box->tint),
        .roof = far_tinted(palette, box->roof, box->roof_tint),
    };
    cast_walls(canvas, &placed, footing, far_glass(palette, box), pixels);
    if (box->rise > 0) {
        cast_roof(canvas, &placed, pixels);
    }
}
