#include "view/scene_selection.h"

#include <string.h>

enum { DISTANCE_BITS = 32 - RANK_BITS, NOT_SEEN = MAX_MODEL_LEVELS };

typedef struct SceneSearch {
    SceneSelection *selection;
    const ModelScene *scene;
    const SceneBatches *table;
    Frame *frame;
    int pass;
    Strategy strategy;
} SceneSearch;

static bool is_seen(const SceneSearch *search, const Bounds *bounds) {
    const Frame *frame = search->frame;
    return search->pass != SCENE_PICTURE ? cascade_touches(&frame->cascades, search->pass, bounds)
                                         : search->strategy.cull == CULL_NONE ||
                                               frustum_touches(&frame->cull_frustum, bounds);
}

// A caster's must not depend on where the camera is, as shadow maps are kept.
static int level_of(const SceneSearch *search, uint32_t part) {
    if (search->strategy.detail != DETAIL_AUTO) {
        return 0;
    }
    const Frame *frame = search->frame;
    ModelNode object = scene_object(search->scene, search->table->parts.items[part].object);
    double tolerance = search->pass == SCENE_PICTURE
                           ? pixel_size_at(frame, &search->table->part_bounds.items[part])
                           : cascade_texel(&frame->cascades, search->pass) / 2;
    return level_within(&search->scene->set->meshes.items[object.mesh], &object.transform,
                        tolerance);
}

static const ModelMaterial *material_of(const SceneSearch *search, const SceneBatch *batch) {
    return &search->scene->set->materials
                .items[search->table->parts.items[batch->first_part].material];
}

// The bits of a positive float rise as it does.
static uint32_t distance_key(double metres) {
    float distance = (float)metres;
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return bits >> (31 - DISTANCE_BITS);
}

// By material and then from near to far, so that faces in one plane win alike in every mode. An
// engine that binds a texture for each draw goes by depth alone, unless it sorts by state. Glass
// comes last, and from far to near.
static uint32_t sort_key(const SceneSearch *search, const SceneBatch *batch) {
    const Strategy *strategy = &search->strategy;
    const Bounds *bounds = &batch->bounds;
    Vec3 eye = search->frame->lens.eye;
    ModelLayer layer = model_layer(material_of(search, batch));
    if (layer == LAYER_GLASS) {
        return ~distance_key(vec3_length(vec3_sub(vec3_lerp(bounds->min, bounds->max, 0.5), eye)));
    }
    uint32_t major = strategy->state < STATE_TEXTURE || strategy->sort == SORT_STATE ? batch->rank
                     : strategy->state == STATE_TEXTURE ? (uint32_t)layer
                                                        : 0;
    return major << DISTANCE_BITS | distance_key(bounds_distance(bounds, eye));
}

static bool add_seen(const SceneSearch *search, SeenBatch seen) {
    SceneSelection *selection = search->selection;
    uint64_t key = sort_key(search, &search->table->batches.items[seen.batch]);
    return array_push(&selection->order, key << 32 | selection->seen.count) &&
           array_push(&selection->seen, seen);
}

// Each level of detail that is in use has a mesh, and a list of its instances.
static bool see_instances(const SceneSearch *search, uint32_t index) {
    const SceneBatch *batch = &search->table->batches.items[index];
    Frame *frame = search->frame;
    uint8_t *levels = search->selection->levels.items + batch->first_part;
    unsigned used = 0;
    for (uint32_t i = 0; i < batch->part_count; i++) {
        uint32_t part = batch->first_part + i;
        levels[i] = (uint8_t)(is_seen(search, &search->table->part_bounds.items[part])
                                  ? level_of(search, part)
                                  : NOT_SEEN);
        used |= 1U << levels[i];
    }
    for (int level = 0; level < NOT_SEEN; level++) {
        SeenBatch seen = {index, level, (uint32_t)frame->box_parts.count, 0};
        for (uint32_t i = 0; (used >> level & 1) && used != 1U << level && i < batch->part_count;
             i++) {
            seen.instance_count += levels[i] == level;
            if (levels[i] == level && !array_push(&frame->box_parts, i)) {
                return false;
            }
        }
        if ((used >> level & 1) && !add_seen(search, seen)) {
            return false;
        }
    }
    return true;
}

static bool see_batch(const SceneSearch *search, uint32_t index) {
    const SceneBatch *batch = &search->table->batches.items[index];
    if (!is_seen(search, &batch->bounds) ||
        (search->pass != SCENE_PICTURE && material_of(search, batch)->alpha == ALPHA_BLENDED)) {
        return true;
    }
    if (batch->part_count > 1 && search->table->grouping == GROUP_BY_MESH) {
        return see_instances(search, index);
    }
    bool mixed = batch->part_count > 1 && search->strategy.detail == DETAIL_AUTO;
    for (uint32_t i = batch->first_part; mixed && i < batch->first_part + batch->part_count; i++) {
        search->selection->levels.items[i] = (uint8_t)level_of(search, i);
    }
    return add_seen(
        search,
        (SeenBatch){index, .level = mixed ? MIXED_LEVELS : level_of(search, batch->first_part)});
}

// A radix sort by the words' high halves, a byte at a time.
static void sort_words(uint64_t *words, uint64_t *spare, size_t count) {
    for (int shift = 32; shift < 64; shift += 8) {
        size_t next[UINT8_MAX + 2] = {0};
        for (size_t i = 0; i < count; i++) {
            next[(uint8_t)(words[i] >> shift) + 1]++;
        }
        for (int byte = 0; byte < UINT8_MAX; byte++) {
            next[byte + 1] += next[byte];
        }
        for (size_t i = 0; i < count; i++) {
            spare[next[(uint8_t)(words[i] >> shift)]++] = words[i];
        }
        uint64_t *sorted = spare;
        spare = words;
        words = sorted;
    }
}

bool select_scene(SceneSelection *selection, const ModelScene *scene, const SceneBatches *table,
                  int pass, Frame *frame) {
    SceneSearch search = {selection, scene, table,
                          frame,     pass,  scene_strategy(&frame->settings.strategy, pass, false)};
    selection->seen.count = selection->order.count = 0;
    if (!array_reserve(&selection->levels, table->parts.count)) {
        return false;
    }
    for (size_t block = 0; block < table->blocks.count; block++) {
        size_t first = block * BATCHES_A_BLOCK;
        size_t end = is_seen(&search, &table->blocks.items[block])
                         ? min_size(first + BATCHES_A_BLOCK, table->batches.count)
                         : first;
        for (size_t i = first; i < end; i++) {
            if (!see_batch(&search, (uint32_t)i)) {
                return false;
            }
        }
    }
    if (!array_reserve(&selection->spare, selection->order.count)) {
        return false;
    }
    sort_words(selection->order.items, selection->spare.items, selection->order.count);
    return true;
}

void scene_selection_free(SceneSelection *selection) {
    array_free(&selection->seen);
    array_free(&selection->order);
    array_free(&selection->spare);
    array_free(&selection->levels);
}
