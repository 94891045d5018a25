// View-dependent refinement with nested bounding circles, as in Lindstrom and Pascucci's
// "Visualization of Large Terrains Made Easy" (2001).
#include "view/land_selection.h"

#include "base/convex.h"
#include "terrain/triangles.h"

#include <math.h>

// In hypotenuses: the least radius at which a post's circle holds those of the posts below it.
static const double NESTED_RADIUS = 1.21;
static const double SHARPEST_FOCAL = 2048, FIRST_RING = 100, RING_GROWTH = 2.6;
enum { LEAST_SLACK = 32, HORIZON_SLACK = 2048 };

typedef struct LandTriangle {
    uint32_t corners[3], part;
} LandTriangle;

typedef struct Refiner {
    const Terrain *terrain;
    LandMesh *mesh;
    double slack, nearest; // the eye is this near to the origin, and no nearer to any ground
    ARRAY(LandTriangle) triangles;
    bool out_of_memory;
} Refiner;

static PointXZ from_origin(const Refiner *refiner, GridPost post) {
    double step = refiner->terrain->inner.grid.step;
    return (PointXZ){post.x * step - refiner->mesh->origin.x,
                     post.z * step - refiner->mesh->origin.z};
}

// The slope is taken over a span as wide as the triangles there.
static uint32_t add_vertex(Refiner *refiner, GridPost post) {
    const Terrain *terrain = refiner->terrain;
    PointXZ at = from_origin(refiner, post);
    int reach = 1 << __builtin_ctz((unsigned)(post.x | post.z) | 1U << terrain->outer_shift);
    Vec3 normal = vec3_unit((Vec3){post_height(terrain, (GridPost){post.x - reach, post.z}) -
                                       post_height(terrain, (GridPost){post.x + reach, post.z}),
                                   2 * reach * terrain->inner.grid.step,
                                   post_height(terrain, (GridPost){post.x, post.z - reach}) -
                                       post_height(terrain, (GridPost){post.x, post.z + reach})});
    LandVertex vertex = {{(float)at.x, post_height(terrain, post), (float)at.z},
                         {(float)normal.x, (float)normal.z}};
    refiner->out_of_memory |= !array_push(&refiner->mesh->vertices, vertex);
    return (uint32_t)refiner->mesh->vertices.count - 1;
}

static bool needs_split(const Refiner *refiner, const TerrainTriangle *triangle) {
    double error = triangle_error(refiner->terrain, triangle).cm * 0.01;
    if (error == 0) {
        return false;
    }
    PointXZ middle = from_origin(refiner, triangle_middle(triangle));
    PointXZ half = xz_sub(from_origin(refiner, triangle->left), middle);
    double level =
        max_real(xz_length(middle) - 2 * NESTED_RADIUS * xz_length(half) - refiner->slack, 0);
    return error > refiner->mesh->error * max_real(level, refiner->nearest);
}

static uint32_t part_at(PointXZ place) {
    double lean = place.z / (fabs(place.x) + fabs(place.z) + 1e-6);
    int sector = (int)((place.x >= 0 ? 1 + lean : 3 - lean) * (LAND_SECTORS / 4.0)), ring = 0;
    for (double reach = FIRST_RING; ring + 1 < LAND_RINGS && xz_dot(place, place) > reach * reach;
         ring++) {
        reach *= RING_GROWTH;
    }
    return (uint32_t)(sector * LAND_RINGS + ring);
}

// The vertices are the left corner's, the right one's and the apex's.
static void refine(Refiner *refiner, TerrainTriangle triangle, const uint32_t vertices[3]) {
    if (refiner->out_of_memory) {
        return;
    }
    if (needs_split(refiner, &triangle)) {
        uint32_t middle = add_vertex(refiner, triangle_middle(&triangle));
        refine(refiner, triangle_half(&triangle, true),
               (uint32_t[]){vertices[2], vertices[0], middle});
        refine(refiner, triangle_half(&triangle, false),
               (uint32_t[]){vertices[1], vertices[2], middle});
        return;
    }
    bool on_plain = true;
    for (int i = 0; i < 3; i++) {
        on_plain &=
            refiner->mesh->vertices.items[vertices[i]].position[1] == refiner->terrain->range.low;
    }
    LandTriangle kept = {{vertices[0], vertices[1], vertices[2]},
                         part_at(from_origin(refiner, triangle_middle(&triangle)))};
    refiner->out_of_memory |= !on_plain && !array_push(&refiner->triangles, kept);
}

static void refine_roots(Refiner *refiner) {
    const TerrainLayer *outer = &refiner->terrain->outer;
    int side = 1 << (refiner->terrain->outer_shift + ROOT_SHIFT);
    int columns = outer->grid.columns >> ROOT_SHIFT, rows = outer->grid.rows >> ROOT_SHIFT;
    for (int i = 0; i < 2 * columns * rows; i++) {
        GridPost corner = {outer->first_x + i / 2 % columns * side,
                           outer->first_z + i / 2 / columns * side};
        TerrainTriangle root = square_half(corner, side, i % 2);
        uint32_t vertices[3];
        vertices[0] = add_vertex(refiner, root.left);
        vertices[1] = add_vertex(refiner, root.right);
        vertices[2] = add_vertex(refiner, root.apex);
        refine(refiner, root, vertices);
    }
}

// A counting sort.
static void sort_into_parts(const Refiner *refiner) {
    LandMesh *mesh = refiner->mesh;
    for (size_t i = 0; i < refiner->triangles.count; i++) {
        mesh->parts[refiner->triangles.items[i].part].index_count += 3;
    }
    for (LandPart *part = mesh->parts; part < mesh->parts + LAND_PARTS; part++) {
        part->first_index = (uint32_t)mesh->indices.count;
        mesh->indices.count += part->index_count;
        part->index_count = 0;
    }
    for (size_t i = 0; i < 3 * refiner->triangles.count; i++) {
        const LandTriangle *triangle = &refiner->triangles.items[i / 3];
        LandPart *part = &mesh->parts[triangle->part];
        const float *own = mesh->vertices.items[triangle->corners[i % 3]].position;
        Vec3 at = vec3_add(mesh->origin, (Vec3){own[0], own[1], own[2]});
        Bounds point = {at, at};
        part->bounds = part->index_count > 0 ? bounds_union(&part->bounds, &point) : point;
        mesh->indices.items[part->first_index + part->index_count++] = triangle->corners[i % 3];
    }
}

static double power_of_two_below(double value) {
    return value < 1 ? 0 : exp2(floor(log2(value)));
}

// No ground is nearer to the eye than this.
static double least_distance(const Terrain *terrain, Vec3 eye) {
    double reach = power_of_two_below(eye.y - terrain_height(terrain, (PointXZ){eye.x, eye.z}));
    while (reach > LEAST_SLACK &&
           eye.y - reach < terrain_range(terrain, (PointXZ){eye.x - reach, eye.z - reach},
                                         (PointXZ){eye.x + reach, eye.z + reach})
                               .high) {
        reach /= 2;
    }
    return reach > LEAST_SLACK ? reach : 0;
}

static double sharpest_focal(const Lens *lens) {
    return min_real(lens->focal, SHARPEST_FOCAL * lens->range_gain);
}

// The eye and the lens are taken in steps, so that a mesh serves many frames. Hills that are only
// on the horizon need few meshes, and one for all of a small city.
bool select_land_detail(LandMesh *mesh, const Terrain *terrain, const Lens *lens) {
    double clear = terrain->hilly
                       ? least_distance(terrain, lens->eye)
                       : power_of_two_below(lens->eye.y / HORIZON_SLACK) * HORIZON_SLACK / 2;
    Refiner refiner = {terrain, mesh, max_real(clear, terrain->hilly ? LEAST_SLACK : HORIZON_SLACK),
                       .nearest = clear};
    double cell = refiner.slack * 1.4, focal = sharpest_focal(lens);
    PointXZ middle = {terrain->width / 2, terrain->depth / 2};
    const double choices[] = {middle.x + floor((lens->eye.x - middle.x) / cell + 0.5) * cell,
                              middle.z + floor((lens->eye.z - middle.z) / cell + 0.5) * cell,
                              refiner.slack, refiner.nearest,
                              LAND_ERROR_PIXELS / exp2(ceil(log2(focal) * 4) / 4)};
    uint64_t key = hash_bytes(terrain->version, choices, sizeof choices);
    if (key == mesh->key) {
        return true;
    }
    mesh->origin = (Vec3){choices[0], 0, choices[1]};
    mesh->error = choices[4];
    mesh->under_city = terrain->hilly;
    mesh->vertices.count = mesh->indices.count = 0;
    memset(mesh->parts, 0, sizeof mesh->parts);
    refine_roots(&refiner);
    bool made =
        !refiner.out_of_memory && array_reserve(&mesh->indices, 3 * refiner.triangles.count);
    if (made) {
        sort_into_parts(&refiner);
    }
    mesh->key = made ? key : 0;
    array_free(&refiner.triangles);
    return made;
}

// Where the tiles' ground leaves nothing to the land.
static bool is_covered(const SelectionContext *context, const Bounds *part) {
    const Terrain *terrain = city_terrain(context->city);
    Vec3 eye = context->viewpoint->detail_eye;
    Vec3 farthest = {max_real(eye.x - part->min.x, part->max.x - eye.x),
                     max_real(eye.y - part->min.y, part->max.y - eye.y),
                     max_real(eye.z - part->min.z, part->max.z - eye.z)};
    return terrain->underlay > 0 && context->draws_ground && !context->viewpoint->live &&
           part->min.x >= 0 && part->min.z >= 0 && part->max.x <= terrain->width &&
           part->max.z <= terrain->depth && vec3_length(farthest) < context->ranges.ground;
}

void select_land_parts(LandMesh *mesh, const SelectionContext *context) {
    for (LandPart *part = mesh->parts; part < mesh->parts + LAND_PARTS; part++) {
        part->seen = part->index_count > 0 && !is_covered(context, &part->bounds) &&
                     can_be_seen(context, &part->bounds);
    }
}

// The land is drawn a little coarser and further off than it is, so it hides a little less.
void add_land_occluders(const SelectionContext *context, TileSquare square) {
    enum { ACROSS = 2 };
    const Terrain *terrain = city_terrain(context->city);
    if (!context->horizon || !terrain->hilly) {
        return;
    }
    const Lens *lens = &context->viewpoint->cull_lens;
    double side = (double)square.side * TILE_METRES / ACROSS;
    for (int i = 0; i < ACROSS * ACROSS; i++) {
        int column = i % ACROSS, row = i / ACROSS;
        PointXZ low = {square.x * TILE_METRES + column * side, square.z * TILE_METRES + row * side};
        PointXZ high = {low.x + side - 0.01, low.z + side - 0.01};
        double farthest = vec3_length(vec3_sub((Vec3){low.x, 0, low.z}, lens->eye)) + 1.5 * side;
        double top = terrain_range(terrain, low, high).low - 1 -
                     1.5 * LAND_ERROR_PIXELS * farthest / sharpest_focal(lens);
        if (top > lens->eye.y) {
            Vec3 corner = vec3_lerp(lens->eye, (Vec3){low.x, top, low.z}, LAND_PUSH);
            horizon_add(
                context->horizon,
                &(Occluder){
                    {corner.x, corner.z}, {1, 0}, side * LAND_PUSH, side * LAND_PUSH, corner.y});
        }
    }
}
