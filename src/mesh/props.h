// Trees and street lamps.
#pragma once

#include "kit/vertex.h"

typedef enum PropKind { PROP_TREE, PROP_FAR_TREE, PROP_LAMP, PROP_KIND_COUNT } PropKind;

typedef struct Prop {
    PropKind kind;
    int x, z;           // of its foot, in centimetres from the tile's corner
    int radius, height; // no part of it reaches further
    uint64_t random;    // chooses a tree's outline and tint
} Prop;

// Appends it, standing on the road's level. False when memory runs out. Any thread.
bool prop_mesh(const Prop *prop, Mesh *mesh);
