#include "view/scene_batches.h"

#include "frame/models.h"

enum { GROUP_BITS = 48 };

typedef struct SortedPart {
    uint64_t group; // the material's rank, over what else a batch's parts share
    uint32_t along_curve;
    ScenePart part;
} SortedPart;

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_word(const void *a, const void *b) {
    return compare(*(const uint64_t *)a, *(const uint64_t *)b);
}

static int by_batch(const void *a, const void *b) {
    const SortedPart *first = a, *second = b;
    return first->group != second->group
               ? compare(first->group, second->group)
               : compare((uint64_t)first->along_curve << 32 | first->part.object,
                         (uint64_t)second->along_curve << 32 | second->part.object);
}

// By layer, sides and image. NULL when memory runs out.
static uint32_t *rank_materials(const ModelSet *set) {
    size_t count = set->materials.count;
    uint64_t *order = malloc(count * sizeof *order);
    uint32_t *ranks = order ? malloc(count * sizeof *ranks) : NULL;
    for (size_t i = 0; ranks && i < count; i++) {
        const ModelMaterial *material = &set->materials.items[i];
        uint64_t state = (uint64_t)model_layer(material) << 1 | material->two_sided;
        order[i] = (state << 24 | material->image) << 32 | i;
    }
    if (ranks) {
        qsort(order, count, sizeof *order, by_word);
    }
    for (uint32_t i = 0; ranks && i < count; i++) {
        ranks[(uint32_t)order[i]] = i;
    }
    free(order);
    return ranks;
}

static uint32_t spread_bits(double offset, double side) {
    uint32_t bits = side > 0 ? (uint32_t)clamp_real(offset / side * UINT16_MAX, 0, UINT16_MAX) : 0;
    bits = (bits | bits << 8) & 0x00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0FU;
    bits = (bits | bits << 2) & 0x33333333U;
    return (bits | bits << 1) & 0x55555555U;
}

static Bounds object_bounds(const ModelScene *scene, const ModelNode *object) {
    return affine_bounds(&object->transform, &scene->set->meshes.items[object->mesh].bounds);
}

static uint64_t group_of(const SceneBatches *table, const ModelNode *object, Vec3 offset) {
    if (table->grouping == GROUP_BY_MESH) { // a mirrored copy is wound the other way
        return (uint64_t)object->mesh << 1 | (affine_determinant(&object->transform) < 0);
    }
    double side = table->cells * CELL_METRES;
    return table->grouping == GROUP_APART
               ? 0
               : (uint64_t)(offset.z / side) << GROUP_BITS / 2 | (uint64_t)(offset.x / side);
}

static void list_parts(const SceneBatches *table, const ModelScene *scene, const uint32_t *ranks,
                       SortedPart *next) {
    const ModelSet *set = scene->set;
    Vec3 size = vec3_sub(scene->bounds.max, scene->bounds.min);
    for (uint32_t i = 0; i < scene_object_count(scene); i++) {
        ModelNode object = scene_object(scene, i);
        Bounds bounds = object_bounds(scene, &object);
        Vec3 offset = vec3_sub(vec3_lerp(bounds.min, bounds.max, 0.5), scene->bounds.min);
        uint32_t along_curve = spread_bits(offset.z, size.z) << 1 | spread_bits(offset.x, size.x);
        uint64_t group = group_of(table, &object, offset);
        const ModelLevel *finest = &set->meshes.items[object.mesh].levels[0];
        for (uint32_t p = 0; p < finest->primitive_count; p++) {
            uint32_t material = set->primitives.items[finest->first_primitive + p].material;
            *next++ = (SortedPart){
                (uint64_t)ranks[material] << GROUP_BITS | group, along_curve, {i, material}};
        }
    }
}

static bool gather_batches(SceneBatches *table, const ModelScene *scene, const SortedPart *sorted,
                           size_t count) {
    if (!array_reserve(&table->parts, count) || !array_reserve(&table->part_bounds, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        ScenePart part = table->parts.items[table->parts.count++] = sorted[i].part;
        ModelNode object = scene_object(scene, part.object);
        Bounds bounds = table->part_bounds.items[table->part_bounds.count++] =
            object_bounds(scene, &object);
        bool apart = table->grouping == GROUP_APART ||
                     scene->set->materials.items[part.material].alpha == ALPHA_BLENDED;
        if (i == 0 || apart || sorted[i].group != sorted[i - 1].group) {
            if ((table->batches.count % BATCHES_A_BLOCK == 0 &&
                 !array_push(&table->blocks, bounds)) ||
                !array_push(
                    &table->batches,
                    (SceneBatch){bounds, i, 0, (uint32_t)(sorted[i].group >> GROUP_BITS)})) {
                return false;
            }
        }
        SceneBatch *batch = &table->batches.items[table->batches.count - 1];
        Bounds *block = &table->blocks.items[table->blocks.count - 1];
        batch->part_count++;
        batch->bounds = bounds_union(&batch->bounds, &bounds);
        *block = bounds_union(block, &bounds);
    }
    return true;
}

// As in a city, `indirect` keeps a tile at a time, unless its objects differ from frame to frame.
static Grouping grouping_for(const Strategy *strategy) {
    bool tiles = strategy->batch == BATCH_INDIRECT && strategy->detail != DETAIL_AUTO;
    return strategy->batch == BATCH_INSTANCED        ? GROUP_BY_MESH
           : strategy->batch == BATCH_CHUNK || tiles ? GROUP_BY_PLACE
                                                     : GROUP_APART;
}

bool scene_batches_prepare(SceneBatches *table, const ModelScene *scene, const Strategy *strategy) {
    Grouping grouping = grouping_for(strategy);
    int cells = strategy->batch == BATCH_CHUNK ? strategy_chunk_cells(strategy) : TILE_CELLS;
    if (table->grouping == grouping && table->cells == cells) {
        return true;
    }
    scene_batches_free(table);
    table->grouping = grouping;
    table->cells = cells;
    size_t count = scene_census(scene->set).parts * (size_t)scene->columns * (size_t)scene->rows;
    uint32_t *ranks = rank_materials(scene->set);
    SortedPart *sorted = ranks ? calloc(count, sizeof *sorted) : NULL;
    if (sorted) {
        list_parts(table, scene, ranks, sorted);
        qsort(sorted, count, sizeof *sorted, by_batch);
    }
    bool made = sorted && gather_batches(table, scene, sorted, count);
    free(ranks);
    free(sorted);
    if (!made) {
        scene_batches_free(table);
    }
    return made;
}

void scene_batches_free(SceneBatches *table) {
    array_free(&table->parts);
    array_free(&table->part_bounds);
    array_free(&table->batches);
    array_free(&table->blocks);
    table->cells = 0; // which suits no strategy
}
