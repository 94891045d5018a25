// Makes a site plan into faces. The frame is cut into parts that are quick to sweep, and each
// region that the sweep finds is laid at its level, with walls where levels differ.
#include "base/clip.h"
#include "base/convex.h"
#include "ground/cutting.h"
#include "ground/site_plan.h"
#include "ground/sweep.h"

enum { DECK_CM = -60, PARAPET_CM = 90 }; // a bridge's side

// A region is the layer that shows, the decal on it (0 for none), and these bits.
enum { DECAL_SHIFT = 8, LAYER_BITS = 0xFF, SPANS_WATER = 1 << 16, IN_FRAME = 1 << 17 };

// Cuts pass this far beside whole centimetres, so that no shape's edge lies along one.
static const double CUT_OFFSET = 0.25;

typedef struct GroundBuilder {
    SitePlan *plan;
    GroundFaces *faces;
    int looks[LAYER_COUNT];
    uint32_t decals, water, losable; // a bit for each such layer
    uint32_t loose;                  // the decals that are laid on top, as they are

    // The rings of each part come after those of the part that it was cut from.
    ARRAY(PointXZ) points;
    ARRAY(LayerRing) rings;
    ARRAY(double) inside;
    ARRAY(ClippedCorner) kept;
} GroundBuilder;

static int top_of(uint32_t layers) {
    return 31 - __builtin_clz(layers | 1);
}

static uint32_t region_of(void *context, uint32_t layers) {
    const GroundBuilder *builder = context;
    uint32_t surfaces = layers & ~builder->decals;
    int top = top_of(surfaces);
    if (builder->losable >> top & 1) {
        int under = top_of(surfaces ^ 1U << top);
        top = under == site_layer(builder->plan, top)->lost_in ? under : top;
    }
    int look = builder->looks[top], decal = top_of(layers & builder->decals);
    decal = decal > top ? decal : look == BASE_LAYER ? (int)(layers >> AVENUE_LAYER & 1) : 0;
    bool filled = builder->plan->whole || site_layer(builder->plan, look)->role != LAYER_BACKDROP;
    uint32_t region = IN_FRAME | (filled ? FILLED : 0) |
                      (uint32_t)(builder->looks[decal] << DECAL_SHIFT | look) |
                      (surfaces & builder->water & ~(1U << top) ? SPANS_WATER : 0);
    return layers & 1U << BASE_LAYER ? region : NO_REGION;
}

// Coarse ground has no kerbs, so its roads are level with its pavements.
static int level_of(const GroundBuilder *builder, const GroundLayer *layer) {
    bool raised = builder->plan->detail != GROUND_FINE && layer->level >= -KERB_CM &&
                  layer->tinted.material != MATERIAL_WATER;
    return raised ? max_int(layer->level, 0) : layer->level;
}

static void set_level_face(GroundFace *face, const PointCm corners[4], int y,
                           TintedMaterial tinted) {
    face->tinted = tinted;
    for (int i = 0; i < 4; i++) {
        face->corners[i] = (GroundPoint){corners[i].x, y, corners[i].z};
    }
}

// A sliver that rounding turns over is covered by its neighbours.
static void lay_triangle(void *context, uint32_t region, const PointXZ corners[3]) {
    const GroundBuilder *builder = context;
    const SitePlan *plan = builder->plan;
    PointCm last = nearest_cm(corners[2]);
    const PointCm at[4] = {nearest_cm(corners[0]), nearest_cm(corners[1]), last, last};
    const GroundLayer *layer = site_layer(plan, (int)(region & LAYER_BITS));
    int decal = (int)(region >> DECAL_SHIFT & LAYER_BITS);
    if (orientation(at[0], at[1], at[2]) <= 0) {
        return;
    }
    GroundFaces *faces = builder->faces;
    if (!array_reserve(faces, 2)) {
        builder->plan->out_of_memory = true;
        return;
    }
    set_level_face(&faces->items[faces->count++], at, level_of(builder, layer),
                   (decal ? site_layer(plan, decal) : layer)->tinted);
    if (region & SPANS_WATER) {
        const GroundLayer *water = site_layer(plan, top_of(builder->water));
        set_level_face(&faces->items[faces->count++], at, water->level, water->tinted);
    }
}

// A wall on the frame belongs to the tile that it has its back to.
static bool faces_inwards(GroundRect frame, PointCm a, PointCm b) {
    return (a.x == b.x && a.x == (a.z < b.z ? frame.x0 : frame.x1)) ||
           (a.z == b.z && a.z == (a.x < b.x ? frame.z1 : frame.z0));
}

// It faces the left of a step from a to b.
static void stand_wall(const GroundBuilder *builder, PointCm a, PointCm b, int bottom, int top,
                       TintedMaterial tinted) {
    if (bottom < top && !faces_inwards(builder->plan->frame, a, b)) {
        builder->plan->out_of_memory |= !array_push(
            builder->faces,
            (GroundFace){{{b.x, bottom, b.z}, {a.x, bottom, a.z}, {a.x, top, a.z}, {b.x, top, b.z}},
                         tinted});
    }
}

// The kerb, bank or parapet that is seen from the region on the left.
static void wall_side(const GroundBuilder *builder, PointCm a, PointCm b, uint32_t left,
                      uint32_t right) {
    const SitePlan *plan = builder->plan;
    const GroundLayer *here = site_layer(plan, (int)(left & LAYER_BITS));
    const GroundLayer *there = site_layer(plan, (int)(right & LAYER_BITS));
    int level = level_of(builder, here), other_level = level_of(builder, there);
    TintedMaterial kerb = untinted(MATERIAL_KERB);
    bool wet = here->role == LAYER_WATER, other_wet = there->role == LAYER_WATER;
    if ((wet && right & SPANS_WATER) || (other_wet && left & SPANS_WATER)) {
        stand_wall(builder, a, b, DECK_CM, PARAPET_CM, kerb);
        return;
    }
    if (left & ~right & SPANS_WATER) { // an abutment
        stand_wall(builder, a, b, site_layer(plan, top_of(builder->water))->level,
                   min_int(level, other_level) - LAYER_CM, kerb);
    }
    if (here->role != LAYER_HIDDEN || plan->whole) {
        stand_wall(builder, a, b, level, other_level, kerb);
    }
}

// Where a raised road leaves the tile, this closes the step down to a neighbour's fine one.
static void hang_skirt(const GroundBuilder *builder, PointCm a, PointCm b, uint32_t right) {
    const GroundLayer *layer = site_layer(builder->plan, (int)(right & LAYER_BITS));
    if (right & FILLED && faces_inwards(builder->plan->frame, b, a)) {
        stand_wall(builder, a, b, layer->level, level_of(builder, layer), layer->tinted);
    }
}

static void wall_border(void *context, PointXZ from, PointXZ to, uint32_t left, uint32_t right) {
    PointCm a = nearest_cm(from), b = nearest_cm(to);
    if (points_equal(a, b)) {
        return;
    }
    if (left == NO_REGION) {
        hang_skirt(context, a, b, right);
    } else if (right == NO_REGION) {
        hang_skirt(context, b, a, left);
    } else {
        wall_side(context, a, b, left, right);
        wall_side(context, b, a, right, left);
    }
}

static bool add_ring(GroundBuilder *builder, const SiteShape *shape) {
    LayerRing ring = {builder->points.count, shape_corners(shape), shape->layer};
    if (!array_reserve(&builder->points, ring.count)) {
        return false;
    }
    for (uint32_t i = 0; i < ring.count; i++) {
        builder->points.items[builder->points.count++] =
            xz_of(shape_corner(builder->plan, shape, i));
    }
    return array_push(&builder->rings, ring);
}

// Appends what is left of rings first <= n < end on one side of a line along x or z.
static bool cut_rings(GroundBuilder *builder, size_t first, size_t end, Plane keep) {
    for (size_t n = first; n < end; n++) {
        LayerRing ring = builder->rings.items[n];
        if (!array_reserve(&builder->inside, ring.count) ||
            !array_reserve(&builder->kept, 2 * ring.count) ||
            !array_reserve(&builder->points, 2 * ring.count)) {
            return false;
        }
        const PointXZ *given = builder->points.items + ring.first;
        size_t inside = 0;
        for (size_t i = 0; i < ring.count; i++) {
            builder->inside.items[i] = plane_at(keep, given[i]);
            inside += builder->inside.items[i] > 0;
        }
        if (inside > 0 && inside < ring.count) {
            ring.count = clip_polygon(builder->inside.items, ring.count, builder->kept.items);
            ring.first = builder->points.count;
            for (const ClippedCorner *at = builder->kept.items;
                 at < builder->kept.items + ring.count; at++) {
                PointXZ point =
                    xz_step(given[at->from], xz_sub(given[at->to], given[at->from]), at->share);
                // Or an edge along the cut would be all but level, which the sweep cannot follow.
                if (at->share > 0 && keep.gradient.z != 0) {
                    point.z = -keep.offset * keep.gradient.z;
                }
                builder->points.items[builder->points.count++] = point;
            }
        }
        if (inside > 0 && !array_push(&builder->rings, ring)) {
            return false;
        }
    }
    return true;
}

// The rings of a part, from `first` to the last.
typedef struct RingSurvey {
    double edges, length;
    double areas[LAYER_COUNT]; // counting overlaps as often as they lie
} RingSurvey;

static RingSurvey survey_rings(const GroundBuilder *builder, size_t first) {
    RingSurvey survey = {0};
    for (size_t n = first; n < builder->rings.count; n++) {
        LayerRing ring = builder->rings.items[n];
        const PointXZ *at = builder->points.items + ring.first;
        for (size_t i = 0, before = ring.count - 1; i < ring.count; before = i++) {
            survey.length += xz_length(xz_sub(at[i], at[before]));
            survey.areas[ring.layer] += xz_dot(xz_left(at[before]), at[i]) / 2;
        }
        survey.edges += (double)ring.count;
    }
    return survey;
}

// A sweep stops at every corner and crossing, and then passes every edge that the line meets.
static bool is_crowded(const RingSurvey *survey, double width, double depth) {
    const double least_steps = 6e4, steps_a_square_cm = 0.01;
    double crossings = survey->length * survey->length / (PI * width * depth);
    return (survey->edges + crossings) * survey->length / depth >
           least_steps + steps_a_square_cm * width * depth;
}

// A multiple of `step` near the middle of a span, or its start if none lies within it.
static int cut_between(int from, int to, int step) {
    int first = (int)floor((double)from / step) + 1, last = (int)ceil((double)to / step) - 1;
    return first <= last ? (first + last) / 2 * step : from;
}

// Leaves of a part's rings only the layers that cover most of it, each over all of it.
static bool simplify_part(GroundBuilder *builder, GroundRect part, size_t first,
                          const RingSurvey *survey) {
    LayerRing base = builder->rings.items[first];
    builder->rings.count = first + 1;
    for (base.layer = 1; base.layer < LAYER_COUNT; base.layer++) {
        if (2 * survey->areas[base.layer] > (double)(part.x1 - part.x0) * (part.z1 - part.z0) &&
            !array_push(&builder->rings, base)) {
            return false;
        }
    }
    return true;
}

static bool lay_part(GroundBuilder *builder, GroundRect part, size_t first);

static bool lay_halves(GroundBuilder *builder, GroundRect part, size_t first, bool by_x, int cut) {
    size_t end = builder->rings.count, points = builder->points.count;
    for (int sign = -1; sign <= 1; sign += 2) {
        GroundRect half = part;
        *(by_x ? (sign < 0 ? &half.x1 : &half.x0) : (sign < 0 ? &half.z1 : &half.z0)) = cut;
        Plane keep = {{by_x * sign, !by_x * sign}, -sign * (cut + CUT_OFFSET)};
        if (!cut_rings(builder, first, end, keep) || !lay_part(builder, half, end)) {
            return false;
        }
        builder->rings.count = end;
        builder->points.count = points;
    }
    return true;
}

// Columns keep the line short, and meet without T-junctions. A thicket of thousands of lines is cut
// down to single cells, which then show no detail: so time and memory stay in proportion to the
// map.
static bool lay_part(GroundBuilder *builder, GroundRect part, size_t first) {
    enum { COLUMN_CM = 6400, COLUMN_EDGES = 600 };
    RingSurvey survey = survey_rings(builder, first);
    int width = part.x1 - part.x0, depth = part.z1 - part.z0;
    bool crowded = is_crowded(&survey, width, depth);
    int x = survey.edges > COLUMN_EDGES ? cut_between(part.x0, part.x1, COLUMN_CM) : part.x0;
    int z = part.z0;
    if (x == part.x0 && crowded) {
        x = width >= depth ? cut_between(part.x0, part.x1, CELL_CM) : x;
        z = cut_between(part.z0, part.z1, CELL_CM);
    }
    if (x != part.x0 || z != part.z0) {
        return lay_halves(builder, part, first, x != part.x0, x != part.x0 ? x : z);
    }
    SweepSink sink = {builder, region_of, lay_triangle, wall_border};
    return (!crowded || simplify_part(builder, part, first, &survey)) &&
           sweep_rings(builder->points.items, builder->rings.items + first,
                       builder->rings.count - first, &sink);
}

// The sweep looks just beyond the frame, to find the walls that stand on it.
static bool add_cropped(GroundBuilder *builder, const SiteShape *shape) {
    GroundRect frame = builder->plan->frame, bounds = shape->bounds;
    const bool beyond[4] = {bounds.x0 < frame.x0, frame.z1 < bounds.z1, frame.x1 < bounds.x1,
                            bounds.z0 < frame.z0};
    size_t ring = builder->rings.count, first = builder->points.count;
    if (!add_ring(builder, shape)) {
        return false;
    }
    for (int side = 0; side < 4 && builder->rings.count > ring; side++) {
        if (!beyond[side]) {
            continue;
        }
        Plane keep =
            plane_inside(xz_of(area_corner(frame, side)), xz_of(area_corner(frame, side + 1)));
        keep.offset += CUT_OFFSET;
        if (!cut_rings(builder, ring, ring + 1, keep)) {
            return false;
        }
        LayerRing left =
            --builder->rings.count > ring ? builder->rings.items[ring + 1] : (LayerRing){0};
        memmove(builder->points.items + first, builder->points.items + left.first,
                left.count * sizeof(PointXZ));
        builder->points.count = first + left.count;
        builder->rings.items[ring].count = left.count;
    }
    return true;
}

static bool sweep_plan(GroundBuilder *builder) {
    const SitePlan *plan = builder->plan;
    bool ready =
        add_cropped(builder, &(SiteShape){area_grown(plan->frame, 1), .layer = BASE_LAYER});
    for (size_t i = 0; ready && i < plan->shapes.count; i++) {
        const SiteShape *shape = &plan->shapes.items[i];
        ready = builder->loose >> shape->layer & 1 || add_cropped(builder, shape);
    }
    return ready && lay_part(builder, plan->frame, 0);
}

static GroundFace face_of_shape(const GroundBuilder *builder, const SiteShape *shape) {
    const GroundLayer *layer = site_layer(builder->plan, shape->layer);
    PointCm corners[4];
    for (uint32_t i = 0; i < 4; i++) {
        corners[i] = shape_corner(builder->plan, shape, i);
    }
    GroundFace face;
    set_level_face(&face, corners, level_of(builder, layer), layer->tinted);
    return face;
}

// A decal costs two triangles if it can lie on top, which it cannot if a surface may hide it.
static void sort_layers(GroundBuilder *builder) {
    const SitePlan *plan = builder->plan;
    bool on_top = !plan->whole;
    for (int i = LAYER_COUNT - 1; i >= 0; i--) {
        const GroundLayer *layer = plan->used >> i & 1 ? site_layer(plan, i) : NULL;
        if (layer) {
            on_top &= layer->role == LAYER_DECAL || layer->role == LAYER_HIDDEN;
            builder->decals |= (uint32_t)(layer->role == LAYER_DECAL) << i;
            builder->loose |= (uint32_t)(layer->role == LAYER_DECAL && on_top) << i;
            builder->water |= (uint32_t)(layer->role == LAYER_WATER) << i;
            builder->losable |= (uint32_t)(layer->lost_in != 0) << i;
        }
    }
    site_plan_looks(plan, builder->looks);
}

bool build_ground(SitePlan *plan, Ground *ground) {
    GroundBuilder builder = {plan, .faces = &ground->faces};
    sort_layers(&builder);
    // Most of a generated city's coarse ground is only rectangles on the backdrop.
    bool plain = !plan->has_rings && !plan->whole && plan->detail != GROUND_FINE &&
                 plan->layers[BASE_LAYER].role == LAYER_BACKDROP && builder.loose == builder.decals;
    if (plain) {
        site_plan_flatten(plan);
    } else {
        plan->out_of_memory |= !sweep_plan(&builder);
    }
    for (size_t i = 0; i < plan->shapes.count; i++) {
        if (plain || builder.loose >> plan->shapes.items[i].layer & 1) {
            GroundFace face = face_of_shape(&builder, &plan->shapes.items[i]);
            plan->out_of_memory |= !add_face_inside(&ground->faces, &face, plan->frame);
        }
    }
    for (size_t i = 0; i < plan->standing.faces.count; i++) {
        plan->out_of_memory |=
            !add_face_inside(&ground->faces, &plan->standing.faces.items[i], plan->frame);
    }
    for (size_t i = 0; i < plan->standing.aloft.count; i++) {
        plan->out_of_memory |=
            !add_face_inside(&ground->aloft, &plan->standing.aloft.items[i], plan->frame);
    }
    for (size_t i = 0; i < plan->standing.props.count; i++) {
        plan->out_of_memory |= !array_push(&ground->props, plan->standing.props.items[i]);
    }
    array_free(&builder.points);
    array_free(&builder.rings);
    array_free(&builder.inside);
    array_free(&builder.kept);
    return !plan->out_of_memory;
}
