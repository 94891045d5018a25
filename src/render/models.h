// The device's copies of model sets, each made when a frame first has an instance of it.
#pragma once

#include "frame/models.h"
#include "render/upload.h"

// As in shaders/model.vert. The instance's begin at MODEL_AT_ROWS, which is three.
enum {
    MODEL_AT_POSITION,
    MODEL_AT_NORMAL,
    MODEL_AT_UV,
    MODEL_AT_COLOUR,
    MODEL_AT_FINISH,
    MODEL_AT_ROWS,
    MODEL_AT_LIFT = MODEL_AT_ROWS + 3,
    MODEL_AT_TINT,
    MODEL_AT_HIGHLIGHTED,
    MODEL_ATTRIBUTES
};

typedef struct UploadedSet {
    uint64_t serial, last_used;
    GLuint vertex_array, buffers[3];
    ARRAY(GLuint) textures; // a white one, and then the set's images
} UploadedSet;

typedef struct ModelObjects {
    ARRAY(UploadedSet) sets;
    uint64_t frames;
    RefilledBuffer instances;
} ModelObjects;

// Valid until the next call. NULL when memory runs out.
const UploadedSet *uploaded_set(ModelObjects *objects, const ModelSet *set);
// The same, but it may lack the buffers.
UploadedSet *uploaded_images(ModelObjects *objects, const ModelSet *set);
void model_objects_free(ModelObjects *objects);
