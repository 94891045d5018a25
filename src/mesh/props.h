// Trees and street lamps.
#pragma once

#include "ground/ground.h"
#include "kit/vertex.h"

// A tree's outline and tint depend only on its `random` modulo this.
enum { TREE_LOOKS = 32 };

// Appends it, standing on the road's level. False when memory runs out. Any thread.
bool prop_mesh(const Prop *prop, int ground_cm, Mesh *mesh);
