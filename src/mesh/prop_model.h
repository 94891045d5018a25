// Trees and lamps as a few models that many share, each scaled to its size.
#pragma once

#include "furniture/catalogue.h"
#include "mesh/ground.h"
#include "mesh/model.h"
#include "terrain/terrain.h"

enum { LAMP_SHAPE = TREE_LOOKS, PROP_SHAPES };

static inline const char *prop_shape_kind(int shape) {
    return shape == LAMP_SHAPE ? "lamp" : "tree";
}

typedef struct PropInstance {
    int shape;
    Vec3 foot; // metres from the corner that the prop counts from
    Vec3 scale;
} PropInstance;

// `origin` is the place in the city from which the prop and its instance count.
PropInstance prop_instance(const Prop *prop, const Terrain *terrain, PointXZ origin);

// Its origin is its foot. False when memory runs out. Any thread.
bool model_build_prop(Model *model, int shape);

// The same for a kind of furniture, in one colour. Its parts take a nearly white image.
bool model_build_furniture(Model *model, FurnitureKind kind, const uint8_t tint[3]);
