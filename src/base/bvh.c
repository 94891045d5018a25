#include "base/bvh.h"

#include <stdlib.h>

enum { LEAF_ITEMS = 8, AXIS_BITS = 10 };

static uint64_t morton_code(const Bounds *box, const Bounds *all) {
    Vec3 size = vec3_sub(all->max, all->min);
    double step = max_real(max_real(size.x, size.y), max_real(size.z, 1e-9)) / (1 << AXIS_BITS);
    Vec3 at = vec3_scale(vec3_sub(vec3_lerp(box->min, box->max, 0.5), all->min), 1 / step);
    const double steps[] = {at.x, at.y, at.z};
    uint64_t code = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t whole = (uint64_t)clamp_real(steps[axis], 0, (1 << AXIS_BITS) - 1);
        for (int bit = 0; bit < AXIS_BITS; bit++) {
            code |= (whole >> bit & 1) << (3 * bit + axis);
        }
    }
    return code;
}

static int compare_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

bool bvh_build(Bvh *bvh, size_t count, Bounds (*box_of)(const void *context, size_t item),
               const void *context) {
    size_t leaves = 1;
    while (leaves * LEAF_ITEMS < count) {
        leaves *= 2;
    }
    *bvh = (Bvh){calloc(count + 1, sizeof(uint32_t)), calloc(2 * leaves, sizeof(Bounds)), count,
                 leaves};
    uint64_t *keys = calloc(count + 1, sizeof *keys);
    if (!keys || !bvh->items || !bvh->boxes) {
        free(keys);
        bvh_free(bvh);
        return false;
    }
    Bounds all = NO_BOUNDS;
    for (size_t i = 0; i < count; i++) {
        Bounds box = box_of(context, i);
        all = bounds_union(&all, &box);
    }
    for (size_t i = 0; i < count; i++) {
        Bounds box = box_of(context, i);
        keys[i] = morton_code(&box, &all) << 32 | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t leaf = 0; leaf < leaves; leaf++) {
        Bounds *held = &bvh->boxes[leaves + leaf];
        *held = NO_BOUNDS;
        for (size_t i = leaf * LEAF_ITEMS; i < min_size((leaf + 1) * LEAF_ITEMS, count); i++) {
            Bounds box = box_of(context, bvh->items[i] = (uint32_t)keys[i]);
            *held = bounds_union(held, &box);
        }
    }
    for (size_t node = leaves - 1; node > 0; node--) {
        bvh->boxes[node] = bounds_union(&bvh->boxes[2 * node], &bvh->boxes[2 * node + 1]);
    }
    free(keys);
    return true;
}

void bvh_free(Bvh *bvh) {
    free(bvh->items);
    free(bvh->boxes);
    *bvh = (Bvh){0};
}

static void search_node(const Bvh *bvh, const BvhSearch *search, size_t node) {
    const Bounds *box = &bvh->boxes[node];
    if (box->min.x > box->max.x || !search->wanted(search->context, box)) {
        return;
    }
    if (node < bvh->leaves) {
        search_node(bvh, search, 2 * node);
        search_node(bvh, search, 2 * node + 1);
        return;
    }
    size_t first = (node - bvh->leaves) * LEAF_ITEMS;
    for (size_t i = first; i < min_size(first + LEAF_ITEMS, bvh->count); i++) {
        search->visit(search->context, bvh->items[i]);
    }
}

void bvh_search(const Bvh *bvh, const BvhSearch *search) {
    if (bvh->count > 0) {
        search_node(bvh, search, 1);
    }
}
