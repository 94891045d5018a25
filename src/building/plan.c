#include "building/plan.h"

#include "base/hash.h"

#include <string.h>

static bool resize(Plan *plan, int width, int depth, int floors) {
    size_t size = plan_storey_size(&(Plan){.width = width, .depth = depth}) * (size_t)floors;
    size_t extra = size > plan->grid.count ? size - plan->grid.count : 0;
    if (!array_reserve(&plan->grid, extra)) {
        return false;
    }
    plan->width = width;
    plan->depth = depth;
    plan->floors = floors;
    plan->grid.count = size;
    return true;
}

bool plan_reset(Plan *plan, int width, int depth, int floors) {
    if (!resize(plan, width, depth, floors)) {
        return false;
    }
    if (plan->grid.count > 0) {
        memset(plan->grid.items, 0, plan->grid.count);
    }
    return true;
}

static size_t grid_size(const Plan *plan) {
    return plan_storey_size(plan) * (size_t)plan->floors;
}

bool plan_copy(Plan *to, const Plan *from) {
    if (!resize(to, from->width, from->depth, from->floors)) {
        return false;
    }
    if (from->floors > 0) {
        memmove(to->grid.items, from->grid.items, grid_size(from));
    }
    return true;
}

uint64_t plan_digest(uint64_t digest, const Plan *plan) {
    digest = mix(mix(digest, (uint64_t)plan->width), (uint64_t)plan->depth);
    return hash_bytes(digest, plan->grid.items, grid_size(plan));
}

bool plan_equal(const Plan *a, const Plan *b) {
    return a->width == b->width && a->depth == b->depth && a->floors == b->floors &&
           (a->floors == 0 || memcmp(a->grid.items, b->grid.items, grid_size(a)) == 0);
}

void plan_free(Plan *plan) {
    free(plan->grid.items);
    *plan = (Plan){0};
}
