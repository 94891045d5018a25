// A footprint is always decked over, and a pitched roof stands on the deck, a wing at a time.
#include "base/triangulate.h"
#include "mesh/footprint.h"

#include <string.h>

enum { POST_CM = 24, POST_INSET_CM = 60, POST_SPACING_CM = 400 };

// A level face over the whole footprint.
typedef struct Deck {
    int y;
    bool up;
    Material material;
    const uint8_t *tint;
    const Polygon *polygon;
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
static void add_deck_square(Builder *builder, const FootprintSite *site, const IndexList *triangles,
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
            part.corners[k] = xz_of(deck->polygon->points[triangles->items[i + k]]);
            part.labels[k] = NO_EDGE;
        }
        for (size_t k = 0; !whole && k < COUNT_OF(sides); k++) {
            convex_cut(&part, sides[k], NO_EDGE);
        }
        add_deck_part(builder, deck, &part, origin);
    }
}

// `triangles` are those of the polygon last decked, if any.
static void add_deck(Builder *builder, const FootprintSite *site, IndexList *triangles, Deck deck) {
    PointXZ low, high;
    polygon_extent(deck.polygon, &low, &high);
    bool whole = max_real(high.x - low.x, high.z - low.z) <= MAX_ROOF_SPAN_CM;
    if (triangles->count == 0 || site->top.points != site->underside.points) {
        triangles->count = 0;
        builder->out_of_memory |= !triangulate(deck.polygon, triangles);
    }
    builder->starts_wall = true;
    for (int z = (int)low.z; z < high.z; z += MAX_ROOF_SPAN_CM) {
        for (int x = (int)low.x; x < high.x; x += MAX_ROOF_SPAN_CM) {
            add_deck_square(builder, site, triangles, &deck, (PointCm){x, z}, whole);
        }
    }
}

// One in each convex corner that has room, but none close after another.
static void add_posts(Builder *builder, const FootprintSite *site) {
    const Polygon *polygon = &site->footprint->polygon;
    int top = footprint_bottom(site->footprint);
    int foot =
        clamp_int(site->footprint->underside < top - CELL_CM / 2 ? site->footprint->underside : 0,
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

static void move_wings(Wings *wings, PointXZ origin) {
    for (Convex *wing = wings->items; wing < wings->items + wings->count; wing++) {
        for (int i = 0; i < wing->count; i++) {
            wing->corners[i] = xz_sub(wing->corners[i], origin);
        }
    }
}

// Over the outer ring's main wing, if the one hole lies within that. False if it does not.
static bool add_holed_dome(Builder *builder, const Footprint *footprint, RoofShape shape,
                           const Roof *roof, PointXZ origin) {
    const Polygon *polygon = &footprint->polygon;
    uint32_t count = polygon_point_count(polygon) - polygon->ring_ends[0];
    if (polygon->ring_count != 2 || count > MAX_RIM_CORNERS) {
        return false;
    }
    Wings wings;
    find_wings(&(Polygon){polygon->points, polygon->ring_ends, 1}, 2, &wings);
    move_wings(&wings, origin);
    PointCm rim[MAX_RIM_CORNERS];
    bool within = wings.count > 0;
    for (uint32_t i = 0; within && i < count; i++) {
        PointCm corner = polygon->points[polygon->ring_ends[0] + i];
        rim[i] = (PointCm){corner.x - (int)origin.x, corner.z - (int)origin.z};
        within = convex_contains(wings.items, xz_of(rim[i]));
    }
    return within && add_peaked_ring(builder, roof, wings.items, &(Polygon){rim, &count, 1}, shape,
                                     footprint->roof_height);
}

static void add_pitched_roof(Builder *builder, const FootprintSite *site, RoofShape shape) {
    const Footprint *footprint = site->footprint;
    Wings wings;
    find_wings(&footprint->polygon, site->box ? MAX_FOOTPRINT_BOXES : MAX_WINGS, &wings);
    if (wings.count == 0) {
        return;
    }
    PointXZ low, high;
    polygon_extent(&footprint->polygon, &low, &high);
    move_wings(&wings, low);
    builder_place(builder,
                  site_placement(site, (PointCm){(int)low.x, (int)low.z}, footprint->eaves));
    Roof roof =
        roof_start(builder, builder->style->wall, footprint->roof_material, footprint->roof_tint);
    roof.rough = site->box;
    roof.knee = site->box || footprint->roof_height <= ROOF_KNEE_CM ? 0 : ROOF_KNEE_CM;
    builder->starts_wall = true;
    if (roof_is_peaked(shape) && footprint->polygon.ring_count > 1) {
        if (add_holed_dome(builder, footprint, shape, &roof, low)) {
            return;
        }
        shape = shape == ROOF_PYRAMIDAL ? ROOF_HIPPED : ROOF_MANSARD;
    }
    if (shape == ROOF_PYRAMIDAL &&
        convex_area(wings.items) < 0.8 * polygon_area(&footprint->polygon)) {
        shape = ROOF_HIPPED;
    }
    if (roof_is_peaked(shape)) {
        add_peaked(builder, &roof, wings.items, shape, footprint->roof_height);
    } else {
        add_wing_slopes(builder, footprint, shape, &wings, &roof);
    }
}

void add_footprint_roof(Builder *builder, const FootprintSite *site, int deck) {
    const Footprint *footprint = site->footprint;
    const uint8_t *tint = footprint->wall_tint;
    int bottom = footprint_bottom(footprint);
    IndexList triangles = {0};
    add_deck(builder, site, &triangles,
             (Deck){deck, true, footprint->roof_material, footprint->roof_tint, &site->top});
    if (bottom > footprint->sunk) {
        add_deck(builder, site, &triangles,
                 (Deck){bottom, false, MATERIAL_CONCRETE, tint, &site->underside});
    }
    if (footprint_roof_shape(footprint) != ROOF_FLAT) {
        add_pitched_roof(builder, site, footprint_roof_shape(footprint));
    }
    if (footprint->canopy) {
        add_posts(builder, site);
    }
    if (site->lined && site->room_rows.end == 0) {
        int foot = clamp_int(footprint->sunk, bottom, deck);
        add_deck(builder, site, &triangles,
                 (Deck){foot, true, builder->style->wall, tint, &site->top});
        add_deck(builder, site, &triangles,
                 (Deck){deck, false, builder->style->wall, tint, &site->top});
    }
    array_free(&triangles);
}
