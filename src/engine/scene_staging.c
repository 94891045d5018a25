#include "engine/scene_staging.h"

static bool needs_same_state(const ModelMaterial *a, const ModelMaterial *b) {
    return a->alpha == b->alpha && a->image == b->image && a->two_sided == b->two_sided;
}

static bool add_draw(Frame *frame, int pass, const ModelMaterial *material, Draw draw) {
    SceneRun *runs = frame->scene_runs.items;
    size_t count = frame->scene_runs.count;
    if (count > 0 && runs[count - 1].pass == pass &&
        needs_same_state(runs[count - 1].material, material)) {
        runs[count - 1].draw_count++;
    } else if (!array_push(&frame->scene_runs,
                           (SceneRun){pass, material, (uint32_t)frame->scene_draws.count, 1})) {
        return false;
    }
    return array_push(&frame->scene_draws, draw);
}

typedef struct ScenePass {
    int pass;
    SceneBatches *table;
    SceneSelection *selection;
    uint64_t parts; // that it draws
} ScenePass;

static bool stage_pass(ScenePass *setup, const ModelScene *scene, RequestList *list, Frame *frame) {
    const Strategy *asked = &frame->settings.strategy;
    const Strategy strategies[] = {scene_strategy(asked, setup->pass, false),
                                   scene_strategy(asked, setup->pass, true)};
    const SceneBatches *table = setup->table;
    const SceneSelection *selection = setup->selection;
    if (!scene_batches_prepare(setup->table, scene, &strategies[0]) ||
        !select_scene(setup->selection, scene, table, setup->pass, frame)) {
        return false;
    }
    for (size_t i = 0; i < selection->order.count; i++) {
        const SeenBatch *seen = &selection->seen.items[(uint32_t)selection->order.items[i]];
        const SceneBatch *batch = &table->batches.items[seen->batch];
        const ScenePart *parts = table->parts.items + batch->first_part;
        const ModelMaterial *material = &scene->set->materials.items[parts->material];
        const Strategy *strategy = &strategies[material->alpha == ALPHA_BLENDED];
        SceneOrder order = {
            parts,
            seen->level == MIXED_LEVELS ? selection->levels.items + batch->first_part : NULL,
            batch->part_count,
            seen->level,
            strategy->batch,
            strategy->state,
            table->cells};
        Draw draw = {.first_part = seen->first_instance, .part_count = seen->instance_count};
        if (!array_push(&list->requests, (MeshRequest){.kind = REQUEST_SCENE, .scene = order}) ||
            !add_draw(frame, setup->pass, material, draw)) {
            return false;
        }
        setup->parts += seen->instance_count ? seen->instance_count : batch->part_count;
    }
    return true;
}

bool stage_scene_requests(SceneStaging *staging, const ModelScene *scene, unsigned lacking,
                          RequestList *list, Frame *frame, uint64_t *parts) {
    list->requests.count = frame->box_parts.count = frame->scene_draws.count =
        frame->scene_runs.count = 0;
    frame->scene_set = scene->set;
    ScenePass picture = {SCENE_PICTURE, &staging->shown, &staging->picture, 0};
    bool staged = stage_pass(&picture, scene, list, frame);
    *parts = picture.parts;
    for (int cascade = 0; staged && cascade < frame->cascades.count; cascade++) {
        staged = !(lacking >> cascade & 1) ||
                 stage_pass(&(ScenePass){cascade, &staging->casting, &staging->shadows, 0}, scene,
                            list, frame);
    }
    return staged;
}

void stage_scene_draws(const RequestList *list, Frame *frame) {
    for (size_t i = 0; i < frame->scene_draws.count; i++) {
        frame->scene_draws.items[i].mesh = list->requests.items[i].mesh;
    }
}

void scene_staging_free(SceneStaging *staging) {
    scene_batches_free(&staging->shown);
    scene_batches_free(&staging->casting);
    scene_selection_free(&staging->picture);
    scene_selection_free(&staging->shadows);
}
