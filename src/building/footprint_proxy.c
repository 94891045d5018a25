// The proxy of a footprint: the largest rectangle in each wing. Boxes cast the shadows, so one that
// stood outside a wall would darken it.
#include "building/footprint.h"

#include "building/roof.h"

#include <string.h>

enum { EVEN_LEVELS = 8, MOST_CORNER_LEVELS = 12 };

// A box is left out when it adds less than this share of the footprint's area.
static const double LEAST_GAIN = 0.02;

// In centimetres. Its width runs along `along`, and its depth to the right of that.
typedef struct WingRect {
    PointXZ corner, along;
    double width, depth;
} WingRect;

typedef struct WingChord {
    double level, left, right;
} WingChord;

static PointXZ depth_axis(PointXZ along) {
    return (PointXZ){-along.z, along.x};
}

static WingChord chord_at(const Plane *sides, int count, PointXZ origin, PointXZ along,
                          double level) {
    PointXZ start = xz_step(origin, xz_left(along), level);
    WingChord chord = {level, -INFINITY, INFINITY};
    for (int i = 0; i < count; i++) {
        double rate = xz_dot(sides[i].gradient, along), room = plane_at(sides[i], start) + 0.01;
        if (rate > 1e-9) {
            chord.left = max_real(chord.left, -room / rate);
        } else if (rate < -1e-9) {
            chord.right = min_real(chord.right, -room / rate);
        }
    }
    return chord;
}

// The largest of those that lie between two chords parallel to the side.
static WingRect inscribed(const Convex *wing, int side) {
    Plane sides[MAX_CONVEX_SIDES] = {0};
    for (int i = 0; i < wing->count; i++) {
        sides[i] = convex_side(wing, i);
    }
    PointXZ origin = wing->corners[side], along = depth_axis(sides[side].gradient);
    double reach = convex_reach(wing, sides[side]);
    WingChord chords[EVEN_LEVELS + MOST_CORNER_LEVELS];
    int count = 0, even = wing->count <= 4 ? 2 : EVEN_LEVELS;
    for (; count < even; count++) {
        chords[count] = chord_at(sides, wing->count, origin, along, reach * count / even);
    }
    if (wing->count > MOST_CORNER_LEVELS) {
        chords[count++] = chord_at(sides, wing->count, origin, along, 0.01 * reach);
        chords[count++] = chord_at(sides, wing->count, origin, along, 0.99 * reach);
    }
    for (int i = 0; i < wing->count && wing->count <= MOST_CORNER_LEVELS; i++) {
        chords[count++] =
            chord_at(sides, wing->count, origin, along, plane_at(sides[side], wing->corners[i]));
    }
    WingRect best = {origin, along, 0, 0};
    for (const WingChord *low = chords; low < chords + count; low++) {
        for (const WingChord *high = chords; high < chords + count; high++) {
            double left = max_real(low->left, high->left), depth = high->level - low->level;
            double width = min_real(low->right, high->right) - left;
            if (depth > 0 && width * depth > best.width * best.depth) {
                PointXZ corner = xz_step(xz_step(origin, along, left), xz_left(along), high->level);
                best = (WingRect){corner, along, width, depth};
            }
        }
    }
    return best;
}

static bool rect_contains(const WingRect *rect, PointXZ point) {
    PointXZ offset = xz_sub(point, rect->corner);
    double u = xz_dot(offset, rect->along), w = xz_dot(offset, depth_axis(rect->along));
    return u >= 0 && u <= rect->width && w >= 0 && w <= rect->depth;
}

// The area of it that the others leave, judged at a few points.
static double area_gained(const WingRect *rect, const WingRect *others, int count) {
    static const double SHARES[] = {0.04, 0.25, 0.5, 0.75, 0.96};
    static const double WEIGHTS[] = {0.12, 0.25, 0.26, 0.25, 0.12};
    double gain = count == 0;
    for (size_t i = 0; count > 0 && i < COUNT_OF(SHARES); i++) {
        for (size_t k = 0; k < COUNT_OF(SHARES); k++) {
            PointXZ point = xz_step(xz_step(rect->corner, rect->along, rect->width * SHARES[i]),
                                    depth_axis(rect->along), rect->depth * SHARES[k]);
            int other = 0;
            while (other < count && !rect_contains(&others[other], point)) {
                other++;
            }
            gain += other == count ? WEIGHTS[i] * WEIGHTS[k] : 0;
        }
    }
    return gain * rect->width * rect->depth;
}

// One for each wing first, then more along the other sides of wings that are far from rectangles.
static int choose_rects(const Polygon *polygon, const Wings *wings, WingRect *rects) {
    double least = LEAST_GAIN * polygon_area(polygon), filled[MAX_WINGS];
    int count = 0;
    for (int i = 0; i < wings->count; i++) {
        WingRect rect = inscribed(&wings->items[i], convex_base(&wings->items[i]));
        filled[i] = rect.width * rect.depth;
        if (area_gained(&rect, rects, count) > (count ? least : 0)) {
            rects[count++] = rect;
        }
    }
    for (int i = 0; i < wings->count; i++) {
        const Convex *wing = &wings->items[i];
        double area = convex_area(wing);
        for (int side = 0;
             side < wing->count && count < MAX_FOOTPRINT_BOXES && filled[i] < 0.8 * area; side++) {
            WingRect rect = inscribed(wing, side);
            double gain = area_gained(&rect, rects, count);
            if (gain > 2 * least) {
                rects[count++] = rect;
                filled[i] += gain;
            }
        }
    }
    return count;
}

// The same rectangle, with its depth running as nearly as it can in a direction.
static WingRect turned_towards(WingRect rect, PointXZ direction) {
    for (int quarter = 0; quarter < 3 && xz_dot(depth_axis(rect.along), direction) < 0.707;
         quarter++) {
        rect = (WingRect){xz_step(rect.corner, rect.along, rect.width), depth_axis(rect.along),
                          rect.depth, rect.width};
    }
    return rect;
}

static ProxyBox look_of(const Footprint *footprint, const Look *look) {
    const Style *style = &STYLES[look->style];
    bool on_ground = footprint_bottom(footprint) == 0;
    double storey = footprint_storey_height(footprint, style);
    ProxyBox box = {
        .bottom = (float)footprint_bottom(footprint) / 100,
        .top = (float)footprint->eaves / 100,
        .solid_top =
            (float)(on_ground ? storey * footprint->storeys : footprint_bottom(footprint)) / 100,
        .storey_height = (float)storey / 100,
        .wall = (uint16_t)style->wall,
        .roof = footprint->roof_material,
        .style = footprint->canopy || !footprint->windows ? NO_STYLE : look->style,
        .windows_x = footprint->windows,
        .windows_z = footprint->windows,
        .door_bay = NO_DOOR,
    };
    memcpy(box.tint, footprint->wall_tint, sizeof box.tint);
    memcpy(box.roof_tint, footprint->roof_tint, sizeof box.roof_tint);
    return box;
}

int footprint_proxy(const Footprint *footprint, const Look *look,
                    ProxyBox boxes[MAX_FOOTPRINT_BOXES]) {
    Wings wings;
    find_wings(&footprint->polygon, MAX_FOOTPRINT_BOXES, &wings);
    WingRect rects[MAX_FOOTPRINT_BOXES];
    int count = choose_rects(&footprint->polygon, &wings, rects);
    RoofShape shape = roof_simplified(footprint_roof_shape(footprint));
    bool holed = roof_is_peaked(shape) && footprint->polygon.ring_count > 1;
    shape = holed ? ROOF_HIPPED : shape;
    bool ridged = shape == ROOF_GABLED || shape == ROOF_HIPPED;
    bool one_way = footprint_slopes_one_way(footprint);
    double widest = 0;
    for (int i = 0; i < count; i++) {
        PointXZ uphill = one_way ? footprint_uphill(footprint, &wings.items[0])
                         : (rects[i].depth > rects[i].width) != (footprint->ridge_across && i == 0)
                             ? rects[i].along
                             : depth_axis(rects[i].along);
        rects[i] = turned_towards(rects[i], uphill);
        widest = max_real(widest, rects[i].depth);
    }
    for (int i = 0; i < count; i++) {
        ProxyBox *box = &boxes[i];
        *box = look_of(footprint, look);
        box->x = (float)rects[i].corner.x / 100;
        box->z = (float)rects[i].corner.z / 100;
        box->cos = (float)rects[i].along.x;
        box->sin = (float)-rects[i].along.z;
        box->width = (float)rects[i].width / 100;
        box->depth = (float)rects[i].depth / 100;
        if (ridged || i == 0) {
            box->roof_shape = (uint8_t)shape;
            box->rise = (float)(footprint->roof_height * rects[i].depth / widest) /
                        (holed ? 200.0F : 100.0F);
        }
    }
    return count;
}

int outline_proxy_like(const Footprint *footprint, const Look *look, const Proxy *like,
                       ProxyBox boxes[MAX_FOOTPRINT_BOXES]) {
    int count = 0;
    for (; count < like->count && !like->boxes[count].on_roof; count++) {
        const ProxyBox *shape = &like->boxes[count];
        ProxyBox *box = &boxes[count];
        *box = look_of(footprint, look);
        box->x = shape->x;
        box->z = shape->z;
        box->cos = shape->cos;
        box->sin = shape->sin;
        box->width = shape->width;
        box->depth = shape->depth;
        box->roof_shape = shape->roof_shape;
        box->rise = shape->rise;
    }
    return count;
}
