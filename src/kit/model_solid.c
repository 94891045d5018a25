#include "kit/model_solid.h"

#include "base/clip.h"

void model_solid_init(ModelSolid *solid, const ModelSet *set) {
    *solid = (ModelSolid){.set = set};
    pthread_mutex_init(&solid->lock, NULL);
}

void model_solid_free(ModelSolid *solid) {
    for (size_t i = 0; solid->meshes && i < solid->set->meshes.count; i++) {
        bvh_free(&solid->meshes[i]);
    }
    free(solid->meshes);
    bvh_free(&solid->nodes);
    pthread_mutex_destroy(&solid->lock);
}

typedef struct MeshTriangles {
    const ModelSet *set;
    ARRAY(uint32_t) first_indices;
} MeshTriangles;

static Bounds triangle_box(const void *context, size_t item) {
    const MeshTriangles *triangles = context;
    Bounds box = NO_BOUNDS;
    for (uint32_t i = 0; i < 3; i++) {
        Vec3 at = model_corner(triangles->set, triangles->first_indices.items[item] + i);
        box = bounds_union(&box, &(Bounds){at, at});
    }
    return box;
}

// Its items are the triangles' first indices.
static void build_mesh(Bvh *bvh, const ModelSet *set, const ModelLevel *level) {
    MeshTriangles triangles = {set, {0}};
    bool listed = true;
    for (uint32_t p = 0; p < level->primitive_count; p++) {
        const ModelPrimitive *primitive = &set->primitives.items[level->first_primitive + p];
        for (uint32_t i = 0; listed && i < primitive->index_count; i += 3) {
            listed = array_push(&triangles.first_indices, primitive->first_index + i);
        }
    }
    size_t count = triangles.first_indices.count;
    if (listed && bvh_build(bvh, count, triangle_box, &triangles)) {
        for (size_t i = 0; i < count; i++) {
            bvh->items[i] = triangles.first_indices.items[bvh->items[i]];
        }
    }
    array_free(&triangles.first_indices);
}

static Bounds node_box(const void *context, size_t item) {
    const ModelSet *set = context;
    const ModelNode *node = &set->nodes.items[item];
    return affine_bounds(&node->transform, &set->meshes.items[node->mesh].bounds);
}

// Boxes and triangles reach the question in the world's space.
typedef struct SolidSearch {
    ModelSolid *solid;
    Affine transform; // of the level of the hierarchy that is being searched
    bool (*wanted)(void *question, const Bounds *box);
    void (*visit)(void *question, const Vec3 corners[3]);
    void *question;
} SolidSearch;

static bool box_wanted(void *context, const Bounds *box) {
    const SolidSearch *search = context;
    Bounds placed = affine_bounds(&search->transform, box);
    return search->wanted(search->question, &placed);
}

static void visit_triangle(void *context, uint32_t first_index) {
    const SolidSearch *search = context;
    Vec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] =
            affine_point(&search->transform, model_corner(search->solid->set, first_index + i));
    }
    search->visit(search->question, corners);
}

static void visit_node(void *context, uint32_t item) {
    SolidSearch search = *(const SolidSearch *)context;
    const ModelSet *set = search.solid->set;
    const ModelNode *node = &set->nodes.items[item];
    const ModelMesh *mesh = &set->meshes.items[node->mesh];
    search.transform = affine_product(&search.transform, &node->transform);
    if (box_wanted(&search, &mesh->bounds)) {
        Bvh *bvh = &search.solid->meshes[node->mesh];
        if (!bvh->boxes) {
            build_mesh(bvh, set, &mesh->levels[0]);
        }
        bvh_search(bvh, &(BvhSearch){box_wanted, visit_triangle, &search});
    }
}

static void search_solid(SolidSearch search) {
    ModelSolid *solid = search.solid;
    const ModelSet *set = solid->set;
    if (set->nodes.count == 0 || !box_wanted(&search, &set->bounds)) {
        return;
    }
    pthread_mutex_lock(&solid->lock);
    solid->meshes = solid->meshes ? solid->meshes : calloc(set->meshes.count, sizeof(Bvh));
    if (solid->meshes &&
        (solid->nodes.boxes || bvh_build(&solid->nodes, set->nodes.count, node_box, set))) {
        bvh_search(&solid->nodes, &(BvhSearch){box_wanted, visit_node, &search});
    }
    pthread_mutex_unlock(&solid->lock);
}

typedef struct SolidRay {
    Vec3 origin, direction;
    double reach; // shrinks to the nearest hit
} SolidRay;

static bool ray_meets_box(void *question, const Bounds *box) {
    const SolidRay *ray = question;
    Vec3 from = ray->origin, to = vec3_add(from, vec3_scale(ray->direction, ray->reach));
    Bounds grown = {vec3_sub(box->min, (Vec3){1e-3, 1e-3, 1e-3}),
                    vec3_add(box->max, (Vec3){1e-3, 1e-3, 1e-3})};
    double shares[2] = {0, 1};
    keep_between(from.x, to.x, grown.min.x, grown.max.x, shares);
    keep_between(from.y, to.y, grown.min.y, grown.max.y, shares);
    keep_between(from.z, to.z, grown.min.z, grown.max.z, shares);
    return shares[0] <= shares[1];
}

// Möller and Trumbore's test, from either side.
static void cast_at_triangle(void *question, const Vec3 corners[3]) {
    SolidRay *ray = question;
    Vec3 first = vec3_sub(corners[1], corners[0]), second = vec3_sub(corners[2], corners[0]);
    Vec3 offset = vec3_sub(ray->origin, corners[0]);
    Vec3 p = vec3_cross(ray->direction, second), q = vec3_cross(offset, first);
    double determinant = vec3_dot(first, p);
    if (determinant != 0) {
        double u = vec3_dot(offset, p) / determinant, v = vec3_dot(ray->direction, q) / determinant;
        double distance = vec3_dot(second, q) / determinant;
        if (min_real(u, v) > -1e-9 && u + v < 1 + 1e-9 && distance >= 0) {
            ray->reach = min_real(ray->reach, distance);
        }
    }
}

double model_ray_distance(ModelSolid *solid, const Affine *transform, Vec3 origin, Vec3 direction,
                          double reach) {
    static const double FURTHEST = 1e7;
    SolidRay ray = {origin, direction, min_real(reach, FURTHEST)};
    search_solid((SolidSearch){solid, *transform, ray_meets_box, cast_at_triangle, &ray});
    return ray.reach < FURTHEST ? ray.reach : reach;
}

typedef struct SolidBody {
    Bounds box;
    double step_top;
    ModelContact contact;
} SolidBody;

// What lies below counts too, as it is there to fall onto.
static bool body_meets_box(void *question, const Bounds *box) {
    const SolidBody *body = question;
    return box->min.x <= body->box.max.x && box->max.x >= body->box.min.x &&
           box->min.z <= body->box.max.z && box->max.z >= body->box.min.z &&
           box->min.y < body->box.max.y && box->max.y > body->contact.height;
}

enum { MOST_CLIPPED_CORNERS = 16 };

// To where `axis` gives no more than `limit`.
static size_t clip_corners(Vec3 *corners, size_t count, Vec3 axis, double limit) {
    Vec3 given[MOST_CLIPPED_CORNERS];
    double inside[MOST_CLIPPED_CORNERS];
    ClippedCorner kept[MOST_CLIPPED_CORNERS];
    for (size_t i = 0; i < count; i++) {
        given[i] = corners[i];
        inside[i] = limit - vec3_dot(corners[i], axis);
    }
    count = clip_polygon(inside, count, kept);
    for (size_t i = 0; i < count; i++) {
        corners[i] = vec3_lerp(given[kept[i].from], given[kept[i].to], kept[i].share);
    }
    return count;
}

static void touch_triangle(void *question, const Vec3 triangle[3]) {
    SolidBody *body = question;
    Vec3 corners[MOST_CLIPPED_CORNERS] = {triangle[0], triangle[1], triangle[2]};
    size_t count = clip_corners(corners, 3, (Vec3){1, 0, 0}, body->box.max.x);
    count = clip_corners(corners, count, (Vec3){-1, 0, 0}, -body->box.min.x);
    count = clip_corners(corners, count, (Vec3){0, 0, 1}, body->box.max.z);
    count = clip_corners(corners, count, (Vec3){0, 0, -1}, -body->box.min.z);
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = min_real(low, corners[i].y);
        high = max_real(high, corners[i].y);
    }
    if (high <= body->step_top) {
        body->contact.height = max_real(body->contact.height, high);
    } else if (low < body->box.max.y) {
        body->contact.blocked = true;
    }
}

ModelContact model_contact(ModelSolid *solid, const Affine *transform, Bounds body,
                           double step_top) {
    SolidBody question = {body, step_top, {-INFINITY, false}};
    search_solid((SolidSearch){solid, *transform, body_meets_box, touch_triangle, &question});
    return question.contact;
}
