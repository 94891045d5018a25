// Instances of models as nodes of an export. Those of one mesh and tint share a shape.
#pragma once

#include "io/export_materials.h"
#include "mesh/prop_model.h"

enum { NO_SHAPE = -1 };

typedef struct ExportedSet {
    const ModelSet *set;
    int first_shape, first_material;
} ExportedSet;

typedef struct TintedShape {
    int plain, shape;
    uint8_t tint[3];
} TintedShape;

// Zero is valid. Shapes are numbered after those of the props.
typedef struct ExportInstances {
    ARRAY(ExportedSet) sets;
    ARRAY(TintedShape) tinted;
    int shape_count;
    ARRAY(uint32_t) moved_to; // scratch
} ExportInstances;

typedef struct ExportedInstance {
    int shape;   // NO_SHAPE if it is split, or sheared as no node of glTF can be
    Affine axes; // what the node must still do to the model, with no origin
} ExportedInstance;

// One, unless it has more materials than a Model can hold.
static inline uint32_t export_instance_nodes(const ModelInstance *instance) {
    uint32_t parts = instance->set->meshes.items[instance->mesh].levels[0].primitive_count;
    return parts > MAX_MODEL_PARTS ? (parts - 1) / MAX_MODEL_PARTS + 1 : 1;
}

// Replaces `model` with one node's share of the instance's finest level, and lists its set's
// materials. The set must outlast the export.
bool export_instance(ExportInstances *instances, ExportMaterials *materials,
                     const ModelInstance *instance, uint32_t node, Model *model,
                     ExportedInstance *exported, Error *error);

void export_instances_free(ExportInstances *instances);
