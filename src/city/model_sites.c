// The model is rasterised from above, eroded, and cut into rectangles.
#include "city/model_sites.h"

#include <string.h>

enum { MOST_CELLS = 1024 }; // along a side
static const double FINEST_CELL = 0.5, LEAST_HEIGHT = 1, LEEWAY = 1;

typedef struct SiteRaster {
    Vec3 corner;
    double cell;
    int width, depth;
    uint8_t *covered;
} SiteRaster;

static uint8_t *raster_at(const SiteRaster *raster, int x, int z) {
    return &raster->covered[(size_t)z * (size_t)raster->width + (size_t)x];
}

// The corners count cells, whose middles are whole numbers.
static void fill_triangle(const SiteRaster *raster, const Vec3 corners[3]) {
    double low = min_real(min_real(corners[0].z, corners[1].z), corners[2].z);
    double high = max_real(max_real(corners[0].z, corners[1].z), corners[2].z);
    for (int z = max_int((int)ceil(low), 0); z <= high && z < raster->depth; z++) {
        double left = INFINITY, right = -INFINITY;
        for (int i = 0; i < 3; i++) {
            Vec3 from = corners[i], to = corners[(i + 1) % 3];
            if (from.z != to.z && min_real(from.z, to.z) <= z && z <= max_real(from.z, to.z)) {
                double x = lerp(from.x, to.x, (z - from.z) / (to.z - from.z));
                left = min_real(left, x - 1e-6);
                right = max_real(right, x + 1e-6);
            }
        }
        for (int x = (int)clamp_real(ceil(left), 0, raster->width); x <= right && x < raster->width;
             x++) {
            *raster_at(raster, x, z) = 1;
        }
    }
}

static void fill_node(const SiteRaster *raster, const ModelSet *set, const ModelNode *node) {
    const ModelLevel *level = &set->meshes.items[node->mesh].levels[0];
    double least = max_real(set->bounds.min.y, 0) + LEAST_HEIGHT;
    for (uint32_t p = 0; p < level->primitive_count; p++) {
        const ModelPrimitive *primitive = &set->primitives.items[level->first_primitive + p];
        for (uint32_t first = 0; first < primitive->index_count; first += 3) {
            Vec3 corners[3];
            bool high = false;
            for (uint32_t i = 0; i < 3; i++) {
                Vec3 at = affine_point(&node->transform,
                                       model_corner(set, primitive->first_index + first + i));
                high |= at.y > least;
                at = vec3_scale(vec3_sub(at, raster->corner), 1 / raster->cell);
                corners[i] = (Vec3){at.x - 0.5, 0, at.z - 0.5};
            }
            if (high) {
                fill_triangle(raster, corners);
            }
        }
    }
}

// Takes one cell off both ends of each run in a row or a column.
static void erode_line(uint8_t *line, size_t count, size_t stride) {
    uint8_t before = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t own = line[i * stride];
        line[i * stride] = before && own && i + 1 < count && line[(i + 1) * stride];
        before = own;
    }
}

static bool row_covered(const SiteRaster *raster, int x, int z, int width) {
    return z < raster->depth && !memchr(raster_at(raster, x, z), 0, (size_t)width);
}

// The longest run from a covered cell, and as many rows of it as there are.
static Bounds take_rectangle(const SiteRaster *raster, int x, int z) {
    int width = 0, depth = 0;
    while (x + width < raster->width && *raster_at(raster, x + width, z)) {
        width++;
    }
    while (row_covered(raster, x, z + depth, width)) {
        memset(raster_at(raster, x, z + depth++), 0, (size_t)width);
    }
    Vec3 from = vec3_add(raster->corner, vec3_scale((Vec3){x, 0, z}, raster->cell));
    return (Bounds){from, vec3_add(from, vec3_scale((Vec3){width, 0, depth}, raster->cell))};
}

bool find_model_sites(const ModelSet *set, ModelSites *sites) {
    Vec3 size = vec3_sub(set->bounds.max, set->bounds.min);
    double cell = max_real(max_real(size.x, size.z) / MOST_CELLS, FINEST_CELL);
    SiteRaster raster = {{set->bounds.min.x, 0, set->bounds.min.z},
                         cell,
                         (int)(size.x / cell) + 1,
                         (int)(size.z / cell) + 1,
                         NULL};
    size_t width = (size_t)raster.width, depth = (size_t)raster.depth;
    raster.covered = calloc(width, depth);
    if (!raster.covered) {
        return false;
    }
    for (size_t i = 0; i < set->nodes.count; i++) {
        fill_node(&raster, set, &set->nodes.items[i]);
    }
    for (int pass = 0; pass < (int)ceil(LEEWAY / cell); pass++) {
        for (int z = 0; z < raster.depth; z++) {
            erode_line(raster_at(&raster, 0, z), width, 1);
        }
        for (int x = 0; x < raster.width; x++) {
            erode_line(raster_at(&raster, x, 0), depth, width);
        }
    }
    bool listed = true;
    for (int z = 0; z < raster.depth; z++) {
        for (int x = 0; listed && x < raster.width; x++) {
            listed = !*raster_at(&raster, x, z) || array_push(sites, take_rectangle(&raster, x, z));
        }
    }
    free(raster.covered);
    return listed;
}
