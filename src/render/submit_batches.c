// Hands a list of meshes to GL as the frame's strategy says. It knows nothing of what they show.
#include "render/state.h"

unsigned batch_features(const Strategy *strategy) {
    if (strategy->state != STATE_SHARED) {
        return strategy->state == STATE_BLOCK ? FEATURE_BLOCK : FEATURE_OWN_TRANSFORM;
    }
    bool pooled = strategy->batch == BATCH_POOLED || strategy->batch == BATCH_MULTIDRAW;
    return pooled ? FEATURE_POOLED : strategy->batch == BATCH_INSTANCED ? FEATURE_INSTANCED : 0;
}

void bind_batches(const Drawing *drawing, const Strategy *strategy) {
    bool pooled = strategy->batch == BATCH_POOLED || strategy->batch == BATCH_MULTIDRAW;
    if (pooled && drawing->store->pooled.shared) { // else none of them has a triangle
        pooling_bind(&drawing->renderer->pooling, drawing->store);
    } else if (strategy->batch == BATCH_INSTANCED) {
        instancing_bind(&drawing->renderer->instancing, drawing->store);
    }
}

bool submit_batches(const Drawing *drawing, const Strategy *strategy, const Pass *pass,
                    const Variant *variant, const DrawList *draws) {
    Renderer *renderer = drawing->renderer;
    const Frame *frame = drawing->frame;
    if (strategy->state != STATE_SHARED) {
        StatefulPass stateful = {*pass, *variant, &renderer->variants, &renderer->materials,
                                 strategy};
        return stateful_draw(&renderer->stateful, &stateful, draws, drawing->error);
    }
    switch (strategy->batch) {
    case BATCH_POOLED:
        pooled_draw(pass, draws);
        return true;
    case BATCH_MULTIDRAW:
        return pooled_draw_at_once(pass, draws, &renderer->part_ranges) ||
               fail_memory(drawing->error);
    case BATCH_INSTANCED:
        instancing_draw(&renderer->instancing, pass, draws, frame->box_parts.items);
        return true;
    case BATCH_INDIRECT:
        return indirect_draw(
            &renderer->indirect,
            &(IndirectPass){*pass, variant->program, frame, &renderer->target, &renderer->uploader},
            draws, drawing->error);
    default:
        for (size_t i = 0; i < draws->count; i++) {
            direct_draw(pass, draws->items[i].mesh);
        }
        return true;
    }
}
