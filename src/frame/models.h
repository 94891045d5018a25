// The instances of models that a frame shows, or whose shadows it may.
#pragma once

#include "frame/bounds.h"
#include "frame/cascades.h"
#include "kit/model_set.h"

typedef enum ModelShadow {
    SHADOW_NONE,
    SHADOW_PASSING, // drawn anew in every frame, into the maps that are fine enough for trees
    // Kept in the maps, at every distance. It must be offered in every frame, wherever the camera
    // is, and may change only with the frame's `city_version`.
    SHADOW_LASTING,
} ModelShadow;

// The picture, and then the two kinds of caster for each shadow map.
enum {
    MODEL_PASS_PICTURE,
    MODEL_PASS_PASSING,
    MODEL_PASS_LASTING = MODEL_PASS_PASSING + CASCADE_COUNT,
    MODEL_PASSES = MODEL_PASS_LASTING + CASCADE_COUNT
};

// In the order in which they are drawn.
typedef enum ModelLayer {
    LAYER_PLAIN,
    LAYER_TEXTURED,
    LAYER_CUT_OUT,
    LAYER_ROAD_MARKS,
    LAYER_GLASS,
    MODEL_LAYERS
} ModelLayer;

static inline ModelLayer model_layer(const ModelMaterial *material) {
    static const ModelLayer BY_ALPHA[] = {[ALPHA_OPAQUE] = LAYER_TEXTURED,
                                          [ALPHA_CUT_OUT] = LAYER_CUT_OUT,
                                          [ALPHA_BLENDED] = LAYER_GLASS,
                                          [ALPHA_ROAD_MARKS] = LAYER_ROAD_MARKS};
    return material->alpha == ALPHA_OPAQUE && !material->image ? LAYER_PLAIN
                                                               : BY_ALPHA[material->alpha];
}

// An instance as shaders/model.vert reads it.
typedef struct DrawnModel {
    float rows[3][4]; // its transform, to metres from the eye or, if lasting, the map's middle
    float lift;
    uint8_t tint[4]; // and its signal
    uint8_t highlighted, unused[3];
} DrawnModel;

// The instances that one draw can take: of one level of one mesh, in one pass.
typedef struct ModelBatch {
    const ModelSet *set;
    uint32_t mesh;
    int level, pass;
    bool mirrored, indoors;
    bool sunk; // it reaches below the plain, which has no depth to hide it
    uint32_t first, count;
} ModelBatch;

typedef struct OfferedModel {
    DrawnModel drawn;
    uint32_t batch;
} OfferedModel;

// Zero is valid and empty.
typedef struct ModelList {
    ARRAY(OfferedModel) offered;
    ARRAY(ModelBatch) batches;
    ARRAY(uint32_t) slots;       // a hash table of the batches, counted from 1
    ARRAY(DrawnModel) instances; // batch by batch, once the list is closed
    size_t counts[MODEL_PASSES];
} ModelList;

void model_list_clear(ModelList *list);
bool model_list_close(ModelList *list);
void model_list_free(ModelList *list);

typedef struct Frame Frame;

// The metres by which a model may stray unseen, at the nearest point of its box.
double pixel_size_at(const Frame *frame, const Bounds *box);

// Culls an instance by its box, against the view and the shadow maps, and chooses its level of
// detail. The set must last until the frame is drawn. False when memory runs out.
bool frame_add_model(Frame *frame, const ModelInstance *instance, ModelShadow shadow);
