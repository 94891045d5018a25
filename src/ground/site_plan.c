#include "ground/site_plan.h"

#include "base/convex.h"
#include "ground/cutting.h"

const GroundLayer *site_layer(const SitePlan *plan, int layer) {
    static const GroundLayer SHARED[LAYER_COUNT - SOURCE_LAYERS] = {
        {UNTINTED(MATERIAL_GRASS), .level = -KERB_CM},
        {UNTINTED(MATERIAL_FIELD), .level = -KERB_CM},
        {UNTINTED(MATERIAL_PAVING), .level = 0},
        {UNTINTED(MATERIAL_PAVING), -KERB_CM, .role = LAYER_HIDDEN},
    };
    return layer < SOURCE_LAYERS ? &plan->layers[layer] : &SHARED[layer - SOURCE_LAYERS];
}

static bool look_alike(const GroundLayer *a, const GroundLayer *b) {
    return a->role == b->role && a->level == b->level && !tinted_compare(&a->tinted, &b->tinted);
}

void site_plan_looks(const SitePlan *plan, int looks[LAYER_COUNT]) {
    uint32_t used = plan->used | 1U << BASE_LAYER;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        int look = used >> layer & 1 ? 0 : layer;
        while (look < layer &&
               !(used >> look & 1 && look_alike(site_layer(plan, look), site_layer(plan, layer)))) {
            look++;
        }
        looks[layer] = look;
    }
}

// One that only touches the frame may have its kerb there.
static bool add_shape(SitePlan *plan, SiteShape shape) {
    if (plan->detail == GROUND_LAMPS || shape.bounds.x0 >= shape.bounds.x1 ||
        shape.bounds.z0 >= shape.bounds.z1 ||
        !areas_overlap(shape.bounds, area_grown(plan->frame, 1))) {
        return false;
    }
    plan->used |= 1U << shape.layer;
    plan->has_rings |= shape.count > 0 && site_layer(plan, shape.layer)->role != LAYER_DECAL;
    plan->out_of_memory |= !array_push(&plan->shapes, shape);
    return true;
}

void site_plan_rect(SitePlan *plan, int layer, GroundRect rect) {
    add_shape(plan, (SiteShape){rect, .layer = layer});
}

// Makes a shape of the points from `first` on.
static void close_ring(SitePlan *plan, int layer, size_t first) {
    SiteShape shape = {NO_AREA, (uint32_t)first, (uint32_t)(plan->points.count - first), layer};
    for (size_t i = first; i < plan->points.count; i++) {
        shape.bounds = area_holding(shape.bounds, plan->points.items[i]);
    }
    plan->points.count = add_shape(plan, shape) ? plan->points.count : first;
}

void site_plan_ring(SitePlan *plan, int layer, const PointCm *points, size_t count) {
    size_t first = plan->points.count;
    for (size_t i = 0; i < count; i++) {
        plan->out_of_memory |= !array_push(&plan->points, points[i]);
    }
    close_ring(plan, layer, first);
}

static void add_offset(SitePlan *plan, PointCm from, PointXZ direction, double distance) {
    PointCm point = nearest_cm(xz_step(xz_of(from), direction, distance));
    plan->out_of_memory |= !array_push(&plan->points, point);
}

// The right side of a line where it passes through `at`. A slight bend is mitred, the outside of a
// sharp one is rounded, and its inside goes by the centre, which keeps the winding positive.
static void add_join(SitePlan *plan, PointCm before, PointCm at, PointCm after, double half) {
    PointXZ in = xz_sub(xz_of(at), xz_of(before)), out = xz_sub(xz_of(after), xz_of(at));
    double room = min_real(xz_length(in), xz_length(out)) / 2;
    in = xz_unit(in);
    out = xz_unit(out);
    PointXZ first = xz_step((PointXZ){0}, xz_left(in), -1);
    PointXZ last = xz_step((PointXZ){0}, xz_left(out), -1);
    double cosine = xz_dot(in, out), rightwards = xz_dot(first, out);
    if (cosine > 0.7 && half * rightwards <= room * (1 + cosine)) {
        add_offset(plan, at, xz_step(first, last, 1), half / (1 + cosine));
        return;
    }
    bool outside = orientation(before, at, after) >= 0;
    bool smooth = outside && cosine < 0 && plan->detail == GROUND_FINE;
    PointXZ middle = xz_unit(xz_sub(in, out));
    add_offset(plan, at, first, half);
    if (smooth) {
        add_offset(plan, at, xz_unit(xz_step(first, middle, 1)), half);
    }
    add_offset(plan, at, middle, outside ? half : 0);
    if (smooth) {
        add_offset(plan, at, xz_unit(xz_step(last, middle, 1)), half);
    }
    add_offset(plan, at, last, half);
}

static void add_far_strip(SitePlan *plan, int layer, PointXZ from, PointXZ to, int half_width) {
    double shares[2] = {0, 1};
    keep_between(from.x, to.x, plan->frame.x0, plan->frame.x1, shares);
    keep_between(from.z, to.z, plan->frame.z0, plan->frame.z1, shares);
    if (shares[0] < shares[1]) {
        CoverStrip strip = {nearest_cm(xz_step(from, xz_sub(to, from), shares[0])),
                            nearest_cm(xz_step(from, xz_sub(to, from), shares[1])), half_width,
                            site_layer(plan, layer)->tinted};
        plan->out_of_memory |=
            !points_equal(strip.from, strip.to) && !array_push(&plan->strips, strip);
    }
}

void site_plan_strip(SitePlan *plan, int layer, PointXZ from, PointXZ to, int half_width) {
    if (plan->detail == GROUND_FAR) {
        add_far_strip(plan, layer, from, to, half_width);
        return;
    }
    PointXZ left = xz_left(xz_unit(xz_sub(to, from)));
    const PointCm corners[] = {
        nearest_cm(xz_step(from, left, -half_width)), nearest_cm(xz_step(to, left, -half_width)),
        nearest_cm(xz_step(to, left, half_width)), nearest_cm(xz_step(from, left, half_width))};
    site_plan_ring(plan, layer, corners, COUNT_OF(corners));
}

void site_plan_line(SitePlan *plan, int layer, const PointCm *points, size_t count,
                    int half_width) {
    if (plan->detail == GROUND_FAR && site_layer(plan, layer)->role != LAYER_WATER) {
        for (size_t i = 1; i < count; i++) {
            add_far_strip(plan, layer, xz_of(points[i - 1]), xz_of(points[i]), half_width);
        }
        return;
    }
    // Out along one side and back along the other: an end is a bend that turns right round.
    size_t first = plan->points.count;
    for (size_t i = 1; i < count; i++) {
        add_join(plan, points[i - 1], points[i], points[i + 1 < count ? i + 1 : i - 1], half_width);
    }
    for (size_t i = max_size(count, 1) - 1; i-- > 0;) {
        add_join(plan, points[i + 1], points[i], points[i > 0 ? i - 1 : 1], half_width);
    }
    close_ring(plan, layer, first);
}

void site_plan_face(SitePlan *plan, GroundFace face) {
    plan->out_of_memory |=
        plan->detail >= GROUND_COARSE && !array_push(&plan->standing.faces, face);
}

void site_plan_aloft(SitePlan *plan, GroundFace face) {
    plan->out_of_memory |=
        plan->detail >= GROUND_COARSE && !array_push(&plan->standing.aloft, face);
}

static void add_prop(SitePlan *plan, Prop prop) {
    if (areas_overlap(plan->frame, (GroundRect){prop.x, prop.z, prop.x + 1, prop.z + 1})) {
        plan->out_of_memory |= !array_push(&plan->standing.props, prop);
    }
}

// A crown stays within a cell of its tile, as a mesh's positions must.
void site_plan_tree(SitePlan *plan, PointCm foot, int radius, int height, uint64_t random) {
    if (plan->detail >= GROUND_COARSE) {
        add_prop(plan, (Prop){.kind = plan->detail == GROUND_FINE ? PROP_TREE : PROP_FAR_TREE,
                              .x = foot.x,
                              .z = foot.z,
                              .radius = min_int(radius, min_int(foot.x, foot.z) + CELL_CM),
                              .height = min_int(height, MAX_TREE_CM),
                              .random = random});
    }
}

void site_plan_floodlight(SitePlan *plan, PointCm foot) {
    if (plan->detail == GROUND_LAMPS) {
        add_prop(plan,
                 (Prop){PROP_FLOODLIGHT, foot.x, foot.z, .radius = FLOODLIGHT_PITCH_CM * 3 / 4});
    }
}

void site_plan_raised_lamp(SitePlan *plan, PointCm foot, int lift) {
    if (has_lamps(plan->detail)) {
        add_prop(plan, (Prop){.kind = PROP_LAMP,
                              .x = foot.x,
                              .z = foot.z,
                              .radius = LAMP_RADIUS_CM,
                              .height = LAMP_HEIGHT_CM,
                              .lift = lift});
    }
}

void site_plan_lamp(SitePlan *plan, PointCm foot) {
    site_plan_raised_lamp(plan, foot, 0);
}

void site_plan_clear(SitePlan *plan, const PointCm hole[4]) {
    GroundFaces given = plan->standing.faces;
    plan->standing.faces = (GroundFaces){0};
    for (size_t i = 0; i < given.count; i++) {
        plan->out_of_memory |= !add_face_outside(&plan->standing.faces, &given.items[i], hole);
    }
    array_free(&given);
}

// Appends what shapes first <= n < end leave of a rectangle.
static void add_uncovered(SitePlan *plan, GroundRect area, int layer, size_t first, size_t end) {
    if (area.x0 >= area.x1 || area.z0 >= area.z1) {
        return;
    }
    while (first < end && !areas_overlap(area, plan->shapes.items[first].bounds)) {
        first++;
    }
    if (first == end) {
        plan->out_of_memory |= !array_push(&plan->shapes, (SiteShape){area, .layer = layer});
        return;
    }
    GroundRect hole = areas_shared(area, plan->shapes.items[first].bounds);
    const GroundRect parts[] = {{area.x0, area.z0, area.x1, hole.z0},
                                {area.x0, hole.z0, hole.x0, hole.z1},
                                {hole.x1, hole.z0, area.x1, hole.z1},
                                {area.x0, hole.z1, area.x1, area.z1}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        add_uncovered(plan, parts[i], layer, first + 1, end);
    }
}

void site_plan_flatten(SitePlan *plan) {
    size_t given = plan->shapes.count, kept = 0;
    for (int layer = LAYER_COUNT - 1; layer >= 0; layer--) {
        bool shows = plan->used >> layer & 1 && site_layer(plan, layer)->role != LAYER_DECAL;
        size_t above = plan->shapes.count;
        for (size_t i = 0; shows && i < given; i++) {
            if (plan->shapes.items[i].layer == layer) {
                add_uncovered(plan, areas_shared(plan->shapes.items[i].bounds, plan->frame), layer,
                              given, above);
            }
        }
    }
    for (size_t i = 0; i < plan->shapes.count; i++) {
        if (i >= given || site_layer(plan, plan->shapes.items[i].layer)->role == LAYER_DECAL) {
            plan->shapes.items[kept++] = plan->shapes.items[i];
        }
    }
    plan->shapes.count = kept;
}

void site_plan_free(SitePlan *plan) {
    array_free(&plan->shapes);
    array_free(&plan->points);
    array_free(&plan->strips);
    ground_free(&plan->standing);
}
