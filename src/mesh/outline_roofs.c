// An outline is always decked over, and a pitched roof stands on the deck, a wing at a time.
#include "base/triangulate.h"
#include "mesh/outlined.h"
#include "mesh/roof.h"

#include <string.h>

enum { POST_CM = 24, POST_INSET_CM = 60, POST_SPACING_CM = 400 };

// A gable's side runs up the slope. One that is within about 45 degrees of that counts.
static const double GABLE_COS = 0.7;

// A level face over the whole outline.
typedef struct Deck {
    int y;
    bool up;
    Material material;
    const uint8_t *tint;
} Deck;

static void add_deck_part(Builder *builder, const Deck *deck, const Convex *part, PointCm origin) {
    LocalPoint corners[MAX_CONVEX_SIDES];
    for (int i = 0; i < part->count; i++) {
        corners[deck->up ? i : part->count - 1 - i] =
            (LocalPoint){(int)lround(part->corners[i].x) - origin.x, 0,
                         (int)lround(part->corners[i].z) - origin.z};
    }
    add_polygon_facing(builder, corners, part->count, (Vec3){0, deck->up ? 1 : -1, 0},
                       deck->material);
}

// A placement holds a square of MAX_ROOF_SPAN_CM, so a larger deck is several that overlap a
// little.
static void add_deck_square(Builder *builder, const OutlineSite *site, const IndexList *triangles,
                            const Deck *deck, PointCm origin, bool whole) {
    const Plane sides[] = {{{1, 0}, 2.0 - origin.x},
                           {{0, 1}, 2.0 - origin.z},
                           {{-1, 0}, origin.x + MAX_ROOF_SPAN_CM},
                           {{0, -1}, origin.z + MAX_ROOF_SPAN_CM}};
    Placement placement = site_placement(site, origin, deck->y);
    memcpy(placement.tint, deck->tint, sizeof placement.tint);
    builder_place(builder, placement);
    for (size_t i = 0; i < triangles->count; i += 3) {
        Convex part;
        part.count = 3;
        for (size_t k = 0; k < 3; k++) {
            part.corners[k] = xz_of(site->outline->polygon.points[triangles->items[i + k]]);
            part.labels[k] = NO_EDGE;
        }
        for (size_t k = 0; !whole && k < COUNT_OF(sides); k++) {
            convex_cut(&part, sides[k], NO_EDGE);
        }
        add_deck_part(builder, deck, &part, origin);
    }
}

static void add_deck(Builder *builder, const OutlineSite *site, const IndexList *triangles,
                     Deck deck) {
    PointXZ low, high;
    polygon_extent(&site->outline->polygon, &low, &high);
    bool whole = max_real(high.x - low.x, high.z - low.z) <= MAX_ROOF_SPAN_CM;
    builder->starts_wall = true;
    for (int z = (int)low.z; z < high.z; z += MAX_ROOF_SPAN_CM) {
        for (int x = (int)low.x; x < high.x; x += MAX_ROOF_SPAN_CM) {
            add_deck_square(builder, site, triangles, &deck, (PointCm){x, z}, whole);
        }
    }
}

// One in each convex corner that has room, but none close after another.
static void add_posts(Builder *builder, const OutlineSite *site) {
    const Polygon *polygon = &site->outline->polygon;
    int top = outline_bottom(site->outline);
    int foot =
        clamp_int(site->outline->underside < top - CELL_CM / 2 ? site->outline->underside : 0,
                  top - MAX_ROOF_SPAN_CM, top);
    PointXZ last = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < polygon_point_count(polygon) && foot < top; i++) {
        PointXZ corner = xz_of(polygon->points[i]);
        PointXZ in = xz_unit(xz_sub(corner, xz_of(polygon->points[polygon_previous(polygon, i)])));
        PointXZ out = xz_unit(xz_sub(xz_of(polygon->points[polygon_next(polygon, i)]), corner));
        PointXZ at = xz_step(corner, xz_unit(xz_left(xz_step(in, out, 1))), POST_INSET_CM);
        if (xz_length(xz_sub(at, last)) > POST_SPACING_CM &&
            polygon_clearance(polygon, at) > POST_CM) {
            builder_place(builder, site_placement(site, (PointCm){(int)at.x, (int)at.z}, foot));
            add_block(builder, (LocalPoint){-POST_CM / 2, 0, -POST_CM / 2},
                      (LocalPoint){POST_CM / 2, top - foot + 1, POST_CM / 2}, false,
                      MATERIAL_METAL);
            last = at;
        }
    }
}

// A wing that runs into a larger one is hipped there, so its gable does not come out beyond.
static bool ends_in_larger_wing(const Wings *wings, int index, int side) {
    const Convex *wing = &wings->items[index];
    PointXZ from = wing->corners[side], step = xz_sub(convex_side_end(wing, side), from);
    PointXZ inside =
        xz_step(xz_step(from, step, 0.5), convex_side(wing, side).gradient, CELL_CM / 3.0);
    for (int i = 0; i < index; i++) {
        if (convex_contains(&wings->items[i], inside)) {
            return true;
        }
    }
    return false;
}

// A slope that has a direction runs across all of the wings.
static Plane distance_across_all(const Wings *wings, PointXZ direction) {
    Plane distance = {direction, -INFINITY};
    for (int i = 0; i < wings->count; i++) {
        distance.offset =
            max_real(distance.offset, distance_across(&wings->items[i], direction).offset);
    }
    return distance;
}

static void find_slopes(const Outline *outline, RoofShape shape, const Wings *wings, int index,
                        double pitch, Slopes *slopes) {
    const Convex *wing = &wings->items[index];
    bool one_way = outline_slopes_one_way(outline);
    PointXZ up = one_way || index == 0 ? outline_uphill(outline, &wings->items[0])
                                       : convex_side(wing, convex_base(wing)).gradient;
    PointXZ down = {-up.x, -up.z};
    slopes->count = 0;
    if (shape != ROOF_HIPPED) {
        slopes_add(slopes, one_way ? distance_across_all(wings, up) : distance_across(wing, up),
                   pitch);
    }
    if (shape == ROOF_GABLED) {
        slopes_add(slopes, one_way ? distance_across_all(wings, down) : distance_across(wing, down),
                   pitch);
    }
    for (int side = 0; side < wing->count && !one_way; side++) {
        Plane inside = convex_side(wing, side);
        if (shape == ROOF_HIPPED || (fabs(xz_dot(inside.gradient, up)) < GABLE_COS &&
                                     ends_in_larger_wing(wings, index, side))) {
            slopes_add(slopes, inside, pitch);
        }
    }
}

// Not over a neighbour, and not where a lone slope would go on above the roof's height.
static uint64_t free_sides(const Outline *outline, const Convex *wing, const Slopes *slopes) {
    uint64_t sides = 0;
    for (int side = 0; side < wing->count; side++) {
        int edge = wing->labels[side];
        bool party = edge != NO_EDGE && outline->party_heights &&
                     outline->party_heights[edge] > outline->eaves - CELL_CM / 3;
        bool climbs = slopes->count == 1 && xz_dot(convex_side(wing, side).gradient,
                                                   xz_unit(slopes->planes[0].gradient)) < -0.01;
        sides |= (uint64_t) !(party || climbs) << side;
    }
    return sides;
}

// All slopes have one pitch, at which the highest reaches the roof's height.
static void add_wing_slopes(Builder *builder, const Outline *outline, RoofShape shape,
                            const Wings *wings, const Roof *roof) {
    Slopes slopes;
    double run = 1;
    for (int i = 0; i < wings->count; i++) {
        find_slopes(outline, shape, wings, i, 1, &slopes);
        run = max_real(run, slopes_peak(&slopes, &wings->items[i]));
    }
    double pitch = (outline->roof_height - roof->knee) / run;
    for (int i = 0; i < wings->count; i++) {
        find_slopes(outline, shape, wings, i, pitch, &slopes);
        // The eaves of a steep roof would hang down before the windows.
        add_slopes(builder, roof, &wings->items[i], &slopes,
                   pitch < 1.5 ? free_sides(outline, &wings->items[i], &slopes) : 0);
    }
}

static void add_pitched_roof(Builder *builder, const OutlineSite *site, RoofShape shape) {
    const Outline *outline = site->outline;
    Wings wings;
    find_wings(&outline->polygon, site->box ? MAX_OUTLINE_BOXES : MAX_WINGS, &wings);
    if (wings.count == 0) {
        return;
    }
    PointXZ low, high;
    polygon_extent(&outline->polygon, &low, &high);
    for (Convex *wing = wings.items; wing < wings.items + wings.count; wing++) {
        for (int i = 0; i < wing->count; i++) {
            wing->corners[i] = xz_sub(wing->corners[i], low);
        }
    }
    builder_place(builder, site_placement(site, (PointCm){(int)low.x, (int)low.z}, outline->eaves));
    Roof roof =
        roof_start(builder, builder->style->wall, outline->roof_material, outline->roof_tint);
    roof.rough = site->box;
    roof.knee = site->box || outline->roof_height <= ROOF_KNEE_CM ? 0 : ROOF_KNEE_CM;
    builder->starts_wall = true;
    if (shape == ROOF_PYRAMIDAL &&
        convex_area(wings.items) < 0.8 * polygon_area(&outline->polygon)) {
        shape = ROOF_HIPPED;
    }
    if (roof_is_peaked(shape)) {
        add_peaked(builder, &roof, wings.items, shape, outline->roof_height);
    } else {
        add_wing_slopes(builder, outline, shape, &wings, &roof);
    }
}

void add_outline_roof(Builder *builder, const OutlineSite *site, int deck) {
    const Outline *outline = site->outline;
    const uint8_t *tint = outline->wall_tint;
    int bottom = outline_bottom(outline);
    IndexList triangles = {0};
    builder->out_of_memory |= !triangulate(&outline->polygon, &triangles);
    add_deck(builder, site, &triangles,
             (Deck){deck, true, outline->roof_material, outline->roof_tint});
    if (bottom > 0) {
        add_deck(builder, site, &triangles, (Deck){bottom, false, MATERIAL_CONCRETE, tint});
    }
    if (outline_roof_shape(outline) != ROOF_FLAT) {
        add_pitched_roof(builder, site, outline_roof_shape(outline));
    }
    if (outline->canopy) {
        add_posts(builder, site);
    }
    if (site->lined) {
        add_deck(builder, site, &triangles, (Deck){bottom, true, builder->style->wall, tint});
        add_deck(builder, site, &triangles, (Deck){deck, false, builder->style->wall, tint});
    }
    array_free(&triangles);
}
