#include "frame/frame.h"

#include "base/hash.h"

#include <string.h>

void model_list_clear(ModelList *list) {
    list->offered.count = list->batches.count = list->slots.count = list->instances.count = 0;
    memset(list->counts, 0, sizeof list->counts);
}

static uint64_t batch_key(const ModelBatch *batch) {
    unsigned flags = (unsigned)(batch->mirrored | batch->indoors << 1 | batch->sunk << 2);
    return (uint64_t)batch->mesh << 24 | (uint64_t)(batch->level << 16 | batch->pass << 8) | flags;
}

// Its own, or the free one where it belongs.
static uint32_t *slot_of(const ModelList *list, const ModelBatch *batch) {
    uint64_t key = batch_key(batch);
    for (uint64_t probe = mix(batch->set->serial, key);; probe++) {
        uint32_t *slot = &list->slots.items[probe & (list->slots.count - 1)];
        const ModelBatch *other = *slot ? &list->batches.items[*slot - 1] : NULL;
        if (!other || (other->set == batch->set && batch_key(other) == key)) {
            return slot;
        }
    }
}

static bool grow_slots(ModelList *list) {
    size_t count = max_size(2 * list->slots.count, 256);
    if (!array_reserve(&list->slots, count - list->slots.count)) {
        return false;
    }
    list->slots.count = count;
    memset(list->slots.items, 0, count * sizeof *list->slots.items);
    for (uint32_t i = 0; i < list->batches.count; i++) {
        *slot_of(list, &list->batches.items[i]) = i + 1;
    }
    return true;
}

static DrawnModel as_drawn(const ModelInstance *instance, Vec3 eye) {
    const Affine *a = &instance->transform;
    Vec3 at = vec3_sub(a->origin, eye);
    const uint8_t *tint = instance->tint;
    return (DrawnModel){{{(float)a->x.x, (float)a->y.x, (float)a->z.x, (float)at.x},
                         {(float)a->x.y, (float)a->y.y, (float)a->z.y, (float)at.y},
                         {(float)a->x.z, (float)a->y.z, (float)a->z.z, (float)at.z}},
                        instance->lift,
                        {tint[0], tint[1], tint[2], (uint8_t)(instance->signal * UINT8_MAX + 0.5F)},
                        .highlighted = instance->highlighted};
}

static bool offer(ModelList *list, const ModelBatch *batch, DrawnModel drawn) {
    if (2 * list->batches.count >= list->slots.count && !grow_slots(list)) {
        return false;
    }
    uint32_t *slot = slot_of(list, batch);
    if (!array_reserve(&list->offered, 1) || (!*slot && !array_push(&list->batches, *batch))) {
        return false;
    }
    *slot = *slot ? *slot : (uint32_t)list->batches.count;
    list->batches.items[*slot - 1].count++;
    list->counts[batch->pass]++;
    return array_push(&list->offered, (OfferedModel){drawn, *slot - 1});
}

double pixel_size_at(const Frame *frame, const Bounds *box) {
    double sharpness = QUALITIES[frame->settings.quality].multisampled ? 1.5 : 1;
    return bounds_distance(box, frame->cull_frustum.eye) / (sharpness * frame->lens.focal);
}

bool frame_add_model(Frame *frame, const ModelInstance *instance, ModelShadow shadow) {
    const Cascades *cascades = &frame->cascades;
    Vec3 eye = frame->lens.eye;
    const ModelMesh *mesh = &instance->set->meshes.items[instance->mesh];
    Bounds box = affine_bounds(&instance->transform, &mesh->bounds);
    double pixel = pixel_size_at(frame, &box);
    ModelBatch batch = {instance->set, instance->mesh,
                        level_within(mesh, &instance->transform, pixel),
                        .mirrored = affine_determinant(&instance->transform) < 0};
    if (!instance->hidden && frustum_touches(&frame->cull_frustum, &box)) {
        ModelBatch seen = batch;
        seen.indoors = instance->indoors;
        seen.sunk = instance->buried && box.min.y < frame->terrain->range.low;
        if (!offer(&frame->models, &seen, as_drawn(instance, eye))) {
            return false;
        }
    }
    for (int map = 0; shadow != SHADOW_NONE && map < cascades->count; map++) {
        bool lasting = shadow == SHADOW_LASTING;
        if (!(lasting || cascade_shows_trees(cascades, map)) ||
            !cascade_touches(cascades, map, &box)) {
            continue;
        }
        // What is kept must not depend on where the camera was. A coarse caster stays well inside
        // the clearance that the surfaces allow themselves.
        batch.pass = (lasting ? MODEL_PASS_LASTING : MODEL_PASS_PASSING) + map;
        batch.level =
            lasting ? level_within(mesh, &instance->transform, cascade_texel(cascades, map) / 2)
                    : batch.level;
        if (!offer(&frame->models, &batch,
                   as_drawn(instance, lasting ? cascade_middle(cascades, map) : eye))) {
            return false;
        }
    }
    return true;
}

// A counting sort.
bool model_list_close(ModelList *list) {
    if (!array_reserve(&list->instances, list->offered.count)) {
        return false;
    }
    for (size_t i = 0; i < list->batches.count; i++) {
        list->instances.count += list->batches.items[i].count;
        list->batches.items[i].first = (uint32_t)list->instances.count;
    }
    for (size_t i = list->offered.count; i-- > 0;) {
        const OfferedModel *offered = &list->offered.items[i];
        list->instances.items[--list->batches.items[offered->batch].first] = offered->drawn;
    }
    return true;
}

void model_list_free(ModelList *list) {
    array_free(&list->offered);
    array_free(&list->batches);
    array_free(&list->slots);
    array_free(&list->instances);
    model_list_clear(list);
}
